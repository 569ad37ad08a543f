"""The inks that the palette offers, in its sections, and the keys that choose them."""

from dataclasses import dataclass

from tilewright.editor.edits.inks import Ink
from tilewright.engine.level import CORE, CRATES, DEALT, HOLE, MAX_JELLY, MOSS, STONE, Charge, Level


@dataclass(frozen=True)
class Swatch:
    """Pressing its key again takes the next of its inks."""

    name: str
    key: str
    inks: tuple[Ink, ...]


def _symbols(symbols: str) -> tuple[Ink, ...]:
    return tuple(Ink("symbol", symbol) for symbol in symbols)


TILES = "Pieces"
FIXED = {
    TILES: (
        Swatch("Dealt cell", "D", _symbols(DEALT)),
        Swatch("Hole", "H", _symbols(HOLE)),
        Swatch("Core", "O", _symbols(CORE)),
    ),
    "Charges": (Swatch("Charge", "A", tuple(Ink("charge", charge) for charge in Charge)),),
    "Jelly": (Swatch("Jelly", "J", tuple(Ink("jelly", n + 1) for n in range(MAX_JELLY))),),
    "Obstacles": (
        Swatch("Crate", "C", _symbols(CRATES)),
        Swatch("Stone", "S", _symbols(STONE)),
        Swatch("Moss", "G", _symbols(MOSS)),
        Swatch("Lock", "K", (Ink("locked", True),)),
    ),
}


def sections(level: Level) -> dict[str, tuple[Swatch, ...]]:
    kinds = (Swatch(f"Kind {n}", str(n), _symbols(kind)) for n, kind in enumerate(level.kinds, 1))
    return FIXED | {TILES: (*kinds, *FIXED[TILES])}


def all_inks(level: Level) -> list[Ink]:
    return [ink for section in sections(level).values() for one in section for ink in one.inks]
