"""One measured number, beside its target."""

from dataclasses import dataclass
from pathlib import Path

LEVELS = Path(__file__).parent.parent / "tests" / "data" / "levels"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        return (self.at_most is not None and self.value > self.at_most) or (
            self.at_least is not None and self.value < self.at_least
        )

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if abs(self.value) >= 1000 else f"{self.value:.4g}"
        bounds = [
            f"{word} {bound:,.10g}"
            for word, bound in (("at least", self.at_least), ("at most", self.at_most))
            if bound is not None
        ]
        verdict = f"{'MISSED' if self.missed else 'met'}: {', '.join(bounds)}" if bounds else ""
        return f"{self.name:<62} {value:>12} {self.unit:<10} {verdict}".rstrip()
