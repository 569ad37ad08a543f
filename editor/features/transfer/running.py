"""Running a batch of imports or conversions from the window."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from tilewright.editor.features.transfer.report import Outcome
from tilewright.editor.frame.workbench import Workbench
from tilewright.editor.ui import widgets
from tilewright.levels.available import Available
from tilewright.levels.destination import AlreadyThere, Destination, Done, Task
from tilewright.levels.errors import FileError, explain
from tilewright.solver.watch import Watch
from tilewright.solver.wording import counted

_REPLACE, _KEEP, _CANCEL = "Replace", "Keep", "Cancel"


def in_the_way(tasks: Sequence[Task]) -> list[Path]:
    targets = dict.fromkeys(task.target for task in tasks)
    return [target for target in targets if target is not None and target.exists()]


def settle_clashes(bench: Workbench, into: Destination, clashes: Sequence[Path]) -> bool:
    """Ask what to do about files that are already there. False to stop."""
    if not clashes:
        return True
    names = ", ".join(path.name for path in clashes[:5]) + (", …" if len(clashes) > 5 else "")
    text = (
        f"{into.folder} already has {counted(len(clashes), 'file')} of the same name: {names}\n\n"
        "Keep what is there and write only the rest, or replace it?"
    )
    answer = widgets.ask(bench.window, "Files Are Already There", text, [_KEEP, _REPLACE, _CANCEL])
    into.overwrite = answer == _REPLACE
    return answer != _CANCEL


def tell_notes(bench: Workbench, available: Available) -> None:
    """Of the mappings and plug-ins that had to be left out."""
    if available.notes:
        bench.notify("\n".join(available.notes), "error")


def run_tasks(tasks: Sequence[Task], watch: Watch) -> list[Outcome]:
    outcomes, several = [], len({task.source.parent for task in tasks}) > 1
    for index, task in enumerate(tasks):
        name = f"{task.source.parent.name}/" * several + task.source.name  # each world has a 1.txt
        name = task.part or name
        watch.report(index / len(tasks), name)
        outcomes.append(replace(attempt(name, task.run), is_part=bool(task.part)))
    return outcomes


def attempt(name: str, work: Callable[[], Done]) -> Outcome:
    try:
        done = work()
        return Outcome(name, done.warnings, lost=done.lost)
    except AlreadyThere as error:
        return Outcome(name, errors=(f"{Path(error.path).name} is already there, and is kept.",))
    except FileError as error:
        return Outcome(name, errors=tuple(map(str, error.problems)))
    except OSError as error:
        return Outcome(name, errors=(explain(error),))
