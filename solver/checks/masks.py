"""Sets of cells as the bits of an integer, which makes a whole analysis a millisecond's work."""

from collections.abc import Callable, Iterable

from tilewright.engine.grid import Cell
from tilewright.engine.level import DEALT, HOLE, MAX_SIDE, Level

_ROW = MAX_SIDE + 1  # a spare column keeps a sideways step from wrapping round
_ALL = sum((1 << MAX_SIDE) - 1 << row * _ROW for row in range(MAX_SIDE))

Step = Callable[[int], int]
Way = tuple[Step, Step]  # back and forth


def bit_of(row: int, col: int) -> int:
    return row * _ROW + col


def shifted(mask: int, bits: int) -> int:
    return mask << bits if bits >= 0 else mask >> -bits


def mask_of(cells: Iterable[Cell]) -> int:
    return sum(1 << row * _ROW + col for row, col in cells)


def holding(level: Level, symbols: str) -> int:
    board = "".join(row.ljust(_ROW) for row in level.board)
    digits = {ord(held): "1" if held in symbols else "0" for held in set(board)}
    return int(board.translate(digits)[::-1], 2)


def kindless(level: Level) -> int:
    """The cells painted with a charge that is a piece of its own, whatever their symbol."""
    return mask_of(cell for cell, it in level.charges.items() if level.rulebook.kindless(it))


def dealt(level: Level) -> int:
    return holding(level, DEALT) & ~kindless(level)


def on_board(level: Level) -> int:
    """All cells but holes."""
    return holding(level, "".join(level.board).replace(HOLE, ""))


def cells_in(mask: int) -> tuple[Cell, ...]:
    """In reading order."""
    return tuple(Cell(*divmod(bit, _ROW)) for bit in range(mask.bit_length()) if mask >> bit & 1)


def down(mask: int) -> int:
    return mask << _ROW & _ALL


def up(mask: int) -> int:
    return mask >> _ROW


def right(mask: int) -> int:
    return mask << 1 & _ALL


def left(mask: int) -> int:
    return mask >> 1 & _ALL


def grown(mask: int, more: Step) -> int:
    """The mask, with `more` added to it until that adds nothing."""
    while added := more(mask) & ~mask:
        mask |= added
    return mask


def around(mask: int, radius: int) -> int:
    """The mask, and all within so many cells of it, diagonals included."""
    for _ in range(radius):
        wide = mask | left(mask) | right(mask)
        mask = wide | up(wide) | down(wide)
    return mask


def widened(mask: int, way: Way, steps: int) -> int:
    back, forth = way
    for _ in range(steps):
        mask |= back(mask) | forth(mask)
    return mask


def whole_lines(mask: int, way: Way, ends: int) -> int:
    """Each way from the mask, up to and including the first of `ends`."""
    back, forth = way
    return grown(mask, lambda cells: back(cells & ~ends) | forth(cells & ~ends))


def lines(mask: int, way: Way, length: int = 3) -> int:
    """The cells of the mask that lie in an unbroken line of at least this length."""
    back, forth = way
    for _ in range(length - 1):
        mask &= back(mask)
    for _ in range(length - 1):
        mask |= forth(mask)
    return mask
