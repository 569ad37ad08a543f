"""Small controls and dialogs that keep one look and show every text as plain text."""

from tilewright.editor.ui.widgets.controls import (
    button,
    icon_button,
    label,
    set_role,
    short_label,
    show_overflow,
    tool_button,
)
from tilewright.editor.ui.widgets.dialogs import (
    ask,
    ask_text,
    choose_folder,
    choose_open,
    choose_save,
    tell,
)
from tilewright.editor.ui.widgets.lists import DropDown, List, SentenceList, Tree
from tilewright.editor.ui.widgets.signs import Sign
from tilewright.editor.ui.widgets.text import (
    fitted,
    menu_text,
    one_line,
    plain,
    plain_tip,
    window_title,
)

__all__ = [
    "DropDown",
    "List",
    "SentenceList",
    "Sign",
    "Tree",
    "ask",
    "ask_text",
    "button",
    "choose_folder",
    "choose_open",
    "choose_save",
    "fitted",
    "icon_button",
    "label",
    "menu_text",
    "one_line",
    "plain",
    "plain_tip",
    "set_role",
    "short_label",
    "show_overflow",
    "tell",
    "tool_button",
    "window_title",
]
