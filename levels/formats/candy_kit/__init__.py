"""The Candy Match 3 Kit's N.json."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from tilewright.engine.classic import CORE
from tilewright.engine.level import CoreSupply, Goal, Level
from tilewright.levels.errors import FileError, Problem
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import CannotHold, Format, Imported, Input, Written, checked
from tilewright.levels.formats.candy_kit import goals, tiles
from tilewright.levels.formats.candy_kit.names import COLOURS, NAMESPACE, Part, respelt
from tilewright.levels.formats.stand_ins import as_classic
from tilewright.levels.text.records import choose, convert_keeping, item_place

_KEY = "candy-kit"
_CHANCE = 10  # percent; for a level whose cores enter, and that brought no chance of its own
_BOOSTERS = {
    "awardSpecialCandies": False,
    "availableBoosters": dict.fromkeys(("Lollipop", "Bomb", "Switch", "ColorBomb"), False),
}

_Score = Annotated[int, msgspec.Meta(ge=-(2**31), lt=2**31)]


class _Fields(msgspec.Struct, rename="camel"):
    width: int
    height: int
    tiles: list[Part | None]
    limit_type: Literal["Moves", "Time"]
    limit: int
    goals: Annotated[list[Part | None], msgspec.Meta(max_length=100)]
    available_colors: Annotated[list[str], msgspec.Meta(min_length=1, max_length=1000)]
    id: _Score | None = None
    score1: _Score = 0
    score2: _Score = 0
    score3: _Score = 0
    collectable_chance: _Score = 0


class _Kept(msgspec.Struct, omit_defaults=True):
    """Each part is written again for as long as it still means what the level has."""

    id: int | None = None
    id_is_file_number: bool = False  # then it follows that, if the pack is put in another order
    namespace: str = NAMESPACE
    colours: list[str] = []
    scores: list[int] = []
    chance: int | None = None
    goals: list[Part | None] | None = None
    tiles: dict[str, Part | None] = {}  # those that we would write differently
    unused: dict[str, Any] | None = None


def _recognises(file: Input) -> bool:
    return file.has_field("limittype", "availablecolors", "score1")


def _read(file: Input) -> list[Imported]:
    fields, unused = convert_keeping(file.json, _Fields, file.source)
    _respell(fields, file)
    typed = (part["$type"] for part in (*fields.tiles, *fields.goals) if part)
    namespace = next(typed, f"{NAMESPACE}.").rpartition(".")[0]

    notes, contents, own = kits.CellNotes(), {}, {}
    for cell, tile in zip(kits.grid(fields.height, fields.width), fields.tiles, strict=True):
        contents[cell], lost = tiles.read(tile)
        notes.add(cell, lost)
        if tiles.write(contents[cell], COLOURS, namespace)[0] != tile:
            own[str(cell)] = tile
    warnings = notes.warnings()
    timed, scores = fields.limit_type == "Time", [fields.score1, fields.score2, fields.score3]
    level = replace(
        kits.lay_out(contents),
        moves=None if timed else fields.limit,
        seconds=fields.limit if timed else None,
        stars=kits.read_stars(scores),
    )
    level = replace(level, objectives=goals.read(fields.goals, level, warnings))
    level = kits.with_kinds(level, _letters(fields.available_colors))
    if cores := _supply(level, fields.collectable_chance):
        level = replace(level, cores=cores)
        warnings.append(
            f"The kit drops a collectable with a chance of {fields.collectable_chance}%; here a "
            "core enters whenever fewer than three are on the board."
        )
    if unused:
        warnings.append(f"Kept for export, with no effect here: {', '.join(unused)[:200]}.")
    warnings += kits.differences(level, scores)
    kept = _Kept(
        id=fields.id,
        id_is_file_number=Path(file.source).stem == str(fields.id),
        namespace=namespace,
        colours=fields.available_colors,
        scores=scores,
        chance=fields.collectable_chance,
        goals=fields.goals,
        tiles=own,
        unused=unused,
    )
    return checked(kits.keeping(level, _KEY, kept), warnings, file)


def _respell(fields: _Fields, file: Input) -> None:
    """Check the tiles, goals and colours, and spell each as the kit does."""
    kits.check_size(fields.height, fields.width, file.source, "width and height")
    cells = kits.grid(fields.height, fields.width)
    if len(fields.tiles) != len(cells):
        cause = f"has {len(fields.tiles):,} tiles, and the width and height need {len(cells)}"
        raise FileError.at(file.source, "tiles", cause)
    problems: list[Problem] = []
    fields.tiles = [
        respelt(tile, tiles.TYPES, f"tiles {cell}", problems)
        for cell, tile in zip(cells, fields.tiles, strict=True)
    ]
    fields.goals = [
        respelt(goal, goals.TYPES, item_place("goals", index), problems)
        for index, goal in enumerate(fields.goals)
    ]
    for index, colour in enumerate(fields.available_colors):
        try:
            fields.available_colors[index] = choose(colour, COLOURS.values(), "a colour")
        except ValueError as error:
            problems.append(Problem(item_place("availableColors", index), str(error)))
    if problems:
        raise FileError(file.source, problems)


def _letters(colours: list[str]) -> list[str]:
    return [colour[:1] for colour in colours]


def _supply(level: Level, chance: int) -> CoreSupply | None:
    wanted = sum(level.needed(one) for one in level.objectives if one.type is Goal.CORES)
    return CoreSupply(wanted) if chance > 0 and wanted > len(list(level.cells(CORE))) else None


def _write(level: Level, number: int | None) -> Written:
    warnings = list(kits.unheld(level))
    level = as_classic(level, warnings)
    kept = kits.kept(level, _KEY, _Kept, warnings)
    colours = _colour_names(level, warnings)

    notes, written = kits.CellNotes(), []
    for cell, held in kits.squares(level).items():
        own = kept.tiles.get(str(cell), {})
        if _intact([own], tiles.TYPES) and tiles.read(own)[0] == held:
            written.append(own)
        else:
            tile, lost = tiles.write(held, colours, kept.namespace)
            written.append(tile)
            notes.add(cell, lost)
    warnings += notes.warnings()

    aims = kept.goals
    if (
        aims is None
        or not _intact(aims, goals.TYPES)
        or goals.read(aims, level, []) != level.objectives
    ):
        aims = goals.write(level, written, colours, kept.namespace, warnings)
    chance = kept.chance
    if chance is None or bool(_supply(level, chance)) != bool(level.cores):
        chance = _CHANCE if level.cores else 0
        if level.cores:
            warnings.append(f"The kit drops collectables by chance; {chance}% is written.")
    scores = kits.write_stars(level, kept.scores, warnings)
    ids = (number, kept.id) if kept.id_is_file_number else (kept.id, number)
    data: dict[str, Any] = {
        "id": next((one for one in ids if one is not None), 1),
        "width": level.cols,
        "height": level.rows,
        "tiles": written,
        "limitType": "Time" if level.timed else "Moves",
        "limit": level.budget,
        "goals": aims,
        "availableColors": _available(level, colours, kept.colours, warnings),
        **{f"score{star}": score for star, score in enumerate(scores, 1)},
        "collectableChance": chance,
    }
    data |= {
        k: v
        for k, v in (_BOOSTERS if kept.unused is None else kept.unused).items()
        if k not in data
    }
    return Written(json.dumps(data, indent=4).encode("ascii") + b"\n", tuple(warnings))


def _intact(parts: list[Part | None], types: dict[str, Any]) -> bool:
    """The kept parts are in a level file, where anybody may have edited them."""
    problems: list[Problem] = []
    return [respelt(part, types, "", problems) for part in parts] == parts and not problems


def _colour_names(level: Level, warnings: list[str]) -> dict[str, str]:
    if len(level.kinds) > len(COLOURS):
        raise CannotHold(
            f"the kit has {len(COLOURS)} colours, and the level has {len(level.kinds)}"
        )
    spare = (name for kind, name in COLOURS.items() if kind not in level.kinds)
    names = {kind: COLOURS.get(kind) or next(spare) for kind in level.kinds}
    warnings += [
        f"The kit has no {level.look(kind).name}, so it is written as {name}."
        for kind, name in names.items()
        if kind not in COLOURS
    ]
    return names


def _available(
    level: Level, colours: dict[str, str], kept: list[str], warnings: list[str]
) -> list[str]:
    weights = {colours[k]: level.refill.weight(k) for k in level.kinds if level.refill.weight(k)}
    if weights == {colour: kept.count(colour) for colour in set(kept)}:
        return kept
    if len(set(weights.values())) > 1:
        warnings.append("The kit draws all colours equally often, so the weights are left out.")
    return sorted(weights)


FORMAT = Format(_KEY, "Candy Match 3 Kit", (".json",), _recognises, _read, _write, numbered=True)
