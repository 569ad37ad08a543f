"""Traits that cannot go together. The compiled resolver relies on there being none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields

from tilewright.engine import classic
from tilewright.engine import elements as limits
from tilewright.engine.charge_faults import (
    ID,
    ID_RULE,
    Checks,
    Fault,
    broken,
    charge_faults,
)
from tilewright.engine.elements import SHAPES, STRIKES, Cause, Element, Grip, Habit, Layer, Prey
from tilewright.engine.references import count_fault as count_fault
from tilewright.engine.references import reference_faults
from tilewright.engine.references import subject_fault as subject_fault
from tilewright.engine.rulebook import MAX_ELEMENTS, Rulebook

MAX_SIZE = 16

_FLOOR, _BLOCK, _PIECE, _MARK, _COVER, _WALL = Layer
_IN_A_CELL = (_FLOOR, _BLOCK, _PIECE, _MARK, _COVER)
# The traits that mean something on some layers only.
LAYERS_OF = {
    "permanent": (_FLOOR, _BLOCK, _PIECE, _COVER, _WALL),
    "size": (_FLOOR, _BLOCK, _COVER),
    "height": (_FLOOR, _COVER),
    "hurt_by": (_FLOOR, _BLOCK, _PIECE, _COVER, _WALL),
    "shields": (_FLOOR, _COVER),
    "lets_past": (_FLOOR, _BLOCK, _PIECE, _COVER),
    "hits_apart": (_BLOCK,),
    **dict.fromkeys(("beside_off_tiles", "lets_act", "shields_floors"), (_COVER,)),
    "needs_piece": (_FLOOR,),
    "stops_beams": (_BLOCK, _PIECE, _COVER, _WALL),
    "stops_runs": (_WALL,),
    "stops_spreading": (_WALL,),
    "falls": (_PIECE,),
    "swappable": (_FLOOR, _PIECE, _COVER),
    "reshuffled": (_PIECE,),
    "cargo": (_PIECE,),
    "grip": (_COVER,),
    "in_runs": (_COVER,),
    "tiles_only": (_COVER,),
    "extends": (_FLOOR,),
    **dict.fromkeys(("by_kind", "after_move", "yields", "fires", "leaves", "blast"), _IN_A_CELL),
    **dict.fromkeys(("gives", "spreads_to", "takes", "checked_by_blasts"), _IN_A_CELL),
    **dict.fromkeys(("restarts", "releases", "regrows_to"), _IN_A_CELL),
}
DEFAULTS = {each.name: each.default for each in fields(Element)}


def rulebook_faults(rulebook: Rulebook) -> Iterator[tuple[str, str, str]]:
    """Each as an element's id, a trait and a cause. With no id, the trait is the whole place."""
    yield from (("", fault.place, fault.cause) for fault in charge_faults(rulebook))
    if len(rulebook.elements) > MAX_ELEMENTS:
        yield "", "elements", f"has {len(rulebook.elements):,}: the limit is {MAX_ELEMENTS}"
        return
    for name, times in Counter(element.id for element in rulebook).items():
        if times > 1:
            yield name, "id", "two elements have this id"
    for name in classic.BY_ID:
        if name not in rulebook:
            yield name, "id", "every rulebook has the classic elements, and this one is missing"
    for element in rulebook:
        for trait, cause in contradictions(element, rulebook):
            yield element.id, trait, cause


def contradictions(element: Element, rulebook: Rulebook) -> Iterator[Fault]:
    if not ID.fullmatch(element.id):
        yield "id", ID_RULE
    if row := classic.BY_ID.get(element.id):
        kept = (row.layer, row.cargo, row.big, row.by_kind)
        if (element.layer, element.cargo, element.big, element.by_kind) != kept:
            what = "cargo" if row.cargo else f"a {row.layer}"
            yield "layer", f"it is built in, so it stays {what} of one cell and no kind; copy it"
    for trait, layers in LAYERS_OF.items():
        if element.layer not in layers and getattr(element, trait) != DEFAULTS[trait]:
            fitting = (
                "what lies in a cell" if layers is _IN_A_CELL else f"a {' or a '.join(layers)}"
            )
            yield trait, f"this is for {fitting}, and it is a {element.layer}"
    yield from _ranges(element)
    for check in (_hurting, _lasting, _spreading, _regrowing, _covering):
        yield from broken(check(element))
    yield from reference_faults(element, rulebook)


def _ranges(element: Element) -> Iterator[Fault]:
    most = limits.MAX_COUNTDOWN if element.counts_down else limits.MAX_HITS
    spans = [
        ("hits", element.hits, 1, most),
        *(("size", side, 1, MAX_SIZE) for side in element.size),
        ("height", element.height, -limits.MAX_HEIGHT, limits.MAX_HEIGHT),
        (
            "every",
            element.every,
            1,
            limits.MAX_RESTARTING if element.restarts else limits.MAX_EVERY,
        ),
        ("blast", element.blast, 0, limits.WHOLE_BOARD),
        ("gives", element.gives, 0, limits.MAX_GIFT),
        ("hit_points", element.hit_points, 0, limits.MAX_POINTS),
        ("points", element.points, 0, limits.MAX_POINTS),
    ]
    for trait, value, low, high in spans:
        if not low <= value <= high:
            yield trait, f"must be from {low:,} to {high:,}, not {value:,}"


def _hurting(it: Element) -> Checks:
    causes, mark = it.hurt_by, it.layer is _MARK
    unhurt = not (causes or mark)
    return [
        (
            unhurt and not (it.permanent or it.cargo),
            "hurt_by",
            "nothing hurts it; choose what does, or make it permanent",
        ),
        (unhurt and (it.yields or it.fires), "hurt_by", "it acts when hit, but nothing hits it"),
        (it.yields and it.fires, "fires", "when hit it yields or it fires, not both"),
        (
            it.fills and Cause.SHAPE_ON in causes,
            "hurt_by",
            f"a {it.layer} takes a tile's place, so no shape is ever on it",
        ),
        (
            it.layer is _WALL and Cause.SHAPE_ON in causes,
            "hurt_by",
            "a wall lies between cells, so a shape is only ever beside it",
        ),
        (
            it.layer is _WALL and Cause.CLEAR_BESIDE in causes,
            "hurt_by",
            "a wall lies in no cell, so no cleared tile borders it",
        ),
        (
            it.lets_past - (causes & STRIKES),
            "lets_past",
            "it can let past only the shapes, blasts and clears that hurt it",
        ),
        (
            Cause.BARE in causes and it.layer is not _FLOOR,
            "hurt_by",
            "only a floor can be buried and laid bare",
        ),
        (
            it.by_kind and not causes & SHAPES,
            "by_kind",
            "it is tied to a kind, but no shape hurts it",
        ),
        (it.hits_apart and not it.big, "hits_apart", "it has one cell, so give it a size"),
        (
            it.hits_apart and (it.permanent or it.counts_down),
            "hits_apart",
            "its cells have no hits to lose one by one",
        ),
        (
            it.beside_off_tiles and Cause.SHAPE_BESIDE not in causes,
            "beside_off_tiles",
            "no shape beside it hurts it anyhow",
        ),
        (Cause.KEY in causes and not it.key, "key", "a key hurts it, so name the key"),
        (it.key and Cause.KEY not in causes, "key", "it has a key, but keys do not hurt it"),
        (Cause.COUNT in causes and not it.until, "until", "a count opens it, so say which"),
        (it.until and Cause.COUNT not in causes, "until", "it has a count, but none opens it"),
        (
            mark and it.hits > 1 and not it.counts_down,
            "hits",
            "a mark goes with its tile, so it has one hit",
        ),
    ]


def _lasting(it: Element) -> Checks:
    ends = it.leaves or it.blast or it.releases or it.gives
    puts_itself = it.extends or it.after_move is Habit.SPREADS
    makes = it.after_move in (Habit.MAKES, Habit.FEEDS)
    return [
        (it.permanent and it.hits > 1, "hits", "it is permanent, so it has no hits to lose"),
        (it.permanent and ends, "permanent", "it acts when destroyed, but it is permanent"),
        (
            it.permanent and it.counts_down,
            "permanent",
            "it would count down with no way to stop it",
        ),
        (
            it.permanent and it.hurt_by & {Cause.COUNT, Cause.BARE},
            "permanent",
            "a count or being bare removes it, but it is permanent",
        ),
        (
            it.cargo
            and (it.hurt_by or it.permanent or ends or (it.hits > 1 and not it.counts_down)),
            "cargo",
            "cargo leaves by an exit, so it is not hurt, destroyed or permanent",
        ),
        (
            it.extends and (it.hurt_by or not it.permanent),
            "extends",
            "a floor that the player spreads is permanent, and nothing hurts it",
        ),
        (
            puts_itself and (it.big or it.by_kind),
            "after_move",
            "what spreads has one cell and no kind",
        ),
        (it.big and it.moves, "size", "only what stays in place can be bigger than a cell"),
        (makes and not it.makes, "makes", "it makes something, so say what"),
        (it.makes and not makes, "after_move", "it names what it makes, but does not make it"),
        (
            it.every > 1 and not it.periodic,
            "every",
            "only spreading, making and growing back happen every few moves",
        ),
        (
            it.restarts and it.after_move is not Habit.MAKES,
            "restarts",
            "only a maker counts its own moves",
        ),
    ]


def _spreading(it: Element) -> Checks:
    if it.after_move is not Habit.SPREADS:
        return [
            (getattr(it, trait) != DEFAULTS[trait], trait, "this is for what spreads after a move")
            for trait in ("spreads_to", "takes", "checked_by_blasts")
        ]
    return [
        (len(set(it.spreads_to)) < len(it.spreads_to), "spreads_to", "a side is listed twice"),
        (
            it.takes is Prey.ANY and not it.fills,
            "takes",
            f"only a block or a piece can take any piece's place, and it is a {it.layer}",
        ),
    ]


def _regrowing(it: Element) -> Checks:
    if not it.regrows:
        return [(it.regrows_to, "regrows_to", "this is for what grows back after a move")]
    return [
        (
            not it.can_regrow,
            "after_move",
            "a mark, cargo, or what is permanent or has its hits apart cannot grow back",
        ),
        (
            it.can_regrow and not 2 <= it.regrows_to <= it.hits,
            "regrows_to",
            f"it grows back to at least 2 hits and at most its own {it.hits}, not {it.regrows_to}",
        ),
    ]


def _covering(it: Element) -> Checks:
    if it.layer is not _COVER:
        return []
    on_it = Cause.SHAPE_ON in it.hurt_by
    yields_way = on_it and (not it.permanent or Cause.SHAPE_ON in it.lets_past)
    return [
        (
            it.in_runs
            and ((on_it and not yields_way) or (it.shields and (it.by_kind or not yields_way))),
            "in_runs",
            "a run through its tile could never be cleared; keep the tile out of runs, "
            "or let any shape on the cover break it or get past it",
        ),
        (
            on_it and not it.in_runs,
            "hurt_by",
            "its tile is in no run, so no shape is ever on it",
        ),
        (it.lets_act and not it.shields, "lets_act", "it shields nothing, so all under it acts"),
        (it.grip is Grip.HOLDS and not it.swappable, "swappable", "what it holds is never swapped"),
    ]
