"""What other programs rely on. These lists may grow, and nothing may ever leave them."""

import inspect
import re
from dataclasses import fields, is_dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

from tilewright.editor.cli import commands
from tilewright.engine import Game, Level, Objective
from tilewright.solver import balance, simulate

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "data" / "formats"

# A function's parameters, or a class's attributes after its constructor's parameters.
API = {
    "levels": {
        "load": "(path)",
        "save": "(level, path)",
        "validate": "(level)",
        "FileError": "(path, problems)",
        "Pack": "(folder, name, entries, curve, bot, plays, seed, tolerance) "
        "level path_of target_of target_for rulebook",
        "load_pack": "(path)",
        "save_pack": "(pack)",
        "load_rulebook": "(path)",
        "save_rulebook": "(rulebook, path)",
        "read_picture": "(path)",
        "templates": "",
        "Format": "(key, title, suffixes, recognises, read, write)",
        "Input": "(data, source) text json rulebook",
        "Imported": "(level, warnings)",
        "Written": "(data, warnings)",
        "CannotHold": "",
    },
    "engine": {
        "Level": "(board, moves) seconds name notes kinds palette charges jelly locks "
        "refill cores rules objectives stars seed route "
        "target certificate rows cols timed budget with_budget stars_for rulebook placed flow "
        "tutorial under with_boosters",
        "Look": "(name, shape, colour, picture)",
        "Objective": "(type, count, kind, element, charge, partner)",
        "Goal": "COLLECT CORES SCORE CHARGES JELLY CRATES LOCKS MOSS "
        "DESTROY LAYERS DELIVER YIELD COVER FIRED PAIRS",
        "Charge": "ROW_BEAM COLUMN_BEAM BURST PRISM",
        "Refill": "(queues, then, weights, worth)",
        "CoreSupply": "(total, at_once, columns)",
        "Rules": "(charges, swap_cores, fall, seconds_per_move) holes opening draws "
        "slides clears dead ends boosters",
        "Game": "(level, seed, mode) "
        "position outcome moves_played moves_left legal_swaps play advance copy save restore "
        "step can_extend extend",
        "Move": "swap accepted before waves reshuffled end moves_left outcome",
        "Wave": "number matched cleared points after",
        "Mode": "CAMPAIGN ENDLESS TIMED DAILY RELAXED",
        "Cell": "(row, col) parse",
        "Swap": "(a, b) parse tap is_tap",
        "TutorialStep": "(action, caption, bright)",
        "Position": "board charges jelly locks worth score progress remaining placed",
        "Outcome": "PLAYING WON LOST STUCK RUNAWAY QUEUE_EMPTY EXPIRED",
        "Rulebook": "(elements) name preset kinds charges with_elements without "
        "with_charges shapes pairs earning scoring bonus rules",
        "PRESETS": "",
        "ChargeSort": "(id, effect) name art picture has_kind fired_by spared turned called",
        "Effect": "rows columns square diamond calls count turns waits seekers carries again quiet",
        "Pair": "(first, second, effect)",
        "Reward": "(shape, earns) aim points",
        "Earning": "keeper keeper_cleared once_a_wave fizzles",
        "Scoring": "tile blasted run earned fired multiplier most shapes_only collects_charged",
        "EndBonus": "points charges wins",
        "Element": "(id, layer) called",
        "Layer": "FLOOR BLOCK PIECE MARK COVER WALL",
        "Cause": "SHAPE_ON SHAPE_BESIDE BEAM BURST PRISM CLEAR_BESIDE KEY COUNT BARE",
        "Grip": "HOLDS TRAVELS STAYS",
        "Habit": "SPREADS MAKES COUNTS_DOWN",
        "Making": "(element, hits, amount, reach)",
        "Leaving": "(element, hits, charge, kind, around)",
        "Placed": "(element, cell, hits, kind, size, until) cells between edge",
        "place": "(level, placed)",
        "Flow": "gravity currents spawns conveyors exits portals",
        "Direction": "UP RIGHT DOWN LEFT",
        "Portal": "(entry, exit)",
        "Spawn": "(queue) weights tiles supplies",
        "Supply": "(element) charge hits every chance rising dealt keep most total shared",
    },
    "solver": {
        "simulate": "(level, plays, seed, bot, budget, mode, first, threads, watch, boosters)",
        "Simulation": "plays wins outcomes win_rate interval mean_score moves_played "
        "tiles_cleared reshuffles resolved_moves seconds curve",
        "balance": "(level, target, plays, seed, bot, threads, watch, on_curve, boosters)",
        "Balance": "reachable budget win_rate interval best_rate reason curve certificate apply",
        "hint": "(game)",
        "BotSpec": "(name, futures, skill, rollouts)",
        "Bot": "choose",
        "View": "position legal_swaps outcome imagine random",
        "Watch": "(on_progress) cancel",
        "Cancelled": "",
    },
}

PLAYING = "--plays --seed --bot --futures --skill --rollouts --threads --json"
ON_A_PACK = "--plays --seed --threads --cluster --json"
COMMANDS = {
    "check": "--plays --json",
    "simulate": f"--moves --mode --booster {PLAYING}",
    "balance": f"--target --write --calibration --booster {PLAYING}",
    "trace": "--route --seed --events --json",
    "prove": "--nodes --json",
    "mapping": "-o --output --json",
    "on-save": "-o --output --to --off --json",
    "import": "-o --output --overwrite --mapping --plugin --json",
    "convert": "--to -o --output --overwrite --mapping --plugin --json",
    "adopt": "--kit --write --json",
    "schema": "-o --output --rulebook --mapping --json",
    "elements": "--add --preset --json",
    "play": "",
    "analyse": f"--against --bots --play --write-stars {PLAYING}",
    "tune": f"--target --moves --by --edits --write {PLAYING}",
    "generate": "-o --output --count --target --size --symmetry --elements --objectives --kinds "
    f"--moves --like --keep --rulebook {PLAYING}",
    "calibrate": "--pack -o --output --numbering --column --plays --seed --threads --json",
    "train": "-o --output --method --steps --minutes --seeds --seed --reward --generated "
    "--rulebook --resume --threads --json",
    "compare": "--on --with --episodes --search-episodes --reward --seed --threads --picture "
    "--csv --json",
    "certify": f"--all --fit --keep-budgets --dry-run {ON_A_PACK}",
    "episode": "--pattern --curve --length --budgets --begin --json",
    "release": "--episode --undo --json",
    "rate": f"{ON_A_PACK} --calibration",
    "verify": ON_A_PACK,
    "diff": ON_A_PACK,
    "export": "-o --output --force --json",
    "report": "-o --output --calibration --json",
}

# The module that holds each stored format's version, and files as that version wrote them.
FORMATS = {
    "engine/saved_game.py": {1: ["game-1.json"], 2: ["game-2.json"]},
    "levels/formats/mapping/fields.py": {1: ["studio-1.mapping.json"]},
    "levels/on_save.py": {1: ["on-save-1.json"]},
    "levels/schema.py": {
        1: ["level-1.json"],
        2: ["level-2.json", "level-2-embedded.json", "level-2-flow.json", "level-2-charges.json"],
    },
    "levels/rulebook_file/schema.py": {1: ["rules"]},
    "levels/pack/manifest.py": {1: ["pack-1.json"], 2: ["pack-2.json", "pack-2-episodes.json"]},
    "levels/pack/places.py": {1: ["level.json.place"]},
    "levels/export_manifest.py": {1: ["export-1.zip"], 2: ["export-2.zip"]},
    "levels/attempts.py": {1: ["attempts.jsonl"], 2: ["attempts-2.jsonl", "player-run-2.json"]},
    "levels/saves.py": {
        1: ["player-records.json", "player-run-timed.json", "player-settings.json"]
    },
    "solver/calibration/stored.py": {1: ["players-1.calibration"], 2: ["players-2.calibration"]},
    "solver/learning/policy/arrays.py": {1: ["conv.policy"], 2: ["conv-2.policy"]},
    "solver/learning/runs.py": {1: ["experiment"]},
    "editor/features/painting/stamps.py": {1: ["stamp-1.json"], 2: ["stamp-2.json"]},
    "editor/features/files/recovery/drafts.py": {1: ["recovery-1.json"], 2: ["recovery-2.json"]},
}


def text_of(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("package", API)
def test_a_package_offers_these_names_and_the_manual_lists_them(package):
    assert set(import_module(f"tilewright.{package}").__all__) == set(API[package])
    manual = text_of(ROOT / "docs" / "api.md")
    (row,) = re.findall(rf"^\| `tilewright\.{package}` \|(.*)", manual, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", row)) == set(API[package])


@pytest.mark.parametrize(("package", "name"), [(p, name) for p in API for name in API[p]])
def test_a_public_name_keeps_its_parameters_and_attributes(package, name):
    thing = getattr(import_module(f"tilewright.{package}"), name)
    call, _, attributes = API[package][name].rpartition(")")
    if parameters := re.findall(r"\w+", call):
        assert list(inspect.signature(thing).parameters)[: len(parameters)] == parameters
    own = {field.name for field in fields(thing)} if is_dataclass(thing) else set()
    assert set(attributes.split()) <= own | set(dir(thing))


@pytest.mark.parametrize(("package", "name"), [(p, name) for p in API for name in API[p]])
def test_the_manual_says_what_is_kept_of_a_name(package, name):
    manual = text_of(ROOT / "docs" / "api.md").partition("## Reference")[2]
    (row,) = re.findall(rf"^\| `{name}\b(.*)", manual, re.MULTILINE)
    assert set(re.findall(r"\w+", API[package][name])) <= set(re.findall(r"\w+", row))


def test_an_objectives_type_may_be_its_word():
    level = Level(("1??", "???", "???"), 1, objectives=(Objective("crates"),))
    assert Game(level).position.remaining == (1,)
    with pytest.raises(ValueError, match="crate"):
        Objective("crate")


@pytest.mark.parametrize("measure", [simulate, partial(balance, target=0.5)])
def test_a_malformed_level_is_not_measured(measure):
    with pytest.raises(ValueError, match="board r1c1: 'r' is not a cell"):
        measure(Level(("r??", "???", "???"), 5))


def test_these_are_the_commands():
    assert set(commands.COMMANDS) == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_flags(name):
    spellings = {each for parameter in commands.build(name).params for each in parameter.opts}
    assert {each for each in spellings if each.startswith("-")} == set(COMMANDS[name].split())


@pytest.mark.parametrize("name", ["simulate", "balance"])
def test_the_defaults_are_a_thousand_plays_by_the_solver_on_every_core(name):
    defaults = {parameter.name: parameter.default for parameter in commands.build(name).params}
    assert [defaults[flag] for flag in ("plays", "bot", "threads")] == [1000, "solver", None]


def test_every_version_of_every_stored_format_has_a_sample():
    versions = {
        path.relative_to(ROOT).as_posix(): int(found[1])
        for package in ("engine", "levels", "solver", "editor")
        for path in (ROOT / package).rglob("*.py")
        if (found := re.search(r"^FORMAT\b.* = (\d+)$", text_of(path), re.MULTILINE))
    }
    assert {module: list(samples) for module, samples in FORMATS.items()} == {
        module: list(range(1, newest + 1)) for module, newest in versions.items()
    }
    listed = {name for samples in FORMATS.values() for names in samples.values() for name in names}
    assert listed == {path.name for path in SAMPLES.iterdir() if not path.name.startswith(".")}


def test_every_sample_is_opened_by_a_test():
    others = (path for path in (ROOT / "tests").rglob("test_*.py") if path != Path(__file__))
    opened = {
        name
        for path in others
        for name in re.findall(r'"formats" / f?"([^"]+)"', text_of(path))
        for name in (sample.name for sample in SAMPLES.glob(re.sub(r"\{\w+\}", "*", name)))
    }
    assert opened == {path.name for path in SAMPLES.iterdir() if not path.name.startswith(".")}
