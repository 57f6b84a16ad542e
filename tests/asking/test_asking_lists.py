"""Words that are printed once and hold for a whole list. Each value is counted here by brute force."""

from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

import dicelib as dl
from dicelib.asking.reading import UnclearQuestion

RANKS, RED = "A23456789TJQK", "HD"
PACK = ["".join(card) for card in product(RANKS, "SHDC")]
NUMBER = "A number is chosen from 1 to 60.", range(1, 61)
TOTAL = "Two dice are thrown.", [sum(roll) for roll in product(range(1, 7), repeat=2)]
DICE = "Two dice are thrown.", list(product(range(1, 7), repeat=2))
CARD = "A card is drawn from a pack.", PACK
HAND = "Three cards are drawn from a pack.", list(combinations(PACK, 3))
BEADS = "A jar has 3 pink, 2 grey and 4 white beads. Five are drawn.", list(combinations("pppggwwww", 5))
THROWS = "A die is thrown 4 times.", list(product(range(1, 7), repeat=4))
QUEUE = "3 boys and 2 girls stand in a row at random.", ["".join(row) for row in permutations("bbbgg")]
COINS = "Six coins are tossed.", ["".join(coins) for coins in product("HT", repeat=6)]


def ask(experiment, event):
    return dl.ask(f"{experiment[0]} Find the probability {event}.")


def chance(experiment, rule):
    return Fraction(sum(bool(rule(outcome)) for outcome in experiment[1]), len(experiment[1]))


@pytest.mark.parametrize(
    ("experiment", "event", "rule"),
    [
        (TOTAL, "that the total is neither divisible by 2 nor 5", lambda n: n % 2 and n % 5),
        (NUMBER, "that it is divisible by neither 4 nor 7", lambda n: n % 4 and n % 7),
        (NUMBER, "that it is not a multiple of 4 nor of 7", lambda n: n % 4 and n % 7),
        (NUMBER, "that it is divisible by 6 but not 9", lambda n: n % 6 == 0 and n % 9),
        (NUMBER, "that it is divisible by 2 or 7 but not by 3", lambda n: not (n % 2 and n % 7) and n % 3),
        (NUMBER, "that it is divisible by 5 but not by 2 or 3", lambda n: n % 5 == 0 and n % 2 and n % 3),
        (NUMBER, "that it is divisible by 5 but neither 2 nor 3", lambda n: n % 5 == 0 and n % 2 and n % 3),
        (NUMBER, "that it is a factor of 24 but not of 6", lambda n: 24 % n == 0 and 6 % n),
        (CARD, "of a jack, queen or ace of clubs", lambda card: card in ("JC", "QC", "AC")),
        (CARD, "of the 4 or the 9 of spades", lambda card: card in ("4S", "9S")),
        (CARD, "of a jack of clubs or spades", lambda card: card in ("JC", "JS")),
        (CARD, "of a jack or the ace of clubs", lambda card: card[0] == "J" or card == "AC"),
        (CARD, "of a club or jack of spades", lambda card: card[1] == "C" or card == "JS"),
        (HAND, "that they include the jack of clubs", lambda hand: "JC" in hand),
        (HAND, "of the jack and queen of clubs", lambda hand: {"JC", "QC"} <= set(hand)),
        (HAND, "of a red jack", lambda hand: {"JH", "JD"} & set(hand)),
        (HAND, "of a red jack and ace", lambda hand: {"JH", "JD"} & set(hand) and {"AH", "AD"} & set(hand)),
        (BEADS, "of at least one pink and one grey", lambda beads: {"p", "g"} <= set(beads)),
        (BEADS, "of at least one pink, one grey and one white", lambda beads: len(set(beads)) == 3),
        (QUEUE, "that no two boys or girls are together", lambda row: row == "bgbgb"),
        (COINS, "of at least two heads and two tails", lambda coins: 2 <= coins.count("H") <= 4),
    ],
)
def test_shared_words_hold_for_the_whole_list(experiment, event, rule):
    answer = ask(experiment, event)
    assert answer.value == dl.ask(answer.setup, answer.reading).value == chance(experiment, rule)


@pytest.mark.parametrize(
    ("experiment", "event", "shared"),
    [
        (NUMBER, "that it is a multiple of 4 but not 8", lambda n: n % 8 == 4),
        (NUMBER, "that it is not divisible by 4 and not by 7", lambda n: n % 4 and n % 7),
        (NUMBER, "of an even or square number less than 10", lambda n: n in (1, 2, 4, 6, 8, 9)),
        (CARD, "of a red jack, queen or ace", lambda card: card[0] in "JQA" and card[1] in RED),
        (CARD, "of a jack or ace that is red", lambda card: card[0] in "JA" and card[1] in RED),
        (CARD, "of a club or heart picture card", lambda card: card[0] in "JQK" and card[1] in "CH"),
        (CARD, "of a jack or a queen of clubs", lambda card: card in ("JC", "QC")),
        (CARD, "that it is neither a red jack nor ace", lambda card: card not in ("JH", "JD", "AH", "AD")),
        (TOTAL, "that the total is not less than 4 or more than 9", lambda n: 4 <= n <= 9),
        (COINS, "of at least two heads and one tail", lambda coins: 2 <= coins.count("H") <= 5),
        (
            DICE,
            "of a multiple of 3 on one die and 2 on the other",
            lambda roll: any(one % 3 == other % 2 == 0 for one, other in (roll, roll[::-1])),
        ),
        (THROWS, "of a 1 and no 2 in the first three throws", lambda roll: 1 in roll[:3] and 2 not in roll[:3]),
        (THROWS, "of a 1 and a 2 twice", lambda roll: sorted(roll) == [1, 1, 2, 2]),
        (THROWS, "that a 1 or a 2 does not appear", lambda roll: not {1, 2} <= set(roll)),
        (COINS, "of 4 heads or 4 tails in a row", lambda coins: "HHHH" in coins or "TTTT" in coins),
        (COINS, "of 2 consecutive heads and 2 tails", lambda coins: "HH" in coins and "TT" in coins),
        (
            HAND,
            "of 1 red and 1 black ace",
            lambda hand: len({"AH", "AD"} & set(hand)) == len({"AS", "AC"} & set(hand)) == 1,
        ),
        (
            HAND,
            "that two are red and the third is a club",
            lambda hand: sorted(card[1].replace("D", "H") for card in hand) == ["C", "H", "H"],
        ),
        (COINS, "of 2 heads or 4", lambda coins: coins.count("H") in (2, 4)),
    ],
)
def test_words_that_may_be_shared_are_asked_about(experiment, event, shared):
    with pytest.raises(UnclearQuestion) as refusal:
        ask(experiment, event)
    values = {dl.ask(choice).value for choice in refusal.value.choices}
    assert {chance(experiment, shared)} < values
