"""The trees of lesson 12, against lists of equally likely outcomes."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from dicelib import views
from dicelib.views.notation import chance_html


def paths(widget):
    found = re.findall(r"The path (\w+) then ([\w ]+): (\d+/\d+)", widget.body.value)
    return {(first, second): Fraction(chance) for first, second, chance in found if Fraction(chance)}


def shares(outcomes):
    return {outcome: Fraction(ways, len(outcomes)) for outcome, ways in Counter(outcomes).items()}


def assert_near(widget, pattern, chance, tries):
    hits = int(re.search(pattern, widget.body.value)[1].replace(",", ""))
    assert abs(hits - tries * chance) <= 4 * math.sqrt(tries * chance * (1 - chance))


@pytest.mark.sweep
@pytest.mark.parametrize(("red", "blue", "put_back"), list(product([1, 3, 12], [1, 2, 12], [False, True])))
def test_the_bag_agrees_with_every_pair_of_counters(red, blue, put_back):
    widget = views.Bag(red, blue)
    widget.put_back.value = put_back
    bag = ["red"] * red + ["blue"] * blue
    exact = shares(list(product(bag, repeat=2) if put_back else permutations(bag, 2)))
    both_red = exact.get(("red", "red"), Fraction(0))
    assert paths(widget) == exact
    assert chance_html(both_red) in widget.body.value
    assert_near(widget, r"both red in ([\d,]+)", both_red, 10_000)


@pytest.mark.sweep
@pytest.mark.parametrize(("small", "big", "big_dice"), list(product([3, 4, 8], [9, 20], [1, 9])))
def test_which_die_agrees_with_every_pick_and_throw(small, big, big_dice):
    widget = views.WhichDie(small, big, big_dice)
    bag = [small] + [big] * big_dice
    outcomes = [(f"d{f}", "3" if spin % f + 1 == 3 else "not 3") for f in bag for spin in range(small * big)]
    kept = [die for die, shown in outcomes if shown == "3"]
    chance = shares(kept)[f"d{small}"]
    assert paths(widget) == shares(outcomes)
    assert chance_html(chance) in widget.body.value
    threes = int(re.search(r"([\d,]+) showed", widget.body.value)[1].replace(",", ""))
    assert_near(widget, r"([\d,]+) showed", Fraction(len(kept), len(outcomes)), 10_000)
    assert_near(widget, r"([\d,]+) times", chance, threes)


@pytest.mark.parametrize("name", ["Bag", "WhichDie"])
def test_a_run_is_seeded_and_the_button_makes_a_new_one(name):
    widget, twin = getattr(views, name)(), getattr(views, name)()
    assert widget.body.value == twin.body.value
    widget.again.click()
    assert widget.body.value != twin.body.value


def test_a_slider_redraws_the_tree():
    widget = views.Bag(3, 2)
    widget.red.value = 2
    assert paths(widget)["red", "red"] == Fraction(1, 6)
