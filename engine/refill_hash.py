"""The hash behind every random pick. All arithmetic is on unsigned 32-bit integers.

The resolver compiles these same functions. The multipliers are below 2**31, so no product
overflows a signed 64-bit integer.
"""

MASK = 0xFFFFFFFF
STRIDE = 0x61C88647

# What a pick is for, so that no two purposes share a number.
CORE_COLUMN, SLIDE_SIDE, SPREAD, LAYOUT, PLAY, DICE, FUTURE, LEFT_KIND = range(1, 9)
MERGE, DISPENSER, STREAM, REDRAW, SUPPLY_CHANCE = range(9, 14)
KEEPER, AIM, EFFECT, BOOSTER, BONUS, DEALT_SUPPLY = range(14, 20)
WANTED, WANTED_CHARGE, DUE_SUPPLY, EITHER_WAY = range(20, 24)

# A draw's top 15 bits choose its kind, and its bottom 15 its worth.
ODDS = 1 << 15


def mix(x: int) -> int:
    x = x & MASK
    x = ((x ^ (x >> 16)) * 0x21F0AAAD) & MASK
    x = ((x ^ (x >> 15)) * 0x735A2D97) & MASK
    return x ^ (x >> 15)


def move_key(seed: int, move: int) -> int:
    """Moves count from 1; the deal is move 0."""
    return mix(mix(seed + STRIDE) + move)


def draw(key: int, column: int, drawn: int) -> int:
    """The bits of a column's next draw, when it has drawn `drawn` pieces in this move."""
    return mix((drawn * 16 + column) * STRIDE + key)


def pick(key: int, purpose: int, index: int) -> int:
    return mix(mix(key ^ purpose) + (index & MASK) * STRIDE)


def below(bits: int, choices: int) -> int:
    """One of `choices`, from 32 random bits."""
    return (bits * choices) >> 32


def steps(weights: list[float]) -> list[int]:
    """Where each choice after the first begins, out of ODDS. A positive weight gets a share."""
    total, so_far, found = sum(weights), 0.0, [0]
    for index, weight in enumerate(weights[:-1]):
        so_far += weight
        least = found[-1] + (weight > 0)
        most = ODDS - sum(later > 0 for later in weights[index + 1 :])
        found.append(min(most, max(least, int(so_far / total * ODDS + 0.5))))
    return found[1:]


def vectors() -> list[dict[str, int]]:
    """Test vectors with which another runtime can check its copy of the hash."""
    cases = [(0, 1, 0, 0), (0, 1, 0, 1), (0, 1, 1, 0), (0, 2, 0, 0), (1, 1, 0, 0)]
    cases += [(2026, 28, 7, 3), (MASK, 500, 15, 40)]
    return [
        {
            "seed": seed,
            "move": move,
            "column": column,
            "drawn": drawn,
            "key": move_key(seed, move),
            "bits": draw(move_key(seed, move), column, drawn),
        }
        for seed, move, column, drawn in cases
    ]
