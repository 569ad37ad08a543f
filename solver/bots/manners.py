"""What a player's skill stands for."""

# By the fields of `settings.Manner`: at skill 0, and at skill 1.
ENDS = {
    "notice": (0.15, 0.9),
    "glances": (1.5, 4.0),
    "big_draw": (0.4, 0.8),
    "charge_draw": (0.5, 0.8),
    "goal_draw": (0.8, 0.95),
    "kind_draw": (0.1, 0.4),
    "recent_draw": (0.2, 0.2),
    "waves": (1.0, 2.0),
    "haste": (0.3, 0.0),
    "error": (0.1, 0.03),
    "big_liking": (0.2, 0.05),
    "charge_liking": (0.2, 0.05),
    "pair_liking": (0.6, 0.2),
}


def manner(skill: float) -> dict[str, float]:
    return {name: low + skill * (high - low) for name, (low, high) in ENDS.items()}
