"""The codes by which the resolver knows a level's charges."""

from dataclasses import replace

from tilewright.engine.charge import MAX_CHARGE_SORTS, Charge, Effect
from tilewright.engine.kernel.arsenal import CODES
from tilewright.engine.level import Level

# A bit each, so that a classic board's planes are those that its certificate was seeded from.
_CLASSIC: dict[str, int] = {charge: 1 << place for place, charge in enumerate(Charge)}
_OTHERS = [code for code in range(1, CODES) if code not in _CLASSIC.values()]


class Codes(dict[str, int]):
    """By id. They follow from the charges that the level uses, never from the rest."""

    def __init__(self, level: Level) -> None:
        self._book, sorts = level.rulebook, level.charge_sorts
        own = [(each, self._book.charges[each].effect) for each in sorts]
        pairs = sorted(level.pairs, key=lambda pair: (pair.first, pair.second or ""))
        effects = [*own, *((pair.first, pair.effect) for pair in pairs)]
        again = list(dict.fromkeys(each for each in effects if each[1].again))
        others = [each for each in sorts if each not in _CLASSIC]
        if len(others) + len(again) > len(_OTHERS):
            raise ValueError(
                f"a rulebook has at most {MAX_CHARGE_SORTS} charges, "
                "where each effect that goes off again counts as one more"
            )
        spare = iter(_OTHERS)
        super().__init__({each: _CLASSIC.get(each) or next(spare) for each in sorts})
        self.lit = dict(zip(again, spare, strict=False))  # the code of a piece that an effect lit
        # For each code, the charge that it is shown as and what it does.
        self.meanings: dict[int, tuple[str, Effect]] = {self[it[0]]: it for it in own} | {
            code: (charge, replace(effect, again=False))
            for (charge, effect), code in self.lit.items()
        }

    def of(self, charge: str | None) -> int:
        return 0 if charge is None else self[charge]

    def family(self, charge: str | None) -> int:
        """The set of those that a count of this charge counts, or of all."""
        if charge is None:
            return (1 << CODES) - 1
        return sum(1 << self[each] for each in self._book.counted_as(charge) if each in self)
