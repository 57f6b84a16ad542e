"""Any experiment of a fixed length as dice and bags, with the faces that a question cannot tell apart made one."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking.counting.tracker import Order, in_turn
from dicelib.asking.experiments import Source
from dicelib.asking.parts import look_alikes
from dicelib.maths.die import Die


class Branch(NamedTuple):
    """One way for an experiment to go: where its places come from, and what is true of rolls that go that way."""

    sources: tuple[Source, ...] = ()
    when: tuple[ev.Event, ...] = ()

    @property
    def size(self) -> int:
        """How many places it has."""
        return sum(source.n for source in self.sources)

    @property
    def outcomes(self) -> int:
        """How many equally likely rolls its sources can give."""
        return math.prod(source.ways(source.die.sides, source.n) for source in self.sources)

    @property
    def faces(self) -> tuple[Any, ...]:
        """Every face, the numbers first."""
        return in_turn(face for source in self.sources for face in source.die.faces)

    def order(self, by_face: bool) -> Order:
        """How its rolls will reach a tracker."""
        dice = tuple(source.die.faces for source in self.sources for _ in range(source.n))
        return Order(dice, self.faces, not by_face, by_face)

    def where(self, event: ev.Event) -> "Branch":
        """The same, for only those of its own rolls that make an event happen."""
        return Branch(self.sources, (*self.when, event))

    def then(self, other: "Branch") -> "Branch":
        """This and then another, as one roll."""
        return Branch(self.sources + other.sources, self._when_after(0) + other._when_after(self.size))

    def _when_after(self, before: int) -> tuple[ev.Event, ...]:
        own = ev.Places(tuple(range(before + 1, before + self.size + 1)))
        return tuple(ev.Holds(own, event) for event in self.when)

    def merged(self, wanted: Sequence[ev.Part]) -> "Branch":
        """The same, with each group of look-alike faces made into one heavier face: the first of the group."""
        stand_in = {face: group[0] for group in look_alikes([*wanted, *self.when], self.faces) for face in group}
        sources = []
        for source in self.sources:
            weights: Counter[Any] = Counter()
            for face, weight in source.die.items():
                weights[stand_in[face]] += weight
            sources.append(source._replace(die=Die(tuple(weights), tuple(weights.values()))))
        return Branch(tuple(sources), self.when)
