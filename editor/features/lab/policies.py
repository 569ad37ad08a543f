"""Putting a trained policy to use in the editor."""

import hashlib
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.lab.level_choice import Loader
from tilewright.editor.features.playtest.service import Playtest
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.engine.certificate import BotSpec
from tilewright.levels.atomic import write_atomic
from tilewright.solver.bots.specs import POLICY_SUFFIX
from tilewright.solver.learning.policy.file import load_policy
from tilewright.solver.learning.runs import Run
from tilewright.solver.learning.sources import name_of, read_levels


def watch(bench: Workbench, run: Run, load: Loader) -> None:
    """On the first of these levels."""
    bench.jobs.start(
        "Watching a policy",
        lambda _: load()[0],
        on_done=lambda level: bench.service(Playtest).watch(BotSpec(str(run.policy_path)), level),
    )


def save(bench: Workbench, parent: QWidget, run: Run) -> None:
    name = run.folder.name + POLICY_SUFFIX
    if chosen := widgets.choose_save(parent, "Save Policy", name, f"Policies (*{POLICY_SUFFIX})"):
        # A bot's name is known for a policy by its ending.
        path = chosen.with_name(chosen.name.removesuffix(POLICY_SUFFIX) + POLICY_SUFFIX)
        bench.jobs.start(
            "Saving the policy",
            lambda _: write_atomic(path, run.policy_path.read_bytes()),
            on_done=lambda _: bench.notify(f"Saved {path.name}", "good"),
            needs_engine=False,
        )


def rate_pack(bench: Workbench, run: Run) -> None:
    """Copy the policy into the open pack and make it the pack's bot, if it fits every level."""
    if (document := bench.pack) is None:
        return
    folder = document.pack.folder

    def copy_in(_: object) -> Path:
        policy, data = load_policy(run.policy_path), run.policy_path.read_bytes()
        for level in read_levels([folder]):
            try:
                policy.layout_for(level)
            except ValueError as error:
                raise ValueError(f"{name_of(level)}: {error}") from None
        path = folder / f"{run.method.name}-{hashlib.sha256(data).hexdigest()[:8]}{POLICY_SUFFIX}"
        write_atomic(path, data)
        return path

    def adopt(path: Path) -> None:
        document.edit("Rate with a policy", lambda pack: replace(pack, bot=BotSpec(path.name)))
        bench.notify(
            f"{path.name} now rates the pack. Certify the pack to measure its budgets again.",
            "good",
            ("Undo", document.undo_stack.undo),
        )

    bench.jobs.start("Rating the pack", copy_in, on_done=adopt, owner=document, needs_engine=False)
