"""The published figures for the three games' patterns and tables."""

from collections import Counter
from fractions import Fraction

import brute
import numpy as np
import pytest

import dicelib as dl
from dicelib import listings, throws
from dicelib.games import langur_burja, yahtzee
from dicelib.games import ship_captain_crew as ship
from dicelib.games.ship_captain_crew import Turn
from maths.test_derivations import assert_sound

LANGUR = {
    "two pair": 16200, "one pair": 10800, "three of a kind": 7200, "full house": 7200, "four of a kind": 1800,
    "three pair": 1800, "no pair": 720, "four of a kind and a pair": 450, "two triples": 300,
    "five of a kind": 180, "six of a kind": 6,
}  # fmt: skip
YAHTZEE = {
    "yahtzee": 6, "four of a kind": 150, "large straight": 240, "small straight": 960, "full house": 300,
    "three of a kind": 1200, "two pair": 1800, "one pair": 2880, "nothing": 240,
}  # fmt: skip
SHIP = {
    5: {"all three": 1230, "ship and captain only": 1320, "ship without captain": 2101, "no ship": 3125},
    4: {"captain and crew": 302, "captain without crew": 369, "no captain": 625},
    3: {"crew": 91, "no crew": 125},
}


def test_langur_burja():
    table = langur_burja.products()
    assert {name: count for name, _, count in table.rows} == LANGUR
    assert table.totals[-1] == 46656
    assert round(float(dl.any_match(langur_burja.DICE).probability), 3) == 0.985
    assert [round(float(langur_burja.patterns().probability(p)), 3) for p in ("full house", "pair")] == [
        0.154,
        0.231,
    ]
    pair_first = langur_burja.derive("full house", order=[2, 3, 1])
    assert pair_first.expression == "C(6:1) × C(6:2) × C(5:1) × C(4:3) × C(4:1) × 1!"
    assert langur_burja.derive("two pair").expression == "C(6:2) × C(6:2) × C(4:2) × C(4:2) × 2!"


def test_the_articles_products_are_right_only_at_six_faces():
    rows, C = {}, dl.C
    for f in range(4, 9):
        true = dl.Dice(6, f).patterns()
        rows[f] = (f * C(6, 2) ** 2 * C(f - 2, 2) * 2, true["two pair"], C(f, 3) * C(f, 2) * f, true["three pair"])
    assert rows[7] == (31500, 37800, 5145, 3150)
    assert [f for f, row in rows.items() if row[0] == row[1] or row[2] == row[3]] == [6]
    assert dl.evaluate("C(6:2) C(6:1) C(6:1) C(6:4) 2!") == 16200
    assert dl.evaluate("C(6:2) C(5:2) C(4:2) C(4:2) 2!") == 10800


def test_walkers_throws():
    assert (throws.WALKER_500.total, throws.WALKER_1000.total) == (500, 1000)
    fit = dl.compare(langur_burja.patterns(), throws.WALKER_ALL)
    assert (round(fit.chi_square, 4), fit.df) == (8.6346, 9)


def test_yahtzee_first_roll():
    def classify(roll):
        names = {
            (5,): "yahtzee",
            (4, 1): "four of a kind",
            (3, 2): "full house",
            (3, 1, 1): "three of a kind",
        }
        names |= {(2, 2, 1): "two pair", (2, 1, 1, 1): "one pair", (1,) * 5: "nothing"}
        return {5: "large straight", 4: "small straight"}.get(brute.longest_run(roll), names[brute.shape(roll)])

    assert yahtzee.first_roll() == YAHTZEE == Counter(map(classify, brute.every_roll(5)))
    assert dl.Dice(5).distribution(yahtzee.classify) == YAHTZEE
    assert yahtzee.first_roll()["Two Pairs"] == 1800
    for name, example, points, *_ in yahtzee.classes().rows:
        assert classify(example) == name
        assert points == {"yahtzee": 50, "large straight": 40, "small straight": 30, "full house": 25}.get(name, "")
        assert_sound(yahtzee.derive(name))
    assert yahtzee.derive("one pair").running[-2:] == [3600, 2880]
    assert yahtzee.derive("nothing").running[-3:] == [720, 480, 240]


@pytest.mark.parametrize("dice", SHIP)
def test_ship_tables_three_ways(dice):
    listed = Counter(brute.ship_stage(5 - dice, roll) for roll in brute.every_roll(dice))
    assert [listed[stage] for stage in sorted(listed, reverse=True)] == list(SHIP[dice].values())
    assert ship.table(dice) == SHIP[dice]
    for name, count in SHIP[dice].items():
        assert ship.derive(name).count == ship.tuples(dice, only=name).totals[-1] == count
        assert_sound(ship.derive(name))


def test_ship_tuples():
    weights = {row[0]: row[3] for row in ship.tuples(5).rows}
    assert (len(weights), weights["(0,0,1,2,3)"], weights["(0,2,2,3,3)"]) == (56, 540, 90)
    assert all(dl.evaluate(row[2]) == row[3] for row in ship.tuples(5).rows)


@pytest.mark.parametrize("dice", [3, 4, 5])
def test_ship_tuples_that_keep_their_faces(dice):
    rolls = Counter(",".join(sorted(str(face * (face > 3)) for face in roll)) for roll in brute.every_roll(dice))
    assert {row[0].strip("()"): row[3] for row in ship.tuples(dice, keep_faces=True).rows} == rolls
    for name, count in ship.table(dice).items():
        assert ship.tuples(dice, only=name, keep_faces=True).totals[-1] == count


def test_ship_chances():
    exact = [Fraction(205, 1296), Fraction(1995847, 10077696), Fraction(14399425619, 78364164096)]
    assert ship.win_by_roll(3) == exact == [ship.derive_finish(roll).probability for roll in (1, 2, 3)]
    assert sum(exact) == Fraction(42314697971, 78364164096)
    assert [row[1] for row in ship.slip().rows] == ["0.539975", "0.539060"]
    assert_sound(ship.derive_finish(3))


def test_ship_turns_agree_with_the_chances():
    assert dl.compare(ship.finishing_table(), ship.simulate(300_000, seed=2)).p_value > 0.01
    chance, ends = np.random.default_rng(1), Counter()
    for _ in range(3000):
        turn = Turn(chance)
        while not turn.over:
            turn.roll()
        ends[f"roll {len(turn.history)}" if turn.stage == 3 else "not finished"] += 1
    assert dl.compare(ship.finishing_table(), ends).p_value > 0.01


def test_classic_problems():
    assert [listings.ways_to_total(dl.Dice(3), total).totals for total in (9, 10)] == [
        ("6 sets", 25),
        ("6 sets", 27),
    ]
    assert dl.at_least(1, dl.Dice(4)).probability == Fraction(671, 1296)
    assert round(float(dl.at_least(1, dl.Dice(24, 36)).probability), 4) == 0.4914
    assert [round(float(dl.at_least(k, dl.Dice(6 * k)).probability), 4) for k in (1, 2, 3)] == [
        0.6651,
        0.6187,
        0.5973,
    ]
    assert listings.birthdays([23], runs=100).rows[0][:3] == (23, 253, "50.73%")
