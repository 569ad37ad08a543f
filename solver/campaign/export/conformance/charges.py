"""Scenes of charges: each alone, in chains, in pairs, and as gifts."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement
from random import Random

from tilewright.engine.charge import ChargeSort, Trigger
from tilewright.engine.events import Blast
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import HOLE, Goal, Level, Objective
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.solver.campaign.export.conformance.checks import (
    Moment,
    both,
    ends,
    in_a_move,
    in_a_wave,
    rejected,
    tempting,
    unlike_under,
    unlike_with,
)
from tilewright.solver.campaign.export.conformance.search import Check, Scene
from tilewright.solver.campaign.export.conformance.staging import (
    NEVER,
    Cast,
    armed,
    blank,
    painted,
    ruled,
    strewn,
)


def _fires(charge: str, test: Callable[[Moment, Blast], object]) -> Check:
    def own(m: Moment) -> Iterator[Blast]:
        return (it for it in m.wave.blasts if it.charge == charge and not (it.paired or it.element))

    return in_a_wave(lambda m: any(test(m, blast) for blast in own(m)))


def _crosses_a_hole(m: Moment, blast: Blast) -> bool:
    def between(far: Cell) -> Iterator[Cell]:
        (top, left), (bottom, right) = sorted((blast.cell, far))
        return (Cell(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1))

    return any(m.level[cell] == HOLE for far in blast.beamed for cell in between(far))


def _alone(book: Rulebook, it: ChargeSort) -> Scene:
    def stage(dice: Random) -> Level:
        level = painted(dice, book, blank(dice, 7, 6, holes=0.08))
        return armed(dice, armed(dice, level, [it.id], 0.15), list(book.charges), 0.08)

    def moved(m: Moment, blast: Blast) -> bool:
        alone = len(m.before.charges.keys() & set(m.move.swap)) == 1
        return m.wave.number == 1 and blast.cell in m.move.swap and alone

    fires, rules = partial(_fires, it.id), dict[str, Check]()
    if Trigger.SWAP in it.fired_by:
        rules["is fired by a swap"] = fires(lambda m, b: moved(m, b) and not m.move.swap.is_tap)
    elif not book.pair(it.id, None):
        rules["is not fired by a swap alone"] = rejected(
            lambda at, swap: not swap.is_tap and it.id in map(at.charges.get, swap)
        )
    if Trigger.TAP in it.fired_by:
        rules["is fired by a tap"] = fires(lambda m, b: moved(m, b) and m.move.swap.is_tap)
    if Trigger.CLEARED in it.fired_by:
        if it.has_kind:
            rules["is fired by a shape"] = fires(lambda m, b: b.cell in m.wave.matched)
        if not it.spared:
            rules["is fired by a blast"] = fires(lambda _, b: b.link)
            rules["is late in a chain"] = fires(lambda _, b: b.link > 1)
    if it.spared:
        rules["is spared"] = unlike_under(book.with_charges(replace(it, spared=False)))
    if it.effect.rows or it.effect.columns:
        rules["crosses a hole"] = fires(_crosses_a_hole)
    if it.effect.square or it.effect.diamond:
        rules["goes off at the edge"] = fires(lambda m, b: b.cell.col in (0, m.level.cols - 1))
    if it.effect.again:
        rules["goes off again"] = fires(lambda _, b: b.again)
    if it.effect.quiet:
        loud = replace(it, effect=replace(it.effect, quiet=False))
        rules["is quiet"] = unlike_under(book.with_charges(loud))
    return Scene(f"charge {it.id}", stage, rules, tries=tempting)


def _among_holes(book: Rulebook, it: ChargeSort) -> Scene:
    """Beside another charge, and walled off by holes from one of its corners."""

    def stage(dice: Random) -> Level:
        a, b = Cell(1, 1), Cell(2, 1)
        level = painted(dice, book, ["?.???", ".????", *blank(dice, 3, 5)], route=(Swap(b, a),))
        return replace(level, charges={a: it.id, b: it.id})

    corner = in_a_wave(lambda m: Cell(0, 0) in m.reached)
    return Scene(f"charge {it.id}", stage, {"reaches between two holes": corner}, 0, patience=3)


def _pair(book: Rulebook, one: str, other: str | None) -> Scene:
    def stage(dice: Random) -> Level:
        level = armed(dice, painted(dice, book, blank(dice, 7, 7), 6), list(book.charges), 0.05)
        a = Cell(dice.randrange(1, 6), dice.randrange(1, 6))
        b = dice.choice(a.neighbours())
        charges = {it: charge for it, charge in level.charges.items() if it != b} | {a: one}
        route = (Swap(*dice.sample([a, b], 2)),)
        return replace(level, charges=charges | ({b: other} if other else {}), route=route)

    line = book.pair(one, other)

    def goes_off(onto: bool) -> Check:
        def test(m: Moment) -> bool:
            fired = [it for it in m.wave.blasts if it.paired or (not line and not it.link)]
            landed = m.before.charges.get(m.move.swap.b) == one
            return m.wave.number == 1 and len(fired) >= (1 if line else 2) and landed == onto

        return in_a_wave(test)

    name = f"{one} and {other or 'a tile'}"
    rules = {name: goes_off(True)}
    if line and one != other:
        rules[f"{name}, dragged the other way"] = goes_off(False)
    return Scene("pair", stage, rules, moves=0, patience=12)


def scenes(book: Rulebook) -> Iterator[Scene]:
    yield from (_alone(book, each) for each in book.charges.values())
    yield from (_among_holes(book, it) for it in book.charges.values() if it.effect.square)
    yield from (_pair(book, *halves) for halves in combinations_with_replacement(book.charges, 2))
    yield from (_pair(book, line.first, None) for line in book.pairs if line.second is None)


def later_scenes(book: Rulebook) -> Iterator[Scene]:
    """What format 1 cannot say."""
    names = list(book.charges)
    earned = [it.earns for it in book.shapes if it.earns and book.rules.charges]

    def counting(count: Objective) -> Scene:
        def stage(dice: Random) -> Level:
            level = painted(dice, book, kinds=4, objectives=(count,))
            named = [
                it for each in (count.charge, count.partner) if each for it in book.counted_as(each)
            ]
            return armed(dice, armed(dice, level, names, 0.2), named or names, 0.25)

        name = " ".join(filter(None, (count.type, count.charge, count.partner)))
        return Scene("objective", stage, {name: in_a_move(lambda it: it.end.progress[0])})

    counts = [Objective(Goal.FIRED, NEVER), Objective(Goal.PAIRS, NEVER)]
    counts += [Objective(Goal.FIRED, NEVER, charge=it) for it in names]
    counts += [Objective(Goal.CHARGES, NEVER, charge=it) for it in earned[-2:]]
    counts += [Objective(Goal.PAIRS, NEVER, charge=names[0], partner=it) for it in (None, names[2])]
    yield from map(counting, counts)
    yield Scene(
        "rules.boosters",
        lambda dice: ruled(painted(dice, book), boosters=dice.choices(names, k=3)),
        {"start on plain tiles": lambda played: len(played.opened.position.charges) == 3},
    )
    if any(it.effect.seekers for it in book.charges.values()):
        yield from _seekers(book)
    if book.bonus:
        yield from _bonus(book)


def _seekers(book: Rulebook) -> Iterator[Scene]:
    cast, seekers = Cast(book), [it.id for it in book.charges.values() if it.effect.seekers]
    crowd = [it for it in (cast.floor, cast.holder, cast.cargo, cast.block) if it]
    kind = Objective(Goal.COLLECT, NEVER, "R")
    wants = {it.id: [Objective.on(it.id, it.measures[0], NEVER)] for it in crowd if it.measures}
    wants |= {"a kind": [kind], "nothing": [], "all": [*(it[0] for it in wants.values()), kind]}

    def stage(dice: Random, objectives: list[Objective]) -> Level:
        level = strewn(dice, painted(dice, book, blank(dice, 7, 7)), *crowd, share=0.5)
        return armed(dice, replace(level, objectives=tuple(objectives)), seekers)

    flies = in_a_wave(lambda m: sum(len(it.flights) for it in m.wave.blasts) > 1)
    for name, objectives in wants.items():
        yield Scene("seeker", partial(stage, objectives=objectives), {f"{name} is wanted": flies})


def _bonus(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, moves: int, score: int = 0) -> Level:
        goals = Objective(Goal.COLLECT, 3, "R"), *[Objective(Goal.SCORE, score)] * bool(score)
        level = painted(dice, book, blank(dice, 4, 5), moves=moves, objectives=goals)
        return ruled(armed(dice, level, list(book.charges), 0.1), ends="met")

    spent = {"moves left are spent": ends(Outcome.WON, lambda it: it.bonus and it.moves_left)}
    yield Scene("end bonus", partial(stage, moves=6), spent)
    yield Scene("end bonus", partial(stage, moves=1), {"no move is left": ends(Outcome.WON)})
    if book.bonus and book.bonus.charges:
        rounds = {"takes several rounds": in_a_move(lambda it: it.bonus[1:])}
        yield Scene("end bonus", partial(stage, moves=30), rounds)
    if book.bonus and book.bonus.wins:
        short = {"the score falls short": ends(Outcome.LOST, lambda it: it.moves_left)}
        yield Scene("end bonus", partial(stage, moves=6, score=1_000_000_000), short)
    none = both(ends(Outcome.WON), unlike_with("rules", ends="met"))
    yield Scene("end bonus", lambda d: ruled(stage(d, 3), ends="limit"), {"none at a limit": none})
