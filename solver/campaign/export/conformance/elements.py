"""Scenes of each element, read off its traits."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from tilewright.engine.contradictions import DEFAULTS, contradictions
from tilewright.engine.elements import BLASTS, SHAPES, Cause, Element, Habit, Layer, Making
from tilewright.engine.events import Damage, Move
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import EMPTY, Goal, Level, Objective
from tilewright.engine.placing import place, with_placed
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.solver.campaign.export.conformance.checks import (
    Moment,
    both,
    ends,
    in_a_move,
    in_a_wave,
    lines_up,
    rejected,
    tempting,
    unlike,
    unlike_under,
)
from tilewright.solver.campaign.export.conformance.falling import roofed
from tilewright.solver.campaign.export.conformance.flow import carried
from tilewright.solver.campaign.export.conformance.search import Check, Scene
from tilewright.solver.campaign.export.conformance.staging import (
    Cast,
    armed,
    blank,
    one_of,
    painted,
    ruled,
    strewn,
)

# These have rules of their own below.
_TOLD_APART = {"id", "layer", "hurt_by", "key", "until", "permanent"}
_TOLD_APART |= {"by_kind", "cargo", "extends", "makes", "needs_piece", "yields"}


def _without(book: Rulebook, it: Element, **traits: Any) -> Rulebook | None:
    """With some traits changed, and any that then mean nothing. None if no element can be so."""
    for _ in range(4):
        twin = replace(it, **traits)
        if not (faults := [trait for trait, _ in contradictions(twin, book.with_elements(twin))]):
            return book.with_elements(twin)
        traits = {trait: DEFAULTS[trait] for trait in faults if trait != "layer"} | traits
    return None


def _stage(dice: Random, book: Rulebook, it: Element) -> Level:
    """Among charges, over a floor, and with whatever it answers to or would act on."""
    cast, level = Cast(book), painted(dice, book, blank(dice, 6, 6), dice.choice([4, 5]))
    company = [book[name] for name in (it.key, it.until and it.until.subject) if name]
    if it.layer is not Layer.FLOOR or it.height or Cause.BARE in it.hurt_by:
        company.append(cast.floor or it)
    if it.layer in (Layer.FLOOR, Layer.COVER) and not it.tiles_only and dice.random() < 0.5:
        company.append(cast.block or it)
    if it.stops_spreading or it.takes == "any" or it.lets_act:
        acting = (each for each in book if each.after_move in it.lets_act)
        company += [*acting][:3] or [(cast.cargo if it.takes == "any" else cast.spreader) or it]
    if it.height:
        company += [each for each in book if each.layer is it.layer][-3:]
    if it.layer is Layer.COVER and not it.tiles_only and cast.cargo and dice.random() < 0.5:
        company.append(cast.cargo)
    if it.counts_as:
        company.append(book[it.counts_as])
    level = strewn(dice, strewn(dice, level, *(each for each in company if each != it)), it)
    if it.until and it.until.count:  # which a short game would never reach
        near = replace(it.until, count=min(it.until.count, 3))
        own = (replace(one, until=near) if one.element == it.id else one for one in level.placed)
        level = with_placed(level, own) if it.takes_own_count else level
    return armed(dice, level, list(book.charges), 0.2) if dice.random() < 0.6 else level


def _hit(it: Element, test: Callable[[Moment, Damage], object] = lambda *_: True) -> Check:
    return in_a_wave(
        lambda m: any(each.placed.element == it.id and test(m, each) for each in m.wave.damage)
    )


def _causes(book: Rulebook, it: Element) -> Iterator[tuple[str, Check]]:
    """Each that hurts it, and each that passes it by."""
    beside = Cause.CLEAR_BESIDE in it.hurt_by  # which comes with all the others
    for cause in Cause:
        hurts = cause in it.hurt_by
        if hurts or (cause in SHAPES | BLASTS and it.hurt_by and not beside):
            twin = _without(book, it, hurt_by=it.hurt_by ^ {cause})
            if twin and twin[it.id].by_kind == it.by_kind:
                yield f"is {'not ' * (not hurts)}hurt by {cause}", unlike_under(twin)
            elif hurts and len(it.hurt_by) == 1:
                yield f"is hurt by {cause}", _hit(it)
            elif hurts and cause in SHAPES:
                yield f"is hurt by {cause}", _hit(it, lambda m, _: not m.wave.blasts)


def _other_kinds(level: Level) -> Level:
    after = dict(zip(level.kinds, level.kinds[1:] + level.kinds[0], strict=True))
    return with_placed(level, (replace(it, kind=after.get(it.kind or "")) for it in level.placed))


def _traits(book: Rulebook, it: Element) -> Iterator[tuple[str, Check]]:
    apart = _TOLD_APART | ({"after_move"} if it.counts_down else set())
    for trait in it.rules():
        if trait not in apart and (twin := _without(book, it, **{trait: DEFAULTS[trait]})):
            yield trait, unlike_under(twin)
    if it.regrows and (twin := _without(book, it, regrows_to=it.regrows_to - 1)):
        yield "regrows_to", unlike_under(twin)
    if it.by_kind:
        yield "by_kind", unlike(_other_kinds)
    if it.yields:  # which the last of a staged level's objectives counts
        yield "yields", in_a_move(lambda move: move.end.progress[-1])
    if it.extends:
        yield "extends", in_a_wave(lambda m: any(one.element == it.id for one in m.wave.spawned))
    if it.after_move is Habit.MAKES:
        own = {made.element for made in it.made}
        yield "makes", in_a_move(lambda move: any(one.element in own for one in move.spawned))


def _in_play(book: Rulebook, it: Element) -> Iterator[tuple[str, Check]]:
    def blasted(m: Moment) -> bool:
        return any(
            cell in m.cells_of(it.id) and blast.cell != cell
            for blast in m.wave.blasts
            for cell in blast.beamed
        )

    def twice(m: Moment, hit: Damage) -> bool:
        return sum(not blast.reached.isdisjoint(hit.placed.cells) for blast in m.wave.blasts) > 1

    def charged(m: Moment, hit: Damage) -> bool:
        return hit.placed.cell in m.before.charges

    if not it.permanent and not it.cargo:
        yield "is destroyed", _hit(it, lambda _, hit: not hit.left)
    if it.hits > 1 and it.hurt_by & BLASTS and not it.counts_down and it.layer is not Layer.WALL:
        yield (
            "is reached twice in a wave",
            _hit(it, lambda m, hit: twice(m, hit) and hit.placed.hits > 1),
        )
    if it.fills:
        yield "is in the way of a beam", in_a_wave(blasted)
    if it.layer is Layer.BLOCK or it.holds or not it.swappable:
        yield (
            "cannot be swapped",
            rejected(
                lambda at, swap: (
                    lines_up(at, swap)
                    and any(one.element == it.id and {*one.cells} & {*swap} for one in at.placed)
                )
            ),
        )
    if it.layer is Layer.COVER and it.hurt_by & BLASTS:
        yield "lies on a charge", _hit(it, charged)
    if it.layer is Layer.FLOOR and Cause.SHAPE_ON in it.hurt_by and book.rules.charges:
        kept = _hit(it, lambda m, hit: any(e.keeper in hit.placed.cells for e in m.wave.earned))
        yield "lies under a keeper", kept
    if it.cargo:
        yield "is delivered", in_a_wave(lambda m: any(fall.delivered for fall in m.wave.falls))


def _objectives(book: Rulebook, it: Element, later: bool) -> Iterator[Scene]:
    def stage(dice: Random, objective: Objective) -> Level:
        level = painted(dice, book, blank(dice, 4, 5), 4, objectives=())
        level = strewn(
            dice, level, it, *[book[it.key]] if it.key else [], share=1 if objective.count else 0.5
        )
        level = armed(dice, level, list(book.charges), 0.15)
        return replace(level, objectives=(objective,), moves=6)

    for measure in it.measures:
        for count in (1 if it.big or it.hits > 5 or it.until else 2, None)[
            : 2 - (measure is Goal.YIELD)
        ]:
            objective = Objective.on(it.id, measure, count)
            if later == bool(objective.element):
                won = {f"objective {measure} {count or 'all'}": ends(Outcome.WON)}
                yield Scene(f"element {it.id}", partial(stage, objective=objective), won, moves=6)


def _outgrown(move: Move) -> bool:
    """As much has gone as was painted, which is one."""
    return bool(move.end.progress[0]) and move.outcome is Outcome.PLAYING


def _habits(book: Rulebook, it: Element) -> Iterator[Scene]:
    def stage(dice: Random, **fields: Any) -> Level:
        level = strewn(dice, painted(dice, book, blank(dice, 6, 6)), it, share=0.5)
        level = strewn(dice, level, Cast(book).holder)
        return replace(armed(dice, level, list(book.charges), 0.1), **fields)

    def few(dice: Random, goal: Objective) -> Level:
        level = strewn(dice, painted(dice, book, blank(dice, 5, 5)), it, share=0.1)
        return replace(level, objectives=(goal,))

    def short(dice: Random, timed: bool) -> Level:
        """A timed one has no end bonus, which would take the place of the usual ending."""
        level = stage(dice, objectives=(Objective(Goal.COLLECT, 1, "R"),))
        return ruled(replace(level, moves=None, seconds=60), ends="met") if timed else level

    def appears(move: Move) -> bool:
        return any(one.element == it.id for one in move.spawned)

    def by_a_gap(m: Moment) -> bool:
        near = (at for cell in m.cells_of(it.id) for at in cell.neighbours() if at in m.level)
        return appears(m.move) and any(m.move.settled[at] == EMPTY for at in near)

    def quiet(move: Move) -> bool:
        there = any(one.element == it.id for one in move.end.placed)
        return there and all(hit.placed.element != it.id for w in move.waves for hit in w.damage)

    subject = f"element {it.id}"
    if it.after_move is Habit.SPREADS:
        rules = {
            "spreads": in_a_move(appears),
            "spreads again": lambda played: sum(map(appears, played.moves)) > 2,
            "does not spread once hit": in_a_move(
                lambda move: not quiet(move) and not appears(move)
            ),
            "is hit only in a later wave": in_a_move(
                lambda move: not quiet(move) and quiet(replace(move, waves=move.waves[:1]))
            ),
        }
        yield Scene(subject, stage, rules, moves=min(4 * it.every + 1, 30))
        yield Scene(
            subject,
            lambda dice: strewn(dice, roofed(dice, book, None), it),
            {"does not spread into an empty cell": in_a_wave(by_a_gap)},
            moves=min(4 * it.every + 1, 30),
        )
        last = {"does not spread after the last move": ends(Outcome.LOST, quiet)}
        yield Scene(subject, partial(stage, moves=1), last)
        won = {"does not spread after a win": ends(Outcome.WON, quiet)}
        for measure in it.measures[:1]:
            rule = {"what has spread has to go too": in_a_move(_outgrown)}
            yield Scene(subject, partial(few, goal=Objective.on(it.id, measure)), rule, moves=8)
        yield Scene(subject, partial(short, timed=book.bonus is not None), won)
    if it.regrows:

        def spared(hit: bool, outcome: Outcome) -> Check:
            """One would have grown after the move, but for a hit in it or the end of the game."""
            return lambda played: (
                [*map(quiet, moves := played.moves[: it.every])]
                == [*[True] * (it.every - 1), not hit]
                and moves[-1].outcome is outcome
                and any(o.element == it.id and o.hits < it.regrows_to for o in moves[-1].end.placed)
            )

        def fully(move: Move) -> bool:
            return any(one.element == it.id and one.hits == it.regrows_to for one in move.spawned)

        rules = {
            "grows back": in_a_move(appears),
            "grows back fully": in_a_move(fully),
            "does not grow back once hit": spared(True, Outcome.PLAYING),
        }
        yield Scene(subject, stage, rules, moves=min(4 * it.every + 1, 30))
        last = {"does not grow back after the last move": spared(False, Outcome.LOST)}
        yield Scene(subject, partial(stage, moves=it.every), last, moves=min(it.every, 30))
    if it.counts_down:
        yield Scene(subject, stage, {"expires": ends(Outcome.EXPIRED)}, moves=6)
        last = {"expires on the last move": ends(Outcome.EXPIRED, lambda it: not it.moves_left)}
        yield Scene(subject, partial(stage, moves=2), last)
        due = ends(
            Outcome.WON,
            lambda move: (it.id, 1) in {(o.element, o.hits) for o in move.waves[0].after.placed},
        )
        for name, timed in {"a win": False, "a timed win": True}.items():
            rule = {f"does not undo {name}": due}
            yield Scene(subject, partial(short, timed=timed), rule, moves=4)
    if it.after_move is Habit.MAKES and (made := Cast(book).holder):
        own = {it.id: Making(made.id, amount=2, reach=2)}
        differs = both(in_a_move(lambda it: it.spawned), unlike(lambda it: replace(it, makes={})))
        rule = {"the level's own makes": differs}
        yield Scene(subject, partial(stage, makes=own), rule, moves=min(2 * it.every + 1, 30))


def _beyond_holes(book: Rulebook, it: Element) -> Scene:
    """In line with a run, and beside it, but for a hole."""

    def stage(dice: Random) -> Level:
        level = painted(
            dice, book, ["?.RRO", "??..R", "?????"], route=(Swap(Cell(0, 4), Cell(1, 4)),)
        )
        return place(level, *(one_of(dice, level, it, at) for at in (Cell(0, 0), Cell(2, 2))))

    quiet = in_a_wave(lambda m: m.wave.number == 1 and not m.wave.damage)
    return Scene(f"element {it.id}", stage, {"is not beside a shape across a hole": quiet}, 0)


def scenes(book: Rulebook, it: Element) -> Iterator[Scene]:
    rules = dict([*_in_play(book, it), *_causes(book, it), *_traits(book, it)])
    stage, moves = partial(_stage, book=book, it=it), min(3 + 2 * it.every, 30)
    yield Scene(f"element {it.id}", stage, rules, moves, tempting, patience=30)
    yield from _objectives(book, it, later=False)
    yield from _habits(book, it)
    if Cause.SHAPE_BESIDE in it.hurt_by and it.layer is Layer.BLOCK and not it.big:
        yield _beyond_holes(book, it)
    if it.needs_piece and (twin := _without(book, it, needs_piece=False)):
        stage = partial(roofed, book=book, floor=it)
        yield Scene(f"element {it.id}", stage, {"needs_piece": unlike_under(twin)}, moves=4)


def later_scenes(book: Rulebook, it: Element) -> Iterator[Scene]:
    """What format 1 cannot say, even of a classic element."""
    yield from _objectives(book, it, later=True)
    yield from carried(book, it)
