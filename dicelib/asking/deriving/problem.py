"""An event to be counted, with the words, examples and expressions that every method needs."""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, islice, product
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import branches, chance, count
from dicelib.asking.deriving.forms import Slots, allowed, face_tests, only_quantity, slots
from dicelib.asking.events import Event, Roll
from dicelib.asking.wording import dice_noun, say, say_condition, say_experiment
from dicelib.maths.derivation import COUNT, PROBABILITY, Derivation, Picture, Step
from dicelib.maths.pool import Die, Pool
from dicelib.maths.script import Script, some_faces
from dicelib.text.words import counted, decimal, decimal_is_exact, plural

# What a derivation works with: throws of dice, selections in any order, selections in order, or probabilities.
ROLLS, HANDS, ROWS, CHANCES = "roll", "selection", "arrangement", "chance"
MOST_STEPS, MOST_PICTURED, TRIES = 8, 24, 2000
Method = Callable[..., Iterator[Derivation]]


@dataclass(frozen=True)
class Problem:
    """How many of the rolls, selections or arrangements make this event happen? Or, what is its chance?"""

    experiment: ex.Experiment
    event: Event
    space: str = ROLLS

    @cached_property
    def sources(self) -> tuple[ex.Source, ...]:
        """Its dice and bags. There are none if they depend on what happens on the way."""
        if isinstance(self.experiment, ex.Repeat):
            return branches(self.experiment, ev.Query(self.event))[0].sources
        return self.experiment.sources

    @cached_property
    def pool(self) -> Pool:
        """The die or the bag behind each place."""
        if isinstance(self.experiment, ex.Throw):
            return self.experiment.pool
        return Pool(*(source.die for source in self.sources for _ in range(source.n)))

    @cached_property
    def n(self) -> int:
        """The number of places."""
        return self.experiment.size

    @property
    def die(self) -> Die:
        """The first die or bag."""
        return self.pool.dice[0]

    @property
    def f(self) -> int:
        """The number of its sides."""
        return self.die.sides

    @property
    def value(self) -> ev.Number:
        """The answer, as the computer counts it."""
        if self.space == CHANCES:
            return chance(self.experiment, self.event)
        return count(self.experiment, self.event) // self.orders

    @property
    def orders(self) -> int:
        """How many rolls in order make one outcome."""
        return math.prod(math.factorial(source.n) for source in self.sources) if self.space == HANDS else 1

    @property
    def in_order(self) -> str:
        """The expression for all the draws, if order counted."""
        return " × ".join(f"P({source.die.sides}:{source.n})" for source in self.sources)

    @property
    def words(self) -> str:
        """The event in words."""
        return say(self.event, self.experiment)

    @property
    def thing(self) -> str:
        """What one outcome is called."""
        if self.space == HANDS:
            return self.noun if self.n == 1 else "hand" if self.noun == "card" else HANDS
        return self.space if self.space == ROWS or self.noun == "die" else "outcome"

    @property
    def those(self) -> str:
        """What is being found, as a noun."""
        if self.space == CHANCES:
            return f"the chance that {self.words}"
        if self.thing == self.noun and self.words.startswith(one := f"the {self.thing} is "):
            return f"each {self.thing} that is {self.words.replace(one, '')}"
        return f"the {plural(self.thing)} where {self.words}"

    @property
    def title(self) -> str:
        """The experiment and the event, as a heading."""
        dice = say_experiment(self.experiment)
        if isinstance(self.experiment, ex.Throw) and self.plain_die and self.pool.face_word != "face":
            dice = f"{counted(self.n, 'die')} with {counted(self.f, self.pool.face_word)}"
        return f"With {dice}: {'all the ways' if self.event == ev.Always() else self.words}"

    @property
    def plain_die(self) -> Die | None:
        """The die, if all the dice are alike and fair, with no face repeated."""
        return self.die if self.pool.alike and self.f == len(self.die.faces) else None

    @cached_property
    def noun(self) -> str:
        """What a place is called: a die, a coin, a card."""
        return dice_noun(self.experiment)

    def values_of(self, quantity: ev.Quantity, values: Iterable[Any]) -> list[Any]:
        """If this quantity alone decides the event: those of its values that are wanted."""
        return allowed(self.event, values) if only_quantity(self.event) == quantity else []

    def about(self, event: Event) -> "Problem":
        """The same experiment, and another event."""
        return replace(self, event=event)

    def named(self, faces: Sequence[Any], among: Sequence[Any], many: int = 1) -> str:
        """Some faces in words that can follow “is” or “are”, by the question's own descriptions if they fit."""
        plain = not isinstance(faces[0], ev.Round)
        tests = list(dict.fromkeys(face_tests(self.event, faces[0])))[:8]
        if not plain and len(tests) == 1:
            return (("a miss", "misses"), ("a hit", "hits"))[tests[0].allows(faces[0])][many > 1]
        if len(faces) <= 2 and all("plural" in getattr(face, "traits", ()) for face in faces):
            return say_condition(ev.OneOf(tuple(faces)), many)
        if plain and len(faces) <= (2 if type(faces[0]) is str else 1):
            return "the " * (faces[0] in ex.PACK.faces) + some_faces(faces)
        tests += map(ev.NotA, tuple(tests))
        for test in (*tests, *(ev.AllOf(some) for size in (2, 3) for some in combinations(tests, size))):
            if set(filter(test.allows, among)) == set(faces):
                return re.sub(r"\((not [\w ]+)\)", r"\1", say_condition(test, many, self.experiment))
        return some_faces(faces) if plain and not isinstance(faces[0], ev.Item) else "something else"

    def share(self, top: int, bottom: int) -> str:
        """A chance, written as the question gave its own."""
        if in_decimals(self.experiment) and decimal_is_exact(Fraction(top, bottom), 7):
            return decimal(Fraction(top, bottom), 7)
        return f"{top}/{bottom}"

    def example(self) -> Roll | None:
        """A roll for which the event happens, if one is quickly found and short enough to show."""
        in_a_round = self.experiment.each.size if isinstance(self.experiment, ex.Repeat) else 1
        if self.n * in_a_round > MOST_PICTURED:
            return None
        if not isinstance(self.experiment, ex.Throw):
            rng = random.Random(0)
            return next(filter(self.event.happens, (self.experiment.carry_out(rng) for _ in range(TRIES // 10))), None)
        options = slots(self.pool, self.event) or [die.faces for die in self.pool.dice]
        if not all(options):
            return None
        return next(filter(self.event.happens, _candidates(options)), None)

    def picture(self) -> Picture | None:
        """An example roll."""
        return None if (roll := self.example()) is None else Picture(roll)

    def everything(self, operation: str = "×") -> Step:
        """The step that counts every outcome."""
        script, n = Script("routes.everything", self), self.n
        if self.space == CHANCES:
            return script.step("chances", 1, operation)
        if self.space == ROLLS:
            rolls = multiplied(die.sides for die in self.pool.dice)
            return script.step("rolls", rolls, operation, Picture((None,) * n))
        sizes = [(source.die.sides, source.n) for source in self.sources]
        key = "one" if n == 1 else "hands" if self.space == HANDS else "whole_rows" if sizes == [(n, n)] else "rows"
        taken = [script.say("taken", many=many, sides=sides) for sides, many in sizes]
        how = choose if self.space == HANDS else arrange
        return script.step(key, " × ".join(how(*size) for size in sizes), operation, taken=taken)

    def solved(self, method: str, steps: Iterable[Step], note: str = "") -> Derivation:
        """The derivation that these steps make."""
        if self.space == CHANCES:
            decimals = in_decimals(self.experiment)
            return Derivation(self.title, tuple(steps), None, note, PROBABILITY, method, in_decimals=decimals)
        uneven = [die for die in self.pool.kinds if die.sides > len(die.faces)]
        if uneven:
            key = "painted" if all(die.listed for die in uneven) else "weighted"
            note += " " + Script("routes.uneven", self).say(key if isinstance(self.experiment, ex.Throw) else "drawn")
        outcomes = self.pool.outcomes if self.space == ROLLS else self.everything().value
        return Derivation(self.title, tuple(steps), outcomes, note.strip(), COUNT, method)


def method(file: str, most: int = 1000) -> Callable[[Callable[..., Iterable[Step]]], Method]:
    """Make a method of a function that yields steps if it fits. Its script is its namesake in a file of `steps`."""

    def from_steps(steps_of: Callable[..., Iterable[Step]]) -> Method:
        def derive(problem: Problem, *more: Any) -> Iterator[Derivation]:
            script = Script(f"{file}.{steps_of.__name__}", problem)
            if 0 < len(steps := list(islice(steps_of(problem, script, *more), most + 1))) <= most:
                yield problem.solved(script.say("method"), steps, script.note)

        return derive

    return from_steps


def in_decimals(experiment: ex.Experiment) -> bool:
    """Whether its chances were given as decimals, or as weights out of 100."""
    if isinstance(experiment, ex.Repeat | ex.Wait):
        return in_decimals(experiment.each)
    inner = experiment.parts if isinstance(experiment, ex.Several) else ()
    if isinstance(experiment, ex.Stages):
        inner = (experiment.first, *(second for _, second in experiment.then))
    percentages = isinstance(experiment, ex.Throw) and all(d.sides == 100 > len(d.faces) for d in experiment.pool.kinds)
    return experiment.decimal or percentages or any(map(in_decimals, inner))


def _candidates(options: Slots) -> Iterator[Roll]:
    """Rolls to try as examples, always the same ones: jumbled rolls, then the lowest and the highest."""
    rng = random.Random(0)
    for _ in range(TRIES):
        yield tuple(faces[int(rng.random() * len(faces))] for faces in options)
    yield from islice(product(*options), TRIES)
    yield from islice(product(*(faces[::-1] for faces in options)), TRIES)


def prefaced(words: str, steps: Iterable[Step]) -> tuple[Step, ...]:
    """The steps, with some words before the first."""
    first, *rest = steps
    question, why = f"{words} {first.question}".strip(), first.why and f"{words} {first.why}".strip()
    return replace(first, question=question, why=why), *rest


def power(base: int | str, times: int) -> str:
    """A power, with no exponent of 1."""
    if 1 in (base, times):
        return str(base)
    return f"{base}^{times}" if re.fullmatch(r"[\d.]+|C\([\d:]+\)", str(base)) else f"({base})^{times}"


def choose(n: int, r: int) -> str:
    """C(n:r), or just n for one thing."""
    return str(n) if r == 1 else f"C({n}:{r})"


def arrange(n: int, r: int) -> str:
    """P(n:r), in its simplest form."""
    return str(n) if r == 1 else f"{n}!" if r == n else f"P({n}:{r})"


def multiplied(factors: Iterable[int | str]) -> str:
    """A product, with repeated factors as powers.

    >>> multiplied([4, 6, 6])
    '4 × 6^2'
    """
    return " × ".join(power(factor, times) for factor, times in Counter(factors).items())


def ways(die: Die, faces: Iterable[Any]) -> int:
    """In how many ways the die can show one of these faces."""
    wanted = set(faces)
    return sum(weight for face, weight in die.items() if face in wanted)
