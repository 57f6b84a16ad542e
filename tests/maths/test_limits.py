import math
import subprocess
import sys

import pytest

import dicelib as dl
from dicelib.text import progress_bar


@pytest.mark.parametrize(
    ("work", "size", "way_out"),
    [
        (lambda: dl.Dice(30).count(max), "221,073,919,720,733,357,899,776 rolls", "ordered=False"),
        (lambda: dl.Dice(200).count(max, ordered=False), "2,872,408,791 sorted rolls", "simulate"),
        (lambda: dl.Dice(200, faces=200).patterns(), "3,972,999,029,388 patterns", "derive"),
        (lambda: dl.Dice(200, faces=[0, *range(99)]).patterns(), "patterns", "simulate"),
        (lambda: dl.Dice(1000, faces=1000).sums(), "999,001 totals", "simulate"),
        (lambda: dl.Dice(1000, faces=[1, 10**3, 10**6, 10**9]).sums(), "totals", "simulate"),
        (lambda: dl.Distribution(dict.fromkeys(range(299_001), 300**1000)).to_frame(), "299,001", "probability"),
        (lambda: dl.Dice(10**9), "1,000,000,000", "simulate"),
        (lambda: dl.Dice(2, faces=range(10**12)), "1,000 faces", "list"),
        (lambda: dl.Dice(6).simulate(10**15), "1,000,000,000,000,000 throws", "derive"),
        (lambda: dl.Dice(12, 20).simulate(10**8).distribution(max), "100,000,000 throws", "fewer"),
        (lambda: dl.C(10**7, 5 * 10**6), "100,000 digits", "smaller"),
    ],
)
def test_too_much_work_is_refused_with_its_size_and_a_way_out(work, size, way_out):
    with pytest.raises(dl.DiceError, match=f"{size}.*{way_out}"):
        work()


@pytest.mark.slow
def test_the_ways_out_work():
    assert dl.Dice(30).count(lambda roll: 6 in roll, ordered=False) == 6**30 - 5**30
    assert dl.Dice(200, [0, 0, 1, 2]).patterns().total == 4**200
    assert dl.Dice(1000, faces=1000).simulate(100, seed=1).sums().total == 100


def test_slow_work_shows_a_bar_and_loses_no_item(monkeypatch, capsys):
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(progress_bar, "PATIENCE", 0)
    assert list(progress_bar.progress(range(5), 5, "Slow work")) == list(range(5))
    assert "Slow work" in capsys.readouterr().err


def test_counting_imports_nothing_heavy():
    heavy = {"numpy", "scipy", "pandas", "matplotlib", "ipywidgets", "lark"}
    script = f"import sys, dicelib; dicelib.Dice(5).count(max); print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize("work", [lambda: dl.Dice(9).count(max), lambda: dl.Dice(43).count(max, ordered=False)])
def test_work_at_the_stated_limit_is_begun(work, monkeypatch):
    monkeypatch.setattr("dicelib.maths.budget.batches", lambda *_: [1])
    assert work() == 1


@pytest.mark.slow
def test_the_totals_of_the_most_dice_can_be_added():
    totals = dl.Dice(1000).sums() + dl.Dice(1000).sums()
    assert (totals[2002], totals.total) == (math.comb(2001, 2), 6**2000)
