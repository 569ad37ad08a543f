"""How much of the game is read, and whether it is written back as it was."""

import json
from collections import Counter
from collections.abc import Iterator

from benchmarks.commercial.game import Game
from benchmarks.figure import Figure
from tilewright.levels.formats import WRITABLE
from tilewright.levels.formats.saga.kept import number_of

EARLY = 500


def whole(game: Game) -> Iterator[Figure | str]:
    total = len(game.imported) + len(game.errors)
    yield Figure(f"import of {total:,} levels", game.seconds, "s", at_most=60)
    yield Figure("of which on the processor", game.cpu_seconds, "s")
    yield Figure("peak memory", game.megabytes, "MB", at_most=1024)
    yield Figure("levels not imported", len(game.errors), at_most=0)
    yield from game.errors
    early = [line for line in game.imported if line.number <= EARLY and line.lost]
    yield Figure(f"levels up to {EARLY} that are not whole", len(early), at_most=0)
    yield from (f"{line.number}: {', '.join(line.lost)}" for line in early)
    share = 100 * sum(not line.lost for line in game.imported) / total
    yield Figure("whole levels", share, "%", at_least=80)
    for name, count in Counter(it for line in game.imported for it in line.lost).most_common():
        yield Figure(f"lost: {name} ({count:,})", 100 * count / total, "%")


def back(game: Game) -> Iterator[Figure | str]:
    write = WRITABLE["saga"].write
    assert write is not None
    sources = {number_of(it["episode"], it["level"]): it for it in game.records()}
    equal = {
        number: _text(json.loads(write(level, number).data)) == _text(sources[number])
        for number, level in game.levels(whole=False)
    }
    name = f"of {len(equal):,} saved levels, written back equal"
    yield Figure(name, 100 * sum(equal.values()) / len(equal), "%", at_least=100)
    yield from (f"{number}: differs" for number, same in equal.items() if not same)


def _text(data: object) -> str:
    """Python would take `false` for 0."""
    return json.dumps(data, sort_keys=True)
