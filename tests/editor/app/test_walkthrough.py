"""The manual's week, by the script that takes its pictures."""

import runpy
from pathlib import Path

from tilewright.editor.features.transfer.report import Report
from tilewright.levels import load_pack
from tilewright.solver.checks.tutorial import tutorial_errors

from support.clipping import clipped
from support.window import pump, wait_engine, wait_idle
from support.workspace import set_moves

SCRIPT = Path(__file__).parents[3] / "docs" / "shots" / "walkthrough.py"


class Studio:
    def __init__(self, bench):
        self.bench = bench

    def settle(self):
        for _ in range(4):  # a job's end may start the next
            wait_idle(self.bench)
            pump()

    def save(self, name, window=None):
        assert not clipped(window or self.bench.window), name


def test_the_week_can_be_followed_with_its_files(bench, dialogs, tmp_path):
    week, studio = runpy.run_path(str(SCRIPT)), Studio(bench)
    wait_engine(bench)
    for day in ("set_up_the_rulebook", "import_the_levels", "make_an_episode"):
        week[day](studio)

    pack = load_pack(bench.pack.folder)
    first, wreck = pack.level(0), pack.level(4)
    assert [(it.file, it.episode) for it in pack.entries] == [
        (f"0{number}.json", "Rock Pools") for number in range(1, 6)
    ]
    own = {it.id: it.called(2) for it in pack.rulebook if it.pictures}
    assert own == {"sand": "sand", "kelp": "kelp", "barnacle": "barnacles"}
    assert {it.hits for it in wreck.placed if it.element == "barnacle"} == {1, 2, 3}
    assert [step.action.is_tap for step in first.tutorial] == [False, True]
    assert first.tutorial[0].caption.endswith("bomb.") and not tutorial_errors(first)

    set_moves(bench.document, 16)
    bench.save(bench.document)
    dialogs.answer("studio mapping", tmp_path)
    bench.commands.run("file.export_levels")
    studio.settle()
    for report in bench.window.findChildren(Report):
        report.close()
    for file in (week["SAMPLES"] / "levels").iterdir():
        given = file.read_text(encoding="utf-8").replace('"turns": 18', '"turns": 16')
        assert (tmp_path / file.name).read_text(encoding="utf-8") == given
