from datetime import date

import pytest

from tilewright.engine.mode import Mode
from tilewright.solver import batch
from tilewright.solver.generator.daily import FAIR_PERCENT, daily_level


@pytest.mark.parametrize("day", [date(2027, 3, 14), date(2027, 3, 16)])
def test_28_moves_are_fair_on_seeds_that_the_sizing_never_saw(day):
    played = batch.simulate(daily_level(day), plays=300, seed=1, mode=Mode.DAILY)
    assert played.moves_played == 300 * 28
    assert FAIR_PERCENT / 100 - 0.1 < played.win_rate < 0.995


def test_the_counts_do_not_depend_on_the_number_of_cores(monkeypatch):
    levels = []
    for cores in (1, 3):
        monkeypatch.setattr(batch, "all_cores", lambda cores=cores: cores)
        levels.append(daily_level(date(2027, 3, 15)))
    assert levels[0] == levels[1]
