import math

import brute
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import dicelib as dl
from dicelib import listings, throws
from dicelib.maths.growing_run import QUANTITIES, GrowingRun
from dicelib.maths.tails import binomial_band

SIZES = [
    (1, 6),
    (6, 6),
    (12, 20),
    (5, [0, 0, 0, 1, 2, 3]),
    (9, [0, 0, 1, 5, 5, 7]),
    (33, 4),
    (45, 3),
    (3, 1000),
]


@pytest.mark.parametrize(("n", "faces"), SIZES)
def test_every_method_counts_the_same_fair_throws(n, faces):
    dice = dl.Dice(n, faces)
    rolls, face = dice.simulate(5000, seed=3), dice.faces[0]
    assert len(rolls) == rolls.patterns().total == 5000
    assert dict(rolls.patterns()) == rolls.distribution(brute.shape)
    assert rolls.sums() == rolls.distribution(sum)
    assert rolls.matches(face) == rolls.distribution(lambda roll: roll.count(face))
    assert rolls.faces()[face] == rolls.matches(face).mean() * 5000
    assert dl.compare(dice.sums(), rolls.sums()).p_value > 0.001
    assert dice.simulate(5000, seed=3).sums() == rolls.sums() != dice.simulate(5000, seed=4).sums()


def test_unseeded_throws_are_fresh_but_stay_the_same_throws():
    rolls = dl.Dice(12, 20).simulate(300_000)
    assert rolls.sums() == rolls.sums() != dl.Dice(12, 20).simulate(300_000).sums()


def test_chi_square_matches_scipy_and_the_published_figures():
    wolf = dl.compare(dl.Dice(1).sums(), throws.WOLF)
    assert (wolf.chi_square, wolf.p_value) == pytest.approx(tuple(stats.chisquare(list(throws.WOLF.values()))))
    assert (round(wolf.chi_square, 3), throws.WOLF.total) == (94.189, 20000)
    weldon = dl.compare(dl.Dice(12).matches(5, 6), throws.WELDON)
    assert (round(weldon.chi_square, 4), weldon.df, weldon.throws) == (35.4943, 10, 26306)
    assert "strong evidence" in weldon.meaning


@given(st.integers(1, 5), st.integers(1, 400))
def test_merging_loses_nothing(n, many):
    fit = dl.compare(dl.Dice(n).sums(), dl.Dice(n).simulate(many, seed=1).sums())
    assert sum(cell.expected for cell in fit.cells) == sum(cell.observed for cell in fit.cells) == many
    assert len(fit.to_frame()) == fit.df + 1
    if fit.df:
        assert min(cell.expected for cell in fit.cells) >= 5
    else:
        assert math.isnan(fit.p_value) and "Too few" in fit.meaning


def test_fair_dice_are_doubted_one_time_in_twenty():
    dice = dl.Dice(6)
    doubted = sum(dl.compare(dice.patterns(), dice.simulate(500, s).patterns()).p_value < 0.05 for s in range(600))
    assert 15 <= doubted <= 45


def test_observed_counts_may_be_any_mapping():
    fit = dl.compare(dl.Dice(2).patterns(), {"Pair": 10, (1, 1): 50.0})
    assert fit.chi_square == 0 and "does not prove" in fit.meaning
    pooled = dl.compare(dl.Dice(2).sums(), {2: 10, 3: 20, "4+": 330})
    assert (pooled.chi_square, pooled.df) == (0, 2)


@pytest.mark.parametrize(
    ("observed", "advice"),
    [
        ({13: 1}, "cannot give it"),
        ({7: -1}, "0 or more"),
        ({7: 1.5}, "whole number"),
        ({}, "no observed throws"),
        ([1, 2], "two sets of counts"),
        ({"seven": 2}, "not one of the outcomes"),
        ({"13+": 2}, "never reach"),
    ],
)
def test_bad_observations_are_refused(observed, advice):
    with pytest.raises(dl.DiceError, match=advice):
        dl.compare(dl.Dice(2).sums(), observed)


@pytest.mark.parametrize("quantity", QUANTITIES)
def test_an_experiment_grows(quantity):
    experiment = GrowingRun(dl.Dice(4), quantity, 6, np.random.default_rng(1))
    for _ in range(3):
        experiment.roll(700)
    fit, first = experiment.comparison(), next(iter(experiment.exact))
    many, share, low, high = experiment.convergence(first)
    assert fit.throws == many[-1] == 2100 and fit.p_value > 0.001
    assert share[-1] == fit.observed[0] / 2100
    assert low[-1] <= experiment.exact.probability(first) <= high[-1]


def test_simulated_noise_follows_the_square_root_law():
    for _, _, simulated, _, formula in listings.noise().rows:
        assert float(simulated) == pytest.approx(float(formula), rel=0.05)


@pytest.mark.parametrize("many", [1, 10, 1500, 10**6, 2 * 10**9])
def test_the_band_matches_scipy(many):
    chances = np.array([1e-30, 1e-6, 1 / 7776, 0.03, 1 / 6, 0.5, 0.999, 1])
    bands = [binomial_band(many, chance) for chance in chances.tolist()]
    assert np.array_equal(bands, stats.binom.ppf([[0.025], [0.975]], many, chances).T)
