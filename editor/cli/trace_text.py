"""A route played step by step, as `tilewright trace` shows it to people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from textwrap import fill

from tilewright.editor.cli import trace_charges
from tilewright.engine.events import Bonus, Move, Wave
from tilewright.engine.game import Game
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.identity import plays_classic
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome, Position
from tilewright.levels.level_file.cell_names import area_lines
from tilewright.levels.level_file.flow import flow_data
from tilewright.resources.art.flow_words import describe_spawn
from tilewright.solver import wording

_PAGE_WIDTH = 100
_Board = tuple[str, Position]  # under its title


def trace_text(level: Level, route: Iterable[Swap], seed: int) -> Iterator[str]:
    game = Game(level, seed)
    waves = game.opening.waves if game.opening else ()
    opening = [("dealt", game.opening.before), *_boards(waves)] if game.opening else []
    yield from _side_by_side(level, [*opening, ("start", game.position)])
    if game.reshuffled_at_start:
        mended = "dealt again" if level.rules.dead == "deal" else "reshuffled"
        yield f"  The opening had no legal swap, so it was {mended}."
    yield from _flow(level)
    yield from _dispensed(level, waves)
    yield from _charges(level, waves, (), game.position)
    yield from _changes(level, Position(()), game.position)
    if game.outcome is not Outcome.PLAYING:
        yield f"  {_outcome(game)}"
    for swap in route:
        yield ""
        if (step := game.step) is not None:
            told = [str(step.action), " ".join(step.caption.split())]
            yield f"tutorial step {game.moves_played + 1}: {'  '.join(told).strip()}"
        move = game.play(swap)
        yield f"{'tap ' * swap.is_tap}{swap}: {_summary(game) if move.accepted else 'rejected'}"
        if move.accepted:
            yield from _side_by_side(level, _boards_of(move))
            yield from _dispensed(level, move.waves)
            yield from _charges(level, move.waves, move.bonus, move.end)
            if move.gained:
                yield _line("gained", [wording.counted(move.gained, level.unit[:-1])])
            yield from _changes(level, move.before, move.end)


def _boards(waves: Iterable[Wave]) -> list[_Board]:
    return [(f"wave {wave.number}", wave.after) for wave in waves if wave.finished]


def _boards_of(move: Move) -> list[_Board]:
    boards = _boards(move.waves)
    for bonus in reversed(move.bonus):
        boards[bonus.after_waves : bonus.after_waves] = [("bonus", bonus.after)] * bool(
            bonus.charges
        )
    if move.conveyed is not None:
        boards.insert(move.conveyed.after_waves, ("conveyed", move.conveyed.after))
    if not boards or move.end.board != boards[-1][1].board:
        boards.append(("reshuffled" if move.reshuffled else "end", move.end))
    return boards


def _line(subject: str, parts: Iterable[str]) -> str:
    line = f"{subject}: {'; '.join(parts)}"
    return fill(line, _PAGE_WIDTH, initial_indent="  ", subsequent_indent="    ")


def _flow(level: Level) -> Iterator[str]:
    """The ways that pieces take, as the level's file spells them."""
    data = flow_data(level)
    if "gravity" in data:
        yield _line("gravity", [data["gravity"]])
    if currents := data.get("currents"):
        yield _line("currents", (f"{way} at {' '.join(at)}" for way, at in currents.items()))
    yield from (_line(it, data[it]) for it in ("portals", "conveyors", "exits") if data.get(it))
    told: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell, spawn in sorted(level.flow.spawns.items()):
        told[describe_spawn(spawn, level.rulebook)].append(cell)
    for gives, cells in told.items():
        yield _line(f"from {' '.join(area_lines(cells))}", [gives])


def _dispensed(level: Level, waves: Sequence[Wave]) -> Iterator[str]:
    rulebook, given = level.rulebook, []
    for wave in waves if level.supplies else ():
        for fall in wave.falls:
            if (it := fall.supply) is not None:
                name = (
                    rulebook.charge_name(it.charge)
                    if it.charge
                    else rulebook[str(it.element)].called()
                )
                given.append(f"{name} from {fall.spawn} in wave {wave.number}")
    if given:
        yield _line("dispensed", given)


def _charges(
    level: Level, waves: Sequence[Wave], bonus: Sequence[Bonus], end: Position
) -> Iterator[str]:
    """On a classic level the boards say enough."""
    book = level.rulebook
    if plays_classic(level):
        return
    told = [(f"wave {wave.number}", list(trace_charges.in_wave(wave, book))) for wave in waves]
    for one in reversed(bonus):
        told.insert(one.after_waves, ("bonus", trace_charges.in_bonus(one, book)))
    told.append(("charges", trace_charges.on_board(end, book)))
    yield from (_line(subject, parts) for subject, parts in told if parts)


def _changes(level: Level, was: Position, now: Position) -> Iterator[str]:
    """A line for each element that has no symbol: where it has come, changed or gone from."""
    before, after = (
        {
            (one.element, one.edge or one.cell): (one.hits, one.kind, one.parts)
            for one in position.elements
        }
        for position in (was, now)
    )
    states: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (name, where), state in sorted(after.items()):
        if before.get((name, where)) != state:
            (hits, kind, parts), element = state, level.rulebook[name]
            left = wording.counted(hits, "move" if element.counts_down else "hit")
            left = f"{'+'.join(map(str, parts))} hits" if parts else left
            words = [kind, left if element.hits > 1 or parts else None, "at"]
            states[name][" ".join(filter(None, words))].append(str(where))
    for name, where in sorted(before.keys() - after.keys()):
        states[name]["gone from"].append(str(where))
    for name, places in states.items():
        told = (f"{state} {' '.join(where)}" for state, where in places.items())
        yield _line(level.rulebook[name].called(), told)


def _outcome(game: Game) -> str:
    if spent := game.spent_queue:
        source = (
            f"the spawn point at {spent.spawn}" if spent.spawn else f"column {spent.column + 1}"
        )
        return f"the queue of {source} ran out in wave {spent.wave}"
    return "a countdown reached 0" if game.outcome is Outcome.EXPIRED else game.outcome.value


def _summary(game: Game) -> str:
    level, parts = game.level, [_outcome(game), f"score {game.position.score:,}"]
    for objective, progress in zip(level.objectives, game.position.progress, strict=True):
        parts.append(f"{level.describe(objective)} {progress:,}/{level.needed(objective):,}")
    if game.moves_left is not None:
        parts.append(f"{wording.counted(game.moves_left, 'move')} left")
    return ", ".join(parts)


def _side_by_side(level: Level, boards: list[_Board]) -> Iterator[str]:
    """As many to a line as fit."""
    blocks = [[title, *_picture(level, position)] for title, position in boards]
    width = max(len(line) for block in blocks for line in block) + 3
    across = max(1, _PAGE_WIDTH // width)
    for first in range(0, len(blocks), across):
        for lines in zip(*blocks[first : first + across], strict=True):
            yield ("  " + "".join(line.ljust(width) for line in lines)).rstrip()


def _picture(level: Level, position: Position) -> Iterator[str]:
    """A charged tile has a + beside it. Walls are | and -, on a board spread out to hold them."""
    walls = {(one.cell, one.side) for one in position.elements if one.side}
    parted = {one.cell.row for one in level.walls if one.side is Direction.DOWN}

    def drawn(cell: Cell) -> str:
        edge = "|" if (cell, Direction.RIGHT) in walls else " "
        charge = "+" if cell in position.charges else " "
        return position[cell] + charge + (f"{edge} " if spread else "")

    spread = any(one.side is Direction.RIGHT for one in level.walls)
    for row in range(level.rows):
        cells = [Cell(row, col) for col in range(level.cols)]
        yield "".join(map(drawn, cells))
        if row in parted:
            under = ("-" if (cell, Direction.DOWN) in walls else " " for cell in cells)
            yield "".join(mark.ljust(4 if spread else 2) for mark in under)
