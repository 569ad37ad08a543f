"""What a bot would do in one game."""

from tilewright.engine.certificate import BotSpec
from tilewright.engine.encoding.swaps import numbered_swap
from tilewright.engine.game import Game
from tilewright.engine.grid import Swap
from tilewright.engine.position import Outcome
from tilewright.solver.bots.boards import Boards
from tilewright.solver.bots.bot import Bot
from tilewright.solver.bots.built_in import BuiltInBot
from tilewright.solver.bots.loading import make_bot
from tilewright.solver.bots.specs import MOST_FUTURES


def next_swap(bot: BotSpec | Bot | str, game: Game) -> Swap:
    """The swap that the bot makes here in batch play too. The game is not changed."""
    if game.outcome is not Outcome.PLAYING:
        raise ValueError("the game is over")
    bot = make_bot(bot)
    bot.check_level(game.level)
    if game.step is not None:
        return game.step.action
    return numbered_swap(int(bot.choose_many(Boards.of_game(game))[0]))


def _rating_solver(game: Game, futures: int | None = None) -> BuiltInBot:
    certificate = game.level.certificate
    if futures is None and certificate is not None and certificate.bot.futures:
        futures = min(certificate.bot.futures, MOST_FUTURES)
    return BuiltInBot(BotSpec("solver", futures))


def hint(game: Game) -> Swap:
    """The solver's choice, at the strength that rated the level."""
    return next_swap(_rating_solver(game), game)


def rank_swaps(game: Game, futures: int | None = None) -> list[tuple[Swap, float]]:
    """The legal swaps, the hint first, each with its value: about minus the moves still to go."""
    boards = Boards.of_game(game)
    _rating_solver(game, futures).play_boards(boards, 1)
    decision, choices = boards.decision, int(boards.decision["choices"])
    swaps = map(numbered_swap, decision["swaps"][:choices].tolist())
    ranked = zip(
        [game.step.action] if game.step else swaps,
        decision["values"][:choices].tolist(),
        strict=True,
    )
    return sorted(ranked, key=lambda each: -each[1])
