"""The mcts bot."""

from tilewright.engine.kernel.machine.compiler import routine
from tilewright.engine.kernel.state import State, Table
from tilewright.solver.kernel.lookahead import weigh_swaps
from tilewright.solver.kernel.mind import Mind, Thought


@routine
def search_tree(table: Table, mind: Mind, state: State, thought: Thought, key: int) -> None:
    weigh_swaps(table, mind, state, thought, key, 8)
