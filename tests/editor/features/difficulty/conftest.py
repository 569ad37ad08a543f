import pytest

from tilewright.editor.features.difficulty.live.meter import Meter
from tilewright.engine.level import Goal, Level, Objective

from support.window import wait_until


@pytest.fixture
def level():
    """Quick to play, and won about half the time."""
    return Level(("?????",) * 5, 5, kinds="ROYGB", objectives=(Objective(Goal.COLLECT, 12, "R"),))


@pytest.fixture
def meter(bench):
    bench.commands.run("measure.pause")
    assert not bench.service(Meter).paused
    return bench.service(Meter)


@pytest.fixture
def settled(meter):
    def settled():
        wait_until(lambda: not meter.busy, 600)
        return meter.reading

    return settled
