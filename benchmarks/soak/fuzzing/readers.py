"""Every reader of files, with the samples that its fuzzing starts from.

Imports are inside the functions, so that a worker instruments only what its reader uses.
"""

import contextlib
import io
import json
import shutil
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tilewright.engine import Level

_DATA = Path(__file__).parents[3] / "tests" / "data"


class Reader(NamedTuple):
    read: Callable[[Path], object]  # may raise FileError
    samples: Callable[[], list[bytes]]
    file: str = "input"


def _stored(*patterns: str) -> Callable[[], list[bytes]]:
    return lambda: [path.read_bytes() for one in patterns for path in sorted(_DATA.glob(one))]


def _any_level(path: Path) -> None:
    """What is read must also save, open again the same, and be written in other formats."""
    from tilewright.levels.formats import WRITABLE, read_data, read_file
    from tilewright.levels.formats.base import CannotHold
    from tilewright.levels.level_file import dumps, loads

    to = list(WRITABLE.values())[path.stat().st_size % len(WRITABLE)]  # one is slow enough
    assert to.write is not None
    for level in (one.level for one in read_file(path)):
        with _must_open():
            assert _alike(loads(dumps(level).encode()), level)
            with contextlib.suppress(CannotHold):
                back = read_data(to.write(level, 1).data, to.key)[0].level
                if to.key == "tmx" and "tiled" in level.foreign:
                    # XML has only text for a studio's property whose value is not of its type.
                    back = replace(back, foreign={**back.foreign, "tiled": level.foreign["tiled"]})
                whole = not (to.numbered or to.key.startswith("saga"))
                assert not whole or _alike(back, level), f"{to.key}: {_changes(level, back)}"


def _changes(level: "Level", back: "Level") -> list[tuple[object, object]]:
    pairs = ((getattr(level, it.name), getattr(back, it.name)) for it in fields(level))
    return [(was, now) for was, now in pairs if was != now]


def _alike(back: "Level", level: "Level") -> bool:
    """A level travels with the rules that it uses, but not with other elements or all pictures."""
    from tilewright.engine.identity import play_hash

    return replace(back, rulebook=level.rulebook) == level and play_hash(back) == play_hash(level)


def _played_level(path: Path) -> None:
    """The compiled rules check nothing, so whatever loads must be safe to play."""
    from tilewright.engine.game import Game, UnplayableLevel
    from tilewright.levels import load
    from tilewright.solver.checks import static_problems

    level = load(path)
    static_problems(level)
    with contextlib.suppress(UnplayableLevel):
        game = Game(level)
        for swap in (*level.route[:3], *game.legal_swaps()[:1]):
            game.advance(swap)


def _ruled_level(path: Path) -> None:
    """A level in format 2, beside the rulebook that it may name."""
    from tilewright.levels import load, save
    from tilewright.levels.rulebook_file import picture_faults

    shutil.copytree(_DATA / "formats" / "rules", path.parent / "rules")
    level, copy = load(path), path.parent / "drafts" / "copy.json"
    copy.parent.mkdir()
    with _must_open():
        save(level, copy)
        assert load(copy) == level or picture_faults(level.rulebook)  # a cause does not travel
    _played_level(path)


def _rulebook(path: Path) -> None:
    """What is read must be written the same, and its elements and charges be safe to play."""
    from tilewright.engine import Cell, Game, Level, Placed, place
    from tilewright.engine.game import UnplayableLevel
    from tilewright.levels import load_rulebook, validate
    from tilewright.levels.rulebook_file import picture_faults, rulebook_data, rulebook_from_data

    rulebook = load_rulebook(path)
    with _must_open():
        again = rulebook_from_data(rulebook_data(rulebook))
    assert again == rulebook or picture_faults(rulebook)  # a fault's cause does not travel
    placed = (
        Placed(
            each.id, Cell(*divmod(5 * n % 64, 8)), each.hits, "R" * each.by_kind or None, each.size
        )
        for n, each in enumerate(rulebook)
    )
    charges = {Cell(*divmod(62 - n, 8)): each for n, each in enumerate(rulebook.charges)}
    level = place(Level(("????????",) * 8, 10, rulebook=rulebook, charges=charges), *placed)
    if not validate(level):
        with contextlib.suppress(UnplayableLevel):
            game = Game(level)
            for swap in game.legal_swaps()[-8:]:  # the last are among the charges
                game.copy().advance(swap)


def _picture(path: Path) -> None:
    from tilewright.levels import read_picture

    read_picture(path)


@contextlib.contextmanager
def _must_open() -> Iterator[None]:
    from tilewright.levels import FileError

    try:
        yield
    except FileError as error:
        raise AssertionError(f"what was written cannot be read: {error}") from error


def _mapped(path: Path) -> None:
    """A studio's file goes back the same, and can be edited and drafted for."""
    from tilewright.levels import CannotHold, FileError, Input
    from tilewright.levels.formats.mapping import Survey, as_format, load_mapping, preview
    from tilewright.levels.formats.mapping.drafting import filled, sight_of

    file = Input(path.read_bytes(), path)
    for mapping in map(load_mapping, sorted(_DATA.glob("mappings/*.mapping.json"))):
        known = as_format(mapping)
        assert known.read is not None and known.write is not None
        with contextlib.suppress(FileError, CannotHold):
            for level in (one.level for one in known.read(file)) if known.recognises(file) else ():
                assert Input(known.write(level, None).data, path).text == file.text
                known.write(replace(level, board=(*level.board, "?" * level.cols)[-16:]), None)
    survey = Survey([file])
    draft = filled(survey, survey.draft()).mapping
    sight_of(draft, file)
    preview(draft, file)


def _studio_files() -> list[bytes]:
    paths = sorted(_DATA.glob("mappings/*"))
    return [path.read_bytes() for path in paths if ".mapping" not in path.name]


def _mapping(path: Path) -> None:
    from tilewright.engine import Level
    from tilewright.levels import CannotHold, Input
    from tilewright.levels.formats.mapping import as_format, load_mapping

    known = as_format(mapping := load_mapping(path))
    assert known.read is not None and known.write is not None
    with contextlib.suppress(CannotHold):
        known.write(Level(("RG?1", "?B.?", "????"), 5), None)
    known.read(Input("\n".join(mapping.template).encode(errors="replace"), path))


def _pasted(path: Path) -> None:
    from tilewright.levels.formats import read_grid

    rows = read_grid(path.read_bytes().decode(errors="replace"), path)
    assert len(set(map(len, rows))) == 1


def _pack(path: Path) -> None:
    from tilewright.levels.pack import dumps, load_pack

    pack = load_pack(path)
    dumps(pack).encode()
    for index in range(len(pack.entries)):
        assert 0 <= (pack.target_of(index) or 0) <= 1
        pack.level(index)


def _placed(path: Path) -> None:
    (path.parent / "pack.json").write_bytes(_stored("formats/pack-2-episodes.json")()[0])
    _pack(path.parent)


def _export(path: Path) -> None:
    from tilewright.solver.campaign.checksums import check_export

    _pack(path)
    check_export(path)


def _player(path: Path) -> None:
    from tilewright.engine import Mode
    from tilewright.levels.saves import Saves

    saves = Saves(path.parent, lambda _notice: None)
    saves.settings()
    saves.records()
    saves.run(Mode.TIMED)


def _saved_level(charged: bool) -> "Level":
    from tilewright.engine import Goal, Level, Objective
    from tilewright.engine.presets import PRESETS

    level = Level(("????????",) * 8, 10)
    if not charged:
        return level
    level = replace(level.under(PRESETS["saga"]), objectives=(Objective(Goal.FIRED, 9),))
    return level.with_boosters(*level.rulebook.charges)


def _saved_game(path: Path) -> None:
    from tilewright.engine import Game
    from tilewright.levels import FileError
    from tilewright.levels.text import read_json

    saved = read_json(path)
    try:
        game = Game.restore(_saved_level(b"fish" in path.read_bytes()), saved)
    except ValueError as error:
        raise FileError(path, str(error)) from None
    for swap in game.legal_swaps()[:1]:
        game.play(swap)


def _saved_games() -> list[bytes]:
    from tilewright.engine import Game
    from tilewright.levels.text import dump_json

    return [dump_json(Game(_saved_level(charged)).save()).encode() for charged in (False, True)]


def _log(path: Path) -> None:
    from tilewright.levels.attempts import read_log, tally

    tally([read_log(path)])


def _stamp(path: Path) -> None:
    from tilewright.editor.features.painting.stamps import loads

    loads(path.read_bytes(), path)


def _recovery(path: Path) -> None:
    from tilewright.editor.features.files.recovery.drafts import read_draft

    read_draft(path)


def _telemetry(path: Path) -> None:
    from tilewright.solver.calibration.telemetry import read_telemetry

    read_telemetry(path)


def _calibration(path: Path) -> None:
    from tilewright.solver.calibration.stored import load_calibration

    load_calibration(path)


def _policy(path: Path) -> None:
    from tilewright.solver.learning.policy.file import load_policy

    load_policy(path)


def _training_run(path: Path) -> None:
    from tilewright.solver.learning.runs import Run

    Run.open(path.parent)


_TELEMETRY = (
    "player_id,dt,level,num_attempts,num_success\n7,2026-01-02,1,3,1\n8,2026-01-02,2,5,0\n",
    "Week 3\nlevel;attempts;win rate\n1;1 200;62,5%\n2;900;0,4\n",
)


def _workbook(table: str) -> bytes:
    import openpyxl

    book, stream = openpyxl.Workbook(), io.BytesIO()
    for line in table.splitlines():
        book.worksheets[0].append(
            [int(cell) if cell.isdigit() else cell for cell in line.split(",")]
        )
    book.save(stream)
    return stream.getvalue()


def _flows() -> list[bytes]:
    """The stored sample, and a small level with each fault that can be saved."""
    flow = {
        "gravity": "left",
        "currents": {"right": ["r1c1"]},
        "portals": ["r2c1 > ?", "? > r2c4"],
        "conveyors": ["r3c1:r3c3", "r4c2:r3c2"],
        "exits": [],
    }
    faulty = {"format": 2, "board": ["????"] * 4, "flow": flow, "moves": 5}
    return [*_stored("formats/level-2-flow.json")(), json.dumps(faulty).encode()]


def _flow_maps() -> list[bytes]:
    from tilewright.levels.formats import WRITABLE
    from tilewright.levels.level_file import loads

    write = WRITABLE["tmj"].write
    assert write is not None
    return [write(loads(sample), None).data for sample in _flows()]


_OURS = _stored("formats/level-1.json", "levels/conservatory.json", "levels/bench-jelly.json")

READERS = {
    "level": Reader(_any_level, _OURS),
    "level-played": Reader(_played_level, _OURS),
    "level-2": Reader(_ruled_level, _stored("formats/level-2*.json")),
    "flow": Reader(_any_level, _flows),
    "flow-played": Reader(_played_level, _flows),
    "flow-map": Reader(_any_level, _flow_maps),
    "rulebook": Reader(_rulebook, _stored("formats/rules/*.json")),
    "picture": Reader(_picture, _stored("formats/rules/pictures/*")),
    "jelly-garden": Reader(_any_level, _stored("imports/jelly-garden.txt")),
    "candy-kit": Reader(_any_level, _stored("imports/candy-kit.json")),
    "saga": Reader(_any_level, _stored("imports/saga.json")),
    "cookie-crunch": Reader(_any_level, _stored("imports/cookie-crunch.json")),
    "text": Reader(_any_level, _stored("imports/board.*")),
    "paste": Reader(_pasted, _stored("imports/board.*")),
    "workbook": Reader(_any_level, lambda: [_workbook(_stored("imports/board.csv")()[0].decode())]),
    "tmx": Reader(_any_level, _stored("imports/*.tmx")),
    "tiled-json": Reader(_any_level, _stored("imports/*.tmj")),
    "mapped": Reader(_mapped, _studio_files),
    "mapping": Reader(_mapping, _stored("mappings/*.mapping.json")),
    "manifest": Reader(_pack, _stored("formats/pack-*.json"), "pack.json"),
    "place": Reader(_placed, _stored("formats/*.place"), "level.json.place"),
    "export": Reader(_export, _stored("formats/export-1.zip"), "pack.zip"),
    "settings": Reader(_player, _stored("formats/player-settings.json"), "settings.json"),
    "records": Reader(_player, _stored("formats/player-records.json"), "records.json"),
    "run": Reader(_player, _stored("formats/player-run-*.json"), "run-timed.json"),
    "saved-game": Reader(_saved_game, _saved_games),
    "log": Reader(_log, _stored("formats/attempts*.jsonl")),
    "stamp": Reader(_stamp, _stored("formats/stamp-1.json")),
    "recovery": Reader(_recovery, _stored("formats/recovery-*.json")),
    "telemetry": Reader(
        _telemetry, lambda: [*map(str.encode, _TELEMETRY), _workbook(_TELEMETRY[0])]
    ),
    "calibration": Reader(_calibration, _stored("formats/*.calibration")),
    "policy": Reader(_policy, _stored("formats/experiment/*/trained.policy")),
    "training-run": Reader(_training_run, _stored("formats/experiment/*/run.json"), "run.json"),
}
