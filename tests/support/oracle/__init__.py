"""A slow second reading of docs/rules.md and docs/elements.md, cell by cell and thing by thing.

It shares no code with the resolver. It plays one move from a position, and leaves dealing and
reshuffling to the resolver.
"""

from collections import Counter

from .board import Board, mix
from .falling import settle
from .habits import count_down, spread_and_make
from .striking import Strike, opened

MOST_WAVES = 1000


class Oracle(Board):
    def play(self, swap, most_waves=MOST_WAVES):
        """Play a legal swap, and return the position after each finished wave."""
        self.move += 1
        self.key = mix(mix(self.seed + 0x61C88647) + self.move)
        self.drawn, self.hurt, waves = Counter(), set(), []
        self.causes = set()  # that hurt something, for a test to tell what it has covered
        self.exchange(*swap)
        while not waves or self.runs() or any(opened(self, thing) for thing in self.things()):
            if len(waves) == most_waves:
                self.outcome = "runaway"
                return waves
            Strike(self, len(waves) + 1, () if waves else swap).play()
            settle(self, len(waves) + 1)
            if self.outcome != "playing":
                return waves
            waves.append(self.view())
        if self.level.objectives and not any(map(self.remaining, self.level.objectives)):
            self.outcome = "won"
        elif count_down(self):
            self.outcome = "expired"
        elif self.move == self.level.moves:
            self.outcome = "lost"
        else:
            spread_and_make(self)
        return waves
