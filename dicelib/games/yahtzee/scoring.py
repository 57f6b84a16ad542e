"""The scorecard: what a roll earns in each box, with the bonuses and the joker."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from dicelib.games.yahtzee.first import POINTS, class_name, has_run
from dicelib.maths.patterns.names import pattern_of
from dicelib.text.errors import DiceError, one_of

Roll = tuple[int, ...]
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
GOALS = ("three of a kind", "four of a kind", "full house", "small straight", "large straight", "yahtzee")
BOXES = (*UPPER, *GOALS, "chance")
YAHTZEE = BOXES.index("yahtzee")
JOKERS = ("forced", "free")
UPPER_TARGET, UPPER_BONUS, YAHTZEE_BONUS = 63, 35, 100


def goal_name(name: object) -> str:
    """One of the boxes that a roll must qualify for, in any usual spelling."""
    with suppress(DiceError):
        name = class_name(str(name).lower().removesuffix(" or better"))
    return one_of(name, GOALS, "box to aim for")


def qualifies(goal: str, roll: Roll) -> bool:
    """Whether the roll earns points in this box without a joker."""
    pattern = pattern_of(roll)
    if goal == "full house":
        return pattern == (3, 2)
    if goal.endswith("straight"):
        return has_run(roll, 4 if goal == "small straight" else 5)
    return pattern[0] >= {"three of a kind": 3, "four of a kind": 4, "yahtzee": 5}[goal]


@cache
def points(box: str, roll: Roll, joker: bool = False) -> int:
    """What the roll scores in a box, before bonuses.

    >>> points("fours", (1, 4, 4, 4, 6)), points("three of a kind", (1, 4, 4, 4, 6))
    (12, 19)
    """
    if box in UPPER:
        return sum(die for die in roll if die == UPPER.index(box) + 1)
    if joker or box == "chance" or qualifies(box, roll):
        return POINTS.get(box, sum(roll))
    return 0


@dataclass(frozen=True)
class Card:
    """A scorecard. `scores` holds each box's points, or None while it is open."""

    joker: str = "forced"
    scores: tuple[int | None, ...] = (None,) * len(BOXES)
    extra_yahtzees: int = 0

    @property
    def upper(self) -> int:
        """The total of the upper boxes."""
        return sum(filter(None, self.scores[:6]))

    @property
    def bonuses(self) -> int:
        """The upper bonus and the bonuses for extra Yahtzees."""
        upper_bonus = UPPER_BONUS if self.upper >= UPPER_TARGET else 0
        return upper_bonus + YAHTZEE_BONUS * self.extra_yahtzees

    @property
    def total(self) -> int:
        """The score so far."""
        return sum(filter(None, self.scores)) + self.bonuses

    @property
    def state(self) -> tuple[int, int, int]:
        """All that matters for the future: the filled boxes as bits, the upper total, and whether 50 is in."""
        filled = sum(1 << i for i, score in enumerate(self.scores) if score is not None)
        return filled, min(self.upper, UPPER_TARGET), int(bool(self.scores[YAHTZEE]))

    def is_extra_yahtzee(self, roll: Roll) -> bool:
        """Whether the joker rule applies: the roll is a Yahtzee, and that box is filled, with 50 or with 0."""
        return len(set(roll)) == 1 and self.scores[YAHTZEE] is not None

    def options(self, roll: Roll) -> dict[str, int]:
        """The boxes that this roll may go in, and what it scores there."""
        boxes = [box for box, score in zip(BOXES, self.scores, strict=True) if score is None]
        extra = self.is_extra_yahtzee(roll)
        own = UPPER[roll[0] - 1]
        joker = extra and own not in boxes
        if extra and self.joker == "forced":
            lower = [box for box in boxes if box not in UPPER]
            if own in boxes:
                boxes = [own]
            elif lower:
                boxes = lower
        return {box: points(box, roll, joker) for box in boxes}

    def filled(self, box: str, roll: Roll, score: int) -> "Card":
        """The card after one of the roll's options is taken."""
        scores = list(self.scores)
        scores[BOXES.index(box)] = score
        earns_bonus = self.is_extra_yahtzee(roll) and self.scores[YAHTZEE] != 0
        return Card(self.joker, tuple(scores), self.extra_yahtzees + 1 if earns_bonus else self.extra_yahtzees)
