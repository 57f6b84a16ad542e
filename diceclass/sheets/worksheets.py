"""Printable worksheets, a different variant for each pupil, and their key."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from diceclass.pages import render
from diceclass.sheets import mark_scheme
from diceclass.sheets.papers import Paper, lesson_paper
from dicelib.practice.assignments import assignment_seed
from dicelib.practice.course import course_with
from dicelib.practice.variants import Exercise, stable_number
from dicelib.text.errors import DiceError, whole
from dicelib.text.saving import write_private

MOST_SHEETS = 500


@dataclass(frozen=True)
class Sheet:
    """One pupil's exercises. The code is printed on both the sheet and its key."""

    name: str
    code: str
    exercises: list[Exercise]
    paper: Paper

    @property
    def marks(self) -> int:
        """What the whole sheet is worth."""
        return sum(exercise.marks for exercise in self.exercises)


def _seeds(paper: Paper, names: Sequence[str], seed: int) -> list[int]:
    """A seed for each name. It depends on the name, not on its place in the list."""
    if paper.assignment:  # with seed 0, a pupil has the numbers that they have on screen
        own_seeds = [assignment_seed(paper.assignment.name, name or f"copy {i}") for i, name in enumerate(names)]
        return [stable_number(each, seed) for each in own_seeds] if seed else own_seeds
    # Only our own core decides whether a lesson's sheet repeats, so that adding an exercise changes no one's numbers.
    own = course_with()
    deciding = lesson_paper(own, paper.lesson).entries if paper.lesson in own.lessons else paper.entries
    seeds = []
    seen = set()
    namesakes = Counter[str]()
    for name in map(str.casefold, names):
        namesakes[name] += 1
        for attempt in count():  # in the rare case that it repeats an earlier sheet, draw again
            number = 1 + stable_number(seed, paper.lesson, name, namesakes[name], attempt)
            try:
                given = repr([entry.pick(number).given for entry in deciding])
            except DiceError:  # the fault is reported when the sheets are made
                given = str(number)
            if given not in seen or attempt > 50:
                break
        seen.add(given)
        seeds.append(number)
    return seeds


def sheets_of(paper: Paper, names: Sequence[str], seed: int = 0) -> tuple[list[Sheet], list[str]]:
    """A sheet for each name (which may be blank), and notes. An exercise that fails for one is left off them all."""
    whole(len(names), "The number of sheets", 1, MOST_SHEETS)
    seeds = _seeds(paper, names, seed)
    variants = []
    notes = []
    for entry in paper.entries:
        try:
            variants.append([entry.variant(each) for each in seeds])
        except DiceError as error:
            notes.append(f"{error} It is left out.")
    if not variants:
        return [], [*notes, f"{paper.title}: there is nothing to print."]
    prefix = f"{paper.lesson}-" if paper.lesson else ""
    sheets = [
        Sheet(name, f"{prefix}{number % 16**5:05X}", exercises, paper)
        for name, number, *exercises in zip(names, seeds, *variants, strict=True)
    ]
    return sheets, notes


def page_of(sheets: Sequence[Sheet], template: str, full_scheme: bool = False) -> str:
    """The sheets or their key. The full scheme adds each solution and the likely wrong answers."""
    if not sheets:
        raise DiceError("There are no exercises to print, so nothing was written.")
    title = "; ".join(dict.fromkeys(sheet.paper.title for sheet in sheets))
    return render("sheets", template, title=title, sheets=sheets, full_scheme=full_scheme, mark_scheme=mark_scheme)


def write_sheets(sheets: Sequence[Sheet], folder: Path, full_scheme: bool = False) -> list[Path]:
    """Write worksheets.html and key.html. Only untouched earlier ones are replaced."""
    paths = [folder / "worksheets.html", folder / "key.html"]
    write_private({path: page_of(sheets, path.name, full_scheme).encode() for path in paths})
    return paths
