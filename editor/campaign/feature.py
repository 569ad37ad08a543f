"""The commands for a whole pack. What they run is imported when it is first needed."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from tilewright.editor.workbench import Command, Menu, Needs, Workbench

if TYPE_CHECKING:
    from tilewright.editor.campaign.desk import Desk


def install(bench: Workbench) -> None:
    @cache
    def desk() -> "Desk":
        from tilewright.editor.campaign.desk import Desk

        return Desk(bench)

    def add(name: str, title: str, run: Callable[[], object], tip: str, **more: Any) -> None:
        more = {"menu": Menu.PACK, "section": "campaign", "needs": Needs.PACK, **more}
        bench.commands.add(Command(f"pack.{name}", title, run, tip=tip, **more))

    add(
        "campaign",
        "&Campaign",
        lambda: desk().show_campaign(),
        "Every level's target beside its measured win rate.",
        shortcut="Ctrl+M",
        icon="mdi6.stairs-up",
        toolbar=True,
    )
    add(
        "settings",
        "Campaign &Settings…",
        lambda: desk().show_settings(),
        "The target curve, the bot that rates the levels, and where they are played.",
        shortcut="Ctrl+Shift+M",
        icon="mdi6.tune-variant",
    )
    add(
        "certify",
        "Certif&y",
        lambda: desk().certify(),
        "Balance and save every level that is stale or was never measured.",
        shortcut="F9",
        icon="mdi6.certificate-outline",
    )
    add(
        "fit",
        "Certify and &Fit Counts",
        lambda: desk().certify(fit=True),
        "Certify, and adjust objective counts where whole moves miss the target.",
    )
    add(
        "recertify",
        "Certify All Again",
        lambda: desk().certify(everything=True),
        "Balance and save every level, fresh ones too.",
    )
    add(
        "verify",
        "&Verify",
        lambda: desk().verify(),
        "Measure every level again on fresh plays. Nothing is changed.",
        shortcut="Shift+F9",
        icon="mdi6.check-decagram-outline",
    )
    add(
        "measure",
        "Measure All",
        lambda: desk().verify(judge=False),
        "Find each level's win rate at the budget that it has. Nothing is changed.",
    )
    add(
        "diff",
        "Co&mpare with an Earlier Version…",
        lambda: desk().compare(),
        "What changed since another version of the pack, and what that did to difficulty.",
        shortcut="Ctrl+F9",
        icon="mdi6.file-compare",
    )
    add(
        "export",
        "&Export Pack…",
        lambda: desk().exports.export_zip(),
        "Write the pack as one zip for a game to load.",
        menu=Menu.FILE,
        section="transfer",
        needs=Needs.NOTHING,
        enabled=lambda: bench.pack is not None or bench.document is not None,
        shortcut="Ctrl+E",
        icon="mdi6.package-variant-closed",
        toolbar=True,
    )
    add(
        "report",
        "Save Rep&ort…",
        lambda: desk().exports.save_report(),
        "The ladder, table and boards as a web page, or the table as CSV or xlsx.",
        shortcut="Ctrl+Shift+E",
        icon="mdi6.file-chart-outline",
    )
