"""ask: the answer to a dice question in words."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import distribution, moments
from dicelib.asking.counting.waits import is_endless
from dicelib.asking.counting.ways import sameness, ways
from dicelib.asking.deriving.forms import all_of
from dicelib.asking.deriving.reasons import reason
from dicelib.asking.deriving.statistics import derivations, in_own_words, independent
from dicelib.asking.parts import innermost
from dicelib.asking.wording import say, say_experiment
from dicelib.maths.comparison import Comparison, compare, pooled_from
from dicelib.maths.derivation import Derivation
from dicelib.maths.distribution import Distribution, tallied
from dicelib.maths.pool import Pool
from dicelib.text.errors import DiceError
from dicelib.text.shown import Shown
from dicelib.text.words import counted, decimal, number

YES, NO = "yes", "no"
MOST_ROUTES = 6  # that are looked at for a second


def _aimed(experiment: ex.Experiment, subject: ev.Event | ev.Quantity) -> ex.Experiment:
    """A turn that has no aim of its own is played for the subject."""
    if not isinstance(experiment, ex.Turn) or experiment.aim != ev.Always():
        return experiment
    if ev.Length() not in innermost(subject):
        return replace(experiment, aim=subject)
    if not experiment.needed:
        raise DiceError("How long a turn takes depends on what you are trying for. Ask for the chance of getting that.")
    return experiment


class Answer(Shown):
    """What a question comes to. The count is made at once, and the rest on demand."""

    def __init__(self, experiment: ex.Experiment | Pool, query: ev.Query) -> None:
        subject, given = query.subject, query.given
        self.experiment, self.query = _aimed(ex.as_experiment(experiment), subject), query
        self.is_event = isinstance(subject, ev.Event)
        self.asks = query.asks or (ev.PROBABILITY if self.is_event else ev.DISTRIBUTION)
        self.setup, self.reading = say_experiment(self.experiment), say(query, self.experiment)
        weights = dict(distribution(self.experiment, subject, given).items())
        if given and not weights:
            known = say(given, self.experiment)
            why = reason(self.experiment, given)
            raise DiceError(f"It can never be true that {known}, so it cannot be given. {why}")
        orders = self._orders(weights)
        weights = {result: rolls // orders for result, rolls in weights.items()}
        name = "It happens" if self.is_event else say(subject, self.experiment).removeprefix("the ")
        if self.is_event:
            weights = {YES: weights.get(True, 0), NO: weights.get(False, 0)}
        title = f"With {self.setup}: {say(ev.Query(subject, given), self.experiment)}"
        self.distribution = Distribution(weights, name[0].upper() + name[1:], title)
        self.outcomes = self.distribution.total
        self.value = self._finished(self._statistic())

    def _orders(self, weights: dict[Any, int]) -> int:
        """How many rolls in order make one outcome, so that a hand of cards is counted once."""
        same = sameness(self.experiment, ev.Jointly(self.query.parts))
        return math.gcd(math.prod(same), *weights.values()) if same else 1

    def _statistic(self) -> Any:
        trials = self.query.trials
        match self.asks:
            case ev.PROBABILITY:
                return self.probability
            case ev.COUNT:
                return ways(self.experiment, all_of(self.query.given, self.event) if self.query.given else self.event)
            case ev.ODDS:
                top, bottom = self.odds[:: -1 if self.query.against else 1]
                if not bottom:
                    raise DiceError(f"There are no such odds, as one side has no chance. {self.reason}")
                return Fraction(top, bottom)
            case ev.MEAN:
                return trials * (self.probability if self.is_event else self.mean)
            case ev.VARIANCE | ev.STANDARD_DEVIATION:
                variance = trials * (self.probability * (1 - self.probability) if self.is_event else self.variance)
                return variance if self.asks == ev.VARIANCE else math.sqrt(variance)
        return self.distribution

    def _finished(self, value: Any) -> Any:
        finish = self.query.finish
        if finish is None:
            return value
        if not isinstance(value, Fraction | int):
            raise DiceError(f"The {self.asks} is not a fraction, so it cannot be written as m/n.")
        return finish.top * value.numerator + finish.bottom * value.denominator

    @property
    def pool(self) -> Pool:
        """The dice, if the experiment is one throw."""
        if not isinstance(self.experiment, ex.Throw):
            raise DiceError(f"This needs one throw of some dice, and “{self.setup}” is not that.")
        return self.experiment.pool

    @property
    def event(self) -> ev.Event:
        """The event that was asked about."""
        if not isinstance(self.query.subject, ev.Event):
            raise DiceError(
                f"“{self.reading}” is a quantity, so it has a .distribution and a .mean. For a probability, say "
                "what it must be, as in “the total is 7”."
            )
        return self.query.subject

    @property
    def quantity(self) -> ev.Quantity:
        """The quantity that was asked about."""
        if not isinstance(self.query.subject, ev.Quantity):
            raise DiceError(
                f"“{self.reading}” is an event, so it has a .probability. For a mean or a variance, ask for a "
                "quantity, such as “the total”."
            )
        return self.query.subject

    @property
    def count(self) -> int:
        """How many of the `outcomes` make the event happen."""
        _ = self.event  # which says so if it is a quantity
        return self.distribution[YES]

    @property
    def probability(self) -> Fraction:
        """The chance of the event."""
        return Fraction(self.count, self.outcomes)

    @property
    def odds(self) -> tuple[int, int]:
        """The chances for and against the event, in lowest terms."""
        top, bottom = self.probability.as_integer_ratio()
        return top, bottom - top

    @property
    def reason(self) -> str:
        """Why the event is impossible or certain, if it is."""
        if not self.is_event or 0 < self.count < self.outcomes:
            return ""
        if (why := reason(self.experiment, self.event)) or self.query.given is None:
            return why
        known = say(self.query.given, self.experiment)
        return in_own_words(self.experiment, f"It is true of {'every' if self.count else 'no'} roll where {known}.")

    @property
    def has_mean(self) -> bool:
        """Whether the question is about a quantity that is always a number."""
        endless = isinstance(self.experiment, ex.Wait) and is_endless(self.experiment, self.query.subject)
        return not self.is_event and (endless or self.distribution.numeric)

    @property
    def _moments(self) -> tuple[Fraction, Fraction]:
        query = ev.Query(self.quantity, self.query.given)
        if not self.has_mean:
            raise DiceError(
                f"Only numbers have a mean, and {say(self.quantity, self.experiment)} is not always a number."
            )
        return moments(self.experiment, query)

    @property
    def mean(self) -> Fraction:
        """The quantity's expected value, in one trial."""
        return self._moments[0]

    @property
    def variance(self) -> Fraction:
        """The quantity's mean squared gap from its mean."""
        return self._moments[1]

    @property
    def standard_deviation(self) -> float:
        """The square root of the variance."""
        return math.sqrt(self.variance)

    def asking(self, statistic: str) -> "Answer":
        """The answer when another statistic of the same subject is wanted."""
        return Answer(self.experiment, replace(self.query, asks=statistic, finish=None))

    @cached_property
    def derivation(self) -> Derivation:
        """The steps to what was asked. For a distribution, they lead to its mean."""
        return next(self._routes())

    @cached_property
    def second_route(self) -> Derivation | None:
        """Other steps to the same result, if there are any that owe nothing to the first."""
        return next(
            (work for work in islice(self._routes(), 1, MOST_ROUTES) if independent(self.derivation, work)), None
        )

    @cached_property
    def variance_derivation(self) -> Derivation:
        """The steps to the quantity's variance."""
        return Answer(self.experiment, ev.Query(self.quantity, self.query.given, ev.VARIANCE)).derivation

    def _routes(self) -> Iterator[Derivation]:
        """Each derivation, checked against the count that was made without it."""
        exact = Fraction(self.mean if self.asks == ev.DISTRIBUTION else self.value)
        for work in derivations(self.experiment, self.query):
            if (derived := Fraction(work.result, work.outcomes or 1)) != exact:
                raise AssertionError(f"A derivation of “{self.reading}” gives {number(derived)}, not {number(exact)}")
            yield work

    def simulate(self, throws: int, seed: int | None = None) -> Comparison:
        """Carry it out, and set the results beside the exact ones. Trials that fail the condition are left out."""
        from dicelib.asking.throwing import observe

        seen = observe(self.experiment, self.query, throws, seed)
        if self.query.given and not seen.total:
            condition = say(self.query.given, self.experiment)
            raise DiceError(f"In {counted(throws, 'throw')} it was never true that {condition}. Throw more.")
        return self.beside(dict(seen.items()))

    def beside(self, seen: Mapping[Any, int]) -> Comparison:
        """Results that `observe` gave, beside the exact ones."""
        top = list(self.distribution)[-1]
        least_pooled = pooled_from(top) if isinstance(self.experiment, ex.Wait) else None

        def listed_as(result: Any) -> Any:
            if self.is_event:
                return YES if result else NO
            return top if least_pooled is not None and result >= least_pooled else result

        return compare(self.distribution, tallied(listed_as, seen.items()), "Simulated")

    def __repr__(self) -> str:
        if isinstance(self.value, Distribution):
            return f"<{self.distribution.title}: {counted(len(self.value), 'value')}>"
        result = decimal(self.value) if isinstance(self.value, float) else number(self.value)
        return f"<With {self.setup}: {self.reading}: {result}>"
