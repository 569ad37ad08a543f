"""Bots, and what they measure by playing."""

import lazy_loader

from tilewright.engine.certificate import POLICY_SUFFIX
from tilewright.solver.bots import loaders

# The public names are listed in __init__.pyi and load on first use, which keeps start-up short.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _load_policy(spec):
    from tilewright.solver.learning.policy.bot import PolicyBot

    return PolicyBot.load(spec)


# Offered here on learning's behalf, since importing that package brings Gymnasium with it.
loaders.offer(POLICY_SUFFIX, _load_policy)
