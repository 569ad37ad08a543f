"""What each kind is called and how it looks. None of it affects play."""

from dataclasses import dataclass, field

SHAPES = ("hexagon", "triangle", "diamond", "leaf", "square", "ring", "wave", "bell", "sun")


@dataclass(frozen=True)
class Picture:
    """A studio's own PNG or SVG."""

    file: str  # from the rulebook's folder, with forward slashes
    data: bytes = field(default=b"", repr=False)  # empty if it could not be read
    fault: str = ""  # why not


@dataclass(frozen=True)
class Look:
    """In a level's palette, a part left out is the built-in one."""

    name: str | None = None
    shape: str | None = None
    colour: str | None = None
    picture: Picture | None = None  # in a rulebook only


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


def look_of(kind: str, *own: Look | None) -> Look:
    """The built-in look, with each of these laid over it in turn."""
    look = BUILT_IN.get(kind) or Look(f"kind {kind}", "sun", "#9aa3b2")
    for over in filter(None, own):
        redrawn = over.shape or over.colour
        look = Look(
            over.name or look.name,
            over.shape or look.shape,
            over.colour or look.colour,
            over.picture or (None if redrawn else look.picture),
        )
    return look
