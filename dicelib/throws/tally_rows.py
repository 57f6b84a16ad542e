"""A table with a count for each outcome."""

import re
from dataclasses import replace
from operator import itemgetter
from typing import Any

from dicelib.text.errors import DiceError
from dicelib.text.words import quoted
from dicelib.throws.cells import FaceReader, count_in, in_order, is_called, is_count, mentions, number_in, outcome_in
from dicelib.throws.files import SAMPLE, Row, Sheet
from dicelib.throws.tables import Column, Table, filled, is_summary, row_note

_MARKS_OR_SHARE = re.compile(r"[|/\\ 卌]*|[Il ]+|.*%|0[.,]\d*[1-9]\d*")


def lists_outcomes(column: Column) -> bool:
    """Whether a column could be a tally's first: each outcome once, by name or in order, and no heading against it."""
    if len(set(column.filled)) < len(column.filled) or mentions(column.heading, "turn", "who_or_when"):
        return False
    numbers = [number for number in map(number_in, column.filled) if number is not None]
    is_ordered = len(numbers) > 2 and (numbers == sorted(numbers) or in_order(sorted(column.filled)))
    return is_ordered or not column.mostly(lambda cell: cell[0].isdigit())


def runs_across(sheet: Sheet, faces: FaceReader) -> bool:
    """Whether the sheet is a row of outcomes above a row of counts, or above labelled rows of counts."""
    rows = [cells for _, cells in sheet.top if filled(cells) > 1]
    if len(rows) < 2 or len(sheet.top) == SAMPLE:
        return False
    outcomes, (label, *counts) = list(filter(None, rows[0])), filter(None, rows[1])
    if not is_count(label):
        labelled = in_order(rows[0][1:4]) and not faces.is_value(rows[0][0]) and not is_called(rows[0][0], "turn")
        return any(map(is_count, counts)) and (is_called(label, "count") or labelled)
    named_faces = all(faces.dice(cell) and number_in(cell) is None for cell in outcomes)
    return len(rows) == 2 and (named_faces or in_order(outcomes[:-1]))


def turned(sheet: Sheet) -> Sheet:
    """The sheet with its rows as columns, apart from its titles and a total that stands alone."""
    if len(sheet.top) == SAMPLE:
        raise DiceError(f"A tally across the page must have fewer than {SAMPLE} rows.")
    wide = [row for row in sheet.top if filled(row[1]) > (2 if is_summary(row[1]) else 1)] or sheet.top
    totals = [row for row in sheet.top if row not in wide and is_summary(row[1])]
    titles = tuple(row_note(row) for row in sheet.top if row not in wide + totals)
    lines = list(map(list, zip(*map(itemgetter(1), wide), strict=True)))
    if any(lines[0]) and not lines[0][0]:  # the corner, above a label
        lines[0][0] = "Outcome"
    lines += [[" ".join(cells)] for _, cells in totals]
    return replace(sheet, lines=lambda: lines, left_out=titles + sheet.left_out, line_is="Column")


def tally_columns(table: Table) -> list[Column]:
    """The outcome's column, then each column of counts; or nothing, if that cannot be told."""
    columns = [column for column in table.columns if column.filled and not _is_an_extra(column)]
    if len(columns) > 2 and _numbers_the_rows(*columns[:2]):
        columns = columns[1:]
    counts = _count_columns(columns)
    rest = [column for column in columns if column not in counts]
    if not counts or not rest:
        return []
    before = [column for column in rest if column.index < counts[0].index]
    return [before[-1] if before else rest[0], *counts]


def _is_an_extra(column: Column) -> bool:
    """Whether it holds tally marks, shares, expected counts or odd notes."""
    is_a_note = column.is_stray and column.index > 1
    return is_a_note or mentions(column.heading, "from_counts") or column.mostly(_MARKS_OR_SHARE.fullmatch)


def _count_columns(columns: list[Column]) -> list[Column]:
    """Those that are headed as counts, or else all the numbers after the first column, but for their total."""
    counts = [c for c in columns if mentions(c.heading, "count") and any(map(is_count, c.sample))]
    if len(counts) > 1 and counts[0] is columns[0]:  # Number of sixes, Number of throws
        counts = counts[1:]
    counts = counts or [column for column in columns[1:] if column.mostly(is_count)]
    return counts[:-1] if len(counts) > 2 and mentions(counts[-1].heading, "total") else counts


def _numbers_the_rows(first: Column, second: Column) -> bool:
    if not in_order(first.sample) or is_called(first.heading, "outcome", "result", "total"):
        return False
    return is_called(second.heading, "outcome", "result") or in_order(second.sample) or not second.mostly(is_count)


def read_counts(table: Table, outcomes: Column, column: Column) -> tuple[dict[Any, int], dict[Any, str], list[Row]]:
    """Each outcome's count in one column, where each outcome stands, and the rows that were left out."""
    counts: dict[Any, int] = {}
    places: dict[Any, str] = {}
    aside: list[Row] = []
    numbered = _are_numbers(outcomes)
    for number, cells in table.rows(aside):
        where, name, cell = f"{table.sheet.line_is} {number}", cells[outcomes.index], cells[column.index]
        if is_summary([name]) or (not name and (not cell or count_in(cell) == sum(counts.values()))):
            aside += [(number, [name or "Total", cell])] if cell else []
        elif (outcome := _outcome(where, name, numbered)) in counts:
            raise DiceError(f"{where} lists {quoted(name)} again. A tally lists each outcome once.")
        else:
            counts[outcome] = _count(where, cells, column, table.every_column[column.index + 1])
            places[outcome] = where
    for number, cells in aside:
        if number > table.heading[0] and is_summary(cells):
            _check_total(cells, column, sum(counts.values()))
        elif not numbered and number > table.heading[0] > 0 and re.fullmatch(r"[\w ,'-]{1,25}", "".join(cells)):
            _count(f"{table.sheet.line_is} {number}", cells, column, column)  # no remark, but a name with no count
    return counts, places, aside


def _are_numbers(outcomes: Column) -> bool:
    in_words = outcomes.mostly(str.isalpha) and None in map(number_in, outcomes.filled)  # six, not six
    return not in_words and outcomes.mostly(lambda cell: number_in(cell) is not None)


def _outcome(where: str, name: str, numbered: bool) -> int | str:
    if not name or (numbered and number_in(name) is None and not name.lower().startswith("not ")):
        wanted = "a whole number, like the others" if numbered else "a name"
        raise DiceError(f"{where} has {quoted(name)} as its outcome. Give {wanted}.")
    return name.casefold() if name.isalpha() and not numbered else outcome_in(name)


def _count(where: str, cells: list[str], column: Column, beyond: Column) -> int:
    cell, next_cell = cells[column.index], cells[beyond.index]
    count = count_in(cell)
    if count is None or count < 0:
        raise DiceError(f"{where} has the count {quoted(cell)}. Give a whole number (0 for none), or remove it.")
    unexpected = not beyond.heading and (beyond.is_stray or column.heading or next_cell.startswith("0"))
    if unexpected and re.fullmatch(r"\d{3}", next_cell):
        raise DiceError(f"{where} has a count split in two, {cell},{next_cell}. Write it as {cell}{next_cell}.")
    if beyond.is_stray and is_count(next_cell):
        raise DiceError(f"{where} has an extra value, {quoted(next_cell)}. Correct or remove it.")
    return count


def _check_total(cells: list[str], column: Column, total: int) -> None:
    """A total stands under its counts, or is the only number on its row."""
    numbers = [number for cell in cells for number in re.findall(r"\d(?:[\d,.'’ ]*\d)?", cell)]
    stated = count_in(numbers[0] if len(numbers) == 1 else "".join(cells[column.index : column.index + 1]))
    if stated not in (None, total) and any(is_called(cell, "total_row") for cell in cells):
        raise DiceError(f"The total is given as {stated:,}, but the counts in {column} add up to {total:,}.")
