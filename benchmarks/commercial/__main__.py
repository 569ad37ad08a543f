"""`python -m benchmarks.commercial FOLDER [PART...]`; 1 means that a target was missed."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.commercial import files, playing, speed, tiers
from benchmarks.commercial.game import Game, imported
from benchmarks.figure import Figure

# A part gives its figures, each followed by the levels that are its exceptions.
PARTS: dict[str, Callable[[Game], Iterator[Figure | str]]] = {
    "whole": files.whole,
    "back": files.back,
    "check": playing.check,
    "win": playing.win,
    "tiers": tiers.tiers,
    "speed": speed.speed,
    "pace": speed.pace,
    "live": speed.live,
    "scale": speed.scale,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commercial")
    parser.add_argument("folder", type=Path, help="with levels.json or levels.json.xz")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--sample", type=int, metavar="N", help="levels for the slow parts")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the pack")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"there is no part named {', '.join(sorted(unknown))}")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        game = imported(given.folder, given.keep or Path(scratch), given.sample)
        if not game.imported:
            parser.error(f"no level was imported: {next(iter(game.errors), game.array)}")
        for part in given.parts or PARTS:
            print(f"\n{part}", flush=True)
            for line in PARTS[part](game):
                print(f"    {line}" if isinstance(line, str) else f"  {line}", flush=True)
                missed |= isinstance(line, Figure) and line.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
