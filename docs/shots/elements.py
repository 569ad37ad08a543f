"""The pictures of element-editor.md, and the choice of a game."""

import shutil
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tilewright.editor import folders
from tilewright.editor.features.elements.gallery import Gallery
from tilewright.editor.features.elements.service import Elements
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import save
from tilewright.levels.bundled import campaign_folder
from tilewright.levels.catalogue import catalogue, templates
from tilewright.levels.rulebook_file import load_rulebook, pack_rulebook_path, save_rulebook

_SHOWN = ("Colour box", "Egg", "Fireworks crate", "Spring", "Chest and key", "Statue")


def take(studio: Any) -> None:
    bench, folder = studio.bench, folders.projects_dir() / "Attic"
    folder.mkdir(parents=True)
    shown = [each for each in templates() if each.name in _SHOWN]
    used = [element.id for each in shown for element in each.elements]
    save_rulebook(catalogue().only(used), pack_rulebook_path(folder))
    rulebook = load_rulebook(pack_rulebook_path(folder))
    for number, each in enumerate(shown, 2):
        save(replace(each.example, rulebook=rulebook), folder / f"{number}.json")
    shutil.copy(min(campaign_folder().glob("[0-9]*.json")), folder / "1.json")
    bench.open_path(folder)
    bench.service(Elements).open("colour_box")
    studio.settle()
    studio.save("element-editor")

    gallery = Gallery(bench.window, CLASSIC, can_deal=True)
    gallery.show()
    gallery.tiles.setCurrentRow(13)
    studio.save("element-gallery", gallery)
    gallery.close()

    view = bench.tabs.view("elements")
    view.book.move_to(PRESETS["modern"])
    for name, page, key in (("charge", view.charges, "propeller"), ("pair", view.pairs, None)):
        view.show_page(page, key)
        studio.settle()
        studio.save(f"{name}-editor")

    QTimer.singleShot(0, lambda: _take_games(studio))
    bench.commands.run("pack.new")


def _take_games(studio: Any) -> None:
    dialog: Any = QApplication.activeModalWidget()
    dialog.games.setCurrentRow(2)
    studio.save("new-pack", dialog)
    dialog.reject()
