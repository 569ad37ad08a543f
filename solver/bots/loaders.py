"""Bots that higher packages offer, each kept in files with a suffix of its own."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright.engine.certificate import BotSpec
    from tilewright.solver.bots.bot import Bot

Loader = Callable[["BotSpec"], "Bot"]

_LOADERS: dict[str, Loader] = {}


def offer(suffix: str, load: Loader) -> None:
    _LOADERS[suffix] = load


def loader_for(name: str) -> Loader | None:
    return next((load for suffix, load in _LOADERS.items() if name.endswith(suffix)), None)
