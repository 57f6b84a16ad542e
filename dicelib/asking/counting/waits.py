"""A wait as a chain of states. How often each is visited, on average, gives every chance and mean exactly."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking.counting.questions import query_tracker, tracker_for
from dicelib.asking.counting.tracker import Known, Order, in_turn
from dicelib.asking.counting.walks import Budget
from dicelib.asking.experiments import Source, Wait
from dicelib.asking.parts import Viewed, adds_up, measures
from dicelib.maths.budget import length
from dicelib.text.errors import DiceError

MOST_VALUES = 200  # that are listed, of a quantity that has no end
Flow = dict[Hashable, Fraction]  # a share for each state. The ends of the wait are the states that are Known


class Move(NamedTuple):
    """One thing that can come next."""

    face: Any
    ways: int
    to: Hashable


class Chain:
    """Every state that a wait can be in, and the moves from each. Unless `to_the_end`, a known result ends it."""

    def __init__(self, wait: Wait, source: Source, query: ev.Query, to_the_end: bool, cap: int | None = None) -> None:
        wanted = ev.Jointly((wait.until, *query.parts))
        order = _order(source, wanted)
        until, tracker = tracker_for(wait.until, order), query_tracker(query, order, cap)
        further, onward, is_over = cache(until.after), cache(tracker.after), cache(until.finish)
        counted_to = wait.limit or _last_place(wanted)  # later rounds need no numbers
        self.budget, self.start = Budget(), (until.start, tracker.start, 0, source.stock)
        self.moves: dict[Hashable, list[Move]] = {}
        waiting = [self.start]
        for state in waiting:
            if isinstance(state, Known) or state in self.moves:
                continue
            self.budget.spend(len(order.faces) * (20 + until.size + tracker.size))
            progress, memory, made, stock = state
            made += 1 if made < counted_to + wait.together else 1 - wait.together
            hand, moves = (made if made <= counted_to else 0,), self.moves.setdefault(state, [])
            for face, ways, left in source.options(stock):
                progressed, after = further(progress, face, hand), onward(memory, face, hand)
                to: Any = (progressed, after, made, left)
                ends = made == wait.limit or (made % wait.together == 0 and is_over(progressed))
                if ends or (isinstance(after, Known) and not to_the_end):
                    to = Known(tracker.finish(after))
                moves.append(Move(face, ways, to))
                waiting.append(to)

    def visits(self, arriving: Mapping[Hashable, Fraction]) -> Flow:
        """How much passes through each state in all, if so much arrives from outside. The ends are included."""
        feeding: dict[Hashable, Flow] = defaultdict(lambda: defaultdict(Fraction))  # None stands for the outside
        leading: dict[Hashable, Flow] = {state: defaultdict(Fraction) for state in (None, *self.moves)}
        for state, moves in self.moves.items():
            ways: Counter[Hashable] = Counter()
            for move in moves:
                ways[move.to] += move.ways
            for to, many in ways.items():
                feeding[to][state] = leading[state][to] = Fraction(many, ways.total())
        for state, share in arriving.items():
            feeding[state][None] = leading[None][state] = share
        for state in self.moves:  # take each state out, and send what passed through it straight on
            leaving = 1 - feeding[state].pop(state, Fraction(0))
            if not leaving:
                raise DiceError("That wait may go on for ever, because what it waits for cannot always happen.")
            leading[state].pop(state, None)
            for before in feeding[state]:
                share = feeding[state][before] = leading[before].pop(state) / leaving
                self.budget.spend(15 * len(leading[state]) * length(share.denominator) ** 2)
                for to, onward in leading[state].items():
                    feeding[to][before] = leading[before][to] = leading[before][to] + share * onward
            for to in leading[state]:
                del feeding[to][state]
        passing: Flow = {None: Fraction(1)}
        for state in reversed(self.moves):  # put each back, now that what feeds it is known
            shares = [passing[before] * share for before, share in feeding[state].items()]
            passing[state] = Fraction(sum(shares))
        return passing | leading[None]


def _order(source: Source, wanted: ev.Part) -> Order:
    by_matches = measures(wanted) - {ev.Length()} in ({ev.DifferentFaces()}, {ev.LargestGroup()})
    faces, fair = in_turn(source.die.faces), source.replace and len(set(source.die.weights)) == 1
    return Order((faces,) * source.n, faces, may_stop=True, interchangeable=by_matches and fair)


def _last_place(wanted: ev.Part) -> int:
    """The last place that is named by counting from the start."""
    places = [0]
    for measure in measures(wanted):
        if isinstance(measure, Viewed):
            places += measure.view.places if isinstance(measure.view, ev.Places) else [_last_place(measure.part)]
        elif isinstance(measure, ev.OneDie):
            places.append(measure.place)
    return max(places)


def is_endless(wait: Wait, subject: ev.Part) -> bool:
    """Whether the subject is a sum over rounds that have no limit. Its distribution then has its top end pooled."""
    return adds_up(subject) and not wait.limit


def chances(wait: Wait, source: Source, query: ev.Query) -> dict[Any, Fraction]:
    """The chance of each result."""
    cap = None
    if is_endless(wait, query.subject) and all(query.subject.of((face,)) >= 0 for face in source.die.faces):
        mean, variance = moments(wait, source, query)
        cap = min(math.ceil(mean + 3 * math.sqrt(variance)) + 1, MOST_VALUES)
    elif not wait.limit:
        moments(wait, source, ev.Query(ev.Length()))  # which says so if the wait may never end
    chain = Chain(wait, source, query, to_the_end=False, cap=cap)
    ends = chain.visits({chain.start: Fraction(1)})
    return {end.result: share for end, share in ends.items() if isinstance(end, Known)}


def moments(wait: Wait, source: Source, query: ev.Query) -> tuple[Fraction, Fraction]:
    """The mean and the variance of a sum over the rounds."""
    chain = Chain(wait, source, ev.Query(query.given or ev.Always()), to_the_end=True)
    adds = {face: query.subject.of((face,)) for face in source.die.faces}
    powers = [chain.visits({chain.start: Fraction(1)})]  # then weighed by the sum so far, and by its square
    for power in (1, 2):
        arriving: Flow = defaultdict(Fraction)
        for state, moves in chain.moves.items():
            sums: Counter[tuple[Hashable, int]] = Counter()
            for (face, ways, to), k in product(moves, range(power)):
                sums[to, k] += ways * math.comb(power, k) * adds[face] ** (power - k)
            for (to, k), added in sums.items():
                arriving[to] += powers[k][state] * added / sum(move.ways for move in moves)
        powers.append(chain.visits(arriving))
    met, total, squares = (flow.get(Known(True), Fraction(0)) for flow in powers)
    return (total / met, squares / met - (total / met) ** 2) if met else (met, met)
