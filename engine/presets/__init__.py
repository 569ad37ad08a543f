"""The built-in rulebooks. One that has been released never changes how it plays."""

from tilewright.engine.presets.kits import CANDY_KIT, COOKIE_CRUNCH, JELLY_GARDEN
from tilewright.engine.presets.modern import MODERN
from tilewright.engine.presets.saga import SAGA
from tilewright.engine.rulebook import CLASSIC, Rulebook

PRESETS: dict[str, Rulebook] = {
    each.preset: each for each in (CLASSIC, SAGA, MODERN, CANDY_KIT, JELLY_GARDEN, COOKIE_CRUNCH)
}
