import os
import subprocess
import sys

import pytest

from tilewright.editor.app import requirements
from tilewright.editor.app.crash import Reporter
from tilewright.editor.features.files.feature import begin
from tilewright.editor.features.files.templates import templates
from tilewright.levels import load
from tilewright.levels.bundled import example_files
from tilewright.solver.checks import Severity, static_problems

from support.window import pump

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks these")


def launch(**environment):
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    command = [sys.executable, "-m", "tilewright.editor"]
    return subprocess.run(
        command, env=kept | environment, capture_output=True, text=True, timeout=120
    )


@linux
def test_a_missing_library_names_its_package(monkeypatch):
    monkeypatch.setattr(requirements, "_loads", lambda name: "cursor" not in name)
    advice = requirements.missing_for_qt({"DISPLAY": ":0"})
    assert "apt-get install libxcb-cursor0\n" in advice
    assert requirements.missing_for_qt({"QT_QPA_PLATFORM": "offscreen"}) == ""


@linux
def test_no_display_is_explained():
    done = launch()
    assert done.returncode == 2
    assert "DISPLAY is not set" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="there Qt shows a message box, and waits")
def test_a_platform_plugin_that_cannot_start_gives_a_message_and_no_abort():
    done = launch(QT_QPA_PLATFORM="nonesuch")
    assert done.returncode == 2
    assert "could not open a window" in done.stderr and "nonesuch" in done.stderr


def test_the_example_flag_opens_on_an_example(bench):
    begin(bench, [], example=True)
    assert bench.document.level == load(example_files()[0])


def test_a_recurring_exception_is_logged_each_time_and_shown_once(qtbot, dialogs, tmp_path):
    reporter = Reporter(tmp_path / "logs" / "errors.log")
    for _ in range(3):
        try:
            {}["<b>"]
        except KeyError:
            reporter.report(*sys.exc_info())
        pump()
    ((_, text),) = dialogs.shown
    assert "KeyError: '<b>'" in text and "errors.log" in text
    assert (tmp_path / "logs" / "errors.log").read_text(encoding="utf-8").count("Traceback") == 3


@pytest.mark.parametrize("title", [title for title in templates() if title != "Blank"])
def test_a_template_has_no_errors(title):
    assert [p for p in static_problems(templates()[title]) if p.severity is Severity.ERROR] == []


def test_the_plotting_library_can_be_imported_on_a_worker():
    """It is loaded ahead like this, which is safe only while the import makes no Qt object."""
    script = """
import gc, importlib, threading
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication
app = QApplication([])
worker = threading.Thread(target=importlib.import_module, args=["tilewright.editor.ui.plots"])
worker.start(); worker.join()
import sys; assert "pyqtgraph" in sys.modules
print([o for o in gc.get_objects() if issubclass(type(o), QObject) and o.thread() != app.thread()])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr
