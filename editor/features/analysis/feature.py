"""The commands that open this package's views. Each view is imported when it is first wanted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.analysis import service
from tilewright.editor.features.analysis.heat.live import LiveHeat
from tilewright.editor.frame.documents import LevelDocument
from tilewright.editor.frame.workbench import Command, Menu, Workbench

_GENERATOR_ICON = "mdi6.auto-fix"
_Factory = Callable[[Workbench, LevelDocument], QWidget]


def _why(bench: Workbench, document: LevelDocument) -> QWidget:
    from tilewright.editor.features.analysis.why.view import AnalysisView

    return AnalysisView(bench, document)


def _tuner(bench: Workbench, document: LevelDocument) -> QWidget:
    from tilewright.editor.features.analysis.tuner.view import TunerView

    return TunerView(bench, document)


def _players(bench: Workbench, document: LevelDocument) -> QWidget:
    from tilewright.editor.features.analysis.calibration.players_view import PlayersView

    return PlayersView(bench, document)


def _generator(bench: Workbench, document: LevelDocument | None = None) -> QWidget:
    from tilewright.editor.features.analysis.generator.forms import RecipeForm, VariationForm
    from tilewright.editor.features.analysis.generator.view import GeneratorView

    form = RecipeForm(bench) if document is None else VariationForm(bench, document)
    return GeneratorView(bench, form)


class _LevelViews:
    """One view of each sort, for the level that last asked for it. It closes with its level."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._subjects: dict[str, LevelDocument] = {}
        bench.tabs.closed.connect(lambda document: self._close_views_of(document))

    def show(self, key: str, title: str, icon: str, factory: _Factory) -> None:
        if (document := self._bench.tabs.subject) is None:
            return
        if self._subjects.get(key) is not document:
            self._bench.tabs.close_view(key)
            self._subjects[key] = document
        build = partial(factory, self._bench, document)
        self._bench.tabs.show_view(key, title, build, icon, document.undo_stack)

    def _close_views_of(self, document: LevelDocument) -> None:
        for key in [key for key, subject in self._subjects.items() if subject is document]:
            del self._subjects[key]
            self._bench.tabs.close_view(key)


def install(bench: Workbench) -> None:
    calibrate, views = bench.service(service.Calibrate), _LevelViews(bench)
    bench.service(LiveHeat)

    def on_level(name: str, title: str, tab: str, icon: str, factory: _Factory) -> Command:
        return Command(
            f"analysis.{name}",
            title,
            partial(views.show, name, tab, icon, factory),
            icon=icon,
            enabled=lambda: bench.tabs.subject is not None,
        )

    why = on_level("why", "Analyse", "Analysis", "mdi6.chart-box-outline", _why)
    tune = on_level("tune", "Tune to the Target", "Tuner", "mdi6.tune-variant", _tuner)
    vary = on_level("vary", "Generate Variations", "Variations", "mdi6.shuffle-variant", _generator)
    players = on_level(
        "players", "Balance for Players", "For Players", "mdi6.scale-balance", _players
    )
    show_generator = partial(
        bench.tabs.show_view, "generate", "Generator", partial(_generator, bench), _GENERATOR_ICON
    )
    generate = Command("analysis.generate", "Generate", show_generator, icon=_GENERATOR_ICON)
    fit = Command("analysis.calibrate", "Calibrate", partial(calibrate.open, ()), icon=service.ICON)
    for command, section, shortcut, tip in (
        (why, "analysis", "F7", "Show why the level is as hard as it is."),
        (tune, "analysis", "Ctrl+T", "Keep the budget, and change the level to meet its target."),
        (generate, "generate", "Ctrl+G", "Make new levels that are certified at a target."),
        (vary, "generate", "Ctrl+Shift+G", "Make levels like this one, with chosen cells kept."),
        (fit, "players", "Ctrl+U", "Fit the bots' figures to the win rates of players."),
        (players, "players", "Ctrl+Shift+U", "Find the budget for a win rate of players."),
    ):
        placed = replace(command, menu=Menu.MEASURE, section=section, shortcut=shortcut, tip=tip)
        bench.commands.add(replace(placed, toolbar=command in (why, generate)))
