"""Reading and marking what is typed."""

from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicelib as dl
from dicelib.practice.questions.marking import Mistake
from dicelib.views.feedback import verdict_html

FORMS = {
    15: [
        "C(6:2)", "C(6,2)", "6C2", "6 choose 2", "comb(6,2)", "c(6; 2)", "⁶C₂", "₆C₂", "C₆²", "nCr(6, 2)", "6 nCr 2",
        "=COMBIN(6;2)", "math.comb(6, 2)", r"\binom{6}{2}", "Ｃ（６：２）", "15 ways", "15.", "१५", "١٥", "x = 15",
        "C(3+3:2)", "(6)C(2)", "C(C(4,2),2)", "\u200f15\u00a0", "30:2", "30 ÷ 2", "20 – 5", "“15”",
    ],
    30: ["5!/(2!2!1!)", "P(6,2)", "6x5", "6 × 5", "6·5", "6 X 5", "6 times 5", "6P2", "5!/2!2!1!", "fact(5)/4", "6(5)"],
    10800: ["[C(6:1) x C(6:2)] [C(5:4)](4!)", "C(6:1) C(6:2) C(5:4) 4!", "6C1 6C2 5C4 4!", "1.08e4", "1,08E+04"],
    7776: ["6^5", "6**5", "6⁵", "7,776", "7 776", "7\u202f776", "7'776", "7’776", "6^(5)", "6^{5}", "7_776"],
    1679616: ["1,679,616", "1.679.616", "16,79,616", "1 679 616"],
    499500: ["C(1,000:2)", "C(1,000, 2)", "C(1,000,2)"],
    512: ["2^3^2"],
    36: ["C(4:2) (6)", "(6) (12/2)"],
    1: ["C(100,100)", "0!", "100%", "1^10^9000"],
    F(671, 1296): ["1−(5/6)^4", "671/1,296", "（671/1296）", "1-(5/6)⁴", r"\frac{671}{1296}", "P(six) = 671/1296"],
    F(1, 2): [
        "50%", ".5", "0,5", "1 in 2", "1 out of 2", "½", "50 %", "50 per cent", "one in two", "2^-1", "2⁻¹", "¹⁄₂",
        "5×10^-1", "≈ 0.5", "٠٫٥", "0.500 (3 s.f.)", "1½ - 1", "-1/2 + 1",
    ],
    F(125, 324): ["4(1/6)(5/6)^3"],
}  # fmt: skip


@pytest.mark.parametrize(("typed", "value"), [(typed, value) for value, forms in FORMS.items() for typed in forms])
def test_classroom_forms(typed, value):
    assert dl.evaluate(typed) == value
    assert dl.Question("How many?", value).check(typed).status == "correct"


PAIR, MERE, FOUR = F(1800, 7776), 1 - F(35, 36) ** 24, F(150, 7776)


@pytest.mark.parametrize(
    ("answer", "typed", "status"),
    [
        (1296, "1,296", "correct"), (16200, "16.200", "correct"), (1000, "1,000", "correct"), (16, "16.000", "wrong"),
        (F(1200, 7776), "15,432%", "correct"), (F(1, 1296), "1/1,296", "correct"), (F(1, 1296), "1/1.296", "correct"),
        (F(1, 1296), "1 in 1,296", "correct"), (F(1, 1296), "1 in 1.296", "unreadable"), (F(1), "1,000", "correct"),
        (F(7, 2), "3,500", "unreadable"), (F(7, 2), "3.500", "correct"), (F(1, 6), "1:6", "unreadable"),
        (F(125, 1296), "1/6(5/6)^3", "unreadable"), (F(3, 2), "1 1/2", "correct"),
        (F(3125, 6), "521", "correct"), (F(3125, 6), "34.72% of 1500", "correct"),
        (495, "12!/8!x4!", "imprecise"), (30, "180 x 0.167", "imprecise"), (F(5, 108), "4.63", "imprecise"),
        (10, "√100", "correct"), (10, "sqrt(720/6*5/6)", "correct"), (10, "100^0.5", "correct"),
        (F(-1, 6), "-1/6 of a coin", "correct"), (3, "χ² = 3", "correct"),
        (F(539975, 10**6), "0.158+0.198+0.184", "correct"),
        (6**21, str(6**21 + 1), "wrong"), (6**21, "6^21", "correct"), (6**21, "2.19e16", "imprecise"),
        (6**21, float(6**21 + 64), "wrong"), (1800, "1799.9", "wrong"),
        (PAIR, "1800/7776", "correct"), (PAIR, "231/1000", "wrong"), (PAIR, "0.231", "correct"),
        (PAIR, "23.15%", "correct"), (PAIR, "2.31e-1", "correct"), (PAIR, "0.23", "imprecise"),
        (PAIR, "23%", "imprecise"), (PAIR, "0.232", "imprecise"), (PAIR, "0.2314", "imprecise"),
        (PAIR, "0.233", "wrong"), (PAIR, "0.2", "wrong"), (PAIR, "0.24", "wrong"), (PAIR, "23.1", "imprecise"),
        (PAIR, "0.2314814814814", "correct"), (PAIR, 1800 / 7776, "correct"), (PAIR, "1 - 0.77", "imprecise"),
        (MERE, "50%", "wrong"), (MERE, "0.5", "wrong"), (MERE, 1 - (35 / 36) ** 24, "correct"),
        (F(1, 7776), "0", "wrong"), (F(1, 7776), "0.000", "wrong"), (F(1, 7776), 0.0, "wrong"),
        (F(1, 7776), "0.000129", "correct"), (F(1, 7776), "1.29 x 10^-4", "correct"),
        (FOUR, "1 in 51.8", "correct"), (FOUR, "1 in 52", "imprecise"), (FOUR, "1 in 50", "wrong"),
        (F(1, 46656), "1 in 46700", "correct"), (F(1, 16), "0.063", "imprecise"), (F(0), "1 in 52", "wrong"),
        (1800, "15*4*30 = 1800", "correct"), (PAIR, "1800/7776 = 0.231", "correct"),
        (PAIR, "1,800/7,776 = 25/108 ≈ 23%", "correct"),
        (1800, np.int64(1800), "correct"), (1800, 1800.0, "correct"), (1800, F(1800), "correct"),
        (PAIR, np.float32(0.2315), "correct"), (PAIR, Decimal("0.231"), "correct"), (PAIR, np.array(0.231), "correct"),
        (1 / 6, "1/6", "correct"), (1800, "15*4*30=", "correct"), (PAIR, "%23,1", "correct"),
        (1, True, "unreadable"), (1, None, "unreadable"), (1, float("nan"), "unreadable"), (1, [1], "unreadable"),
    ],
)  # fmt: skip
def test_marking(answer, typed, status):
    assert dl.Question("What is it?", answer).check(typed).status == status


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "empty"), ("  ", "empty"), ("1/0", "zero"), ("0^-1", "zero"), ("1" * 501, "500 characters"),
        ("(" * 51 + "1" + ")" * 51, "50 levels"), ("9^9^9", "10,000 digits"), ("1000000!", "10,000 digits"),
        ("1,000,000!", "10,000 digits"), ("C(10^9:10^8)", "10,000 digits"), ("P(10^9:10^8)", "10,000 digits"),
        ("1e999999999", "10,000 digits"), ("10^9999 × 10 / 10", "10,000 digits"), ("9^90,000", "10,000 digits"),
        ("(1", "never closed"), ("2 +", "stops too soon"), ("6 5", "no sign"), ("C(6)", "two numbers"),
        ("2^0.3", "whole-number"), ("(-1)!", "whole numbers"),
        ("__import__('os')", "do not know"),
        ("15*4 = 60*30 = 1800", "equals sign"), ("15*4*30 = 1700", "equals sign"), ("1800/7776 = 0.25", "equals sign"),
    ],
)  # fmt: skip
def test_unreadable_answers_get_a_reason(typed, reason):
    verdict = dl.Question("How many?", 1800).check(typed)
    assert verdict.status == "unreadable" and reason in verdict.message


def test_the_limits_themselves_are_allowed():
    assert dl.evaluate("(" * 50 + "1" + ")" * 50) == 1
    assert dl.evaluate("1" + "+1" * 249) == 250
    assert dl.evaluate("10^9999") == 10**9999
    assert dl.evaluate("C(10^6:10^6-1)") == 10**6


def test_a_question_to_evaluate_wants_the_number():
    question = dl.Question("Evaluate C(8:5).", 56)
    assert [bool(question.check(a)) for a in ("C(8:5)", "8C3", "56", "C(8:5) = 56", 56)] == [0, 0, 1, 1, 1]
    assert dl.Question("How many teams of 5 from 8?", 56).check("C(8:5)")


PIECES = [
    *"0123456789()[]+-*/^!%.,:;= xcpenf²½",
    "C(",
    "P(",
    " in ",
    "999",
    "e9",
    "\\frac",
    "fact(",
    "1,000",
    "√",
    "...",
    "·",
    " recurring",
    "\u0307",
    " (",
]
QUESTIONS = [dl.Question("?", answer) for answer in (1800, PAIR, F(0), F(-7, 2))]


@pytest.mark.slow
@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.floats() | st.integers())
def test_nothing_typed_can_raise(typed):
    for verdict in [*(q.check(typed) for q in QUESTIONS), dl.check_formula(typed, "pair", dice=2)]:
        assert verdict.status in ("correct", "wrong", "imprecise", "unreadable") and verdict.message
        assert verdict_html(verdict, with_value=True)


@pytest.mark.parametrize(
    "typed",
    [
        "1^" * 249 + "1",
        "1^-" * 166 + "1",
        "1e-9999%",
        "1 in 1e9999",
        "1 in 2x10^9999",
        "1e9999",
        "1 in 9e-9999",
    ],
)
def test_awkward_extremes(typed):
    for question in QUESTIONS:
        assert verdict_html(question.check(typed), with_value=True)


def expressions(inner):
    operations = {"+": F.__add__, "−": F.__sub__, "×": F.__mul__}
    pairs = st.tuples(inner, st.sampled_from(list(operations)), inner)
    return pairs.map(lambda p: (f"({p[0][0]}) {p[1]} ({p[2][0]})", operations[p[1]](p[0][1], p[2][1])))


@given(st.recursive(st.fractions(max_denominator=999).map(lambda f: (str(f), f)), expressions, max_leaves=5))
def test_arithmetic_is_exact(pair):
    assert dl.evaluate(pair[0]) == pair[1]


SIXTH, ROOT = F(1, 6), "sqrt(35/12)"


@pytest.mark.parametrize(
    ("answer", "typed", "status"),
    [
        (SIXTH, "0.1666...", "correct"), (SIXTH, "0.166…", "correct"), (SIXTH, "16.66...%", "correct"),
        (SIXTH, "1/6 = 0.1666...", "correct"), (PAIR, "0.2314...", "correct"), (F(1, 3), "0.33...", "correct"),
        (SIXTH, "0.1666", "imprecise"), (SIXTH, "0.1777...", "wrong"), (SIXTH, "0.16 recurring", "correct"),
        (SIXTH, "0.16\u0307", "correct"), (SIXTH, "0.1(6)", "correct"), (SIXTH, "0,16r", "correct"),
        (F(3, 11), "0.27 recurring", "correct"), (F(5, 18), "0.27 recurring", "correct"),
        (F(3, 11), "0.2\u03077\u0307", "correct"), (F(3, 11), "0.27\u0307", "wrong"),
        (F(1, 7), "0.1\u030742857\u0307", "correct"), (SIXTH, "0.15 recurring", "wrong"),
        (SIXTH, "16 2/3%", "correct"), (SIXTH, "6/36 or 1/6", "correct"), (SIXTH, "1/6 or 1/7", "unreadable"),
        (SIXTH, "1/6 (16.7%)", "correct"), (SIXTH, "6/36 (= 1/6)", "correct"), (F(1, 36), "(1/6) (1/6)", "correct"),
        (F(671, 1296), "0·518", "correct"), (F(671, 1296), "0.518 (51.8%)", "correct"), (30, "6·5", "correct"),
        (F(671, 1296), "51·8%", "correct"), (F(7, 2), "3·5", "correct"), (F(2, 3), "4 (1/6)", "correct"),
        (F(7, 2), "E(X)=3.5", "correct"), (F(35, 12), "Var(X) = 35/12", "correct"), (F(7, 2), "μ = 3.5", "correct"),
        (F(-17, 216), "-$0.0787", "correct"), (F(-17, 216), "loses 0.0787", "correct"),
        (F(-17, 216), "a loss of £0.0787 per game", "correct"), (F(-17, 216), "wins 0.0787", "wrong"),
        (4, "4 sets", "correct"), (4, "4 anagrams", "correct"), (4, "4 millions", "unreadable"),
        (4, "4 sixths", "unreadable"), (4, "4 squared", "unreadable"), (2, "√2 × √2", "correct"),
        ((35 / 12) ** 0.5, ROOT, "correct"), (ROOT, "√(35/12)", "correct"), (ROOT, "(35/12)^0.5", "correct"),
        (ROOT, "1.71", "correct"), (ROOT, "sqrt(35/12) = 1.708", "correct"), (ROOT, "sqrt(3)", "wrong"),
        (ROOT, "1.7", "imprecise"), (ROOT, "sqrt(-3)", "unreadable"),
        (F(5, 21), "0,23", "imprecise"), (F(5, 72), "0.07", "imprecise"), (F(5, 72), "0.08", "wrong"),
        (F(3125, 6), "520", "imprecise"), (F(3125, 6), "519", "wrong"), (F(7, 2), "3", "wrong"),
    ],
)  # fmt: skip
def test_ordinary_forms_and_rounding(answer, typed, status):
    verdict = dl.Question("What is it?", answer).check(typed)
    assert verdict.status == status and verdict_html(verdict, with_value=True)


def test_a_known_mistake_comes_before_advice_on_rounding():
    second = dl.exercise("ship-each-roll").questions[1]
    within = dl.exercise("ship-within-three").questions[0]
    assert second.check("0.197").mistake == within.check("53.9%").mistake == "the printed slip used"
    assert second.check("0.20").status == within.check("54%").status == "imprecise"


def test_only_a_count_of_things_is_said_to_be_whole():
    averages = [dl.Question("Expected sixes in 60 rolls?", 10), *dl.exercise("typical-gap").questions]
    averages += [*dl.exercise("expected-count").questions, *dl.exercise("weldon-expected").questions]
    assert not any("whole number" in question.check("1.37").message for question in averages)
    assert "whole number" in dl.pattern_question(dl.Dice(5), "two pair").check("1.37").message


@pytest.mark.parametrize(
    "extra", [{"hints": 3}, {"mistakes": {"a": 1}}, {"mistakes": [("a", 1, "b")]}, {"solution": 4}]
)
def test_a_badly_made_question_says_what_is_wrong(extra):
    with pytest.raises(dl.DiceError, match=next(iter(extra))):
        dl.Question("How many?", 36, **extra)
    assert dl.Question("How many?", 36, hints=None, mistakes=None).hints == ()


def test_text_in_a_verdict_stays_text():
    question = dl.Question("How many?", 36, mistakes=[Mistake("a slip", 12, "Is <b>this</b> it?")])
    assert "Is &lt;b&gt;this" in verdict_html(question.check("12"))
    assert "'&lt;'" in verdict_html(question.check("1<2"))


def test_a_counterexample_has_real_dice():
    assert "2 dice with 2 faces" in dl.check_formula("f^2", "one pair").message


@pytest.mark.parametrize(
    ("answer", "typed", "status"),
    [
        (SIXTH, "50/3%", "correct"), (SIXTH, "100/6 %", "correct"), (F(27, 200), "27/2%", "correct"),
        (SIXTH, "1/6 = 50/3 per cent", "correct"), (SIXTH, "40/3%", "wrong"), (40, "12/30%", "correct"),
        (F(1, 4), "10%/40%", "correct"), (F(8, 75), "16 2/3%", "wrong"),
        (15, "15 g", "correct"), (15, "15kg", "correct"), (15, "15 km/h", "correct"), (15, "15 cm²", "correct"),
        (15, "15 °C", "correct"), (15, "15 months", "correct"), (15, "15 red sheep", "correct"),
        (15, "15 Würfe", "correct"), (15, "Rs. 15", "correct"), (15, "C(6:2) grams each", "correct"),
        (15, "16 g", "wrong"), (15, "15 or more", "unreadable"), (15, "15 thousand people", "unreadable"),
        (15, "15k", "unreadable"), (1, "1oo", "unreadable"), (50, "50p", "correct"), (F(5, 2), "250 cents", "correct"),
        (2, "2 to 1", "correct"), (2, "2:1", "correct"), (F(3, 2), "3 to 2", "correct"), (2, "1 to 2", "wrong"),
        (1, "evens", "correct"), (7776, "6 to the power of 5", "correct"), (SIXTH, "1 to 6", "unreadable"),
        (SIXTH, "0.167 to 3 decimal places", "correct"), (SIXTH, "0.167 (to 3 significant figures)", "correct"),
    ],
)  # fmt: skip
def test_fraction_percentages_units_and_payouts(answer, typed, status):
    assert dl.Question("What is it?", answer).check(typed).status == status


def test_odds_are_read_the_way_round_that_they_say():
    in_favour = dl.Question("The chance of a double is 1/6. What are the odds of a double?", F(1, 5))
    against = dl.Question("What are the odds against a double?", 5)
    for typed in ("1 to 5", "1:5", "6 to 30 or 1 to 5", "1/6 : 5/6", "1/6 to 5/6", "6 to 36 - 6"):
        assert in_favour.check(typed) and against.check(typed).status == "wrong"
    for question in (in_favour, against):
        assert question.check("5 to 1 against") and question.check("1:5 in favour")
        assert question.check("1 to 5 against").status == question.check("5 to 1 on").status == "wrong"
    assert dl.Question("The odds are 1 to 2. What is the probability?", F(1, 3)).check("1:3").status == "unreadable"


def test_a_wrong_fraction_percentage_is_diagnosed_as_the_chance_that_it_means():
    assert dl.Question("What is it?", SIXTH).check("40/3%").reading.value == F(2, 15)
