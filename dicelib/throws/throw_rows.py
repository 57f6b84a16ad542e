"""A table with one throw on each row."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from operator import itemgetter
from statistics import median_low
from typing import Any

from dicelib.text.errors import DiceError
from dicelib.text.words import counted, quoted
from dicelib.throws.cells import FaceReader, integer, mentions
from dicelib.throws.files import Row
from dicelib.throws.tables import Column, Table

Roll = tuple[Any, ...]


def dice_columns(columns: list[Column], faces: FaceReader) -> list[list[Column]]:
    """Each sensible choice of columns, likeliest first: just one, if there is no doubt."""
    full = [c for c in columns if c.mostly(faces.dice) and not c.is_stray]
    columns = [c for c in full if not mentions(c.heading, "who_or_when", "total", "from_dice")]
    if columns and len(full) > 1 and _counts_rows(columns[0]):
        if not _may_be_a_die(columns[0], full[-1]):
            columns = columns[1:]
        elif doubts := _with_and_without_first(columns):
            return doubts
    columns = [c for c in columns if not _is_worked_out(c, columns, faces)]
    return _likeliest(columns, faces) if columns else _last_resort(full)


def _names_a_die(column: Column) -> bool:
    return mentions(column.heading, "die", "colour")


def _counts_rows(column: Column) -> bool:
    """Whether it runs 1, 2, 3, … (from any start, and perhaps starting again), and is not headed as a die."""
    numbers = [integer(cell.rstrip(".):")) for cell in column.filled]
    rises = [a is not None and b == a + 1 for a, b in pairwise(numbers)]
    return not _names_a_die(column) and (all(rises) or (len(rises) >= 9 and sum(rises) >= 0.75 * len(rises)))


def _may_be_a_die(first: Column, last: Column) -> bool:
    """Whether such a run may be chance. It is not if it is headed as throws, or is alone in having no heading."""
    is_labelled = mentions(first.heading, "serial", "turn") or (last.heading and not first.heading)
    return not is_labelled and (len(first.sample) <= 3 or set(first.sample) <= set("23456"))


def _with_and_without_first(columns: list[Column]) -> list[list[Column]]:
    """Both choices, likeliest first, if the first column's run is long enough, or starts low enough, to be doubted."""
    run, rest = columns[0].sample, columns[1:]
    if rest and len(run) > 3:
        return [columns, rest]
    return [rest, columns] if rest and run[:2] in (["0", "1"], ["1", "2"]) else []


def _likeliest(columns: list[Column], faces: FaceReader) -> list[list[Column]]:
    """Columns that are headed as dice or results, or else that look alike, come first. Any other raises a doubt."""
    if sure := _headed(columns):  # then a column called Throw numbers the throws, even if not in order
        columns = [c for c in columns if c in sure or _headed([c]) or not mentions(c.heading, "serial", "turn")]
    sure = sure or [c for c in columns if not _is_unlike(c, columns, faces)] or columns[-1:]
    return [columns] if sure == columns else [sure, columns]


def _headed(columns: list[Column]) -> list[Column]:
    """Those that are headed as dice, or else as results. In Die, Result and in Blue, Wooden, one such word is none."""
    dice = [column for column in columns if _names_a_die(column)]
    results = [column for column in columns if mentions(column.heading, "result")]
    return results if len(dice) == 1 and (results or mentions(dice[0].heading, "colour")) else dice or results


def _last_resort(columns: list[Column]) -> list[list[Column]]:
    """With no plain dice, the columns Smaller die and Larger die, or else any one column of totals."""
    ranked = [column for column in columns if _names_a_die(column) and mentions(column.heading, "from_dice")]
    return [ranked] if len(ranked) > 1 else [[column] for column in columns if mentions(column.heading, "total")]


def _numbers(column: Column, columns: list[Column], faces: FaceReader) -> list[tuple[int, list[int]]]:
    """Row by row, the number in this column and those in the others."""
    others = [other for other in columns[:25] if other is not column]
    rows = [
        (faces.dice(cell), [f for c in others for f in faces.dice(c.sample[i])]) for i, cell in enumerate(column.sample)
    ]
    return [(own[0], rest) for own, rest in rows if own and rest and all(isinstance(f, int) for f in (*own, *rest))]


def _is_worked_out(column: Column, columns: list[Column], faces: FaceReader) -> bool:
    """Whether the column is the total of the others (allowing a few slips), or always their highest or lowest."""
    rows = [] if _names_a_die(column) else [row for row in _numbers(column, columns, faces) if len(row[1]) > 1]
    totals = [own for own, rest in rows if own == sum(rest)]
    if len(totals) >= 0.75 * len(column.sample) and (len(totals) > 2 or max(totals) > 6):
        return True
    varied = sum(min(rest) < max(rest) for _, rest in rows)
    return varied >= 12 and any(all(own == pick(rest) for own, rest in rows) for pick in (max, min))


def _is_unlike(column: Column, columns: list[Column], faces: FaceReader) -> bool:
    """Whether the column is sorted, as a group's number is, or much higher than the rest, as an age is."""
    rows = _numbers(column, columns, faces)
    own = [number for number, _ in rows]
    highest = max([6, *(max(rest) for _, rest in rows)])
    too_high = faces.labels is None and len(own) > 2 and 2 * sum(number > highest for number in own) > len(own)
    beside = [rest[0] for _, rest in rows]
    return too_high or (len(own) >= 10 and own == sorted(own) and beside != sorted(beside))


def read_throws(table: Table, used: list[Column], faces: FaceReader) -> tuple[list[Roll], Sequence[int], list[str]]:
    """The throws in these columns, the number of each one's row, and notes on what was left out."""
    sizes = [_dice_in_a_cell(column, faces) for column in used]
    beyond = table.every_column[max(column.index for column in used) + 1]
    pick = itemgetter(*(column.index for column in used), beyond.index if beyond.is_stray else -1)

    @lru_cache(maxsize=2**16)  # so that equal throws share one tuple
    def roll_in(picked: tuple[str, ...]) -> Roll:
        *cells, extra = picked
        if not any(cells):
            return ()
        if faces.dice(extra):
            raise DiceError(f"Row {number} has an extra value, {quoted(extra)}.")
        for cell, column, size in zip(cells, used, sizes, strict=True):
            if len(faces.dice(cell)) != size:
                raise DiceError(f"Row {number} {_fault(cell, column, len(faces.dice(cell)), size)}")
        return tuple(chain(*map(faces.dice, cells)))

    rolls, numbers, blank = [], array("I"), 0
    aside: list[Row] = []
    for number, cells in table.rows(aside):
        if roll := roll_in(pick(cells)):
            rolls.append(roll)
            numbers.append(number)
        else:
            blank += 1
    if not rolls:
        raise table.which(f"There is nothing in {used[0]}.")
    blanks = [f"{counted(blank, 'row')} with nothing in {used[0]}"] if blank else []
    return rolls, numbers, table.left_out(used, aside) + blanks


def _dice_in_a_cell(column: Column, faces: FaceReader) -> int:
    return median_low([len(dice) for dice in map(faces.dice, column.filled) if dice] or [1])


def _fault(cell: str, column: Column, found: int, wanted: int) -> str:
    if not cell:
        return f"is short: it has nothing in {column}. Correct it or, if each column is a run of its own, choose one."
    if re.match(r"\d{4}-\d\d-\d\d|\d+-[A-Z][a-z]{2}$", cell):
        return f"has the date {quoted(cell[:10])} in {column}. Spreadsheets turn 4-6 into a date; type 4 6 instead."
    if found:
        return f"has {quoted(cell)} in {column}: {counted(found, 'die')}, where the other rows have {wanted}."
    return f"has {quoted(cell)} in {column}, which is not a face of a die. Correct or remove that row."
