"""What a level is made of, and which levels are nearly the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tilewright.engine.level import CORE, CRATES, DEALT, HOLE, MOSS, STONE, Charge, Level

MOST_DIFFERENT = 2  # cells, between near-duplicates
_BANDS = MOST_DIFFERENT + 1
_COMPARED = 12  # earlier layouts kept for each band, so that the work stays linear
_CHARGE_CODES = {charge: code for code, charge in enumerate(Charge, 1)}


def elements_of(level: Level) -> tuple[str, ...]:
    """What a player has to learn to play this level."""
    board, queued = "".join(level.board), "".join(level.refill.queues.values())
    charges, crates = set(level.charges.values()), set(CRATES).intersection(board)
    present = {
        "holes": HOLE in board,
        "beams": charges & {Charge.ROW_BEAM, Charge.COLUMN_BEAM},
        "bursts": Charge.BURST in charges,
        "prisms": Charge.PRISM in charges,
        "jelly": level.jelly,
        "layered jelly": max(level.jelly.values(), default=0) > 1,
        "cores": CORE in board or CORE in queued or level.cores,
        "entering cores": level.cores,
        "crates": crates,
        "layered crates": crates - {CRATES[0]},
        "stones": STONE in board,
        "locks": level.locks,
        "moss": MOSS in board,
        "bonus tiles": level.refill.worth and any(level.refill.worth[1:]),
        "colour weights": len(set(map(level.refill.weight, level.kinds))) > 1,
        "queues": queued,
        "falling through": level.rules.fall == "through",
        "time limit": level.timed,
    }
    return tuple(element for element, there in present.items() if there)


class Silhouette(NamedTuple):
    """A board without its colours, which a few moves wash out anyway."""

    family: tuple[object, ...]  # only levels of one family can be near-duplicates
    cols: int
    pieces: bytes  # these two have a byte for each cell
    marks: bytes

    def mirrored(self) -> "Silhouette":
        pieces, marks = (
            b"".join(plane[at : at + self.cols][::-1] for at in range(0, len(plane), self.cols))
            for plane in (self.pieces, self.marks)
        )
        return Silhouette(self.family, self.cols, pieces, marks)

    def distance(self, other: "Silhouette") -> int:
        """The cells that differ."""
        pieces = int.from_bytes(self.pieces) ^ int.from_bytes(other.pieces)
        marks = int.from_bytes(self.marks) ^ int.from_bytes(other.marks)
        return len(self.pieces) - (pieces | marks).to_bytes(len(self.pieces)).count(0)

    def bands(self) -> Iterator[tuple[object, ...]]:
        """Two layouts that differ in fewer cells than there are bands agree in a whole band."""
        for band in range(_BANDS):
            yield self.family, band, self.pieces[band::_BANDS], self.marks[band::_BANDS]


@cache
def _colourless(kinds: str) -> dict[int, int]:
    return str.maketrans(kinds, DEALT * len(kinds))


def layout_of(level: Level) -> Silhouette:
    board, cols = "".join(level.board), level.cols
    if level.refill.then == "random":  # in a scripted puzzle the colours are the level
        board = board.translate(_colourless(level.kinds))
    marks = bytearray(len(board))
    for (row, col), layers in level.jelly.items():
        marks[row * cols + col] = layers
    for row, col in level.locks:
        marks[row * cols + col] |= 4
    for (row, col), charge in level.charges.items():
        marks[row * cols + col] |= _CHARGE_CODES[charge] << 3
    goals = tuple(sorted(objective.type for objective in level.objectives))
    family = (level.rows, cols, len(level.kinds), level.timed, goals)
    return Silhouette(family, cols, board.encode("ascii"), bytes(marks))


def near_duplicates(layouts: Sequence[Silhouette | None]) -> dict[int, int]:
    """For each layout that nearly repeats an earlier one or its mirror image, that one's index."""
    earlier: defaultdict[tuple[object, ...], list[tuple[int, Silhouette]]] = defaultdict(list)
    repeats = {}
    for index, layout in enumerate(layouts):
        if layout is None:
            continue
        originals = (
            number
            for band in layout.bands()
            for number, other in earlier.get(band, ())
            if layout.distance(other) <= MOST_DIFFERENT
        )
        if (original := next(originals, None)) is not None:
            repeats[index] = original
            continue
        for image in dict.fromkeys((layout, layout.mirrored())):
            for band in image.bands():
                earlier[band].append((index, image))
                del earlier[band][:-_COMPARED]
    return repeats
