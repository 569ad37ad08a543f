"""The window's own commands and tool bar. Installed last, since they list what features added."""

from functools import partial
from importlib.metadata import version

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QWidget

from tilewright.editor import folders
from tilewright.editor.features.files.search import CommandSearch
from tilewright.editor.features.files.undoing import add_history
from tilewright.editor.frame.workbench import Command, Menu, Needs, Page, Workbench
from tilewright.editor.ui import theme, widgets

_THEME_TITLES = {"system": "Follow the System", "light": "Light", "dark": "Dark"}
_NUMBERED_PANELS = 9


def install(bench: Workbench) -> None:
    add_history(bench)
    _add_panel_commands(bench)
    _add_tab_commands(bench)
    _add_themes(bench)
    _add_help(bench)
    _add_tool_bar(bench)


def _add_panel_commands(bench: Workbench) -> None:
    add = bench.commands.add
    panels = partial(Command, menu=Menu.VIEW, section="window", submenu="&Panels")

    def go_to(panel_id: str) -> None:
        content = bench.panels.show(panel_id)
        content.activateWindow()
        controls = [content.focusProxy() or content, *content.findChildren(QWidget)]
        for control in controls:
            if control.focusPolicy() & Qt.FocusPolicy.TabFocus and control.isVisible():
                control.setFocus(Qt.FocusReason.ShortcutFocusReason)
                break

    for number, panel in enumerate(bench.panels, 1):
        add(
            panels(
                f"panel.{panel.id}",
                f"{panel.title} Panel",
                partial(go_to, panel.id),
                shortcut=f"Alt+{number}" if number <= _NUMBERED_PANELS else (),
                enabled=partial(bench.panels.applies, panel),
            )
        )
    add(
        panels(
            "view.arrange",
            "Rearrange Panels",
            lambda: bench.panels.set_arranging(bench.commands["view.arrange"].isChecked()),
            checked=False,
            tip="Give every panel a title bar, to drag or close it by.",
        )
    )
    add(panels("view.reset", "Reset Panels", bench.panels.reset, shortcut="Ctrl+Alt+0"))


def _add_tab_commands(bench: Workbench) -> None:
    add, tabs = bench.commands.add, bench.tabs
    view = partial(Command, menu=Menu.VIEW, section="tabs")

    def step(by: int) -> None:
        tabs.step(by)
        focus_tab()

    def focus_tab() -> None:
        bench.window.activateWindow()
        if front := tabs.currentWidget():
            front.setFocus(Qt.FocusReason.ShortcutFocusReason)

    add(view("view.next", "Next Tab", partial(step, 1), shortcut=("Ctrl+Tab", "Ctrl+PgDown")))
    keys = "Ctrl+Shift+Tab", "Ctrl+PgUp"
    add(view("view.previous", "Previous Tab", partial(step, -1), shortcut=keys))
    add(view("view.board", "Go to the Board", focus_tab, shortcut="F6"))


def _add_themes(bench: Workbench) -> None:
    def choose(choice: theme.Choice) -> None:
        bench.settings.setValue(theme.SETTING, choice)
        bench.commands[f"theme.{choice}"].setChecked(True)
        theme.apply(choice)

    themes = partial(Command, menu=Menu.VIEW, section="window", submenu="&Theme")
    for choice in theme.CHOICES:
        title, chosen = _THEME_TITLES[choice], choice == theme.stored(bench.settings)
        run = partial(choose, choice)
        bench.commands.add(themes(f"theme.{choice}", title, run, group="theme", checked=chosen))
    bench.commands.add(
        themes(
            "theme.switch",
            "Switch Light and Dark",
            lambda: choose("light" if theme.colours().dark else "dark"),
            shortcut="Ctrl+Shift+Y",
        )
    )


def _add_help(bench: Workbench) -> None:
    add = bench.commands.add
    helps = partial(Command, menu=Menu.HELP)

    def about() -> None:
        text = (
            f"Tilewright {version('tilewright')}\n"
            "A level editor for match-3 games that measures difficulty by playing.\n\n"
            f"Settings: {folders.config_dir()}\nLogs: {folders.log_dir()}"
        )
        widgets.tell(bench.window, "About Tilewright", text)

    add(
        helps(
            "help.search",
            "&Search Commands…",
            lambda: CommandSearch(bench).open(),
            shortcut=("Ctrl+K", "Ctrl+Shift+P"),
            icon="mdi6.magnify",
        )
    )
    add(
        helps(
            "help.shortcuts",
            "&Keyboard Shortcuts",
            lambda: CommandSearch(bench, only_shortcuts=True).open(),
            shortcut="F1",
            icon="mdi6.keyboard-outline",
        )
    )
    add(helps("help.about", "&About Tilewright", about, section="about"))


def add_page_commands(bench: Workbench) -> None:
    def show(page: Page) -> None:
        if bench.tabs.current is not None:
            bench.tabs.current.show_page(page)

    def switch() -> None:
        show(Page.PAINT if bench.commands["page.play"].isChecked() else Page.PLAY)

    def follow() -> None:
        tab = bench.tabs.current
        bench.commands[f"page.{tab.page.value if tab else 'paint'}"].setChecked(True)

    for page, icon in ((Page.PAINT, "mdi6.brush"), (Page.PLAY, "mdi6.play")):
        bench.commands.add(
            Command(
                f"page.{page.value}",
                page.value.capitalize(),
                partial(show, page),
                icon=icon,
                tip="P or F5 switches between painting and playing.",
                needs=Needs.LEVEL,
                group="page",
            )
        )
    bench.commands.add(
        Command(
            "page.switch",
            "Switch Paint and Play",
            switch,
            menu=Menu.PLAY,
            section="page",
            shortcut=("P", "F5"),
            icon="mdi6.play",
            needs=Needs.LEVEL,
        )
    )
    bench.tabs.changed.connect(follow)


def _add_tool_bar(bench: Workbench) -> None:
    bar = QToolBar("Main", bench.window, movable=False)
    bar.setObjectName("main")
    bar.setIconSize(QSize(20, 20))
    bench.window.addToolBar(bar)
    widgets.show_overflow(bar)

    def add(*ids: str, text: bool = False) -> None:
        for command_id in ids:
            button = widgets.tool_button(bench.commands[command_id], text=text)
            button.setIconSize(bar.iconSize())
            bar.addWidget(button)

    add("file.new", "file.open", "file.save", "edit.undo", "edit.redo")
    bar.addSeparator()
    add("page.paint", "page.play", text=True)
    featured = [command for command in bench.commands if command.toolbar]
    for measures in (True, False):
        bar.addSeparator()
        add(*(each.id for each in featured if (each.menu is Menu.MEASURE) == measures), text=True)
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(gap)
    add("help.search", text=True)
