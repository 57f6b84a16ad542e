"""The ways in which a table of throws or counts can be read. Which dice they came from is not judged here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dicelib.maths.dice import read_faces
from dicelib.maths.distribution import Distribution
from dicelib.text.errors import DiceError, one_of
from dicelib.text.words import counted, listing
from dicelib.throws.cells import FaceReader, count_in, in_order, is_called, mentions, number_in
from dicelib.throws.files import Sheet, Source, contents, one_sheet, sheets_in
from dicelib.throws.tables import Column, Columns, dice_table, left_out_clause, spread_out
from dicelib.throws.tally_rows import lists_outcomes, read_counts, runs_across, tally_columns, turned
from dicelib.throws.throw_rows import Roll, dice_columns, read_throws

THROWS, TALLY = "throws", "tally"
USUAL_DICE = (6, 8, 10, 12, 20)
Faces = int | Iterable[Any] | None


@dataclass(frozen=True)
class Reading:
    """One way to read a table: as `rolls` with their `row_numbers`, or as `tallies` under their headings."""

    form: str
    columns: list[str]
    left_out: list[str]
    rolls: Sequence[Roll] = ()
    row_numbers: Sequence[int] = ()
    tallies: dict[str, Distribution] = field(default_factory=dict)
    places: dict[Any, str] = field(default_factory=dict)  # where each outcome of a tally stands

    def describe(self) -> str:
        """What was read and what was left out, in a sentence."""
        if self.form == THROWS:
            kind = "value" if len(self.rolls[0]) == 1 else "die"
            read = f"{counted(len(self.rolls), 'throw')}, with {counted(len(self.rolls[0]), kind)} in each,"
        else:
            totals = listing([f"{tally.total:,}" for tally in self.tallies.values()])
            read = f"a tally of {totals}" if len(self.tallies) == 1 else f"tallies of {totals}"
        return f"Read {read} from {listing(self.columns)}; {left_out_clause(self.left_out)}."


class Record:
    """A sheet of throws or counts, with a table for reading it as each. `across` says which way a tally runs."""

    def __init__(self, sheet: Sheet, faces: FaceReader, across: bool | None = None) -> None:
        sheet = spread_out(sheet)
        self.faces = faces
        self.across = runs_across(sheet, faces) if across is None else across
        table = dice_table(sheet, faces)
        self.tables = {THROWS: table, TALLY: dice_table(turned(sheet), faces) if self.across else table}
        self.tally = tally_columns(self.tables[TALLY])

    def forms(self, columns: Columns = None) -> list[str]:
        """The forms that the sheet may have, or that these columns of it may, likeliest first."""
        table = self.tables[TALLY]
        if columns is not None:
            return [TALLY] if self.across else _forms_of(table.chosen(columns))
        if not self.tally:
            return [TALLY] if any(is_called(column.heading, "count") for column in table.columns) else [THROWS]
        if self.across:  # below Name, 1, 2, 3 may be each pupil's counts, or three throws
            return [TALLY] if len(self.tally) == 2 or _names_outcomes(self.tally[0]) else [TALLY, THROWS]
        return [THROWS, TALLY] if self._tally_beside_throws() else _forms_of(self.tally)

    def choices(self, form: str, columns: Columns = None) -> list[list[Column]]:
        """The columns that the user named, or else each choice of them that suits this form, likeliest first."""
        if columns is not None:
            return [self.tables[form].chosen(columns)]
        if form == TALLY:
            return [self.tally]
        beside = self._tally_beside_throws()
        return dice_columns([column for column in self.tables[THROWS].columns if column not in beside], self.faces)

    def _tally_beside_throws(self) -> list[Column]:
        """The columns of a headed tally, if a longer column of dice stands beside it."""
        if self.across or not self.tally or not mentions(self.tally[1].heading, "count"):
            return []
        others = (c for c in self.tables[THROWS].columns if c not in self.tally and c.mostly(self.faces.dice))
        return self.tally if any(len(column.filled) > len(self.tally[0].filled) + 1 for column in others) else []

    def read(self, form: str, used: list[Column]) -> Reading:
        """The throws in these columns, or the tallies: the outcome's column first, then those of the counts."""
        table = self.tables[form]
        if form == THROWS:
            rolls, numbers, left_out = read_throws(table, used, self.faces)
            return Reading(THROWS, [column.name for column in used], left_out, rolls, numbers)
        if len(used) < 2:
            advice = "Counts must be numbers, not tally marks. If need be, head their column Count."
            raise table.which("A tally needs two columns: the outcome, then its count.", advice)
        tallies = {}
        for column in used[1:]:
            counts, places, aside = read_counts(table, used[0], column)
            if not any(counts.values()):
                raise DiceError(f"Every count in {column} is 0.")
            name = f"{column.name} (column {column.index + 1})" if column.name in tallies else column.name
            tallies[name] = Distribution(counts, used[0].heading or "Outcome", f"A tally, from {used[0]} and {column}")
        return Reading(TALLY, [used[0].name, *tallies], table.left_out(used, aside), tallies=tallies, places=places)


def _names_outcomes(column: Column) -> bool:
    return is_called(column.heading, "outcome", "result", "total")


def _forms_of(columns: list[Column]) -> list[str]:
    """The headings settle it, if they can."""
    if len(columns) < 2:
        return [THROWS]
    outcomes, counts, *more = columns
    if mentions(counts.heading, "count") or (_names_outcomes(outcomes) and in_order(outcomes.filled)):
        return [TALLY]
    if not lists_outcomes(outcomes) or mentions(counts.heading, "die", "result"):
        return [THROWS]
    return _forms_by_size(outcomes, [count_in(cell) or 0 for cell in counts.filled], bool(more))


def _forms_by_size(outcomes: Column, numbers: list[int], more: bool) -> list[str]:
    """Numbers that are too high for the dice are likely to be counts. `more` says that other columns follow."""
    if 4 * sum(number in range(1, 7) for number in numbers) >= 3 * len(numbers):
        could_be_counts = not more and sum(number_in(cell) is not None for cell in outcomes.filled) in (0, 6)
        return [THROWS, TALLY] if could_be_counts else [THROWS]
    if max(numbers) > USUAL_DICE[-1]:
        return [TALLY]
    fits_a_die = len(numbers) in (2, 3, 4, *USUAL_DICE) or outcomes.filled[0] != "1"
    return [TALLY, THROWS] if fits_a_die else [THROWS, TALLY]


def opened(source: Source, faces: Faces, sheet: str | None) -> Record:
    """A file's sheet of data."""
    reader = FaceReader(None if faces is None else read_faces(faces))
    return Record(one_sheet(sheets_in(contents(source)), sheet, reader.is_value, "sheet="), reader)


def readings(
    source: Source, faces: Faces = None, columns: Columns = None, sheet: str | None = None, form: str | None = None
) -> list[Reading]:
    """The sensible readings, likeliest first: just one, when the data are plain. `form` is 'throws' or 'tally'."""
    record = opened(source, faces, sheet)
    forms = record.forms(columns) if form is None else [one_of(form, (THROWS, TALLY), "form")]
    ways = [(each, used) for each in forms for used in record.choices(each, columns)]
    if not ways:
        raise record.tables[THROWS].which("I found no column of dice.", "Choose by heading or number, with columns=.")
    found = [record.read(*ways[0])]  # a slip here is an error, and no reason to try another way
    for way in ways[1:]:
        with suppress(DiceError):
            found.append(record.read(*way))
    return found
