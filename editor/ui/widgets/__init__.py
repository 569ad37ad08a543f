"""Small controls and dialogs that keep one look and show every text as plain text."""

from tilewright.editor.ui.widgets.controls import (
    button,
    icon_button,
    label,
    menu_text,
    plain_tip,
    set_role,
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
from tilewright.editor.ui.widgets.lists import SentenceList

__all__ = [
    "SentenceList",
    "ask",
    "ask_text",
    "button",
    "choose_folder",
    "choose_open",
    "choose_save",
    "icon_button",
    "label",
    "menu_text",
    "plain_tip",
    "set_role",
    "show_overflow",
    "tell",
    "tool_button",
]
