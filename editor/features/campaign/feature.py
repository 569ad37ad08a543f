"""The commands for a whole pack. What they run is imported when it is first needed."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from tilewright.editor.frame.documents import PackDocument
from tilewright.editor.frame.workbench import Command, Menu, Needs, Workbench

if TYPE_CHECKING:
    from tilewright.editor.features.campaign.pack_jobs import PackJobs

_OTHER_WAYS = "Certify Another Way"


def _view(pack_jobs: "PackJobs", pack: PackDocument) -> QWidget:
    from tilewright.editor.features.campaign.view import CampaignView

    return CampaignView(pack_jobs, pack)


def install(bench: Workbench) -> None:
    @cache
    def pack_jobs() -> "PackJobs":
        from tilewright.editor.features.campaign.pack_jobs import PackJobs

        return PackJobs(bench, _view)

    def add(name: str, title: str, run: Callable[[], object], tip: str, **more: Any) -> None:
        more = {"menu": Menu.PACK, "section": "campaign", "needs": Needs.PACK, **more}
        bench.commands.add(Command(f"pack.{name}", title, run, tip=tip, **more))

    add(
        "campaign",
        "&Campaign",
        lambda: pack_jobs().show_campaign(),
        "Every level's target beside its measured win rate.",
        shortcut="Ctrl+M",
        icon="mdi6.stairs-up",
        toolbar=True,
    )
    add(
        "settings",
        "Campaign &Settings…",
        lambda: pack_jobs().show_settings(),
        "The targets and budgets, the bot that rates the levels, and defaults for new levels.",
        shortcut="Ctrl+Shift+M",
        icon="mdi6.tune-variant",
    )
    add(
        "certify",
        "Certif&y",
        lambda: pack_jobs().certify(),
        "Balance every level that is stale or was never measured, and review the new budgets.",
        shortcut="F9",
        icon="mdi6.certificate-outline",
    )
    add(
        "keep",
        "Certify, &Keeping Budgets",
        lambda: pack_jobs().certify(keep_budgets=True),
        "Measure each stale level at the budget that it has, and say what would meet its target.",
        submenu=_OTHER_WAYS,
    )
    add(
        "fit",
        "Certify and &Fit Counts",
        lambda: pack_jobs().certify(fit=True),
        "Certify, and adjust objective counts where whole moves miss the target.",
        submenu=_OTHER_WAYS,
    )
    add(
        "recertify",
        "Certify All Again",
        lambda: pack_jobs().certify(everything=True),
        "Balance every level, fresh ones too.",
        submenu=_OTHER_WAYS,
    )
    add(
        "verify",
        "&Verify",
        lambda: pack_jobs().verify(),
        "Measure every level again on fresh plays. Nothing is changed.",
        shortcut="Shift+F9",
        icon="mdi6.check-decagram-outline",
    )
    add(
        "measure",
        "Measure All",
        lambda: pack_jobs().verify(judge=False),
        "Find each level's win rate at the budget that it has. Nothing is changed.",
    )
    add(
        "rate",
        "&Rate All",
        lambda: pack_jobs().rate(),
        "Find how hard players would find each level: its difficulty and tier. Nothing is changed.",
        icon="mdi6.speedometer",
    )
    add(
        "diff",
        "Co&mpare with an Earlier Version…",
        lambda: pack_jobs().compare(),
        "What changed since another version of the pack, and what that did to difficulty.",
        shortcut="Ctrl+F9",
        icon="mdi6.file-compare",
    )
    add(
        "export",
        "&Export Pack…",
        lambda: pack_jobs().exports.export_zip(),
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
        lambda: pack_jobs().exports.save_report(),
        "The ladder, table and boards as a web page, or the table as CSV or xlsx.",
        shortcut="Ctrl+Shift+E",
        icon="mdi6.file-chart-outline",
    )
