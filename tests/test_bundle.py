"""The bundle's logic, without building it. `scripts/bundle.py` tries the real one."""

import configparser
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tilewright.solver.launch import module_command
from tilewright.solver.learning import extra

from bundling import contents, launcher, licences
from bundling.places import HERE, ROOT

LEVEL = ROOT / "levels" / "examples" / "1-lily-pond.json"
V3 = {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": ""}


@pytest.mark.parametrize(
    ("can", "chosen"),
    [
        (["X86_V2", "X86_V3", "X86_V4"], V3),
        (["X86_V2"], {}),
        (["NEON", "ASIMD"], V3 | {"NUMBA_CPU_NAME": "generic"}),
    ],
)
def test_the_shipped_rules_are_chosen_only_if_the_processor_can_run_them(can, chosen):
    inherited = dict(V3)
    launcher.choose_processor(inherited, can)
    assert inherited == chosen


@pytest.mark.parametrize("usual", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_other_programs_do_not_inherit_our_libraries(usual):
    environ = {"LD_LIBRARY_PATH": "/bundle:/opt/lib", "QT_PLUGIN_PATH": "/bundle/plugins"}
    environ |= {f"{name}_ORIG": value for name, value in usual.items()}
    launcher.clean_for_others(environ)
    assert environ == usual | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}


def test_the_launcher_runs_what_we_ask_of_python_and_else_the_command():
    def launch(*arguments):
        command = [sys.executable, HERE / "launcher.py", *arguments]
        done = subprocess.run(command, input="[1]", capture_output=True, text=True)
        return done.returncode, done.stdout.strip()

    assert launch(*module_command("json.tool", "--indent", "1")[1:]) == (0, "[\n 1\n]")
    assert launch(*module_command("nonesuch")[1:]) == (1, "")
    assert re.fullmatch(r"tilewright \d.*", launch("--version")[1])


@pytest.mark.parametrize(("start", "end"), [("bundle", "documents"), ("work", "work")])
def test_a_double_click_does_not_save_into_the_bundle(tmp_path, monkeypatch, start, end):
    for name in ("bundle", "documents", "work"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "bundle" / "tilewright"))
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "documents")
    monkeypatch.chdir(tmp_path / start)
    launcher.leave_our_folder()
    assert Path.cwd() == tmp_path / end


def test_qt_is_trimmed_to_what_the_kept_parts_need():
    needs = {
        "PySide6/QtWidgets.abi3.so": ["libQt6Widgets.so.6"],
        "PySide6/Qt/lib/libQt6Widgets.so.6": ["libQt6Core.so.6", "libc.so.6"],
        "PySide6/Qt/lib/libQt6Core.so.6": [],
        "PySide6/Qt/plugins/platforms/libqxcb.so": ["libQt6Core.so.6"],
        "PySide6/plugins/platforms/qwindows.dll": [],
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib": [],
    }
    unwanted = {
        "PySide6/Qt/plugins/platforms/libqvnc.so": ["libQt6Network.so.6"],
        "PySide6/Qt/lib/libQt6Network.so.6": ["libQt6Core.so.6"],
        "PySide6/Qt/translations/qt_de.qm": [],
    }
    entries = [(name, name, "BINARY") for name in needs | unwanted]
    entries += [("libQt6Network.so.6", "PySide6/Qt/lib/libQt6Network.so.6", "SYMLINK")]
    assert [name for name, *_ in contents.trimmed(entries, (needs | unwanted).get)] == [*needs]


def test_the_licences_are_those_of_what_is_bundled(tmp_path, monkeypatch):
    import jinja2
    import PySide6

    monkeypatch.setattr(licences, "_python", lambda _: "Python")
    licences.gather([jinja2.__file__, PySide6.__file__], tmp_path / "all")
    assert "Pallets" in (tmp_path / "all/Jinja2/LICENSE.txt").read_text(encoding="utf-8")
    assert "LESSER" in (tmp_path / "all/LGPL-3.0.txt").read_text(encoding="utf-8")
    listed = (tmp_path / "all/README.txt").read_text(encoding="utf-8")
    assert f"\nPySide6_Essentials {PySide6.__version__}\n" in listed and "numpy" not in listed


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's menu")
def test_the_menu_entry_names_the_program_wherever_it_is(tmp_path):
    folder = shutil.copytree(HERE / "linux", tmp_path / 'My "Games" & 100%')
    (folder / "tilewright.svg").touch()
    settings = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(["sh", folder / "add-to-menu.sh"], env=settings, check=True)
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications" / "tilewright.desktop", encoding="utf-8")
    program, files = shlex.split(entry["Desktop Entry"]["Exec"].replace("\\\\", "\\"))
    assert (Path(program.replace("%%", "%")), files) == (folder / "tilewright", "%F")
    assert (tmp_path / "icons/hicolor/scalable/apps/tilewright.svg").exists()


@pytest.mark.parametrize("frozen", [False, True])
def test_a_missing_extra_is_explained_for_how_it_was_installed(cli, monkeypatch, tmp_path, frozen):
    monkeypatch.setattr(sys, "frozen", frozen, raising=False)
    monkeypatch.setattr(extra, "find_spec", lambda name: None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    shutil.copy(LEVEL, tmp_path)
    for name, words in {
        "learning": ["train", LEVEL],
        "cluster": ["certify", tmp_path, "--all", "--cluster", "nowhere"],
    }.items():
        said = cli(*words).err
        assert f'pip install ".[{name}]"' in said and ("install Python" in said) == frozen
