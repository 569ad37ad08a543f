"""A code's meaning as a name and a picture, and all that it could be under a rulebook."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QIcon

from tilewright.editor.edits import objectives
from tilewright.editor.ui import art, theme
from tilewright.editor.ui.widgets.picker import Choice
from tilewright.engine.elements import Element, Layer
from tilewright.engine.level import DEALT, EMPTY, HOLE, Level
from tilewright.engine.palette import BUILT_IN, Look, look_of
from tilewright.levels.formats.mapping.codes import NUMBER, Charged, Part, lost_name, meaning_of
from tilewright.levels.formats.mapping.goals import goal_of
from tilewright.levels.formats.words import Named, Words
from tilewright.resources.art import pictures
from tilewright.resources.art.charges import charge_sprite
from tilewright.resources.art.drawing import Sprite
from tilewright.resources.sentences import explain, explain_charge, trade_words
from tilewright.solver.wording import capitalised

_CELLS = {DEALT: "Dealt tile", HOLE: "Hole", EMPTY: "Empty cell"}
_OTHERS = {
    "nothing": ("Nothing", "mdi6.circle-off-outline", "adds nothing"),
    "decoration": ("Decoration", "mdi6.flower-outline", "kept, no part in play"),
    "lost": ("Not carried over", "mdi6.alert-outline", "lost: affects play"),
}
_ORDER = list(Layer)


def kind_words(known: Words) -> dict[str, str]:
    """The word for each kind: its colour, if that still means it."""
    kinds = dict.fromkeys([*BUILT_IN, *known.rulebook.kinds])
    colours = {kind: (look.name or kind).split()[0] for kind, look in BUILT_IN.items()}
    return {it: colours[it] if known.symbol(colours.get(it, "")) == it else it for it in kinds}


def _look(kind: str, known: Words) -> Look:
    return look_of(kind, known.rulebook.kinds.get(kind))


def _other(word: str) -> str | None:
    word = word.strip().lower()
    return "lost" if lost_name(word, "") else word if word in _OTHERS else None


def _parts(word: str, known: Words) -> frozenset[Part]:
    return meaning_of(word.replace(NUMBER, "1"), "", known).content


def cell_name(text: str, known: Words) -> str:
    names = []
    for word in text.split("+"):
        names += [_OTHERS[other][0]] if (other := _other(word)) else []
        names += [_part_name(it, known, NUMBER in word) for it in _parts(word, known)]
    return " + ".join(names)


def _part_name(part: Part, known: Words, numbered: bool) -> str:
    if isinstance(part, Charged):
        return capitalised(known.rulebook.charge_name(part.charge))
    if isinstance(part, str):
        return _CELLS.get(part) or capitalised(_look(part, known).name or part)
    element = known.rulebook[part.element]
    hits = "hits by its number" if numbered else f"{part.hits} hit{'s' * (part.hits > 1)}"
    kind = part.kind and (_look(part.kind, known).name or part.kind)
    more = (kind, hits if element.hits > 1 or element.counts_down else None)
    return ", ".join([capitalised(element.called()), *filter(None, more)])


def cell_icon(text: str, known: Words) -> QIcon:
    drawn = [_sprite(part, known) for word in text.split("+") for part in _parts(word, known)]
    if not drawn:
        return theme.icon(_OTHERS[_other(text.split("+")[0]) or "nothing"][1], "muted")
    drawn.sort(key=lambda pair: _ORDER.index(pair[0]))
    return art.svg_icon(pictures.sprites_svg(sprite for _, sprite in drawn))


def _sprite(part: Part, known: Words) -> tuple[Layer, Sprite]:
    rulebook = known.rulebook
    if isinstance(part, Charged):
        return Layer.MARK, charge_sprite(rulebook.charges[part.charge])
    if isinstance(part, str):
        return Layer.PIECE, pictures.piece(part, rulebook.kinds.get(part), rulebook)
    element, look = rulebook[part.element], _look(part.kind, known) if part.kind else None
    if element.big:
        return element.layer, pictures.element_icon(element, look)
    return element.layer, pictures.element_sprite(element, part.hits, look=look)


def cell_choice(word: str, known: Words, heading: str = "", detail: str = "") -> Choice:
    return Choice(word, cell_name(word, known), partial(cell_icon, word, known), detail, heading)


def kind_choices(known: Words) -> list[Choice]:
    return [cell_choice(word, known, "Tiles") for word in kind_words(known).values()]


def cell_choices(known: Words) -> list[Choice]:
    """An element's value is the element itself, since its hits and kind are still to be asked."""
    rulebook, choices = known.rulebook, kind_choices(known)
    cells = {"dealt": "any kind, at random", "hole": "no cell", "empty": "no piece"}
    choices += [cell_choice(it, known, "Tiles", cells[it]) for it in cells if known.symbol(it)]
    for it in (each for each in rulebook if each.layer is not Layer.WALL):
        name, draw = capitalised(it.called()), partial(art.element_icon, it)
        tip, words = explain(it, rulebook), trade_words(it)
        choices.append(Choice(it, name, draw, str(it.layer), "Elements", tip, words=words))
    for charge in (it for it in rulebook.charges.values() if known.charge(it.id) == it.id):
        name, draw = capitalised(charge.called()), partial(art.charge_icon, charge.id, rulebook)
        choices.append(
            Choice(
                charge.id,
                name,
                draw,
                "",
                "Charges",
                explain_charge(charge, rulebook),
                words=trade_words(charge),
            )
        )
    return choices + [cell_choice(it, known, "Other", _OTHERS[it][2]) for it in _OTHERS]


def hit_choices(element: Element, known: Words, numbered: bool) -> list[Choice]:
    """`numbered` is for a code such as `Box{n}`."""
    found = []
    for hits in [NUMBER] * numbered + [str(it) for it in range(1, 100)]:
        with suppress(ValueError):
            word = f"{element.id} {hits}"
            if any(
                isinstance(it, Named) and it.element == element.id for it in _parts(word, known)
            ):
                found.append(cell_choice(word, known))
    return found


def numbered_alike(
    code: str, word: str, others: Iterable[str], known: Words
) -> dict[str, str | None]:
    """If `B1` is a crate of 1 hit, then `B2` is one of 2."""
    numbered, (element, _, hits) = re.fullmatch(r"(\D+)(\d+)", code), word.partition(" ")
    if not numbered or numbered[2].lstrip("0") != hits or element not in known.rulebook:
        return {}
    most = known.rulebook[element].hits
    found = (re.fullmatch(rf"{re.escape(numbered[1])}0*([1-9]\d?)", other) for other in others)
    return {it[0]: f"{element} {it[1]}" for it in found if it and int(it[1]) <= most}


def _blank(known: Words) -> Level:
    return Level((DEALT * 3,) * 3, rulebook=known.rulebook)


def goal_name(text: str, known: Words) -> str:
    if (goal := goal_of(text, known)) is None:
        return _OTHERS[_other(text) or "nothing"][0]
    return objectives.name(_blank(known), goal)


def goal_icon(text: str, known: Words) -> QIcon:
    goal = goal_of(text, known)
    return cell_icon(text, known) if goal is None else art.objective_icon(_blank(known), goal)


def goal_choices(known: Words, on_board: bool = False) -> list[Choice]:
    """`on_board` leaves those that can be asked for with no count."""
    choices = []
    for heading, word in _goal_words(known):
        with suppress(ValueError):
            goal = goal_of(word, known)
            if not on_board or (goal and goal.subject and objectives.may_be_all(goal)):
                name, draw = goal_name(word, known), partial(goal_icon, word, known)
                deed = objectives.DEEDS[goal.measure] if goal else ""
                choices.append(Choice(word, name, draw, deed, heading))
    return choices


def _goal_words(known: Words) -> Iterator[tuple[str, str]]:
    yield from (("Tiles and score", it) for it in (*kind_words(known).values(), "score"))
    for element in known.rulebook:
        words = {element.id: element.measures, element.product: element.yields}
        yield from (("Elements", word) for word, counts in words.items() if word and counts)
    for deed in ("make", "fire"):
        yield from (("Charges", f"{deed} {it}") for it in ("charges", *known.rulebook.charges))
    yield from (("Other", it) for it in ("nothing", "lost"))
