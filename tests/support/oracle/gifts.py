"""Charges that no shape earned: boosters, and the end bonus."""

from .board import holds
from .ways import nth, one_of


def _plain(board):
    return [cell for cell in board.cells if board.plain(cell)]


def give_boosters(board):
    for place, charge in enumerate(board.level.rules.boosters):
        if plain := _plain(board):
            board.arm(one_of(plain, board.pick(17, place)), charge)
            board.met.add("a booster")


def bonus_of(board):
    level = board.level
    return None if level.timed or level.rules.ends == "limit" else board.book.bonus


def bonus_round(board, bonus, left):
    """Returns the charges that it gave, for some of the moves that are left."""
    given = {}
    while bonus.charges and left and (plain := _plain(board)):
        cell = one_of(plain, board.pick(18, 2 * left))
        given[cell] = nth(bonus.charges, board.pick(18, 2 * left + 1))
        board.arm(cell, given[cell])
        left -= 1
    for cell, piece in board.pieces.items() if bonus.charges else ():
        piece.ordered_off = bool(piece.charge) and not board.has(cell, holds)
    return given
