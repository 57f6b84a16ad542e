from fractions import Fraction as F

import pytest
from asking.test_asking_derivations import every_roll
from asking_strategies import events, pools
from hypothesis import given
from hypothesis import strategies as st

import dicelib as dl
from dicelib.asking.wording import say
from dicelib.practice.questions.slips import step_questions

SIX_GIVEN_EIGHT = ("2d6", "at least one 6 given the total is 8")


@pytest.mark.parametrize(
    ("dice", "words", "typed", "name"),
    [
        ("5d6", "two pair", "3600/7776", "equal groups put in order"),
        ("5d6", "full house", "150/7776", "unequal groups treated as interchangeable"),
        ("5d6", "exactly two sixes", "125/7776", "arrangements left out"),
        ("5d6", "exactly two sixes", "2500/7776", "P(n:r) for C(n:r)"),
        ("5d6", "four of a kind", "180/7776", "a used face used again"),
        ("3d6", "the total is 10", "6/56", "unordered outcomes taken as equally likely"),
        ("3d6", "the total is 10", "36/216", "no upper limit on a die"),
        ("3d6", "the total is 10", "6/216", "arrangements left out"),
        ("2d6", "the total is 7", "1/11", "totals taken as equally likely"),
        ("2d6", "the total is 8", "6/36", "identical dice arranged as distinct"),
        ("2d8", "the total is 7", "6/36", "six faces used for other dice"),
        ("5d6", "at least two sixes", "2160/7776", '"at least" by fixing some dice'),
        ("4d6", "at least one 6", "2/3", "overlapping chances added"),
        ("4d6", "at least one 6", "625/1296", "complement not subtracted"),
        ("4d6", "at least one 6", "500/1296", '"at least" read as "exactly"'),
        ("4d6", "at least one 6", "671", "a count given for a probability"),
        ("2d6", "the total is more than 9", "10/36", '"more than" read as "at least"'),
        ("3d6", "the highest is 4", "64/216", "too little taken away"),
        ("4d6", "at least one 5 and at least one 4", "46/1296", "overlap not added back"),
        ("2d6", "the first die is 3 and the total is 8", "1/6 × 5/36", "dependent chances multiplied"),
        ("2d6", "all the same or the total is 8", "11/36", "overlap not taken away"),
        ("2d6", "all the same or the total is 7", "11/36", '"exclusive" taken for "independent"'),
        (*SIX_GIVEN_EIGHT, "2/11", "P(B given A) for P(A given B)"),
        (*SIX_GIVEN_EIGHT, "2/36", "P(A and B) for P(A given B)"),
        (*SIX_GIVEN_EIGHT, "11/36", "the condition ignored"),
        ("2d6", "the highest", "3.5", "results taken as equally likely"),
        ("d6 until a 6", "the first 6 is on the third throw", "1/6", "a step left out"),
        ("d6 until a 6", "the number of throws", "1/6", "ratio upside down"),
    ],
)
def test_each_mistake_that_an_event_invites_is_named(dice, words, typed, name):
    verdict = dl.event_question(dice, words).check(typed)
    assert verdict.status == "wrong" and name in [mistake.name for mistake in verdict.mistakes]


def test_a_count_and_an_unknown_answer():
    question = dl.event_question("5d6", "at least two sixes", kind="count")
    assert question.check(1526) and question.check(2160).mistake == '"at least" by fixing some dice'
    assert question.check(1234).mistake is None


@pytest.mark.slow
@given(st.data())
def test_generated_questions_are_right_and_their_rolls_show_what_is_said(data):
    pool = data.draw(pools())
    event, rolls = data.draw(events(pool)), every_roll(pool)
    question = dl.event_question(pool, say(event, pool))
    assert question.check(F(sum(map(event.happens, rolls)), len(rolls))) and question.hints and not question.coinciding
    for mistake in question.mistakes:
        assert not question.check(mistake.value) and set(mistake.rolls) <= set(rolls)
        if "It lets in rolls" in mistake.message or "It misses rolls" in mistake.message:
            assert event.happens(mistake.rolls[0]) == ("It misses rolls" in mistake.message)


@pytest.mark.parametrize(
    ("dice", "words", "answers", "last_prompt"),
    [
        ("2d6, 3 times", "at least one double six", [F(1, 36), 1, F(35**3, 36**3), F(3781, 36**3)], "the probability?"),
        (
            "d6 until a 6",
            "the first 6 is on the third throw",
            [F(1, 6), F(25, 36), F(1, 6), F(25, 216)],
            "probability?",
        ),
        ("2d6", "the odds against a double", [6, 5], "Compare the rest"),
        ("2d6", "the odds of a double", [6, 30, F(1, 5)], "the parts come to?"),
        ("2d6", "the variance of the total", [F(35, 12), 2, F(35, 6)], "the variance?"),
        ("2d6", "the total is 7, as m/n: find m + n", [6, 36, 7], "m is 1 and n is 6"),
    ],
)
def test_whatever_is_asked_can_be_tried_in_parts_that_end_by_asking_it(dice, words, answers, last_prompt):
    parts = step_questions(dl.ask(dice, words).derivation, chance=False)
    assert [part.answer for part in parts] == answers
    assert last_prompt in parts[-1].prompt
    assert all(part.check(part.model_answer) for part in parts)


def test_parts_before_a_fresh_start_are_not_used_twice():
    *_, last = step_questions(dl.ask("d6 until a 6", "the first 6 is on the third throw").derivation)
    assert last.solution == "Start from the second part, then multiply by the next."
    assert last.check("5/36", [F(1, 6), F(5, 6), F(1, 6)]).followed


def test_a_step_that_divides_asks_for_the_divisor_and_not_for_the_quotient():
    _, divisor, _ = step_questions(dl.ask("2d6", "the odds of a double").derivation)
    assert divisor.answer == 30 and divisor.prompt.endswith("(Give only the number to divide by.)")


def test_a_negative_in_every_round_is_not_said_as_the_negative_of_every_round():
    answer = dl.ask("4d6, 4 times", "the number of throws that are such that (not (at least 3 sixes)) is 4")
    assert answer.value == dl.ask(answer.setup, answer.reading).value == (1 - F(4 * 5 + 1, 6**4)) ** 4


@pytest.mark.parametrize(("rounds", "shown"), [(6, True), (24, False)])
def test_a_mistake_shows_a_roll_only_if_it_is_short(rounds, shown):
    verdict = dl.event_question(f"2d6, {rounds} times", "at least one double six").check(f"{rounds}/36")
    assert verdict.mistake == "overlapping chances added"
    assert ("(6, 6)" in verdict.message) == shown
