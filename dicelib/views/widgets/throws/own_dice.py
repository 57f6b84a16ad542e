"""Test your own throws. The learner says which dice were thrown: that is never inferred from the results."""

from collections import Counter
from typing import Any

import ipywidgets as widgets

from dicelib.asking.reading import read_dice
from dicelib.maths.comparison import compare
from dicelib.practice.typed_rolls import RollReader
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, quoted
from dicelib.throws.cells import FaceReader, count_in
from dicelib.throws.claims import FACES, PATTERNS, TOTALS, Claim
from dicelib.views import markup
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.markup import GREY, block, callout, scrolling
from dicelib.views.notation import prose
from dicelib.views.panel import Panel, menu, row, show, slider, text_box
from dicelib.views.widgets.throws.own_table import OwnTable
from dicelib.views.widgets.throws.upload import Upload

MOST_BOXES = 60
COUNTS, THROWS, TABLE = "counts", "a list of throws", "a table or a file"
IN_WORDS = "something else"
Observed = tuple[Counter[Any], str]  # the results so far, and what to say about them


class OwnDice(Panel):
    """Say which dice you threw, give counts, throws or a table, and set them against fair dice."""

    def __init__(self) -> None:
        super().__init__("Your own dice")
        self.dice, self.faces = slider("Dice", 1, 1, 12), slider("Faces", 6, 2, 20)
        self.other_dice = text_box("Other dice", "such as d4 + d8")
        self.quantity = menu("Count", [FACES, TOTALS, PATTERNS, IN_WORDS])
        self.question = text_box("In words", "such as at least one 6")
        self.source = menu("I have", [COUNTS, THROWS, TABLE])
        self.boxes, self.table = row(), OwnTable(self)
        self.text = widgets.Textarea(rows=6, layout={"width": "340px", "max_width": "98%"})
        self.test, self.upload = self.button("Test these", self._take_text, main=True), Upload()
        self.upload.on_file(lambda name, data, refusal: self.act(lambda: self._take_table(name, data, refusal)))
        self._typing = row(self.text, widgets.VBox([self.test, self.upload]))
        self._boxes_of: dict[str, list[widgets.Text]] = {}  # each claim has its own, so that no slider loses a count
        self._table_name = ""  # until one is open
        self.watch(self.other_dice, self.question)
        self.lay_out(
            widgets.HTML(block(_heading("1. What did you throw?"))),
            row(self.dice, self.faces, self.other_dice),
            row(self.quantity, self.question),
            widgets.HTML(block(_heading("2. What came up?"))),
            *(self.source, self.boxes, self._typing, self.table),
        )

    def _take_text(self) -> None:
        if self.source.value == TABLE and self.text.value.strip():
            self._take_table("What you pasted", self.text.value)

    def _take_table(self, name: str, data: bytes | str, refusal: str = "") -> None:
        self._table_name = ""
        self._clear()
        try:
            if refusal:
                raise DiceError(refusal)
            self.table.take(data)
        except DiceError as error:
            raise DiceError(f"{name}: {error}") from None
        self._table_name = name

    def _clear(self) -> None:
        """Show the controls that apply, and no verdict, since an error must not leave the last one on show."""
        self.body.value, self.chart = "", None
        source = self.source.value
        self.dice.disabled = self.faces.disabled = bool(self.other_dice.value.strip())
        show(self.question, self.quantity.value == IN_WORDS)
        show(self.boxes, False)  # until there is a claim to make them for
        show(self._typing, source != COUNTS)
        show(self.upload, source == TABLE)
        show(self.table, False)  # likewise

    def draw(self) -> str:
        self._clear()
        pool = read_dice(self.other_dice.value.strip() or f"{self.dice.value}d{self.faces.value}")
        what = self.question.value.strip() if self.quantity.value == IN_WORDS else self.quantity.value
        if not what:
            return callout("Say what you counted, and press Enter.", GREY)
        claim = Claim(pool, what)
        read = {COUNTS: self._from_boxes, THROWS: self._from_list, TABLE: self._from_table}[self.source.value]
        observed, remark = read(claim)
        if not +observed:
            return callout(prose(remark), GREY)
        fit = compare(claim.exact, observed)
        page = f"<div>{prose(remark)}</div>{_heading(f'3. The test of {claim.words}')}"
        if any(len(set(die.weights)) > 1 for die in pool.kinds):
            page += "<div>Below, “fair dice” means dice that are loaded just as you have said.</div>"
        chart = chart_of(fit, title=f"Your {counted(fit.throws, 'result')}")
        return page + self.picture(chart) + scrolling(markup.html(fit))

    def _from_boxes(self, claim: Claim) -> Observed:
        results = [result for result, ways in claim.exact.items() if ways]
        if len(results) > MOST_BOXES:
            return Counter(), f"{len(results):,} results are too many for a box each. Give a list or a table instead."
        self._offer_boxes(claim.words, [claim.exact.label(result) for result in results])
        counts: Counter[Any] = Counter()
        for result, box in zip(results, self.boxes.children, strict=False):
            if typed := box.value.strip():
                count = count_in(typed)
                if count is None or count < 0:
                    raise DiceError(f"The box for {claim.exact.label(result)} has {quoted(typed)}. Give a count.")
                counts[result] = count
        if len(counts) < len(results) or not +counts:
            how = "In each box, type how many times that result came up, or 0 if it never did."
            return Counter(), f"You are testing {claim.words}. {how}"
        return counts, f"Your counts add up to {counts.total():,}."

    def _offer_boxes(self, claim: str, labels: list[str]) -> None:
        if claim not in self._boxes_of:
            width = 84 + 8 * max(map(len, labels))
            self._boxes_of[claim] = [text_box(f"{label}:", width=width) for label in labels]
            self.watch(*self._boxes_of[claim])
        self.boxes.children = self._boxes_of[claim]
        show(self.boxes, True)

    def _from_list(self, claim: Claim) -> Observed:
        reader, rolls = RollReader(claim.pool), []
        self.text.placeholder = "One throw on each line, such as\n" + reader.example.replace(", ", "\n")
        for number, line in enumerate(self.text.value.splitlines(), 1):
            try:
                rolls += reader.read(line) if line.strip() else []
            except DiceError as error:
                raise DiceError(f"Line {number}, {quoted(line)}: {error}") from None
        if not rolls:
            return Counter(), "Type what each die showed in each throw, and press the button."
        return Counter(claim.results(rolls)), f"Read {counted(len(rolls), 'throw')}."

    def _from_table(self, claim: Claim) -> Observed:
        self.text.placeholder = "Paste from a spreadsheet here"
        if not self._table_name:
            return Counter(), "Paste a table and press the button, or upload a CSV or .xlsx file."
        show(self.table, True)
        try:
            reading = self.table.reading(FaceReader(claim.pool.faces))
        except DiceError as error:
            raise DiceError(f"{self._table_name}: {error}") from None
        if reading is None:
            return Counter(), f"{self._table_name}: say what each row is, and tick what to test."
        return claim.observed(reading), f"{self._table_name}: {reading.describe()}"

    def still(self) -> str:
        return callout("<b>Your own dice.</b> Say what you threw, then give your counts, throws or table here.", GREY)


def _heading(text: str) -> str:
    return f'<div style="font-size:16px;margin:10px 0 2px;overflow-wrap:anywhere"><b>{prose(text)}</b></div>'
