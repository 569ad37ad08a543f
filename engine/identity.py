"""A hash of everything in a level that affects play."""

import hashlib
import json

from tilewright.engine.level import Level


def play_hash(level: Level) -> str:
    """Names, looks, stars, the playtest seed and the pinned route are left out.

    Stored certificates and saves hold this hash. A part that is unset adds nothing to it, so a
    new element changes only the hashes of the levels that use it.
    """
    refill, rules, supply = level.refill, level.rules, level.cores
    parts = {
        "board": level.board,
        "kinds": level.kinds,
        "charges": sorted(level.charges.items()),
        "jelly": sorted(level.jelly.items()),
        "locks": sorted(level.locks),
        "queues": sorted(item for item in refill.queues.items() if item[1]),
        "then": refill.then,
        "weights": [float(refill.weight(kind)) for kind in level.kinds],
        "worth": refill.worth and [float(chance) for chance in refill.worth],
        "cores": supply and [supply.total, supply.at_once],
        "core_columns": supply
        and sorted(set(range(level.cols) if supply.columns is None else supply.columns)),
        "rules": [rules.charges, rules.swap_cores, rules.fall],
        "objectives": [(each.type, each.kind, each.count) for each in level.objectives],
        "moves": level.moves,
        "seconds": level.timed and [level.seconds, float(rules.seconds_per_move)],
    }
    text = json.dumps({name: part for name, part in parts.items() if part}, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:24]
