"""The campaign and the examples that ship.

After a change to the rules or the solver: tilewright certify levels/campaign --all --fit
and the same for levels/examples.
"""

from itertools import pairwise

import pytest

from tilewright.engine.level import DEALT
from tilewright.levels import load, load_pack
from tilewright.levels.bundled import campaign_folder, example_files
from tilewright.solver import simulate
from tilewright.solver.campaign.ladder import ladder_of
from tilewright.solver.campaign.rows import State, read_rows
from tilewright.solver.checks import check
from tilewright.solver.checks.prover import is_scripted, prove

PACK = load_pack(campaign_folder())
ROWS = read_rows(PACK)


def test_every_certificate_is_fresh():
    assert [row.file for row in ROWS if row.state is not State.FRESH] == []
    examples = read_rows(load_pack(example_files()[0].parent))
    assert {row.state for row in examples} == {State.FRESH, State.SCRIPTED}
    assert {row.level.certificate.bot.name for row in ROWS} == {"solver"}
    assert min(row.rate.plays for row in ROWS) >= 1000


def test_targets_fall_from_92_to_50_and_every_fifth_level_is_easier():
    assert (len(ROWS), ROWS[0].target, ROWS[-1].target) == (24, 0.92, 0.5)
    easier = [after.number for before, after in pairwise(ROWS) if after.target >= before.target]
    assert easier == [5, 10, 15, 20]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.file)
def test_a_level_is_painted_sound_and_of_a_fair_length(row):
    level = row.level
    assert DEALT not in "".join(level.board)
    assert 15 <= level.moves <= 62
    assert level.name
    assert level.notes
    assert level.stars
    assert check(level, plays=0).problems == ()


def test_elements_come_one_at_a_time_and_no_level_is_flagged():
    ladder = ladder_of(ROWS, PACK.tolerance)
    assert ladder.flags == {}
    assert {len(elements) for elements in ladder.introduced.values()} == {1}
    introduced = {elements[0] for elements in ladder.introduced.values()}
    assert introduced >= {"jelly", "cores", "crates", "stones", "locks", "moss"}


@pytest.mark.parametrize("row", ROWS[::8], ids=lambda row: row.file)
def test_a_certificate_is_what_the_solver_still_scores(row):
    """Catches a change to the solver that did not raise its version."""
    certificate = row.level.certificate
    plays = certificate.plays
    again = simulate(row.level, plays=plays, first=plays, seed=certificate.seed)
    assert again.win_rate == pytest.approx(certificate.win_rate, abs=1e-6)


def test_the_puzzles_are_proved_winnable_in_one_to_three_moves():
    puzzles = [level for level in map(load, example_files()) if is_scripted(level)]
    proofs = [prove(puzzle) for puzzle in puzzles]
    assert [proof.fewest_moves for proof in proofs] == [puzzle.moves for puzzle in puzzles]
    assert {puzzle.moves for puzzle in puzzles} == {1, 2, 3}
    assert all(proof.unique for proof in proofs)


@pytest.mark.parametrize("path", example_files(), ids=lambda path: path.name)
def test_an_example_has_no_problems(path):
    assert check(load(path), plays=0).problems == ()
