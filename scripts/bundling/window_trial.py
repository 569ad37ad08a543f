"""The bundle runs this to work its own window, and writes what happened to the file named."""

import json
import sys
import time
import traceback
import zipfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel

from tilewright.editor.app import features
from tilewright.editor.cli import main
from tilewright.editor.features.game_launcher.feature import Launcher
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.mode import Mode

_PATIENCE = 180  # seconds, for one step
_LAB = {"torch", "gymnasium", "sb3_contrib", "stable_baselines3", "matplotlib", "filelock"}

Step = tuple[str, Callable[[], object]]  # what must come true before the next
seen: dict = {"passed": [], "failed": []}


def _answer(_parent: object, _title: str, _text: str, choices: list[str]) -> str:
    return next(one for one in choices if one.startswith(("Export", "Web", "Discard", "Don")))


def _import_everything() -> bool:
    top = Path(features.__file__).parents[2]
    for file in top.rglob("*.py"):
        try:
            name = ".".join(file.relative_to(top.parent).with_suffix("").parts)
            import_module(name.removesuffix(".__init__"))
        except ModuleNotFoundError as error:
            if error.name not in _LAB:
                raise
    return True


def _steps(bench: Workbench) -> Iterator[Step]:
    run, window = bench.commands.run, bench.window

    def idle() -> bool:
        return not bench.jobs.active

    def says(text: str) -> bool:
        return any(text in it.text() and it.isVisible() for it in window.findChildren(QLabel))

    yield "the rules load", lambda: bench.jobs.engine.ready and window.windowHandle().isExposed()
    run("page.play")
    playtest = bench.service(Playtest)
    yield "it is ready to play", lambda: playtest.page and playtest.page.session.awaits_swap
    seen.update(ready=time.time(), cpu=time.process_time())
    run("play.watch")
    yield "a bot plays a move", lambda: playtest.page.session.timeline.cursor > 0
    run("file.close")

    bench.open_path(Path("pack"))
    bench.open_path(Path("pack/1.json"))
    yield "a pack opens", lambda: idle() and bench.pack and bench.document
    before = bench.document.level.certificate
    run("measure.balance")
    yield "it balances", lambda: idle() and bench.document.level.certificate not in (None, before)
    run("file.save")
    yield "it saves", lambda: idle() and not bench.document.modified
    run("pack.export")
    yield "it exports", lambda: idle() and zipfile.is_zipfile("saved.zip")
    run("pack.report")
    yield "it writes a report", lambda: idle() and Path("saved.html").exists()
    for command in ("pack.campaign", "elements.open", "lab.open"):
        count = bench.tabs.count()
        run(command)
        yield f"{command} opens", lambda count=count: idle() and bench.tabs.count() > count
    yield "the lab says how to get it", lambda: says("leaves it out")

    run("play.game")
    game = bench.service(Launcher).window
    game.director.play_level(Mode.CAMPAIGN, 0)
    yield "the game starts a level", game.game.isVisible
    game.close()
    run("pack.close")
    for name in ("map.tmx", "sheet.xlsx"):
        count = len(bench.documents)
        bench.open_path(Path("in", name))
        yield f"it imports {name}", lambda count=count: len(bench.documents) > count
    yield "every module imports", _import_everything


def _work(bench: Workbench) -> None:
    steps, timer = _steps(bench), QTimer(bench, interval=10)
    (claim, holds), since = next(steps), time.monotonic()

    def go_on() -> None:
        nonlocal claim, holds, since
        if holds():
            seen["passed"].append(claim)
            (claim, holds), since = next(steps), time.monotonic()
        elif time.monotonic() > since + _PATIENCE:
            raise TimeoutError(claim)

    def tick() -> None:
        try:
            go_on()
        except Exception as error:
            if not isinstance(error, StopIteration):
                seen["failed"].append(traceback.format_exc())
            timer.stop()
            for document in bench.documents:
                bench.tabs.remove_document(document)
            QApplication.closeAllWindows()

    timer.timeout.connect(tick)
    timer.start()


def _open_editor(*arguments: object, usual: Callable = features.open_editor) -> Workbench:
    _work(bench := usual(*arguments))
    return bench


if __name__ == "__main__":
    features.open_editor = _open_editor
    # Nobody is there to answer a dialog, and one that only tells, tells of a failure.
    widgets.ask = _answer
    widgets.choose_save = lambda _parent, _title, path, *_: Path("saved").with_suffix(path.suffix)
    widgets.tell = lambda _parent, *texts: seen["failed"].append(texts)
    report = Path(sys.argv.pop())
    status = main(["--example"])
    report.write_text(json.dumps(seen), encoding="utf-8")
    sys.exit(status)
