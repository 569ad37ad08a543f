"""How a level differs from what a kit will make of its file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tilewright.engine.elements import playing_traits
from tilewright.engine.flow import Supply
from tilewright.engine.grid import Cell, name_cells
from tilewright.engine.identity import play_hash
from tilewright.engine.level import Level
from tilewright.levels.flow_parts import Part, flow_parts
from tilewright.levels.formats.kits import NUMBERED
from tilewright.resources.sentences import listed

_ADVICE = "Move it to the kit's preset (the File menu, or `tilewright adopt`) and measure it."


def losses(level: Level, theirs: Level) -> Iterator[str]:
    """`theirs` is the file that was written, read back."""
    yield from _other_rules(level, theirs)
    refill, rules = level.refill, level.rules
    parts = {
        "scripted refill queues": any(refill.queues.values()) or refill.then == "stop",
        "bonus tiles": refill.worth is not None,
        "the rule that shapes earn no charges": not rules.charges,
        "the rule that cores cannot be swapped": not rules.swap_cores,
        "the rule that pieces fall through obstacles": rules.fall == "through",
        "the columns where cores enter": level.cores and level.cores.columns is not None,
    }
    for part, present in parts.items():
        if present:
            yield f"The kit cannot hold {part}, so the level will play differently there."
    yield from _other_flow(level, theirs)
    labels = {
        "name": level.name and not re.fullmatch(NUMBERED.format(r"\d+"), level.name),
        "notes": level.notes,
        "palette": level.palette,
        "seed": level.seed,
        "pinned route": level.route,
        "target": level.target,
        "certificate": level.certificate,
    }
    if left := [label for label, present in labels.items() if present]:
        yield f"Left out, with no effect on play: the level's {', '.join(left)}."


def _other_rules(level: Level, theirs: Level) -> Iterator[str]:
    ours = _rules_of(level)
    kits = _rules_of(replace(level, rulebook=theirs.rulebook, rules=theirs.rules))
    changed = [name for name in ours if ours[name] != kits[name]]
    plays = "was measured" if level.certificate else "plays"
    if changed and level.rulebook.preset != theirs.rulebook.preset:
        yield (
            f"It {plays} under other rules than the kit's ({level.rulebook.preset}, not "
            f"{theirs.rulebook.preset}), so its win rate and scores will differ there. {_ADVICE}"
        )
    elif changed:
        yield (
            f"It {plays} under other rules than the kit's, so its win rate may differ there: "
            f"it has changed the preset's {listed(changed)}."
        )
    elif level.certificate and level.certificate.play_hash != play_hash(level):
        yield "It was measured under other rules, or before an edit. Measure it again."


def _rules_of(level: Level) -> dict[str, object]:
    """Those that can decide a game, under the names that a warning gives them."""
    book, rules = level.rulebook, level.rules
    return {
        "elements": [book[each].rules() for each in level.sorts],
        "charges": [playing_traits(book.charges[each]) for each in level.charge_sorts],
        "shapes": (book.shapes, book.earning),
        "pairs": set(level.pairs),
        "scoring": (book.scoring, book.bonus if book.bonus and book.bonus.wins else None),
        "falling": (rules.fall, rules.slides, rules.clears, rules.exits),
        "draws": rules.draws,
        "dead boards": rules.dead,
        "ending": rules.ends,
        "boosters": rules.boosters,
    }


def _other_flow(level: Level, theirs: Level) -> Iterator[str]:
    brought = {each.element for each in theirs.supplies}
    held = set(flow_parts(theirs)) - {Part.DISPENSERS, Part.EXITS}
    if all(each.element in brought for each in level.supplies):
        held.add(Part.DISPENSERS)
    if same_exits := level.routes.exits == theirs.routes.exits:
        held.add(Part.EXITS)
    for part, cells in flow_parts(level).items():
        if part not in held:
            where = f" ({name_cells(cells)})" * bool(cells)
            yield f"Left out, so the level will play differently in the kit: {part}{where}."
    if brought and _supplies(level) != _supplies(theirs):
        names = listed([it.called(2) for it in theirs.rulebook if it.id in brought])
        yield f"The kit brings in {names} by its own rule, which is not the level's."
    if not same_exits and level.flow.exits is None and theirs.flow.exits is not None:
        where = name_cells(level.routes.exits ^ theirs.routes.exits)
        yield f"Cargo has other exits in the kit ({where})."


def _supplies(level: Level) -> dict[Cell, set[Supply]]:
    return {cell: set(it.supplies) for cell, it in level.flow.spawns.items() if it.supplies}
