"""What the game keeps for its player: settings, records, runs in progress and the attempt log."""

import itertools
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from tilewright.engine.mode import Mode, stars_earned
from tilewright.engine.position import Outcome
from tilewright.levels import attempts
from tilewright.levels.atomic import sweep_drafts, write_atomic
from tilewright.levels.attempts import Attempt
from tilewright.levels.errors import FileError, NewerVersion
from tilewright.levels.limits import MAX_MANIFEST
from tilewright.levels.text import check_version, convert, dump_json, parse_json, read_bytes

FORMAT = 1
DAYS_KEPT = 31

T = TypeVar("T")
_Count = Annotated[int, Meta(ge=0, lt=2**62)]
_SETTINGS, _RECORDS = "settings.json", "records.json"


class _Saved(msgspec.Struct, kw_only=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)]


class Settings(_Saved, kw_only=True):
    theme: Literal["system", "light", "dark"] = "system"
    speed: Annotated[float, Meta(ge=0.25, le=8)] = 1
    reduced_motion: bool = False
    open_all_levels: bool = False
    extra_moves: bool = True  # offered after running out
    keep_log: bool = True
    name: str = ""  # in the log


class LevelRecord(msgspec.Struct):
    passed: bool = False  # the next level is open: this one was won, or cannot be
    won: bool = False
    stars: Annotated[int, Meta(ge=0, le=3)] = 0
    score: _Count = 0  # the best win on the version with this hash
    level_hash: str = ""
    relaxed: bool = False  # finished in Relaxed


class DailyResult(msgspec.Struct):
    met: _Count
    objectives: _Count
    score: _Count


class Records(_Saved, kw_only=True):
    best: dict[Mode, _Count] = {}
    packs: dict[str, dict[str, LevelRecord]] = {}  # by pack, then by level file
    daily: dict[date, DailyResult] = {}

    def of_level(self, pack: str, file: str) -> LevelRecord:
        return self.packs.setdefault(pack, {}).setdefault(file, LevelRecord())

    def add(self, attempt: Attempt) -> None:
        """Adding an attempt twice changes nothing, so an interrupted save can be done again."""
        won = attempt.outcome is Outcome.WON
        if attempt.mode in (Mode.ENDLESS, Mode.TIMED):
            self.best[attempt.mode] = max(self.best.get(attempt.mode, 0), attempt.score)
        elif attempt.day is not None:
            # Everybody's board is the same, so only the first go at it is a result.
            result = DailyResult(attempt.met, len(attempt.level.objectives), attempt.score)
            self.daily.setdefault(attempt.day, result)
            oldest = attempt.day - timedelta(DAYS_KEPT - 1)
            self.daily = {day: kept for day, kept in sorted(self.daily.items()) if day >= oldest}
        elif won and attempt.mode is Mode.RELAXED:
            self.of_level(attempt.pack, attempt.file).relaxed = True
        elif won:
            record = self.of_level(attempt.pack, attempt.file)
            comparable = record.score if record.level_hash == attempt.level_hash else 0
            record.passed = record.won = True
            stars = stars_earned(attempt.level, attempt.score, attempt.extra_moves)
            record.stars = max(record.stars, stars)
            record.score, record.level_hash = max(comparable, attempt.score), attempt.level_hash


class Saves:
    """The files in one folder. No trouble with them stops the game: it is told to `report`.

    Every read goes to the disk, so that two windows do not undo each other's progress.
    """

    def __init__(self, folder: Path, report: Callable[[str], object]) -> None:
        self.folder = folder
        self.log = folder / f"attempts{attempts.SUFFIX}"
        self._report = report
        self._told: set[str] = set()
        self._protected: set[str] = set()  # files that must not be saved over
        self._unsaved: dict[str, str | None] = {}  # what the disk refused, for this session
        sweep_drafts(folder)

    def settings(self) -> Settings:
        return self._read(_SETTINGS, _parser(Settings)) or Settings(format=FORMAT)

    def save_settings(self, settings: Settings) -> None:
        self._write(_SETTINGS, dump_json(msgspec.to_builtins(settings)))

    def records(self) -> Records:
        return self._read(_RECORDS, _parser(Records)) or Records(format=FORMAT)

    def save_records(self, records: Records) -> bool:
        return self._write(_RECORDS, dump_json(msgspec.to_builtins(records, str_keys=True)))

    def run(self, mode: Mode, pack: str = "") -> Attempt | None:
        """The run in progress. There is one for each mode, and in it one for each pack."""
        attempt = self._read(_run_file(mode, pack), attempts.loads)
        if attempt is not None and attempt.outcome is not Outcome.PLAYING:
            self.finish(attempt)  # its last move was saved, and then the process died
            return None
        return attempt

    def save_run(self, attempt: Attempt, *, may_go_on: bool = False) -> None:
        """A loss that `may_go_on` is left to be finished, by the caller or by the next `run`."""
        self._write(_run_file(attempt.mode, attempt.pack), attempts.dumps(attempt))
        if attempt.outcome is not Outcome.PLAYING and not may_go_on:
            self.finish(attempt)

    def finish(self, attempt: Attempt) -> None:
        """Record and log an attempt that has ended or is given up, and forget its run."""
        name = _run_file(attempt.mode, attempt.pack)
        records = self.records()
        records.add(attempt)
        recorded = self.save_records(records)
        if attempt.route and self.settings().keep_log:
            self._try(self.log.name, lambda: attempts.append(attempt, self.log))
        if recorded:
            self._remove(name)
        else:
            self._unsaved[name] = None  # on disk it stays, to be recorded another day

    def set_aside_run(self, attempt: Attempt, cause: str) -> None:
        self._set_aside(_run_file(attempt.mode, attempt.pack), cause)

    def clear(self, *, log: bool) -> None:
        """Remove settings, records and runs. Saves that were set aside stay, as does all else."""
        runs = [path.name for mode in Mode for path in self.folder.glob(f"run-{mode}*.json")]
        self._protected.clear()
        self._unsaved.clear()
        for name in (_SETTINGS, _RECORDS, *runs, *([self.log.name] if log else [])):
            self._remove(name)

    def _read(self, name: str, parse: Callable[[bytes | str, Path], T]) -> T | None:
        path = self.folder / name
        if name in self._unsaved:
            text = self._unsaved[name]
            return None if text is None else parse(text, path)
        if name in self._protected or not path.is_file():
            return None
        try:
            return parse(read_bytes(path, MAX_MANIFEST), path)
        except NewerVersion:
            self._protected.add(name)
            self._report(
                f"{path} was saved by a newer Tilewright. It is left as it is, and what would "
                "go into it is kept only until you quit."
            )
        except FileError as error:
            self._set_aside(name, str(error.problems[0]))
        return None

    def _set_aside(self, name: str, cause: str) -> None:
        path = self.folder / name
        places = (self.folder / f"damaged-{number}-{name}" for number in itertools.count(1))
        aside = next(place for place in places if not place.exists())
        try:
            path.rename(aside)
        except OSError:
            self._protected.add(name)
            aside = path
        self._report(
            f"A save is damaged ({cause}). The game goes on without it, and keeps it as {aside}"
        )

    def _write(self, name: str, text: str) -> bool:
        if name not in self._protected and self._try(
            name, lambda: write_atomic(self.folder / name, text)
        ):
            self._unsaved.pop(name, None)
            return True
        self._unsaved[name] = text
        return False

    def _remove(self, name: str) -> None:
        path = self.folder / name
        if name not in self._protected and self._try(name, lambda: path.unlink(missing_ok=True)):
            self._unsaved.pop(name, None)
        else:
            self._unsaved[name] = None

    def _try(self, name: str, change: Callable[[], object]) -> bool:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            change()
        except OSError as error:
            if (cause := error.strerror or str(error)) not in self._told:
                self._told.add(cause)
                self._report(
                    f"{self.folder / name} cannot be saved: {cause}. You can play on, but "
                    "progress is kept only until you quit."
                )
            return False
        return True


def _run_file(mode: Mode, pack: str) -> str:
    key = "".join(filter(str.isalnum, pack))[:40]
    return f"run-{mode}-{key}.json" if key else f"run-{mode}.json"


def _parser(record: type[T]) -> Callable[[bytes | str, Path], T]:
    def parse(text: bytes | str, path: Path) -> T:
        data: Any = parse_json(text, path)
        check_version(data, path, FORMAT)
        return convert(data, record, path)

    return parse
