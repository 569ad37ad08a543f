"""Figures in words, the same in the window, on the command line and in reports."""

from collections import Counter
from collections.abc import Collection, Sequence

from tilewright.engine.certificate import BotSpec
from tilewright.engine.elements import plural_of
from tilewright.engine.events import SpentQueue
from tilewright.engine.flow import Supply
from tilewright.engine.grid import Cell, Swap, name_cells
from tilewright.engine.level import Goal, Level, Objective
from tilewright.engine.objectives import CHARGE_GOALS
from tilewright.engine.position import Outcome
from tilewright.resources.sentences import an, listed, some


def percent(share: float) -> str:
    """Whole percent, but never 0% for what happened, nor 100% for what sometimes did not."""
    if 0 < share <= 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def span(interval: tuple[float, float]) -> str:
    low, high = interval
    if 0.995 <= low < 1:  # rounding must not claim a certainty
        low = 0.99
    if 0 < high <= 0.005:
        high = 0.01
    return f"{100 * low:.0f}-{high:.0%}"


def rate(win_rate: float, interval: tuple[float, float]) -> str:
    return f"{percent(win_rate)} ({span(interval)})"


def points(share: float) -> str:
    """The size of a difference between two rates: "3.5 points"."""
    return f"{100 * share:.1f} points"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def budget(level: Level, amount: int) -> str:
    """An amount of the level's own unit: "24 moves", "1 second"."""
    return counted(amount, level.unit.removesuffix("s"))


def legal_moves(moves: Collection[Swap]) -> str:
    """ "12 legal swaps and 2 taps". A pair that can be dragged either way is one swap."""
    taps = sum(each.is_tap for each in moves)
    swaps = counted(len({each.ordered() for each in moves}) - taps, "legal swap")
    return f"{swaps} and {counted(taps, 'tap')}" if taps else swaps


def things_at(noun: str, cells: Collection[Cell]) -> str:
    """ "the exit at r1c1", "the exits at r1c1, r1c2"."""
    return f"the {noun}{'s' * (len(cells) != 1)} at {name_cells(cells)}"


def supply(level: Level, it: Supply, spawns: Collection[Cell]) -> str:
    """ "the supply of acorns at r1c2"."""
    if it.charge is None:
        name = level.rulebook[str(it.element)].called(2)
    else:
        name = plural_of(level.rulebook.charge_name(it.charge))
    return f"the supply of {name} at {name_cells(spawns)}"


def spent(queue: SpentQueue) -> str:
    """Where a queue ran out: "in column 3", "at r4c1"."""
    return f"in column {queue.column + 1}" if queue.spawn is None else f"at {queue.spawn}"


def objectives(level: Level) -> str:
    return ", ".join(demand(level, each) for each in level.objectives) or "nothing"


def demand(level: Level, objective: Objective) -> str:
    """What an objective asks for: "30 red hexagon", "1 core", "all jelly"."""
    name = _one(level, objective) if objective.count == 1 else level.describe(objective)
    return f"{'all' if objective.count is None else format(objective.count, ',')} {name}"


def _one(level: Level, objective: Objective) -> str:
    name = level.describe(objective)
    if objective.measure in CHARGE_GOALS:
        return level.describe_charges(objective, 1)
    if objective.subject in level.rulebook:
        element = level.rulebook[str(objective.subject)]
        if objective.measure is Goal.YIELD and element.product:
            return element.product
        if name in (element.called(), element.called(2)):
            return element.called()
    return name if objective.kind else name.removesuffix("s")


def starting_with(level: Level, boosters: Sequence[str]) -> str:
    """ "with a bomb and 2 row rockets at the start"."""
    names = Counter(map(level.rulebook.charge_name, boosters))
    some_of = [f"{n} {plural_of(name)}" if n > 1 else an(name) for name, n in names.items()]
    return f"with {listed(some_of)} at the start"


def with_boosters(level: Level, boosters: Sequence[str], boosted: float, plain: float) -> str:
    """ "with a bomb at the start this is 41%, not 23%"."""
    now, before = percent(boosted), percent(plain)
    change = f"still {now}" if now == before else f"{now}, not {before}"
    return f"{starting_with(level, boosters)} this is {change}"


def expiry(level: Level, share: float) -> str:
    return f"{percent(share)} of plays end when {countdown(level)} runs out"


DEAD_ENDS = {  # how a play can end that no budget would have saved
    Outcome.STUCK: "on a board that no reshuffle can mend",
    Outcome.RUNAWAY: "in a cascade that never settles",
    Outcome.QUEUE_EMPTY: "when a queue runs out",
}


def dead_end(level: Level, outcome: Outcome) -> tuple[str, str]:
    """Its cause, where the level shows one, and what to do about it."""
    if outcome is Outcome.QUEUE_EMPTY:
        return "", "Extend the queues, or let the refill go on at random."
    spawns = [spawn for spawn in level.routes.spawns.values() if spawn.tiles]
    if outcome is Outcome.STUCK and spawns:
        return "", "Use fewer kinds, or open up the board."
    if outcome is Outcome.STUCK:
        return "", "The board runs out of tiles: let a spawn point draw them at random."
    shares = dict.fromkeys(level.kinds, 0.0)
    for spawn in spawns:
        given = level.refill.weights if spawn.weights is None else spawn.weights
        total = sum(given.get(kind, 1) for kind in level.kinds) * len(spawns) or 1
        shares = {kind: share + given.get(kind, 1) / total for kind, share in shares.items()}
    kind = max(shares, key=shares.__getitem__)
    cause = f"the refill has only {counted(sum(map(bool, shares.values())), 'kind')}"
    if len({round(share, 6) for share in shares.values() if share}) > 1:
        name = level.look(kind).name or kind
        cause = f"the weights make {percent(shares[kind])} of new tiles {name}"
    return cause, "Use more kinds, or even out their weights."


def countdown(level: Level) -> str:
    """What can run out on a level: "a timer", "a timer or a fuse"."""
    names = [some(each, level.rulebook) for each in level.sorts if level.rulebook[each].counts_down]
    return listed(names, "or") or "a countdown"


def demands(level: Level) -> str:
    """What a level asks for: "30 red hexagon, all jelly in 24 moves"."""
    return f"{objectives(level)} in {budget(level, level.budget)}"


def bot(spec: BotSpec) -> str:
    """A bot and its strength. The one that looks ahead is always labelled."""
    return f"{spec} (sees what will fall)" if spec.name == "peek" else str(spec)


CROWD_CAVEAT = (
    "How strong the crowd is against real people is an assumption, "
    "which a calibration replaces in ratings."
)


def caveat(spec: BotSpec) -> str:
    """What stands beside the rates of a bot that stands in for people. Otherwise nothing."""
    return CROWD_CAVEAT if spec.name == "crowd" else ""


def capitalised(text: str) -> str:
    """Unlike str.capitalize, it leaves the rest of a designer's own words alone."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """A message, which starts in lower case to follow a file's name, standing by itself."""
    return capitalised(text) + "." * (not text.endswith((".", "?", "…")))
