"""Whole printed questions. Each value is counted here by brute force."""

import random
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, prod

import pytest

import dicelib as dl
from dicelib.asking.reading import MOST_LETTERS, UnclearQuestion, parts, read

D6 = range(1, 7)
PACK = list(product(range(1, 14), "SHDC"))
TIN = "A tin holds 4 pink and 3 grey buttons."


def thrown(many, faces=D6):
    return list(product(faces, repeat=many))


def drawn(things, many):
    return list(permutations(things, many))


def chance(rolls, rule, given=lambda roll: True):
    rolls = list(filter(given, rolls))
    return Fraction(sum(bool(rule(roll)) for roll in rolls), len(rolls))


def mean(rolls, rule):
    return Fraction(sum(map(rule, rolls)), len(rolls))


def together(row, people):
    places = [row.index(person) for person in people]
    return max(places) - min(places) == len(people) - 1


# fmt: off
JARS = "Jar A holds 1 pink and 2 grey beads. Jar B holds 3 pink and 1 grey beads."
TWO_JARS = list(product(D6, "pgg", "pppg"))  # a die, and the bead that each jar would give
PANELS = list(combinations("mmmmmwww", 4))
QUESTIONS = [
    ("A couple has two children. Given that the younger child is a girl, find the chance that both are girls.",
     chance(thrown(2, "bg"), lambda r: "b" not in r, lambda r: r[1] == "g")),
    ("A family has 4 children. Find the chance that only the eldest is a boy.",
     chance(thrown(4, "bg"), lambda r: r == tuple("bggg"))),
    ("A special die has faces 1, 1, 2, 5, 5, 5. It is thrown. Find the chance of a 5.",
     chance([1, 1, 2, 5, 5, 5], lambda face: face == 5)),
    ("Three dice are thrown. Find the chance that no number appears more than once.",
     chance(thrown(3), lambda r: len(set(r)) == 3)),
    ("A panel of 4 is chosen from 5 men and 3 women. Find the chance of an all-male panel.",
     chance(PANELS, lambda r: "w" not in r)),
    ("A panel of 4 is chosen from 5 men and 3 women. In how many ways can it be chosen with at least 2 women?",
     sum(panel.count("w") >= 2 for panel in PANELS)),
    ("A coin is tossed until a tail appears. Find the chance that the coin is tossed 3 times.",
     chance(thrown(3, "HT"), lambda r: r == ("H", "H", "T"))),
    ("Two dice are thrown. Find the chance of a 2 on one die and a 5 on the other die.",
     chance(thrown(2), lambda r: set(r) == {2, 5})),
    (f"{TIN} A satchel has 5 white buttons. A button is drawn from the tin. Find the chance that it is grey.",
     chance(drawn("ppppggg", 1), lambda r: r[0] == "g")),
    ("Two people play a game. They throw two dice. If the total is odd, Ola wins. Otherwise Max wins. Find the chance "
     "that Max wins.", chance(thrown(2), lambda r: sum(r) % 2 == 0)),
    ("A tetrahedron is thrown twice. Let x be the first number and y the number on the second throw. Find P(x > y).",
     chance(thrown(2, range(1, 5)), lambda r: r[0] > r[1])),
    ("A die has a 2 on four faces and a 5 on the other faces. It is thrown 3 times. Find the chance of a total of 9.",
     chance(thrown(3, (2, 2, 2, 2, 5, 5)), lambda r: sum(r) == 9)),
    ("Four coins are tossed. Find the chance of not getting a single tail.",
     chance(thrown(4, "HT"), lambda r: "T" not in r)),
    ("Three dice are thrown. Find the chance that one and only one shows 2.",
     chance(thrown(3), lambda r: r.count(2) == 1)),
    ("A die is thrown twice. Given that the first throw is a 2, find the chance of another 2.",
     chance(thrown(2), lambda r: r[1] == 2, lambda r: r[0] == 2)),
    ("Ola tosses a gold coin and a silver coin. Find the chance that Ola gets no tails.",
     chance(thrown(2, "HT"), lambda r: "T" not in r)),
    ("You and your sister each toss two coins. Find the chance that you get no tails.",
     chance(thrown(4, "HT"), lambda r: "T" not in r[:2])),
    (f"{TIN} Ola takes a button, puts it back and draws again. Find the chance that both are grey.",
     chance(thrown(2, "ppppggg"), lambda r: "p" not in r)),
    (f"{JARS} A coin is tossed. If it is heads a bead is drawn from jar A, while if it is tails a bead is drawn from "
     "jar B. Suppose that a pink bead is drawn. Find the chance that the coin showed heads.",
     chance(TWO_JARS, lambda r: r[0] % 2, lambda r: r[2 - r[0] % 2] == "p")),
    (f"{JARS} A die is thrown. If it shows a 6, a bead is taken from jar A. Otherwise a bead is taken from jar B. "
     "Find the chance that the bead is pink.", chance(TWO_JARS, lambda r: r[1 if r[0] == 6 else 2] == "p")),
    (f"{JARS} Ola throws a die. She uses jar A if it is odd, and jar B otherwise. She draws a bead. Given that the "
     "bead is grey, find the chance that it came from jar A.",
     chance(TWO_JARS, lambda r: r[0] % 2, lambda r: r[2 - r[0] % 2] == "g")),
    ("The chance that Ola hits the post is 0.25. She takes 4 shots. Find the chance that she misses exactly once.",
     chance(thrown(4, "hmmm"), lambda r: r.count("m") == 1)),
    ("20% of the eggs on a farm are cracked. Find the chance that out of 3 eggs at least one is cracked.",
     chance(thrown(3, "cgggg"), lambda r: "c" in r)),
    ("A die is thrown by Ola and then by Max. Find the chance that the total is 4.",
     chance(thrown(2), lambda r: sum(r) == 4)),
    ("I toss a coin. My cousin tosses a coin. Find the chance of no tails.",
     chance(thrown(2, "HT"), lambda r: "T" not in r)),
    ("Four pupils each throw a die. Find the chance that they do not all show 1.",
     chance(thrown(4), lambda r: max(r) > 1)),
    ("Ola and Max each throw two dice. Find the chance of a tie.",
     chance(thrown(4), lambda r: sum(r[:2]) == sum(r[2:]))),
    (f"{TIN} There are 5 white buttons on the desk. One is drawn from the tin. Find the chance that it is pink.",
     chance(drawn("ppppggg", 1), lambda r: r[0] == "p")),
    ("Find the chance of a prime in one throw of a die whose faces are marked 1, 2, 2, 4, 6 and 7.",
     chance(thrown(1, (1, 2, 2, 4, 6, 7)), lambda r: r[0] in (2, 7))),
    ("Two dice are thrown. Given that at least one shows 3, find the chance that the other is even.",
     chance(thrown(2), lambda r: sum(r) % 2, lambda r: 3 in r)),
    ("Two dice are thrown. The smaller number is the score. Draw a table. Find the chance that the score is 2.",
     chance(thrown(2), lambda r: min(r) == 2)),
    ("Ola throws two dice. She needs a total of 9 or more to win. Find the chance that she loses.",
     chance(thrown(2), lambda r: sum(r) < 9)),
    ("A die is thrown twice. Find the chance of a 1, 2 or 3 on the first throw and a 3, 4 or 6 on the second.",
     chance(thrown(2), lambda r: r[0] < 4 and r[1] in (3, 4, 6))),
    ("Two coins and two dice are thrown. Find the chance of no tails.",
     chance(thrown(2, "HT"), lambda r: "T" not in r)),
    ("A die is loaded so that each odd number is three times more likely than each even number. Find P(a 1).",
     chance(thrown(1, (*D6, 1, 1, 3, 3, 5, 5)), lambda r: r[0] == 1)),
    ("Priya throws two unbiased six-sided dice simultaneously. Work out the probability that their scores add up to 9. "
     "Give your answer as a fraction.", chance(thrown(2), lambda r: sum(r) == 9)),
    ("A pair of dice is rolled. Given that the total is even, find the probability of a doublet.",
     chance(thrown(2), lambda r: r[0] == r[1], lambda r: sum(r) % 2 == 0)),
    ("A red and a blue die are thrown. How likely is it that the blue die beats the red die?",
     chance(thrown(2), lambda r: r[1] > r[0])),
    ("You throw three dice. What is the chance that a 2 does not appear?", chance(thrown(3), lambda r: 2 not in r)),
    ("What is the probability of exactly 4 tails when Omar tosses a coin 7 times?",
     chance(thrown(7, "HT"), lambda r: r.count("T") == 4)),
    ("What is the probability that Ines gets more tails than heads if she tosses 6 coins?",
     chance(thrown(6, "HT"), lambda r: r.count("T") > 3)),
    (r"A bent coin shows heads with probability $\frac{1}{3}$. It is tossed $4$ times. Find $P(\text{no heads})$.",
     chance(thrown(4, "HTT"), lambda r: "H" not in r)),
    ("Two dice are thrown and the numbers are multiplied. Find the probability of getting a 6.",
     chance(thrown(2), lambda r: prod(r) == 6)),
    ("A die is thrown 4 times. Getting a 1 or a 2 is considered a success. Find the probability of 3 successes.",
     chance(thrown(4), lambda r: sum(face < 3 for face in r) == 3)),
    ("Two dice are thrown. Let A1 be the event that the total is odd and B2 the event that the first die is a 2. "
     "Find P(B2 | A1).", chance(thrown(2), lambda r: r[0] == 2, lambda r: sum(r) % 2)),
    ("A spinner has 5 equal sections, of which 2 are pink and 3 are grey. It is spun twice. What is the probability "
     "that it lands on pink both times?", chance(thrown(2, "ppggg"), lambda r: r == ("p", "p"))),
    ("Lena tosses three coins: a nickel, a dime and a quarter. What is the probability that all are tails?",
     chance(thrown(3, "HT"), lambda r: "H" not in r)),
    ("A red die is fair and a blue die is loaded so that the probability it shows 1 is 1/2. What is the probability of "
     "exactly 2 ones in 2 throws of the red die?", chance(thrown(2), lambda r: r == (1, 1))),
    ("Kofi tosses a fair coin 3 times and gets tails every time. How likely is a head on the next toss?",
     chance(thrown(4, "HT"), lambda r: r[3] == "H", lambda r: "H" not in r[:3])),
    ("A coin and a die are thrown twice. What is the probability of no sixes?",
     chance(thrown(2), lambda r: 6 not in r)),
    ("A pink die and a grey die are thrown. Each has 4 sides. What is the probability that the total is 3?",
     chance(thrown(2, range(1, 5)), lambda r: sum(r) == 3)),
    ("A fair coin and a biased coin are tossed. The biased coin lands tails with probability 1/3. What is the "
     "probability of two tails?", chance(product("HT", "HHT"), lambda r: "H" not in r)),
    ("Two dice are thrown to make a two-digit number. Find the probability that the number is a multiple of 7.",
     chance(thrown(2), lambda r: (10 * r[0] + r[1]) % 7 == 0)),
    ("Roll 3d6 and drop the lowest. What is the probability that the total is at least 10?",
     chance(thrown(3), lambda r: sum(r) - min(r) >= 10)),
    ("A die is thrown. If it is odd, you win that many dollars. Otherwise you lose $2. What is your expected gain?",
     mean(thrown(1), lambda r: r[0] if r[0] % 2 else -2)),
    ("In Yahtzee, what is the probability of a full house on the first roll?",
     chance(thrown(5), lambda r: sorted(map(r.count, set(r))) == [2, 3])),
    ("In Ship, Captain and Crew, what is the probability of qualifying in the first throw?",
     chance(thrown(5), lambda r: {4, 5, 6} <= set(r))),
    ("In Langur Burja, what is the expected number of spades?", mean(thrown(6), lambda r: r.count(1))),
    (f"{TIN} Jo picks, without replacement, two buttons. Find the probability that both are grey.",
     chance(drawn("ppppggg", 2), lambda r: r == ("g", "g"))),
    (f"{TIN} Jo takes a button, puts it back, and takes another. Find the probability of different colours.",
     chance(thrown(2, "ppppggg"), lambda r: r[0] != r[1])),
    (f"{TIN} A pink button is drawn and not replaced. What is the probability that the next button is pink?",
     chance(drawn("ppppggg", 2), lambda r: r[1] == "p", lambda r: r[0] == "p")),
    (f"{TIN} Three buttons are drawn. What is the probability of 2 of one colour and 1 of another colour?",
     chance(drawn("ppppggg", 3), lambda r: len(set(r)) == 2)),
    ("A tin holds 2 small pink beads, 2 large pink beads and 3 small grey beads. One bead is drawn. What is the "
     "probability that it is pink?", chance("ppppggg", lambda bead: bead == "p")),
    ("Two cards are dealt from a pack. A pack has 4 suits of 13 cards, and 12 picture cards. Find the probability that "
     "both are picture cards (jacks, queens or kings).", chance(drawn(PACK, 2), lambda r: min(r)[0] > 10)),
    ("Ali draws a queen from a pack and keeps it. What is the probability that the next card is a queen?",
     chance(drawn(PACK, 2), lambda r: r[1][0] == 12, lambda r: r[0][0] == 12)),
    ("A tin holds 4 pink beads, 3 grey beads and 2 green pegs. A bead is drawn. Find the probability that it is pink.",
     chance("ppppggg", lambda bead: bead == "p")),
    ("A pack consists of 4 jacks and 4 queens. A card is drawn. Find the probability that it is a jack.",
     chance("JJJJQQQQ", lambda card: card == "J")),
    ("In how many ways can a 4-person panel be chosen from a group of 9 people?", len(list(combinations(range(9), 4)))),
    ("Three coins are tossed. You win $2 for each head. What is your expected gain?",
     mean(thrown(3, "HT"), lambda r: 2 * r.count("H"))),
    ("A bag has beads. The probability of taking a pink bead is 0.25. Two beads are taken with replacement. Find the "
     "chance that both are pink.", chance(thrown(2, "pggg"), lambda r: "g" not in r)),
    ("A coach picks 2 players from 7 players. In how many ways can the coach do this?",
     len(list(combinations(range(7), 2)))),
    ("In how many ways can 3 people be chosen from 8 people if Noor must be chosen?",
     sum(0 in some for some in combinations(range(8), 3))),
    ("In how many ways can 6 pupils stand in a line if Eva and Raj must stand next to each other?",
     sum(together(row, (0, 1)) for row in permutations(range(6)))),
    ("In how many ways can 3 men and 2 women sit in a row if the 2 women must sit together?",
     sum(together(row, (0, 1)) for row in permutations(range(5)))),
    ("How many arrangements are there of the letters of the word 'PEPPER'?", len(set(permutations("PEPPER")))),
    ("In how many ways can 4 identical marbles be put into 3 different jars?",
     len({tuple(sorted(jars)) for jars in thrown(4, range(3))})),
    ("A spinner has regions A, B and C. The probability of A is 1/2. B is as likely as C. Find the probability of C.",
     chance("AABC", lambda region: region == "C")),
    ("A spinner has regions A, B and C. The chance of A is 1/4. The chance of B is equal to that of C. Find P(B).",
     chance("AABBBCCC", lambda region: region == "B")),
    ("A spinner has regions A, B and C. The probability of A is 1/2. B is twice as likely as C. Find the chance of C.",
     chance("AAABBC", lambda region: region == "C")),
    ("Two cards are drawn from a pack of 4 aces and 4 kings. Find the probability that both are aces.",
     chance(drawn("AAAAKKKK", 2), lambda r: "K" not in r)),
    ("Two cards are dealt from a pack, of which 4 are aces. Find the probability that both are aces.",
     chance(drawn(PACK, 2), lambda r: max(r)[0] == 1)),
    ("A card is drawn from a pack with 13 cards of each suit. Find the probability that it is a king.",
     chance(PACK, lambda card: card[0] == 13)),
    ("In how many ways can 5 people stand in a row with Ann before Bob?",
     sum(row.index(0) < row.index(1) for row in permutations(range(5)))),
    ("In how many ways can 4 people stand in a row, Ann before Bob?",
     sum(row.index(0) < row.index(1) for row in permutations(range(4)))),
    ("A die is thrown three times. Find the probability that only the last throw is a six.",
     chance(thrown(3), lambda r: r[2] == 6 and 6 not in r[:2])),
    ("Two dice are thrown. Find the probability that the total is 7, if the dice are eight-sided.",
     chance(thrown(2, range(1, 9)), lambda r: sum(r) == 7)),
    ("A coin is tossed 4 times. Find the probability that the second head comes on the fourth toss.",
     chance(thrown(4, "HT"), lambda r: r.count("H") == 2 and r[3] == "H")),
    *((f"{story} One is taken. Find the chance that it is diet.", chance("r" * 8 + "d" * 5, lambda can: can == "d"))
      for story in [
        "A cooler has 8 regular sodas and 5 diet sodas.", "A cooler has 5 diet sodas and 8 ordinary sodas.",
        "A cooler has 8 plain and 5 diet sodas.", "A cooler has 8 regular sodas. It also has 5 diet sodas.",
        "A cooler has 13 sodas, 5 diet.", "A cooler has 13 ordinary sodas, 5 diet and 8 lime.",
    ]),
    ("A cooler has 2 diet sodas and 3 regular sodas. A regular soda is taken and not replaced. Find the chance that "
     "the next is diet.", chance(drawn("ddrrr", 2), lambda r: r[1] == "d", lambda r: r[0] == "r")),
    ("A field has 4 cows and 3 sheep. One is chosen. Find the chance of a sheep.", chance("ccccsss", "s".count)),
    ("2 bad pens are mixed with 5 good ones. One pen is taken. Find the chance that it is good.",
     chance("bbggggg", "g".count)),
    ("A box has 10 bulbs, of which 3 are defective. In how many ways can 4 be chosen?",
     len(list(combinations(range(10), 4)))),
    ("In how many ways can 3 books be chosen from 7 books and put on a shelf?", len(drawn(range(7), 3))),
    ("Two cards are drawn from a pack. 13 of the cards are clubs. Find the chance of two clubs.",
     chance(drawn(PACK, 2), lambda r: r[0][1] == r[1][1] == "C")),
    *((f"{opening} Leo throws two dice. Find the chance of a double.", chance(thrown(2), lambda r: r[0] == r[1]))
      for opening in ["Leo is playing a board game with his sister.", "Leo and Mia are learning about probability.",
                      "It is the day of the school fair."]),
    ("A family has 3 children. Assuming boys and girls are equally likely, find the chance of at least one girl.",
     chance(thrown(3, "bg"), lambda r: "g" in r)),
    ("Two dice are thrown. The score is the difference between the numbers. Find the chance that the score is 2.",
     chance(thrown(2), lambda r: max(r) - min(r) == 2)),
    ("Four dice are thrown and the lowest is ignored. Find the chance that the total is 18.",
     chance(thrown(4), lambda r: sum(r) - min(r) == 18)),
    ("A box has 8 large eggs and 4 eggs that are cracked. One is taken. Find the chance that it is cracked.",
     chance("l" * 8 + "c" * 4, "c".count)),
    ("Ann and Bob each choose a number from 1 to 5. Find the chance that they are the same.",
     chance(thrown(2, range(5)), lambda r: r[0] == r[1])),
    ("In a bag 40% of the balls are red and 60% are blue. Two are taken with replacement. Find the chance of two reds.",
     chance(thrown(2, "rrbbb"), lambda r: "b" not in r)),
    ("A pupil has to answer 7 questions out of 10 in a test. In how many ways can she make her choice?",
     len(list(combinations(range(10), 7)))),
    (f"{TIN} Jo took a pink button and did not put the button back. She took another. Find the chance that the second "
     "is grey.", chance(drawn("ppppggg", 2), lambda r: r[1] == "g", lambda r: r[0] == "p")),
    ("Jo is tidying her room. There are only pink pegs and grey pegs in a tin. There are 4 pink pegs and 3 grey pegs. "
     "She takes a peg. Find the chance that it is grey.", chance("ppppggg", "g".count)),
    ("You pay $2 to roll a die. You win $9 if you roll a six. What is your expected gain?",
     mean(thrown(1), lambda r: 9 * (r[0] == 6) - 2)),
    *((f"A die is rolled 4 times. Find the chance that {words}.",
       chance(thrown(4), lambda r: r[3] == 6 and r.count(6) == 1))
      for words in ["the last roll is the only six", "the only six is on the last roll", "the only six comes last"]),
    ("A die is rolled 3 times. Find the chance that the only numbers rolled are sixes.",
     chance(thrown(3), lambda r: set(r) == {6})),
    (f"{TIN} Three are taken. Find the chance that none of the grey buttons is taken.",
     chance(drawn("ppppggg", 3), lambda r: "g" not in r)),
    (f"{TIN} Three are taken. Find the chance that the second is the only grey button.",
     chance(drawn("ppppggg", 3), lambda r: r == ("p", "g", "p"))),
    *((f"The letters of PLANE are arranged at random. Find the chance that {words}.", chance(drawn("PLANE", 5), rule))
      for words, rule in [
        ("P comes immediately before L", lambda r: "PL" in "".join(r)),
        ("P is directly before L", lambda r: "PL" in "".join(r)),
        ("P comes before L", lambda r: r.index("P") < r.index("L")),
        ("the vowels remain together", lambda r: together(r, "AE")),
    ]),
    ("Two dice are thrown 3 times. Find the chance that at least one die shows 6 in at least two throws.",
     chance(thrown(3, thrown(2)), lambda r: sum(6 in pair for pair in r) >= 2)),
]

# Each has a twist that is easily passed over. It may be refused, but it may not have another value.
FIVE_DEALT = "Five cards are dealt from a pack"
FIRST_ACE = chance(drawn("AAAAx", 5), lambda r: r[0] == "A")
GIRLS_FIRST = sum("b" not in row[:3] for row in permutations("bbbggg"))
THRICE = thrown(3, thrown(2))
TRAPS = [
    *((f"{TIN} Two are drawn. Find the chance that {words}.", chance(drawn("ppppggg", 2), rule)) for words, rule in [
        ("they are not pink and grey", lambda r: r[0] == r[1]),
        ("one is pink and the second is grey", lambda r: r[0] != r[1]),
    ]),
    *((f"Two dice are thrown 3 times. Find the chance {words}.", chance(THRICE, rule)) for words, rule in [
        ("that a die shows a six every time", lambda r: all(6 in pair for pair in r)),
        ("that each die shows a six at least once", lambda r: all(6 in die for die in zip(*r, strict=True))),
        ("of the same result each time", lambda r: len(set(r)) == 1),
    ]),
    *((f"{TIN} Three are taken. Find the chance that {words}.", chance(drawn("ppppggg", 3), rule)) for words, rule in [
        ("two grey buttons remain", lambda r: r.count("g") == 1),
        ("half of the pink buttons are taken", lambda r: r.count("p") == 2),
        ("most of the pink buttons are taken", lambda r: r.count("p") == 3),
        ("there are still two grey buttons", lambda r: r.count("g") == 1),
        ("the grey buttons are taken", lambda r: r.count("g") == 3),
        ("the grey buttons are taken first", lambda r: r.count("g") == 3),
        ("all the pink buttons are taken", lambda r: r.count("p") == 4),
    ]),
    *((f"A die is rolled 3 times. Find the chance that {words}.", chance(thrown(3), rule)) for words, rule in [
        ("the numbers are 4 on average", lambda r: sum(r) == 12),
        ("you get a 6 immediately", lambda r: r[0] == 6),
        ("the same number appears again", lambda r: len(set(r)) < 3),
        ("two numbers make 7", lambda r: 7 in map(sum, combinations(r, 2))),
    ]),
    *((f"The letters of PLANE are arranged at random. Find the chance that {words}.", chance(drawn("PLANE", 5), rule))
      for words, rule in [
        ("it ends with the vowels", lambda r: set(r[3:]) == {"A", "E"}),
        ("P is first and L is not", lambda r: r[0] == "P"),
    ]),
    *((f"A number is chosen from 1 to 30. Find the chance {words}.", chance(range(1, 31), rule)) for words, rule in [
        ("it contains a 2", lambda n: "2" in str(n)),
        ("it ends in 5", lambda n: n % 10 == 5),
        ("it starts with 2", lambda n: str(n)[0] == "2"),
        ("its last digit is 5", lambda n: n % 10 == 5),
        ("the digit 3 appears", lambda n: "3" in str(n)),
        ("its square is less than 50", lambda n: n**2 < 50),
        ("its cube is less than 50", lambda n: n**3 < 50),
    ]),
    ("A committee of 4 is chosen from 5 men and 4 women. In how many ways can it be done if one woman is never "
     "included?", len(list(combinations(range(8), 4)))),
    ("Two cards are drawn from a pack. Find the chance that the red kings are drawn.",
     chance(drawn(PACK, 2), lambda r: set(r) == {(13, "H"), (13, "D")})),
    ("Three coins are tossed 4 times. Find the chance of exactly 6 heads.",
     chance(thrown(12, "HT"), lambda r: r.count("H") == 6)),
    ("From a club of 10 members, 3 are chosen for the offices. In how many ways can this be done?",
     len(drawn(range(10), 3))),
    ("A box has 5 toys. In how many ways can 2 toys be chosen for Bob and Cy?", len(drawn(range(5), 2))),
    ("A card is drawn from a pack of 13 hearts. Find the probability that it is a heart.", 1),
    ("There is a pack of 26 red cards. A card is drawn. Find the probability that it is a heart.", Fraction(13, 26)),
    ("A card is drawn from a pack with 4 cards of each suit. Find the chance that it is the ace of hearts.", None),
    ("A card is drawn from a pack with 2 suits. Find the probability that it is the ace of hearts.", None),
    ("A card is drawn from the 12 picture cards of a pack. Find the probability that it is a king.", Fraction(4, 12)),
    ("Ann holds 4 aces and 4 kings from a pack. She draws one card. Find the chance of an ace.", Fraction(4, 8)),
    (f"{FIVE_DEALT}, of which 4 are aces. Find the probability that the first is an ace.", FIRST_ACE),
    (f"{FIVE_DEALT} (4 are aces). Find the probability that the first is an ace.", FIRST_ACE),
    (f"{FIVE_DEALT}. There are 4 aces among them. Find the probability that the first is an ace.", FIRST_ACE),
    (f"{FIVE_DEALT}. One of them is chosen. Find the probability that it is an ace.", Fraction(4, 52)),
    (f"{FIVE_DEALT}. A card is drawn from the hand. Find the probability that it is an ace.", Fraction(4, 52)),
    ("The 4 kings and 4 queens are taken from a pack. Two of them are drawn. Find the chance that both are kings.",
     chance(drawn("KKKKQQQQ", 2), lambda r: "Q" not in r)),
    ("Three dice are thrown and one falls off the table. Find the chance that the total of the dice on the table is 7.",
     chance(thrown(2), lambda r: sum(r) == 7)),
    ("A bag has 4 red balls and 2 more blue balls. A ball is drawn. Find the chance of red.", Fraction(4, 10)),
    ("A box has 3 packets of 4 red sweets and 5 green sweets. A sweet is drawn. Find the chance of green.", None),
    (f"{TIN} All but two buttons are drawn. Find the probability of exactly 3 pink buttons.",
     chance(combinations("ppppggg", 5), lambda r: r.count("p") == 3)),
    ("A class has 12 boys, 8 girls and a teacher. A child is chosen. Find the chance of a boy.", Fraction(12, 20)),
    ("Ann and 3 friends each toss a coin. Find the chance of no heads.", Fraction(1, len(thrown(4, "HT")))),
    ("In how many ways can a team of 3 be chosen from 7 pupils and their teacher?", comb(8, 3)),
    ("In how many ways can a team of 3 be chosen from 8 players, 2 of whom are injured?", comb(6, 3)),
    ("In how many ways can Ann and 4 friends stand in a row?", len(drawn(range(5), 5))),
    ("In how many ways can 4 pupils stand in a row with their teacher?", len(drawn(range(5), 5))),
    ("In how many ways can 5 people stand in a row, Ann first?", len(drawn(range(4), 4))),
    ("In how many ways can 3 boys and 3 girls stand in a row, girls first?", GIRLS_FIRST),
    ("In how many ways can 3 boys and 3 girls stand in a row, the 3 girls first?", GIRLS_FIRST),
    *((f"{story} In how many ways can a team of 3 be chosen?", len(list(combinations(range(free), places))))
      for story, free, places in [
        ("A club has 8 members. A member goes home.", 7, 3), ("A club has 8 members. The captain is in bed.", 7, 3),
        ("A club has 8 members. The team includes Ann.", 7, 2), ("The captain qualifies. A club has 8 members.", 7, 2),
        ("A choir has 8 singers. Two of them are sick.", 6, 3), ("There are 6 fit players and 2 sick players.", 6, 3),
    ]),
    ("In how many ways can a team of 3 led by Ann be chosen from 8 people?", comb(7, 2)),
    ("In how many ways can 5 people stand in a row in order of seniority?", 1),
    ("In how many ways can 3 boys and 3 girls sit in a row by gender?", 2 * GIRLS_FIRST),
    ("Five people sit in a row. Ann takes the aisle seat. In how many ways can they sit?", len(drawn(range(4), 4))),
    *((f"{story} Find the chance of a king.", chance(PACK, lambda c: c[0] == 13, lambda c: c[0] > 10)) for story in [
        "A card is drawn from the royals in a pack.", "A card is drawn from the pictures of a pack.",
        "A card is drawn from a pack. It shows a face.", "A card is drawn from a pack. Jo observes a face on it.",
    ]),
    ("A card is drawn from a pack for euchre. Find the chance of a king.", Fraction(4, 24)),
    ("A pack has 14 hearts. A card is drawn. Find the chance of a heart.", None),
    (f"{FIVE_DEALT}. There are 3 aces. Find the chance of a king.", None),
    ("Two dice in the shape of pyramids are thrown. Find the chance of a total of 5.",
     chance(thrown(2, range(1, 5)), lambda r: sum(r) == 5)),
    ("Two dice with a magnet inside are thrown. Find the chance of a total of 5.", None),
    (f"{TIN} Jo picks a button of her preferred colour. Find the chance of pink.", None),
    (f"{TIN} Jo picks a button she likes. Find the chance of pink.", None),
    (f"Jo peeks. {TIN} She picks a button. Find the chance of pink.", None),
    ("Tom cheats. He throws two dice. Find the chance of a double.", None),
    ("Two dice are thrown. A die lands on the floor. Find the chance of a total of 7.", None),
    (f"{FIVE_DEALT}. There are 4 aces. Find the probability that the first is an ace.", FIRST_ACE),
    (f"{TIN} Five are drawn. There are 3 grey buttons. Find the chance that the first is grey.",
     chance(drawn("ppppggg", 5), lambda r: r[0] == "g", lambda r: r.count("g") == 3)),
    ("A box has 8 pens and 5 red pens. One is taken. Find the chance of red.", chance("o" * 8 + "r" * 5, "r".count)),
    ("A real number is chosen from 1 to 5. Find the chance that it is less than 2.", Fraction(1, 4)),
    ("A box has 10 bulbs, of which 3 are sold. In how many ways can 4 be chosen?", comb(7, 4)),
    ("In how many ways can a panel of 3 be chosen from 10 people and a leader picked?", comb(10, 3) * 3),
    ("In how many ways can 3 digits be chosen from 1 to 9 to make a PIN?", len(drawn(range(9), 3))),
    ("In how many ways can 5 keys be arranged on a hoop?", None),
    *((f"A club has 6 men and 4 women. In how many ways can a {team} team of 3 be chosen?",
       sum(set(some) == set(sexes) for some in combinations("mmmmmmwwww", 3)))
      for team, sexes in [("mixed", "mw"), ("ladies", "w"), ("all-woman", "w")]),
]

# Each of these changes the problem, in a story about the tin or about two dice.
TIN_TWISTS = [
    "The pink buttons are heavier.", "Two grey buttons are added.", "One pink button is removed.",
    "It also holds some white buttons.", "It also holds 2 white buttons.", "Jo puts 4 pink buttons into the tin.",
    "Half of the pink buttons are painted grey.", "Jo loses a pink button.", "The grey buttons are never drawn.",
    "Jo swaps a pink button for a grey one.", "The number of grey buttons is doubled.", "Jo sells a button.",
    "Some are in her hat.", "Jo gets a button as a gift.", "Jo brings 3 grey buttons.", "Jo mixes in her buttons.",
]
DICE_TWISTS = [
    "Sixes are ignored.", "The score is doubled.", "One of them is loaded.", "They are then thrown again.",
    "The lower is discarded.", "The first die shows 5.", "A third die is thrown.", "They have eight sides.",
    "Both are even.", "Doubles are rerolled.", "Their faces vary in size.", "A six counts as one.",
]
# fmt: on


def value_or_none(text):
    try:
        return dl.ask(text).value
    except dl.DiceError:
        return None


@pytest.mark.parametrize(("text", "value"), QUESTIONS, ids=lambda part: str(part)[:50])
def test_a_question_has_its_value_and_reads_back(text, value):
    answer = dl.ask(text)
    assert answer.value == value
    assert dl.ask(answer.setup, answer.reading).value == dl.ask(read(text).text).value == value


@pytest.mark.parametrize(("text", "value"), TRAPS, ids=lambda part: str(part)[:50])
def test_a_twist_is_followed_or_refused(text, value):
    assert value_or_none(text) in (value, None)


@pytest.mark.parametrize("seed", range(25))
def test_paraphrases_of_a_throw_agree_whatever_the_numbers(seed):
    pick = random.Random(seed).choice
    many, sides = pick([2, 3]), pick([4, 6, 8])
    target = pick(range(many + 1, many * sides))
    number, faces = pick([many, ["two", "three"][many - 2]]), ", ".join(map(str, range(1, sides + 1)))
    story = pick(
        [
            f"{number} fair {sides}-sided dice are thrown together.",
            f"Mei rolls {number} dice, each with {sides} faces numbered {faces}.",
            f"A die has {sides} sides, labelled 1 to {sides}. It is tossed {number} times.",
            f"Suppose that we throw an unbiased ${sides}$-sided die {number} times.",
        ]
    )
    opening = pick(["What is the probability that", "Find the chance that", "How likely is it that"])
    subject = pick([f"the sum is at least {target}", f"the scores add up to {target} or more"])
    closing = pick(["", "Give your answer as a fraction.", "(2 marks)"])
    expected = chance(thrown(many, range(1, sides + 1)), lambda roll: sum(roll) >= target)
    assert dl.ask(f"{story} {opening} {subject}? {closing}").value == expected


@pytest.mark.parametrize("seed", range(25))
def test_paraphrases_of_a_draw_agree_whatever_the_numbers(seed):
    pick = random.Random(seed).choice
    red, blue, things, back = pick(range(2, 7)), pick(range(2, 7)), pick(["beads", "socks", "pens"]), pick([0, 1])
    story = pick(
        [
            f"A box contains {red} red and {blue} blue {things}.",
            f"There are {red} red {things} and {blue} blue {things} in a drawer.",
            f"A bag holds {red + blue} {things}, of which {red} are red and the rest are blue.",
        ]
    )
    action = pick([f"Two {things} are drawn at random", f"Tariq picks 2 {things}", "We take out two of them"])
    how = ["without replacement", "with replacement"][back]
    subject = pick(["that both are red", "of getting two reds", "that neither is blue"])
    contents = "r" * red + "b" * blue
    expected = chance(thrown(2, contents) if back else drawn(contents, 2), lambda roll: "b" not in roll)
    assert dl.ask(f"{story} {action}, {how}. What is the probability {subject}?").value == expected


@pytest.mark.parametrize(
    ("story", "twist", "question"),
    [(TIN, twist, "A button is drawn. What is the probability that it is pink?") for twist in TIN_TWISTS]
    + [("Two dice are thrown.", twist, "What is the probability that the total is 8?") for twist in DICE_TWISTS],
)
def test_a_sentence_that_changes_the_problem_is_not_passed_over(story, twist, question):
    assert value_or_none(f"{story} {twist} {question}") != dl.ask(f"{story} {question}").value


@pytest.mark.parametrize(
    "draw",
    [
        "The tin is shaken. At the fair, a visitor draws a button.",
        "Jo closes her eyes, puts her hand in the tin and takes a button.",
        "The buttons are all the same size. A button is drawn and its colour is recorded.",
    ],
)
def test_an_idle_clause_is_passed_over(draw):
    assert dl.ask(f"{TIN} {draw} Find the chance of pink.").value == chance("ppppggg", lambda button: button == "p")


@pytest.mark.parametrize(
    "text",
    [
        "A card is drawn from a tarot pack. What is the probability that it is a queen?",
        "Two dice are thrown. What is the reciprocal of the probability that the total is 5?",
        "A coin was tossed 50 times and landed heads 40 times. Estimate the probability that the next toss is heads.",
        "Zoe tossed a coin and got a tail. She now tosses it twice. What is the probability of two tails?",
        "Zoe has three dice. She throws one of them. What is the probability that the total is 5?",
        "Zoe has a pink die and a grey die. She throws the pink die. What is the probability of at least one 3?",
        "Zoe tosses a coin twice and Max tosses it twice. What is the probability of no tails?",
        "Everybody tosses a coin. What is the probability of no tails?",
        "A black card is drawn from a pack. What is the probability that it is a club?",
        f"{TIN} What is the probability of drawing a pink button in two tries?",
        "A choir has 5 boys and 7 girls. They have 20 books. A pupil is chosen. What is the probability of a boy?",
        "If a black card is drawn from a pack, then what is the probability that it is a club?",
        f"{TIN} Jo takes two buttons at once and puts them back. What is the probability that both are pink?",
        f"{TIN} Three are drawn. Only the first is replaced. What is the probability that all are pink?",
        f"{TIN} One is drawn. If it is pink it is replaced. A second is drawn. Find P(the second is grey).",
        "Jo draws a card from a pack. Max draws a card from another pack. What is the probability of two queens?",
        "A die is thrown up to four times. What is the probability that the total is 4?",
        "In how many ways can 4 pupils stand in a line if the oldest is first?",
        "In how many ways can 8 pupils be divided into teams of 4?",
        "Jo takes a card from her pack and Max takes a card from his pack. What is the probability of two queens?",
        f"{TIN} Several buttons are drawn. What is the probability of a pink button?",
        f"{TIN} Jo wants 2 white buttons. A button is drawn. What is the probability that it is pink?",
        f"{JARS} A die is thrown. If it is 1, jar A is used. If it is 2, jar B is used. A bead is drawn. Find P(pink).",
        "A die is thrown twice. Given that the first throw is a 2, what is the probability of a 2 again?",
        "A man tosses a coin. His son tosses a coin. What is the probability that he gets a head?",
        "Two dice are thrown. What is the probability of no more than 5?",
        f"{TIN} Jo buys 2 pink buttons. A button is drawn. What is the probability that it is pink?",
        f"{TIN} Jo drops 2 pink buttons on the floor. One is drawn from the tin. What is the probability of pink?",
        "A card is drawn and shuffled into the pack. Another is drawn. What is the probability of two queens?",
        "Jo and Max are playing. They each toss a coin. What is the probability of a tail?",
        "A coin is tossed. A die is thrown if it is tails. What is the probability of a 2?",
        "10% of brown eggs are cracked. Four eggs are chosen. What is the probability that exactly one is brown?",
        "Jo and Max throw a die. What is the probability of a 3?",
        "A die is thrown in the kitchen and in the garden. What is the probability of no threes?",
        "A die was thrown four times and the results were 5, 1, 3 and 2. What is the probability of a 3?",
        "A spinner has a wide pink sector and a narrow grey sector. What is the probability of pink?",
        "What is the probability that it takes 4 tosses of a coin to get the first tail?",
        "The chance that Jo hits the post is 0.3. Max takes 3 shots. Find the chance that he hits exactly once.",
        "The chance that Jo hits the post is 0.3. She takes 3 shots, resting after a hit. Find the chance of no hits.",
        "The chance that it snows on a day is 0.1. Find the chance that it snows exactly once in 3 weeks.",
        "The chance that Jo wins a game is 0.4. She plays 3 games. Find the chance that she loses exactly twice.",
        "Two identical dice are thrown. How many different outcomes are there?",
        "On a die one of the spots is removed at random. It is thrown. Find the chance of an even number.",
        "Jo throws a 20-sided die. What is the expected number of digits in the number thrown?",
        "A pack of cards contains 4 twos, 4 kings and 4 queens. One card is drawn. Find the chance of a king.",
        "A deck contains 13 clubs and 13 spades. One card is drawn. What is the probability of a club?",
        "A spinner has three regions A, B and C. Region A is a semicircle. What is the probability of B?",
        "Jo throws two dice. She controls the first. What is the probability of a double?",
        "A club has 2 boys and 3 girls. Max leaves. One is chosen. What is the probability that it is a boy?",
        f"{TIN} Two are drawn. What is the expected number of pink buttons in the tin?",
        f"{TIN} Five are drawn. What is the probability that all of the grey buttons are drawn?",
        "What is the probability of throwing an 8 and then a 9 with two dice?",
        "In how many ways can 6 people sit in 2 rows?",
        "In how many ways can a panel of 4 be chosen from 9 people and a leader named?",
        "In how many ways can a team of 5 with a goalkeeper be chosen from 9 people?",
        "In how many ways can a leader and a panel of 4 be chosen from 9 people?",
        "A pack has only the cards 2 to 10. One card is drawn. Find the chance of a 2.",
        "A panel of 4 is chosen from 9 people. A leader is then picked. In how many ways can this be done?",
        "Two coins are tossed 100 times. How many heads would you expect?",
        "In how many ways can 6 people be arranged around a tree?",
        "In a bag 40% of the balls are red and 60% are blue. Two are taken. Find the chance that both are red.",
        "A shelf has 5 science books and 3 science fiction books. One is taken. Find the chance of a science book.",
        "Ann and Bob each choose a letter from the alphabet. Find the chance that both are vowels.",
        "Ann and Bob are dealt two cards from a pack. Find the chance of at least one ace.",
        "How many 3-letter codes can be made from the letters A, B, C, D and E?",
        "A coin is tossed over 3 times. Find the chance of no heads.",
        "In how many ways can 4 people sit in numbered seats around a round table?",
        "In how many ways can 4 people sit in a row of 6 chairs?",
        "Five dice are thrown. Find the chance of three sixes and a pair.",
        "Five cards are dealt from a pack. Find the chance of three of a kind and two kings.",
        "Five dice are thrown. Find the chance of a pair of sixes and another pair.",
        "Three dice are thrown. Find the chance that the sum of the first two or the last two is 7.",
        "A special die is thrown. Find the chance of a 2.",
        "A card is drawn from a special pack. Find the chance of a king.",
        "A coin is tossed for a minute. Find the chance of a tail.",
        "A die is thrown by the class. Find the chance of a 2.",
        "A coin is tossed 4 times. Find the chance that it never lands tails twice.",
        "A family has 3 children. Find the chance that the older child is a girl.",
        "Three cards are drawn from a pack. Find the chance of the jack, queen and ace of clubs.",
    ],
)
def test_what_cannot_be_followed_is_refused(text):
    with pytest.raises(UnclearQuestion):
        dl.ask(text)


def test_a_number_can_be_on_a_card_as_well_as_on_a_die():
    answer = dl.ask("A die is thrown and a card is drawn from a pack. Find the chance that both are fives.")
    assert answer.value == chance(list(product(D6, PACK)), lambda r: r[0] == r[1][0] == 5)


def test_up_to_is_a_bound():
    answer = dl.ask("Four dice are thrown. What is the probability of up to 2 sixes?")
    assert answer.value == chance(thrown(4), lambda r: r.count(6) <= 2)


def test_only_coins_are_said_to_show_tails():
    assert dl.ask("2 coins and 2 dice", "no tails").reading == "no coin shows tails"


@pytest.mark.parametrize(
    ("setup", "question", "value"),
    [
        ("a coin and a d4", "a tail or a 2", chance(product("HT", range(1, 5)), lambda r: "T" in r or 2 in r)),
        ("2 cards from {card:2, pen:2}", 'at least one "card"', chance(drawn("ccpp", 2), lambda r: "c" in r)),
    ],
)
def test_a_noun_does_not_change_the_reading_back(setup, question, value):
    answer = dl.ask(setup, question)
    assert answer.value == dl.ask(answer.setup, answer.reading).value == value


def test_the_length_of_a_wait_with_two_dice_has_one_reading():
    answer = dl.ask("2d6 until a total of 5", "the number of throws taken is at least 3")
    assert answer.value == chance(thrown(4), lambda r: 5 not in (sum(r[:2]), sum(r[2:])))


def test_two_readings_are_offered_as_whole_questions():
    with pytest.raises(UnclearQuestion) as refusal:
        dl.ask("A die is thrown. What is the probability of a number between 2 and 6?")
    assert {dl.ask(choice).value for choice in refusal.value.choices} == {Fraction(3, 6), Fraction(5, 6)}


def test_a_refusal_marks_the_words_and_keeps_the_experiment():
    text = "Three dice are thrown. What is the probability that the total is splendid?"
    with pytest.raises(UnclearQuestion) as refusal:
        dl.ask(text)
    assert [text[start:end] for start, end in refusal.value.spans] == ["splendid"]
    assert refusal.value.understood.experiment == dl.ask("3d6", "a 6").experiment


def test_a_new_clause_is_not_taken_for_more_of_a_list():
    with pytest.raises(UnclearQuestion) as refusal:
        dl.ask("A committee of 3 is chosen from 10 people and a leader named. In how many ways can this be done?")
    assert refusal.value.understood.experiment.bag.sides == 10


def test_cards_known_only_by_colour_have_no_suit():
    with pytest.raises(UnclearQuestion, match="which of these cards are 'heart'"):
        dl.ask("A card is drawn from a pack of 26 red cards. Find the chance of a heart.")


def test_each_part_is_a_whole_question():
    found = parts(f"{TIN} One is drawn. Find the probability that it is (a) pink, (b) not pink.")
    assert [(part.label, dl.ask(part.text).value) for part in found] == [("a", Fraction(4, 7)), ("b", Fraction(3, 7))]


def test_a_long_question_is_read_up_to_the_limit():
    question = "A die is thrown. What is the probability of a 3?"
    assert dl.ask("Tom is a friend of mine. " * 80 + question).value == Fraction(1, 6)
    for text in (question.center(MOST_LETTERS + 1), "1, " * 1000):
        with pytest.raises(dl.DiceError, match="at most"):
            dl.ask(text)


@pytest.mark.parametrize(
    ("dice", "text", "rule"),
    [
        ("2d6", "the sum is divisible by 3 or 4", lambda r: sum(r) % 3 == 0 or sum(r) % 4 == 0),
        ("2d6", "the sum is divisible by 2 and 3", lambda r: sum(r) % 6 == 0),
        ("2d6", "the total is a factor of 8 or 12", lambda r: 8 % sum(r) == 0 or 12 % sum(r) == 0),
        ("3d6", "all dice are even or odd", lambda r: len({face % 2 for face in r}) == 1),
        ("5d6", "without a pair", lambda r: len(set(r)) == 5),
        ("2d6", "you do not roll a six", lambda r: 6 not in r),
        ("2d6", "a 5 or a 6 but not both", lambda r: (5 in r) != (6 in r)),
        ("2d6", "the total is from 4 to 9 exclusive", lambda r: 4 < sum(r) < 9),
        ("2d6", "What is the chance of a doublet? Give your answer as a fraction.", lambda r: r[0] == r[1]),
        ("2d6", "Two six-sided dice are rolled. What is the chance that the sum is 7?", lambda r: sum(r) == 7),
        ("a red and a blue die", "the blue die is twice the red die", lambda r: r[1] == 2 * r[0]),
    ],
)
def test_ordinary_wording_about_given_dice(dice, text, rule):
    answer = dl.ask(dice, text)
    assert answer.value == chance(thrown(answer.experiment.size), rule)


@pytest.mark.parametrize("seed", range(40))
def test_a_mangled_question_is_read_or_refused(seed):
    chooser = random.Random(seed)
    one, other = (chooser.choice(QUESTIONS)[0].split() for _ in range(2))
    words = one[: chooser.randrange(len(one))] + other[chooser.randrange(len(other)) :]
    try:
        assert dl.ask(" ".join(words)).reading
    except dl.DiceError as refusal:
        assert str(refusal)
