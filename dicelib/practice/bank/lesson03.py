"""Yahtzee patterns."""

import math

from dicelib.games import yahtzee
from dicelib.maths.counting import C
from dicelib.maths.dice import Dice
from dicelib.practice.exercise import Built, Pick, register
from dicelib.practice.marking import Mistake
from dicelib.practice.pattern_mistakes import ADDED, chance_part, pattern_question, step_questions
from dicelib.practice.question import Question

FACES = [6, 7, 8, 9, 10, 12, 20]


def _five_dice(f: int) -> str:
    return "five ordinary dice" if f == 6 else f"five dice with faces 1 to {f}"


@register(3, "Predict: straight or full house?")
def predict_yahtzee(pick: Pick) -> Built:
    options = {
        "A full house, but only just": "By the end of the lesson you will have both counts.",
        "A large straight, by a long way": "A large straight has many orders, but few sets of numbers.",
        "A full house, about ten times as often": "They are much closer. A straight can come in a lot of orders.",
    }
    prompt = "Guess: on one roll of five dice, which is more likely, a full house or a large straight?"
    return pick.choice(prompt, options, "A full house has more choices of faces, and a straight has more orders.")


@register(3, "Full house")
def yahtzee_full_house(pick: Pick) -> Built:
    f = pick(f=FACES)
    prompt = f"You roll {_five_dice(f)}. How many rolls are a full house: three of one face and two of another?"
    return pattern_question(Dice(5, f), "full house", prompt=prompt)


@register(3, "Two pair, part by part")
def yahtzee_two_pair(pick: Pick) -> Built:
    dice = Dice(5, f := pick(f=FACES))
    intro = f"You roll {_five_dice(f)}. Count the rolls with two pair, such as 5, 2, 1, 5, 2."
    return [intro, *step_questions(dice, dice.derive("two pair"))]


@register(3, "Find the flaw: two singles")
def flaw_two_singles(pick: Pick) -> Built:
    f = pick(f=FACES)
    options = {
        "The two singles are put in order twice": (
            f"Once by {f - 1} × {f - 2}, and again by the arrangements. Their faces should be C({f - 1}:2)."
        ),
        f"The singles should each have {f} choices": "Then a single could match the triple, or the other single.",
        "The arrangements should be 5!, since there are five dice": (
            "Swapping dice inside the triple changes nothing, so 3! must go."
        ),
    }
    prompt = (
        f"“Three of a kind with {_five_dice(f)}: there are {f} faces for the triple, {f - 1} for one single and "
        f"{f - 2} for the other. Then there are 5!/3! arrangements. Multiply them all.” What is wrong?"
    )
    hint = "In how many ways does this method build the roll 4, 4, 4, 1, 2?"
    return pick.choice(prompt, options, hint, "equal groups put in order")


@register(3, "Large straight, part by part")
def yahtzee_large_straight(pick: Pick) -> Built:
    dice = Dice(5, f := pick(f=FACES))
    runs = f - 4
    any_five = "That counts every five different numbers, such as 1, 2, 3, 4, 6. They must be in a row."
    unordered = "The arrangements are left out. That counts (1, 2, 3, 4, 5) but misses (2, 1, 3, 4, 5)."
    repeats = "That lets a number appear twice. Each of the five goes on exactly one die."
    mistakes = [
        Mistake("arrangements left out", runs, unordered),
        Mistake("added where one multiplies", runs + 120, ADDED),
    ]
    return [
        f"You roll {_five_dice(f)}. A large straight is five numbers in a row, in any order.",
        Question(
            "How many different runs of five numbers are there?",
            runs,
            hints="What can the lowest number be?",
            solution=f"The run can start at any number from 1 to {runs}.",
            mistakes=[Mistake("a condition ignored", C(f, 5), any_five)],
        ),
        Question(
            "In how many orders can the dice show one run?",
            "5!",
            hints="All five dice are different.",
            solution="Five different dice can be put in any order.",
            mistakes=[Mistake("repeats allowed", 5**5, repeats)],
        ),
        Question(
            "So how many rolls are large straights?",
            f"{runs} × 5!",
            hints="Each run has the same number of orders.",
            solution="Multiply the runs by the orders.",
            mistakes=mistakes,
            outcomes=dice.outcomes,
            follow=lambda a, b: a * b,
        ),
        chance_part(dice, runs * math.factorial(5), mistakes),
    ]


@register(3, "One pair, and the trap")
def yahtzee_one_pair(pick: Pick) -> Built:
    hidden, every = yahtzee.derive("small straight").steps[0], yahtzee.derive("small straight").count
    pairs = yahtzee.DICE.patterns()["one pair"]
    too_many = "That uses all the small straights. Those like (1, 2, 3, 4, 6) have no pair."
    trap = "The straights are still in there. A roll such as (4, 2, 1, 3, 2) belongs to a higher class."
    return [
        "You roll five ordinary dice.",
        pattern_question(
            yahtzee.DICE,
            "one pair",
            prompt="How many rolls have exactly one pair, including any that are also straights?",
        ),
        Question(
            "How many of those rolls are small straights?",
            hidden.expression,
            hints="Look back at the two cases of a small straight. Which has a pair?",
            solution="Choose the run, choose its doubled number, and arrange the dice.",
            mistakes=[Mistake("too much taken away", every, too_many)],
        ),
        Question(
            "So how many rolls are in the class “one pair”?",
            f"{pairs} − {hidden.value}",
            hints="A straight outranks a pair.",
            solution="Take away the straights.",
            mistakes=[
                Mistake("overlap not taken away", pairs, trap),
                Mistake("too much taken away", pairs - every, too_many),
            ],
            follow=lambda a, b: a - b,
        ),
    ]


@register(3, "A full house in cards")
def cards_full_house(pick: Pick) -> Built:
    ranks, suits = pick(ranks=[13, 6, 8, 9, 10, 12], suits=[4, 5])
    cards = C(suits, 3) * C(suits, 2)
    together = "The two ranks have been chosen together. But three 2s with two 3s differs from three 3s with two 2s."
    no_suits = "That chooses only the ranks. Which suits make the three, and which make the two?"
    return Question(
        f"A pack has {ranks} ranks (ace, 2, 3, …) in each of {suits} suits. A hand is five cards, in no order. How "
        "many hands have three cards of one rank and two of another?",
        f"{ranks} × {ranks - 1} × C({suits}:3) × C({suits}:2)",
        hints=["Ranks are like faces. Choose one for each group.", "Then choose the suits for each group."],
        solution="Choose the triple's rank, the pair's rank, the triple's suits and the pair's suits.",
        mistakes=[
            Mistake("unequal groups treated as interchangeable", C(ranks, 2) * cards, together),
            Mistake(
                "a used face used again",
                ranks**2 * cards,
                "The pair cannot have the same rank as the triple.",
            ),
            Mistake("arrangements left out", ranks * (ranks - 1), no_suits),
        ],
    )
