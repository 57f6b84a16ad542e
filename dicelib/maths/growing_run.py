"""A simulation that grows, and remembers how its counts developed."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from dicelib.maths.comparison import Comparison, compare, convergence
from dicelib.maths.dice import Dice
from dicelib.maths.simulation import rolls
from dicelib.maths.simulation.throwing import throw
from dicelib.text.errors import one_of, whole

QUANTITIES = ("pattern", "sum", "count of one face")


class GrowingRun:
    """Throws of some dice, added batch by batch and sorted by one quantity."""

    def __init__(self, dice: Dice, quantity: str, face: Hashable, rng: np.random.Generator) -> None:
        self.dice = dice
        self._rng = rng
        self._classify: Callable[[Dice, np.ndarray], rolls.Classified]
        quantity = one_of(quantity, QUANTITIES, "quantity")
        if quantity == "pattern":
            self.exact, self._classify = dice.patterns(), rolls.classify_patterns
        elif quantity == "sum":
            self.exact, self._classify = dice.sums(), rolls.classify_sums
        else:
            self.exact, self._classify = dice.matches(face), partial(rolls.classify_matches, [face])
        self._place = {outcome: i for i, outcome in enumerate(self.exact)}
        self._places = np.zeros(0, np.int32)  # where each throw's outcome comes in `exact`

    def roll(self, throws: int) -> None:
        """Throw the dice so many more times."""
        block = throw(self.dice, whole(throws, "The number of throws", 1, 10**6), self._rng)
        seen, which = self._classify(self.dice, block)
        places = np.array([self._place[outcome] for outcome in seen], np.int32)
        self._places = np.append(self._places, places[which])

    def comparison(self) -> Comparison:
        """The throws so far against the exact counts."""
        counts = np.bincount(self._places, minlength=len(self.exact)).tolist()
        return compare(self.exact, dict(zip(self.exact, counts, strict=True)), "Simulated")

    def convergence(self, outcome: Hashable) -> tuple[list[Any], ...]:
        """As the throws mounted up: their number, the outcome's share, and the 95% band's edges."""
        return convergence((self._places == self._place[outcome]).cumsum().tolist(), self.exact.probability(outcome))
