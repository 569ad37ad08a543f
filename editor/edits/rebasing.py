"""A rulebook moved to another preset."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from tilewright.engine.charge import ChargeSort
from tilewright.engine.charge_needs import bringing
from tilewright.engine.elements import Element
from tilewright.engine.presets import PRESETS
from tilewright.engine.rulebook import Rulebook

_Thing = TypeVar("_Thing", Element, ChargeSort)
_LOOKS = ("name", "plural", "group", "art", "pictures", "picture", "product")


def rebased(
    old: Rulebook, preset: Rulebook, elements: Iterable[str] = (), charges: Iterable[str] = ()
) -> Rulebook:
    """The preset's rules, with what the studio added, changed in an element, named or drew.

    Of what only the old preset has, the `elements` and `charges` that levels use are kept.
    """
    base = PRESETS[old.preset]
    altered = {it.id for it in old if it.id not in base or it.rules() != base[it.id].rules()}
    kept = old.needed_by([*altered, *elements])
    new = preset.with_elements(
        *(_dressed(it, old[it.id], base[it.id]) for it in preset if it.id in old and it.id in base),
        *(it for it in kept if it.id in altered or it.id not in preset),
    )
    new = new.with_charges(
        *(
            _dressed(it, old.charges[it.id], base.charges[it.id])
            for it in preset.charges.values()
            if it.id in old.charges and it.id in base.charges
        )
    )
    added = old.charges.keys() - base.charges.keys()
    new = bringing(new, old, [*added, *charges], new)
    own = new.charges.keys() - preset.charges.keys()
    pairs = tuple(
        pair
        for pair in old.pairs
        if pair.halves & own and {*pair.halves, *pair.effect.mentions()} <= {None, *new.charges}
    )
    new = replace(new, name=old.name, kinds={**new.kinds, **old.kinds}, pairs=new.pairs + pairs)
    return preset if new == preset else new


def _dressed(thing: _Thing, own: _Thing, usual: _Thing) -> _Thing:
    looks: dict[str, Any] = {
        look: getattr(own, look)
        for look in _LOOKS
        if getattr(own, look, None) != getattr(usual, look, None)
    }
    return replace(thing, **looks)
