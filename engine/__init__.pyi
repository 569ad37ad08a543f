from .game import Game as Game
from .grid import Cell as Cell
from .grid import Swap as Swap
from .level import Level as Level
from .mode import Mode as Mode
from .position import Outcome as Outcome
from .position import Position as Position
