"""Two ways to hand every roll to a tracker without listing the rolls: die by die, and face by face.

Both keep a count for each memory that the tracker can have so far, and end with a count for each result.
"""

import math
import operator
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count, islice, product, repeat
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.counting.branches import Branch
from dicelib.asking.counting.questions import query_tracker
from dicelib.asking.counting.tracker import Hand, Known, Tracker
from dicelib.asking.experiments import Source
from dicelib.asking.parts import as_kept_total, innermost, measures, named_places
from dicelib.maths.budget import length
from dicelib.text.errors import DiceError

STEPS = 5_000_000
Results = Counter[Any]  # how many rolls give each
Dice = tuple[int, ...]  # so many of each kind
ByLeft = dict[Dice, int]  # a count for each set of dice that may still have no face
Offer = tuple[tuple[int, ...], tuple[bool, ...]]  # for each source: its sides with a face, and whether any come later
Deal = tuple[Dice, Dice, int]  # the dice that take a face, the dice then left, and the ways to do it


class TooMuchWork(DiceError):
    """A question that would take too long to count exactly, or to simulate."""

    def __init__(self, message: str = "") -> None:
        advice = "Use fewer dice or fewer faces, or ask about one thing at a time."
        super().__init__(message or f"That has too many cases to count exactly. {advice}")


class Budget:
    """The steps that a walk has left."""

    def __init__(self, steps: int = STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        """Pay for some work, or stop the walk."""
        self.left -= steps
        if self.left < 0:
            raise TooMuchWork()


def die_by_die(branch: Branch, query: ev.Query, budget: Budget) -> Results:
    """The count of each result, found by adding one die at a time."""
    tracker = query_tracker(query, branch.order(by_face=False))
    results: Results = Counter()
    counts: dict[Any, int] = {(tracker.start, ()): 1}
    later_rolls, places = branch.outcomes, count(1)
    cost = 1 + tracker.size + length(later_rolls)
    for source in branch.sources:
        options = cache(lambda stock, source=source: list(source.options(stock or source.stock)))
        for taken in range(source.n):
            budget.spend(len(counts) * len(source.die.faces) * cost)
            hand, is_last = (next(places),), taken == source.n - 1
            following: dict[Any, int] = defaultdict(int)
            for (memory, stock), ways in counts.items():
                if isinstance(memory, Known):
                    results[memory.result] += ways * later_rolls
                    continue
                for face, weight, left in options(stock):
                    following[tracker.add(memory, face, hand), () if is_last else left] += ways * weight
            counts = following
            later_rolls //= source.die.sides - (0 if source.replace else taken)
    budget.spend(len(counts) * cost * 3)
    for (memory, _), ways in counts.items():
        results[tracker.finish(memory)] += ways
    return results


def face_by_face(branch: Branch, query: ev.Query, budget: Budget) -> Results:
    """The count of each result, found by choosing the dice that show each face in turn.

    The first result to be known early is not followed: its count is whatever the others leave over.
    """
    order = branch.order(by_face=True)
    wants_highest = any(kept and kept.highest for kept in map(as_kept_total, innermost(query)))
    enough = _enough_dice(query) if len(order.faces) > 1 else None  # one face has no higher end to start from
    if wants_highest and (enough or len(branch.sources) == 1):
        order = order._replace(faces=order.faces[::-1])  # the dice that matter come first
    tracker, dealer = query_tracker(query, order), _Dealer(branch, query, budget, enough)
    results: Results = Counter()
    counts: dict[Any, ByLeft] = {tracker.start: {dealer.all_dice: 1}}
    left_over: list[Known] = []
    for face in order.faces:
        counts = _add_face(counts, face, tracker, dealer, left_over)
        for known in [memory for memory in counts if isinstance(memory, Known)]:
            results[known.result] += dealer.finished(counts.pop(known))
    for memory, by_left in counts.items():
        results[tracker.result(memory)] += sum(by_left.values())
    if left_over:
        results[left_over[0].result] += branch.outcomes - results.total()
    return results


def _enough_dice(query: ev.Query) -> int | None:
    """How many dice settle a question that is only about the highest few, or the lowest few."""
    wanted = measures(query)
    kept = as_kept_total(*wanted) if len(wanted) == 1 else None
    return kept.many if kept else None


def _add_face(
    counts: dict[Any, ByLeft], face: Any, tracker: Tracker, dealer: "_Dealer", left_over: list[Known]
) -> dict[Any, ByLeft]:
    """The counts after every choice of dice to show this face."""
    offer = dealer.turn_to(face)
    following: dict[Any, ByLeft] = defaultdict(lambda: defaultdict(int))
    for memory, by_left in counts.items():
        targets: dict[Dice, ByLeft | None] = {}  # where in `following` each choice of dice leads
        looks = products = 0
        for left, ways in by_left.items():
            deals = dealer.deals(offer, left)
            looks += 1 + len(deals) // 4
            for taken, rest, choices in deals:
                if taken not in targets:
                    after = tracker.add(memory, face, dealer.hand(taken))
                    is_known = isinstance(after, Known)
                    if is_known and not left_over:
                        left_over.append(after)
                    targets[taken] = None if is_known and after in left_over else following[after]
                target = targets[taken]
                if target is not None:
                    target[rest] += ways * choices
                    products += 1
        dealer.budget.spend(looks + products * dealer.product_cost // 2 + len(targets) * (2 + tracker.size))
    return following


class _Dealer:
    """The ways to give one face after another to the places. Those of one source, and named alike, are one kind."""

    def __init__(self, branch: Branch, query: ev.Query, budget: Budget, enough: int | None) -> None:
        named = set(map(frozenset, named_places(query, range(1, branch.size + 1))))
        sources: dict[Any, Source] = {}  # like dice are one source, but each bag is its own
        kinds: dict[tuple[Any, ...], list[int]] = defaultdict(list)
        places = count(1)
        for index, source in enumerate(branch.sources):
            sources[key := source.die if source.replace else index] = source
            for place in islice(places, source.n):
                kinds[key, *(place in chosen for chosen in named)].append(place)
        self.all_dice = tuple(map(len, kinds.values()))
        self._enough = min(enough or 0, branch.size)
        self.hand, self.deals = cache(self._hand), self._deals_until_enough if enough else cache(self._deals)
        self._first_places = [own[0] for own in kinds.values()]
        self._sources = list(sources.values())
        self._source_of = [list(sources).index(kind[0]) for kind in kinds]
        self._weights = [dict(source.die.items()) for source in self._sources]
        self._later_sides = [source.die.sides for source in self._sources]
        self.budget, self.product_cost = budget, length(branch.outcomes) ** 2
        self._cost = 5 + 3 * len(kinds) + branch.outcomes.bit_length() // 50

    def turn_to(self, face: Any) -> Offer:
        """Go on to the next face."""
        self.budget.spend(self._cost)
        sides = tuple(weights.get(face, 0) for weights in self._weights)
        self._later_sides = list(map(operator.sub, self._later_sides, sides))
        return sides, tuple(map(bool, self._later_sides))

    def finished(self, by_left: ByLeft) -> int:
        """How many whole rolls these part-rolls become, when the dice that are left show faces still to come."""
        self.budget.spend(len(by_left) * self._cost // 2)
        return sum(ways * self._fillings(self._later_sides, left) for left, ways in by_left.items())

    def _hand(self, taken: Dice) -> Hand:
        """The first place of each kind stands for any of them."""
        return tuple(chain.from_iterable(map(repeat, self._first_places, taken)))

    def _deals_until_enough(self, offer: Offer, left: Dice) -> list[Deal]:
        """The deals that still leave too few dice with a face, and one deal that stands for all the others."""
        needed = self._enough - sum(self.all_dice) + sum(left)
        deals = [deal for deal in self._deals(offer, left, needed - 1) if sum(deal[0]) < needed]
        too_few = sum(choices * self._fillings(self._later_sides, rest) for _, rest, choices in deals)
        others = self._fillings(list(map(operator.add, offer[0], self._later_sides)), left) - too_few
        no_dice = (0,) * len(left)
        return [*deals, ((needed, *no_dice[1:]), no_dice, others)]

    def _deals(self, offer: Offer, left: Dice, most: int = sys.maxsize) -> list[Deal]:
        """Every way to give the face to at most so many of each kind. Dice with no later face must all take it."""
        sides, has_later = offer
        options = [
            range(0 if has_later[source] else many, 1 + (min(many, most) if sides[source] else 0))
            for many, source in zip(left, self._source_of, strict=True)
        ]
        self.budget.spend(math.prod(map(len, options)) * self._cost)
        deals = []
        for taken in product(*options):
            if fillings := self._fillings(sides, taken):
                rest = tuple(map(operator.sub, left, taken))
                deals.append((taken, rest, math.prod(map(math.comb, left, taken)) * fillings))
        return deals

    def _fillings(self, sides: Sequence[int], dice: Dice) -> int:
        """The ways to fill these places from so many sides of each source."""
        needed = [0] * len(sides)
        for source, many in zip(self._source_of, dice, strict=True):
            needed[source] += many
        return math.prod(map(Source.ways, self._sources, sides, needed))
