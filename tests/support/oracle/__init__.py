"""A slow second reading of docs/rules.md, elements.md, flow.md and charges.md, cell by cell.

It shares no code with the resolver or with `Level.routes`, and lets every level fall beat by beat.
It plays one move from a position; `runtime` adds the deal and the reshuffle, for a whole game.
"""

from collections import Counter

from .board import STRIDE, mix
from .conveying import convey
from .drawing import deal_supplies
from .falling import Falling
from .gifts import bonus_of, bonus_round, give_boosters
from .habits import count_down, grow_back, spread_and_make
from .leaving import opened
from .matching import Matching
from .striking import Strike

MOST_WAVES = 1000


class Oracle(Matching):
    def open(self, most_waves=MOST_WAVES):
        """Go on from a deal of plain tiles, and return the position after each finished wave."""
        self._begin(most_waves)
        deal_supplies(self)
        if self.level.rules.opening == "settled":
            self._play_waves()
        give_boosters(self)
        return self.waves

    def play(self, swap, most_waves=MOST_WAVES):
        """Play a legal swap or tap, and return the position after each finished wave."""
        if self.step() is not None:
            swap = self.step()
        self.move += 1
        self._begin(most_waves)
        for stock, it in self.stocks.items():
            if it.every and (self.move - self.last_given[stock] * it.restarts) % it.every == 0:
                self.owed.add(stock)
                self.note({"a supply restarted": self.move % it.every})
        self.exchange(*swap)
        self._play_waves(swap)
        if self.outcome == "playing" and (steps := convey(self)):
            self.conveyed = len(self.waves), steps, self.view()
            self._play_waves()
        if self.outcome == "playing":
            self._end_move()
        return self.waves

    def step(self):
        """The tutorial's next action. One that is not legal in its turn ends the tutorial."""
        if (
            self.move < len(self.steps)
            and self.steps[self.move].ordered() not in self.legal_swaps()
        ):
            del self.steps[self.move :]
        return self.steps[self.move] if self.move < len(self.steps) else None

    def allowed(self):
        return self.legal_swaps() if self.step() is None else [self.step().ordered()]

    def _begin(self, most_waves):
        scripted = self.level.tutorial and self.move <= len(self.steps)
        seed = self.level.seed if scripted else self.seed
        self.key, self.most_waves = mix(mix(seed + STRIDE) + self.move), most_waves
        self.drawn, self.hurt, self.conveyed, self.bonus = Counter(), set(), None, []
        self.struck = set()  # the things that were hit
        self.waves, self.strikes, self.journeys = [], [], []  # for each wave
        self.runs_in_move, self.bonus_points, self.cut_short = 0, 0, False
        self.met = set()  # causes and events, for a test to tell what it has covered

    def _play_waves(self, swap=None):
        """The first is played even with no shape, and counts if anything happens in it."""
        while self.outcome == "playing":
            self.wave, before = len(self.waves) + 1, +self.done
            strike = Strike(self, swap).play()
            journeys = Falling(self).play()
            idle = not (swap or any(strike) or journeys) and +self.done == before
            if idle and self.outcome == "playing":
                break
            swap = None
            self.strikes.append(strike)
            self.journeys.append(journeys)
            if self.wave > self.most_waves:
                self.outcome, self.cut_short = "runaway", True
            elif self.outcome == "playing":
                self.waves.append(self.view())
            opens = any(opened(self, thing) for thing in self.things())
            if not (self.any_shape() or self.due() or opens):
                break

    def _met(self, objectives):
        return bool(objectives) and not any(map(self.remaining, objectives))

    def _end_move(self):
        objectives, bonus = self.level.objectives, bonus_of(self)
        others = [each for each in objectives if each.type != "score"]
        met = self._met(others if bonus and bonus.wins and others else objectives)
        if met and bonus:
            self._play_bonus(bonus)
            short = any(self.remaining(each) for each in objectives if each.type == "score")
            self.outcome = "lost" if short else "won"
        elif met and (self.level.rules.ends == "met" or self.moves_left() <= 0):
            self.outcome = "won"
        elif count_down(self):
            self.outcome = "expired"
        elif self.moves_left() <= 0:
            self.outcome = "lost"
        else:
            grow_back(self)
            spread_and_make(self)

    def _play_bonus(self, bonus):
        left = self.moves_left()
        self.bonus_points = left * bonus.points
        self.done["score"] += self.bonus_points
        while self.outcome == "playing":
            given = bonus_round(self, bonus, left)
            spent = len(given) if bonus.charges else left
            self.bonus.append((len(self.waves), spent, given, self.view()))
            if self.due():
                self._play_waves()
            if not spent or not (left := left - spent):
                break
