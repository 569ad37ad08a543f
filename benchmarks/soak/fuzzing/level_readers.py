"""The readers of levels and rulebooks, ours and other programs'."""

import contextlib
import gzip
import json
import shutil
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.soak.fuzzing.reader import DATA, Reader, must_open, stored, workbook

if TYPE_CHECKING:
    from tilewright.engine import Level


def _any_level(path: Path) -> None:
    """What is read must also save, open again the same, and be written in other formats."""
    from tilewright.levels.formats import WRITABLE, read_data, read_file
    from tilewright.levels.formats.base import CannotHold
    from tilewright.levels.level_file import dumps, loads

    to = list(WRITABLE.values())[path.stat().st_size % len(WRITABLE)]  # one is slow enough
    assert to.write is not None
    for level in (one.level for one in read_file(path)):
        with must_open():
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

    shutil.copytree(DATA / "formats" / "rules", path.parent / "rules")
    level, copy = load(path), path.parent / "drafts" / "copy.json"
    copy.parent.mkdir()
    with must_open():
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
    with must_open():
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
    """What is accepted must be safe to draw."""
    from PySide6.QtGui import QGuiApplication

    from tilewright.editor.ui.art.raster import sprite_image
    from tilewright.levels import read_picture
    from tilewright.resources.art import studio

    picture = read_picture(path)
    QGuiApplication.instance() or QGuiApplication(["fuzz", "-platform", "offscreen"])
    assert studio.proportion(picture) > 0
    if sprite := studio.sprite(picture, (0, 0, 100, 100)):
        sprite_image(sprite, 40)


def _adopted(path: Path) -> None:
    """A level that an earlier version imported from a kit, moved to that kit's preset."""
    from tilewright.levels import load
    from tilewright.levels.formats import KITS, adopted

    level = load(path)
    for kit in (kit for key, kit in KITS.items() if key in level.foreign):
        adopted(level, kit, path)


def _array(path: Path) -> None:
    from tilewright.engine.rulebook import CLASSIC
    from tilewright.levels.formats import levels_listed

    for listed in levels_listed(path, lambda: CLASSIC)[:3]:
        listed.read()


def _arrays() -> list[bytes]:
    record = stored("imports/saga.json")()[0]
    return [b"[%s,%s]" % (record, record)]


def _pasted(path: Path) -> None:
    from tilewright.levels.formats import read_grid

    rows = read_grid(path.read_bytes().decode(errors="replace"), path)
    assert len(set(map(len, rows))) == 1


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
    return [*stored("formats/level-2-flow.json")(), json.dumps(faulty).encode()]


def _flow_maps() -> list[bytes]:
    from tilewright.levels.formats import WRITABLE
    from tilewright.levels.level_file import loads

    write = WRITABLE["tmj"].write
    assert write is not None
    return [write(loads(sample), None).data for sample in _flows()]


def _lessons() -> list[bytes]:
    """With all that a level in format 2 can have besides its board."""
    level = {
        "format": 2,
        "rulebook": "modern",
        "kinds": "ROYGB",
        "palette": {"R": {"name": "Cherry", "shape": "ring", "colour": "#c00"}},
        "board": ["RRG??", "??R??", "?????"],
        "refill": {"queues": {"c1": "GB"}, "weights": {"R": 2}},
        "cores": {"total": 1, "columns": [5]},
        "rules": {"boosters": ["row_beam"]},
        "moves": 8,
        "lost": ["a frog"],
        "fields": {"music": "calm", "coins": 3},
        "tutorial": [{"action": "r2c3-r1c3", "caption": "Swap.", "bright": ["r1c1:r1c3"]}],
    }
    return [json.dumps(level).encode()]


def _ruled_maps(key: str) -> list[bytes]:
    from tilewright.levels import load
    from tilewright.levels.formats import WRITABLE

    write = WRITABLE[key].write
    assert write is not None
    return [write(load(DATA / "formats" / "level-2-embedded.json"), None).data]


_OURS = stored("formats/level-1.json", "levels/conservatory.json", "levels/bench-jelly.json")

LEVEL_READERS = {
    "level": Reader(_any_level, _OURS),
    "level-played": Reader(_played_level, _OURS),
    "level-2": Reader(_ruled_level, stored("formats/level-2*.json")),
    "flow": Reader(_any_level, _flows),
    "flow-played": Reader(_played_level, _flows),
    "flow-map": Reader(_any_level, _flow_maps),
    "rulebook": Reader(_rulebook, stored("formats/rules/*.json")),
    "picture": Reader(_picture, stored("formats/rules/pictures/*")),
    "jelly-garden": Reader(_any_level, stored("imports/jelly-garden.txt")),
    "candy-kit": Reader(_any_level, stored("imports/candy-kit.json")),
    "saga": Reader(_any_level, stored("imports/saga.json")),
    "cookie-crunch": Reader(_any_level, stored("imports/cookie-crunch.json")),
    "text": Reader(_any_level, stored("imports/board.*")),
    "paste": Reader(_pasted, stored("imports/board.*")),
    "workbook": Reader(_any_level, lambda: [workbook(stored("imports/board.csv")()[0].decode())]),
    "tmx": Reader(_any_level, stored("imports/*.tmx")),
    "tiled-json": Reader(_any_level, stored("imports/*.tmj")),
    "tutorial": Reader(_any_level, _lessons),
    "tutorial-played": Reader(_played_level, _lessons),
    "rulebook-map": Reader(_any_level, lambda: _ruled_maps("tmj") + _ruled_maps("tmx")),
    "kit-adopted": Reader(_adopted, stored("imports/release/*")),
    "saga-array": Reader(_array, _arrays),
    "saga-packed": Reader(_array, lambda: [gzip.compress(it, mtime=0) for it in _arrays()], "a.gz"),
}
