"""The mcts bot: open-loop tree search over imagined futures.

A node is a sequence of swaps, not a position: each rollout replays it under other luck. At the
root the rollouts are shared out by sequential halving, all candidates meeting the same futures.
Below it, a swap is chosen by the solver's blind guess, corrected by how rollouts through that
node have turned out against such guesses.
"""

from typing import Annotated

from tilewright.engine.kernel.machine.blocks import Block, Row, erase, scratch
from tilewright.engine.kernel.machine.compiler import kernel, routine
from tilewright.engine.kernel.resolver import imagine, resolve
from tilewright.engine.kernel.state import WON, State, Table
from tilewright.engine.refill_hash import FUTURE, mix, pick
from tilewright.solver.kernel.lookahead import best_choice, list_swaps, weigh_swaps
from tilewright.solver.kernel.settings import BotSettings, Decision
from tilewright.solver.kernel.valuation import value

DEPTH = 3  # moves played in a rollout; the solver's guess at one more ends it
WIDTH, ROUNDS, ROOT_FUTURES = 8, 3, 16
ROOT_TRUST, NODE_TRUST = 8, 24  # how many rollouts a guess is worth
MOVE_SAVED = 0.6  # the value of winning one move sooner
NODES = 1024  # a table by hash, in which a newcomer replaces what was there


class Node(Block):
    path: int  # a hash of its swaps
    visits: int
    surprise: float  # the sum of its rollouts' results less the guesses


class Tree(Block):
    nodes: Annotated[Row[Node], NODES]
    paths: Annotated[Row[int], DEPTH]  # of the rollout under way
    guesses: Annotated[Row[float], DEPTH]


@kernel
def _surprise(tree: Tree, path: int, usual: float, trust: int) -> float:
    node = tree.nodes[path & (NODES - 1)]
    if node.path != path or not node.visits:
        return usual
    return (node.surprise + trust * usual) / (node.visits + trust)


@kernel
def _back_up(tree: Tree, path: int, surprise: float) -> None:
    node = tree.nodes[path & (NODES - 1)]
    if node.path != path:
        node.path, node.visits, node.surprise = path, 0, 0.0
    node.visits += 1
    node.surprise += surprise


@kernel
def _descend(tree: Tree, depth: int, decision: Decision) -> int:
    """Pick the next swap of a rollout, from those that are legal under its luck."""
    parent, best, best_score = tree.paths[depth - 1], 0, 0.0
    usual = _surprise(tree, parent, 0.0, 0)
    for choice in range(decision.choices):
        path = mix(parent + decision.swaps[choice] + 1)
        score = decision.values[choice] + _surprise(tree, path, usual, NODE_TRUST)
        if choice == 0 or score > best_score:
            best, best_score, tree.paths[depth] = choice, score, path
    tree.guesses[depth] = decision.values[best]
    return decision.swaps[best]


@routine
def _roll_out(
    table: Table, bot: BotSettings, state: State, tree: Tree, root: Decision, choice: int, seed: int
) -> float:
    future, decision = scratch(State), scratch(Decision)
    imagine(table, future, state, seed)
    swap, depth, decision.resolved = root.swaps[choice], 0, 0
    tree.paths[0] = mix(swap + 1)
    while True:
        resolve(table, future, swap, None)
        depth += 1
        list_swaps(decision, future)
        if not decision.choices:
            result = value(table, bot, future)
            result += MOVE_SAVED * (DEPTH + 1 - depth) * (future.outcome == WON)
            break
        # On other luck than the rollout's own, or it would be peeking.
        weigh_swaps(table, bot, future, decision, mix(seed + depth), 1)
        if depth == DEPTH:
            result = decision.values[best_choice(decision)]
            break
        swap = _descend(tree, depth, decision)
    for step in range(depth if depth > 1 else 0):
        _back_up(tree, tree.paths[step], result - tree.guesses[max(1, step)])
    root.resolved += decision.resolved + depth
    return result


@kernel
def _keep_best(decision: Decision, count: int) -> None:
    """Bring the best choices to the front, and forget the rest."""
    count = min(count, decision.choices)
    for place in range(count):
        for other in range(place + 1, decision.choices):
            if decision.values[other] > decision.values[place]:
                swaps, values = decision.swaps, decision.values
                swaps[place], swaps[other] = swaps[other], swaps[place]
                values[place], values[other] = values[other], values[place]
    decision.choices = count


@routine
def search_tree(table: Table, bot: BotSettings, state: State, decision: Decision, key: int) -> None:
    tree = scratch(Tree)
    erase(tree)
    weigh_swaps(table, bot, state, decision, key, ROOT_FUTURES)
    _keep_best(decision, WIDTH)
    for choice in range(decision.choices):
        decision.values[choice] *= ROOT_TRUST
    sample, unspent = ROOT_FUTURES, bot.rollouts
    for rounds_left in range(ROUNDS, 0, -1):
        for _ in range(unspent // (rounds_left * decision.choices) * (decision.choices > 1)):
            seed = pick(key, FUTURE, sample)
            sample, unspent = sample + 1, unspent - decision.choices
            for choice in range(decision.choices):
                decision.values[choice] += _roll_out(
                    table, bot, state, tree, decision, choice, seed
                )
        _keep_best(decision, (decision.choices + 1) >> 1)
