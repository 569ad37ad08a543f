"""The picture of importing.md."""

import tempfile
from pathlib import Path
from typing import Any

from tilewright.editor.features.transfer.importing import next_steps
from tilewright.editor.features.transfer.report import Report
from tilewright.editor.features.transfer.running import run_tasks
from tilewright.levels.destination import Destination
from tilewright.levels.transfer import Import
from tilewright.solver.watch import Watch

_SAMPLE = Path(__file__).parents[2] / "tests" / "data" / "imports" / "jelly-garden.txt"


def take(studio: Any) -> None:
    text = _SAMPLE.read_bytes()
    plain = text.replace(b" 17", b" 10")
    files = {
        1: plain,
        2: text,
        3: plain.replace(b"10 20 50", b"10 20"),
        4: plain.replace(b" 16", b" 26"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        kit = Path(scratch)
        for number, data in files.items():
            (kit / f"{number}.txt").write_bytes(data)
        outcomes = run_tasks(Import([kit], Destination(kit / "pack")).tasks, Watch())
        steps = next_steps(studio.bench, kit / "pack")
    report = Report(studio.bench.window, "Imported", outcomes, steps=steps)
    report.show()
    studio.settle()
    studio.save("import", report)
    report.close()
