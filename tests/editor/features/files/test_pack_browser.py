import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent

from tilewright.editor.features.difficulty.balance.runs import Balancer
from tilewright.editor.features.files.pack.model import PackModel, summarise
from tilewright.editor.features.files.search import CommandSearch
from tilewright.levels import level_file, load, load_pack, save_pack

from support.small_levels import COLLECT
from support.window import choose_game, pump, wait_idle, wait_until
from support.workspace import SMALL, order_on_disk, set_moves, write_pack


@pytest.fixture
def folder(bench, tmp_path):
    bench.open_path(write_pack(tmp_path / "pack"))
    pump()
    return bench.pack.folder


@pytest.fixture
def levels(bench, folder):
    return bench.panels.widget("pack").list


@pytest.fixture
def click(levels, qtbot):
    def click(row):
        point = levels.visualRect(levels.model().index(row)).center()
        qtbot.mouseClick(levels.viewport(), Qt.MouseButton.LeftButton, pos=point)
        pump()

    return click


def titles(bench):
    return [document.title for document in bench.documents]


def test_an_edit_does_not_visit_every_row_of_a_long_pack(bench, tmp_path, monkeypatch):
    visits, count = [], PackModel.rowCount
    monkeypatch.setattr(PackModel, "rowCount", lambda *given: visits.append(1) or count(*given))
    for number in range(1000):
        (tmp_path / f"{number}.json").write_text(level_file.dumps(SMALL), encoding="utf-8")
    bench.open_path(tmp_path)
    bench.open_path(bench.pack.path_at(0))
    wait_idle(bench)
    visits.clear()
    set_moves(bench.document, 6)
    pump()
    assert 0 < len(visits) < 1000


def test_a_level_that_was_only_looked_at_gives_up_its_tab(bench, click):
    click(0)
    click(1)
    assert titles(bench) == ["b"]
    set_moves(bench.document, 6)
    bench.commands.run("pack.next")
    assert titles(bench) == ["b", "c"]


@pytest.mark.parametrize("command", ["measure.balance", "analysis.vary"])
def test_a_level_that_is_being_measured_keeps_its_tab(bench, folder, click, command):
    level_file.save(COLLECT, folder / "a.json")
    click(0)
    measured = bench.document
    bench.service(Balancer).choose_plays(measured, 20_000)
    bench.commands.run(command)
    click(1)
    assert measured in bench.documents


def test_the_delete_key_removes_a_level_and_undo_brings_it_back(
    bench, folder, levels, click, qtbot
):
    click(0)
    click(1)
    levels.setFocus()
    qtbot.keyClick(levels, Qt.Key.Key_Delete)
    assert (order_on_disk(folder), titles(bench)) == (["a", "c", "d"], [])
    bench.commands.run("edit.undo")
    assert order_on_disk(folder) == ["a", "b", "c", "d"]


def test_undo_goes_back_through_pack_and_level_but_not_into_older_pack_edits(bench, folder):
    bench.commands.run("pack.add")
    document = bench.document
    set_moves(document, 6)
    bench.set_target(document, 0.3)
    for _ in range(4):
        bench.commands.run("edit.undo")
    assert (bench.target_of(document), document.level.moves, len(bench.pack)) == (0.7, 25, 5)
    for _ in range(2):
        bench.commands.run("edit.redo")
    assert (bench.target_of(document), document.level.moves) == (0.3, 6)


def test_undo_takes_back_a_second_change_of_target_before_the_edit_between(bench, folder):
    bench.open_path(folder / "a.json")
    document = bench.document
    bench.set_target(document, 0.3)
    set_moves(document, 6)
    for target in (0.4, 0.5):
        bench.set_target(document, target)
    bench.commands.run("edit.undo")
    assert (bench.target_of(document), document.level.moves) == (0.3, 6)


def test_undoing_an_added_level_closes_its_tab(bench, folder):
    bench.commands.run("pack.add")
    bench.commands.run("pack.undo")
    assert (titles(bench), len(order_on_disk(folder))) == ([], 4)


def test_rename_duplicate_and_move_act_on_the_chosen_level(bench, folder, click, dialogs):
    click(2)
    dialogs.answer("<b>R&D</b>")
    bench.commands.run("pack.rename")
    bench.commands.run("pack.duplicate")
    bench.commands.run("pack.down")
    assert order_on_disk(folder) == ["a", "b", "c", "d", "b-r-d-b-copy"]
    assert load(folder / "c.json").name == "<b>R&D</b>"
    assert (bar := bench.tabs.strip.levels).tabText(bar.currentIndex()) == "<b>R&&D</b> copy"


def test_a_level_dropped_on_the_lower_half_of_another_goes_after_it(folder, levels):
    levels.choose([0])
    point = QPointF(levels.visualRect(levels.model().index(2)).bottomLeft())
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    data = QMimeData()
    levels.dropEvent(QDropEvent(point, Qt.DropAction.MoveAction, data, *held))
    assert (order_on_disk(folder), levels.chosen) == (["b", "c", "a", "d"], [2])


def test_a_new_pack_starts_with_a_level_and_takes_in_a_loose_one(bench, dialogs, tmp_path):
    dialogs.answer(tmp_path / "World 1")
    choose_game("Candy Kit")
    bench.commands.run("pack.new")
    first = bench.document.level
    assert (first.rulebook.preset, first.rules.fall) == ("candy-kit", "rest")
    loose = bench.open_level(SMALL, "Sketch")
    bench.commands.run("pack.adopt")
    assert loose.level.rules == SMALL.rules
    assert [name[:-5] for name in order_on_disk(tmp_path / "World 1")] == ["level-1", "sketch"]
    assert dict(bench.pack.pack.spans) == {"Episode 1": range(2)}
    assert (bench.pack.pack.name, bench.row_of(loose), loose.modified) == ("World 1", 1, False)
    assert load_pack(tmp_path / "World 1").bot.name == "crowd"


def test_the_status_shows_unsaved_edits_and_unreadable_files(bench, folder, click):
    (folder / "d.json").write_text("{", encoding="utf-8")
    bench.pack.refresh()
    click(0)
    set_moves(bench.document, 6)
    assert summarise(bench.pack, 0)[:2] == ("a •", "6 moves, not balanced")
    wait_until(lambda: summarise(bench.pack, 3).status == "cannot be read")


def test_a_large_pack_reads_only_the_rows_on_screen(bench, tmp_path, monkeypatch):
    for number in range(2000):
        (tmp_path / f"{number}.json").touch()
    save_pack(load_pack(tmp_path))
    read = []
    monkeypatch.setattr(level_file, "load", lambda path: read.append(path.stem) or SMALL)
    bench.open_path(tmp_path)
    wait_until(lambda: "0" in read)
    bench.panels.widget("pack").list.scrollToBottom()
    wait_until(lambda: "1999" in read)
    wait_idle(bench)
    assert len(read) < 100


def test_the_search_runs_a_command_from_words_in_any_order(bench, folder, qtbot):
    bench.commands.run("help.search")
    search = bench.window.findChild(CommandSearch)
    qtbot.keyClicks(search.query, "level add")
    qtbot.keyClick(search.query, Qt.Key.Key_Return)
    assert order_on_disk(folder)[-1] == "level-5"


def test_after_a_deletion_the_arrows_go_on_from_the_gap(bench, tmp_path, qtbot):
    bench.open_path(write_pack(tmp_path / "gapped"))
    levels = bench.panels.show("pack").list
    levels.choose([1])
    qtbot.keyClick(levels, Qt.Key.Key_Delete)
    qtbot.keyClick(levels, Qt.Key.Key_Down)
    assert [levels.levels.files[row] for row in levels.chosen] == ["d.json"]
