"""An editor to be killed. It edits two levels for ever, and keeps saving the first.

Run with the two files' paths. After each round it prints the budget that both now have.
"""

import itertools
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer

from tilewright.editor.app import application
from tilewright.editor.app.features import open_editor


def make_window():
    bench = open_editor([Path(name) for name in sys.argv[1:]], example=False)
    saved, unsaved = bench.documents
    budgets = itertools.count(100)

    def work():
        moves = next(budgets)
        for document in (saved, unsaved):
            document.edit("Set budget", replace(document.level, moves=moves), "budget")
        bench.save(saved)
        print(moves, flush=True)

    timer = QTimer(bench)
    timer.timeout.connect(work)
    timer.start(1)
    return bench.window


if __name__ == "__main__":
    application.run(make_window)
