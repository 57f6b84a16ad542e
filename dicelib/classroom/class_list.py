"""Reading a class list. The headings that it knows are in throws/headings.toml."""

import re
from collections import Counter
from itertools import chain, product, zip_longest
from pathlib import Path

from dicelib.practice.learners import same_person, tidy
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, listing
from dicelib.throws.cells import is_called, mentions, pattern_for, words_of
from dicelib.throws.files import Row, Sheet, contents, one_sheet, sheets_in
from dicelib.throws.tables import NO_HEADING, Column, Table, left_out_clause, row_note

_NOT_A_NAME = re.compile(r"[\W\d_]*|\S+@\S+|[A-Z]{0,3}\d+\w{0,3}|[MFX]")
_BULLET = re.compile(r"^(?:\d+[.)]|[•*-])\s+")
_NAMES = ("first_name", "last_name", "whole_name")
_CHOOSE = "Head the names Name, or choose with --column. Give it twice to join two columns."


class ClassList(list[str]):
    """Pupils' names. `columns` says where they were found, and `left_out` what else the file held."""

    def __init__(self, names: list[str], table: Table, used: list[Column], aside: list[Row]) -> None:
        super().__init__(names)
        self.columns = list(map(str, used))
        self.left_out = table.left_out(used, aside)
        self._table = table

    def describe(self) -> str:
        """Every name that was read, what was left out, and anything to check."""
        read = f"Read {counted(len(self), 'name')} from {listing(self.columns)}; {left_out_clause(self.left_out)}."
        lines = [read, "; ".join(self) + "."]
        if self._table.heading == NO_HEADING:
            lines.append(
                f"I found no heading, so {self[0]} is the first pupil. If that is a heading, change it to Name."
            )
        lines += [f"{name} is taken for {times} pupils." for name, times in Counter(self).items() if times > 1]
        if self._table.sheet.encoding == "cp1252":
            lines.append("If any name is misspelt, save the list as “CSV UTF-8” or .xlsx.")
        return "\n".join(lines)


def read_class(path: Path, columns: list[str] | None = None, sheet: str | None = None) -> ClassList:
    """The names in a class list: one to a line, or a spreadsheet with a name column or two."""
    data = contents(path)
    try:
        table = _table(one_sheet(sheets_in(data), sheet, _is_like_a_name, "--sheet"), columns or [])
        if columns:
            return _names(table, [table.chosen(columns)])
        return _names(table, _headed_blocks(table) if table.heading != NO_HEADING else [_unheaded_block(table)])
    except DiceError as error:
        raise DiceError(f"{path}: {error}") from None


def _is_like_a_name(cell: str) -> bool:
    """Whether a cell could be a name, and not a sentence or a number."""
    is_a_sentence = cell[0].isupper() and any(word.islower() for word in cell.split())
    return not is_a_sentence and not _NOT_A_NAME.fullmatch(cell)


def _heads(cell: str, *kinds: str) -> bool:
    """Whether a cell is such a heading, perhaps after a word such as Pupil's."""
    return bool(re.fullmatch(f"({pattern_for('whose')} )?{pattern_for(*kinds)}", words_of(cell)))


def _table(sheet: Sheet, columns: list[str]) -> Table:
    """The sheet without its titles, totals, staff and closing remarks."""
    wanted = {words_of(column) for column in columns if not column.isdecimal()}
    heading = _known_heading(sheet.top, wanted) or _likely_heading(sheet.top)
    body = dict(row for row in sheet.rows() if row[0] > heading[0])
    plain = [number for number, cells in body.items() if not _is_remark(cells)]
    if 3 * len(plain) < len(body):  # most look alike, as numbers do, so all stay
        plain = list(body)

    def no_pupil(row: Row) -> bool:
        number, cells = row
        is_title_or_footer = number > plain[-1] or (number < plain[0] and heading == NO_HEADING)
        return is_title_or_footer or _is_staff_or_summary(cells, heading[1])

    return Table(sheet, heading, no_pupil)


def _is_staff_or_summary(cells: list[str], headings: list[str]) -> bool:
    first = list(filter(None, cells))[:2]
    is_staff = any(is_called(head, "role") and is_called(cells[i], "staff") for i, head in enumerate(headings))
    return is_staff or is_called(first[0], "no_pupil") or is_called(" ".join(first), "no_pupil")


def _is_remark(cells: list[str]) -> bool:
    """Whether a row is a few words by themselves, such as 'Class 7B' or 'Printed: 1 May'."""
    first, *rest = filter(None, cells)
    return not rest and (":" in first or mentions(_BULLET.sub("", first), "title"))


def _known_heading(top: list[Row], wanted: set[str]) -> Row | None:
    """The first row that has the wanted headings, or else heads the names. A row of First and Last may divide it."""
    if wanted:
        return next((row for row in top[:20] if wanted <= set(map(words_of, row[1]))), None)
    for row, below in zip_longest(top[:20], top[1:21]):
        if _heads_names(row[1], below and below[1]):
            halves = (any(_heads(cell, half, f"{half}_name") for cell in below[1]) for half in ("first", "last"))
            return below if below and all(halves) else row
    return None


def _likely_heading(top: list[Row]) -> Row:
    """The first row, if it is words above numbers, or has a familiar heading that is not repeated below it."""
    first, *rest = [row for row in top if not _is_remark(row[1])] or top

    def heads_its_column(index: int) -> bool:
        cell = first[1][index]
        column = [cells[index] for _, cells in rest if cells[index]]
        over_numbers = column and not _NOT_A_NAME.fullmatch(cell) and all(map(_NOT_A_NAME.fullmatch, column))
        return bool(over_numbers) or (mentions(cell, "other_heading") and cell not in column)

    has_columns = sum(map(bool, first[1])) > 1
    heads_one = has_columns and any(map(heads_its_column, range(len(first[1]))))
    return first if heads_one or is_called(first[1][0], "child") else NO_HEADING


def _heads_names(cells: list[str], below: list[str] | None) -> bool:
    """Student is no heading where it is a role, with other roles below it."""
    if {"first", "last"} <= set(map(words_of, cells)) or any(_heads(cell, *_NAMES) for cell in cells):
        return True
    people = [i for i, cell in enumerate(cells) if is_called(cell, "person")]
    return any(below and not _is_role(below[i]) for i in people)


def _headed_blocks(table: Table) -> list[list[Column]]:
    """The columns of a name, and those of any further block under the same headings."""
    block = _name_columns(table)
    beside = table.every_column[block[0].index + 1]
    if len(block) == 1 and not beside.heading and not beside.is_stray and not beside.mostly(_NOT_A_NAME.fullmatch):
        return [_one_name(table, [block[0], beside])]  # a heading merged over two columns
    repeats = [[c for c in table.columns if words_of(c.heading) == words_of(part.heading)] for part in block]
    return [list(columns) for columns in zip(*repeats, strict=False)]


def _name_columns(table: Table) -> list[Column]:
    def headed(*kinds: str) -> list[Column]:
        return [c for c in table.columns if _heads(c.heading, *kinds)][:1]

    first = headed("first_name", "first")
    last = headed("last_name", "last")
    whole = headed("whole_name") or [c for c in headed("person", "child") if not c.mostly(_NOT_A_NAME.fullmatch)]
    if (first and last) or not whole:
        if not first + last:
            raise table.which("I cannot tell which column has the names.", _CHOOSE)
        return first + last
    for part in first + last:  # Vorname beside Name, or Name beside Surname: is it there already?
        rows = list(zip(part.sample, whole[0].sample, strict=True))
        if 2 * sum(set(cell.split()) < set(name.replace(",", " ").split()) for cell, name in rows) < len(rows):
            return first + whole + last
    return whole


def _unheaded_block(table: Table) -> list[Column]:
    """The one or two columns that can be names. A first row that is unlike the rest may be a title or a heading."""
    first, *rest = table.rows([])
    if len(rest) > 1:
        gap_below = rest[0][0] > first[0] + 1 and rest[-1][0] - rest[0][0] == len(rest) - 1
        narrower = all(sum(map(bool, cells)) > 1 for _, cells in rest)
        one_word = " " not in "".join(first[1]) and all(" " in "".join(cells) for _, cells in rest)
        if sum(map(bool, first[1])) == 1 and (gap_below or narrower or one_word):
            advice = "Put the heading Name just above the first pupil."
            raise DiceError(f"I cannot tell whether {row_note(first)} is a title or a pupil. {advice}")
    wordy = [c for c in table.columns if not c.mostly(_NOT_A_NAME.fullmatch) and not c.mostly(_is_role)]
    return table.columns if len(table.columns) == 1 else _one_name(table, wordy)


def _is_role(cell: str) -> bool:
    return is_called(cell, "person", "staff")


def _one_name(table: Table, columns: list[Column]) -> list[Column]:
    """Two columns of whole names, or two with a gap between, may be two lists and not the halves of one."""
    if not 1 <= len(columns) <= 2:
        raise table.which("I cannot tell which column has the names.", _CHOOSE)
    apart = columns[-1].index > columns[0].index + 1
    if len(columns) == 2 and (apart or all(column.mostly(lambda cell: " " in cell) for column in columns)):
        raise table.which(f"I cannot tell whether {columns[0]} and {columns[1]} are two lists.", _CHOOSE)
    return columns


def _names(table: Table, blocks: list[list[Column]]) -> ClassList:
    """A name that comes again is the same pupil if it has the same ID or address, or if the list is of attendance."""
    identity = [column for column in table.columns if mentions(column.heading, "identity")]
    is_a_log = any(mentions(column.heading, "attendance") for column in table.columns)
    aside: list[Row] = []
    rows = list(table.rows(aside))
    used = list(chain(*blocks))
    names = []
    seen = set()
    for block, (number, cells) in product(blocks, rows):
        if not any(cells[column.index] for column in used):
            raise DiceError(f"Row {number} has no name. Add one, or remove the row.")
        name = _name_in(cells, block, table)
        who = (same_person(name), *(cells[column.index].casefold() for column in identity))
        if who in seen and (is_a_log or any(who[1:])):
            aside.append((number, [f"{name} again"]))
        elif name:
            names.append(name)
            seen.add(who)
    return ClassList(names, table, used, aside)


def _name_in(cells: list[str], block: list[Column], table: Table) -> str:
    """In a text file with one heading, a name such as Smith, Al has been split at its comma."""
    was_split = len(table.columns) == 2 and block[0].heading and not block[-1].heading and not table.sheet.name
    parts = filter(None, (cells[column.index] for column in block))
    return tidy(_BULLET.sub("", (", " if was_split else " ").join(parts)))
