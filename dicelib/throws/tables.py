"""A sheet taken apart into titles, a heading, columns and rows of data."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from dicelib.text.errors import DiceError
from dicelib.text.words import listing, quoted
from dicelib.throws.cells import FaceReader, is_called, words_of
from dicelib.throws.files import SAMPLE, Row, Sheet

Columns = Sequence[str | int] | str | int | None
NO_HEADING: Row = (0, [])
_BETWEEN = re.compile(r" ?(?:[:=–—→]|->) ?| - |(?<=\w)-(?=\d)| (?=[-−]?\d)|(?<=\d) (?=\w$)")
_TYPED_LINE = re.compile(r"(?!\d{4}-\d\d-)(\d+ or \w+|\D*+)[-−–—→>:=+.s \d]*+\w?")  # perhaps a label, then numbers


@dataclass(frozen=True)
class Column:
    """One column: its place from 0, its heading, and the cells of its first rows."""

    index: int
    heading: str
    sample: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not blank."""
        return [cell for cell in self.sample if cell]

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether it has cells, and at least half of them pass the test."""
        return 2 * sum(bool(test(cell)) for cell in self.filled) >= len(self.filled) > 0

    @property
    def is_stray(self) -> bool:
        """Whether it has no heading, and nothing in most rows."""
        return not self.heading and 2 * len(self.filled) <= len(self.sample)

    @property
    def name(self) -> str:
        """Its heading, or else its number."""
        return self.heading or f"column {self.index + 1}"

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else self.name


class Table:
    """The rows below a heading, less those that are `no_data`, such as totals and remarks."""

    def __init__(self, sheet: Sheet, heading: Row, no_data: Callable[[Row], object]) -> None:
        self.sheet, self.heading, self._no_data = sheet, heading, no_data
        self.width = len(sheet.top[0][1]) + 1  # with a blank column beyond the last
        sample = [cells for _, cells in islice(self.rows([]), SAMPLE)]
        names = heading[1] + [""] * self.width
        self.every_column = [Column(i, names[i], [cells[i] for cells in sample]) for i in range(self.width)]
        self.columns = [column for column in self.every_column if column.heading or column.filled]
        if not sample:
            raise DiceError("It has a heading, but nothing that I can read below it.")

    def rows(self, aside: list[Row]) -> Iterator[Row]:
        """The rows of data, padded with blanks. Any other row but the heading is added to `aside`."""
        start, heading = self.heading
        for number, cells in self.sheet.rows():
            row = number, cells + [""] * (self.width - len(cells))
            if number > start and row[1][:-1] != heading and not self._no_data(row):
                yield row
            elif number != start:
                aside.append(row)

    def left_out(self, used: list[Column], aside: list[Row]) -> list[str]:
        """Notes on every column, row and sheet that was not read."""
        columns = [str(column) for column in self.columns if column not in used]
        return [*columns, *(row_note(row, self.sheet.line_is) for row in sorted(aside)), *self.sheet.left_out]

    def chosen(self, wanted: Columns) -> list[Column]:
        """The columns that a user named, by heading or by number from 1."""
        chosen: list[Column] = []
        for name in wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]:
            headed = [c for c in self.columns if isinstance(name, str) and words_of(c.name) == words_of(name)]
            found = headed or [c for c in self.columns if str(c.index + 1) == str(name).strip()]
            if not found or found[0] in chosen:
                raise self.which(f"You named {found[0]} twice." if found else f"There is no column {quoted(name)}.")
            chosen += found
        if not chosen:
            raise self.which("No columns were chosen.")
        return chosen

    def which(self, problem: str, advice: str = "") -> DiceError:
        """An error that lists the columns."""
        listed = [f"{c.index + 1} ({c.heading or 'starting ' + c.filled[0]:.30})" for c in self.columns[:15]]
        return DiceError(f"{problem} The columns are {listing(listed)}. {advice}".strip())


def row_note(row: Row, line_is: str = "Row") -> str:
    """A row in a list of what was left out."""
    start = next(filter(None, row[1]))
    return f"{line_is.lower()} {row[0]} ({start if len(start) <= 30 else start[:29].rstrip() + '…'})"


def left_out_clause(left_out: list[str]) -> str:
    """The end of a sentence that says what was read."""
    if len(left_out) > 12:
        left_out = [*left_out[:10], f"{len(left_out) - 10:,} more"]
    return f"left out {listing(left_out) or 'nothing'}"


def spread_out(sheet: Sheet) -> Sheet:
    """The sheet with a column for each number, if its lines are typed as '4 6', '1 = 8' or 'Count 7 11 9'."""

    def split(cells: list[str]) -> list[str]:
        line = " ".join(" ".join(cells).split())
        return _BETWEEN.split(line) if _TYPED_LINE.fullmatch(line) else [line]

    has_columns = any(any(cells[1:]) for _, cells in sheet.top)
    if has_columns or 2 * sum(len(split(cells)) > 1 for _, cells in sheet.top) <= len(sheet.top):
        return sheet
    return replace(sheet, lines=lambda: map(split, sheet.lines()))


def dice_table(sheet: Sheet, faces: FaceReader) -> Table:
    """A sheet of throws or counts as a table."""
    columns = list(zip(*(cells for _, cells in sheet.top), strict=True))
    heading = _heading(sheet.top, _data_places(columns, faces), faces)
    first_data = next(number for number, cells in sheet.top if any(map(faces.is_value, cells)))
    gaps = [i for i, column in enumerate(columns) if not any(column)]

    def no_data(row: Row) -> bool:
        number, cells = row
        if "".join(cells).isdigit():
            return False
        in_two_tables = any(any(cells[:gap]) and any(cells[gap:]) for gap in gaps)
        is_title = heading == NO_HEADING and number < first_data
        return is_title or _is_remark(cells, faces) or (is_summary(cells) and not in_two_tables)

    return Table(sheet, heading, no_data)


def _data_places(columns: list[tuple[str, ...]], faces: FaceReader) -> list[int]:
    """Where the columns are that have at least half as many values as the fullest."""
    values = [sum(map(faces.is_value, column)) for column in columns]
    if not any(values):
        raise DiceError("I found no numbers, and no faces that I know.")
    return [place for place, count in enumerate(values) if 2 * count >= max(values)]


def filled(cells: list[str]) -> int:
    """How many of the cells are not blank."""
    return sum(map(bool, cells))


def is_summary(cells: list[str]) -> bool:
    """Whether a row's first words are a label such as Total or Average."""
    return any(is_called(cell, "total_row", "other_summary") for cell in list(filter(None, cells))[:2])


def _is_remark(cells: list[str], faces: FaceReader) -> bool:
    """Whether a row is a few words by themselves, or gives units or a rule under the heading."""
    first, *rest = filter(None, cells)
    words = re.findall(r"[^\W\d]{2,}", first)
    if not rest and len(words) > 1:
        return not any(map(faces.is_value, [first.split()[0], *words]))
    return all(re.fullmatch(r"[(\[]\D*[)\]]|[-–—=]+", cell) for cell in (first, *rest))


def _heading(top: list[Row], data: list[int], faces: FaceReader) -> Row:
    """Of the rows of words above the data, the one with most familiar headings, then most cells, then the last."""

    def is_words(cells: list[str]) -> bool:
        label, *rest = filter(None, cells)
        numbers_dice = len(rest) > 1 and rest == [str(i + 1) for i in range(len(rest))]  # Throw, 1, 2
        if numbers_dice and is_called(label, "turn", "serial", "die", "who_or_when"):
            return True
        return any(is_called(cell, "count") for cell in rest[:1]) or not any(faces.is_value(cells[i]) for i in data)

    def likeness(row: Row) -> tuple[int, int, int]:
        kinds = ("die", "colour", "result", "total", "outcome", "count", "serial", "turn")
        familiar = sum(is_called(cell.rstrip(" 0123456789"), *kinds) for cell in row[1])
        return familiar, len(set(filter(None, row[1]))), row[0]

    above = takewhile(lambda row: is_words(row[1]) or not all(faces.is_value(row[1][i]) for i in data), top)
    wide = [row for row in above if is_words(row[1]) and filled(row[1]) >= min(2, len(data))]
    return max(wide, key=likeness, default=NO_HEADING)
