"""Find a Seed: a deal that suits a tutorial, looked for in the background."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from tilewright.editor.features.playtest.page import PlayPage
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import art, theme
from tilewright.editor.ui.widgets.picker import Choice, Picker
from tilewright.engine import Level, Swap
from tilewright.engine.mode import Mode
from tilewright.solver import lessons
from tilewright.solver.lessons import Lesson

_TITLE = "Finding a seed"
_OUTDATED = "The level changed during the search, so its result was dropped."


def find_seed(bench: Workbench, page: PlayPage, below: QWidget) -> None:
    """For the level's steps, or if it has none, for a first move that the user chooses."""
    level = page.session.document.level
    if level.tutorial:
        work = partial(lessons.find_seed_for_steps, level)
        bench.jobs.start(_TITLE, work, on_done=partial(_keep, bench, page, level), owner=page)
        return

    def look_for(lesson: Lesson) -> None:
        work = partial(lessons.find_deal, level, lesson, page.session.seed)
        bench.jobs.start(_TITLE, work, on_done=partial(_deal, bench, page, level), owner=page)

    Picker(below, "What the first move teaches", _lessons(level), look_for)


def _lessons(level: Level) -> list[Choice]:
    book, heading = level.rulebook, "The first move is to"
    choice = partial(Choice, heading=heading)
    found = [choice(Lesson(), "Match three", partial(theme.icon, "mdi6.dots-horizontal"))]
    for it in (book[each] for each in level.sorts):
        if it.hurt_by:
            draw = partial(art.element_icon, it)
            found.append(choice(Lesson(hits=it.id), f"Hit the {it.called()}", draw))
    rewards = (each.earns for each in book.shapes if each.earns and level.rules.charges)
    for charge in dict.fromkeys(twin for each in rewards for twin in book.with_twin(each)):
        draw = partial(art.charge_icon, charge, book)
        found.append(choice(Lesson(charge), f"Earn the {book.charge_name(charge)}", draw))
    return found


def _deal(bench: Workbench, page: PlayPage, level: Level, found: tuple[int, Swap] | None) -> None:
    session = page.session
    if session.document.level is not level:
        bench.notify(_OUTDATED)
    elif found is None:
        text = f"None of {lessons.DEALS_TRIED} deals opens with such a move. Paint its tiles."
        bench.notify(text, "warning")
    else:
        seed, swap = found
        session.seed = seed
        session.set_mode(Mode.CAMPAIGN)
        page.tutor.set_recording(True)
        page.advisor.point_at(swap)
        bench.notify(f"Seed {seed} has that move: play {swap} to record it.", "good")


def _keep(bench: Workbench, page: PlayPage, level: Level, seed: int | None) -> None:
    document = page.session.document
    if document.level is not level:
        bench.notify(_OUTDATED)
    elif seed is None:
        text = f"The steps work on none of {lessons.SEEDS_TRIED:,} other seeds. Record them again."
        bench.notify(text, "warning")
    else:
        document.edit("Find a seed", replace(level, seed=seed))
        text = f"Every step is legal on seed {seed}. Check that the captions still fit."
        bench.notify(text, "good", bench.undo_offer(document))
