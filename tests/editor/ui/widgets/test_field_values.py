import pytest
from PySide6.QtCore import Qt

from tilewright.editor.ui.widgets.field_values import FieldEditor
from tilewright.levels.pack.studio_fields import FieldType, StudioField

COINS = StudioField("coins", FieldType.NUMBER, default=10)
MUSIC = StudioField("music", FieldType.TEXT, default="waltz")
BIOME = StudioField("biome", FieldType.CHOICE, ("forest", "cave"))
BOSS = StudioField("boss", FieldType.FLAG, default=True)


@pytest.fixture
def editor_of(qtbot):
    def editor_of(field):
        qtbot.addWidget(editor := FieldEditor(field))
        editor.seen = []
        editor.changed.connect(lambda: editor.seen.append(editor.value()))
        return editor

    return editor_of


def test_a_number_counts_as_it_is_typed_and_a_slip_is_named(editor_of, qtbot):
    editor = editor_of(COINS)
    assert editor.control.placeholderText() == "10 (default)"
    qtbot.keyClicks(editor.control, "2.5x")
    assert editor.seen == [2, 2, 2.5]
    assert "is not a number" in editor.fault
    editor.control.selectAll()
    qtbot.keyClick(editor.control, Qt.Key.Key_Delete)
    assert (editor.value(), editor.fault) == (None, "")


def test_emptied_text_differs_from_its_default(editor_of, qtbot):
    editor = editor_of(MUSIC)
    qtbot.keyClicks(editor.control, "7")
    qtbot.keyClick(editor.control, Qt.Key.Key_Backspace)
    assert editor.seen == ["7", ""]


def test_a_flag_shows_its_default_until_it_is_set(editor_of):
    editor = editor_of(BOSS)
    assert (editor.control.isChecked(), editor.value()) == (True, None)
    editor.control.click()
    assert editor.seen == [False]


def test_a_choice_shows_a_value_that_it_lacks_until_another_is_chosen(editor_of, qtbot):
    editor = editor_of(BIOME)
    editor.set_value("moon")
    assert (editor.control.currentText(), editor.value(), editor.seen) == ("moon", "moon", [])
    assert "is not one of forest" in editor.fault
    qtbot.keyClick(editor.control, Qt.Key.Key_Up)
    assert (editor.seen, editor.fault, editor.control.count()) == (["cave"], "", 3)
