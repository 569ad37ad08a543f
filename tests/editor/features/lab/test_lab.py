import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tilewright.editor.features.playtest.service import Playtest
from tilewright.levels import save
from tilewright.solver.bots import make_bot
from tilewright.solver.learning import extra, processes
from tilewright.solver.learning.runs import State

from support.lab import DATA, TINY
from support.window import wait_idle, wait_until


def open_lab(bench):
    bench.commands.run("lab.open")
    return bench.tabs.view("lab")


@pytest.fixture
def click(qtbot):
    def press(button):
        assert button.isEnabled()
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    return press


@pytest.fixture
def sample_lab(bench, dialogs, click, tmp_path):
    lab = open_lab(bench)
    dialogs.answer(shutil.copytree(DATA / "formats" / "experiment", tmp_path / "runs"))
    click(lab.open)
    wait_until(lambda: lab.session.reports)
    return lab


def test_training_is_plotted_live_and_can_be_stopped(bench, dialogs, click):
    bench.open_level(TINY, modified=False)
    lab = open_lab(bench)
    lab.plan.amount.setValue(10**9)
    click(lab.train)
    wait_until(lambda: lab.curves.plots["entropy"].marks, 300)
    raw, smoothed = lab.curves.plots["reward"].marks
    assert raw.faint and smoothed.name == "Convolutional" and raw.colour == smoothed.colour
    assert not lab.train.isEnabled()

    dialogs.answer("Cancel")
    assert not lab.close()
    click(lab.stop)
    wait_until(lambda: lab.resume.isEnabled())
    (report,) = lab.session.reports
    assert report.state is State.STOPPED and report.has_policy


def test_training_adds_to_an_opened_experiment(sample_lab, click, monkeypatch):
    monkeypatch.setattr(processes, "train", lambda runs, watch: [])
    opened = sample_lab.session.experiment
    click(sample_lab.train)
    wait_until(lambda: len(sample_lab.session.reports) == 2 and sample_lab.new.isEnabled())
    assert sample_lab.session.experiment == opened
    assert [run.method.name for run in opened.runs()] == ["conv", "ppo-vector"]

    click(sample_lab.new)
    assert sample_lab.plan.levels.currentText() == "The learning benchmark"


def test_a_comparison_is_ranked_drawn_and_exported(sample_lab, bench, dialogs, click, tmp_path):
    tab = sample_lab.ranking
    tab.episodes.setValue(20)
    click(tab.compare)
    wait_idle(bench)
    titles = {tab.table.topLevelItem(row).text(0) for row in range(3)}
    assert titles == {"PPO vector", "Simple heuristic", "Greedy heuristic"}
    assert {mark.name for mark in sample_lab.curves.plots["reward"].marks} == {"", *titles}
    for button, name in ((tab.picture, "a.svg"), (tab.csv, "a.csv")):
        dialogs.answer(tmp_path / name)
        click(button)
        wait_idle(bench)
        assert b"PPO vector" in (tmp_path / name).read_bytes()


def test_a_policy_rates_the_pack_and_can_be_watched(sample_lab, bench, click, tmp_path):
    (level,), pack = sample_lab.session.experiment.levels(), tmp_path / "pack"
    pack.mkdir()
    save(replace(level, kinds=level.kinds + "T"), pack / "1.json")
    bench.open_path(pack)
    wait_until(lambda: bench.pack is not None)
    refusals = []
    bench.jobs.failed.connect(refusals.append)
    click(sample_lab.runs.rate)
    wait_until(lambda: refusals)
    assert "does not fit" in refusals[0] and bench.pack.pack.bot.name == "solver"

    save(level, pack / "1.json")
    click(sample_lab.runs.rate)
    wait_until(lambda: bench.pack.pack.bot.name != "solver")
    policy = sample_lab.session.reports[0].run.policy_path
    assert (pack / bench.pack.pack.bot.name).read_bytes() == policy.read_bytes()

    bench.open_path(pack / "1.json")
    wait_until(lambda: bench.document is not None)
    assert make_bot(bench.bot_of(bench.document)).spec.digest == make_bot(str(policy)).spec.digest

    open_lab(bench)
    click(sample_lab.runs.watch)
    playtest = bench.service(Playtest)
    wait_until(lambda: playtest.page and playtest.page.session.timeline)
    wait_until(lambda: playtest.page.session.timeline.cursor > 0)
    assert playtest.bot.name == str(policy)


def test_without_the_extra_the_lab_says_how_to_install_it(bench, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda name: None)
    texts = [label.text() for label in open_lab(bench).findChildren(QLabel)]
    assert extra.INSTALL_COMMAND in texts
