"""`read_rolls` and `read_tally`: a file's one reading, or else a question."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.simulation.rolls import ListedRolls
from dicelib.text.errors import DiceError
from dicelib.text.words import listing, quoted
from dicelib.throws.cells import KNOWN_FACES, mentions
from dicelib.throws.files import SAMPLE, Source
from dicelib.throws.readings import TALLY, THROWS, USUAL_DICE, Faces, Reading, opened
from dicelib.throws.tables import Column, Columns


class RecordedRolls(ListedRolls):
    """Throws read from a file. `columns` names those that were used, and `left_out` the rest."""

    def __init__(self, reading: Reading, faces: Sequence[Any]) -> None:
        times, places = Counter(reading.rolls), {face: place for place, face in enumerate(faces)}
        for roll in times:
            if strangers := [face for face in roll if face not in places]:
                allowed = f"{faces[0]} to {faces[-1]}" if isinstance(faces[0], int) else listing(list(map(str, faces)))
                raise DiceError(
                    f"Row {reading.row_numbers[reading.rolls.index(roll)]} has {quoted(strangers[0])}, but the faces "
                    f"are {allowed}. Correct it, or say what the faces are with faces=."
                )
        block = np.array([[places[face] for face in roll] for roll in times], np.uint16).T
        super().__init__(Dice(len(block), faces), block.repeat(list(times.values()), axis=1), "recorded")
        self.columns, self.left_out = reading.columns, reading.left_out

    def __repr__(self) -> str:
        left_out = f"; left out {listing(self.left_out)}" if self.left_out else ""
        return f"<{self}, from {listing(self.columns)}{left_out}>"


class RecordedTally(Distribution):
    """A tally read from a file. `columns` names those that were used, and `left_out` the rest."""

    def __init__(self, reading: Reading) -> None:
        (tally,) = reading.tallies.values()
        left_out = f"; left out {listing(reading.left_out)}" if reading.left_out else ""
        super().__init__(tally, tally.quantity, tally.title + left_out, "Observed")
        self.columns, self.left_out = reading.columns, reading.left_out


def read_rolls(source: Source, faces: Faces = None, columns: Columns = None, sheet: str | None = None) -> RecordedRolls:
    """The throws in a CSV, TSV or xlsx file. `columns` lists the dice by heading, or by number from 1."""
    record = opened(source, faces, sheet)
    table = record.tables[THROWS]
    choices = record.choices(THROWS, columns)
    if columns is None and record.forms()[0] == TALLY:
        advice = "Read it with read_tally. If its rows really are throws, choose the dice with columns=."
        raise table.which("This looks like a tally, with a count for each outcome.", advice)
    if len(choices) != 1:
        raise table.which("I cannot tell which columns hold the dice.", _choose(choices[0] if choices else []))
    reading = record.read(THROWS, choices[0])
    labels = record.faces.labels
    if isinstance(faces, int):  # only their number was given, so they may yet have names
        labels = _named_faces(reading, faces) or labels
    return RecordedRolls(reading, labels or _named_faces(reading) or _numbered_faces(reading))


def read_tally(source: Source, columns: Columns = None, sheet: str | None = None) -> Distribution:
    """The counts in a CSV, TSV or xlsx file. `columns` names the outcome's column, then the count's."""
    record = opened(source, None, sheet)
    table = record.tables[TALLY]
    (used,) = record.choices(TALLY, columns)
    if columns is None and used and len(used[0].sample) > 2 and record.forms() == [THROWS]:
        advice = f"Read it with read_rolls or, if it is a tally, {_choose(used[:2]).lower()}"
        raise table.which("This looks like a list of throws.", advice)
    if len(used) > 2:
        raise table.which("There is more than one column of counts.", _choose(used[:2]))
    return RecordedTally(record.read(TALLY, used))


def _choose(example: list[Column]) -> str:
    return f"Choose by heading or number, as in columns={[column.index + 1 for column in example] or '[…]'}."


def _named_faces(reading: Reading, size: int | None = None) -> Sequence[str]:
    """The known set of names that the first throws mostly show, if there is one."""
    seen = [face for roll in reading.rolls[:SAMPLE] for face in roll]
    if 2 * sum(isinstance(face, str) for face in seen) <= len(seen):
        return ()
    shown = set(chain.from_iterable(reading.rolls))
    best = max(KNOWN_FACES, key=lambda names: len(shown.intersection(names)))
    return best if size in (None, len(best)) else ()


def _numbered_faces(reading: Reading) -> range:
    """The faces of the usual die that these throws fit."""
    seen = Counter(chain.from_iterable(reading.rolls))
    size = _usual_size({face: times for face, times in seen.items() if face in range(USUAL_DICE[-1] + 1)})
    enough_to_tell = len(reading.rolls) >= 3 * size or mentions(reading.columns[0], "total")
    if len(reading.rolls[0]) == 1 and size > 6 and not seen[1] and enough_to_tell:
        raise DiceError(f"{reading.columns[0]} never shows a 1, so it may hold totals. Give its values with faces=.")
    return range(10) if size == 10 and seen[0] and not seen[10] else range(1, size + 1)


def _usual_size(seen: dict[int, int]) -> int:
    """The smallest usual die that fits all but a few high numbers, which are likely slips."""
    total = sum(seen.values())
    largest = min(size for size in USUAL_DICE if size >= max(seen, default=1))
    for size in USUAL_DICE:
        above = sum(times for face, times in seen.items() if face > size)
        if above <= total * (1 - size / largest) / 4 or (size == 6 and above == 1 and total > 3):
            break
    return size
