"""Which dice to keep when aiming for one box, found exactly by working backwards."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import islice

from dicelib.games.yahtzee.first import DICE, read_roll
from dicelib.games.yahtzee.scoring import GOALS, Roll, goal_name, qualifies
from dicelib.maths.derivation import PROBABILITY, Derivation, Picture
from dicelib.maths.dice import Dice
from dicelib.maths.die import Die
from dicelib.maths.distribution import Distribution
from dicelib.maths.holds import Keeps, keeps_of
from dicelib.maths.patterns.names import pattern_of
from dicelib.maths.script import Script
from dicelib.maths.table import Maths, Table
from dicelib.text.errors import whole
from dicelib.text.progress_bar import progress
from dicelib.text.words import counted, percent

# The 462 sets of dice that can be kept, fewest dice first. The last 252 are the whole rolls.
_KEEPS = Keeps(Die.of(DICE.faces), DICE.n)
KEEPS, ROLLS = _KEEPS.all, _KEEPS.rolls
PLACE = {keep: i for i, keep in enumerate(KEEPS)}
FIRST_ROLL = PLACE[ROLLS[0]]
ONE_MORE = [[PLACE[more] for more in fuller] for fuller in _KEEPS.one_more.values()]
ONE_FEWER = [[PLACE[keep[:i] + keep[i + 1 :]] for i in range(len(keep))] for keep in KEEPS]


@lru_cache(maxsize=64)
def _keep_values(goal: str, rolls: int) -> dict[Roll, int]:
    """The chance of the goal after each keep, with so many throws to come, times 7776^rolls."""
    each = progress(_KEEPS.worth(partial(qualifies, goal)), rolls, "Working backwards")
    return next(islice(each, rolls - 1, None))


def chance(box: str, rolls: int = 3) -> Fraction:
    """The chance of qualifying for a box within so many throws, with the best holds.

    >>> chance("yahtzee")
    Fraction(347897, 7558272)
    """
    rolls = whole(rolls, "The number of throws", 1, 1000)
    return Fraction(_keep_values(goal_name(box), rolls)[()], DICE.outcomes**rolls)


def ranked_holds(roll: Sequence[int], box: str, rolls: int) -> list[tuple[Roll, Fraction]]:
    """Every way to hold this roll with so many throws to come, and its chance of the box, best first."""
    rolls = whole(rolls, "The number of throws to come", 1, 1000)
    values = _keep_values(goal_name(box), rolls)
    holds = [(keep, Fraction(values[keep], DICE.outcomes**rolls)) for keep in keeps_of(read_roll(roll))]
    return sorted(holds, key=lambda hold: -hold[1])


def chances(rolls: Sequence[int] = (1, 2, 3, 5, 10)) -> Table:
    """The chance of each box within different numbers of throws."""
    names = {goal: f"{goal} or better" if goal in ("three of a kind", "four of a kind") else goal for goal in GOALS}
    rows = [(names[goal], *(percent(chance(goal, many)) for many in rolls)) for goal in GOALS]
    return Table("Chances with the best holds", ("Aiming for", *(counted(many, "throw") for many in rolls)), rows)


def simulate_turns(box: str, turns: int, seed: int | None = None) -> Distribution:
    """Play turns of three throws with simulated dice and the best holds, and count the successes."""
    from dicelib.maths.simulation.throwing import generator  # here, so that an exercise does not wait for numpy

    goal, turns, rng = goal_name(box), whole(turns, "The number of turns", 1, 10**6), generator(seed)
    best = {(roll, left): ranked_holds(roll, goal, left)[0][0] for roll in ROLLS for left in (1, 2)}
    hits = 0
    for _ in progress(range(turns), turns, "Playing turns"):
        kept: Roll = ()
        for left, new in zip((2, 1, 0), rng.integers(1, 7, (3, 5)).tolist(), strict=True):
            roll = tuple(sorted([*kept, *new[len(kept) :]]))
            kept = best.get((roll, left), roll)
        hits += qualifies(goal, kept)
    return Distribution({goal: hits, "missed": turns - hits}, "Result", f"{turns:,} simulated turns", "Simulated")


@cache
def _growth(held: int) -> Distribution:
    """With so many alike held, how many rolls of the other dice leave each size of largest group."""
    return Dice(5 - held).distribution(lambda new: pattern_of((6,) * held + new)[0], ordered=False)


def growth() -> Table:
    """How the largest group grows in one throw."""
    rows, sizes = [], range(1, 6)
    for held in range(5):
        shares = [Maths(f"{_growth(held)[size]}/{_growth(held).total}") if size >= held else "" for size in sizes]
        rows.append((f"{held} alike" if held else "nothing", *shares))
    return Table("The largest group after one more throw", ("You hold", *(f"{size} alike" for size in sizes)), rows)


def derive_yahtzee(held: int = 0, rolls: int = 3) -> Derivation:
    """The chance of a Yahtzee, holding so many alike with so many throws to come, by always keeping the largest group.

    >>> derive_yahtzee().probability
    Fraction(347897, 7558272)
    """
    held, rolls = whole(held, "The number of dice held", 0, 4), whole(rolls, "The number of throws", 1, 6)
    script, steps = Script("games.yahtzee", held=held, from_start=not held, rolls=rolls, to_come=rolls - 1), []
    for size, ways in _growth(held).items():
        share = f"{ways}/{_growth(held).total}"
        picture = Picture((6,) * size + (None,) * (5 - size), tuple(range(held, size)))
        if size == 5:
            steps.append(script.step("done", share, "+", picture))
        elif rolls > 1:
            later = derive_yahtzee(size, rolls - 1).probability
            steps.append(script.step("onward", f"{share} × {later}", "+", picture, size=size))
    return Derivation(script.say("title"), tuple(steps), reaches=PROBABILITY)
