"""What is said when a text cannot be read."""

from collections.abc import Sequence
from typing import NamedTuple

from dicelib.asking.events import Event, Query
from dicelib.asking.experiments import Experiment
from dicelib.text.errors import DiceError
from dicelib.text.words import listing

Span = tuple[int, int]


class Understood(NamedTuple):
    """As much of a question as was read before something stopped the reading."""

    experiment: Experiment | None = None
    given: Event | None = None
    wanted: Query | None = None  # what is asked for; its subject may be a stand-in


class UnclearQuestion(DiceError):
    """A question that was not understood, or that has more than one reading.

    `choices` are whole questions that may be what was meant: the message offers them, after the `trouble`.
    `spans` are where the trouble lies in the text.
    """

    def __init__(self, trouble: str, choices: Sequence[str] = (), spans: Sequence[Span] = ()) -> None:
        offer = listing([f"“{choice}”" for choice in choices], "or")
        super().__init__(f"{trouble} Did you mean {offer}?" if choices else trouble)
        self.trouble, self.choices, self.spans = trouble, tuple(choices), tuple(spans)
        self.understood = Understood()
