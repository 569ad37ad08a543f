"""The two colour schemes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Colours:
    dark: bool
    window: str  # menus, tool bars and the gaps between panels
    panel: str
    field: str
    canvas: str  # behind a board
    border: str
    hover: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    selection: str
    good: str
    warning: str
    error: str
    series: tuple[str, ...]


LIGHT = Colours(
    dark=False,
    window="#eef0f4",
    panel="#fafbfc",
    field="#ffffff",
    canvas="#f3f4f8",
    border="#d3d7e0",
    hover="#e3e6ed",
    text="#1d2330",
    muted="#5c6577",
    disabled="#a3aab8",
    accent="#3559d9",
    on_accent="#ffffff",
    selection="#dbe3fc",
    good="#17793f",
    warning="#9a5b00",
    error="#c62f37",
    series=("#3559d9", "#d9730d", "#17894a", "#c62f6e", "#7c4dd6", "#0d8c99", "#8a6d1c", "#667085"),
)

DARK = Colours(
    dark=True,
    window="#191b21",
    panel="#22252d",
    field="#1a1c23",
    canvas="#1d2027",
    border="#383d4a",
    hover="#30343f",
    text="#e4e7ee",
    muted="#9ba4b5",
    disabled="#5d6474",
    accent="#7c9cff",
    on_accent="#10131c",
    selection="#303c63",
    good="#5ccb87",
    warning="#f0b44c",
    error="#ff7d82",
    series=("#7c9cff", "#f5a14f", "#5ccb87", "#f57aab", "#b594f7", "#4ccbd6", "#d6c160", "#9ba4b5"),
)
