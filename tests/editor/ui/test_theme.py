import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QStyleHints

from tilewright.editor.ui import theme
from tilewright.editor.ui.theme.colours import DARK, LIGHT


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = QColor(colour).getRgbF()[:3]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks_for(scheme):
    tones = ("text", "muted", "accent", "good", "warning", "error")
    pairs = [(tone, ground) for tone in tones for ground in ("window", "panel", "field")]
    for pair in [*pairs, ("on_accent", "accent"), ("text", "selection")]:
        darker, lighter = sorted(luminance(getattr(scheme, name)) + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair


def test_the_theme_and_its_icons_follow_the_system_unless_one_is_chosen(qapp, monkeypatch):
    def system_turns(scheme):
        monkeypatch.setattr(QStyleHints, "colorScheme", lambda _: scheme)
        qapp.styleHints().colorSchemeChanged.emit(scheme)

    square = theme.icon("mdi6.square")
    theme.apply("system")
    system_turns(Qt.ColorScheme.Dark)
    assert qapp.palette().window().color().name() == DARK.panel
    assert square.pixmap(32).toImage().pixelColor(16, 16).name() == DARK.text
    theme.apply("light")
    system_turns(Qt.ColorScheme.Dark)
    assert square.pixmap(32).toImage().pixelColor(16, 16).name() == LIGHT.text
