import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tilewright.engine.kernel import cache

folder_for = cache.cache_folder.__wrapped__


@pytest.fixture
def tree(tmp_path, monkeypatch):
    """A small installation with a cache of its own."""
    files = {
        "engine/kernel/step.py": "from tilewright.engine import (\n    odds as chances,\n)",
        "engine/odds.py": "def late():\n    from tilewright.engine.limits import MOST",
        "engine/limits.py": "import tilewright.engine.odds",
        "engine/unused.py": "",
        "solver/bot.py": "import numpy\nimport tilewright.solver.weights",
        "solver/weights.py": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(cache, "_NAMESPACE", tmp_path)
    monkeypatch.setattr(cache, "_KERNEL", tmp_path / "engine" / "kernel")
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path


def aged(folder, days):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "step.nbc").touch()
    then = time.time() - days * 24 * 60 * 60
    os.utime(folder, (then, then))
    return folder


@pytest.mark.parametrize(
    ("changed", "renames"),
    [
        ("engine/kernel/step.py", True),
        ("engine/odds.py", True),
        ("engine/limits.py", True),
        ("solver/bot.py", True),
        ("solver/weights.py", True),
        ("engine/unused.py", False),
    ],
)
def test_a_folder_is_named_for_what_its_code_imports(tree, changed, renames):
    before = folder_for(tree / "solver" / "bot.py")
    with (tree / changed).open("a", encoding="utf-8") as file:
        file.write("\nCHANGED = 1")
    assert (folder_for(tree / "solver" / "bot.py") != before) == renames


def test_the_sources_are_all_that_python_loads_and_are_found_without_numba():
    script = """
import sys
from pathlib import Path
from tilewright import solver
from tilewright.engine.kernel.cache import sources_of
found = sources_of(Path(solver.__file__).with_name("kernel"))
assert "numba" not in sys.modules
before = set(sys.modules)
import tilewright.solver.kernel.entries, tilewright.engine.kernel.entries
for name in set(sys.modules) - before:
    if name.startswith("tilewright.") and Path(sys.modules[name].__file__) not in found:
        print(name)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == ""


def test_only_our_own_long_unused_folders_are_pruned(tree):
    compiled = tree / "cache" / "compiled"
    old = aged(compiled / ("a" * 20), cache.UNUSED_DAYS + 1)
    kept = [aged(compiled / ("b" * 20), cache.UNUSED_DAYS - 1), aged(compiled / "notes", 999)]
    new = folder_for(tree / "solver")
    assert not old.exists()
    assert set(compiled.iterdir()) == {new, *kept}


def test_an_old_folder_that_is_still_used_is_kept(tree):
    used = aged(folder_for(tree / "solver"), 999)
    assert folder_for(tree / "solver") == used
    assert folder_for(tree / "engine" / "unused.py") != used
    assert (used / "step.nbc").exists()


def test_a_cache_that_cannot_be_made_gives_way_to_a_private_one(tree):
    (tree / "cache").touch()
    folder = folder_for(tree / "solver")
    assert folder.is_dir() and not folder.is_relative_to(tree)
    assert folder.is_relative_to(Path(os.environ["TILEWRIGHT_CACHE"]))


def test_what_one_machine_compiled_is_not_ready_on_another(tree, monkeypatch):
    assert not cache.is_ready(tree / "solver")
    cache.mark_ready(tree / "solver")
    assert cache.is_ready(tree / "solver")
    monkeypatch.setattr(cache.platform, "node", lambda: "another machine")
    assert not cache.is_ready(tree / "solver")


def test_code_shipped_with_the_program_is_ready_for_the_processor_it_names(tree, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", folder_for)
    monkeypatch.setenv("NUMBA_CPU_NAME", "x86-64-v3")
    name = folder_for(tree / "solver").name
    shipped = (tree / "cache" / "compiled").rename(tree / "compiled") / name
    assert folder_for(tree / "solver") == shipped and cache.is_ready(tree / "solver")
    cache.mark_ready(tree / "solver")
    assert not [*shipped.iterdir(), *(tree / "cache").iterdir()]
    monkeypatch.delenv("NUMBA_CPU_NAME")
    assert folder_for(tree / "solver").is_relative_to(tree / "cache")
    assert not cache.is_ready(tree / "solver")
