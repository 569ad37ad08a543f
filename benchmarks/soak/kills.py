"""Processes killed as they save, refit, export and certify: no file is lost or torn."""

import itertools
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tilewright.engine import Cell, Placed, place
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.palette import Look, Picture
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import load_pack, load_rulebook, save, save_pack, save_rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.levels.pack import TargetCurve
from tilewright.levels.rulebook_file import pack_rulebook_path, picture_faults
from tilewright.solver.campaign.checksums import check_export
from tilewright.solver.watch import Watch

_KILLS = 100
_LEVELS = [
    Level(("??????",) * 6, 12, name=f"Level {n}", objectives=(Objective(Goal.COLLECT, 8 + n, "R"),))
    for n in range(6)
]


def _save(folder: Path, round_: int) -> None:
    pack = load_pack(folder / "pack")
    for index in range(len(pack.entries)):
        save(
            replace(pack.level(index), seed=round_, notes="padding " * 20_000), pack.path_of(index)
        )
    save_pack(replace(pack, name=f"Round {round_}"))
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" id="r{round_}"/>'.encode()
    look = Look(picture=Picture(f"pictures/{round_}.svg", drawing))
    rulebook = Rulebook(name=f"Round {round_}", kinds={"R": look})
    save_rulebook(rulebook, pack_rulebook_path(pack.folder))


def _export(folder: Path, round_: int) -> None:
    from tilewright.solver.campaign.export.archive import export_pack

    pack = replace(load_pack(folder / "pack"), name=f"Round {round_}")
    export_pack(pack, folder / "pack.zip", force=True)


def _certify(folder: Path, round_: int) -> None:
    from tilewright.solver.campaign.certify import certify

    certify(replace(load_pack(folder / "pack"), seed=round_), everything=True)


def _refit(folder: Path, round_: int) -> None:
    """An element joins the rulebook and all its levels, as in an undo, and is then deleted."""
    from tilewright.editor.frame.documents.census import Census
    from tilewright.editor.frame.documents.refitting import plan_files, write_files

    pack, name = load_pack(folder / "pack"), f"Round {round_}"
    path, old = pack_rulebook_path(pack.folder), pack.rulebook
    bubble = Placed("bubble", Cell(2, 2))
    wider = replace(old.with_elements(catalogue()["bubble"]), name=name, path=path)
    levels = {pack.path_of(index): pack.level(index) for index in range(len(pack.entries))}
    steps = {file: (level, place(level.under(wider), bubble)) for file, level in levels.items()}
    write_files(path, old, wider, steps, Watch())
    wider, narrower = load_rulebook(path), replace(CLASSIC, name=name, path=path)
    steps = plan_files(Census(), [pack.folder], wider, narrower, {}, (), Watch())
    assert len(steps) == len(levels)
    write_files(path, wider, narrower, steps, Watch())


def _accept(folder: Path, round_: int) -> None:
    """The window's Certify, which writes all of its levels once they are reviewed."""
    from PySide6.QtWidgets import QApplication

    from tilewright.editor.features.campaign.review import accept
    from tilewright.editor.frame.documents import PackDocument
    from tilewright.editor.frame.jobs import Jobs
    from tilewright.solver.campaign.certify import certify

    QApplication.instance() or QApplication(["kills", "-platform", "offscreen"])
    save_pack(pack := replace(load_pack(folder / "pack"), seed=round_))
    results = certify(pack, everything=True, dry_run=True)
    assert accept(PackDocument(pack.folder, Jobs()), results) == len(results)


_WORK: dict[str, Callable[[Path, int], None]] = {
    "save": _save,
    "refit": _refit,
    "export": _export,
    "certify": _certify,
    "accept": _accept,
}


def _rounds_on_disk(work: str, folder: Path) -> list[int]:
    """Opens everything that the work writes, and gives the round that each part is from."""
    pack = load_pack(folder / "pack")
    levels = [pack.level(index) for index in range(len(pack.entries))]
    assert not pack.missing and not pack.unlisted, "a level was lost, or litter is taken for one"
    assert [(one.name, one.board) for one in levels] == [(one.name, one.board) for one in _LEVELS]
    if work == "save":
        assert not picture_faults(pack.rulebook), "the rulebook was written before its picture"
        named = [int(name.split()[1]) for name in (pack.name, pack.rulebook.name)]
        return [*named, *(level.seed for level in levels)]
    if work == "refit":
        assert all(one.rulebook is pack.rulebook for one in levels), "a level left the rulebook"
        return [int(pack.rulebook.name.split()[1])]
    if work in ("certify", "accept"):
        return [level.certificate.seed if level.certificate else -1 for level in levels]
    check_export(folder / "pack.zip")
    return [int(load_pack(folder / "pack.zip").name.split()[1])]


def _kill(work: str, folder: Path, first: int, share: float) -> int:
    """Kill the work a share of the way through a round. Gives the last that it had finished."""
    command = [sys.executable, "-m", "benchmarks.soak.kills", work, str(folder), str(first)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as child:
        assert child.stdout is not None
        try:
            said, began = child.stdout.readline(), time.monotonic()  # it had the imports
            said += child.stdout.readline()
            time.sleep(share * (time.monotonic() - began))
            assert child.poll() is None, f"the {work} failed by itself"
        finally:
            child.kill()
        return int((said + child.stdout.read()).split(b"\n")[-2])


def run(scale: float, seed: int) -> str:
    dice, kills, finished = random.Random(seed), max(3, round(_KILLS * scale)), 0
    order = itertools.cycle(dice.sample(list(_WORK), len(_WORK)))
    with tempfile.TemporaryDirectory() as scratch:
        for work in _WORK:
            pack = Path(scratch, work, "pack")
            pack.mkdir(parents=True)
            book = CLASSIC
            if work == "refit":
                save_rulebook(replace(CLASSIC, name="Round 0"), pack_rulebook_path(pack))
                book = load_rulebook(pack_rulebook_path(pack))
            for number, level in enumerate(_LEVELS, 1):
                save(level.under(book), pack / f"{number}.json")
            save_pack(replace(load_pack(pack), plays=20, curve=TargetCurve(0.8, 0.6)))
        for kill, work in zip(range(1, kills + 1), order, strict=False):
            folder = Path(scratch, work)
            finished = _kill(work, folder, finished + 2, dice.random())
            rounds = _rounds_on_disk(work, folder)
            assert set(rounds) <= {finished, finished + 1}, (
                f"kill {kill}: the {work} had finished round {finished}, and the disk has {rounds}"
            )
        mid_write = len(list(Path(scratch).rglob(".*")))  # each leaves one hidden draft
    return f"{kills} kills, {mid_write} of them in the middle of a write: no file lost or torn"


if __name__ == "__main__":
    for number in itertools.count(int(sys.argv[3])):
        _WORK[sys.argv[1]](Path(sys.argv[2]), number)
        print(number, flush=True)
