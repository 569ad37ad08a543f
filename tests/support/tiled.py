"""Tiled's own programs, with no display and none of the user's settings."""

import os
import shutil
import subprocess

import pytest

needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")


def run_tiled(folder, *command):
    settings = folder / "settings" / "mapeditor.org" / "tiled.conf"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n", encoding="utf-8")
    own = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(folder / "settings")}
    subprocess.run(command, check=True, env=os.environ | own)
