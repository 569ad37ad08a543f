"""The one verdict on a pack's levels, which every command, report and badge asks for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from tilewright.engine.identity import own_charges, own_rules
from tilewright.engine.level import Level
from tilewright.levels.errors import name_some
from tilewright.levels.pack import MANIFEST, Pack
from tilewright.levels.pack.studio_fields import field_faults
from tilewright.resources.sentences import listed
from tilewright.solver import wording
from tilewright.solver.batch.holds import hold_of
from tilewright.solver.campaign.ladder import Concern, Flag, Ladder, is_off_target, ladder_of
from tilewright.solver.campaign.rows import Row, State, targets_apart
from tilewright.solver.checks import Problem, Severity, check
from tilewright.solver.checks.prover import Verdict, is_scripted, prove
from tilewright.solver.watch import Watch

Problems = Mapping[int, Sequence[Problem]]  # by a level's index

OF_THE_STATE = frozenset({Concern.STALE, Concern.UNCERTIFIED})  # a level's state says as much
_REMARKS = frozenset({Concern.SPIKE, Concern.DUPLICATE, Concern.UNLISTED})  # they may be meant
_NO_ROUTE = Problem(Severity.ERROR, "no-route", "no route wins this scripted puzzle", "")


def judge(pack: Pack, rows: Sequence[Row], problems: Problems) -> Ladder:
    """All the flags of each row, by the rate that it has and the problems found in it."""
    ladder = ladder_of(rows, pack.tolerance)
    flags = {
        row.index: [
            *own_flags(pack, row, problems.get(row.index, ())),
            *ladder.flags.get(row.index, ()),
        ]
        for row in rows
    }
    return replace(ladder, flags={index: some for index, some in flags.items() if some})


def own_flags(pack: Pack, row: Row, problems: Iterable[Problem] = ()) -> list[Flag]:
    """Those that do not depend on the other levels."""
    flags = [*state_flags(row), *error_flags(problems)]
    if row.rate and row.target is not None and is_off_target(row, pack.tolerance):
        way = "easier" if row.rate.win_rate > row.target else "harder"
        rate, target = map(wording.percent, (row.rate.win_rate, row.target))
        flags.append(Flag(Concern.OFF_TARGET, f"{rate} is {way} than its target of {target}"))
    return [*flags, *_against_the_manifest(pack, row)]


def error_flags(problems: Iterable[Problem]) -> list[Flag]:
    errors = (each for each in problems if each.severity is Severity.ERROR)
    return [Flag(Concern.BROKEN, error.message.strip()) for error in errors]


def fails(flag: Flag) -> bool:
    """Whether it fails a verification."""
    return flag.concern not in _REMARKS


def blocks(flag: Flag) -> bool:
    """Whether it stops an export."""
    return flag.concern in (Concern.BROKEN, Concern.STALE) and flag.message != _NO_ROUTE.cause


def may_be_broken(row: Row) -> bool:
    """An error is certain, so a level that a bot has won has none, but in what is scripted."""
    won = row.rate is not None and row.rate.win_rate > 0
    return row.level is not None and (not won or bool(row.level.route or row.level.tutorial))


def problems_in(level: Level, watch: Watch | None = None) -> Sequence[Problem]:
    """What the checks find without a bot, and the prover in a scripted puzzle."""
    report = check(level, plays=0, watch=watch)
    provable = not report.errors and is_scripted(level)
    if provable and prove(level, watch=watch).verdict is Verdict.UNWINNABLE:
        return [_NO_ROUTE, *report.problems]
    return report.problems


def problems_of(rows: Sequence[Row], watch: Watch) -> Problems:
    found = {}
    for done, row in enumerate(rows):
        watch.report(done / len(rows), "Checking the levels")
        part = watch.part(done / len(rows), (done + 1) / len(rows))
        if row.level is not None and (problems := problems_in(row.level, part)):
            found[row.index] = problems
    return found


def state_flags(row: Row) -> list[Flag]:
    """Why a level's certificate cannot be relied on, if it cannot."""
    if row.level is None:
        return [Flag(Concern.BROKEN, row.error)]
    if row.state is State.UNCERTIFIED:
        return [Flag(Concern.UNCERTIFIED, "its budget was never measured")]
    if row.state is not State.STALE:
        return []
    if row.retargeted and row.level.certificate and row.target is not None:
        was, now = targets_apart(row.level.certificate.target, row.target)
        return [Flag(Concern.STALE, f"it was balanced for {was}, and its target is now {now}")]
    own = [row.level.rulebook[each].called(2) for each in own_rules(row.level)]
    rules = [f"the rule of {listed(own, 'or')}"] if own else []
    rules += ["the charges", "the scoring"] if own_charges(row.level) else []
    causes = listed(["the level", "the bot", *(rules or ["the rules"])], "or")
    return [Flag(Concern.STALE, f"{causes} changed after it was measured")]


def _against_the_manifest(pack: Pack, row: Row) -> Iterator[Flag]:
    slot, level = row.slot, row.level
    if slot.stray:
        message = f"it is in the folder but not in {MANIFEST}, so it comes last"
        if pack.missing:
            message += f"; if it was {name_some(sorted(pack.missing), 3)}, rename it there too"
        yield Flag(Concern.UNLISTED, message)
    if row.change:
        yield Flag(Concern.CHANGED, f"{row.change}; undo that, or mark it as released again")
    if level is None:
        return
    yield from (Flag(Concern.FIELD, fault) for fault in field_faults(level, pack.fields))
    hold = None if slot.released else hold_of(level, slot.budgets)
    if hold and level.budget not in hold and row.state is not State.SCRIPTED:
        budget = wording.budget(level, level.budget)
        yield Flag(Concern.OUT_OF_RANGE, f"{budget} is outside its range of {slot.budgets}")
