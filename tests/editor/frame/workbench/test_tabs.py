from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tilewright.editor.ui import widgets
from tilewright.levels import load, save

from support.window import pump
from support.workspace import SMALL, set_moves, write_pack


def titles(bar):
    return [bar.tabText(index) for index in range(bar.count())]


def click(bar, index, button=Qt.MouseButton.LeftButton):
    pump()
    QTest.mouseClick(bar, button, pos=bar.tabRect(index).center())


def link(name, target):
    try:
        name.symlink_to(target)
    except OSError:
        pytest.skip("this user may not make links")


def test_tools_have_a_strip_of_their_own(bench, tmp_path):
    folder, strip = write_pack(tmp_path / "pack"), bench.tabs.strip
    bench.open_path(folder / "a.json")
    bench.commands.run("view.start")
    bench.open_path(folder / "b.json")
    assert (titles(strip.levels), titles(strip.tools)) == (["a", "b"], [""])
    click(strip.tools, 0)
    assert bench.document is None and titles(strip.tools) == ["Start"]
    click(strip.levels, 1)  # which Qt holds to be selected all along
    assert bench.document.title == "b"
    click(strip.levels, 1, Qt.MouseButton.MiddleButton)
    assert titles(strip.levels) == ["a"]
    assert bench.tabs.currentWidget() is bench.tabs.view("start")  # the last one seen
    bench.commands.run("view.next")
    assert bench.document.title == "a"


def test_only_a_level_of_the_pack_is_titled_as_the_packs(bench, tmp_path):
    bench.open_path(write_pack(tmp_path / "Garden") / "a.json")
    assert bench.window.windowTitle() == "a – Garden – Tilewright"
    save(SMALL, tmp_path / "stray.json")
    bench.open_path(tmp_path / "stray.json")
    assert bench.window.windowTitle() == "stray – Tilewright"
    assert "Not in the pack" in bench.tabs.strip.levels.tabToolTip(1)
    bench.commands.run("pack.adopt")
    assert bench.window.windowTitle() == "stray – Garden – Tilewright"
    assert "Not in the pack" not in bench.tabs.strip.levels.tabToolTip(1)


def test_a_link_to_a_level_opens_that_level(bench, tmp_path):
    folder = write_pack(tmp_path / "pack")
    link(tmp_path / "short.json", folder / "b.json")
    for path in (tmp_path / "short.json", folder / "b.json", tmp_path / "short.json"):
        bench.open_path(path)
        assert (len(bench.documents), bench.row_of(bench.document)) == (1, 1)


def test_a_level_that_a_pack_lists_by_a_link_has_one_tab(bench, tmp_path):
    folder, shared = write_pack(tmp_path / "pack"), tmp_path / "shared.json"
    (folder / "b.json").rename(shared)
    link(folder / "b.json", shared)
    bench.open_path(folder)
    for path in (shared, folder / "b.json", shared):
        bench.open_path(path)
    assert (len(bench.documents), bench.row_of(bench.document)) == (1, 1)
    set_moves(bench.document, 9)
    bench.save(bench.document)
    assert load(shared).moves == 9 and (folder / "b.json").is_symlink()


def test_a_name_cannot_turn_the_words_around_it(bench, tmp_path):
    folder, name = write_pack(tmp_path / "Garden"), "up\u202edown\u2067"
    save(replace(SMALL, name=name), folder / "a.json")
    bench.open_path(folder / "a.json")
    bench.notify(f"“{bench.document.title}” is saved.")
    levels = bench.panels.widget("pack").list.levels
    assert bench.window.windowTitle() == "updown – Garden – Tilewright"
    assert titles(bench.tabs.strip.levels) == ["updown"]
    assert levels.summary(levels.index(0)).title == "1. updown"
    assert "“updown” is saved." in [it.text() for it in bench.notices.findChildren(QLabel)]
    assert bench.document.level.name == name


def test_a_name_in_hebrew_keeps_its_place_in_a_title():
    assert widgets.window_title("גן", "Pack") == "\u200e\u2068גן\u2069 – Pack"
