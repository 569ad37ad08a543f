"""A level's tier and difficulty."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tilewright.editor.ui import theme, widgets
from tilewright.levels.pack.tiers import Tier, Tiers
from tilewright.solver import wording
from tilewright.solver.rating import Rating, words

TIER_TONES: dict[Tier, theme.Tone] = {
    Tier.EASY: "good",
    Tier.NORMAL: "accent",
    Tier.HARD: "warning",
    Tier.VERY_HARD: "error",
}


class RatingLine(QWidget):
    """The tier and the chief figures. Its tooltip has the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.tier, self.figures = widgets.label(), widgets.short_label(role="muted")
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(8)
        line.addWidget(self.tier)
        line.addWidget(self.figures, 1)

    def show_rating(self, rating: Rating | None, tiers: Tiers, *, crowd: bool = True) -> None:
        """`crowd` is off where its win rate is shown already, from other plays."""
        told = words.explained(rating, tiers, crowd=crowd) if rating else ""
        self.setToolTip(widgets.plain_tip(told))
        self.setAccessibleName(told)
        self.tier.setVisible(rating is not None)
        if rating is None:
            self.figures.setText("Rating for players…")
            return
        tier = tiers.of(rating.difficulty)
        self.tier.setText(f"{tier.capitalize()} {words.number(rating)}")
        widgets.set_role(self.tier, TIER_TONES[tier])
        who, told_of = ("players", rating.players) if rating.players else ("crowd", rating)
        figures = [f"{who} {wording.percent(told_of.win_rate)}"] if crowd or rating.players else []
        figures += [f"{told_of.attempts:.1f} attempts"] if told_of.attempts else []
        self.figures.setText(" · ".join(figures))
