from .play import DEFAULT_PLAYS as DEFAULT_PLAYS
from .play import all_cores as all_cores
from .play import iter_plays as iter_plays
from .play import map_boards as map_boards
from .play import play_seed as play_seed
from .play import replay as replay
from .play import simulate as simulate
from .results import OPEN_ENDED_MOVES as OPEN_ENDED_MOVES
