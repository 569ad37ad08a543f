"""Between a Level and the JSON data of its file."""

import contextlib
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tilewright.engine.certificate import BotSpec, Certificate
from tilewright.engine.charge import charge_id
from tilewright.engine.elements import as_data
from tilewright.engine.grid import Cell
from tilewright.engine.level import (
    MAX_KINDS,
    MAX_SIDE,
    MIN_KINDS,
    CoreSupply,
    Level,
    Refill,
)
from tilewright.engine.objectives import CHARGE_GOALS, ELEMENT_GOALS, Goal
from tilewright.engine.palette import BUILT_IN, Look
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels import schema
from tilewright.levels.errors import FileError, Problem, Source, quote
from tilewright.levels.level_file import rules
from tilewright.levels.level_file.cell_names import move_name, read_move
from tilewright.levels.level_file.flow import flow_data, read_flow
from tilewright.levels.level_file.makes import read_makes
from tilewright.levels.level_file.placed import (
    objective_data,
    placed_data,
    read_objective,
    read_placed,
)
from tilewright.levels.level_file.tutorial import read_tutorial, tutorial_data
from tilewright.levels.level_file.validation import NEEDS_FORMAT_2, format_of, level_problems
from tilewright.levels.looks import read_look
from tilewright.levels.rulebook_file.data import is_rulebook_data, rulebook_data
from tilewright.levels.rulebook_file.differences import differences
from tilewright.levels.text.records import (
    check_version,
    field_place,
    folded,
    item_place,
    mend,
    stated_version,
)
from tilewright.levels.text.symbols import symbols as symbols

K = TypeVar("K")
V = TypeVar("V")

_SCHEMA_LINK = "$schema"  # an editor's pointer to the schema; it is kept among the foreign fields
_COLUMN = re.compile(r"c?(\d{1,4})", re.ASCII | re.IGNORECASE)
_PYTHON_BOT = re.compile(r".*\.py\w?:(.*)", re.IGNORECASE | re.DOTALL)
_NO_JELLY = "0.-_"
_LATER_RULES = {*schema.Rules2Fields.__struct_fields__} - {*schema.RulesFields.__struct_fields__}


def from_data(data: object, source: Source = "level", find: rules.Finder | None = None) -> Level:
    """The level in parsed JSON, or a FileError with all that is wrong with it.

    `find` opens a rulebook that it names by path. By default that is beside `source`.
    """
    if is_rulebook_data(data):
        raise FileError(source, "this is a rulebook, not a level; open a level or the pack instead")
    check_version(data, source, schema.FORMAT)
    stated, later = stated_version(data), later_field(data)
    if stated == 1 and later:
        raise FileError.at(source, later, f"this {NEEDS_FORMAT_2} at the top of the file")
    version = 2 if stated == 2 or later else 1
    fields, problems = _fields(data, version)
    if fields is not None:
        rulebook = CLASSIC
        if isinstance(fields, schema.Level2Fields):
            rulebook = rules.resolve(fields.rulebook, source, find, problems)
        unread = _fields_of(problems)
        level = _with_goal_kinds(_LevelBuilder(fields, problems).level(rulebook))
        problems += level_problems(level, unread | _fields_of(problems) & {"elements"}, version)
    if problems:
        raise FileError(source, problems)
    return level


def validate(level: Level) -> list[Problem]:
    """All that would keep a level built in code, or its rulebook, from being saved or played."""
    return _problems(level, _data(level, format_of(level)))


def checked_data(level: Level, path: Source) -> dict[str, Any]:
    """`to_data` of a level that has no problem. Raises FileError with those that it has."""
    data = _data(level, format_of(level))
    if problems := _problems(level, data):
        raise FileError(path, problems)
    named = rules.for_file(level, Path(path))
    if data["format"] == 2 and isinstance(named, str):
        # Spelling a level out is a good part of an import's time, so it is not done again.
        head = {key: data[key] for key in (_SCHEMA_LINK, "format") if key in data}
        return head | {"rulebook": named} | data
    return _with_rules(level, named)


def _problems(level: Level, data: dict[str, Any]) -> list[Problem]:
    record = schema.FIELDS[data["format"]]
    problems = []
    try:
        msgspec.convert(data, record)
    except msgspec.ValidationError as error:
        # A file may say "5" for 5, but nothing respells a level that is made in code.
        problems = mend(data, record)[1] or [Problem("", str(error))]
    try:
        return problems + list(level_problems(level))
    except TypeError:
        if not problems:
            raise
        return problems  # a value of the wrong type, which they name


def _fields_of(problems: Iterable[Problem]) -> set[str]:
    return {re.split(r"[.\[ ]", problem.place)[0] for problem in problems}


def later_field(data: object) -> str | None:
    """The first thing in a level that came with format 2."""
    if not isinstance(data, dict) or "board" not in data:
        return None
    for key in schema.LATER_FIELDS:
        if key in data:
            return key
    given = data.get("rules")
    for key, way in given.items() if isinstance(given, dict) else ():
        if key in _LATER_RULES or (key, folded(way)) == ("fall", "rest"):
            return f"rules.{key}"
    goals = data.get("objectives")
    for index, goal in enumerate(goals if isinstance(goals, list) else ()):
        if isinstance(goal, dict) and _is_later_goal(goal):
            return item_place("objectives", index)
    return None


def _is_later_goal(goal: dict[str, Any]) -> bool:
    if (measure := folded(goal.get("type"))) in CHARGE_GOALS:
        return measure != Goal.CHARGES or "charge" in goal
    return measure in ELEMENT_GOALS and "element" in goal


def _with_goal_kinds(level: Level) -> Level:
    """A kind that only a goal names joins the level and never falls. The checks then tell of it."""
    refill, spawns = level.refill, level.flow.spawns
    named = "".join([level.kinds, *level.board, *refill.queues.values(), *refill.weights])
    named += "".join(it.queue + "".join(it.weights or ()) for it in spawns.values())
    wanted = {objective.kind for objective in level.objectives}.difference(named)
    absent = [kind for kind in {**BUILT_IN, **level.palette} if kind in wanted]
    if not absent or not MIN_KINDS <= len(level.kinds) <= MAX_KINDS - len(absent):
        return level
    never = dict.fromkeys(absent, 0.0)
    spawns = {
        cell: spawn if spawn.weights is None else replace(spawn, weights={**spawn.weights, **never})
        for cell, spawn in spawns.items()
    }
    return replace(
        level,
        kinds=level.kinds + "".join(absent),
        refill=replace(refill, weights={**refill.weights, **never}),
        flow=replace(level.flow, spawns=spawns),
    )


def _fields(data: object, version: int) -> tuple[schema.LevelFields | None, list[Problem]]:
    record = schema.FIELDS[version]
    with contextlib.suppress(msgspec.ValidationError):
        return msgspec.convert(data, record), []
    mended, problems = mend(data, record)
    if mended is None:
        return None, problems
    try:
        stand_ins = {"format": version, "board": []}
        return msgspec.convert(stand_ins | mended, record), problems
    except msgspec.ValidationError as error:
        return None, [*problems, Problem("", str(error))]


def bot_spec(fields: schema.BotFields) -> BotSpec:
    return BotSpec(
        _inert(fields.name), fields.futures, fields.skill, fields.rollouts, fields.digest
    )


def bot_data(bot: BotSpec) -> dict[str, Any]:
    return _without(asdict(replace(bot, name=_inert(bot.name))), {})


def _inert(bot_name: str) -> str:
    """Opening a file must never run code, so it can tell of a Python bot but not point at one."""
    if ":" in bot_name and (found := _PYTHON_BOT.match(bot_name)):
        return "custom " + re.sub(r"\W", "_", found[1])
    return bot_name


class _LevelBuilder:
    """Reads the written names of cells, columns and swaps, and notes those that are none."""

    def __init__(self, fields: schema.LevelFields, problems: list[Problem]) -> None:
        self._fields, self._problems = fields, problems

    def level(self, rulebook: Rulebook) -> Level:
        given = self._fields
        board = tuple(filter(None, map(symbols, given.board)))
        palette = self._keyed("palette", given.palette, symbols)
        link = {} if given.schema is None else {_SCHEMA_LINK: given.schema}
        charges = self._keyed("charges", given.charges, Cell.parse)
        ways = msgspec.to_builtins(given.rules) if given.rules else {}
        later = given if isinstance(given, schema.Level2Fields) else None
        return Level(
            board=board,
            moves=given.moves,
            seconds=given.seconds,
            name=given.name,
            notes=given.notes,
            kinds=symbols(given.kinds),
            palette={kind: read_look(look) for kind, look in palette.items()},
            charges={cell: charge_id(charge) for cell, charge in charges.items()},
            jelly=self._jelly(board),
            locks=frozenset(self._parsed("locks", given.locks, Cell.parse)),
            refill=self._refill(given.refill) if given.refill else Refill(),
            cores=_cores(given.cores) if given.cores else None,
            rules=replace(rulebook.rules, **ways),
            objectives=tuple(map(read_objective, given.objectives)),
            stars=given.stars,
            seed=given.seed,
            route=tuple(self._parsed("route", given.route, partial(read_move, taps=bool(later)))),
            route_outcome=given.route_outcome.value if given.route_outcome else None,
            target=given.target,
            certificate=_certificate(given.certificate) if given.certificate else None,
            foreign=given.foreign | link,
            rulebook=rulebook,
            elements=read_placed(later.elements if later else [], rulebook, self._problems),
            flow=read_flow(later.flow if later else None, self._problems),
            makes=read_makes(later.makes if later else {}),
            lost=tuple(dict.fromkeys(later.lost if later else ())),
            budget_locked=later.budget_locked if later else False,
            fields=later.fields if later else {},
            tutorial=read_tutorial(later.tutorial if later else [], self._problems),
        )

    def _parsed(self, place: str, names: Iterable[str], parse: Callable[[str], K]) -> list[K]:
        parsed = []
        for index, name in enumerate(names):
            try:
                parsed.append(parse(name[:80]))
            except ValueError as error:
                self._problems.append(Problem(item_place(place, index), str(error)))
        return parsed

    def _keyed(self, place: str, given: Mapping[str, V], parse: Callable[[str], K]) -> dict[K, V]:
        parsed: dict[K, V] = {}
        for name, value in given.items():
            try:
                if (key := parse(name[:80])) in parsed:
                    raise ValueError("is given twice; keep one")
                parsed[key] = value
            except ValueError as error:
                self._problems.append(Problem(field_place(place, name), str(error)))
        return parsed

    def _refill(self, given: schema.RefillFields) -> Refill:
        queues = self._keyed("refill.queues", given.queues, _column)
        return Refill(
            {column: symbols(queue) for column, queue in queues.items()},
            given.then,
            self._keyed("refill.weights", given.weights, symbols),
            given.worth,
        )

    def _jelly(self, board: tuple[str, ...]) -> dict[Cell, int]:
        rows = list(filter(None, map(symbols, self._fields.jelly)))
        if not rows or not board:
            return {}
        if len(rows) != len(board):
            cause = f"has {len(rows):,} rows, and the board has {len(board):,}"
            self._problems.append(Problem("jelly", cause))
            return {}
        jelly = {}
        for row, (line, board_line) in enumerate(zip(rows[:MAX_SIDE], board, strict=False)):
            if len(line) != len(board_line):
                cause = f"has {len(line):,} digits, and the board's row has {len(board_line):,}"
                self._problems.append(Problem(f"jelly, row {row + 1}", cause))
                continue
            for col, digit in enumerate(line[:MAX_SIDE]):
                if "1" <= digit <= "9":
                    jelly[Cell(row, col)] = int(digit)
                elif digit not in _NO_JELLY:
                    cause = f"{quote(digit)} is not a number of layers"
                    self._problems.append(Problem(f"jelly {Cell(row, col)}", cause))
        return jelly


def _column(name: str) -> int:
    if not (found := _COLUMN.fullmatch("".join(name.split()))):
        raise ValueError(f"{quote(name)} is not a column; write it like c1")
    return int(found[1]) - 1


def _cores(given: schema.CoresFields) -> CoreSupply:
    columns = None if given.columns is None else tuple(column - 1 for column in given.columns)
    return CoreSupply(given.total, given.at_once, columns)


def _certificate(given: schema.CertificateFields) -> Certificate:
    fields: dict[str, Any] = {**msgspec.structs.asdict(given), "bot": bot_spec(given.bot)}
    return Certificate(**fields)


def to_data(level: Level, path: Source | None = None) -> dict[str, Any]:
    """The level as JSON data, in a fixed order and without what is at its default.

    It embeds the rules that the level uses, unless a file at `path` can name their file.
    """
    named = rules.used_by(level) if path is None else rules.for_file(level, Path(path))
    return _with_rules(level, named)


def own_data(level: Level) -> dict[str, Any]:
    """Its data in the newest format, with no word of its rulebook."""
    return _data(level, schema.FORMAT)


def _with_rules(level: Level, named: str | Rulebook) -> dict[str, Any]:
    return _data(level, 2, named) if isinstance(named, str) else embedding(level, named)


def embedding(level: Level, rulebook: Rulebook) -> dict[str, Any]:
    """The level's data, holding these rules, or naming the preset that they are."""
    if rulebook == CLASSIC:
        return _data(level, format_of(replace(level, rulebook=CLASSIC)))
    if rules.is_preset(rulebook):
        return _data(level, 2, rulebook.preset)
    return _data(level, 2) | {"rulebook": rulebook_data(rulebook)}  # last: the board stays in sight


def _data(level: Level, version: int, rulebook: str | None = None) -> dict[str, Any]:
    foreign = dict(sorted(level.foreign.items()))
    data = {
        _SCHEMA_LINK: foreign.pop(_SCHEMA_LINK, None),
        "format": version,
        "rulebook": rulebook,
        "name": level.name or None,
        "notes": level.notes or None,
        "kinds": level.kinds if level.kinds != Level.kinds else None,
        "palette": {
            kind: _without(asdict(level.palette[kind]), asdict(Look()))
            for kind in _in_order(level.palette, level.kinds)
        },
        "board": list(level.board),
        "charges": {str(cell): str(charge) for cell, charge in sorted(level.charges.items())},
        "jelly": jelly_rows(level) if level.jelly else None,
        "locks": [str(cell) for cell in sorted(level.locks)],
        "elements": placed_data(level),
        "flow": flow_data(level),
        "makes": as_data(dict(sorted(level.makes.items()))),
        "refill": _refill_data(level),
        "cores": level.cores and _cores_data(level.cores),
        "rules": differences(level.rules, level.rulebook.rules),
        "objectives": list(map(objective_data, level.objectives)),
        "moves": level.moves,
        "seconds": level.seconds,
        "budget_locked": level.budget_locked or None,
        "stars": level.stars,
        "seed": level.seed or None,
        "tutorial": tutorial_data(level),
        "route": [move_name(move, taps=version > 1) for move in level.route],
        "route_outcome": level.route_outcome and str(level.route_outcome),
        "target": level.target,
        "lost": level.lost,
        "fields": dict(sorted(level.fields.items())),
        "certificate": level.certificate and _certificate_data(level.certificate),
    }
    data = {key: value for key, value in _plain(data).items() if value not in (None, {}, [])}
    return data | {"foreign": foreign} if foreign else data


def jelly_rows(level: Level) -> list[str]:
    return [
        "".join(str(level.jelly.get(Cell(row, col), 0)) for col in range(len(line)))
        for row, line in enumerate(level.board)
    ]


def _refill_data(level: Level) -> dict[str, Any]:
    refill = level.refill
    data = {
        "queues": {f"c{column + 1}": queue for column, queue in sorted(refill.queues.items())},
        "then": refill.then,
        "weights": {kind: refill.weights[kind] for kind in _in_order(refill.weights, level.kinds)},
        "worth": refill.worth,
    }
    return _without(data, asdict(Refill()))


def _cores_data(cores: CoreSupply) -> dict[str, Any]:
    columns = None if cores.columns is None else [column + 1 for column in cores.columns]
    return _without(asdict(cores) | {"columns": columns}, {"at_once": CoreSupply.at_once})


def _certificate_data(certificate: Certificate) -> dict[str, Any]:
    return _without(asdict(certificate) | {"bot": bot_data(certificate.bot)}, {})


def _in_order(letters: Iterable[str], kinds: str) -> list[str]:
    return sorted(letters, key=lambda kind: (kind not in kinds, kinds.find(kind), kind))


def _without(data: dict[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Less the fields that are at their default, which is None unless it is given."""
    return {key: value for key, value in data.items() if value != defaults.get(key)}


def _plain(value: Any) -> Any:
    """Equal levels give equal bytes: 2.0 is written as 2, and numpy's numbers as Python's."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "item"):
        value = value.item()
    return int(value) if isinstance(value, float) and value.is_integer() else value
