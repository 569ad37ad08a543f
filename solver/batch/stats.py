"""Intervals for rates that were measured by playing."""

from math import sqrt

Z95 = 1.959964


def standard_error(rate: float, plays: int) -> float:
    return sqrt(rate * (1 - rate) / plays)


def wilson(wins: int, plays: int, z: float = Z95) -> tuple[float, float]:
    """Wilson's score interval, 95% by default."""
    if not plays:
        return 0.0, 1.0
    middle = wins + z * z / 2
    spread = z * sqrt(wins * (plays - wins) / plays + z * z / 4)
    low, high = (middle - spread) / (plays + z * z), (middle + spread) / (plays + z * z)
    return (low if wins else 0.0), (high if wins < plays else 1.0)


def paired_difference(only_a: int, only_b: int, plays: int) -> tuple[float, float, float]:
    """Rate a minus rate b on the same seeds, and its 95% interval (Bonett and Price's).

    `only_a` is the number of seeds that a won and b did not.
    """
    if not plays:
        return 0.0, -1.0, 1.0
    a, b = (only_a + 1) / (plays + 2), (only_b + 1) / (plays + 2)
    spread = Z95 * sqrt((a + b - (a - b) ** 2) / (plays + 2))
    return (only_a - only_b) / plays, max(-1.0, a - b - spread), min(1.0, a - b + spread)
