"""Every reader of files. Those of packs, players and measurements are here."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.soak.fuzzing.level_readers import LEVEL_READERS
from benchmarks.soak.fuzzing.mapping_readers import MAPPING_READERS
from benchmarks.soak.fuzzing.reader import Reader, must_open, stored, workbook

if TYPE_CHECKING:
    from tilewright.engine import Level


def _pack(path: Path) -> None:
    """Its manifest must be written as one that opens, and its episodes be fit to edit."""
    from tilewright.engine import Level
    from tilewright.levels.pack import arranging, dumps, load_pack, manifest, studio_fields

    pack = load_pack(path)
    studio_fields.fields_text(Level(("???",) * 3, 5, fields={"music": 7}), pack.fields)
    with must_open():
        manifest.parse(dumps(pack).encode(), path)
    if pack.episodes:
        dumps(arranging.shifted_episode(pack, pack.episodes[0].name, 1))
    assert all(0 <= (pack.target_of(at) or 0) <= 1 for at in range(len(pack.entries)))
    for index in range(len(pack.entries)):
        pack.level(index)


def _placed(path: Path) -> None:
    (path.parent / "pack.json").write_bytes(stored("formats/pack-2-episodes.json")()[0])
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


READERS = {
    **LEVEL_READERS,
    **MAPPING_READERS,
    "manifest": Reader(_pack, stored("formats/pack-*.json"), "pack.json"),
    "episodes": Reader(_pack, stored("formats/pack-2-episodes.json"), "pack.json"),
    "place": Reader(_placed, stored("formats/*.place"), "level.json.place"),
    "export": Reader(_export, stored("formats/export-*.zip"), "pack.zip"),
    "settings": Reader(_player, stored("formats/player-settings.json"), "settings.json"),
    "records": Reader(_player, stored("formats/player-records.json"), "records.json"),
    "run": Reader(_player, stored("formats/player-run-*.json"), "run-timed.json"),
    "saved-game": Reader(_saved_game, _saved_games),
    "log": Reader(_log, stored("formats/attempts*.jsonl")),
    "stamp": Reader(_stamp, stored("formats/stamp-*.json")),
    "recovery": Reader(_recovery, stored("formats/recovery-*.json")),
    "telemetry": Reader(
        _telemetry, lambda: [*map(str.encode, _TELEMETRY), workbook(_TELEMETRY[0])]
    ),
    "calibration": Reader(_calibration, stored("formats/*.calibration")),
    "policy": Reader(_policy, stored("formats/experiment/*/trained.policy", "formats/*.policy")),
    "training-run": Reader(_training_run, stored("formats/experiment/*/run.json"), "run.json"),
}
