"""Combinations."""

from fractions import Fraction

from dicelib.maths.counting import C, P
from dicelib.practice.exercise import Built, Pick, register
from dicelib.practice.marking import Mistake
from dicelib.practice.pattern_mistakes import ADDED
from dicelib.practice.question import Question
from dicelib.practice.standard import choose_question, orders_question


@register(2, "Predict: five-a-side")
def predict_teams(pick: Pick) -> Built:
    options = {
        "About a year": "This lesson finds the exact number.",
        "About two months": "Longer. Swapping even one player makes a new team.",
        "Over a hundred years": "That would be so if the order of picking mattered. It does not.",
    }
    prompt = "Guess: at one team a week, how long until eight friends have used every team of five?"
    return pick.choice(prompt, options, "Think about which three sit out.")


@register(2, "In a line")
def line_up(pick: Pick) -> Built:
    n, things = pick(n=[6, 7, 8, 9], things=["books stand on a shelf", "songs be played", "runners finish"])
    return Question(
        f"In how many orders can {n} different {things}?",
        f"{n}!",
        hints="How many choices are there for the first place? And then for the second?",
        solution=f"There are {n} choices for the first place, {n - 1} for the next, and so on down to 1.",
        mistakes=[
            Mistake("repeats allowed", n**n, "That lets one thing fill two places. The choices shrink as you go."),
            Mistake("added where one multiplies", n * (n + 1) // 2, ADDED),
        ],
    )


@register(2, "Medals")
def podium(pick: Pick) -> Built:
    n, r = pick(n=[9, 6, 7, 8, 10, 11, 12], r=[3, 2, 4])
    unordered = "That ignores the order. But A first and B second is a different result from the reverse."
    return Question(
        f"{n} runners race, with no ties. In how many ways can the first {r} places be filled?",
        f"P({n}:{r})",
        hints=[
            "Does it matter who comes first and who second?",
            f"Count down from {n}, one factor for each place.",
        ],
        solution=f"Order matters, so count down from {n} for {r} factors.",
        mistakes=[
            Mistake("C(n:r) for P(n:r)", C(n, r), unordered),
            Mistake(
                "wrong tail cancelled",
                P(n, n - r),
                f"Divide {n}! by the tail that you do not want, {n - r}!.",
            ),
            Mistake("repeats allowed", n**r, "That lets one runner take two places."),
            Mistake("countdown not stopped", P(n, n), f"That orders all the runners. Stop after {r} places."),
        ],
    )


@register(2, "Cancel, then multiply")
def evaluate_combination(pick: Pick) -> Built:
    n, r = pick(n=[9, 7, 8, 10, 11, 12], r=[3, 2, 4, 5])
    small = min(r, n - r)
    unstopped = f"You divided by {r}! but not by {n - r}!, which stops the countdown after {r} factors."
    undivided = "That is P(n:r). There is a second factorial to divide by, which takes out the order."
    return Question(
        f"Work out C({n}:{r}) by hand.",
        f"{n}!/({n - r}! {r}!)",
        hints=[
            "Write it with factorials, and cancel the larger one.",
            f"That leaves {small} factors above the line.",
        ],
        solution=f"Cancelling {n - small}! leaves {' × '.join(str(n - i) for i in range(small))} over {small}!.",
        mistakes=[
            Mistake("P(n:r) for C(n:r)", P(n, r), undivided),
            Mistake("countdown not stopped", P(n, n - r), unstopped),
        ],
    )


@register(2, "A committee")
def committee(pick: Pick) -> Built:
    n, r = pick(n=[12, 9, 10, 11, 14, 15], r=[4, 2, 3, 5])
    return choose_question(f"A club of {n} people picks a committee of {r}. How many committees are possible?", n, r)


@register(2, "Find the flaw: handshakes")
def flaw_handshakes(pick: Pick) -> Built:
    n = pick(n=[10, 6, 8, 12, 20])
    options = {
        "Each handshake is counted twice": f"Once for each person in it. The true count is C({n}:2) = {C(n, 2)}.",
        f"It should be {n} × {n}": "That would have people shaking their own hands.",
        "The two numbers should be added, not multiplied": (
            f"There are {n} lots of {n - 1}, so multiplying is right. What does it count?"
        ),
    }
    prompt = (
        f"“{n} people all shake hands once. Each shakes {n - 1} hands, so there are {n} × {n - 1} handshakes.” "
        "What is wrong?"
    )
    return pick.choice(prompt, options, "Try the argument on just two people.", "P(n:r) for C(n:r)")


@register(2, "Orders of a roll")
def orders_of_roll(pick: Pick) -> Built:
    rolls = ["5544", "44411", "55221", "333366", "666222", "664411", "552213", "4441122", "22216"]
    roll = [int(face) for face in pick(roll=["5555221", *rolls])]
    listed = ", ".join(map(str, roll))
    return orders_question(f"{len(roll)} dice show {listed}, in some order. How many rolls is that?", roll)


@register(2, "Anagrams")
def word_orders(pick: Pick) -> Built:
    word = pick(word=["LETTERS", "BANANA", "COFFEE", "SUCCESS", "BALLOON", "CHEESE", "LEVEL", "PARALLEL"])
    prompt = f"In how many different orders can the letters of {word} be written?"
    return orders_question(prompt, word, drawn=False)


@register(2, "Two choices in a row")
def mixed_committee(pick: Pick) -> Built:
    pupils, teachers, r = pick(pupils=[7, 6, 8, 9], teachers=[4, 5, 6], r=[3, 2, 4])
    ways, everyone = f"C({pupils}:{r}) × C({teachers}:2)", C(pupils + teachers, r + 2)
    anyone = "That picks from everyone at once, so it includes panels with the wrong number of teachers."
    return [
        f"A panel needs {r} of {pupils} pupils and 2 of {teachers} teachers.",
        choose_question("In how many ways can the pupils be chosen?", pupils, r),
        choose_question("In how many ways can the teachers be chosen?", teachers, 2),
        Question(
            "How many panels are there?",
            ways,
            hints="Any choice of pupils can go with any choice of teachers.",
            solution="Multiply the two choices.",
            mistakes=[
                Mistake("added where one multiplies", C(pupils, r) + C(teachers, 2), ADDED),
                Mistake("a condition ignored", everyone, anyone),
            ],
            follow=lambda a, b: a * b,
        ),
        Question(
            f"Suppose instead that {r + 2} names are drawn from a hat that holds all {pupils + teachers}. What is "
            "the probability that exactly 2 are teachers?",
            f"{ways}/C({pupils + teachers}:{r + 2})",
            "probability",
            hints="Every selection from the hat is equally likely. How many are there?",
            solution="Divide the panels with exactly 2 teachers by all the selections.",
            outcomes=everyone,
            follow=lambda *values: Fraction(values[-1], everyone),
        ),
    ]
