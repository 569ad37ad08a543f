"""The Candy Match 3 Kit's N.json."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from tilewright.engine.level import Level
from tilewright.engine.presets.kits import CANDY_KIT
from tilewright.levels.errors import FileError, Problem
from tilewright.levels.formats import kits
from tilewright.levels.formats.base import CannotHold, Format, Imported, Input, Written, checked
from tilewright.levels.formats.candy_kit import adopting, goals, play, tiles
from tilewright.levels.formats.candy_kit.kept import KEY, Kept, kept_by
from tilewright.levels.formats.candy_kit.names import COLOURS, NAMESPACE, Part, respelt
from tilewright.levels.formats.kit_losses import losses
from tilewright.levels.formats.stand_ins import with_stand_ins
from tilewright.levels.text.records import choose, convert_keeping, item_place

_DIFFERS = (
    "It plays by the candy-kit preset. The kit differs in small ways: it judges the last move "
    "after two waves, makes special candies plain on a dead board, and counts twice what a colour "
    "bomb turns."
)
_BONUS = "awardSpecialCandies"
_BOOSTERS = {
    _BONUS: False,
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
        kits.lay_out(contents, CANDY_KIT),
        moves=None if timed else fields.limit,
        seconds=fields.limit if timed else None,
        stars=kits.read_stars(scores),
        objectives=goals.read(fields.goals, warnings),
        lost=kits.lost(goals.unknown(fields.goals), *map(tiles.unknown, fields.tiles)),
    )
    level = kits.with_kinds(level, [colour[:1] for colour in fields.available_colors])
    level = play.set_up(level, fields.collectable_chance, warnings)
    if unused.get(_BONUS) is True:
        warnings.append("The kit's end bonus is not played. It changes only the stars of a win.")
    if unused:
        warnings.append(f"Kept for export, with no effect here: {', '.join(unused)[:200]}.")
    warnings += [*kits.oddities(level, scores), _DIFFERS]
    kept = Kept(
        preset=True,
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
    return checked(kits.keeping(level, KEY, kept), warnings, file)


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


def _write(given: Level, number: int | None) -> Written:
    warnings: list[str] = []
    kept = kept_by(given, warnings)
    flat = with_stand_ins(given, CANDY_KIT, warnings)
    level = adopting.in_kits_words(flat, kept, warnings)
    for goal, _ in adopting.overdrawn(flat, level):
        warnings.append(f"{adopting.too_many(level, goal)}, so it cannot be won there.")
    colours = _colour_names(given, warnings)

    notes, written = kits.CellNotes(), []
    for cell, held in kits.squares(level).items():
        if str(cell) in kept.tiles and tiles.read(own := kept.tiles[str(cell)])[0] == held:
            written.append(own)
        else:
            tile, lost = tiles.write(held, colours, kept.namespace)
            written.append(tile)
            notes.add(cell, lost)
    warnings += notes.warnings()

    scores = kits.write_stars(level, kept.scores, warnings)
    ids = (number, kept.id) if kept.id_is_file_number else (kept.id, number)
    data: dict[str, Any] = {
        "id": next((one for one in ids if one is not None), 1),
        "width": level.cols,
        "height": level.rows,
        "tiles": written,
        "limitType": "Time" if level.timed else "Moves",
        "limit": level.budget,
        "goals": goals.write(level, kept.goals, colours, kept.namespace),
        "availableColors": _available(level, colours, kept.colours, warnings),
        **{f"score{star}": score for star, score in enumerate(scores, 1)},
        "collectableChance": adopting.chance_for(given, kept, warnings),
    }
    data |= {
        k: v
        for k, v in (_BOOSTERS if kept.unused is None else kept.unused).items()
        if k not in data
    }
    text = json.dumps(data, indent=4).encode("ascii") + b"\n"
    return Written(text, (*losses(given, _read(Input(text, KEY))[0].level), *warnings))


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


FORMAT = Format(
    KEY,
    "Candy Match 3 Kit",
    (".json",),
    _recognises,
    _read,
    _write,
    numbered=True,
    adopt=adopting.adopt,
)
