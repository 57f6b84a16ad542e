"""What a tracker is, and what it is told."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from dicelib.asking import events as ev

Hand = tuple[int, ...]  # the places of some dice that show one face. Places that the question treats alike may repeat


@dataclass(frozen=True, slots=True)
class Known:
    """A result that the dice still to come cannot change."""

    result: Any


YES, NO = Known(True), Known(False)


class Tracker(NamedTuple):
    """A running measure of a roll."""

    start: Any  # the memory before any dice
    add: Callable[[Any, Any, Hand], Any]  # from a memory, a face and the hand that shows it, to the next memory
    result: Callable[[Any], Any] = lambda memory: memory
    grows: bool = False  # more dice can never lower the result
    size: int = 1  # the steps that `add` takes

    def after(self, memory: Any, face: Any, hand: Hand) -> Any:
        """The next memory, whether or not the result is known already."""
        return memory if isinstance(memory, Known) else self.add(memory, face, hand)

    def finish(self, memory: Any) -> Any:
        """The result, whether or not it was known early."""
        return memory.result if isinstance(memory, Known) else self.result(memory)


class Order(NamedTuple):
    """How a roll arrives: a die at a time, or face by face with one hand for each, which may be empty."""

    dice: tuple[tuple[Any, ...], ...]  # the faces that each place can show
    faces: tuple[Any, ...]
    by_place: bool = True
    by_face: bool = False  # it is neither if a view scatters the dice that it sees alike over several hands
    may_stop: bool = False  # the roll may end before its last place
    interchangeable: bool = False  # the faces are equally likely, and all that matters is which dice match

    @property
    def n(self) -> int:
        """How many places there are."""
        return len(self.dice)

    @property
    def direction(self) -> int:
        """1 if it arrives face by face from the lowest up, −1 if from the highest down, and otherwise 0."""
        upwards = in_turn(self.faces)
        if not self.by_face or self.faces not in (upwards, upwards[::-1]):
            return 0
        return 1 if self.faces == upwards else -1

    @property
    def whole_faces(self) -> bool:
        """Whether every face is a whole number."""
        return all(isinstance(face, int) for face in self.faces)


def in_turn(faces: Iterable[Any]) -> tuple[Any, ...]:
    """The different faces in the order that a walk takes them: the numbers by size, and then the others."""
    different = dict.fromkeys(faces)
    numbers = sorted(filter(ev.is_number, different))
    return *numbers, *(face for face in different if not ev.is_number(face))
