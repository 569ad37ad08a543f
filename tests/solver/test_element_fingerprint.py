"""As test_fingerprint.py, for what the classic elements do not reach."""

import hashlib

from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.identity import play_hash
from tilewright.solver.batch import iter_plays
from tilewright.solver.certificates import SOLVER_VERSION

from support.random_rulebooks import random_game

# Once a version is released, never edit its entry: add one.
RULES = {1: "630b9c9c9f6d76e1"}
BOTS = {(1, 1): "767698d0de0ad0e7"}


def fingerprint(bots, plays):
    digest = hashlib.sha256()
    for seed in range(80):
        level = random_game(seed)
        digest.update(play_hash(level).encode())
        for bot in bots:
            for rows in iter_plays(level, plays=plays, seed=seed, bot=bot, threads=1):
                for row in rows[["outcome", "moves", "score", "tiles", "reshuffles"]].tolist():
                    digest.update(repr(row).encode())
    return digest.hexdigest()[:16]


def test_the_traits_play_as_their_version_did():
    assert fingerprint(["random"], 20) == RULES[RULES_VERSION]


def test_the_bots_choose_among_elements_as_their_version_did():
    assert fingerprint(["solver", "greedy", "novice"], 2) == BOTS[RULES_VERSION, SOLVER_VERSION]
