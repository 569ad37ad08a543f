"""Asking for a bot that lives in a file."""

from PySide6.QtWidgets import QWidget

from tilewright.editor import widgets
from tilewright.engine.certificate import BotSpec
from tilewright.solver.bots.specs import POLICY_SUFFIX


def ask_for_bot_file(parent: QWidget, title: str) -> BotSpec | None:
    kinds = f"Policies and Python bots (*{POLICY_SUFFIX} *.py)"
    for file in widgets.choose_open(parent, title, kinds)[:1]:
        if file.suffix == POLICY_SUFFIX:
            return BotSpec(str(file))
        prompt = f"{file.name} will be run. Which of its classes is the bot?"
        if name := widgets.ask_text(parent, title, prompt, ""):
            return BotSpec(f"{file}:{name.strip()}")
    return None
