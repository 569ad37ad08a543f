"""Which traits apply to an element, and what follows from changing one. No Qt."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tilewright.editor.edits.making import addable
from tilewright.engine import classic
from tilewright.engine.contradictions import DEFAULTS, LAYERS_OF, rulebook_faults
from tilewright.engine.elements import (
    BLASTS,
    MAX_RESTARTING,
    SHAPES,
    STRIKES,
    Cause,
    Element,
    Habit,
    Layer,
    Making,
    Prey,
)
from tilewright.engine.objectives import Goal, Objective
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.catalogue import catalogue

_FIRST_COUNT = Objective(Goal.COLLECT, 15, "R")
_FIRST_COUNTDOWN, _FIRST_GROWTH = 20, 3
_DECIDE_CAUSES = frozenset({"layer", "permanent", "cargo", "extends", "in_runs"})
_OF_SPREADING = "spreads_to", "takes", "checked_by_blasts"
_KEPT_BY_CLASSICS = frozenset({"layer", "cargo", "size", "by_kind"})

_STUFF = re.compile(
    r"\b(chocolate|cream|fog|frost|frosting|grass|honey|ice|icing|jam|kelp|lava|licorice"
    r"|liquorice|mud|sand|seaweed|slime|snow|soda|water|wood)$",
    re.IGNORECASE,
)


def _is_stuff(element: Element) -> bool:
    return _STUFF.search(element.called()) is not None


def applies(it: Element) -> set[str]:
    """The traits that mean something, given the others."""
    hurt = not (it.cargo or it.extends)
    ends = not (it.permanent or it.cargo)
    given = {
        "permanent": hurt,
        "hurt_by": hurt,
        "hits": it.counts_down or (ends and it.layer is not Layer.MARK),
        "size": not (it.moves or it.extends),
        "by_kind": bool(it.hurt_by & SHAPES),
        "lets_past": bool(it.hurt_by & STRIKES),
        "needs_piece": hurt,
        **dict.fromkeys(_OF_SPREADING, it.after_move is Habit.SPREADS),
        "gives": ends,
        "key": Cause.KEY in it.hurt_by,
        "until": Cause.COUNT in it.hurt_by,
        "swappable": not it.holds,
        "every": it.periodic,
        "regrows_to": it.regrows,
        "makes": it.after_move in (Habit.MAKES, Habit.FEEDS),
        "restarts": it.after_move is Habit.MAKES,
        "hits_apart": it.big and ends and not (it.counts_down or it.regrows),
        "beside_off_tiles": Cause.SHAPE_BESIDE in it.hurt_by,
        "lets_act": it.shields,
        "releases": ends,
        "counts_as": ends and not it.extends,
        "yields": hurt,
        "fires": hurt,
        "product": it.yields,
        "leaves": ends,
        "blast": ends,
        "hit_points": hurt,
        "points": not it.permanent,
    }
    return {
        trait
        for trait in DEFAULTS
        if it.layer in LAYERS_OF.get(trait, Layer) and given.get(trait, True)
    }


def fixed(it: Element) -> frozenset[str]:
    return _KEPT_BY_CLASSICS if it.id in classic.BY_ID else frozenset()


def causes(it: Element) -> list[Cause]:
    """Those that could hurt it."""
    barred = {
        Cause.SHAPE_ON: it.fills or not it.in_runs or it.layer is Layer.WALL,
        Cause.CLEAR_BESIDE: it.layer is Layer.WALL,
        Cause.COUNT: it.permanent,
        Cause.BARE: it.permanent or it.layer is not Layer.FLOOR,
    }
    return [cause for cause in Cause if not barred.get(cause)]


def habits(it: Element) -> set[Habit | None]:
    barred = {
        Habit.SPREADS: it.big or it.by_kind,
        Habit.COUNTS_DOWN: it.permanent,
        Habit.REGROWS: not it.can_regrow,
    }
    return {None, it.after_move, *(habit for habit in Habit if not barred.get(habit))}


def drawings(it: Element) -> list[str]:
    """The built-in drawings that lie as it does."""
    known = (each for book in (catalogue(), *PRESETS.values()) for each in book)
    alike = (each for each in known if each.layer is it.layer or (each.fills and it.fills))
    return list(dict.fromkeys(each.art for each in alike))


def keys(it: Element, rulebook: Rulebook) -> list[Element]:
    """What could be its key, the likeliest first."""
    found = (each for each in rulebook if each.id != it.id and Goal.DESTROY in each.measures)
    return sorted(found, key=lambda each: (each.layer is not Layer.MARK, each.counts_down))


def spreaders(it: Element, rulebook: Rulebook) -> list[Element]:
    """What it could feed."""
    return [each for each in rulebook if each.after_move is Habit.SPREADS and each.id != it.id]


def namesakes(it: Element, rulebook: Rulebook) -> list[Element]:
    """What it could count as."""
    return [
        each
        for each in rulebook
        if (each.layer, each.counts_down) == (it.layer, it.counts_down)
        and Goal.DESTROY in each.measures
        and not (each.id == it.id or each.gives)
    ]


def steer(old: Element, rulebook: Rulebook, **changes: Any) -> Element:
    """Change these traits, drop what then no longer applies, and fill in what is then needed."""
    it = replace(old, **changes)
    if "name" in changes and old.plural in ("", old.called()):
        # Like jelly, it is not counted in ones; unless it was only "sand" on the way to "sandbag".
        like_jelly = bool(old.plural) and (old.art == old.called() or not _is_stuff(old))
        it = replace(it, plural=it.called() * (like_jelly or _is_stuff(it)))
    if old.extends and not (it.extends and it.layer is Layer.FLOOR):
        it = replace(it, permanent=False)
    it = _dropped(replace(it, permanent=True) if changes.get("extends") else it)
    if it.cargo:
        it = replace(it, permanent=False)
    if (it.permanent and it.counts_down) or (it.regrows and not it.can_regrow):
        it = replace(it, after_move=None)
    if changes.keys() & _DECIDE_CAUSES and "hurt_by" in applies(it):
        it = replace(it, hurt_by=_hurt_by(it, old))
    if it.layer is not old.layer and it.art not in drawings(it):
        it = replace(it, art="")
    if it.layer is Layer.WALL and old.layer is not Layer.WALL:  # as most walls do
        it = replace(it, stops_runs=True, stops_spreading=True)
    if it.counts_down is not old.counts_down:
        it = replace(it, hits=_FIRST_COUNTDOWN if it.counts_down else 1)
    if it.regrows and not old.regrows and it.hits == 1:
        it = replace(it, hits=_FIRST_GROWTH)
    if it.regrows and "regrows_to" not in changes:
        fully = old.regrows_to in (0, old.hits)  # then it follows its hits
        it = replace(it, regrows_to=it.hits if fully else min(it.regrows_to, it.hits))
    if it.takes is Prey.ANY and not it.fills:
        it = replace(it, takes=Prey.PLAIN)
    if (it.layer, it.counts_down) != (old.layer, old.counts_down):
        it = replace(it, counts_as=None)
    if it.restarts:
        it = replace(it, every=min(it.every, MAX_RESTARTING))
    if it.after_move is Habit.FEEDS and old.after_move is not Habit.FEEDS:
        it = replace(it, makes=changes.get("makes"))
    return _completed(_dropped(replace(it, lets_past=it.lets_past & it.hurt_by)), rulebook)


def faults(it: Element, rulebook: Rulebook, last_changed: str) -> dict[str, str]:
    """By trait. One that it causes in another element goes to the trait that was changed last."""
    rulebook, found = rulebook.with_elements(it), dict[str, str]()
    for owner, trait, cause in rulebook_faults(rulebook):
        if owner == it.id:
            found.setdefault(trait.partition(".")[0], f"{cause[:1].upper()}{cause[1:]}.")
        else:
            name = rulebook[owner].called() if owner in rulebook else "rulebook"
            found.setdefault(last_changed, f"The {name} depends on it: {cause}.")
    return found


def _dropped(it: Element) -> Element:
    """Dropping one trait can leave another with no meaning."""
    off_layer = [trait for trait, layers in LAYERS_OF.items() if it.layer not in layers]
    it = _without(it, off_layer)
    while True:
        idle = DEFAULTS.keys() - applies(it) - ({"permanent"} if it.extends else set())
        if (less := _without(it, idle)) == it:
            return it
        it = less


def _without(it: Element, traits: Iterable[str]) -> Element:
    usual: dict[str, Any] = {trait: DEFAULTS[trait] for trait in traits}
    return replace(it, **usual)


def _hurt_by(it: Element, old: Element) -> frozenset[Cause]:
    possible = frozenset(causes(it))
    shape = Cause.SHAPE_ON if Cause.SHAPE_ON in possible else Cause.SHAPE_BESIDE
    kept = it.hurt_by & possible
    was_beside = old.fills or old.layer is Layer.WALL
    if it.hurt_by & SHAPES and (not kept & SHAPES or (was_beside and not it.fills)):
        kept = kept - SHAPES | {shape}
    return kept if kept or it.permanent else BLASTS | {shape}


def _completed(it: Element, rulebook: Rulebook) -> Element:
    if Cause.KEY in it.hurt_by and it.key is None and (offered := keys(it, rulebook)):
        it = replace(it, key=offered[0].id)
    if Cause.COUNT in it.hurt_by and it.until is None:
        it = replace(it, until=_FIRST_COUNT)
    if it.after_move is Habit.MAKES and it.makes is None:
        others = [each for each in addable(rulebook) if each.id != it.id]
        it = replace(it, makes=Making(max(others, key=lambda each: each.obstructs).id))
    if it.after_move is Habit.FEEDS and it.makes is None and (fed := spreaders(it, rulebook)):
        it = replace(it, makes=Making(fed[0].id))
    return it
