import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from tilewright.editor.frame.workbench import mac_keys
from tilewright.levels.bundled import example_files

from support.window import pump

# From Apple's list of keyboard shortcuts, in Qt's spelling: Ctrl is Cmd, and Meta is Control.
TAKEN = [
    *(f"Ctrl+{key}" for key in ("M", "H", "Space", "Tab", "`", ",", "F1", "F3", "F5")),
    *(f"Ctrl+Shift+{key}" for key in ("Tab", "`", "Q", "3", "4", "5", "/")),
    *(f"Ctrl+Alt+{key}" for key in ("M", "H", "D", "Space", "Esc", "8", "F5")),
    *(f"Ctrl+Meta+{key}" for key in ("Q", "F", "D", "Space")),
    *(f"Meta+{key}" for key in ("Space", "Up", "Down", "Left", "Right")),
    *(f"Meta+F{number}" for number in range(1, 9)),
    *(f"Meta+{digit}" for digit in range(10)),
    *(f"Alt+{character}" for character in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    "F11",
]


@pytest.fixture
def mac(monkeypatch, request):
    monkeypatch.setattr(mac_keys, "sys", SimpleNamespace(platform="darwin"))
    return request.getfixturevalue("bench")


def test_no_shortcut_is_one_that_macos_keeps(mac):
    def users(key):
        return [each.id for each in mac.commands if key in mac.commands[each.id].shortcuts()]

    assert {name: ids for name in TAKEN if (ids := users(QKeySequence(name)))} == {}
    assert users(QKeySequence("Ctrl+Q")) == ["file.quit"]
    assert users(QKeySequence("Meta+M")) == ["pack.campaign"]


def test_control_and_tab_goes_to_the_next_tab(mac, qtbot):
    for file in example_files()[:2]:
        mac.open_path(file)
    pump()
    qtbot.keyClick(mac.window, Qt.Key.Key_Tab, Qt.KeyboardModifier.MetaModifier)
    assert mac.document is mac.documents[0]


OPENING = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QDialog
from tilewright.editor.app import application, features

def ask(name):
    app.sendEvent(app, QFileOpenEvent(name))

def show(wanted):
    for _ in range(3000):
        if len(bench.documents) >= wanted:
            break
        wait(10)
    print(*sorted(document.path.stem for document in bench.documents), flush=True)

def wait(ms):
    QTimer.singleShot(ms, lambda: app.exit())
    app.exec()

features._load_ahead = lambda bench: None
app = application.start()
ask(sys.argv[1])
ask("early.json")
wait(200)
bench = features.open_editor([], example=False)
show(1)
dialog = QDialog(bench.window, modal=True)
dialog.show()
ask("late.json")
wait(400)
show(1)
dialog.close()
show(2)
os._exit(0)
"""


def test_a_file_that_the_desktop_sends_opens_once_there_is_a_window_and_no_question(tmp_path):
    for name in ("early", "late", "argument"):
        (tmp_path / f"{name}.json").write_bytes(example_files()[0].read_bytes())
    done = subprocess.run(
        [sys.executable, "-c", OPENING, "argument.json"],
        cwd=tmp_path,
        env=os.environ | {"TILEWRIGHT_HOME": str(tmp_path / "home")},
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines() == ["early", "early", "early late"], done.stderr
