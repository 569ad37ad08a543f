from dataclasses import replace

from tilewright.engine.level import Level

LEVEL = Level(("???",) * 3, moves=5)


def test_level_changed_follows_only_the_level_in_front(bench):
    behind, front = bench.open_level(LEVEL), bench.open_level(LEVEL)
    heard = []
    bench.level_changed.connect(lambda: heard.append(bench.document.level.moves))
    behind.edit("Moves", replace(LEVEL, moves=6))
    front.edit("Moves", replace(LEVEL, moves=7))
    bench.tabs.show_document(behind)
    assert heard == [7, 6]
