import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QStyle, QStyleOptionViewItem, QTreeWidgetItem

from tilewright.editor.ui import theme, widgets

from support.window import pump


def test_a_wrapped_sentence_has_room_for_its_last_word_at_every_width(qtbot):
    sentence = "Losses fell short on jelly, typically by 2 of 36."
    listed = widgets.SentenceList("Findings")
    qtbot.addWidget(listed)
    item = QListWidgetItem(theme.icon("mdi6.grid"), sentence, listed)
    listed.setSpacing(3)
    listed.show()
    for width in range(200, 420, 2):
        listed.resize(width, 200)
        listed.doItemsLayout()
        pump()
        option = QStyleOptionViewItem()
        listed.initViewItemOption(option)
        listed.itemDelegate().initStyleOption(option, listed.indexFromItem(item))
        option.rect = listed.visualItemRect(item) & listed.viewport().rect().adjusted(0, 0, -3, 0)
        room = listed.style().subElementRect(QStyle.SubElement.SE_ItemViewItemText, option, listed)
        margin = listed.style().pixelMetric(QStyle.PixelMetric.PM_FocusFrameHMargin) + 1
        room.adjust(margin, 0, -margin, 0)
        needed = listed.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, sentence)
        assert needed.height() <= room.height(), width


def drop_down(text):
    (box := widgets.DropDown()).addItem(text)
    return box


def its_popup(text):
    (box := drop_down(text)).resize(200, 60)
    box.showPopup()
    return box


def in_list(text):
    (listed := widgets.List()).addItem(text)
    return listed


def in_tree(text):
    QTreeWidgetItem(tree := widgets.Tree(), [text])
    return tree


@pytest.mark.parametrize("make", [drop_down, its_popup, in_list, in_tree])
def test_a_name_does_not_turn_the_rest_of_its_row_round(qtbot, make):
    def picture(text):
        qtbot.addWidget(made := make(text))
        made.resize(200, 60)
        image = (made.view() if make is its_popup else made).grab().toImage()
        if make is its_popup:
            made.hidePopup()
        return image

    assert picture("up\u202edown, 12 left") == picture("updown, 12 left") != picture("up")
    assert drop_down("up\u202edown").currentText() == "up\u202edown"


def test_no_window_makes_one_of_qts_own_which_would():
    editor = Path(widgets.__file__).parents[2]
    bare = re.compile(r"\b(QComboBox|QListWidget|QTreeWidget)(\(|\):\n)")
    sources = {file: file.read_text(encoding="utf-8") for file in editor.rglob("*.py")}
    found = [
        file.name
        for file, text in sources.items()
        if any(bare.search(line) and "isinstance" not in line for line in text.splitlines(True))
    ]
    assert found == ["lists.py"]
