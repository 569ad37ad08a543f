"""Shortcuts that differ on macOS, where Qt reads Ctrl as Cmd, and Meta as the Control key."""

import sys

_INSTEAD = {
    "Ctrl+M": "Meta+M",  # minimises
    "Ctrl+Shift+M": "Meta+Shift+M",  # kept beside it
    "Ctrl+Tab": "Meta+Tab",  # switches applications
    "Ctrl+Shift+Tab": "Meta+Shift+Tab",
    "Ctrl+F5": "Alt+F5",  # starts VoiceOver
    # Option and a digit types a character, such as # or [.
    **{f"Alt+{digit}": f"Meta+Alt+{digit}" for digit in range(10)},
}


def on_this_system(shortcut: str) -> str:
    return _INSTEAD.get(shortcut, shortcut) if sys.platform == "darwin" else shortcut
