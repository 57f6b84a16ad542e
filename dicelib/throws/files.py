"""A CSV, TSV or xlsx file, however it was saved, as sheets of numbered rows of text."""

import csv
import io
import os
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from dicelib.text.decoding import decoded
from dicelib.text.errors import DiceError
from dicelib.text.words import listing, quoted

MOST_BYTES = 50 * 10**6
MOST_CELLS = 30 * 10**6
MOST_COLUMNS = 2000
SAMPLE = 400  # how many rows a layout is judged by
Source = str | os.PathLike[str] | IO[bytes] | IO[str]
Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells

_NOT_TEXT = re.compile(r"\A(%PDF|{\\rtf)|[\0-\x08\x0e-\x1f]")
_SAVE_AGAIN = "That is not a text file that I can read. Save it as “CSV UTF-8” or .xlsx, with no password."
# A Strict Open XML workbook differs from the usual kind, which openpyxl reads, in its namespaces.
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")


@dataclass(frozen=True)
class Sheet:
    """Lines of cells. A text is split afresh at each reading, since split rows fill many times the memory."""

    lines: Callable[[], Iterable[list[str]]]
    name: str = ""  # a workbook's sheets have one
    visible: bool = True
    encoding: str = ""
    left_out: tuple[str, ...] = ()
    line_is: str = "Row"  # or Column, once the sheet is turned

    def rows(self) -> Iterator[Row]:
        """The rows that are not blank, with their cells tidied. They may differ in length."""
        number = 0
        try:
            for number, cells in enumerate(self.lines(), 1):
                if "".join(cells).isdigit():  # most rows of a large file: there is nothing to tidy
                    yield number, cells
                elif any(tidied := list(map(_tidied, cells))):
                    yield number, tidied
        except csv.Error:
            fault = "a quotation mark that is not closed at the end of its cell, or a cell that is too long to read"
            raise DiceError(f"Row {number + 1} has {fault}. Correct it.") from None

    @cached_property
    def top(self) -> list[Row]:
        """The first rows, padded to one length."""
        rows = list(islice(self.rows(), SAMPLE))
        width = max((len(cells) for _, cells in rows), default=0)
        if width > MOST_COLUMNS:
            raise DiceError(f"That has {width:,} columns, and I can read {MOST_COLUMNS:,}. Write it down the page.")
        return [(number, cells + [""] * (width - len(cells))) for number, cells in rows]

    def has(self, is_data: Callable[[str], object]) -> bool:
        """Whether any cell in the first rows is data."""
        return any(is_data(cell) for _, cells in self.top for cell in cells if cell)

    def __str__(self) -> str:
        return f"the {'sheet' if self.visible else 'hidden sheet'} {self.name!r}"


@lru_cache(maxsize=4096)
def _tidied(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", cell)).split())


def contents(source: Source) -> bytes | str:
    """What is in a file or an open stream, up to just past the limit."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return file.read(MOST_BYTES + 1)
        return source.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise DiceError(f"There is no file called {str(source)[:200]!r}. Check its name and folder.") from None
    except UnicodeDecodeError:
        raise DiceError("That file was opened as text, in the wrong encoding. Give its name instead.") from None
    except AttributeError:
        raise DiceError(f"Give the name of a file, such as 'class.csv', not {quoted(source)}.") from None
    except (OSError, ValueError) as error:
        raise DiceError(f"I cannot open {str(source)[:200]!r}: {getattr(error, 'strerror', error)}.") from None


def sheets_in(data: bytes | str) -> list[Sheet]:
    """The sheets that have something in them. Text is one sheet."""
    if len(data) > MOST_BYTES:
        raise DiceError("That file is over 50 MB, which is more than I can read. Split it into smaller files.")
    sheets = (
        _workbook_sheets(data) if isinstance(data, bytes) and data.startswith(b"PK\x03\x04") else [_text_sheet(data)]
    )
    if not any(sheet.top and sheet.visible for sheet in sheets):
        raise DiceError("There is nothing to read: it is empty.")
    return [sheet for sheet in sheets if sheet.top]


def one_sheet(sheets: list[Sheet], name: str | None, is_data: Callable[[str], object], option: str) -> Sheet:
    """The sheet with this name, or else the only visible one with a cell that `is_data`. `option` is how to choose."""
    visible = [sheet for sheet in sheets if sheet.visible]
    fitting = [sheet for sheet in visible if sheet.has(is_data)] or visible
    if name is not None and sheets[0].name:
        fitting = [sheet for sheet in sheets if sheet.name.strip().casefold() == str(name).strip().casefold()]
    if len(fitting) != 1:
        raise _which_sheet(fitting or visible, name, option)
    return replace(fitting[0], left_out=tuple(str(sheet) for sheet in sheets if sheet is not fitting[0]))


def _which_sheet(sheets: list[Sheet], name: str | None, option: str) -> DiceError:
    missing = "" if name is None else f"There is no sheet {quoted(name)} with anything in it. "
    names = listing([repr(sheet.name) for sheet in sheets])
    return DiceError(f"{missing}This workbook has the sheets {names}. Choose one with {option}.")


def _text_sheet(source: bytes | str) -> Sheet:
    text, encoding = decoded(source, _SAVE_AGAIN) if isinstance(source, bytes) else (source, "")
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if text.startswith("```"):  # copied with its Markdown fence
        text = re.sub(r"(?m)^```.*", "", text)
    if _NOT_TEXT.search(text):
        raise DiceError(_SAVE_AGAIN)
    declared = re.match(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', text)
    mark = declared[1] if declared else _delimiter(text)
    data = text[declared.end() if declared else 0 :].encode(errors="replace")

    def lines() -> Iterable[list[str]]:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8")
        return csv.reader(stream, delimiter=mark, skipinitialspace=True, strict=True)

    return Sheet(lines, encoding=encoding)


def _delimiter(text: str) -> str:
    """The first mark that half of the first lines have, or else one that no line has."""
    unquoted = re.sub(r'"[^"]*"', "q", text[:100_000])
    lines = [line for line in unquoted.splitlines() if line.strip() and not line.startswith("#")]
    decimal_commas = all(re.fullmatch(r"\d+,0+|[^,]*", line.strip()) for line in lines)
    marks = "\t;|" if decimal_commas else "\t;,|"
    return next((mark for mark in marks if 2 * sum(mark in line for line in lines) >= len(lines)), "\t")


def _workbook_sheets(data: bytes) -> list[Sheet]:
    """A formula gives the value that was saved with it."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(_usual_workbook(data), read_only=True, data_only=True, keep_links=False)
            return [Sheet(partial(iter, _cells(s)), s.title, s.sheet_state == "visible") for s in book.worksheets]
    except DiceError:
        raise
    except Exception:  # a damaged workbook can fail anywhere inside zipfile, the XML parser or openpyxl
        raise DiceError("That is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.") from None


def _usual_workbook(data: bytes) -> IO[bytes]:
    usual = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(usual, "w") as copy:
        if sum(item.file_size for item in archive.infolist()) > MOST_BYTES:
            raise DiceError("Unpacked, that workbook is over 50 MB, which is more than I can read. Save it as CSV.")
        for name in archive.namelist():
            copy.writestr(name, _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", archive.read(name)))
    return usual


def _cells(page: Any) -> list[list[str]]:
    page.reset_dimensions()  # some programs record the wrong size
    rows, cells = [], 0
    for values in page.iter_rows(values_only=True):
        rows.append(["" if value is None else str(value) for value in values])
        cells += len(values) + 1
        if cells > MOST_CELLS:
            raise DiceError(f"The sheet {page.title!r} has more cells than I can read. Copy the data to a new file.")
    return rows
