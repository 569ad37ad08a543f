"""`python -m benchmarks [PART...]` prints figures beside their targets; 1 means one was missed."""

import argparse
import importlib
import sys

from tilewright.solver import warmup

SPEED = ("resolver", "balance", "live", "editor", "frames", "design", "campaign", "lab")
# These give the same figures on any machine, apart from the bots' times, and run only when named.
STRENGTH = (
    "bots",
    "crowd",
    "catalogue",
    "presets",
    "published",
    "landing",
    "fitting",
    "calibration",
    "conformance",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(SPEED + STRENGTH)}")
    parts = parser.parse_args().parts or SPEED
    if unknown := set(parts) - {*SPEED, *STRENGTH}:
        parser.error(f"there is no part named {', '.join(sorted(unknown))}")
    warmup.load()
    missed = False
    for part in parts:
        print(f"\n{part}", flush=True)
        for figure in importlib.import_module(f"benchmarks.{part}").measure():
            print(f"  {figure}", flush=True)
            missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
