"""The pictures of analysis.md, tuning.md and calibration.md."""

import runpy
import tempfile
from pathlib import Path
from random import Random
from typing import Any

from tilewright.editor.features.analysis.service import Calibrate
from tilewright.editor.frame.calibration import CalibrationInUse
from tilewright.levels import save
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.pack import load_pack
from tilewright.solver.analysis.places import Heat

_PLAYERS = Path(__file__).parents[2] / "tests" / "support" / "players.py"
_LEVEL = 22


def take(studio: Any) -> None:
    bench, campaign = studio.bench, load_pack(campaign_folder())

    def show(command: str) -> Any:
        bench.commands.run(f"analysis.{command}")
        studio.settle()
        return bench.tabs.currentWidget()

    bench.open_level(campaign.level(_LEVEL), modified=False)
    view = show("why")
    view.pages.setCurrentWidget(view.board)
    view.board.choose(Heat.FLOORS)
    studio.save("analysis", view)

    bench.commands.run("analysis.tune")
    view = bench.tabs.currentWidget()
    view.by.setCurrentText("The board")
    view.target.setValue(35)
    studio.settle()
    studio.save("tuner", view)

    view = show("generate")
    view.form.how_many.setValue(10)
    view.run()
    studio.settle()
    view.gallery.setCurrentRow(2)
    studio.save("generator", view)

    random = Random(1)
    levels = [campaign.level(index) for index in range(len(campaign.entries))]
    levels = [level.with_budget(round(level.budget * random.uniform(1, 1.7))) for level in levels]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, level in enumerate(levels, 1):
            save(level, folder / f"{number}.json")
        runpy.run_path(str(_PLAYERS))["write_telemetry"](folder / "simulated.csv", levels, 200)
        bench.open_path(folder)
        studio.settle()
        bench.service(Calibrate).open([folder / "simulated.csv"])
        studio.settle()
        studio.save("calibration", bench.tabs.currentWidget())
        bench.service(CalibrationInUse).drop()  # or the next pictures' ratings would use it
        bench.set_pack(None)
