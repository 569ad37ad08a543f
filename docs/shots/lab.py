"""The lab after a short training on the learning benchmark. Takes about a minute."""

from pathlib import Path

from PySide6.QtWidgets import QLabel

BENCHMARK = Path(__file__).parents[2] / "tests" / "data" / "levels" / "unity-match3.json"


def take(studio):
    bench = studio.bench
    bench.open_path(BENCHMARK)
    studio.settle()
    bench.commands.run("lab.open")
    lab = bench.tabs.view("lab")
    for method in ("ppo-vector", "sac"):
        lab.plan.methods[method].setChecked(True)
    lab.plan.amount.setValue(80_000)
    lab.ranking.episodes.setValue(40)
    lab.train.click()
    studio.settle()
    for label in lab.findChildren(QLabel):
        if label.text() == str(lab.session.experiment.folder):  # a temporary folder
            label.hide()
    studio.save("lab")
