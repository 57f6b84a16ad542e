"""Distributions that combine, and derivations of every kind as questions and as pages."""

import random
import statistics
import subprocess
import sys
from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

import dicelib as dl
from dicelib.games import langur_burja, ship_captain_crew, yahtzee
from dicelib.maths import distribution
from dicelib.maths.derivation import PROBABILITY, Derivation, Slip, Step
from dicelib.maths.table import Roll, Table
from dicelib.practice.questions.slips import derivation_mistakes, step_questions
from dicelib.views import markup, notation


@pytest.mark.parametrize("seed", range(30))
def test_distributions_combine_as_their_listed_outcomes_do(seed):
    draw = random.Random(seed)
    unit, spread = draw.choice([1, F(1, 2), 1000]), draw.choice([3, 40])
    a, b = ([draw.randint(-spread, spread) * unit for _ in range(draw.choice([2, 90]))] for _ in range(2))
    first, second = dl.Distribution(Counter(a)), dl.Distribution(Counter(b))
    assert dict(first + second) == Counter(x + y for x, y in product(a, b))
    assert dict(3 + first) == Counter(x + 3 for x in a)
    assert dict(first.map(abs)) == Counter(map(abs, a))
    assert dict(first.given(lambda x: x >= a[0])) == Counter(x for x in a if x >= a[0])
    assert first.variance() == statistics.pvariance(map(F, a))
    assert first.standard_deviation() == pytest.approx(statistics.pstdev(a))


def test_sums_of_many_dice_and_of_decimals():
    assert sum(dl.Dice(n).sums() for n in (100, 150, 50)) == dl.Dice(300).sums()
    assert dict(dl.Distribution({0.1: 1, 0.8: 2}) + 0.2) == {0.3: 1, 1: 2}
    assert dl.Dice(5).patterns().given(lambda pattern: len(pattern) == 2).probability("full house") == F(2, 3)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (lambda: dl.Dice(2).sums().given(lambda total: total > 12), "No outcome"),
        (lambda: dl.Dice(2).sums().given(7), "function of the outcome"),
        (lambda: dl.Dice(2).sums().map(lambda total: [total]), "Your function gave"),
        (lambda: dl.Dice(2).patterns() + 1, "Only numbers"),
        (lambda: dl.Dice(2).sums() + dl.Dice(2), "another distribution"),
        (lambda: dl.Distribution({}).variance(), "Nothing has been counted"),
        (lambda: sum([dl.Distribution({k**3: 1 for k in range(30_000)})] * 2), "too much"),
        (lambda: langur_burja.derive_win(3).probability, "expected value"),
        (lambda: dl.Question("How many?", yahtzee.derive_yahtzee(), "count"), "not a count"),
    ],
)
def test_refusals_name_their_cause(request_, cause):
    with pytest.raises(dl.DiceError, match=cause):
        request_()


def test_patterns_do_not_read_their_own_keys_again(monkeypatch):
    patterns = dl.Dice(8).patterns()
    monkeypatch.setattr(distribution, "read_pattern", None)
    assert sum(dict(patterns).values()) == 6**8


def test_a_question_takes_its_kind_from_its_derivation():
    fair = langur_burja.derive_win(3, {1: 1, 2: 3, 3: 5})
    works = [dl.Dice(5).derive("two pair"), ship_captain_crew.derive_finish(1), langur_burja.derive_win(3), fair]
    questions = [dl.Question("What is it?", work) for work in works]
    assert [(q.kind, q.answer) for q in questions] == [
        ("count", 1800),
        ("probability", F(205, 1296)),
        ("number", F(-17, 216)),
        ("number", 0),
    ]


def ratio():
    """(3 × 4 − 2) ÷ 30, whose first step has steps of its own."""
    inner = Derivation("Inner", (Step("a?", "3", slips=(Slip("one more", "4", "m"),)), Step("b?", "C(4:1)")))
    steps = (
        Step("Wanted?", "3 × 4", detail=inner),
        Step("Take away.", "2", operation="−", slips=(Slip("one more", "3", "m"),)),
        Step("Out of?", "30", operation="÷", slips=(Slip("none", "0", "m"), Slip("all", "36", "m"))),
    )
    return Derivation("A ratio", steps, reaches=PROBABILITY)


def test_slips_are_tried_alone_together_and_inside_a_detail():
    found = [(mistake.name, mistake.value) for mistake in derivation_mistakes(ratio())]
    assert found == [("one more", F(14, 30)), ("one more", F(9, 30)), ("one more", F(13, 30)), ("all", F(10, 36))]


def test_parts_follow_any_operations():
    odd = Derivation("Even product", (Step("All?", "6^2"), Step("Take away.", "3^2", operation="−")), 36)
    parts = step_questions(odd)
    assert [part.answer for part in parts] == [36, 9, 27, F(3, 4)]
    assert parts[2].check(30, [36, 6]).followed and not parts[2].check(216, [36, 6])
    parts = step_questions(ratio())
    assert [part.answer for part in parts] == [12, 2, 30, F(1, 3)]
    assert parts[0].check(16).mistake == "one more"
    assert parts[3].check("10/20", [12, 2, 20]).followed and not parts[3].check("1/2", [12, 2, 0])


def test_every_derivation_of_a_game_can_be_set_in_parts():
    works = [langur_burja.derive_win(3), ship_captain_crew.derive_finish(3), ship_captain_crew.derive("all three")]
    works += [
        yahtzee.derive_yahtzee(),
        yahtzee.derive("nothing"),
        dl.Dice(3, 2).derive("no pair"),
        dl.Dice(1, 1).derive([1]),
    ]
    for work in works:
        parts = step_questions(work, chance=False)
        assert parts[-1].answer == work.result
        assert all(part.check(part.answer) for part in parts)


def test_conclusions_say_what_was_reached():
    page = markup.html(langur_burja.derive_win(3))
    assert "Expected value" in page and "Probability" not in page and "Ways" not in page
    page = markup.html(ratio())
    assert "Probability: " in page and "33.33%" in page and "Inner" in page


@pytest.mark.parametrize(("many", "is_folded"), [(12, False), (13, True), (500, True)])
def test_long_lists_of_cases_are_folded_but_printed(many, is_folded):
    cases = Table("Cases", ("Roll", "Orders"), [(Roll((1, 2)), 2)] * many)
    work = Derivation("Cases", (Step("Add them.", " + ".join(["2"] * many), detail=cases),))
    assert ("<details" in markup.steps_html(work)) == is_folded
    printed = markup.steps_html(work, brief=True)
    assert "<details" not in printed and "<img" not in printed and printed.count("(1, 2)") == min(many, 40)


def test_very_long_expressions_are_shown_short():
    assert notation.maths(" + ".join(["3^2"] * 200)).count("<sup>") == 4
    huge = Step("How many?", "7" * 5000 + " × C(1005:5)")
    page = markup.html(Derivation("Huge", (huge,)))
    assert "5,000 digits" in page and len(page) < 4000


def test_showing_a_table_loads_neither_numpy_nor_the_solver():
    script = (
        "import sys, dicelib as dl\n"
        "for result in dl.Dice(2).sums(), dl.Dice(5).derive('two pair'): result._repr_mimebundle_()\n"
        "print([name for name in sys.modules if name == 'numpy' or 'yahtzee' in name])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.strip() == "[]"
