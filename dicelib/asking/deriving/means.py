"""Deriving the mean and the variance of a quantity."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import distribution, moments, round_die
from dicelib.asking.counting.waits import is_endless
from dicelib.asking.deriving import waits
from dicelib.asking.deriving.problem import CHANCES, Problem, in_decimals, prefaced
from dicelib.asking.deriving.rolls.lists import MOST_ADDED, MOST_ROWS
from dicelib.asking.deriving.routes import COMPUTER
from dicelib.asking.deriving.turns import by_stages
from dicelib.asking.parts import adds_up
from dicelib.asking.wording import say, say_dice, say_experiment
from dicelib.maths.derivation import EXPECTATION, Derivation, Step
from dicelib.maths.distribution import Distribution
from dicelib.maths.pool import Pool
from dicelib.maths.script import Script
from dicelib.text.words import decimal, decimal_is_exact

MOST_KINDS = 6


def term(value: ev.Number) -> str:
    """A number that is safe to multiply or square."""
    if value % 1 and 100 % value.denominator == 0 and value.denominator > 4 and decimal_is_exact(value, 6):
        text = decimal(value, 6).replace(",", "")
        return f"({text})" if value < 0 else text
    return f"({value})".replace("-", "−") if value < 0 or value % 1 else str(value)


class Measuring:
    """A quantity of an experiment, perhaps given an event."""

    def __init__(self, experiment: ex.Experiment, quantity: ev.Quantity, given: ev.Event | None = None) -> None:
        self.experiment, self.quantity, self.given = experiment, quantity, given
        self.problem, self.words = Problem(experiment, ev.Always(), CHANCES), say(quantity, experiment)
        self.endless = isinstance(experiment, ex.Wait) and is_endless(experiment, quantity)
        self.script = Script("means.steps", self.problem, quantity=self.words)
        self.is_length = isinstance(experiment, ex.Wait) and quantity == ev.Length() and not (given or experiment.most)

    def _solved(self, statistic: str, method: str, steps: Iterable[Step], note: str = "") -> Derivation:
        known = f", given that {say(self.given, self.experiment)}" if self.given else ""
        title = f"With {say_experiment(self.experiment)}: the {statistic} of {self.words}{known}"
        name = "" if statistic == ev.MEAN else statistic.capitalize()
        return Derivation(title, tuple(steps), None, note, EXPECTATION, method, name, in_decimals(self.experiment))

    def _of(self, quantity: ev.Quantity) -> "Measuring":
        return Measuring(self.experiment, quantity, self.given)

    def _each_place(self) -> dict[ex.Source, Distribution]:
        """If the quantity is a sum over the places: for each die or bag, what one place adds."""
        experiment = self.experiment
        if self.given or experiment.size == 1 or not adds_up(self.quantity):
            return {}
        sources = experiment.sources
        if isinstance(experiment, ex.Throw):
            sources = tuple(ex.Source(die, many) for die, many in experiment.pool.kinds.items())
        elif isinstance(experiment, ex.Repeat):
            sources = (ex.Source(round_die(experiment.each, [self.quantity]), experiment.times),)
        adds: dict[ex.Source, Counter[Any]] = {source: Counter() for source in sources}
        for source, values in adds.items():
            for face, weight in source.die.items():
                values[self.quantity.of((face,))] += weight
        usable = len(adds) == len(sources) <= MOST_KINDS
        return {source: Distribution(dict(sorted(values.items()))) for source, values in adds.items()} if usable else {}

    def means(self) -> Iterator[Derivation]:
        """Every way to derive the mean, best first."""
        experiment = self.experiment
        if isinstance(experiment, ex.Wait) and self.is_length:
            yield from (self._solved(ev.MEAN, *found) for found in waits.mean_length(self.problem, experiment))
        if isinstance(experiment, ex.Turn) and not self.given:
            yield by_stages(experiment, self.quantity, self._solved(ev.MEAN, "", []).title)
        if each := self._each_place():
            yield self._solved(ev.MEAN, "adding the means", self._place_by_place(each))
        match self.quantity:
            case ev.Arithmetic(left, "+" | "−" | "×" as sign, right) if sign != "×" or isinstance(right, ev.Constant):
                steps = [self._of(left)._mean_step("×"), self._of(right)._mean_step(sign)]
                yield self._solved(ev.MEAN, "combining the means", steps)
        if self.endless:
            yield self._by_computer(ev.MEAN)
        else:
            method = "weighing each value" if self._is_readable else COMPUTER
            yield self._solved(ev.MEAN, method, self._weighed(self._values, 1, self.words), self._where_from)

    def _mean_step(self, operation: str) -> Step:
        if isinstance(self.quantity, ev.Constant):
            return self.script.step("constant", term(self.quantity.value), operation, factor=operation == "×")
        return self.script.step("part", next(self.means()), operation)

    @property
    def _values(self) -> Distribution:
        return distribution(self.experiment, self.quantity, self.given)

    @property
    def _is_readable(self) -> bool:
        return len(self._values) <= MOST_KINDS or (len(self._values) <= MOST_ROWS and self._values.total < 10**9)

    @property
    def _where_from(self) -> str:
        computer = Script("routes.computer", self.problem)
        return computer.say("weights", how=computer.say("how")) if self.experiment.size > 1 else ""

    def _by_computer(self, statistic: str) -> Derivation:
        value = moments(self.experiment, ev.Query(self.quantity, self.given))[statistic == ev.VARIANCE]
        return self._solved(statistic, COMPUTER, [Script("routes.computer", self.problem).step("wait", str(value))])

    def _place_by_place(self, each: Mapping[ex.Source, Distribution]) -> Iterator[Step]:
        """Each place adds its own mean, whatever the others do."""
        script, counts = self.script, isinstance(self.quantity, ev.Showing)
        for (die, many, replaced), values in each.items():
            mean = self.problem.share(dict(values.items()).get(1, 0), die.sides) if counts else self._average(values)
            script.know(counts=counts, mean=mean, many=many, replaced=replaced)
            thrown = isinstance(self.experiment, ex.Throw) and len(each) > 1
            script.know(one=say_dice(Pool(die)) if thrown else f"one {self.problem.noun}")
            if len(each) > 1:
                yield script.step("one_place", f"{many} × " * (many > 1) + mean, "+", alone=many == 1)
            else:
                yield from (script.step("one_place", mean, alone=True), script.step("places", many))

    def _average(self, values: Distribution) -> str:
        if in_decimals(self.experiment) and len(values) <= MOST_ADDED:
            shares = [f"{term(value)} × {self.problem.share(ways, values.total)}" for value, ways in values.items()]
            return f"({' + '.join(shares)})"
        return f"({_weighted_sum(values, 1, MOST_ADDED)})/{values.total}"

    def _weighed(self, values: Distribution, exponent: int, what: str) -> list[Step]:
        """The mean of the values, or of their squares."""
        decimals, is_prize = in_decimals(self.experiment), isinstance(self.quantity, ev.Prize)
        script = Script("means.weighing", self.problem, what=what, is_prize=is_prize, squared=exponent == 2)
        script.know(values=len(values), unweighted=term(sum(value**exponent for value in values)))
        counts_rolls = isinstance(self.experiment, ex.Throw) and not decimals and not is_prize
        if len(values) <= (MOST_ADDED if decimals else MOST_KINDS) and not counts_rolls:
            return [self._weighed_value(script, values, value, exponent) for value in values]
        rows = [(value, ways, value**exponent * ways) for value, ways in values.items()]
        table = script.table(rows, values.total, sum(row[-1] for row in rows))
        rolls = f"rolls where {say(self.given, self.experiment)}" if self.given else "rolls"
        detail = table if len(values) <= MOST_ROWS and max(values.values()) > 1 else None
        total = script.step("total", _weighted_sum(values, exponent, MOST_ADDED // 2), detail=detail, rolls=rolls)
        return [total, script.step("shared", values.total, "÷")]

    def _weighed_value(self, script: Script, values: Distribution, value: ev.Number, exponent: int) -> Step:
        ratio = (values[value], values.total) if values.total < 1000 else values.probability(value).as_integer_ratio()
        share, raised = self.problem.share(*ratio), term(value) + "^2" * (exponent == 2)
        script.know(share=share, value=term(value).strip("()"), raised=raised)
        return script.step("value", f"{raised} × {share}", "+", loss=value < 0 and exponent == 1)

    def variances(self) -> Iterator[Derivation]:
        """Every way to derive the variance, best first."""
        script, each = self.script, self._each_place()
        if self.is_length:
            yield from (self._solved(ev.VARIANCE, *found) for found in waits.variance_of_length(self.problem))
        if len(each) == 1 and (source := next(iter(each))).replace:
            one = script.step("one_variance", self._mean_of_squares(each[source], script.say("what_one_adds")))
            all_of_them = script.step("variances", source.n, many=source.n)
            yield self._solved(ev.VARIANCE, "adding the variances", [one, all_of_them])
        match self.quantity:
            case ev.Arithmetic(left, "+" | "−", ev.Constant(shift)):
                work, moved = next(self._of(left).variances()), script.step("shift", 0, "+", shift=term(shift))
                yield self._solved(ev.VARIANCE, work.method, [*work.steps, moved])
        if self.endless:
            yield self._by_computer(ev.VARIANCE)
        else:
            work = self._mean_of_squares(self._values, self.words)
            yield work if self._is_readable else replace(work, method=COMPUTER, note=self._where_from)

    def _mean_of_squares(self, values: Distribution, what: str) -> Derivation:
        steps = prefaced(self.script.say("variance"), self._weighed(values, 2, what))
        last = self.script.step("mean_squared", f"{term(values.mean())}^2", "−")
        return self._solved(ev.VARIANCE, "the mean of the squares", [*steps, last])


def _weighted_sum(values: Distribution, exponent: int, most_terms: int) -> str:
    """Each value, or its square, times its weight, all added up."""
    if len(values) > most_terms:
        return term(Fraction(sum(value**exponent * ways for value, ways in values.items())))
    raised = "^2" * (exponent == 2)
    return " + ".join(term(value) + raised + f" × {ways}" * (ways > 1) for value, ways in values.items())
