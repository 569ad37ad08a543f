from tilewright.engine import Objective, Spawn, Supply

from support.streams import each, flowing, portals
from support.window import wait_idle


def test_a_broken_flow_is_neither_measured_nor_balanced(bench, settled):
    level = flowing(portals=portals("r2c2>"))
    document = bench.open_level(level)
    assert (settled().rate, settled().hindrance) == (None, "The portal at r2c2 has no exit.")
    bench.commands.run("measure.balance")
    wait_idle(bench)
    assert document.level == level


def test_balance_finds_the_moves_that_a_slow_dispenser_needs(bench, settled):
    spawns = each("r1c2 r1c4", Spawn(supplies=(Supply("acorn", every=4, shared=True),)))
    goals = [Objective("deliver", 2, element="acorn")]
    document = bench.open_level(flowing(kinds="RGBY", moves=7, spawns=spawns, goals=goals))
    assert settled().rate.value == 0
    bench.commands.run("measure.balance")
    wait_idle(bench)
    assert document.level.moves >= 8 and document.level.certificate
