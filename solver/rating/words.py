"""A rating for people to read."""

from tilewright.levels.pack.tiers import Tiers
from tilewright.solver import wording
from tilewright.solver.rating import Rating

_CROWD_WINS = "crowd wins"
_CALIBRATED = (
    "The players' win rates and attempts come from your calibration. "
    "Targets and certificates stay a bot's."
)


def headline(rating: Rating, tiers: Tiers) -> str:
    """ "hard, difficulty 76"."""
    return f"{tiers.of(rating.difficulty)}, difficulty {number(rating)}"


def number(rating: Rating) -> str:
    """Rounded down, so that it never shows a tier's bound and the tier below."""
    return f"{rating.difficulty // 1:.0f}"


def details(rating: Rating) -> list[tuple[str, str]]:
    rate = wording.rate(rating.win_rate, rating.interval)
    players, near = rating.players, rating.near_miss_share
    attempts = (players or rating).attempts
    predicted, never = [], f"over {rating.plays:,}"
    if players:
        told = f"{wording.percent(players.win_rate)}, give or take {wording.points(players.miss)}"
        predicted, never = [("players win", told)], "too many to predict"
    luck, skill = wording.percent(rating.luck), wording.percent(1 - rating.luck)
    return [
        *predicted,
        (_CROWD_WINS, f"{rate} of {wording.counted(rating.plays, 'play')}"),
        ("attempts", f"{attempts:,.1f} for a win" if attempts else never),
        ("luck", f"{luck} of the result, and skill {skill}"),
        (
            "near misses",
            "no play is lost"
            if near is None
            else f"{wording.percent(near)} of losses are within five moves of a win",
        ),
    ]


def explained(rating: Rating, tiers: Tiers, *, crowd: bool = True) -> str:
    """All of it for a tooltip, or all but the crowd's win rate."""
    told = (f"{name}: {text}" for name, text in details(rating) if crowd or name != _CROWD_WINS)
    lines = [headline(rating, tiers), *told]
    return "\n".join([*map(wording.capitalised, lines), basis(rating.players is not None)])


def basis(calibrated: bool) -> str:
    """What is known of real people."""
    return _CALIBRATED if calibrated else wording.CROWD_CAVEAT
