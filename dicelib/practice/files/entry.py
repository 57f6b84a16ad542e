"""An exercise as it is written, and how a seed makes one of its variants."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dicelib.practice.files.builders import with_facts
from dicelib.practice.files.figures import check_sums, figure_of, picture_file, picture_of
from dicelib.practice.files.form import LEVELS, Table, is_range, written_parts
from dicelib.practice.files.numbers import Numbers
from dicelib.practice.files.parts import make_part
from dicelib.practice.questions.question import Prompted
from dicelib.practice.variants import Exercise, stable_number
from dicelib.text.errors import DiceError

MOST_DRAWS, MOST_VALUES = 2000, 10_000


class Pick:
    """Draws an exercise's numbers. Seed 0 takes the first of each list: the version in the lesson."""

    def __init__(self, name: str, seed: int, attempt: int) -> None:
        self._key, self._first = (name, seed, attempt), seed == attempt == 0
        self.given: dict[str, Any] = {}

    def place(self, label: str, values: int) -> int:
        """Which of so many values this number takes."""
        return 0 if self._first else stable_number(*self._key, label) % values

    def order(self, options: int) -> list[int]:
        """A shuffle of so many options."""
        return sorted(range(options), key=lambda i: stable_number(*self._key, "option", i))


class Entry:
    """An exercise as it stands in its file.

    Only `draw` decides which variant a seed gives, so words and mistakes can change freely.
    """

    def __init__(self, table: Table, path: Path) -> None:
        self.table, self.file, self.name, self.title = table, path.name, table["name"], table["title"]
        self.lesson: int | None = table.get("lesson")
        self.topic, self.level = table.get("topic", ""), table.get("level", LEVELS[0])
        self.guess = table.get("guess", False)
        self.core = table.get("core", True)  # it is on its lesson's usual worksheet
        self.rehearsal = table.get("rehearsal", False)  # it asks for a wrong answer on purpose
        self.picture = picture_file(table["picture"], path) if "picture" in table else None

    def _numbers(self, pick: Pick) -> Numbers:
        return Numbers(pick.given, self.table.get("derived", {}))

    def draw(self, pick: Pick) -> bool:
        """Draw the numbers, and say whether they make a variant that may be set."""
        for name, listed in self.table.get("numbers", {}).items():
            values = _values(listed, self._numbers(pick))
            pick.given[name] = values[pick.place(name, len(values))]
        numbers = self._numbers(pick)
        for skipped in self.table.get("skip", ()):
            if all(numbers[name] == _frozen(value) for name, value in skipped.items()):
                return False
        return all(map(numbers.holds, self.table.get("conditions", ())))

    def pick(self, seed: int) -> Pick:
        """The numbers for this seed."""
        for attempt in range(MOST_DRAWS):
            if self.draw(pick := Pick(self.name, seed, attempt)):
                return pick
        raise DiceError("Its conditions rule out all of its numbers, or nearly all.")

    def made_from(self, pick: Pick, seed: int = 0) -> Exercise:
        """The variant with these numbers."""
        table, numbers = self.table, self._numbers(pick)
        if "builder" in table:
            numbers = with_facts(table["builder"], numbers)
        figure = figure_of(table, numbers)
        gaps = figure.gaps() if figure else {}
        gap_kind = "probability" if "probability_tree" in table else "number"
        questions: list[Prompted] = []
        for place, part in enumerate(written_parts(table)):
            if place in gaps:
                part = {"prompt": gaps[place], "kind": gap_kind if "answer" in part else None, **part}
            questions.append(make_part(part, numbers, questions, pick.order))
        if figure:
            check_sums(figure, [question.answer for question in questions])
        image = picture_of(self.picture, numbers.fill(table["picture_text"])) if self.picture else None
        intro = numbers.fill(table.get("intro", ""))
        figures = tuple(filter(None, (image, figure)))
        return Exercise(
            self.name, seed, self.title, intro, tuple(questions), pick.given, self.level, self.guess, figures
        )

    def variant(self, seed: int) -> Exercise:
        """The variant that this seed gives."""
        try:
            return self.made_from(self.pick(seed), seed)
        except DiceError as error:
            raise DiceError(f"{self.file}, {self.name}: {error}") from None


def _values(listed: Any, numbers: Numbers) -> Sequence[Any]:
    """A number's values: a list, in which { from = 3, to = "2*f" } stands for all the whole numbers between."""
    if is_range(listed):
        low, high = (numbers.value(str(listed[end])) for end in ("from", "to"))
        if not (isinstance(low, int) and isinstance(high, int) and 0 <= high - low < MOST_VALUES):
            rule = f"must be whole numbers, rising by less than {MOST_VALUES:,}"
            raise DiceError(f"from and to {rule}. They are {str(low)[:30]} and {str(high)[:30]}.")
        return range(low, high + 1)
    values: list[Any] = []
    for item in listed:
        values += _values(item, numbers) if is_range(item) else [_frozen(item)]
        if len(values) > MOST_VALUES:
            raise DiceError(f"A number has up to {MOST_VALUES:,} values.")
    return values


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
