from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QStyle, QStyleOptionViewItem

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
