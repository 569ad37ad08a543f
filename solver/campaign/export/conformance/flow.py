"""Scenes of the level options that came with format 2: flow, ways of playing and tutorials."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any, get_args, get_type_hints

from tilewright.engine.charge import Pair
from tilewright.engine.elements import Cause, Element, Layer, Placed
from tilewright.engine.flow import Flow, Portal, Spawn, Supply, can_be_supplied
from tilewright.engine.game import Game
from tilewright.engine.grid import Cell, Direction, Swap
from tilewright.engine.level import EMPTY, Goal, Level, Objective, Refill, Rules
from tilewright.engine.placing import place
from tilewright.engine.position import Outcome
from tilewright.engine.rulebook import Rulebook
from tilewright.engine.trace import Recording
from tilewright.engine.tutorial import TutorialStep
from tilewright.solver.campaign.export.conformance.checks import (
    both,
    ends,
    in_a_move,
    in_a_wave,
    rejected,
    tempting,
    unlike,
    unlike_with,
)
from tilewright.solver.campaign.export.conformance.falling import falls, obstructed
from tilewright.solver.campaign.export.conformance.laying import dead_end
from tilewright.solver.campaign.export.conformance.search import Check, Scene, Stage
from tilewright.solver.campaign.export.conformance.staging import (
    Cast,
    armed,
    blank,
    one_of,
    painted,
    ruled,
    strewn,
)

_SIDE = 6
_TOP = [Cell(0, col) for col in range(_SIDE)]
_RING = [Cell(*it) for it in ((2, 1), (2, 2), (2, 3), (3, 3), (3, 2), (3, 1))]
_LINE = [Cell(4, col) for col in range(_SIDE)]
_BELTS = {a: b for belt in (_RING, _LINE) for a, b in zip(belt, [*belt[1:], belt[0]], strict=True)}
_PORTALS = Portal(Cell(5, 0), Cell(2, 4)), Portal(Cell(2, 1), Cell(3, 3))


def _flowing(dice: Random, book: Rulebook, flow: Flow, share: float = 0.4, **ways: Any) -> Level:
    cast, level = Cast(book), painted(dice, book, blank(dice, _SIDE, _SIDE), flow=flow)
    level = strewn(dice, level, cast.floor, cast.block, cast.holder, cast.cargo, share=share)
    return ruled(armed(dice, level, list(book.charges), 0.1), **ways)


def _flows(book: Rulebook) -> Iterator[Scene]:
    def scene(subject: str, flow: Flow, rules: Mapping[str, Check], **ways: Any) -> Scene:
        return Scene(subject, partial(_flowing, book=book, flow=flow, **ways), rules, moves=4)

    def passes(*cells: Cell) -> Check:
        return falls(lambda _, it: all(cell in it.path for cell in cells))

    without = partial(unlike_with, "flow")
    delivers, slides = falls(lambda _, it: it.delivered), unlike_with("rules", fall="rest")
    for way in (Direction.UP, Direction.LEFT, Direction.RIGHT):
        rules = {way.value: both(without(gravity=Direction.DOWN), slides, delivers)}
        yield scene("gravity", Flow(gravity=way), rules, fall="slide", exits="open")
    bend = {Cell(3, col): Direction.RIGHT for col in range(4)}
    rules = {"turns pieces": without(currents={}), "meets another": passes(Cell(3, 1), Cell(3, 3))}
    yield scene("current", Flow(currents=bend), rules)
    apart = {Cell(row, col): Direction.UP for row in range(3) for col in range(_SIDE)}
    yield scene("current", Flow(currents=apart), {"has spawn points": without(currents={})})
    rules = {"carries pieces": passes(Cell(2, 1), Cell(3, 3))}
    yield scene("portal", Flow(portals=_PORTALS), rules)
    lift = Flow(portals=tuple(Portal(Cell(5, col), Cell(1, col + 3)) for col in range(3)))
    through = falls(lambda m, it: it.elements and any(a.row > b.row for a, b in pairwise(it.path)))
    yield scene("portal", lift, {"is no exit": through}, share=1)
    for name, row in {"leads back into a stream": 1, "is passed once a wave": 0}.items():
        loop = Cell(4, 2), Cell(row, 2)  # at the top, nothing else fills the gap
        yield scene("portal", Flow(portals=(Portal(*loop),)), {name: passes(*loop)})
    rules = {
        "moves after the waves": in_a_move(lambda it: it.conveyed),
        "carries elements": in_a_move(
            lambda it: it.conveyed and it.conveyed.before.placed != it.conveyed.after.placed
        ),
        "starts more waves": in_a_move(
            lambda it: it.conveyed and it.conveyed.after_waves < len(it.waves)
        ),
    }
    yield scene("conveyor", Flow(conveyors=_BELTS), rules)
    met = (Objective(Goal.COLLECT, 1, "R"),)
    yield Scene(
        "conveyor",
        lambda dice: replace(_flowing(dice, book, Flow(conveyors=_BELTS)), objectives=met, moves=2),
        {
            "moves before a win is judged": ends(
                Outcome.WON, lambda it: it.conveyed and it.conveyed.before.progress[0]
            )
        },
    )
    listed = {"is listed": both(delivers, without(exits=None))}
    yield scene("exit", Flow(exits=frozenset(_LINE[::2] + _RING)), listed, exits="open")
    for name, spawns in {
        "is added": {Cell(3, 2): Spawn(), Cell(2, 3): Spawn()},
        "has weights": dict.fromkeys(_TOP[::2], Spawn(weights={"R": 0, "O": 3})),
        "has a queue": dict.fromkeys(_RING[:3], Spawn("RO*YG", tiles=False)),
    }.items():
        stage = partial(_flowing, book=book, flow=Flow(spawns=spawns), share=0.6)
        yield Scene("spawn point", stage, {name: without(spawns={})}, moves=5)
    closed = Flow(spawns=dict.fromkeys(_TOP[1:4], Spawn(tiles=False)))
    yield scene("spawn point", closed, {"is closed": without(spawns={})})
    queued = Flow(spawns={**dict.fromkeys(_TOP, Spawn(tiles=False)), Cell(2, 2): Spawn("RO")})
    yield Scene(
        "spawn point",
        lambda dice: replace(_flowing(dice, book, queued), refill=Refill(then="stop")),
        {"runs out": ends(Outcome.QUEUE_EMPTY)},
    )
    yield Scene(
        "empty cell",
        lambda dice: ruled(
            painted(dice, book, ["??_???", "?_??_?", *blank(dice, 3, _SIDE)]), opening="painted"
        ),
        {"is painted, and fills": in_a_move(lambda it: EMPTY in it.before.board[1])},
    )


def _dispensing(dice: Random, book: Rulebook, *supplies: Supply, **ways: Any) -> Level:
    flow = Flow(spawns=dict.fromkeys(_TOP[1:5], Spawn(supplies=supplies)))
    return ruled(painted(dice, book, blank(dice, 5, _SIDE), flow=flow, moves=6), **ways)


def _resupplied(level: Level, **changes: Any) -> Level:
    spawns = {
        cell: replace(spawn, supplies=tuple(replace(it, **changes) for it in spawn.supplies))
        for cell, spawn in level.flow.spawns.items()
    }
    return replace(level, flow=replace(level.flow, spawns=spawns))


def _supplies(book: Rulebook) -> Iterator[Scene]:
    twinned = next((it.id for it in book.charges.values() if it.turned), None)
    gives = Supply(charge=twinned or next(iter(book.charges)))
    piece = Supply(cargo.id) if (cargo := Cast(book).cargo) else gives
    # A supply, and the change without which its setting would not show.
    settings: dict[str, tuple[Supply, dict[str, Any]]] = {
        "keep": (replace(piece, keep=2), {"keep": 3}),
        "every": (replace(piece, every=2), {"every": 3}),
        "restarts": (replace(piece, every=2, restarts=True), {"restarts": False}),
        "chance": (replace(gives, chance=0.3), {"chance": 0.2}),
        "rising": (replace(piece, rising=True), {"rising": False, "chance": 0.2}),
        "most": (replace(piece, chance=0.9, most=2), {"most": 3}),
        "total": (replace(piece, chance=0.9, total=1), {"total": 2}),
        "shared": (replace(piece, every=1, total=3, shared=True), {"shared": False}),
    }
    if twinned:
        settings["either_way"] = replace(gives, chance=0.4, either_way=True), {"either_way": False}
    for name, (supply, other) in settings.items():
        rule = {name: unlike(partial(_resupplied, **other))}
        yield Scene("supply", _with(book, supply), rule, moves=6)

    def leaking(dice: Random, supply: Supply) -> Level:
        level = _dispensing(dice, book, replace(supply, shared=True), exits="open")
        return replace(level, flow=replace(level.flow, exits=frozenset(_TOP)))

    for name in ("keep", "most"):
        supply, other = settings[name]
        gone = both(
            falls(lambda _, it: it.supply and it.delivered), unlike(partial(_resupplied, **other))
        )
        rule = {f"{name} counts what has left in the wave": gone}
        yield Scene("supply", partial(leaking, supply=supply), rule)

    def dealt(dice: Random) -> Level:
        level = _dispensing(dice, book, replace(gives, chance=0.1, dealt=True, shared=True))
        return replace(level, board=tuple(blank(dice, 5, _SIDE)))

    yield Scene("supply", dealt, {"dealt": lambda played: played.opened.dealt.charges})


def carried(book: Rulebook, it: Element) -> Iterator[Scene]:
    """An element on a conveyor, on an exit and from a dispenser."""

    def on_belts(dice: Random) -> Level:
        level = painted(dice, book, blank(dice, _SIDE, _SIDE), flow=Flow(conveyors=_BELTS))
        return place(level, one_of(dice, level, it, _RING[0]))

    def on_cargo(dice: Random, cargo: Element) -> Level:
        level, corner = painted(dice, book, blank(dice, _SIDE, _SIDE)), Cell(_SIDE - 1, 0)
        return place(
            level, Placed(cargo.id, corner), replace(one_of(dice, level, it, corner), size=(1, 1))
        )

    def lies(cell: Cell) -> Check:
        return in_a_move(
            lambda move: any(
                (o.element, o.cell) == (it.id, cell) for o in move.waves[-1].after.placed
            )
        )

    if it.layer is not Layer.WALL and Cause.BARE not in it.hurt_by:
        lay = in_a_move(
            lambda move: (
                move.conveyed
                and any(o.element == it.id and o.cell in _RING for o in move.conveyed.before.placed)
            )
        )
        way = "stops" if it.jams else "rides" if it.conveyed else "is left by"
        yield Scene(f"element {it.id}", on_belts, {f"{way} a conveyor": lay}, moves=2)
    if (
        it.layer is Layer.COVER
        and not it.tiles_only
        and (cargo := Cast(book).cargo)
        and (it.holds or it.moves)
    ):
        stage: Stage = partial(on_cargo, cargo=cargo)
        yield Scene(
            f"element {it.id}",
            stage,
            {"keeps cargo from its exit": lies(Cell(_SIDE - 1, 0))},
            moves=2,
        )
    comes = falls(lambda _, fall: fall.supply and fall.supply.element == it.id)
    supply = Supply(it.id, hits=min(it.hits, 3), chance=0.3)
    if can_be_supplied(it):
        yield Scene(f"element {it.id}", _with(book, supply), {"is dispensed": comes}, moves=4)
    if can_be_supplied(it) and it.layer is Layer.COVER:
        other = Supply(charge=next(iter(book.charges)), chance=0.5)
        stage = _with(book, replace(supply, wraps=True), other)
        yield Scene(f"element {it.id}", stage, {"wraps what is dispensed": comes}, moves=4)


def _with(book: Rulebook, *supplies: Supply) -> Stage:
    return lambda dice: _dispensing(dice, book, *supplies)


def _ways(book: Rulebook) -> Iterator[Scene]:
    """Each value of each of the later `rules`, against its neighbour in the list."""
    charges = list(book.charges)

    def hollow(dice: Random) -> Level:
        return painted(dice, book, [*blank(dice, 4, _SIDE), "RRR_??", "?_???_"])

    def exits(dice: Random) -> Level:
        return _flowing(dice, book, Flow(exits=frozenset(_LINE + _RING)), 0.9)

    stages: dict[str, Stage] = {
        "holes": lambda dice: painted(dice, book, blank(dice, 7, _SIDE, holes=0.15)),
        "opening": hollow,
        "draws": lambda dice: armed(dice, painted(dice, book, kinds=4), charges),
        "exits": exits,
        "dead": lambda dice: dead_end(dice, book, 5, 8),
        "ends": lambda d: painted(d, book, moves=3, objectives=(Objective(Goal.COLLECT, 3, "R"),)),
        "hits": lambda dice: armed(dice, _flowing(dice, book, Flow(), 1), charges),
        "portals": partial(_flowing, book=book, flow=Flow(portals=_PORTALS)),
        "dispenses": _with(book, *(Supply(charge=it, chance=0.4) for it in charges[:3])),
    }
    hints = get_type_hints(Rules)
    for name in (it.name for it in fields(Rules) if it.kw_only or it.name == "fall"):
        values = [it for it in get_args(hints[name]) if isinstance(it, str)]
        stage = stages.get(name, partial(obstructed, book=book, fall="slide"))
        for value, other in zip(values, [*values[-1:], *values], strict=False):
            check: Check | None = unlike_with("rules", **{name: other})
            if name == "opening":
                check = _settles if value == "settled" else None
            elif name == "dead":
                check = in_a_move(lambda it: it.reshuffled)
            if check is not None:
                level = partial(_ruled, stage=stage, ways={name: value})
                yield Scene(f"rules.{name}", level, {value: check}, 4, reshuffles=name == "dead")


def _ruled(dice: Random, stage: Stage, ways: Mapping[str, Any]) -> Level:
    return ruled(stage(dice), **ways)


def _settles(played: Recording) -> bool:
    return bool(played.opened.opening and played.opened.opening.waves[1:])


def _tutorials(book: Rulebook) -> Iterator[Scene]:
    def stage(dice: Random, stray: bool = False, **fields: Any) -> Level:
        level = replace(painted(dice, book, **fields), board=tuple(blank(dice, _SIDE, _SIDE)))
        game, steps = Game(level), list[Swap]()
        while len(steps) < 2 and (legal := game.legal_swaps()):
            steps.append(dice.choice(legal))
            game.advance(steps[-1])
        steps[1:1] = [Swap(*_TOP[:2])] * stray
        return replace(level, tutorial=tuple(map(TutorialStep, steps)))

    def pairing(dice: Random, line: Pair) -> Level:
        a, b = _RING[:2]
        step, charges = TutorialStep(Swap(a, b)), {a: line.first, b: line.second}
        return painted(dice, book, charges=charges, tutorial=(step,), route=(Swap(b, a),))

    def reseeded(level: Level) -> Level:
        return replace(level, seed=level.seed + 1)

    def backwards(played: Recording) -> bool:
        return any(a != b.swap for a, b in zip(played.route, played.moves, strict=True))

    def free(played: Recording) -> bool:
        return played.game.moves_played > len(played.level.tutorial)

    rules: dict[str, Callable[[Recording], object]] = {
        "goes by the level's seed, and then the play's": both(unlike(reseeded), free),
        "rejects any other move": both(
            rejected(lambda *_: True), unlike(lambda it: replace(it, tutorial=it.tutorial[:1]))
        ),
        "plays a step as it is written": backwards,
    }
    yield Scene("tutorial", stage, rules, moves=4, tries=tempting)
    cut = {
        "ends at a step that is not legal": lambda it: "tutorial_step" not in it.trace()["steps"][1]
    }
    yield Scene("tutorial", partial(stage, stray=True), cut)
    for line in [it for it in book.pairs if it.second][:2]:
        paired = both(backwards, in_a_wave(lambda m: any(it.paired for it in m.wave.blasts)))
        rule = {f"centres {line.first} and {line.second} as it is written": paired}
        yield Scene("tutorial", partial(pairing, line=line), rule, moves=0)
    timed = {"takes time, and can end the game": ends(Outcome.LOST)}
    yield Scene("tutorial", partial(stage, moves=None, seconds=1), timed)


def flows(dice: Random) -> Flow:
    """Several parts at once, for a game in which they meet."""
    return Flow(
        gravity=dice.choice(list(Direction)),
        portals=_PORTALS[: dice.randrange(3)],
        conveyors=_BELTS if dice.random() < 0.4 else {},
    )


def scenes(book: Rulebook) -> Iterator[Scene]:
    for each in (_flows, _supplies, _ways, _tutorials):
        yield from each(book)
