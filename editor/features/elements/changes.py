"""Changes to a rulebook's list of elements, and to its looks. No Qt."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import TypeVar

from tilewright.editor.edits.making import with_turns
from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import BLASTS, Cause, Element, Layer
from tilewright.engine.objectives import Objective
from tilewright.engine.palette import Look
from tilewright.engine.rulebook import Rulebook
from tilewright.levels.catalogue import Template

_Key = TypeVar("_Key")
_LONGEST_STEM = 36


def free_id(name: str, taken: Container[str], noun: str = "element") -> str:
    letters = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    stem = "_".join(re.findall("[a-z0-9]+", letters))
    stem = (stem if stem[:1].isalpha() else f"{noun}_{stem}")[:_LONGEST_STEM].rstrip("_")
    return next(each for n in count(1) if (each := stem + f"_{n}" * (n > 1)) not in taken)


def blank(rulebook: Rulebook) -> Element:
    name = free_name("new element", rulebook)
    hurt_by = BLASTS | {Cause.SHAPE_BESIDE}
    return Element(free_id(name, rulebook), Layer.BLOCK, name=name, hurt_by=hurt_by)


def copy_of(element: Element, rulebook: Rulebook) -> Element:
    name = free_name(element.called(), rulebook)
    return _relinked(replace(element, name=name, plural=""), element.id, free_id(name, rulebook))


def from_template(template: Template, rulebook: Rulebook) -> list[Element]:
    """The template's own element, a copy if that is there already, and whatever else is lacking."""
    first, *others = template.elements
    first = copy_of(first, rulebook) if first.id in rulebook else first
    return [first, *(each for each in others if each.id not in rulebook)]


def with_id(rulebook: Rulebook, old: str, new: str) -> Rulebook:
    return replace(rulebook, elements=tuple(_relinked(each, old, new) for each in rulebook))


def with_look(looks: Mapping[_Key, Look], key: _Key, look: Look) -> dict[_Key, Look]:
    return {each: its for each, its in {**looks, key: look}.items() if its != Look()}


def free_name(name: str, others: Iterable[Element | ChargeSort]) -> str:
    taken = {each.called() for each in others}
    return next(each for n in count(1) if (each := name + f" {n}" * (n > 1)) not in taken)


def _relinked(it: Element, old: str, new: str) -> Element:
    if it.makes is not None:
        turns = [replace(m, element=new) if m.element == old else m for m in it.makes.in_turn]
        it = replace(it, makes=with_turns(it.makes, turns))
    if it.counts_as == old:
        it = replace(it, counts_as=new)
    if it.leaves is not None and it.leaves.element == old:
        it = replace(it, leaves=replace(it.leaves, element=new))
    if it.until is not None and it.until.subject == old:
        it = replace(it, until=Objective.on(new, it.until.measure, it.until.count))
    return replace(it, id=new if it.id == old else it.id, key=new if it.key == old else it.key)
