import functools
import gc
import importlib
import itertools
import os
import tempfile
import threading
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

pytest_plugins = ["support.cli", "support.window"]
_SUITE = "tilewright.solver.campaign.export.conformance.suite"


@pytest.fixture(scope="session")
def _homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(_homes, monkeypatch):
    """Settings, saves and recovery files go here, never to the user's own folders."""
    folder = Path(tempfile.mkdtemp(dir=_homes))  # a numbered folder would list all before it
    monkeypatch.setenv("TILEWRIGHT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def _few_cases(request, monkeypatch):
    """Recording a rulebook's conformance cases takes seconds, so most exports get only one."""
    if not request.node.get_closest_marker("all_cases"):
        monkeypatch.setattr(f"{_SUITE}._played", lambda part, title, _: _first_case(part, title))


@functools.cache
def _first_case(part, title):
    suite = importlib.import_module(_SUITE)
    scenes = itertools.islice(part.scenes(), part.sort == "general")
    return [suite._case(f"{title}: {a}", b) for it in scenes for a, b in suite.search(it)][:1]


@pytest.fixture(autouse=True)
def _no_leaks(request):
    """A Qt test fails if it leaves a thread or a window. pytest-qt fails it on a slot's error."""
    if "qapp" not in request.fixturenames:
        yield
        return
    from tilewright.editor.ui import theme

    from support.window import pump

    app = request.getfixturevalue("qapp")
    theme.apply("light")
    threads, windows = set(threading.enumerate()), set(app.topLevelWidgets())
    gc.disable()  # as in the editor: a worker must never be the one to free a widget
    yield
    app.clipboard().clear()  # off screen, Qt would free a copy only after Python has ended
    pump()
    gc.collect(0)
    gc.enable()
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive(), f"leaked the thread {thread.name!r}"
    leaked = [w for w in app.topLevelWidgets() if w not in windows and w.isVisible()]
    for window in leaked:
        window.hide()
    assert not leaked, f"leaked windows: {leaked}"
