"""The subcommands. Each one's module is imported only when it runs, to keep start-up short."""

from importlib import import_module
from typing import Any

# name: ("module:function" in this package, its line in `tilewright --help`)
COMMANDS = {
    "check": ("check:check", "Find what is wrong with levels"),
    "simulate": ("simulate:simulate", "Let a bot play levels and count its wins"),
    "rate": ("rate:rate", "Say how hard players would find levels"),
    "balance": ("balance:balance", "Find the budget that gives a target win rate"),
    "trace": ("trace:trace", "Play a route and show every wave"),
    "prove": ("prove:prove", "Search every route of a scripted puzzle"),
    "import": ("transfer:import_", "Make levels from a kit's, Tiled's or a spreadsheet's files"),
    "convert": ("transfer:convert", "Write levels for a kit or for Tiled"),
    "mapping": ("mapping:mapping", "Draft a mapping for a studio's own level files"),
    "on-save": ("mapping:on_save", "Have a pack write the studio's files on every save"),
    "adopt": ("transfer:adopt", "Move levels to their kit's preset"),
    "schema": ("schema:schema", "Print the JSON Schema of levels, rulebooks or mappings"),
    "elements": ("elements:elements", "List a pack's elements, or add one from a template"),
    "play": ("play:play", "Open the game, on a pack or a bundled campaign"),
    "analyse": ("analyse:analyse", "Show why a level is hard, or compare two versions"),
    "tune": ("tune:tune", "Keep the budget, and change a level to meet its target"),
    "generate": ("generate:generate", "Make new certified levels, or variations of one"),
    "calibrate": ("calibrate:calibrate", "Fit the bots' figures to players' win rates"),
    "train": ("lab:train", "Train policies on levels (needs the learning extra)"),
    "compare": ("lab:compare", "Rank trained policies and bots on fresh episodes"),
    "episode": ("episodes:episode", "List a pack's episodes, or add or change one"),
    "release": ("episodes:release", "Mark levels as released, so that nothing rewrites them"),
    "certify": ("campaign:certify", "Balance every level of a pack that is stale"),
    "verify": ("campaign:verify", "Measure a pack again and fail on what is wrong"),
    "diff": ("campaign:diff", "Compare two versions of a pack"),
    "export": ("export:export", "Write a pack as one zip for a game to load"),
    "report": ("export:report", "Write a pack's report as HTML, CSV or xlsx"),
}


def build(name: str) -> Any:
    """The command as typer parses and runs it."""
    import typer
    from typer.core import TyperArgument, TyperCommand

    class Command(TyperCommand):
        def collect_usage_pieces(self, _context: Any) -> list[str]:
            """LEVEL... and [PACK], as manuals write them. Typer writes {LEVEL}."""
            pieces = ["[OPTIONS]"]
            for each in self.params:
                if isinstance(each, TyperArgument):
                    name = (each.metavar or each.name or "").upper().strip("[].")
                    pieces.append(
                        (name if each.required else f"[{name}]") + "..." * (each.nargs < 0)
                    )
            return pieces

    module, function = COMMANDS[name][0].split(":")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=Command, context_settings={"help_option_names": ["-h", "--help"]})(
        getattr(import_module(f"{__name__}.{module}"), function)
    )
    return typer.main.get_command(app)
