"""A mapping in the making: its tables of codes, and how its files fare under it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tilewright.engine.grid import Cell
from tilewright.engine.level import Level
from tilewright.levels.errors import FileError
from tilewright.levels.formats.base import CannotHold, Input
from tilewright.levels.formats.mapping import containers, grids
from tilewright.levels.formats.mapping.codes import ABSENT, codes_in, table
from tilewright.levels.formats.mapping.fields import Codes, GoalRule, Layer, Mapping
from tilewright.levels.formats.mapping.finding import key_of
from tilewright.levels.formats.mapping.format import as_format, preview
from tilewright.levels.formats.mapping.goals import goal_of
from tilewright.levels.formats.mapping.guessing import Survey, in_order
from tilewright.levels.formats.mapping.paths import Misfit
from tilewright.levels.formats.mapping.reading import rulebook_for
from tilewright.levels.formats.mapping.suggesting import listed_as, suggested, suggested_goal
from tilewright.levels.formats.words import Words


class Place(NamedTuple):
    """Which of a mapping's tables of codes."""

    sort: Literal["layers", "goals", "kinds"]
    number: int = 0


class Use(NamedTuple):
    code: str
    meaning: str | None
    times: int
    files: list[int]  # the places in the survey of those that have it
    spellings: set[str]  # `Box1` and `Box2` for `Box{n}`


class Filled(NamedTuple):
    mapping: Mapping
    uses: dict[Place, list[Use]]


def codes_at(mapping: Mapping, place: Place) -> Codes:
    if place.sort == "kinds":
        return mapping.kind_codes
    return (mapping.layers if place.sort == "layers" else mapping.goals)[place.number].codes


def with_table(mapping: Mapping, place: Place, codes: Codes) -> Mapping:
    if place.sort == "kinds":
        return replace(mapping, kind_codes=codes)
    parts = list(getattr(mapping, place.sort))
    parts[place.number] = replace(parts[place.number], codes=codes)
    return replace(mapping, **{place.sort: parts})


def without_codes(mapping: Mapping) -> Mapping:
    layers = [replace(it, codes={}) for it in mapping.layers]
    return replace(mapping, layers=layers, goals=[replace(it, codes={}) for it in mapping.goals])


def filled(survey: Survey, draft: Mapping, saved: Mapping | None = None) -> Filled:
    """The draft with each code that the files use: as it has it, or else as its word suggests.

    A code that no file uses is dropped, unless the `saved` mapping had it, for other files.
    """
    known = Words(rulebook_for(draft, survey.files[0].rulebook), in_full=True)
    parts: list[Layer | GoalRule] = [*saved.layers, *saved.goals] if saved else []
    earlier = {code for part in parts for code in part.codes} | set(
        saved.kind_codes if saved else ()
    )
    mapping, uses = draft, dict[Place, list[Use]]()

    def fill(place: Place, tallies: list[Counter[str]], guess: Callable[[str], str | None]) -> None:
        nonlocal mapping
        given, codes = codes_at(draft, place), Codes()
        found = _uses(
            tallies, partial(listed_as, codes=given, known=known) if place.sort == "layers" else str
        )
        for code in dict.fromkeys([*(it for it in given if it in earlier), *in_order(found)]):
            text = given[code] if code in given else guess(code)
            codes[code] = text if _is_meant(place, code, text, known) else None
        unused = Use("", None, 0, [], set())
        uses[place] = [
            found.get(it, unused)._replace(code=it, meaning=codes[it]) for it in in_order(codes)
        ]
        mapping = with_table(mapping, place, codes)

    for index, layer in enumerate(draft.layers):
        guess = partial(_cell_guess, known, key_of(layer.path) if index else None, index)
        fill(Place("layers", index), survey.tallies(draft, layer), guess)
    for index, rule in enumerate(draft.goals):
        fill(Place("goals", index), survey.goal_tallies(rule), partial(suggested_goal, known=known))
    first, tallies = mapping.layers[0].codes, survey.kind_tallies(draft)
    kinds = {code: text for code, text in first.items() if text and known.kind(text)}
    if draft.kind_codes or any(code not in kinds for tally in tallies for code in tally):
        fill(Place("kinds"), tallies, lambda code: kinds.get(code) or suggested(code, known))
    return Filled(mapping, uses)


def drafted(survey: Survey, name: str = "studio") -> Mapping:
    """A first guess at all of it. Raises FileError."""
    return survey.upright(filled(survey, survey.outline(name)).mapping)


def _cell_guess(known: Words, name: str | None, index: int, code: str) -> str | None:
    return suggested(code, known, name) if code != ABSENT else "nothing" if index else "hole"


def _uses(tallies: Sequence[Counter[str]], name_of: Callable[[str], str]) -> dict[str, Use]:
    names: dict[str, str] = {}
    found: dict[str, Use] = {}
    for index, tally in enumerate(tallies):
        for code, times in tally.items():
            name = names[code] = names.get(code) or name_of(code)
            use = found.get(name) or Use(name, None, 0, [], set())
            use.files.append(index)
            use.spellings.add(code)
            found[name] = use._replace(times=use.times + times)
    return found


def _is_meant(place: Place, code: str, text: str | None, known: Words) -> bool:
    """A meaning that was chosen under another rulebook may be none under this one."""
    try:
        goal_of(text, known) if place.sort == "goals" else table({code: text}, known)
    except ValueError:
        return False
    return True


class Sight(NamedTuple):
    """One file under a mapping, as far as it can be read."""

    level: Level | None
    codes: list[dict[Cell, tuple[str, ...]]]  # in each layer
    misfits: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def sight_of(mapping: Mapping, file: Input) -> Sight:
    data = containers.parse(mapping.container, file.text, file.source).data
    codes: list[dict[Cell, tuple[str, ...]]] = [{} for _ in mapping.layers]
    for found, layer in zip(codes, mapping.layers, strict=True):
        with suppress(Misfit):
            grid = grids.read_grid(data, layer, grids.size_of(data, mapping))
            found.update((cell, codes_in(value, layer)) for cell, value in grid.items())
    misfits = next(verdicts(mapping, [file])).misfits
    try:
        one = preview(mapping, file)
    except FileError as error:
        return Sight(None, codes, tuple(map(str, error.problems)))
    warnings = (it for it in one.warnings if it.removesuffix(".") not in misfits)
    return Sight(one.level, codes, misfits, tuple(warnings))


class Verdict(NamedTuple):
    misfits: tuple[str, ...] = ()  # why it is not read
    unequal: str = ""  # why it does not go back as it came


def verdicts(mapping: Mapping, files: Sequence[Input]) -> Iterator[Verdict]:
    """Each file is read, and written again."""
    studio = as_format(mapping)
    assert studio.read is not None and studio.write is not None
    for file in files:
        try:
            same = studio.write(studio.read(file)[0].level, None).data == file.data
            yield Verdict(unequal="" if same else "its line endings or its encoding would change")
        except FileError as error:
            yield Verdict(tuple(map(str, error.problems)))
        except CannotHold as error:
            yield Verdict(unequal=str(error))
