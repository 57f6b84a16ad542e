"""Reading dice and questions from words, and saying them again."""

import re
from fractions import Fraction
from itertools import pairwise, product
from pathlib import Path

import pytest
from asking_strategies import pools, queries
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from dicelib import Dice, DiceError, ask
from dicelib.asking import events as ev
from dicelib.asking.reading import UnclearQuestion, read_dice, read_query, subjects
from dicelib.asking.vocabulary import english
from dicelib.asking.wording import say, say_dice
from dicelib.maths.pool import Pool

D4, D6, COIN = range(1, 5), range(1, 7), ["heads", "tails"]
PAGE = (Path(__file__).parents[2] / "docs" / "ask.md").read_text(encoding="utf-8")


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )


def rolls_of(pool):
    return list(product(*(die.faces for die in pool.dice)))


def same_meaning(one, other, pool):
    return all(one.result(roll) == other.result(roll) for roll in rolls_of(pool))


def sizes(roll):
    return sorted(roll.count(face) for face in set(roll))


@pytest.mark.parametrize(
    ("texts", "dice"),
    [
        ("3d6; three dice; 3 D6; 3 x d6; a die rolled 3 times; three rolls of a die", [D6] * 3),
        ("a pair of dice; Two fair six-sided dice.; a die thrown twice; d6 + d6", [D6] * 2),
        ("a die; d6; one dice; six sided die", [D6]),
        ("d20; a 20-sided die; twenty-sided die", [range(1, 21)]),
        ("2 dice with 8 faces; 2 8-sided dice; two d8s", [range(1, 9)] * 2),
        ("twenty-four dice", [D6] * 24),
        ("4 coins; a fair coin tossed four times; 4 coin flips", [COIN] * 4),
        ("d4 + 2d6; a d4 and two dice; d4, d6 and d6", [D4, D6, D6]),
        ("a coin and a die", [COIN, D6]),
        ("d{2,2,4,4,9,9}; d{9:2, 2:2, 4:2}", [[2, 2, 4, 4, 9, 9]]),
        ("2d{1,2,3,4,5,6:3}", [[*D6, 6, 6]] * 2),
        ("d{−1, 0.1, 1/3, +2}", [[-1, Fraction(1, 10), Fraction(1, 3), 2]]),
        ("d{heart, Club, “a, b”}", [["heart", "Club", "a, b"]]),
    ],
)
def test_dice(texts, dice):
    for text in texts.split("; "):
        assert read_dice(text) == Pool(*dice), text
    assert read_dice(say_dice(Pool(*dice))) == Pool(*dice)


@pytest.mark.parametrize("dice", ["d{2,2,4,4}", "d{1,2,6:3}", "d{2:2,4:2}", "d{10, 20, 30, 40, 50, 60, 70, 80}"])
def test_a_die_is_echoed_as_it_was_written(dice):
    assert say_dice(read_dice(dice)) == f"a {dice}"


def test_dice_that_are_not_text():
    assert read_dice(Dice(2, 4)) == read_dice(Pool(D4, D4)) == Pool(D4, D4)
    assert read_dice(Dice(1, [0.1, 0.2])).faces == (Fraction(1, 10), Fraction(1, 5))


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        (3, "which dice"),
        ("", "which dice"),
        ("dice", "how many"),
        ("2d6+3", "plain dice"),
        ("0d6", "number of dice"),
        ("999999999999d6", "number of dice"),
        ("600d6 + 600d4", "number of dice"),
        ("d999999999999", "number of faces"),
        ("d{}", "could not be read"),
        ("d{1:0}", "weight"),
        ("d{1/0}", "zero"),
        ("d{1..6}", "List every face"),
        ("two dice rolled 24 times", "one throw"),
        ("2d6 and a spinner", "spinner"),
    ],
)
def test_bad_dice(dice, cause):
    with pytest.raises(DiceError, match=cause):
        read_dice(dice)


PARAPHRASES = {
    "2d6": {
        "the total is 8; What’s the probability of getting a total of 8?; find the chance that the sum is eight;"
        " the dice add up to 8; the score is 8; P(total = 8); how many ways can you roll a sum of 8; scoring a total"
        " of exactly 8; the sum of the two numbers equals 8; a total of 8 with two dice": lambda r: sum(r) == 8,
        "the total is 9 or more; total >= 9; the sum exceeds 8; a total of at least 9; the total is 9 or above;"
        " the total is not less than 9; a sum greater than 8": lambda r: sum(r) >= 9,
        "the total is no more than 4; the total is fewer than 5; total ≤ 4": lambda r: sum(r) <= 4,
        "the total is between 4 and 9; the total is from 4 to 9; the total is more than 3 and less than 10": (
            lambda r: 4 <= sum(r) <= 9
        ),
        "the total is not 7 or 11; the total is neither 7 nor 11": lambda r: sum(r) not in (7, 11),
        "the total is 7 or 11 and the first die is 5": lambda r: sum(r) in (7, 11) and r[0] == 5,
        "a total of 8 and a 6": lambda r: sum(r) == 8 and 6 in r,
        "the total is prime or a multiple of 3": lambda r: sum(r) in (2, 3, 5, 6, 7, 9, 11, 12),
        "the total is divisible by 4": lambda r: sum(r) % 4 == 0,
        "the total is a square number": lambda r: sum(r) in (4, 9),
        "the total is composite": lambda r: sum(r) in (4, 6, 8, 9, 10, 12),
        "the total is a perfect cube": lambda r: sum(r) == 8,
        "the total is a power of 3": lambda r: sum(r) in (3, 9),
        "the product is triangular": lambda r: r[0] * r[1] in (1, 3, 6, 10, 15, 36),
        "the first is twice the second; the second is half of the first": lambda r: r[0] == 2 * r[1],
        "the square of the first die is more than the total": lambda r: r[0] ** 2 > sum(r),
        "the dice do not add up to 7": lambda r: sum(r) != 7,
        "the total is a factor of 12": lambda r: 12 % sum(r) == 0,
        "an even product; the product of the scores is even": lambda r: r[0] * r[1] % 2 == 0,
        "the product is twenty-four; the product is twenty four": lambda r: r[0] * r[1] == 24,
        "a six; rolling a 6; at least one 6; either die shows a 6; one or more sixes": lambda r: 6 in r,
        "a double six; two sixes; a pair of 6s; both dice show 6; a 6 and a 6; double 6": lambda r: r == (6, 6),
        "snake eyes": lambda r: r == (1, 1),
        "both dice are even; two even numbers; both even": lambda r: r[0] % 2 == r[1] % 2 == 0,
        "neither die shows 1; no ones; not a 1; not getting a 1": lambda r: 1 not in r,
        "a 5 and a 6; one 5 and one 6": lambda r: sorted(r) == [5, 6],
        "a 5 or a 6; at least one 5 or 6; at least one number greater than 4": lambda r: max(r) >= 5,
        "neither a 5 nor a 6": lambda r: max(r) < 5,
        "a 5 then a 6; a 5 on the first die and a 6 on the second": lambda r: r == (5, 6),
        "the first die is a 5 or a 6": lambda r: r[0] >= 5,
        "the first die is higher than the second; die 1 > die 2; first beats last": lambda r: r[0] > r[1],
        "doubles; a double; at least two dice match; both dice show the same number; the dice are equal;"
        " the first die is the same as the second": lambda r: r[0] == r[1],
        "the numbers are different; not doubles; die 1 ≠ die 2": lambda r: r[0] != r[1],
        "the dice differ by 2; the difference between the scores is 2": lambda r: abs(r[0] - r[1]) == 2,
        "the larger number is 4; the maximum is 4; highest = 4": lambda r: max(r) == 4,
        "at least one die is not a 6": lambda r: r != (6, 6),
        "total => 9; the total is 9+; over 8 in total; the total is equal to or greater than 9": lambda r: sum(r) >= 9,
        "total 7; 7 altogether; the sum of 2d6 is 7; what are the odds of a total of 7; If I roll two dice what is the"
        " chance of a total of 7; Two fair dice are thrown. Find the probability that the sum is 7": (
            lambda r: sum(r) == 7
        ),
        "5 < total < 9; 8 >= total > 5; the total is 6-8": lambda r: 5 < sum(r) < 9,
        "the numbers multiply to 12": lambda r: r[0] * r[1] == 12,
        "i dont get a six; without a six; not rolling any sixes": lambda r: 6 not in r,
        "a 5 and a 6 in order; 5, 6 in that order": lambda r: r == (5, 6),
        "a 5 and a 6 in any order; 5 and 6 in either order": lambda r: sorted(r) == [5, 6],
        "a 6 then not a 6": lambda r: r[0] == 6 != r[1],
        "the dice are not the same": lambda r: r[0] != r[1],
        "a total of 19; at least one 7": lambda r: False,
    },
    "4d6": {
        "two or more sixes; 6 appears at least twice; more than one 6": lambda r: r.count(6) >= 2,
        "exactly two dice show 5 or 6; exactly 2 of the dice are more than 4": lambda r: sum(x > 4 for x in r) == 2,
        "at most one die is odd": lambda r: sum(x % 2 for x in r) <= 1,
        "an odd number of sixes": lambda r: r.count(6) % 2 == 1,
        "all dice show more than 2; every die is at least 3; the lowest is over 2": lambda r: min(r) > 2,
        "a pair; exactly one pair; 2-1-1": lambda r: sizes(r) == [1, 1, 2],
        "two pairs": lambda r: sizes(r) == [2, 2],
        "at least three alike; at least three of a kind": lambda r: sizes(r)[-1] >= 3,
        "all different; no two dice are the same; four different numbers; no pair": lambda r: len(set(r)) == 4,
        "all the same; the dice are all alike; four of a kind": lambda r: len(set(r)) == 1,
        "a run of 3": lambda r: any({x, x + 1, x + 2} <= set(r) for x in r),
        "strictly increasing": lambda r: r[0] < r[1] < r[2] < r[3],
        "two sixes in a row; two consecutive 6s": lambda r: (6, 6) in pairwise(r),
        "3 even numbers in a row": lambda r: "000" in "".join(str(x % 2) for x in r),
        "four sixes in a row; 6, 6, 6, 6": lambda r: r == (6, 6, 6, 6),
        "a 6, a 6 and a 5": lambda r: r.count(6) >= 2 and 5 in r,
        "a maximum of two sixes": lambda r: r.count(6) <= 2,
        "the first two dice are sixes; 6 on the first and second": lambda r: r[:2] == (6, 6),
        "the last three are the same": lambda r: r[1] == r[2] == r[3],
        "the first and last are the same": lambda r: r[0] == r[3],
        "they are not all even": lambda r: any(x % 2 for x in r),
        "a repeated number; a pair or better": lambda r: len(set(r)) < 4,
        "no repeats": lambda r: len(set(r)) == 4,
        "the total without the lowest is 17": lambda r: sum(r) - min(r) == 17,
        "the numbers go down; in descending order": lambda r: r[0] > r[1] > r[2] > r[3],
        "the sum of the highest three is 17": lambda r: sum(r) - min(r) == 17,
    },
    "4d3": {
        "every face appears; all three numbers appear; each number appears at least once": lambda r: len(set(r)) == 3,
        "all different": lambda r: False,
    },
    "d6": {
        "an even number; even; it is even; a multiple of 2": lambda r: r[0] % 2 == 0,
        "neither 1 nor 6; anything but a 1 or a 6": lambda r: 1 < r[0] < 6,
        "higher than a 4; a 5 or better": lambda r: r[0] > 4,
        "it shows more than 4; a number greater than 4; 5 or 6; a 5 or a 6": lambda r: r[0] > 4,
    },
    "3 coins": {
        "more heads than tails; at least 2 heads; fewer than two tails": lambda r: r.count("heads") >= 2,
        "exactly 2 heads; two heads and a tail; heads exactly twice": lambda r: r.count("heads") == 2,
        "HHT; heads, heads, tails in that order": lambda r: r == ("heads", "heads", "tails"),
        "HHT or hth or THH; HHT in any order": lambda r: r.count("heads") == 2,
        "no two heads in a row": lambda r: ("heads", "heads") not in pairwise(r),
        "at least one of each": lambda r: len(set(r)) == 2,
        "at least as many heads as tails": lambda r: r.count("heads") >= r.count("tails"),
        "twice as many heads as tails; one more head than tails": lambda r: r.count("heads") == 2,
        "it begins with heads and ends with tails": lambda r: r[::2] == ("heads", "tails"),
        "the first is heads and the second is not": lambda r: r[:2] == ("heads", "tails"),
        "the first is heads and so is the second": lambda r: r[:2] == ("heads", "heads"),
        "heads on the first or on the second": lambda r: "heads" in r[:2],
        "only heads; nothing but heads": lambda r: "tails" not in r,
        "the last coin lands on tails": lambda r: r[2] == "tails",
    },
    "a coin and a die": {
        "heads or a 6": lambda r: r[0] == "heads" or r[1] == 6,
        "a head and an even number; heads and an even number; the coin shows heads and the die is even": (
            lambda r: r[0] == "heads" and r[1] % 2 == 0
        ),
    },
    "d4 + d6": {"the d4 beats the d6": lambda r: r[0] > r[1]},
    "2d{heart,top}": {"at least one “top”; fewer than two hearts": lambda r: "top" in r},
}


@pytest.mark.parametrize(
    ("dice", "text", "rule"),
    [
        pytest.param(dice, text, rule, id=f"{dice}: {text}")
        for dice, table in PARAPHRASES.items()
        for texts, rule in table.items()
        for text in texts.split("; ")
    ],
)
def test_paraphrases(dice, text, rule):
    pool = read_dice(dice)
    query = read_query(text, pool)
    assert query.given is None
    assert list(filter(query.subject.happens, rolls_of(pool))) == list(filter(rule, rolls_of(pool)))
    assert same_meaning(read_query(say(query, pool), pool), query, pool)


@pytest.mark.parametrize(
    "text",
    [
        "a 6 given the total is 8",
        "P(a 6 | total = 8)",
        "a six, if the sum is eight",
        "Given that the total is 8, what is the probability of a 6?",
    ],
)
def test_a_condition(text):
    six = ev.Is(ev.Showing(ev.OneOf((6,))), ev.Bound("≥", 1))
    assert read_query(text, Pool(D6, D6)) == ev.Query(six, ev.Is(ev.Total(), ev.OneOf((8,))))


@pytest.mark.parametrize(
    ("text", "quantity"),
    [
        ("the expected value of the total", ev.Total()),
        ("the total of the lowest 2", ev.KeptTotal(2, highest=False)),
        ("how many sixes", ev.Showing(ev.OneOf((6,)))),
        ("die 3", ev.OneDie(3)),
    ],
)
def test_a_quantity(text, quantity):
    assert read_query(text, Pool(D6, D6, D6)).subject == quantity


@pytest.mark.parametrize(
    ("dice", "text", "counts"),
    [
        ("5d6", "two sixes", [1250, 1526]),
        ("3d6", "doubles", [96, 90, 6]),
        ("2d6", "a 7", [6, 0]),
        ("2d6", "a 6 and an even number", [5, 11]),
        ("3d6", "at least one 5 and 6", [30, 152]),
        ("5d6", "small straight", [240, 1200, 960]),
        ("2d6", "doubles or a 6 and the total is 8", [8, 3]),
        ("2d6", "not doubles and a 6", [10, 35]),
        ("2d6", "the total is not even or prime", [19, 4]),
        ("2d6", "both dice are not 6", [25, 35]),
        ("5d6", "at least two pair", [1800 + 300, 7776 - 720 - 3600]),
        ("3 coins", "heads, heads, tails", [1, 3]),
        ("2d6", "(3, 4)", [1, 2]),
        ("3d6", "666", [1, 0]),
        ("2d6", "a minimum of 10", [0, 6]),
        ("3d6", "the dice are not the same", [120, 210]),
        ("a coin and a die", "not heads and a 6", [1, 11]),
    ],
)
def test_two_readings_get_a_question_back(dice, text, counts):
    pool = read_dice(dice)
    with pytest.raises(UnclearQuestion) as caught:
        read_query(text, pool)
    events = [read_query(choice, pool).subject for choice in caught.value.choices]
    assert sorted(sum(map(event.happens, rolls_of(pool))) for event in events) == sorted(counts)


def test_a_phrasing_needs_no_python(monkeypatch):
    monkeypatch.setitem(english("subject")["clause"]["means"], "double 6", "boxcars")
    monkeypatch.setattr(subjects, "grammar", subjects.grammar.__wrapped__)
    monkeypatch.setattr(subjects, "known_words", subjects.known_words.__wrapped__)
    assert ask("2d6", "boxcars or snake eyes").probability == Fraction(2, 36)
    with pytest.raises(DiceError, match="No face shows 6"):
        ask("2 coins", "boxcars")


def test_an_unknown_word_is_pointed_at():
    with pytest.raises(UnclearQuestion, match="'Totl'") as caught:
        read_query("The Totl is 7", Pool(D6, D6))
    assert (caught.value.spans, caught.value.choices) == (((4, 8),), ("The total is 7",))


@pytest.mark.parametrize(
    ("dice", "text", "cause"),
    [
        ("3d6", "die 4 is 2", "no die 4"),
        ("3 coins", "the total is 2", "must be a number"),
        ("3 coins", "an even number", "No face is even"),
        ("d6", "heads", "No face shows heads"),
        ("2d6", "doubles given a 6 given a 5", "only one"),
        ("3d6", "the highest 5", "from 1 to 3"),
        ("3d6", "the highest 2", "the total of the highest 2"),
        ("3d6", "the total is a multiple of 0", "1 or more"),
        ("3d6", "both dice are even", "you have 3"),
        ("3d6", "the die shows 6", "Which die"),
        ("3d6", "full house", "at least 5 dice"),
        ("3d6", "the total of the even numbers", "not understood|not a whole"),
        ("3d6", "the highest even number", "not understood|not a whole"),
        ("a coin and a die", "the coin is odd", "No face is odd"),
        ("a coin and a die", "die 1 < die 2", "shows a word"),
        ("a coin and a die", "increasing", "must be a number"),
        ("3 coins", "HH", "speaks of 2 coins, and you have 3"),
        ("3d6", "a 6 with 3d8", "speaks of a d8"),
        ("5 coins", "exactly 3 heads in a row", "least number in a row"),
        ("2d6", "a 5 then a 6 in any order", "not a whole"),
        ("6d6", "5+6", "not a whole"),
        ("3d6", "two the same and one different", "is 2-1"),
        ("2d6", "the red die is 6", "'red' is not known"),
        ("2d6", "the average is 4", "use the total"),
        ("4d6", "the median is 3", "odd number of dice"),
        ("2d6", "whats the probabilty of a double", "'probabilty' is not known. Did you mean"),
        ("3d6", "(a 6", "brackets"),
        ("3d6", "(" * 50 + "a 6" + ")" * 50, "levels"),
        ("3d6", "a 6 and " * 600, "characters"),
        ("3d6", "__import__('os')", "not known"),
        ("3d6", " ?", "Type a question"),
        ("3d6", None, "in words"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_makes_no_sense_is_refused(dice, text, cause):
    with pytest.raises(DiceError, match=cause):
        read_query(text, read_dice(dice))


@settings(seeded(60), phases=[Phase.generate])  # Shrinking a failure takes minutes.
@given(st.data())
def test_what_is_said_reads_back(data):
    pool = data.draw(pools())
    query = data.draw(queries(pool))
    assert read_dice(say_dice(pool)) == pool
    assert same_meaning(read_query(say(query, pool), pool), query, pool)


_known = sorted(word for word in subjects.known_words() if word.isalpha() and word.islower())
_pieces = st.sampled_from([*_known, "0", "1", "2", "6", "1/2", "-1", "6s", "heads", "0th", "(", ")", ",", "="])


@pytest.mark.slow
@seeded(100)
@given(st.lists(_pieces, max_size=5).map(" ".join) | st.text(max_size=20), st.sampled_from(["d6", "3d6", "coin + d4"]))
def test_junk_is_read_or_refused(text, dice):
    pool = read_dice(dice)
    try:
        query = read_query(text, pool)
    except UnclearQuestion as error:
        assert all(read_query(choice, pool) for choice in error.choices)
    except DiceError as error:
        assert str(error)
    else:
        assert same_meaning(read_query(say(query, pool), pool), query, pool)


@seeded(100)
@given(st.text('d0126{},:+-/." a', max_size=12))
def test_junk_dice_are_read_or_refused(text):
    try:
        pool = read_dice(text)
    except DiceError as error:
        assert str(error)
    else:
        assert read_dice(say_dice(pool)) == pool


def forms_under(heading):
    """Each form in a section's table, with the first cell of its row."""
    rows = re.findall(r"(?m)^\| (.+?) \|(.*)", PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0])
    forms = [(first, form.replace("\\|", "|")) for first, rest in rows for form in re.findall("`(.+?)`", rest)]
    assert forms
    return forms


def test_every_form_in_the_manual():
    for _, form in forms_under("Whole questions"):
        assert ask(form).value, form
    for _, form in forms_under("Dice"):
        assert read_dice(form).n > 0
    for heading, kind in (("Quantities", ev.Quantity), ("Events", ev.Event)):
        for dice, form in forms_under(heading):
            assert isinstance(read_query(form, read_dice(dice)).subject, kind), form
    for dice, form in forms_under("Two readings"):
        with pytest.raises(UnclearQuestion) as caught:
            read_query(form, read_dice(dice))
        assert len(caught.value.choices) > 1, form
