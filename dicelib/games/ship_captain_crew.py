"""Ship, Captain & Crew: get a 6, then a 5, then a 4, within three rolls of five dice. The other two are the cargo."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, pairwise
from typing import TYPE_CHECKING

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import distribution
from dicelib.asking.experiments.turns import NEEDED
from dicelib.maths.counting import arrangements_expression, multinomial
from dicelib.maths.derivation import PROBABILITY, Derivation, Step, in_turn
from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.script import Script
from dicelib.maths.table import Maths, Table
from dicelib.text.errors import DiceError, one_of, whole
from dicelib.text.progress_bar import progress
from dicelib.text.words import decimal

if TYPE_CHECKING:
    import numpy as np

STAGES = ("nothing", "ship", "ship and captain", "all three")  # by how many dice are set aside
# For each number of dice rolled, the classes from no progress to finished.
CLASSES = {
    5: ("no ship", "ship without captain", "ship and captain only", "all three"),
    4: ("no captain", "captain without crew", "captain and crew"),
    3: ("no crew", "crew"),
}
RELABELLED = {1: 6, 2: 5, 3: 4}  # Catlin's labels; 0 stands for any of 1, 2 and 3
RULES = {"never": "never throw again", "both": "throw both again, or neither", "either": "throw either die again"}
_MAY_THROW = {"never": (0,), "both": (0, 2), "either": (0, 1, 2)}  # how many dice of the cargo


def advance(stage: int, roll: Sequence[int]) -> int:
    """How many dice are aside after this roll, if `stage` were aside before.

    >>> advance(0, (6, 4, 4, 2, 1)), advance(1, (5, 4, 1, 1))
    (1, 3)
    """
    return stage + ex.Aboard(NEEDED[stage:]).of(tuple(roll))


class Turn:
    """One turn, roll by roll. `history` holds the stage before each roll, the roll, and the stage after."""

    def __init__(self, rng: "np.random.Generator") -> None:
        self._rng, self.stage = rng, 0
        self.history: list[tuple[int, tuple[int, ...], int]] = []

    @property
    def over(self) -> bool:
        """Whether the crew is aboard or the rolls are used up."""
        return self.stage == 3 or len(self.history) == 3

    def roll(self) -> None:
        """Roll the dice that are not set aside."""
        if self.over:
            raise DiceError("This turn is over. Start a new one.")
        roll = tuple(self._rng.integers(1, 7, 5 - self.stage).tolist())
        before, self.stage = self.stage, advance(self.stage, roll)
        self.history.append((before, roll, self.stage))


def _stage(dice: int) -> int:
    return 5 - whole(dice, "The number of dice rolled", 3, 5)


@cache
def _moves(stage: int) -> Distribution:
    """How many rolls lead from this stage to each stage."""
    return Dice(5 - stage).distribution(lambda roll: advance(stage, roll), ordered=False)


def table(dice: int = 5) -> Distribution:
    """How many rolls of 5, 4 or 3 dice fall in each class.

    >>> table(4)["captain and crew"]
    302
    """
    stage = _stage(dice)
    counts = list(zip(CLASSES[dice], _moves(stage).values(), strict=True))
    return Distribution(dict(counts[::-1]), "Class", f"Throwing {dice} dice, with {STAGES[stage]} set aside")


def tuples(dice: int = 5, only: str | None = None, keep_faces: bool = False) -> Table:
    """Catlin's ascending tuples, with weight and class; or one class. `keep_faces` leaves 4, 5 and 6 as they are."""
    stage, rows = _stage(dice), []
    wanted = only and one_of(only, CLASSES[dice], f"class for {dice} dice")
    for labels in combinations_with_replacement((0, 4, 5, 6) if keep_faces else range(4), dice):
        sizes, zeros = Counter(labels).values(), labels.count(0)
        name = CLASSES[dice][advance(stage, [RELABELLED.get(label, label) for label in labels]) - stage]
        weight = Maths(f"{arrangements_expression(sizes)} × 3^{zeros}")
        if not wanted or name == wanted:
            rows.append((f"({','.join(map(str, labels))})", name, weight, multinomial(*sizes) * 3**zeros))
    title = f"The {len(rows)} ascending tuples of {dice} dice" + (f" with {wanted}" if wanted else "")
    totals = ("Total", "", "", sum(row[3] for row in rows))
    return Table(title, ("Tuple", "Class", "Orders × choices for the zeros", "Rolls"), rows, totals)


def derive(name: str) -> Derivation:
    """One cell of the tables, by inclusion-exclusion.

    >>> derive("captain and crew").expression
    '6^4 − 2 × 5^4 + 4^4'
    """
    dice_of = {each: dice for dice, names in CLASSES.items() for each in names}
    n = dice_of[name := one_of(name, dice_of, "class")]
    needed, many = NEEDED[5 - n :], CLASSES[n].index(name)
    f = 6 if many == len(needed) else 5  # the next face that is needed, if any, must not show
    script = Script("games.ship", n=n, f=f, banned=needed[many : many + 1], first=needed[0], second=needed[1:2])
    steps = [script.step("start", f"{f}^{n}")]
    for missing in range(1, many + 1):
        lots = f"{math.comb(many, missing)} × " if missing < many else ""
        steps.append(script.step(f"{missing}_of_{many}", f"{lots}{f - missing}^{n}", in_turn(missing), left=f - 1))
    return Derivation(f"{name.capitalize()}, throwing {n} dice", tuple(steps), 6**n)


def move_chance(stage: int, reached: int) -> Fraction:
    """The chance that one roll leads from one stage to another. A finished turn stays finished."""
    return Fraction(reached == 3) if stage == 3 else _moves(stage).probability(reached)


def as_printed(stage: int, reached: int) -> Fraction:
    """The same from Catlin's table, whose two cells for four dice have a slip."""
    printed = {(1, 3): Fraction(299, 1296), (1, 2): Fraction(372, 1296)}
    return printed.get((stage, reached), move_chance(stage, reached))


def slip() -> Table:
    """What the printed table's slip does to the chance of finishing within three rolls."""
    sources = {"the true counts": move_chance, "the printed counts": as_printed}
    rows = [(name, decimal(stage_chances(3, move)[3][3], 6)) for name, move in sources.items()]
    return Table("Finishing within three throws", ("Using", "Chance"), rows)


def stage_chances(rolls: int = 3, move: Callable[[int, int], Fraction] = move_chance) -> list[list[Fraction]]:
    """The chance of holding 0, 1, 2 and all 3 of the dice, after 0, 1, 2, ... rolls."""
    history = [[Fraction(1), Fraction(0), Fraction(0), Fraction(0)]]
    for _ in range(whole(rolls, "The number of rolls", 0, 100)):
        now = history[-1]
        history.append([sum((now[s] * move(s, t) for s in range(4)), Fraction()) for t in range(4)])
    return history


def win_by_roll(rolls: int = 3) -> list[Fraction]:
    """The chance of finishing on each roll.

    >>> win_by_roll(2)
    [Fraction(205, 1296), Fraction(1995847, 10077696)]
    """
    history = stage_chances(whole(rolls, "The number of rolls", 1, 100))
    return [after[3] - before[3] for before, after in pairwise(history)]


def _finishes(finished: list[int], turns: int, title: str, source: str = "") -> Distribution:
    counts = {f"roll {roll}": many for roll, many in enumerate(finished, 1)}
    return Distribution(counts | {"not finished": turns - sum(finished)}, "Finishes on", title, source)


def finishing_table(rolls: int = 3) -> Distribution:
    """The same chances as counts over one denominator, to set beside a simulation."""
    chances, outcomes = win_by_roll(rolls), Dice(5).outcomes ** rolls
    return _finishes([int(chance * outcomes) for chance in chances], outcomes, "Whole turns")


def derive_finish(roll: int) -> Derivation:
    """The chance of finishing on exactly this roll, as a sum over the routes to it."""
    steps = []
    for route in combinations_with_replacement(range(3), whole(roll, "The roll", 1, 6) - 1):
        moves = list(pairwise((0, *route, 3)))
        story = ", then ".join(CLASSES[5 - stage][reached - stage] for stage, reached in moves)
        expression = " × ".join(f"{_moves(a)[b]}/{_moves(a).total}" for a, b in moves)
        steps.append(Step(f"{story.capitalize()}.", expression, operation="+"))
    return Derivation(f"The chance of finishing on throw {roll}", tuple(steps), reaches=PROBABILITY)


def simulate(turns: int, rolls: int = 3, seed: int | None = None) -> Distribution:
    """Play whole turns with simulated dice, and count the roll on which each finished."""
    import numpy as np  # here, so that an exercise does not wait for it

    from dicelib.maths.simulation.throwing import generator

    rolls = whole(rolls, "The number of rolls", 1, 100)
    turns = whole(turns, f"With {rolls} rolls, the number of turns", 1, 10**8 // rolls)
    rng, finished = generator(seed), [0] * rolls
    starts = range(0, turns, 200_000)
    for start in progress(starts, len(starts), "Playing turns"):
        stage = np.zeros(min(200_000, turns - start), np.int8)
        for roll in range(rolls):
            dice = rng.integers(1, 7, (5, len(stage)), np.int8)
            dice[np.arange(5)[:, None] < stage] = 0  # these are set aside, and not rolled
            for needed, face in enumerate(NEEDED):
                stage += (stage == needed) & (dice == face).any(axis=0)
            finished[roll] += int((stage == 3).sum())
            stage = stage[stage < 3]
    return _finishes(finished, turns, f"{turns:,} simulated turns", "Simulated")


@dataclass(frozen=True)
class _ForCargo(ex.Turn):
    """A turn played for the best cargo, under one of the RULES."""

    rule: str = "either"

    def holds(self, roll: ev.Roll) -> list[ev.Roll]:
        keeps = super().holds(roll)
        return [keep for keep in keeps if len(keep) < len(NEEDED) or self.n - len(keep) in _MAY_THROW[self.rule]]


@cache
def _turn(rule: str, rolls: int = 3) -> ex.Turn:
    return _ForCargo(ex.SHIP_CAPTAIN_CREW.die, 5, rolls, ex.Cargo(), NEEDED, rule=rule)


def expected_cargo(rule: str = "either", rolls: int = 3) -> Fraction:
    """The mean score of a turn, with best play: re-rolling "never", "both" or "either".

    >>> round(float(expected_cargo("both")), 6)
    4.08458
    """
    rule = one_of(rule, RULES, "re-roll rule")
    return distribution(_turn(rule, whole(rolls, "The number of rolls", 1, 50)), ex.Cargo()).mean()


def first_cargo() -> Distribution:
    """The total of the cargo as it first appears, in the turns that get one.

    >>> round(float(first_cargo().mean()), 2)
    6.45
    """
    cargoes = distribution(_turn("never"), ex.Cargo(), ev.Is(ex.Cargo(), ev.Bound(">", 0)))
    return Distribution(cargoes, "Cargo", "The first cargo")


def cargo_scores(turns: int = 10_000, seed: int | None = 1) -> Table:
    """The mean score under each re-roll rule, exact and simulated."""
    from dicelib.maths.simulation.throwing import generator  # here, so that an exercise does not wait for numpy

    turns, rows = whole(turns, "The number of turns", 1, 100_000), []
    for rule, words in RULES.items():
        rng, hold, total = generator(seed), cache(_turn(rule).hold), 0
        for _ in progress(range(turns), turns, "Playing turns"):
            held: ev.Roll = ()
            for to_come in (2, 1, 0):
                held = hold(tuple(sorted([*held, *rng.integers(1, 7, 5 - len(held)).tolist()])), to_come)
            total += ex.Cargo().of(held)
        rows.append((words, decimal(expected_cargo(rule), 4), f"{total / turns:.2f}"))
    headings = ("Rule", "Exact", f"{turns:,} simulated turns")
    return Table("Average score of a turn, counting 0 for no crew", headings, rows)
