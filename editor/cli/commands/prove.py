"""`tilewright prove`"""

from pathlib import Path
from typing import Annotated

from tilewright.editor.cli import console, options
from tilewright.editor.cli.runner import Result, Status, by_outcome, run_levels
from tilewright.engine.level import Level
from tilewright.engine.position import Outcome
from tilewright.solver.checks import prover
from tilewright.solver.watch import Watch

_MOST_SHOWN = 10  # routes of each sort, for people


def prove(
    levels: options.Levels,
    nodes: Annotated[
        int, options.whole("Give up after playing this many moves.", 1)
    ] = prover.NODES,
    as_json: options.Json = False,
) -> Status:
    """Search every route of each scripted puzzle. Exits 1 if one is proved unwinnable.

    Unlike a bot, the prover sees the queues. It says "unknown" if it reaches its limit, or if
    chance or a reshuffle enters on any route.
    """

    def work(path: Path, level: Level, watch: Watch) -> Result:
        proof = prover.prove(level, nodes=nodes, watch=watch)
        data = {
            "verdict": proof.verdict,
            "fewest_moves": proof.fewest_moves,
            "routes": [list(map(str, route)) for route in proof.routes],
            "winning_routes": proof.endings[Outcome.WON],
            "unique": proof.unique,
            "queue_empty": [
                {
                    "route": list(map(str, each.route)),
                    "column": each.queue.column + 1,
                    "wave": each.queue.wave,
                }
                | ({"spawn": str(each.queue.spawn)} if each.queue.spawn else {})
                for each in proof.spent
            ],
            "outcomes": by_outcome(proof.endings),
            "nodes": proof.nodes,
            "reason": proof.doubt or None,
        }
        rows = [(",".join(map(str, route)), "wins") for route in proof.routes[:_MOST_SHOWN]]
        rows += [(",".join(map(str, s.route)), s.ending) for s in proof.spent[:_MOST_SHOWN]]
        text = f"{path}: {proof.headline}. {proof.summary}\n{console.table(rows)}".rstrip()
        return Result(data, text, finding=proof.verdict is prover.Verdict.UNWINNABLE)

    return run_levels(levels, work, as_json=as_json)
