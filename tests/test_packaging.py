import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ("editor", "engine", "levels", "resources", "solver")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    command = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--skip-dependency-check",
    ]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    return next((source / "dist").glob("*.whl"))


def test_the_wheel_holds_every_file_and_runs_the_main_job(wheel, tmp_path):
    files = {
        f"tilewright/{file.relative_to(ROOT).as_posix()}"
        for name in PACKAGES
        for file in (ROOT / name).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == files
        archive.extractall(tmp_path / "site")

    def python(*arguments):
        settings = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=settings)

    assert b"site" in python("-c", "import tilewright.solver as s; print(s.__file__)")
    (tmp_path / "pack").mkdir()
    shutil.copy(ROOT / "tests/data/levels/bench-collect.json", tmp_path / "pack/1.json")
    command = "-m", "tilewright.editor"
    python(*command, "balance", "pack/1.json", "--target", "0.7", "--plays", "40", "--write")
    assert json.loads(python(*command, "export", "pack", "-o", "p.zip", "--json"))["levels"] == 1
