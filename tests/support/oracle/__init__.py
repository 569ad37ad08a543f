"""A slow second reading of docs/rules.md, elements.md and flow.md, cell by cell and thing by thing.

It shares no code with the resolver or with `Level.routes`, and lets every level fall beat by beat.
It plays one move from a position, and leaves dealing and reshuffling to the resolver.
"""

from collections import Counter

from .board import STRIDE, Board, mix
from .conveying import convey
from .falling import Falling
from .habits import count_down, spread_and_make
from .striking import Strike, opened

MOST_WAVES = 1000


class Oracle(Board):
    def open(self, most_waves=MOST_WAVES):
        """Settle the opening, and return the position after each finished wave."""
        self._begin(most_waves)
        self._play_waves()
        return self.waves

    def play(self, swap, most_waves=MOST_WAVES):
        """Play a legal swap, and return the position after each finished wave."""
        self.move += 1
        self._begin(most_waves)
        self.owed |= {
            stock for stock, it in self.stocks.items() if it.every and self.move % it.every == 0
        }
        self.exchange(*swap)
        self._play_waves(swap)
        if self.outcome == "playing" and (steps := convey(self)):
            self.conveyed = len(self.waves), steps, self.view()
            self._play_waves()
        if self.outcome == "playing":
            self._end_move()
        return self.waves

    def _begin(self, most_waves):
        self.key, self.most_waves = mix(mix(self.seed + STRIDE) + self.move), most_waves
        self.drawn, self.hurt, self.conveyed = Counter(), set(), None
        self.waves, self.journeys = [], []  # for each wave
        self.met = set()  # causes and events, for a test to tell what it has covered

    def _play_waves(self, swap=()):
        """The first is played even with no shape, and counts if anything happens in it."""
        while self.outcome == "playing":
            self.wave, before = len(self.waves) + 1, +self.done
            Strike(self, self.wave, swap).play()
            journeys, swap = Falling(self).play(), ()
            if not journeys and +self.done == before and self.outcome == "playing":
                return
            self.journeys.append(journeys)
            if self.wave > self.most_waves:
                self.outcome = "runaway"
            elif self.outcome == "playing":
                self.waves.append(self.view())
            if not self.runs() and not any(opened(self, thing) for thing in self.things()):
                return

    def _end_move(self):
        if self.level.objectives and not any(map(self.remaining, self.level.objectives)):
            self.outcome = "won"
        elif count_down(self):
            self.outcome = "expired"
        elif self.move == self.level.moves:
            self.outcome = "lost"
        else:
            spread_and_make(self)
