"""A turn of several throws, with some dice held between them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile
from random import Random
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.experiments.throws import Experiment, Source
from dicelib.maths.die import Die
from dicelib.maths.holds import Keeps, keeps_of
from dicelib.text.errors import whole

NEEDED = (6, 5, 4)  # the ship, the captain and the crew


class Played(tuple):
    """The dice at the end of a turn, sorted, and how many throws it took."""

    throws: int

    def __new__(cls, dice: ev.Roll, throws: int) -> "Played":
        played = super().__new__(cls, dice)
        played.throws = throws
        return played


@dataclass(frozen=True)
class Aboard(ev.Quantity):
    """How many of the needed faces there are before the first that is missing."""

    needed: tuple[Any, ...] = NEEDED

    def of(self, roll: ev.Roll) -> int:
        return len(list(takewhile(roll.__contains__, self.needed)))


@dataclass(frozen=True)
class Cargo(ev.Quantity):
    """The total of the other dice once every needed face is there, or else 0."""

    needed: tuple[Any, ...] = NEEDED

    def of(self, roll: ev.Roll) -> Any:
        return sum(roll) - sum(self.needed) if set(self.needed) <= set(roll) else 0


@dataclass(frozen=True)
class Turn(Experiment):
    """n like dice, thrown up to so many times. The holds are the best for the `aim`: its chance, or its mean.

    Faces that are `needed` must be set aside in that order, and nothing else may be held until they all are.
    """

    die: Die
    n: int
    throws: int = 3
    aim: ev.Event | ev.Quantity = ev.Always()
    needed: tuple[Any, ...] = ()
    noun: str = field(default="die", compare=False)

    def __post_init__(self) -> None:
        whole(self.n, "The number of dice in a turn", 1, 10)
        whole(self.throws, "The number of throws in a turn", 1, 50)

    @property
    def size(self) -> int:
        return self.n

    @cached_property
    def keeps(self) -> Keeps:
        """Every set of dice that could be held."""
        return Keeps(self.die, self.n)

    def holds(self, roll: ev.Roll) -> list[ev.Roll]:
        """What the rules let one hold of a sorted roll, most dice first."""
        aside = self.needed[: Aboard(self.needed).of(roll)]
        if aside != self.needed:
            return [self.keeps.sorted(aside)]
        return [keep for keep in keeps_of(roll) if set(aside) <= set(keep)]

    @cached_property
    def _worth(self) -> list[dict[ev.Roll, Any]]:
        return list(islice(self.keeps.worth(self.aim.of, self.holds), self.throws - 1))

    def hold(self, roll: ev.Roll, to_come: int) -> ev.Roll:
        """The best dice to hold from a sorted roll, with so many throws to come."""
        return max(self.holds(roll), key=self._worth[to_come - 1].__getitem__) if to_come else roll

    @cached_property
    def stages(self) -> list[Counter[tuple[ev.Roll, int]]]:
        """After each throw: the ways, over one denominator, to be holding some dice and have used so many throws."""
        stages = [Counter({((), 0): 1})]
        for to_come in reversed(range(self.throws)):
            best = {roll: self.hold(roll, to_come) for roll in self.keeps.rolls}
            following: Counter[tuple[ev.Roll, int]] = Counter()
            for (held, used), ways in stages[-1].items():
                for roll, more in self.keeps.thrown(held).items():
                    following[best[roll], used + (len(held) < self.n)] += ways * more
            stages.append(following)
        return stages[1:]

    def carry_out(self, rng: Random) -> ev.Roll:
        held: ev.Roll = ()
        used = 0
        for to_come in reversed(range(self.throws)):
            used += len(held) < self.n
            thrown = Source(self.die, self.n - len(held)).take(rng)
            held = self.hold(self.keeps.sorted((*held, *thrown)), to_come)
        return Played(held, used)


SHIP_CAPTAIN_CREW = Turn(Die.of(range(1, 7)), 5, needed=NEEDED)
