"""A table that a learner has uploaded or pasted: shown as it is, with controls to pick its columns."""

from html import escape

import ipywidgets as widgets

from dicelib.text.errors import DiceError
from dicelib.throws.cells import FaceReader
from dicelib.throws.files import Sheet, sheets_in
from dicelib.throws.readings import TALLY, THROWS, Reading, Record
from dicelib.throws.tables import spread_out
from dicelib.views.markup import grid, scrolling
from dicelib.views.panel import Panel, close_all, fill, menu, row, show, tick_box

ROWS_SHOWN = 8
MOST_COLUMNS = 60
ACROSS = "across"
_LAYOUTS = [("choose…", None), ("one throw", THROWS), ("a result and its count", TALLY), ("a whole tally", ACROSS)]
_PROMPTS = {
    THROWS: "Tick the column of each die, or the one column that has each throw's result.",
    TALLY: "Tick the counts to test. If you tick several, they are added together.",
}


class OwnTable(widgets.VBox):
    """Its controls start filled in only where the table can be read in just one way."""

    def __init__(self, panel: Panel) -> None:
        self.sheet, self.rows_are = menu("Sheet", []), menu("Each row is", _LAYOUTS)
        self.results, self.ticks = menu("Results are in", []), row()
        self.view, self.prompt = widgets.HTML(layout={"max_width": "99%"}), widgets.HTML()
        self._panel = panel
        self._picking = widgets.VBox([row(self.results), self.prompt, self.ticks])
        self._shown: Sheet | None = None  # the sheet that the controls were filled in for
        self._offered: tuple[Sheet, str] | None = None  # and the layout that the ticks were
        panel.watch(self.sheet, self.rows_are, self.results)
        super().__init__([self.sheet, self.view, self.rows_are, self._picking])

    def take(self, data: bytes | str) -> None:
        """Start afresh on a file's contents, at its first sheet of data."""
        sheets = [spread_out(sheet) for sheet in sheets_in(data) if sheet.visible]
        self.sheet.options = [(sheet.name, sheet) for sheet in sheets]
        self.sheet.value = max(sheets, key=lambda sheet: sheet.has(FaceReader().is_value))
        show(self.sheet, len(sheets) > 1)

    def reading(self, faces: FaceReader) -> Reading | None:
        """Bring the controls up to date, and read the chosen columns, once some are chosen."""
        sheet = self.sheet.value
        show(self._picking, False)  # until there are columns to pick from
        if sheet is not self._shown:
            fill(self.view, _first_rows(sheet))
            self._shown = sheet
            self.rows_are.index = 0
        if not (layout := self.rows_are.value or _plain_layout(Record(sheet, faces))):
            return None
        self.rows_are.value = layout
        record = Record(sheet, faces, across=layout == ACROSS)
        form = THROWS if layout == THROWS else TALLY
        if (sheet, layout) != self._offered:
            self._offer_columns(record, form)
            self._offered = sheet, layout
        show(self._picking, True)
        columns = record.tables[form].columns
        ticked = [column for column, tick in zip(columns, self.ticks.children, strict=False) if tick.value]
        if not ticked:
            return None
        if form == THROWS:
            return record.read(THROWS, ticked)
        if columns[self.results.index] in ticked:
            raise DiceError(f"“{self.results.label}” holds the results, so it cannot be ticked as counts too.")
        return record.read(TALLY, [columns[self.results.index], *ticked])

    def _offer_columns(self, record: Record, form: str) -> None:
        columns, choices = record.tables[form].columns, record.choices(form)
        if len(columns) > MOST_COLUMNS:
            raise DiceError(f"That is over {MOST_COLUMNS} columns to choose from. Copy those that you need to a file.")
        sure = choices[0] if len(choices) == 1 else []
        if form == TALLY:
            sure = sure[1:] if record.across or len(sure) == 2 else []
        self.results.options = [(f"{column.name:.24}", column.index) for column in columns]
        self.results.value = (record.tally or columns)[0].index
        show(self.results, form == TALLY and not record.across)
        self.prompt.value = _PROMPTS[form]
        old = self.ticks.children
        self.ticks.children = [tick_box(f"{column.name:.24}", column in sure) for column in columns]
        self._panel.watch(*self.ticks.children)
        close_all(old)


def _plain_layout(record: Record) -> str | None:
    form, *others = record.forms()
    if others:
        return None
    return ACROSS if record.across else form


def _first_rows(sheet: Sheet) -> str:
    rows = [[f"<small>{n}</small>", *(escape(c[:24]) for c in cells[:MOST_COLUMNS])] for n, cells in sheet.top]
    width = len(rows[0])
    if len(rows) > ROWS_SHOWN + 1:
        rows[ROWS_SHOWN:] = [["…"] * width]
    headings = ["Row", *(f"Col {place}" for place in range(1, width))]
    return scrolling(grid("", headings, rows, "l" * width))
