"""How many bugs, planted one at a time in the tests' oracle, an export's conformance cases catch.

`python -m benchmarks.conformance [ZIP...]` does the same with other exports, and names the case
that catches each bug.
"""

import importlib
import json
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.conformance.bugs import BUGS, Bug
from benchmarks.figure import Figure
from tilewright.engine import Level
from tilewright.engine.presets import PRESETS
from tilewright.levels import level_file, load_pack, save
from tilewright.levels.catalogue import catalogue
from tilewright.levels.rulebook_file import PACK_RULEBOOK, save_rulebook
from tilewright.solver.campaign.export.archive import export_pack

ROOT = Path(__file__).parents[2]
ORACLE = ROOT / "tests" / "support" / "oracle"

Case = tuple[Level, dict[str, Any]]


@contextmanager
def planted(bug: Bug | None) -> Iterator[Callable[..., str | None]]:
    """The `divergence` of a copy of the oracle that has this bug."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(ORACLE, Path(folder, "planted"), ignore=lambda *_: ["__pycache__"])
        if bug:
            file = copy / f"{bug.module}.py"
            file.write_text(bug.planted_in(file.read_text("utf-8")), "utf-8")
        sys.path.insert(0, folder)
        try:
            yield importlib.import_module("planted.runtime").divergence
        finally:
            sys.path.remove(folder)
            for name in [name for name in sys.modules if name.split(".")[0] == "planted"]:
                del sys.modules[name]


def cases_in(path: Path) -> list[Case]:
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.startswith("conformance/")]
        cases = [json.loads(archive.read(name)) for name in names]
    return [(level_file.from_data(case["level"]), case) for case in cases]


def first_failure(bug: Bug | None, cases: Sequence[Case]) -> str | None:
    """A bug has to play differently. One that raises an error is at fault itself."""
    words = {it for it in bug.name.replace("'s", "").split() if len(it) > 3} if bug else set()
    likeliest = sorted(
        cases,
        key=lambda it: (-sum(word.rstrip("s") in it[1]["name"] for word in words), len(str(it[1]))),
    )
    with planted(bug) as divergence:
        found = ((case["name"], divergence(level, case)) for level, case in likeliest)
        return next((f"{name} ({where})" for name, where in found if where), None)


def caught(bugs: Sequence[Bug], cases: Sequence[Case], tell: bool = False) -> float:
    if failure := first_failure(None, cases):
        raise AssertionError(f"with no bug, the oracle fails {failure}")
    count = 0
    for bug in bugs:
        count += bool(failure := first_failure(bug, cases))
        if tell or not failure:
            print(f"    {bug.name}: {failure or 'NOT CAUGHT'}", flush=True)
    return 100 * count / len(bugs)


def _exported(pack: Path, folder: Path) -> list[Case]:
    export_pack(load_pack(pack), folder / "pack.zip", force=True)
    return cases_in(folder / "pack.zip")


def modern_pack(folder: Path) -> Path:
    """One level, under `modern` with the whole catalogue."""
    modern = PRESETS["modern"]
    book = modern.with_elements(*(it for it in catalogue() if it.id not in modern))
    level = Level(("??????",) * 6, 10, rulebook=book)
    (folder / "rules").mkdir(parents=True)
    save_rulebook(book, folder / PACK_RULEBOOK)
    save(replace(level, rulebook=load_pack(folder).rulebook), folder / "level.json")
    return folder


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        packs = {"classic": ROOT / "levels" / "campaign", "later": modern_pack(folder / "modern")}
        for rules, pack in packs.items():
            cases, bugs = _exported(pack, folder), BUGS[rules]
            title = f"Of {len(bugs)} bugs in the {rules} rules, caught by {len(cases)} cases"
            yield Figure(title, caught(bugs, cases), "%", at_least=95)
