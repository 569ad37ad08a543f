"""From the arguments to a subcommand, or to the editor."""

import atexit
import gc
import glob
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from tilewright.editor.cli import commands, console
from tilewright.editor.cli.runner import Status, error_line
from tilewright.solver.watch import Cancelled


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    console.tolerate_any_encoding()
    args = list(sys.argv[1:] if argv is None else argv)
    if os.name == "nt":
        args = _expand_wildcards(args)
    if argv is None and args and args[0] in commands.COMMANDS.keys() - {"play"}:
        _start_quickly()
    try:
        return _dispatch(args)
    except (KeyboardInterrupt, Cancelled):
        console.note("Cancelled.")
        return Status.CANCELLED
    except console.OutputClosed:
        return Status.OUTPUT_CLOSED
    except Exception as error:
        console.note(f"error: {error_line(error)}")
        return Status.UNUSABLE


def _dispatch(args: list[str]) -> int:
    import typer

    from tilewright.editor.cli.routing import program

    try:
        with console.results_only() if "--json" in args else nullcontext():
            status = program().main(args, prog_name="tilewright", standalone_mode=False)
    except typer.TyperException as error:
        command = f" {args[0]}" * (args[0] in commands.COMMANDS)
        console.note(f"error: {error.format_message()}\nSee `tilewright{command} --help`.")
        return Status.UNUSABLE
    if status == Status.CANCELLED:  # how typer passes on Ctrl-C
        raise Cancelled
    return int(status or Status.FINE)


def _start_quickly() -> None:
    # NumPy would start a thread for each core, which spins for a while and is never needed.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A third of a short command's time would go on searching Numba's modules for garbage.
    gc.set_threshold(200_000)  # more than starting allocates
    atexit.register(gc.freeze)


def _expand_wildcards(args: list[str]) -> list[str]:
    """Windows shells leave `levels/*.json` to the program."""
    return [
        found
        for arg in args
        for found in ("*" in arg and sorted(glob.glob(arg))) or [arg]  # noqa: PTH207
    ]
