"""From the arguments to a subcommand, or to the editor."""

import atexit
import difflib
import gc
import glob
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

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
    match args:
        case [name, *rest] if name in commands.COMMANDS:
            return _run_command(name, rest)
        case ["--help" | "-h" | "help", name] if name in commands.COMMANDS:
            return _run_command(name, ["--help"])
        case ["--help" | "-h" | "help", *_]:
            console.say(_overview())
            return Status.FINE
        case ["--version"]:
            from importlib.metadata import version

            console.say(f"tilewright {version('tilewright')}")
            return Status.FINE
    return _open_editor(args)


def _run_command(name: str, args: list[str]) -> int:
    import typer

    try:
        with console.results_only() if "--json" in args else nullcontext():
            status = commands.build(name).main(
                args, prog_name=f"tilewright {name}", standalone_mode=False
            )
    except typer.TyperException as error:
        console.note(f"error: {error.format_message()}\nSee `tilewright {name} --help`.")
        return Status.UNUSABLE
    if status == Status.CANCELLED:  # how typer passes on Ctrl-C
        raise Cancelled
    return int(status or Status.FINE)


def _open_editor(args: list[str]) -> int:
    files = [arg for arg in args if arg != "--example"]
    for arg in files:
        if not Path(arg).exists():
            near = difflib.get_close_matches(arg, commands.COMMANDS, n=1)
            advice = f"Did you mean `tilewright {near[0]}`?" if near else "See `tilewright --help`."
            raise ValueError(f"{arg} is neither a command nor a file that exists. {advice}")
    from tilewright.editor.app import run_editor

    return run_editor([Path(arg) for arg in files], example="--example" in args)


def _overview() -> str:
    listing = console.table((name, summary) for name, (_, summary) in commands.COMMANDS.items())
    return (
        "Tilewright: a level editor for match-3 games that measures difficulty by playing.\n\n"
        "Usage:\n"
        "  tilewright [FILE]        Open the editor, on a level or a pack\n"
        "  tilewright --example     Open the editor on an example\n"
        "  tilewright COMMAND ...   Run a command; each has --help\n"
        "  tilewright --version\n\n"
        f"Commands:\n{listing}\n\n"
        "Exit status: 0 fine, 1 a finding, 2 unusable input or arguments."
    )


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
