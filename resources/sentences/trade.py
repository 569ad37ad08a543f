"""What other games call an element or a charge, so that a search finds it by those words too."""

from tilewright.engine.charge import ChargeSort
from tilewright.engine.elements import Element, Habit, Layer

KIND_WORDS = "colour candy gem tile"
CHARGE_WORDS = "booster special power-up powerup"

_BY_LAYER = {
    Layer.FLOOR: "jelly grass underlay",
    Layer.BLOCK: "blocker obstacle box frosting",
    Layer.PIECE: "item object",
    Layer.MARK: "attachment",
    Layer.COVER: "blocker obstacle ice frozen chain cage overlay",
    Layer.WALL: "fence barrier border",
}
_BY_HABIT = {
    Habit.SPREADS: "chocolate spreader grows",
    Habit.MAKES: "spawner generator producer factory",
    Habit.FEEDS: "spawner generator fountain",
    Habit.REGROWS: "regenerates heals regrows",
    Habit.COUNTS_DOWN: "time bomb timer countdown",
}


def trade_words(thing: Element | ChargeSort) -> str:
    """Read off its traits, so that a studio's own has them as well."""
    if isinstance(thing, ChargeSort):
        effect = thing.effect
        found = {
            CHARGE_WORDS: True,
            "striped rocket line": effect.rows or effect.columns,
            "wrapped bomb tnt dynamite": effect.square or effect.diamond,
            "colour bomb rainbow disco ball": effect.calls,
            "fish plane propeller homing": effect.seekers,
        }
    else:
        found = {
            _BY_LAYER[thing.layer]: True,
            "ingredient drop collectible": thing.cargo,
            "blocker obstacle": thing.layer is Layer.PIECE and not thing.cargo,
            "spawner generator producer": thing.yields,
            "coloured": thing.by_kind,
            "jam carpet": thing.extends,
            "indestructible": thing.permanent,
        }
        if thing.after_move is not None:
            found[_BY_HABIT[thing.after_move]] = True
    return " ".join(words for words, holds in found.items() if holds)
