"""Light and dark looks for the whole application."""

from dataclasses import asdict
from functools import cache
from importlib.resources import files
from string import Template
from typing import Literal, cast

import qtawesome
from PySide6.QtCore import QObject, QSettings, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from tilewright.editor.ui.theme.colours import DARK, LIGHT, Colours

__all__ = [
    "CHOICES",
    "SETTING",
    "Choice",
    "Colours",
    "Tone",
    "apply",
    "changed",
    "colours",
    "icon",
    "stored",
]

Choice = Literal["system", "light", "dark"]
CHOICES: tuple[Choice, ...] = ("system", "light", "dark")
SETTING = "window/theme"
Tone = Literal["text", "muted", "disabled", "accent", "on_accent", "good", "warning", "error"]


class _Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choice: Choice = "system"
        self.colours: Colours | None = None
        # Icons hold these very objects, so changing one in place recolours its icons.
        self.inks: dict[Tone, QColor] = {}
        QApplication.styleHints().colorSchemeChanged.connect(self.refresh)

    def refresh(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
        dark = system_is_dark if self.choice == "system" else self.choice == "dark"
        wanted = DARK if dark else LIGHT
        if wanted is self.colours:
            return
        app = cast(QApplication, QApplication.instance())
        if self.colours is None:
            app.setStyle("Fusion")
            app.setFont(_font(app.font()))
        self.colours = wanted
        for tone, ink in self.inks.items():
            ink.setRgba(QColor(getattr(wanted, tone)).rgba())
        app.setPalette(_palette(wanted))
        app.setStyleSheet(_style_sheet(wanted, app.font().pointSizeF()))
        self.changed.emit()

    def ink(self, tone: Tone) -> QColor:
        return self.inks.setdefault(tone, QColor(getattr(colours(), tone)))


@cache
def _theme() -> _Theme:
    return _Theme()


def apply(choice: Choice) -> None:
    _theme().choice = choice
    # Title bars and native dialogs take their look from this hint.
    scheme = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
    QApplication.styleHints().setColorScheme(scheme.get(choice, Qt.ColorScheme.Unknown))
    _theme().refresh()


def stored(settings: QSettings) -> Choice:
    return next((choice for choice in CHOICES if choice == settings.value(SETTING)), "system")


def colours() -> Colours:
    return _theme().colours or LIGHT


def changed() -> SignalInstance:
    return _theme().changed


@cache
def icon(name: str, tone: Tone = "text") -> QIcon:
    """A qtawesome icon, such as "mdi6.brush", that follows the theme."""
    ink = _theme().ink
    return cast(QIcon, qtawesome.icon(name, color=ink(tone), color_disabled=ink("disabled")))


def _font(system: QFont) -> QFont:
    """The system's own, unless that is only the wide fallback of a Linux with no desktop theme."""
    if QFontInfo(system).family() != "DejaVu Sans":
        return system
    family = next(filter(QFontDatabase.hasFamily, ("Inter", "Noto Sans")), system.family())
    return QFont(family, system.pointSize())


def _style_sheet(scheme: Colours, points: float) -> str:
    folder = files("tilewright.resources") / "themes"
    return Template((folder / "style.qss").read_text(encoding="utf-8")).substitute(
        asdict(scheme),
        images=str(folder).replace("\\", "/"),
        shade="dark" if scheme.dark else "light",
        title_size=f"{points * 1.5:.1f}pt",
        figure_size=f"{points * 2.4:.1f}pt",
    )


def _palette(scheme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.panel), QColor(scheme.panel))
    for which, colour in {
        role.Window: scheme.panel,
        role.WindowText: scheme.text,
        role.Base: scheme.field,
        role.AlternateBase: scheme.canvas,
        role.Text: scheme.text,
        role.ButtonText: scheme.text,
        role.PlaceholderText: scheme.muted,
        role.Mid: scheme.border,
        role.Highlight: scheme.accent,
        role.HighlightedText: scheme.on_accent,
        role.Accent: scheme.accent,
        role.Link: scheme.accent,
        role.ToolTipBase: scheme.panel,
        role.ToolTipText: scheme.text,
    }.items():
        palette.setColor(which, QColor(colour))
    for which in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, which, QColor(scheme.disabled))
    return palette
