"""Which member of a population makes a play. Plain Python, which the kernel compiles as well."""

from tilewright.engine.refill_hash import MASK, below


def member_of(game_seed: int, members: int) -> int:
    """A batch's seeds are the hashes of numbers that step round a circle by the golden angle.

    Undoing `refill_hash.mix` finds that number again. So any run of plays is shared out evenly,
    and yet a game needs only its seed to be played again by the same member.
    """
    x = game_seed & MASK
    x = ((x ^ (x >> 15) ^ (x >> 30)) * -0x68ECDDD9) & MASK
    x = ((x ^ (x >> 15) ^ (x >> 30)) * 0x333C4925) & MASK
    return below(x ^ (x >> 16), members)
