"""What it is worth to hold some dice and throw the rest again, found by working backwards."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import Any

from dicelib.maths.die import Die
from dicelib.text.errors import DiceError

Roll = tuple[Any, ...]
MOST_KEEPS = 3100


@lru_cache(maxsize=MOST_KEEPS)
def keeps_of(roll: Roll) -> list[Roll]:
    """The different ways to keep some of a sorted roll, most dice first."""
    return list(dict.fromkeys(keep for size in range(len(roll), -1, -1) for keep in combinations(roll, size)))


class Keeps:
    """Every sorted set of up to n like dice, fewest first. The last are the whole rolls."""

    def __init__(self, die: Die, n: int) -> None:
        if comb(len(die.faces) + n, n) > MOST_KEEPS:
            raise DiceError("Those dice can be held in too many ways to find the best. Use fewer dice or fewer faces.")
        self.die, self.n = die, n
        self.rolls = list(combinations_with_replacement(die.faces, n))
        self.one_more: dict[Roll, list[Roll]] = {}
        for size in range(n):
            for keep in combinations_with_replacement(die.faces, size):
                self.one_more[keep] = [self.sorted((*keep, face)) for face in die.faces]
        self.all = [*self.one_more, *self.rolls]
        self._thrown = {roll: Counter({roll: die.sides**n}) for roll in self.rolls}

    def sorted(self, dice: Iterable[Any]) -> Roll:
        """Some dice in the order of the die's faces."""
        return tuple(sorted(dice, key=self.die.faces.index))

    def thrown(self, keep: Roll) -> Counter[Roll]:
        """The ways, out of all the rolls of n dice, for throwing the others to give each sorted roll."""
        if keep not in self._thrown:
            rolls = self._thrown[keep] = Counter[Roll]()
            for fuller, weight in zip(self.one_more[keep], self.die.weights, strict=True):
                for roll, ways in self.thrown(fuller).items():
                    rolls[roll] += ways * weight // self.die.sides
        return self._thrown[keep]

    def worth(
        self, score: Callable[[Roll], Any], holds: Callable[[Roll], list[Roll]] = keeps_of
    ) -> Iterator[dict[Roll, Any]]:
        """Each keep's mean score with 1, 2, 3, … throws to come, times the rolls of n dice for each throw."""
        best, allowed = {roll: score(roll) for roll in self.rolls}, {roll: holds(roll) for roll in self.rolls}
        while True:
            sums = dict(best)  # over every way to throw the dice that are not kept
            for keep, fuller in reversed(self.one_more.items()):
                sums[keep] = sum(sums[more] * weight for more, weight in zip(fuller, self.die.weights, strict=True))
            values = {keep: total * self.die.sides ** len(keep) for keep, total in sums.items()}
            yield values
            best = {roll: max(map(values.__getitem__, keeps)) for roll, keeps in allowed.items()}
