"""Bets, holds, cargo and the solver."""

from fractions import Fraction as F
from functools import cache
from itertools import combinations

import brute
import numpy as np
import oracles
import pytest

import dicelib as dl
from dicelib import views
from dicelib.games import langur_burja, yahtzee
from dicelib.games import ship_captain_crew as ship
from dicelib.games.yahtzee.play import Game
from dicelib.games.yahtzee.scoring import BOXES, Card
from dicelib.throws import loading
from maths.test_derivations import assert_sound


@pytest.mark.parametrize(
    ("dice", "payouts", "edge"),
    [
        (3, {1: 1, 2: 2, 3: 3}, F(17, 216)),
        (3, {1: 1, 2: 2, 3: 10}, F(5, 108)),
        (6, {k: k for k in range(2, 7)}, F(6469, 46656)),
        (2, {0: 0.1, 1: -2}, F(37, 72)),
    ],
)
def test_house_edges(dice, payouts, edge):
    listed = oracles.mean(F(str(payouts.get(roll.count(1), -1))) for roll in brute.every_roll(dice))
    assert langur_burja.house_edge(dice=dice, payouts=payouts) == edge == -listed
    assert langur_burja.derive_win(dice, payouts).count == -edge
    assert_sound(langur_burja.derive_win(dice, payouts))
    paths = langur_burja.bankrolls(400, 500, dice, payouts, seed=1)
    assert paths[:, -1].mean() / 500 == pytest.approx(-float(edge), abs=0.01)


def test_the_usual_rules_and_bad_payouts():
    assert (langur_burja.house_edge(3), langur_burja.house_edge()) == (F(17, 216), F(6469, 46656))
    for payouts in ({4: 1}, {1: "1"}, [1, 2], {1: float("nan")}):
        with pytest.raises(dl.DiceError):
            langur_burja.house_edge(3, payouts)


def test_any_fair_table_is_accepted():
    (question,) = dl.exercise("fair-game").questions
    for fair in [
        "1, 3, 5",
        "1 2 20",
        "0;0;125",
        "1,5; 0,5; 5",
        "(1, 10/3, 0)",
        "1, 3 and 5",
        {1: 1, 2: 3, 3: 5},
    ]:
        assert question.check(fair), fair
    assert "7.87%" in question.check("1,2,3").message
    assert question.check("1, 2").status == "unreadable"


@pytest.mark.parametrize("goal", oracles.GOALS)
def test_best_holds_match_trying_everything(goal):
    for rolls in (1, 2, 3):
        assert yahtzee.chance(goal, rolls) == oracles.after_keeping(goal, (), rolls)
    holds = yahtzee.ranked_holds([6, 3, 2, 3, 4], goal, 2)
    assert len(holds) == 24 and all(chance == oracles.after_keeping(goal, keep, 2) for keep, chance in holds)
    hits = yahtzee.simulate_turns(goal, 4000, seed=1).probability(goal)
    assert abs(hits - yahtzee.chance(goal)) < 0.025


def test_published_chances():
    assert yahtzee.chance("five alike") == yahtzee.derive_yahtzee().probability == F(347897, 7558272)
    assert yahtzee.chance("Full House", rolls=3) == F(5485535, 15116544)
    assert yahtzee.chance("4 of a kind or better", 50) < 1
    for held in range(1, 5):
        assert yahtzee.derive_yahtzee(held, 2).probability == oracles.after_keeping("yahtzee", (6,) * held, 2)
        assert_sound(yahtzee.derive_yahtzee(held, 2))


def test_cargo():
    means = {rule: round(float(ship.expected_cargo(rule)), 6) for rule in ("never", "both", "either")}
    assert means == {"never": 3.483728, "both": 4.084580, "either": 4.316351}
    assert round(float(ship.first_cargo().mean()), 2) == 6.45
    for _, exact, simulated in ship.cargo_scores(10_000).rows:
        assert float(simulated) == pytest.approx(float(exact), abs=0.12)


@pytest.mark.slow
@pytest.mark.parametrize(("joker", "score"), [("forced", 254.587729), ("free", 254.589609)])
def test_optimal_play(joker, score):
    assert round(yahtzee.solve(joker=joker).expected_score, 6) == score


@pytest.mark.slow
def test_whole_games_agree_with_the_value():
    best = yahtzee.solve()
    scores = best.simulate(5000, seed=1)
    spread = np.repeat(list(scores), list(scores.values())).std()
    assert abs(scores.mean() - best.expected_score) < 3 * spread / 5000**0.5


def card_with(joker="forced", **scores):
    return Card(joker, tuple(scores.get(box.replace(" ", "_")) for box in BOXES))


def test_the_joker_rules():
    fours = (4,) * 5
    assert card_with().options(fours)["full house"] == 0
    assert card_with(yahtzee=50).options(fours) == {"fours": 20}
    assert card_with("free", yahtzee=50).options(fours)["large straight"] == 0
    joker = card_with(yahtzee=0, fours=12)
    assert joker.options(fours)["large straight"] == 40 and "ones" not in joker.options(fours)
    assert joker.filled("chance", fours, 20).total == 32
    assert card_with(yahtzee=50).filled("fours", fours, 20).total == 170
    assert card_with(sixes=30, fives=25, fours=8).total == 98


def test_a_last_turn_matches_plain_recursion():
    card = Card("forced", (3, 6, 9, 12, 15, None, 20, 20, 25, 30, 40, 50, 20))

    @cache
    def keep(kept, rolls):
        return np.mean([face(tuple(sorted(kept + new)), rolls - 1) for new in brute.every_roll(5 - len(kept))])

    @cache
    def face(roll, rolls):
        if rolls:
            return max(keep(kept, rolls) for many in range(6) for kept in combinations(roll, many))
        return 6 * roll.count(6) + 35 * (roll.count(6) >= 3) + 100 * (len(set(roll)) == 1)

    assert yahtzee.solve().outlook(card) == pytest.approx(card.total + keep((), 3))


def test_the_coach_charges_only_for_worse_moves():
    game = Game(yahtzee.solve(), np.random.default_rng(1))
    game.dice = (2, 3, 4, 5, 6)
    game.score("ones")
    assert game.advice[0].best == "large straight" and game.advice[0].cost > 10
    game.dice = (2, 3, 4, 5, 6)
    game.score("large straight")
    assert game.advice[1].cost == 0
    with pytest.raises(dl.DiceError, match="filled already"):
        game.score("ones")


def test_a_whole_game_in_the_widget():
    panel = views.YahtzeeGame(seed=2)
    for _ in BOXES:
        panel.hand.dice[0].value, first = True, panel.game.dice[0]
        panel.roll.click()
        panel.roll.click()
        assert panel.roll.disabled and panel.game.dice[0] == first
        next(button for button in panel.boxes.values() if not button.disabled).click()
    assert panel.game.over and len(panel.game.advice) == 39 and not panel.problem.value


@pytest.mark.parametrize("sixes", [10, 11, 13, 20])
def test_a_loaded_die_is_caught_as_predicted(sixes):
    found = loading.detection(sixes, np.random.default_rng(1))
    assert np.abs(found.simulated - found.predicted).max() < 0.11
    assert (found.needed is None) == (sixes == 10)
