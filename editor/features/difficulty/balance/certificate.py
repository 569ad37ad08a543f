"""A level's certificate in words."""

from collections.abc import Sequence

from tilewright.editor.ui import theme
from tilewright.engine.certificate import BotSpec
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.solver import wording
from tilewright.solver.campaign.ladder import Flag
from tilewright.solver.campaign.rows import targets_apart
from tilewright.solver.campaign.verdict import fails
from tilewright.solver.certificates import Standing, standing


def describe(
    level: Level, target: float, bot: BotSpec | None, flags: Sequence[Flag] = ()
) -> tuple[str, theme.Tone, str, str]:
    """An icon and its tone, a heading, and the details. `bot` is the one that a pack asks for."""
    held = level.certificate
    if held is None:
        advice = "Balance finds the budget by playing, and confirms it on fresh seeds."
        return "mdi6.certificate-outline", "muted", "Not certified", advice
    rate = wording.rate(held.win_rate, held.interval)
    measured = f"{rate} in {wording.budget(level, held.budget)}"
    if standing(level, target, bot) is Standing.FRESH:
        if against := [flag for flag in flags if fails(flag)]:
            heading = f"{against[0].concern.capitalize()}: {measured}"
            return "mdi6.alert-decagram", "warning", heading, wording.sentence(against[0].message)
        method = f"{wording.counted(held.plays, 'fresh play')}.\nBot: {wording.bot(held.bot)}"
        return "mdi6.check-decagram", "good", f"Certified: {measured}", f"Bot win rate on {method}."
    remedy = ""
    if held.play_hash != play_hash(level):
        why = "The level has changed since"
        measured = f"{rate} with a budget of {held.budget:,}"  # whose unit may have changed too
    elif standing(level) is Standing.STALE:
        why = "The rules or the solver have changed since"
    elif standing(level, target) is Standing.STALE:
        why = f"The target was {targets_apart(held.target, target)[0]} when"
    else:
        why = f"The pack is rated by another bot than {wording.bot(held.bot)}, with which"
        remedy = " The pack's bot is chosen in Campaign Settings."
    detail = f"{why} it measured {measured}.{remedy}"
    return "mdi6.alert-decagram", "warning", "Stale certificate", detail
