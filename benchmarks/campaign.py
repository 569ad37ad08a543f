"""Certifying the bundled campaign, and the campaign view on packs of 1,000 and 10,000 levels."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from benchmarks.editor_process import editor, in_new_process, run_until
from benchmarks.figure import Figure
from tilewright.engine.identity import play_hash
from tilewright.levels import level_file, load_pack, save_pack
from tilewright.levels.bundled import campaign_folder
from tilewright.solver import warmup

_FRAMES = 200


def measure() -> Iterator[Figure]:
    warmup.load()
    with tempfile.TemporaryDirectory() as scratch:
        full, quick = (_uncertified(Path(scratch, name)) for name in ("full", "quick"))
        yield Figure("Certify the campaign from nothing", _certify(full), "s", at_most=90)
        yield Figure("Certify it with 40 plays", _certify(quick, "--plays", "40"), "s", at_most=15)
        yield Figure("Certify it with nothing changed", _certify(full), "s", at_most=2)
        small, large = (
            in_new_process("benchmarks.campaign", _long_pack(Path(scratch, str(count)), count))
            for count in (1_000, 10_000)
        )
    yield Figure("10,000 levels: open, with the table's first rows", large["shown"], "s", at_most=3)
    yield Figure("10,000 levels: all read and the ladder drawn", large["read"], "s")
    yield Figure("10,000 levels: a frame of scrolling, median", large["frame"], "ms", at_most=17)
    yield Figure(
        "10,000 levels: a frame of scrolling, 99th centile", large["slow"], "ms", at_most=50
    )
    yield Figure("10,000 levels: the editor's memory", large["memory"], "MB", at_most=600)
    for name, key in (("time to read", "read"), ("memory for the pack", "grown")):
        ratio = large[key] / small[key]
        yield Figure(f"10,000 levels against 1,000: {name}", ratio, "times", at_most=11)


def _uncertified(folder: Path) -> Path:
    pack = load_pack(shutil.copytree(campaign_folder(), folder))
    for index in range(len(pack.entries)):
        level_file.save(replace(pack.level(index), certificate=None, moves=1), pack.path_of(index))
    return folder


def _certify(folder: Path, *flags: str) -> float:
    """From the command's start to its exit."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "tilewright.editor", "certify", str(folder), *flags]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def _long_pack(folder: Path, count: int) -> Path:
    """The campaign over and over, with made-up certificates: each level has its own hash."""
    campaign = load_pack(campaign_folder())
    originals = [campaign.level(index) for index in range(len(campaign.entries))]
    assert campaign.curve is not None
    folder.mkdir()
    for index in range(count):
        level = originals[index % len(originals)]
        level = replace(level, name=f"{level.name} {index + 1}", moves=15 + index // len(originals))
        assert level.certificate is not None
        target = campaign.curve.at(index, count)
        certificate = replace(
            level.certificate,
            play_hash=play_hash(level),
            budget=level.budget,
            target=target,
            win_rate=target,
            interval=(target - 0.02, target + 0.02),
        )
        text = level_file.dumps(replace(level, certificate=certificate))
        (folder / f"{index + 1}.json").write_text(text, encoding="utf-8")
    save_pack(replace(load_pack(folder), curve=campaign.curve))
    return folder


def _browse(folder: Path) -> dict[str, float]:
    """In a running editor, open the pack and its campaign view, and scroll through it."""
    import psutil
    from PySide6.QtWidgets import QApplication

    from tilewright.editor.features.campaign.view import CampaignView

    def megabytes() -> float:
        return float(psutil.Process().memory_info().rss) / 2**20

    with editor() as bench:
        run_until(lambda: bench.jobs.engine.ready and not bench.jobs.active)
        before, began = megabytes(), time.perf_counter()
        bench.open_path(folder)
        bench.commands.run("pack.campaign")
        view = bench.tabs.view("campaign")
        assert isinstance(view, CampaignView)
        times = {}
        for name, ready in (
            ("shown", lambda: view.table.levels.rows),
            ("read", lambda: view.live.complete),
        ):
            run_until(ready)
            bench.window.repaint()
            for _ in range(3):  # the plot fits its axes and paints again, which is no scrolling
                QApplication.processEvents()
            times[name] = time.perf_counter() - began
        bar, frames = view.table.verticalScrollBar(), []
        for frame in range(_FRAMES):  # a fast wheel, and now and then a jump by the scroll bar
            began = time.perf_counter()
            bar.setValue(bar.value() + 60 if frame % 10 else bar.maximum() * frame // _FRAMES)
            QApplication.processEvents()
            frames.append(1000 * (time.perf_counter() - began))
        rows = view.live.ladder.rows
        run_until(lambda: view.live.problems_of(rows[-1]) is not None)
        return times | {
            "frame": median(frames),
            "slow": quantiles(frames, n=100)[-1],
            "memory": megabytes(),
            "grown": megabytes() - before,
        }


if __name__ == "__main__":
    print(json.dumps(_browse(Path(sys.argv[1]))))
