"""From a bot's name to the bot."""

from tilewright.engine.certificate import BotSpec
from tilewright.levels.user_code import failure, names_in
from tilewright.solver.bots.bot import Bot, BotError
from tilewright.solver.bots.built_in import BuiltInBot
from tilewright.solver.bots.loaders import loader_for
from tilewright.solver.bots.specs import BOT_NAMES, complete


def _users_bot(name: str) -> Bot:
    file, _, class_name = name.rpartition(":")
    try:
        found = names_in(file).get(class_name)
        bot = found() if isinstance(found, type) and issubclass(found, Bot) else None
    except Exception as error:
        raise BotError(f"{file}: the bot failed to load: {failure(error, file)}") from error
    if bot is None:
        raise BotError(f"{file} has no class {class_name} that derives from tilewright.solver.Bot")
    return bot


def make_bot(spec: BotSpec | Bot | str) -> Bot:
    """Naming `file.py:Class` runs that file, so never take such a name from a level or pack."""
    if isinstance(spec, Bot):
        return spec
    spec = BotSpec(spec) if isinstance(spec, str) else spec
    if spec.name in BOT_NAMES:
        return BuiltInBot(spec)
    named = complete(spec)
    load = loader_for(spec.name)
    bot = load(spec) if load else _users_bot(spec.name)
    bot._spec = named
    return bot
