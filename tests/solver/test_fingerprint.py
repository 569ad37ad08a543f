"""A fixed set of plays, hashed. A speed-up must leave it alone; a new behaviour needs a version."""

import hashlib

from tilewright.engine.certificate import RULES_VERSION
from tilewright.solver import BotSpec
from tilewright.solver.batch import iter_plays
from tilewright.solver.certificates import SOLVER_VERSION

from support.random_levels import random_level

# Recorded when the version was raised. Never edit an entry: add one.
RULES = {1: "92e6718514cfeede"}
BOTS = {(1, 1): "182b73ef898b66e0"}


def fingerprint(bots, plays):
    digest = hashlib.sha256()
    for seed in range(80):
        level = random_level(seed, sides=(4, 11), kinds=(5, 7))
        for bot in bots:
            for rows in iter_plays(level, plays=plays, seed=seed, bot=bot, threads=1):
                for row in rows[["outcome", "moves", "score", "tiles", "reshuffles"]].tolist():
                    digest.update(repr(row).encode())
    return digest.hexdigest()[:16]


def test_the_rules_play_as_their_version_did():
    assert fingerprint(["random"], 100) == RULES[RULES_VERSION]


def test_the_bots_choose_as_their_version_did():
    bots = ["solver", "greedy", "novice", "peek", BotSpec("mcts", rollouts=24)]
    assert fingerprint(bots, 2) == BOTS[RULES_VERSION, SOLVER_VERSION]
