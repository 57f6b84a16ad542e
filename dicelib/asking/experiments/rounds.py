"""An experiment done again and again. Each round is one place of the roll: a face, or a whole roll of several."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.experiments.draws import Draw
from dicelib.asking.experiments.throws import Experiment
from dicelib.maths.die import MOST
from dicelib.text.errors import whole


def _rounds(each: Experiment, rng: Random) -> Iterator[Any]:
    while True:
        roll = each.carry_out(rng)
        yield roll[0] if each.size == 1 else roll


@dataclass(frozen=True)
class Repeat(Experiment):
    """The same experiment so many times, afresh each time."""

    each: Experiment
    times: int
    noun: str = field(default="throw", compare=False)

    def __post_init__(self) -> None:
        whole(self.times, "The number of times", 1, MOST)

    @property
    def size(self) -> int:
        return self.times

    def carry_out(self, rng: Random) -> ev.Roll:
        return tuple(islice(_rounds(self.each, rng), self.times))


@dataclass(frozen=True)
class Wait(Experiment):
    """The same experiment until an event is true of all the rounds so far, or until `most` rounds are done.

    A draw of one item without replacement goes on from the same bag, and stops when that is empty.
    """

    each: Experiment
    until: ev.Event
    most: int | None = None
    noun: str = field(default="throw", compare=False)
    together: int = 1  # so many rounds are made at a time, as when a handful of dice is thrown

    def __post_init__(self) -> None:
        if self.most is not None:
            whole(self.most, "The most rounds", 1, MOST)

    @classmethod
    def for_first(cls, each: Experiment, event: ev.Event, most: int | None = None, noun: str = "throw") -> "Wait":
        """The wait for the first round in which an event happens."""
        return cls(each, ev.Is(ev.Showing(ev.Where(event)), ev.Bound("≥", 1)), most, noun)

    @property
    def emptied(self) -> Draw | None:
        """The draw, if its bag is being used up."""
        each = self.each
        return each if isinstance(each, Draw) and each.n == 1 and not each.replace else None

    @cached_property
    def hit(self) -> ev.Condition | None:
        """If the wait only counts the rounds that meet a condition, and looks after each: that condition."""
        match self.until, self.together:
            case ev.Is(ev.Showing(condition)), 1:
                return condition
        return None

    @property
    def limit(self) -> int | None:
        """The most rounds that there can be, if they cannot go on for ever."""
        return self.size if self.most or self.emptied else None

    @property
    def size(self) -> int:
        return min(self.most or MOST, self.emptied.bag.sides if self.emptied else MOST)

    def carry_out(self, rng: Random) -> ev.Roll:
        if self.emptied:
            return self.played(iter(Draw(self.emptied.bag, self.size).carry_out(rng)))
        return self.played(_rounds(self.each, rng))

    def played(self, rounds: Iterator[Any]) -> ev.Roll:
        """These rounds, up to and including the one that ends the wait."""
        roll: list[Any] = []
        for latest in islice(rounds, self.most):
            roll.append(latest)
            may_end = len(roll) == 1 or self.hit is None or self.hit.allows(latest)
            if may_end and len(roll) % self.together == 0 and self.until.happens(tuple(roll)):
                break
        return tuple(roll)
