"""Saving tables as a CSV file or a workbook, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from dicelib.maths.table import Table
from dicelib.text.errors import DiceError
from dicelib.text.saving import write_private

_OTHER_KINDS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".pdf", ".doc", ".docx")
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # in XML


def write_spreadsheet(sheets: Mapping[str, Table], path: Path) -> None:
    """Write a workbook if the name ends .xlsx, or else the first sheet as CSV. Only an untouched one is replaced."""
    ending = path.suffix.lower()
    if ending in _OTHER_KINDS:
        raise DiceError(f"I cannot write {ending} files. End the name with .csv or .xlsx.")
    first, *_ = sheets.values()
    contents = _workbook(sheets) if ending == ".xlsx" else csv_of([first.headings, *first.rows], csv.QUOTE_NONNUMERIC)
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout
        path.write_bytes(contents)
    else:
        write_private({path: contents})


def csv_of(rows: Iterable[Iterable[object]], quoting: Literal[0, 2] = csv.QUOTE_MINIMAL) -> bytes:
    """A CSV file that Excel opens with its accents right."""
    text = io.StringIO()
    csv.writer(text, quoting=quoting).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    """A cell that no spreadsheet will run as a formula, even one that splits rows at semicolons."""
    if not isinstance(cell, str):
        return cell
    return ";".join(
        f"'{piece}" if piece.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) else piece for piece in cell.split(";")
    )


def _workbook(sheets: Mapping[str, Table]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    file = io.BytesIO()
    book.remove(book.worksheets[0])
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in (table.headings, *table.rows):
            sheet.append([_FORBIDDEN.sub("", cell) if isinstance(cell, str) else cell for cell in row])
        for column in sheet.columns:
            sheet.column_dimensions[column[0].column_letter].width = 2 + max(len(str(cell.value)) for cell in column)
            column[0].font = Font(bold=True)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type, cell.quotePrefix = "s", True  # or "=1+1" would be a formula
        sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()
