"""What each kind is called and how it looks. None of it affects play."""

from dataclasses import dataclass

SHAPES = ("hexagon", "triangle", "diamond", "leaf", "square", "ring", "wave", "bell", "sun")


@dataclass(frozen=True)
class Look:
    """In a level's palette, a part left out is the built-in one."""

    name: str | None = None
    shape: str | None = None
    colour: str | None = None


BUILT_IN = {
    "R": Look("red hexagon", "hexagon", "#e5484d"),
    "O": Look("orange triangle", "triangle", "#f58a2e"),
    "Y": Look("yellow diamond", "diamond", "#f5cf3d"),
    "G": Look("green leaf", "leaf", "#46b05a"),
    "B": Look("blue square", "square", "#3b7df0"),
    "P": Look("purple ring", "ring", "#c355d6"),
    "T": Look("teal wave", "wave", "#1fb8b2"),
    "V": Look("violet bell", "bell", "#8468ee"),
}


def look_of(kind: str, own: Look | None) -> Look:
    base = BUILT_IN.get(kind) or Look(f"kind {kind}", "sun", "#9aa3b2")
    own = own or Look()
    return Look(own.name or base.name, own.shape or base.shape, own.colour or base.colour)
