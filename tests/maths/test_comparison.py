from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import dicelib as dl
from dicelib.maths import tails
from dicelib.throws.loading import THROWS, detection


@pytest.mark.parametrize("df", [1, 2, 3, 5, 10, 59, 1000, 20_001])
def test_the_chi_square_tail_matches_scipy(df):
    for score in (0, 1e-9, 0.3, df / 2, df, df + 3 * df**0.5, df + 400, 1e12):
        assert tails.chi_square_tail(score, df) == pytest.approx(stats.chi2.sf(score, df), rel=1e-9, abs=1e-300)


@pytest.mark.parametrize("df", [1, 5, 40])
def test_the_critical_value_and_the_noncentral_tail_match_scipy(df):
    critical = tails.chi_square_critical(0.05, df)
    assert critical == pytest.approx(stats.chi2.isf(0.05, df), rel=1e-10)
    for shift in (0, 1e-6, 1, 12.8, 90, 100_000):
        assert tails.noncentral_tail(critical, df, shift) == pytest.approx(stats.ncx2.sf(critical, df, shift))


def test_the_band_matches_scipy_for_any_throws_and_chance():
    rng = np.random.default_rng(1)
    throws, chances = (10 ** rng.uniform(0, 7, 1000)).astype(int), rng.random(1000) ** 4
    bands = list(map(tails.binomial_band, throws.tolist(), chances.tolist()))
    assert np.array_equal(bands, stats.binom.ppf([[0.025], [0.975]], throws, chances).T)
    assert tails.binomial_band(100, 0.5) == (40, 60) and tails.binomial_band(9, 0) == (0, 0)


@pytest.mark.parametrize("sixes", [1, 11, 20, 59])
def test_the_throws_that_catch_a_loaded_die(sixes):
    found = detection(sixes, np.random.default_rng(1))
    bias = 6 * ((sixes / 60 - 1 / 6) ** 2 + 5 * ((60 - sixes) / 300 - 1 / 6) ** 2)

    def caught(throws):
        return stats.ncx2.sf(stats.chi2.isf(0.05, 5), 5, bias * np.array(throws))

    assert found.predicted == pytest.approx(caught(THROWS))
    assert caught(found.needed) >= 0.8
    assert found.needed == 30 or caught(found.needed * 0.9) < 0.8


def test_numbers_pool_with_their_neighbours():
    def rows(n, observed):
        return [cell.label for cell in dl.compare(dl.Dice(n).sums(), observed).cells]

    assert rows(2, {7: 60}) == ["2 or 3", "4", "5", "6", "7", "8", "9", "10", "11 or 12"]
    assert rows(3, {7: 60}) == ["3 to 6", "7 or 8", "9", "10", "11", "12", "13 or 14", "15 to 18"]
    assert rows(2, {7: 59, "11+": 1})[::8] == ["2 or 3", "11+"]


@given(st.dictionaries(st.integers(-30, 30), st.integers(1, 50), min_size=1), st.integers(1, 300))
def test_every_pooled_row_is_a_run_of_numbers_that_expects_enough(exact, throws):
    def row_of(outcome):
        return next(cell.label for cell in dl.compare(exact, {outcome: throws}).cells if cell.observed)

    rows = [row_of(outcome) for outcome in sorted(exact)]
    assert rows == sorted(rows, key=rows.index)
    cells = dl.compare(exact, {min(exact): throws}).cells
    assert len(cells) == 1 or min(cell.expected for cell in cells) >= 5


@pytest.mark.parametrize(("weights", "least", "most"), [([1] * 6, 0.03, 0.07), ([1, 1, 1, 1, 1, 3], 0.8, 0.95)])
def test_sixty_totals_show_a_bias_towards_high_faces_and_rarely_accuse_fair_dice(weights, least, most):
    runs = np.random.default_rng(1).choice(range(1, 7), (1000, 60, 2), p=np.divide(weights, sum(weights)))
    exact = dl.Dice(2).sums()
    accused = [dl.compare(exact, Counter(totals)).p_value < 0.05 for totals in runs.sum(axis=2).tolist()]
    assert least < np.mean(accused) < most


@pytest.mark.parametrize("impossible", [1, 13, "13+", "lost"])
def test_a_count_of_zero_is_allowed_for_anything(impossible):
    exact, seen = dl.Dice(2).sums(), {7: 30, 8: 30}
    assert dl.compare(exact, {**seen, impossible: 0}).cells == dl.compare(exact, seen).cells
    assert dl.compare(dl.Dice(2).patterns(), {"pair": 10, "no pair": 50, "three of a kind": 0}).chi_square == 0
