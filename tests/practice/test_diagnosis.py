import re
from fractions import Fraction as F

import brute
import pytest

import dicelib as dl
from dicelib.maths.counting import partitions
from dicelib.practice.course import course_with
from dicelib.practice.files.entry import Pick
from dicelib.practice.questions.marking import Mistake

FIVE = dl.Dice(5)
SIX_IN_FOUR = dl.event_question("4d6", "at least one 6")


def from_the_bank(name, **given):
    pick = Pick(name, 0, 0)
    pick.given.update(given)
    return course_with().entry(name).made_from(pick).questions[0]


@pytest.mark.parametrize(
    ("name", "question", "gives", "right"),
    [
        ("equal groups put in order", dl.pattern_question(FIVE, "two pair"), 3600, 1800),
        ("unequal groups treated as interchangeable", dl.pattern_question(FIVE, "full house"), 150, 300),
        ("arrangements left out", dl.event_question(FIVE, "exactly two sixes", "count"), 125, 1250),
        ("choice of faces left out", dl.pattern_question(FIVE, "four of a kind"), 5, 150),
        ("a used face used again", dl.pattern_question(FIVE, "four of a kind"), 180, 150),
        ("identical dice arranged as distinct", from_the_bank("orders-of-roll", roll="44411"), 120, 10),
        ("P(n:r) for C(n:r)", from_the_bank("committee", n=5, r=2), 20, 10),
        ("repeats forbidden", from_the_bank("outcomes", n=3, f=6), 120, 216),
        ("base and exponent swapped", from_the_bank("outcomes", n=3, f=6), 729, 216),
        ("added where one multiplies", from_the_bank("outcomes", n=3, f=6), 18, 216),
        (
            "unordered outcomes taken as equally likely",
            dl.event_question("3d6", "the total is 10"),
            "6/56",
            F(27, 216),
        ),
        ("totals taken as equally likely", dl.event_question("2d6", "the total is 7"), "1/11", F(1, 6)),
        ('"at least" by fixing some dice', dl.event_question(FIVE, "at least two sixes", "count"), 2160, 1526),
        ("overlapping chances added", SIX_IN_FOUR, "66.7%", F(671, 1296)),
        ("complement not subtracted", SIX_IN_FOUR, "625/1296", F(671, 1296)),
        ('"at least" read as "exactly"', SIX_IN_FOUR, "500/1296", F(671, 1296)),
        ("a count given for a probability", SIX_IN_FOUR, 671, F(671, 1296)),
        ("a count given for a probability", dl.Question("?", F(1800, 7776)), 1800, F(25, 108)),
        ("a probability given for a count", dl.pattern_question(FIVE, "two pair"), "0.231", 1800),
    ],
)
def test_each_known_mistake_is_named(name, question, gives, right):
    verdict = question.check(gives)
    assert (verdict.status, verdict.mistake, question.answer) == ("wrong", name, right)
    assert str(right) not in verdict.message.replace(",", "")


def test_an_unknown_answer_gets_no_cause():
    assert dl.pattern_question(FIVE, "two pair").check(1234).mistake is None
    assert SIX_IN_FOUR.check(1234).mistake is None
    assert dl.Question("?", F(25, 108)).check(1234).mistake is None


def test_two_mistakes_with_one_number_are_both_offered():
    verdict = dl.pattern_question(dl.Dice(4), "two pair").check(15 * 24)
    assert len(verdict.mistakes) == 1
    verdict = dl.pattern_question(dl.Dice(3), "one pair").check(6 * 5 * 6)
    assert verdict.mistake == "identical dice arranged as distinct"
    verdict = dl.pattern_question(dl.Dice(4), "one pair").check(1440)
    assert {m.name for m in verdict.mistakes} == {
        "equal groups put in order",
        "identical dice arranged as distinct",
    }
    assert all(m.message in verdict.message for m in verdict.mistakes)


@pytest.mark.parametrize(("n", "f"), [(1, 6), (2, 2), (4, 3), (5, 6), (6, 6), (7, 4)])
def test_the_rolls_in_a_diagnosis_show_what_it_says(n, f):
    for pattern in partitions(n):
        question = dl.pattern_question(dl.Dice(n, f), pattern)
        assert question.answer == brute.patterns(n, f)[pattern]
        for mistake in question.mistakes:
            assert mistake.name in [m.name for m in question.check(mistake.value).mistakes]
            lets_in = mistake.name == "a used face used again"
            assert all((brute.shape(roll) == pattern) != lets_in for roll in mistake.rolls)
            assert len(set(mistake.rolls)) == len(mistake.rolls)
            if "misses" in mistake.message:
                assert mistake.value < question.answer
            elif mistake.rolls:
                assert mistake.value > question.answer


@pytest.mark.parametrize(
    ("formula", "pattern", "dice"),
    [
        ("C(f:3)*90", "three pair", 6),
        ("15f(f-1)(f-2)", "three pair", 6),
        ("f!/(f-3)! x 15", "2-2-2", 6),
        ("fC2 × (f-2)C2 × 180", "two pair", 6),
        ("10f² − 10f", (3, 2), 5),
        ("f × C(n:2) × P(f-1:n-2)", "one pair", None),
        ("C(f,2) C(f-2, n-4) n!/4", (2, 2), None),
        ("f!/(f-n)!", "no pair", None),
        ("f", "all alike", None),
    ],
)
def test_any_valid_formula_is_accepted(formula, pattern, dice):
    assert dl.check_formula(formula, pattern, dice).status == "correct"


@pytest.mark.parametrize(
    ("formula", "pattern", "dice", "smallest"),
    [
        ("C(f:3)*C(f:2)*C(f:1)", "three pair", 6, r"f = 3\): the formula gives 9, .* is 90\."),
        (
            "C(f:1) C(6:2) C(6:2) C(f-2:2) 2!",
            "two pair",
            6,
            r"f = 4\): the formula gives 1,800, .* is 1,080\.",
        ),
        ("10f(f-1)", "full house", None, "n = 6, f = 3"),
        ("90 C(f:3) (f-5)/(f-5)", "three pair", 6, "f = 5.*no value"),
    ],
)
def test_right_number_wrong_reason(formula, pattern, dice, smallest):
    verdict = dl.check_formula(formula, pattern, dice)
    assert (verdict.status, verdict.mistake) == ("wrong", "right number, wrong reason")
    assert re.search(smallest, verdict.message)


def test_two_mistakes_of_one_name_and_value_are_both_told():
    mistakes = [Mistake("a case left out", 30, words) for words in ("No doubles.", "No sixes.", "No doubles.")]
    message = dl.Question("How many rolls?", 36, mistakes=mistakes).check(30).message
    assert message.endswith("(1) No doubles. (2) No sixes.")


def test_adding_is_not_blamed_where_there_is_nothing_to_multiply():
    question = dl.exercise("own-question", 16).questions[0]  # C(8:4) × 1
    assert question.answer == 70 and question.check(71).mistake is None


def test_the_mistakes_about_pins_speak_of_pins():
    for seed in range(12):
        for mistake in dl.exercise("pin-pattern", seed).questions[0].mistakes:
            assert "roll" not in mistake.message and not mistake.rolls


@pytest.mark.parametrize(
    ("name", "typed", "mistake"),
    [
        ("two-sided-cards", "1/2", "results taken as equally likely"),
        ("banker-takes-ties", "0", "a case left out"),
        ("call-the-red-card", "1/2", "a case left out"),
    ],
)
def test_the_tempting_answer_to_a_puzzle_is_told_its_cause(name, typed, mistake):
    for seed in range(30):
        assert mistake in [found.name for found in dl.exercise(name, seed).questions[0].check(typed).mistakes]


@pytest.mark.parametrize(
    ("answer", "near", "far"),
    [
        (F(671, 1296), ["0.5", "0.6"], ["0.1", "0.9", "5%", "0.05"]),
        (F(1, 36), ["0.0"], ["0.3", "0.003", "9%"]),
        (F(-17, 216), ["-0.1"], ["0.1", "-0.8"]),
    ],
)
def test_rounding_is_mentioned_only_where_it_could_give_the_number(answer, near, far):
    question = dl.Question("What is it?", answer)
    assert [typed for typed in near + far if "If you rounded" in question.check(typed).message] == near


def test_a_mistake_that_is_also_the_answer_to_one_figure_mentions_both():
    question = dl.Question("What is it?", F(4, 11), mistakes=[Mistake("a case left out", F(4, 10), "One is missing.")])
    assert question.check("0.4").message == "One is missing. If you rounded, give three significant figures."
    assert question.check("4/10").message == "One is missing."


def test_advice_on_rounding_agrees_with_the_question():
    message = dl.exercise("upper-critical-region").questions[1].check("0.05").message
    assert message.endswith("If you rounded, give 4 decimal places.")
