from .advice import hint as hint
from .advice import next_swap as next_swap
from .advice import rank_swaps as rank_swaps
from .bot import Bot as Bot
from .loading import make_bot as make_bot
from .specs import BOT_NAMES as BOT_NAMES
from .view import View as View
