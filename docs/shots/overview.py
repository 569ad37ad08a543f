"""The start page, and the README's picture."""

from typing import Any

from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import theme


def take(studio: Any) -> None:
    bench: Workbench = studio.bench
    bench.commands.run("view.start")
    studio.settle()
    studio.save("start")

    bench.commands.run("pack.fair")
    studio.settle()
    assert bench.pack is not None
    for row in (28, 44):
        bench.open_path(bench.pack.path_at(row))
    bench.tabs.remove_document(bench.documents[0])
    bench.commands.run("paint.deal")
    theme.apply("dark")
    studio.settle()
    studio.save("editor")
