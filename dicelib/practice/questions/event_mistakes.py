"""The wrong answers that a question in words invites: slips, misreadings and false assumptions."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.answer import Answer
from dicelib.asking.counting.exact import chance, count, distribution
from dicelib.asking.counting.ways import ways as ways_of
from dicelib.asking.deriving.forms import all_of, allows, equals, faces_where, only_quantity, opposite
from dicelib.asking.deriving.problem import Problem, ways
from dicelib.asking.deriving.statistics import in_own_words
from dicelib.asking.parts import ignores_order
from dicelib.maths.pool import Pool
from dicelib.practice.questions.marking import Mistake, known_mistake
from dicelib.practice.questions.slips import as_chances, derivation_mistakes
from dicelib.text.errors import DiceError
from dicelib.text.words import spelled

MOST_SETS = 20_000
_WORDS = {"≥": "at least", ">": "more than", "≤": "at most", "<": "less than"}
_NEIGHBOUR = {"≥": ">", ">": "≥", "≤": "<", "<": "≤"}


def likely_mistakes(answer: Answer) -> Iterator[Mistake]:
    """Each mistake, with the value that it gives. Odds and a standard deviation inherit from what they are made of."""
    if answer.asks == ev.STANDARD_DEVIATION:
        variance = answer.asking(ev.VARIANCE)
        yield known_mistake("square root forgotten", variance.value)
        slipped = derivation_mistakes(variance.derivation)
        yield from (replace(m, value=Fraction(math.sqrt(m.value))) for m in slipped if m.value > 0)
    elif answer.asks == ev.ODDS:
        yield from _wrong_odds(answer)
    else:
        for work in filter(None, (answer.derivation, answer.second_route)):
            yield from as_chances(derivation_mistakes(work), work.outcomes or 1)
        yield from _misconceptions(answer)


def _misconceptions(answer: Answer) -> Iterator[Mistake]:
    """The mistakes that can be made whichever way the answer is derived."""
    if answer.asks == ev.VARIANCE:
        yield known_mistake("variance and standard deviation confused", Fraction(math.sqrt(answer.value)))
    elif answer.asks != ev.COUNT:
        each_trial = _wrong_chances(answer) if answer.is_event else _wrong_means(answer)
        yield from (replace(mistake, value=mistake.value * answer.query.trials) for mistake in each_trial)
    elif isinstance(answer.experiment, ex.Throw):
        yield from (replace(mistake, value=mistake.value * answer.outcomes) for mistake in _wrong_chances(answer))
    elif answer.query.given is None:
        yield from _other_events(answer, partial(ways_of, answer.experiment))


def _wrong_odds(answer: Answer) -> Iterator[Mistake]:
    against, true = answer.query.against, answer.probability
    yield known_mistake("a probability given for odds", 1 - true if against else true)
    if answer.value:
        yield known_mistake("ratio upside down", 1 / answer.value, side="in favour" if against else "against")
    for mistake in likely_mistakes(answer.asking(ev.PROBABILITY)):
        if 0 < mistake.value < 1 and mistake.value != 1 - true:
            yield replace(mistake, value=(mistake.value / (1 - mistake.value)) ** (-1 if against else 1))


def _wrong_chances(answer: Answer) -> Iterator[Mistake]:
    experiment, given = answer.experiment, answer.query.given

    def chance_of(event: ev.Event) -> Fraction:
        both = chance(experiment, all_of(given, event) if given else event)
        return both / chance(experiment, given) if given else both

    yield from _other_events(answer, chance_of)
    yield from _other_experiments(answer, ev.PROBABILITY)
    assumptions = [_fixed_dice, _independence] if experiment.sources else [_independence]
    if isinstance(experiment, ex.Repeat):
        assumptions.append(_fixed_dice)
    if isinstance(experiment, ex.Throw):
        assumptions = [_equal_values, _equal_sets, *assumptions, _ordinary_dice]
    problem = Problem(experiment, answer.event)
    for assumption in assumptions if given is None else ():
        yield from (replace(m, message=in_own_words(experiment, m.message)) for m in assumption(problem))


def _wrong_means(answer: Answer) -> Iterator[Mistake]:
    if isinstance(prize := answer.quantity, ev.Prize):
        yield known_mistake("wrong sign", -answer.mean)
        yield known_mistake("a step left out", answer.mean + prize.stake)
    if answer.query.given:
        with suppress(DiceError):
            yield known_mistake("the condition ignored", Answer(answer.experiment, ev.Query(answer.quantity)).mean)
    yield from _other_experiments(answer, ev.MEAN)


def _other_events(answer: Answer, measure: Callable[[ev.Event], Fraction | int]) -> Iterator[Mistake]:
    """The right answer for an event that is easily taken for this one, with a roll that tells the two apart."""
    problem, known = Problem(answer.experiment, answer.event), [answer.query.given] if answer.query.given else []
    for name, rival in [("complement not subtracted", opposite(answer.event)), *_misreadings(answer.event)]:
        message = f"That would be right if it asked that {problem.about(rival).words}."
        if name == "complement not subtracted":
            message = "That is the complement."
        extra = problem.about(all_of(*known, rival, ev.Not(answer.event))).example()
        roll = extra or problem.about(all_of(*known, answer.event, ev.Not(rival))).example()
        if roll:
            message += f" It {'lets in' if extra else 'misses'} {problem.thing}s such as {spelled(roll)}."
        yield Mistake(name, measure(rival), message, (roll,) if roll else ())


def _other_experiments(answer: Answer, statistic: str) -> Iterator[Mistake]:
    """The right answer for an experiment that is easily taken for this one."""
    rival: ex.Experiment
    match done := answer.experiment:
        case ex.Draw(bag, 1) if isinstance(bag.faces[0], str):
            key, rival = "results taken as equally likely: kinds", replace(done, bag=ex.bag(bag.faces))
        case ex.Draw(bag, n, True) if n <= bag.sides:
            key, rival = "repeats forbidden", replace(done, replace=False)
        case ex.Draw(replace=False):
            key, rival = "replacement assumed", replace(done, replace=True)
        case ex.Turn(throws=throws) if throws > 1:
            key, rival = "the choice ignored", replace(done, throws=1)
        case ex.Stages(ex.Throw(pool) as first) if pool.n == 1:
            key, rival = "starting chances ignored", replace(done, first=replace(first, pool=Pool(ex.bag(pool.faces))))
        case _:
            return
    with suppress(DiceError):
        yield known_mistake(key, Answer(rival, ev.Query(answer.query.subject, answer.query.given, statistic)).value)


def _misreadings(event: ev.Event) -> Iterator[tuple[str, ev.Event]]:
    """Events that are easily taken for this one."""
    match event:
        case ev.Is(quantity, ev.Bound(relation, limit)):
            other = _NEIGHBOUR[relation]
            if relation in "≥≤":
                yield f'"{_WORDS[relation]}" read as "exactly"', equals(quantity, limit)
            if not (isinstance(quantity, ev.Showing) and relation == "≥" and limit == 1):
                yield f'"{_WORDS[relation]}" read as "{_WORDS[other]}"', ev.Is(quantity, ev.Bound(other, limit))
        case ev.Is(ev.Showing() as quantity, ev.OneOf((int(many),))) if many > 0:
            yield '"exactly" read as "at least"', ev.Is(quantity, ev.Bound("≥", many))
        case ev.Is(quantity, ev.Between(low, high)):
            yield "the ends left out", all_of(ev.Is(quantity, ev.Bound(">", low)), ev.Is(quantity, ev.Bound("<", high)))
        case ev.Compared(left, relation, right) if relation in _NEIGHBOUR:
            other = _NEIGHBOUR[relation]
            yield f'"{_WORDS[relation]}" read as "{_WORDS[other]}"', ev.Compared(left, other, right)
        case ev.And(events):
            yield '"and" read as "or"', ev.Or(events)
        case ev.Or(events) if len(events) == 2:
            yield "the overlap left out", all_of(event, ev.Not(ev.And(events)))


def _equal_values(problem: Problem) -> Iterator[Mistake]:
    quantity = only_quantity(problem.event)
    if not isinstance(quantity, ev.Total | ev.Highest | ev.Lowest | ev.Difference | ev.Showing) or problem.pool.n == 1:
        return
    values = distribution(problem.pool, quantity)
    name = "totals" if isinstance(quantity, ev.Total) else "results"
    wanted = sum(allows(problem.event, value) for value in values)
    yield known_mistake(f"{name} taken as equally likely", Fraction(wanted, len(values)), many=len(values))


def _equal_sets(problem: Problem) -> Iterator[Mistake]:
    die, n = problem.plain_die, problem.pool.n
    if not die or n == 1 or die.sides == 1 or not ignores_order(problem.event, n):
        return
    if n > 12 or (many := math.comb(die.sides + n - 1, n)) > MOST_SETS:
        return
    wanted = sum(map(problem.event.happens, combinations_with_replacement(die.faces, n)))
    alike = (die.faces[0],) * n
    mixed = (*alike[1:], die.faces[1])
    yield known_mistake("unordered outcomes taken as equally likely", Fraction(wanted, many), mixed, mixed[::-1], alike)


def _fixed_dice(problem: Problem) -> Iterator[Mistake]:
    """“At least k”, by choosing k dice to do it and leaving the rest free."""
    pool = problem.pool
    match problem.event:
        case ev.Is(ev.Showing(condition) as showing, ev.Bound("≥", int(many))) if 0 < many < pool.n:
            each = [Fraction(ways(die, faces_where(die, condition.allows)), die.sides) for die in pool.dice]
        case _:
            return
    too_many = problem.about(ev.Is(showing, ev.Bound(">", many)))
    if many == 1:
        yield _overcounted("overlapping chances added", sum(each), too_many, "A roll with more than that")
    elif pool.alike and problem.sources[0].replace:
        fixed = math.comb(pool.n, many) * each[0] ** many
        yield _overcounted('"at least" by fixing some dice', fixed, too_many, "A roll with more than that")


def _overcounted(key: str, value: Fraction | int, repeated: Problem, described: str) -> Mistake:
    """A mistake that counts some rolls more than once. It shows one of them, or else describes them."""
    if roll := repeated.example():
        return known_mistake(key, value, roll, such=f"A roll such as {spelled(roll)}")
    return known_mistake(key, value, such=described)


def _independence(problem: Problem) -> Iterator[Mistake]:
    if not isinstance(problem.event, ev.And | ev.Or):
        return
    chances = [chance(problem.experiment, part) for part in problem.event.events]
    if isinstance(problem.event, ev.And):
        yield known_mistake("dependent chances multiplied", math.prod(chances))
        yield known_mistake("added where one multiplies: chances", sum(chances))
    elif len(chances) == 2:
        overlap = problem.about(ev.And(problem.event.events))
        yield _overcounted("overlap not taken away", sum(chances), overlap, "A roll that does both")
        exclusive = not count(problem.experiment, overlap.event)
        key = '"exclusive" taken for "independent"' if exclusive else "dependent chances multiplied: overlap"
        yield known_mistake(key, sum(chances) - math.prod(chances))


def _ordinary_dice(problem: Problem) -> Iterator[Mistake]:
    """The right count, out of the rolls of six-sided dice."""
    pool = problem.pool
    if all(isinstance(face, int) for face in pool.faces) and pool.outcomes != 6**pool.n:
        yield known_mistake("six faces used for other dice", Fraction(count(pool, problem.event), 6**pool.n))
