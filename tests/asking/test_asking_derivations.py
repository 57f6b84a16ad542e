"""Every route to every kind of event, against a list of all the rolls."""

import re
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import product

import pytest
from asking_strategies import events, pools, quantities
from hypothesis import given, settings
from hypothesis import strategies as st
from textbook import QUESTIONS

import dicelib as dl
from dicelib.asking.answer import Answer
from dicelib.asking.deriving import routes
from dicelib.asking.deriving.problem import Problem
from dicelib.asking.events import Query
from dicelib.asking.experiments import Throw
from dicelib.maths.derivation import Derivation
from dicelib.views import markup


def every_roll(pool):
    return list(product(*([face for face, weight in die.items() for _ in range(weight)] for die in pool.dice)))


def assert_sound(work):
    """Each step says what its value says, and what its own working or table says."""
    for step in work.steps:
        assert dl.evaluate(step.expression) == step.value
        assert not re.search(r"\b1 (ways|dice|stars)\b|  | [.,]|None'|\bbe \.", step.question), step.question
        if isinstance(step.detail, Derivation):
            assert step.detail.result == step.value
            assert_sound(step.detail)
        elif step.detail:
            assert step.detail.totals[-1] == step.value
    if len(work.expression) < 400:
        assert dl.evaluate(work.expression) == work.result


@pytest.fixture
def checked_parts(monkeypatch):
    """Check every derivation that is made on the way, however deeply nested, against its own event."""
    solved = Problem.solved

    @cache
    def chance(pool, event):
        return F(sum(map(event.happens, every_roll(pool))), pool.outcomes)

    def checking(problem, *arguments):
        work = solved(problem, *arguments)
        assert work.probability == chance(problem.pool, problem.event), work
        return work

    monkeypatch.setattr(Problem, "solved", checking)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.data())
def test_every_route_to_a_generated_event(data):
    pool = data.draw(pools())
    event = data.draw(events(pool))
    true = sum(map(event.happens, every_roll(pool)))
    for work in routes.routes(Problem(Throw(pool), event)):
        assert work.result == true, work
        assert_sound(work)


@pytest.mark.slow
@given(st.data())
def test_generated_conditionals_and_means(data):
    pool = data.draw(pools())
    event, known, quantity = data.draw(events(pool)), data.draw(events(pool)), data.draw(quantities(pool))
    left = list(filter(known.happens, every_roll(pool)))
    if not left:
        with pytest.raises(dl.DiceError, match="cannot be given"):
            Answer(pool, Query(event, known))
        return
    answer = Answer(pool, Query(event, known))
    assert answer.derivation.probability == answer.probability == F(sum(map(event.happens, left)), len(left))
    assert_sound(answer.derivation)
    for condition, rolls in [(known, left), (None, every_roll(pool))]:
        values = list(map(quantity.of, rolls))
        if not any(isinstance(value, str) for value in values):
            answer, mean = Answer(pool, Query(quantity, condition)), F(sum(values)) / len(values)
            assert answer.derivation.result == mean
            assert answer.variance_derivation.result == sum((value - mean) ** 2 for value in values) / len(values)
            assert_sound(answer.derivation)
            assert_sound(answer.variance_derivation)


def family(n, f):
    """Every value of each kind of question that has a method of its own."""
    for total in range(n, n * f + 1):
        yield from (f"the total is {relation} {total}" for relation in ("", "at most", "at least"))
        yield f"the total is between {total} and {total + 3}"
    for k in range(1, f + 1):
        yield from (f"the {end} is {relation} {k}" for end in ("highest", "lowest") for relation in ("", "at least"))
        yield from (
            f"the difference is {k}",
            f"the number of different faces is {k}",
            f"the total is a multiple of {k}",
        )
    for k in range(1, n + 1):
        yield from (f"{how} {k} dice show 1 or 2" for how in ("exactly", "at least", "at most"))
        yield f"{k + 1} dice in a row show 1 or 2" if k + 1 < n else "more 1s than 2s"
        yield from (f"exactly {k} dice show 1 and exactly one die shows 2", f"the number of 1s is {k} and no 2")
    yield from ("every face appears", "strictly increasing", "all different", f"a run of {n}", "at least two alike")
    yield from ("at least one 1 and at least one 2 and at least one 3", "at least one 1 and no 2")
    yield from ("the product is even", "the first die > the second die", "the first die is 1 or the total is even")


@pytest.mark.sweep
@pytest.mark.parametrize(("n", "f"), [(2, 3), (2, 6), (3, 4), (3, 6), (4, 3), (5, 3), (4, 5)])
def test_each_method_at_every_value(checked_parts, n, f):
    for words in family(n, f):
        answer = dl.ask(f"{n}d{f}", words)
        for work in routes.routes(Problem(answer.experiment, answer.event)):
            assert work.result == answer.count
            assert_sound(work)


@pytest.mark.parametrize(
    ("dice", "words", "method", "expression", "chance"),
    [
        ("3d6", "the total is 10", "stars and bars", "C(9:2) − C(3:1) × C(3:2)", F(27, 216)),
        ("4d6", "the total is 14", "stars and bars", "C(13:3) − C(4:1) × C(7:3)", F(146, 6**4)),
        ("3d6", "the highest is 4", "a difference of powers", "4^3 − 3^3", F(37, 216)),
        ("3d6", "strictly increasing", "choosing the numbers", "C(6:3) × 1", F(20, 216)),
        ("3d6", "the product is even", "the complement", "6^3 − 3^3", F(189, 216)),
        ("5d6", "exactly two dice show 5 or 6", "choosing the places", "C(5:2) × 2^2 × 4^3", F(80, 243)),
        ("4d6", "at least one 6", "the complement", "6^4 − 5^4", F(671, 1296)),
        ("4d6", "at least one 5 and at least one 4", "inclusion-exclusion", "6^4 − 5^4 − 5^4 + 4^4", F(302, 1296)),
        ("5d6", "two pair", "patterns", "C(6:2) × C(4:1) × 5!/(2! 2! 1!)", F(1800, 7776)),
        ("2d6", "at least one 6 given the total is 8", "a ratio of two counts", "2 ÷ 5", F(2, 5)),
        ("23d365", "at least two alike", "the complement", "365^23 − P(365:23)", 1 - F(dl.P(365, 23), 365**23)),
    ],
)
def test_the_method_is_the_one_that_a_teacher_would_use(dice, words, method, expression, chance):
    work = dl.ask(dice, words).derivation
    assert (work.method, work.expression, work.probability) == (method, expression, chance)


def test_lists_and_the_computer_come_last():
    assert dl.ask("3d6", "the total is 10").second_route.method == "sorted cases"
    assert dl.ask("3d6", "the product is 12").derivation.method == "sorted cases"
    assert dl.ask("d4 + d6", "the product is more than 8").derivation.method == "splitting on the first die"
    work = dl.ask("20d12", "the total of the highest 10 is 90").derivation
    assert work.method == "the computer's count" and "no short method" in work.steps[0].question


@pytest.mark.parametrize(
    ("dice", "words", "chance", "why"),
    [
        ("3d6", "the total is 19", 0, "from 3 to 18"),
        ("7d6", "all different", 0, "needs 7 different faces"),
        ("2d6", "at least one 7", 0, "No face"),
        ("2d6", "all the same and the total is 7", 0, "cannot all happen"),
        ("2d6", "the total is 7 given all the same", 0, "no roll where"),
        ("2d6", "the total is at least 2", 1, "from 2 to 12"),
    ],
)
def test_the_impossible_and_the_certain_have_reasons(dice, words, chance, why):
    answer = dl.ask(dice, words)
    assert answer.probability == answer.derivation.probability == chance and why in answer.reason


def test_a_derivation_is_built_only_when_asked_for_and_must_agree(monkeypatch):
    wrong = Problem(Throw(dl.Pool(dl.Dice(2))), None)
    every_roll = Derivation("", (wrong.everything(),), 36)
    monkeypatch.setattr("dicelib.asking.answer.derivations", lambda *question: iter([every_roll]))
    answer = dl.ask("2d6", "the total is 7")
    assert answer.probability == F(1, 6)
    with pytest.raises(AssertionError, match="gives 1, not 1/6"):
        _ = answer.derivation


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("1000d6", "at least one 6"),
        ("1000d6", "exactly 160 dice show 6"),
        ("1000d6", "the total is 3500"),
        ("100d20", "every face appears"),
        ("30d20", "a run of 8"),
        ("200d6", "the total"),
    ],
)
def test_large_questions_can_be_derived_and_shown(dice, words):
    answer = dl.ask(dice, words)
    assert len(markup.html(answer.derivation)) < 100_000 and answer.second_route is not answer.derivation


def test_a_quantity_and_an_event_say_what_they_lack():
    with pytest.raises(dl.DiceError, match="is a quantity"):
        _ = dl.ask("2d6", "the total").probability
    with pytest.raises(dl.DiceError, match="is an event"):
        _ = dl.ask("2d6", "the total is 7").mean


def test_a_simulation_keeps_only_the_throws_that_meet_the_condition():
    fit = dl.ask("2d6", "at least one 6 given the total is 8").simulate(36_000, seed=1)
    assert 4700 < fit.throws < 5300 and abs(fit.observed[0] / fit.throws - 0.4) < 0.03
    assert dl.ask("3d6", "the total is 19").simulate(100, seed=1).observed == (100,)
    with pytest.raises(dl.DiceError, match="never true"):
        dl.ask("10d6", "no 1 given the total is 60").simulate(10, seed=1)


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question[1])
def test_textbook_questions(question):
    dice, words, sides, rule, *conditions = question
    results = [rule(roll) for roll in product(*sides) if all(condition(roll) for condition in conditions)]
    answer = dl.ask(dice, words)
    if answer.is_event:
        assert answer.derivation.probability == F(sum(map(bool, results)), len(results))
    else:
        assert answer.distribution == Counter(results)


def test_one_die_and_the_other():
    assert dl.ask("2d6", "one die shows 3 and the other is even").count == 6
    assert dl.ask("2d6", "one is a 3 and the other a 3").count == 1
