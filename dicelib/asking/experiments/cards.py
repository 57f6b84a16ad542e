"""A pack of cards, and the hands of poker."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.experiments.draws import bag
from dicelib.maths.die import Die

RANKS = ("ace", 2, 3, 4, 5, 6, 7, 8, 9, 10, "jack", "queen", "king")
SUITS = {"spades": "black", "hearts": "red", "diamonds": "red", "clubs": "black"}
PICTURE = ev.Has("rank", ev.OneOf(("jack", "queen", "king")))


@lru_cache(maxsize=64)
def pack(packs: int = 1, jokers: int = 0) -> Die:
    """Cards with a rank, a suit, a colour, and a number from 1 for an ace to 13 for a king."""
    cards = {
        ev.Item(f"{rank} of {suit}", rank=rank, suit=suit, colour=colour, number=number): packs
        for number, rank in enumerate(RANKS, 1)
        for suit, colour in SUITS.items()
    }
    return bag({**cards, ev.Item("joker", rank="joker"): jokers})


def _ranks(*pattern: int) -> ev.Event:
    return ev.Holds(ev.Trait("rank"), ev.HasPattern(pattern))


PACK = pack()
_ONE_SUIT = ev.Holds(ev.Trait("suit"), ev.HasPattern((5,)))
_NO_MATCH = _ranks(1, 1, 1, 1, 1)
_TWO_TO_NINE = ev.Has("number", ev.Between(2, 9))
_TEN_TO_ACE = ev.And((ev.Is(ev.Showing(_TWO_TO_NINE), ev.OneOf((0,))), _NO_MATCH))
_LONGEST_RUN = ev.Measured(ev.Trait("number"), ev.LongestRun())
_RUN = ev.Or((ev.Is(_LONGEST_RUN, ev.Bound("≥", 5)), _TEN_TO_ACE))
HANDS: dict[str, ev.Event] = {
    "royal flush": ev.And((_ONE_SUIT, _TEN_TO_ACE)),
    "straight flush": ev.And((_ONE_SUIT, _RUN)),
    "four of a kind": _ranks(4, 1),
    "full house": _ranks(3, 2),
    "flush": ev.And((_ONE_SUIT, ev.Not(_RUN))),
    "straight": ev.And((_RUN, ev.Not(_ONE_SUIT))),
    "three of a kind": _ranks(3, 1, 1),
    "two pair": _ranks(2, 2, 1),
    "one pair": _ranks(2, 1, 1, 1),
    "high card": ev.And((_NO_MATCH, ev.Not(_RUN), ev.Not(_ONE_SUIT))),
}


@dataclass(frozen=True)
class PokerHand(ev.Event):
    """Five cards make one of the HANDS and nothing better, except that a royal flush is a straight flush too."""

    name: str

    @property
    def inputs(self) -> tuple[ev.Part, ...]:
        return (HANDS[self.name],)

    def rule(self, *values: Any) -> bool:
        return values[0]
