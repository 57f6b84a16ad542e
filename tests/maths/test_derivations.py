import math
import re
import tomllib
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import brute
import pytest

import dicelib as dl
from dicelib.maths.counting import partitions
from dicelib.maths.patterns.derivations import METHODS
from dicelib.maths.simulation.rolls import enumerated_patterns


def assert_sound(work):
    """Every expression says what its value says, and the questions are grammatical."""
    for step in work.steps:
        assert dl.evaluate(step.expression) == step.value
        assert not re.search(r"\b1 (\w+ )?(dice|faces|symbols|choices)\b|\b[2-9] (\w+ )?(die|face)\b", step.question)
    assert dl.evaluate(work.expression) == work.count


@pytest.mark.sweep
@pytest.mark.parametrize("n", range(1, 8))
@pytest.mark.parametrize("f", range(1, 8))
def test_every_pattern_by_both_methods(n, f):
    assert enumerated_patterns(dl.Dice(n, f)) == brute.patterns(n, f)
    for pattern in partitions(n):
        for method in METHODS:
            work = dl.Dice(n, f).derive(pattern, method)
            assert math.prod(step.value for step in work.steps) == work.count == brute.patterns(n, f)[pattern]
            assert work.probability == Fraction(work.count, f**n)
            assert_sound(work)
            if work.count:
                assert brute.shape(work.steps[-1].picture.slots) == pattern
            else:
                assert "impossible" in work.note


def test_groups_can_be_taken_in_any_order():
    for pattern in partitions(7):
        for order in permutations(set(pattern)):
            work = dl.Dice(7, 5).derive(pattern, "group by group", order)
            assert work.count == brute.patterns(7, 5)[pattern]
            assert_sound(work)


def test_equal_groups_say_why_and_use_the_games_word():
    for method in METHODS:
        steps = dl.Dice(5, list("abcdef"), face_word="letter").derive("two pair", method).steps
        assert "without order" in steps[0].question and "letters" in steps[0].question
        assert "without order" not in dl.Dice(5).derive("full house", method).steps[0].question


@pytest.mark.parametrize("n", range(1, 6))
@pytest.mark.parametrize("f", [2, 3, 6])
def test_events(n, f):
    dice = dl.Dice(n, f)
    cases = [
        (dl.both(1, 2, dice), lambda r: 1 in r and 2 in r),
        (dl.any_match(dice), lambda r: len(set(r)) < n),
    ]
    cases += [(dl.exactly(k, dice), lambda r, k=k: r.count(f) == k) for k in range(n + 1)]
    cases += [(dl.at_least(k, dice, 1), lambda r, k=k: r.count(1) >= k) for k in range(1, n + 1)]
    for work, event in cases:
        assert work.count == brute.count(n, f, event)
        assert_sound(work)


def test_the_largest_dice_can_be_derived():
    dice = dl.Dice(1000, faces=1000)
    assert dice.derive("all different").count == math.factorial(1000)
    first, second = (dice.derive([2] * 500, method) for method in METHODS)
    assert first.count == second.count == math.comb(1000, 500) * math.factorial(1000) // 2**500
    assert dl.evaluate(first.expression) == first.count


def test_every_slip_in_the_scripts_is_a_known_mistake():
    package = Path(dl.__file__).parent
    known = tomllib.loads((package.parent / "notebooks/mistakes.toml").read_text(encoding="utf-8"))
    scripts = "".join(path.read_text(encoding="utf-8") for path in package.glob("text/steps/*.toml"))
    names = set(re.findall(r'slips\."(.+)"', scripts))
    assert len(names) > 25 and names <= known.keys()
