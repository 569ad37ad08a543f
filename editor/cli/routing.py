"""The `tilewright` program as typer runs it: a subcommand, or else the editor."""

import difflib
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from tilewright.editor.cli import commands, console

_ABOUT = """Tilewright: a level editor for match-3 games that measures difficulty by playing.

With a level or a pack in place of a command, or with nothing, it opens the editor.
Each command has --help."""
_STATUSES = "Exit status: 0 fine, 1 a finding, 2 unusable input or arguments."


class _Commands(TyperGroup):
    """Imports a command only to run it."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return commands.build(cmd_name) if cmd_name in commands.COMMANDS else None

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] == "help":
            named = args[1:] and args[1] in commands.COMMANDS
            args = [args[1], "--help"] if named else self.parse_args(ctx, ["--help"])
        if args[0] in commands.COMMANDS:
            return super().resolve_command(ctx, args)
        editor = typer.Typer(add_completion=False, rich_markup_mode=None)
        editor.command(context_settings={"ignore_unknown_options": True})(_open_editor)
        return "", typer.main.get_command(editor), args + ["--example"] * ctx.params["example"]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        asks_of_one = len(args) == 2 and args[0] in ctx.help_option_names
        return super().parse_args(ctx, ["help", args[1]] if asks_of_one else args)

    def get_help(self, ctx: Any) -> NoReturn:
        console.say(super().get_help(ctx))  # typer would call a closed pipe a failure
        raise typer.Exit

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in commands.COMMANDS.items()])


def program() -> Any:
    app = typer.Typer(cls=_Commands, add_completion=False, rich_markup_mode=None)
    app.callback(
        invoke_without_command=True,
        help=_ABOUT,
        epilog=_STATUSES,
        subcommand_metavar="[FILE... | COMMAND ...]",
        context_settings={"help_option_names": ["-h", "--help"]},
    )(_start)
    return typer.main.get_command(app)


def _start(
    context: typer.Context,
    example: Annotated[
        bool, typer.Option("--example", help="Open the editor on an example.")
    ] = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> int | None:
    if version:
        from importlib import metadata

        console.say(f"tilewright {metadata.version('tilewright')}")
        raise typer.Exit
    return _open_editor(None, example) if context.invoked_subcommand is None else None


def _open_editor(
    files: Annotated[list[Path] | None, typer.Argument()] = None,
    example: Annotated[bool, typer.Option("--example")] = False,
) -> int:
    for file in files or ():
        if not file.exists():
            near = difflib.get_close_matches(str(file), commands.COMMANDS, n=1)
            advice = f"Did you mean `tilewright {near[0]}`?" if near else "See `tilewright --help`."
            raise ValueError(f"{file} is neither a command nor a file that exists. {advice}")
    from tilewright.editor.app import run_editor

    return run_editor(files or [], example=example)
