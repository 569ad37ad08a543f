"""The ways of playing that a level or its rulebook chooses between, in words."""

from typing import NamedTuple


class Way(NamedTuple):
    name: str
    caption: str
    options: dict[str, str]  # the words for each value


WAYS = {
    "fall": Way(
        "How pieces fall",
        "Pieces",
        {
            "slide": "slide round obstacles",
            "rest": "rest on obstacles",
            "through": "pass through obstacles",
        },
    ),
    "slides": Way(
        "Which side slides first",
        "Slides go",
        {"either": "to either side", "right": "to the right first"},
    ),
    "holes": Way("What holes do", "Holes", {"cross": "let pieces across", "rest": "stop pieces"}),
    "clears": Way(
        "When shapes clear",
        "Shapes",
        {"settled": "clear once all has settled", "sliding": "clear before pieces slide"},
    ),
    "opening": Way(
        "The opening",
        "Opening",
        {"painted": "stands as painted", "settled": "settles before move 1"},
    ),
    "draws": Way(
        "How tiles are drawn",
        "New tiles",
        {
            "weighted": "may make runs",
            "no_runs": "avoid making runs",
            "no_third": "avoid a third in a line",
            "no_repeats": "differ from the last",
        },
    ),
    "exits": Way(
        "When cargo leaves",
        "Exits",
        {"open": "always deliver", "clear": "wait until all below is gone"},
    ),
    "hits": Way(
        "How many hits land",
        "Elements",
        {"round": "lose one hit a round", "each": "lose one to each blow"},
    ),
    "portals": Way(
        "What feeds a portal's exit",
        "Portal exits",
        {"shared": "fill from above too", "own": "fill by their portal only"},
    ),
    "dispenses": Way(
        "Which supply is given",
        "Dispensers",
        {"first": "give the first that is due", "random": "give any that is due"},
    ),
    "dead": Way(
        "What a dead board gets",
        "Dead board",
        {"reshuffle": "is reshuffled", "deal": "is dealt again"},
    ),
    "ends": Way(
        "When a game is won",
        "A win",
        {"met": "comes at once", "limit": "waits for the last move"},
    ),
}
