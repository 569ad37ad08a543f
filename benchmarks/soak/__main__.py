"""`python -m benchmarks.soak [--scale 0.01] [--seed N] [PART...]`. Exits 1 if any part fails."""

import argparse
import math
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path

_FOLDER = Path(__file__).parent


def parts() -> list[str]:
    """The modules here that define `run`, found without importing them."""
    names = sorted(path.stem for path in _FOLDER.glob("[!_]*.py"))
    return [name for name in names if "\ndef run(" in (_FOLDER / f"{name}.py").read_text("utf-8")]


def main(argv: list[str] | None = None) -> int:
    known = parts()
    parser = argparse.ArgumentParser("python -m benchmarks.soak", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: {', '.join(known)}")
    parser.add_argument("--scale", type=float, default=1, help="the share of the full size to run")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    if unknown := sorted(set(args.parts) - set(known)):
        parser.error(f"there is no part {unknown[0]!r}; choose from {', '.join(known)}")
    if not 0 < args.scale < math.inf or args.seed < 0:
        parser.error("the scale must be above 0, and the seed at least 0")

    failed = False
    for name in args.parts or known:
        began = time.monotonic()
        try:
            summary = import_module(f"{__package__}.{name}").run(args.scale, args.seed)
        except Exception:
            traceback.print_exc()
            failed = True
            summary = f"FAILED; repeat with --scale {args.scale:g} --seed {args.seed} {name}"
        print(f"{name} ({time.monotonic() - began:,.0f} s): {summary}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
