"""The exact counts and the simulation behind questions in words, against a list of every roll."""

import math
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import compress, permutations, product

import asking_strategies as some
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicelib as dl
from dicelib.asking import events as ev
from dicelib.asking.counting import exact
from dicelib.asking.counting.branches import Branch
from dicelib.asking.counting.exact import count, distribution
from dicelib.asking.counting.walks import Budget, TooMuchWork, die_by_die, face_by_face
from dicelib.asking.experiments import PACK, Source, Throw, bag
from dicelib.asking.throwing import most_throws, observe


def dice(n, faces=6):
    return dl.Pool(dl.Dice(n, faces))


def equals(quantity, *values):
    return ev.Is(quantity, ev.OneOf(values))


def at_least(quantity, limit):
    return ev.Is(quantity, ev.Bound("≥", limit))


@lru_cache(maxsize=64)
def on_every_roll(pool, part):
    sides = [[face for face, weight in die.items() for _ in range(weight)] for die in pool.dice]
    return [part.of(roll) for roll in product(*sides)]


def listed(pool, query):
    return Counter(compress(on_every_roll(pool, query.subject), on_every_roll(pool, query.given or ev.Always())))


def walked(pool, query, method):
    found = method(Branch(Throw(pool).sources), query, Budget(10**8))
    del found[ev.RULED_OUT]
    return found


SIXES = ev.Showing(ev.OneOf((6,)))
A_SIX = at_least(SIXES, 1)
MIXED = dl.Pool(*(dl.Dice(20, faces) for faces in (4, 6, 8, 10, 12)))


@pytest.mark.parametrize(
    ("condition", "allowed"),
    [
        (ev.OneOf((2, 7)), [2, 7]),
        (ev.Bound("<", 1), [-1, 0]),
        (ev.Bound("≤", 1), [-1, 0, 1]),
        (ev.Bound(">", 8), [9]),
        (ev.Bound("≥", 8), [8, 9]),
        (ev.Between(2, 3), [2, Fraction(5, 2), 3]),
        (ev.Multiple(3), [0, 3, 6, 9]),
        (ev.Odd(), [-1, 1, 3, 5, 7, 9]),
        (ev.Prime(), [2, 3, 5, 7]),
        (ev.Square(), [0, 1, 4, 9]),
        (ev.Factor(10), [1, 2, 5]),
    ],
)
def test_what_each_condition_allows(condition, allowed):
    assert [value for value in sorted([*range(-1, 10), Fraction(5, 2)]) if condition.allows(value)] == allowed


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        (ev.Total(), 22),
        (ev.Product(), 1296),
        (ev.Highest(), 6),
        (ev.Lowest(), 2),
        (ev.Difference(), 4),
        (ev.KeptTotal(3), 15),
        (ev.KeptTotal(3, highest=False), 7),
        (SIXES, 2),
        (ev.OneDie(1), 3),
        (ev.OneDie(2), 6),
        (ev.DifferentFaces(), 3),
        (ev.LargestGroup(), 2),
        (ev.LongestRun(), 2),
    ],
)
def test_each_quantity_of_one_roll(quantity, value):
    assert quantity.of((3, 6, 2, 6, 2, 3)) == value


@pytest.mark.parametrize(
    ("event", "yes", "no"),
    [
        (ev.Compared(ev.OneDie(1), ">", ev.OneDie(2)), (4, 3), (3, 3)),
        (ev.HasPattern((2, 1)), (1, 5, 1), (1, 1, 1)),
        (ev.InOrder("<"), (1, 2, 5), (1, 2, 2)),
        (ev.InOrder(">"), (5, 2, 1), (1, 2, 5)),
        (ev.InARow(2, ev.Odd()), (2, 1, 3), (1, 2, 3)),
        (ev.Not(A_SIX), (1, 5), (1, 6)),
        (ev.And((A_SIX, equals(ev.Total(), 8))), (2, 6), (4, 4)),
        (ev.Or((A_SIX, equals(ev.Total(), 8))), (4, 4), (4, 5)),
    ],
)
def test_each_event_of_one_roll(event, yes, no):
    assert event.happens(yes) and not event.happens(no)


@given(st.data())
def test_every_walk_agrees_with_a_list_of_the_rolls(data):
    pool = data.draw(some.pools())
    query = data.draw(some.queries(pool))
    expected = listed(pool, query)
    assert list(distribution(pool, query.subject, query.given).items()) == sorted(expected.items())
    if isinstance(query.subject, ev.Event) and query.given is None:
        assert count(pool, query.subject) == expected[True]
    for method in exact._walks(Branch(Throw(pool).sources), query):
        assert walked(pool, query, method) == expected, method


QUANTITIES = [
    *(ev.Total(), ev.Product(), ev.Highest(), ev.Lowest(), ev.Difference(), ev.OneDie(2), ev.Showing(ev.Odd())),
    *(ev.KeptTotal(2), ev.KeptTotal(3, highest=False), ev.DifferentFaces(), ev.LargestGroup(), ev.LongestRun()),
]


@pytest.mark.parametrize("method", [die_by_die, face_by_face])
@pytest.mark.parametrize(
    "pool", [dice(4, [1, 2, 4, 5, 6]), dl.Pool({-1: 2, 0: 1, 2: 1}, dl.Dice(2, 3), [0.5, 1, 1.5, 2.5])], ids=str
)
def test_every_quantity_alone_and_with_each_other(pool, method):
    for left, right in product(QUANTITIES, repeat=2):
        query = ev.Query(left, ev.Is(right, ev.Between(2, 4)))
        assert walked(pool, query, method) == listed(pool, query), query
    for quantity in QUANTITIES:
        for query in (ev.Query(quantity), ev.Query(at_least(quantity, 3))):
            assert walked(pool, query, method) == listed(pool, query), query


def test_places_among_cards_whose_suits_are_scattered():
    cards = dl.Pool(*[bag(PACK.faces[:8])] * 3)
    first_two = ev.Holds(ev.Places((1, 2)), ev.Compared(ev.OneDie(1), "=", ev.OneDie(2)))
    query = ev.Query(ev.Holds(ev.Trait("suit"), first_two))
    assert walked(cards, query, face_by_face) == walked(cards, query, die_by_die) == listed(cards, query)


@pytest.mark.parametrize(
    ("pool", "event", "ways"),
    [
        (dice(3), equals(ev.Total(), 10), 27),
        (dice(4), equals(ev.Total(), 14), 146),
        (dice(3), equals(ev.Highest(), 4), 37),
        (dice(3), ev.InOrder(), 20),
        (dice(3), ev.Is(ev.Product(), ev.Multiple(2)), 189),
        (dice(5), equals(ev.Showing(ev.OneOf((5, 6))), 2), 2560),
        (dice(10), equals(ev.DifferentFaces(), 6), 16_435_440),
        (dl.Pool(dl.Dice(1, 4), dl.Dice(1)), equals(ev.Total(), 7), 4),
        (dl.Pool([2, 2, 4, 4, 9, 9], [1, 1, 6, 6, 8, 8]), ev.Compared(ev.OneDie(1), ">", ev.OneDie(2)), 20),
        (dl.Pool(["heads", "tails"], dl.Dice(1)), ev.And((equals(ev.OneDie(1), "heads"), A_SIX)), 1),
        (dl.Pool(["heads", "tails"], dl.Dice(1)), ev.Is(ev.OneDie(2), ev.Odd()), 6),
    ],
)
def test_textbook_counts(pool, event, ways):
    assert count(pool, event) == ways


def test_textbook_distributions():
    assert distribution(dice(2), SIXES, equals(ev.Total(), 8)).probability(1) == Fraction(2, 5)
    assert distribution(dice(2), ev.Total(), A_SIX).probability(8) == Fraction(2, 11)
    kept = distribution(dice(4), ev.KeptTotal(3))
    assert (kept.mean(), kept.probability(18)) == (Fraction(15869, 1296), Fraction(7, 432))
    assert round(count(dice(10), ev.Is(ev.Total(), ev.Between(30, 40))) / 6**10, 5) == 0.68699
    assert len(distribution(dice(2), ev.Total(), equals(ev.Highest(), 7))) == 0


def no_three_alike(n, faces):
    return sum(
        math.comb(faces, pairs) * math.comb(faces - pairs, n - 2 * pairs) * math.factorial(n) // 2**pairs
        for pairs in range(n // 2 + 1)
    )


LARGE = {
    "a six": (dice(1000), A_SIX, 6**1000 - 5**1000),
    "a hundred sixes": (dice(1000), equals(SIXES, 100), math.comb(1000, 100) * 5**900),
    "a low total": (dice(1000), equals(ev.Total(), 1002), math.comb(1001, 2)),
    "a low mixed total": (MIXED, equals(ev.Total(), 102), math.comb(101, 2)),
    "every face": (
        dice(100, 20),
        equals(ev.DifferentFaces(), 20),
        sum((-1) ** k * math.comb(20, k) * (20 - k) ** 100 for k in range(21)),
    ),
    "no face missed": (dice(300, 3), equals(ev.DifferentFaces(), 3), 3**300 - 3 * 2**300 + 3),
    "birthdays": (dice(23, 365), ev.HasPattern((1,) * 23), math.perm(365, 23)),
    "many birthdays": (dice(100, 365), ev.HasPattern((1,) * 100), math.perm(365, 100)),
    "pigeonholes": (dice(366, 365), ev.HasPattern((1,) * 366), 0),
    "three alike": (dice(50, 365), at_least(ev.LargestGroup(), 3), 365**50 - no_three_alike(50, 365)),
    "an even product": (dice(20), ev.Is(ev.Product(), ev.Multiple(2)), 6**20 - 3**20),
    "the highest": (dice(100, 100), equals(ev.Highest(), 97), 97**100 - 96**100),
    "the difference": (dice(1000), equals(ev.Difference(), 5), 6**1000 - 2 * 5**1000 + 4**1000),
    "a pattern": (
        dice(30, 30),
        ev.HasPattern((4, 3, 3, 2, 2, 2) + (1,) * 14),
        dl.Dice(30, 30).derive("4-3-3-2-2-2" + "-1" * 14).count,
    ),
    "increasing": (dice(20, 100), ev.InOrder(), math.comb(100, 20)),
    "the highest three of mixed dice": (
        dl.Pool(dl.Dice(40, 20), dl.Dice(40, 12)),
        equals(ev.KeptTotal(3), 60),
        12**40 * sum(math.comb(40, k) * 19 ** (40 - k) for k in range(3, 41)),
    ),
    "the highest ten": (dice(20, 12), equals(ev.KeptTotal(10), 120), sum(math.comb(20, k) * 11**k for k in range(11))),
    "the highest two": (MIXED, equals(ev.KeptTotal(2), 2), 1),
    "a full run": (
        dice(30, 20),
        at_least(ev.LongestRun(), 20),
        sum((-1) ** k * math.comb(20, k) * (20 - k) ** 30 for k in range(21)),
    ),
}


@pytest.mark.parametrize("name", LARGE)
def test_large_pools_agree_with_a_formula(name):
    pool, event, ways = LARGE[name]
    assert count(pool, event) == ways


def test_too_much_work_is_refused_and_can_be_simulated():
    pool, event = dice(1000, 1000), ev.Compared(ev.Total(), ">", ev.Product())
    with pytest.raises(TooMuchWork, match="fewer dice"):
        count(pool, event)
    assert observe(pool, ev.Query(event), 100, seed=1).total == 100


@pytest.mark.parametrize(("n", "faces"), [(1, 1), (3, 1), (1, 6), (4, 6), (6, 3), (3, 10)])
def test_the_formula_for_kept_dice(n, faces):
    rolls = [sorted(roll) for roll in product(range(1, faces + 1), repeat=n)]
    for kept in range(1, n + 1):
        assert dict(distribution(dice(n, faces), ev.KeptTotal(kept))) == Counter(sum(roll[-kept:]) for roll in rolls)
        lowest = distribution(dice(n, faces), ev.KeptTotal(kept, highest=False))
        assert dict(lowest) == Counter(sum(roll[:kept]) for roll in rolls)


def test_the_formula_and_the_walk_agree_on_many_dice():
    query = ev.Query(ev.KeptTotal(10))
    assert dict(distribution(dice(20, 12), query.subject)) == walked(dice(20, 12), query, face_by_face)


def test_throws_come_near_the_exact_answer():
    pool = dl.Pool(dl.Dice(1, 4), {1: 1, 2: 1, 6: 3}, dl.Dice(1))
    query = ev.Query(ev.Total(), A_SIX)
    thrown, exact = observe(pool, query, 100_000, seed=1), listed(pool, query)
    assert list(thrown) == sorted(exact)
    for total, ways in exact.items():
        expected = 100_000 * ways / pool.outcomes
        assert abs(thrown[total] - expected) < 4 * math.sqrt(expected)
    assert thrown == observe(pool, query, 100_000, seed=1) != observe(pool, query, 100_000, seed=2)


def test_throws_of_an_event_are_true_or_false():
    thrown = observe(dice(2), ev.Query(A_SIX), 36_000, seed=1)
    assert list(thrown) == [False, True] and thrown.total == 36_000 and abs(thrown[True] - 11_000) < 350


def test_too_many_throws_are_refused():
    most = most_throws(dice(1000), ev.Query(A_SIX))
    with pytest.raises(TooMuchWork, match=f"at most {most:,} throws"):
        observe(dice(1000), ev.Query(A_SIX), most + 1)
    with pytest.raises(dl.DiceError, match="number of throws"):
        observe(dice(2), ev.Query(A_SIX), 0)


def test_counting_does_not_load_numpy():
    code = "import sys, dicelib.asking.counting.exact, dicelib.asking.throwing; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_highest_or_lowest_few_from_any_bags_and_dice():
    rng = random.Random(1)
    for _ in range(400):
        sources, listings = [], []
        for _ in range(rng.randint(1, 3)):
            items, n = rng.choices(range(-1, rng.randint(0, 5)), k=3), rng.randint(1, 2)
            sources.append(Source(bag(Counter(items)), n, put_back := rng.random() < 0.5))
            listings.append(product(items, repeat=n) if put_back else permutations(items, n))
        kept = rng.choice([ev.Highest(), ev.Lowest(), ev.KeptTotal(rng.randint(1, 7), rng.random() < 0.5)])
        subject = rng.choice([kept, at_least(kept, rng.randint(0, 6))])
        query = ev.Query(subject, rng.choice([None, ev.Is(kept, ev.Odd())]))
        expected = Counter(query.result(sum(roll, ())) for roll in product(*listings))
        found = face_by_face(Branch(tuple(sources)), query, Budget())
        assert {result for result in found + expected if found[result] != expected[result]} <= {None, ev.RULED_OUT}
