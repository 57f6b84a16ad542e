"""Trying every variant of some question files, and a preview of them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from fractions import Fraction
from itertools import islice
from pathlib import Path
from string import ascii_lowercase
from time import monotonic

from diceclass.pages import render
from dicelib.practice import course as courses
from dicelib.practice.files.entry import Entry, Pick
from dicelib.practice.files.form import Table, written_parts
from dicelib.practice.files.reading import Fault
from dicelib.practice.questions.question import Prompted, Question
from dicelib.practice.variants import Assignment, Exercise
from dicelib.text.errors import DiceError
from dicelib.text.saving import write_private
from dicelib.text.words import counted, number, quoted

MOST_VARIANTS, SAMPLE, PREVIEWED = 1000, 200, 3
MOST_SECONDS = 20  # for one exercise
LEAST_SHARE = Fraction(1, 100)  # of the draws that must meet the conditions, for every pupil to be sure of one
_ASKS_FOR_A_CHANCE = re.compile(r"\b(what is|what's|find|give|calculate|work out) (the|its) (probability|chance)", re.I)


@dataclass
class Trial:
    """What came of trying one exercise. A fault must be mended; a note may be left."""

    entry: Entry
    tried: int = 0
    complete: bool = False
    shown: list[Exercise] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    notes: list[Fault] = field(default_factory=list)

    @property
    def extent(self) -> str:
        """How much of it was tried."""
        return counted(self.tried, "variant") if self.complete else f"a sample of {counted(self.tried, 'variant')}"

    def about(self, cause: str) -> Fault:
        """The cause, with this exercise's file and name."""
        return Fault(self.entry.file, self.entry.name, cause)


@dataclass(frozen=True)
class Findings:
    """What came of checking some files."""

    trials: list[Trial]
    assignments: list[Assignment]
    unread: list[Fault]

    @property
    def faults(self) -> list[Fault]:
        """Everything that must be mended."""
        return [*self.unread, *(fault for trial in self.trials for fault in trial.faults)]

    @property
    def notes(self) -> list[Fault]:
        """Everything that is worth a second look."""
        return [note for trial in self.trials for note in trial.notes]

    @property
    def summary(self) -> str:
        """What was tried, in a sentence or two."""
        variants = counted(sum(trial.tried for trial in self.trials), "variant")
        tried = f"Tried {variants} of {counted(len(self.trials), 'exercise')}"
        sampled = [f"{trial.entry.name}: {trial.extent}" for trial in self.trials if not trial.complete]
        aside = f" That is every variant, except in {'; '.join(sampled)}." if sampled else ""
        return f"{tried}, and read {counted(len(self.assignments), 'assignment')}.{aside}"


def check_questions(path: Path, names: Sequence[str] = ()) -> Findings:
    """Check a course folder, a folder of question files or one file: all its exercises, or only those named."""
    place = courses.questions_at(path)
    files = courses.question_files(place)
    has_neighbours = place.parent.name == courses.QUESTIONS and place in courses.question_files(place.parent)
    course = courses.course_with(place.parent if has_neighbours else place)
    items = courses.from_files(course, files)
    if names:
        items = [item for item in items if isinstance(item, Fault) and item.exercise in names]
        unread = {item.exercise for item in items if isinstance(item, Fault)}
        items += [course.entry(name) for name in dict.fromkeys(names) if name not in unread]
    if not items:
        raise DiceError(f"There is no [[exercise]] or [[assignment]] in {path}.")
    return Findings(
        [try_exercise(item, all(map(courses.is_ours, files))) for item in items if isinstance(item, Entry)],
        [item for item in items if isinstance(item, Assignment)],
        [item for item in items if isinstance(item, Fault)],
    )


class _Placed(Pick):
    """Takes the values at these places in their lists, and then the first of each. It notes the lists' lengths."""

    def __init__(self, name: str, places: Sequence[int]) -> None:
        super().__init__(name, 0, 0)
        self._places = iter(places)
        self.taken: list[tuple[int, int]] = []

    def place(self, label: str, values: int) -> int:
        self.taken.append((next(self._places, 0), values))
        return self.taken[-1][0]


def _drawn(entry: Entry, pick: Pick) -> bool:
    try:
        return entry.draw(pick)
    except DiceError as error:
        raise DiceError(f"{error}{_where([pick])}") from None


def _every_draw(entry: Entry) -> Iterator[tuple[Pick, bool]]:
    """Each way to draw the numbers, in the order of an odometer, and whether it meets the conditions."""
    places: list[int] = []
    while True:
        pick = _Placed(entry.name, places)
        yield pick, _drawn(entry, pick)
        turning = [i for i, (place, values) in enumerate(pick.taken) if place + 1 < values]
        if not turning:
            return
        places = [place for place, _ in pick.taken[: turning[-1] + 1]]
        places[-1] += 1


def _picks(trial: Trial) -> list[Pick]:
    """The numbers of every variant, or of a seeded sample."""
    entry = trial.entry
    draws = list(islice(_every_draw(entry), MOST_VARIANTS + 1))
    first, first_will_do = draws[0]
    trial.complete = len(draws) <= MOST_VARIANTS
    if not trial.complete:
        sample = [Pick(entry.name, seed, 0) for seed in range(MOST_VARIANTS)]
        draws = [(pick, _drawn(entry, pick)) for pick in sample]
    picks = [pick for pick, will_do in draws if will_do]
    if len(picks) < LEAST_SHARE * len(draws):
        raise DiceError("Its conditions rule out all of its numbers, or nearly all. Change its lists to suit them.")
    if not first_will_do:
        cause = "Its conditions rule out the first value of each list, which is the version that everyone sees first."
        trial.faults.append(trial.about(f"{cause} Put other values first.{_where([first])}"))
    different = list({repr(pick.given): pick for pick in picks}.values())
    return different if trial.complete else different[:SAMPLE]


def try_exercise(entry: Entry, ours: bool = False) -> Trial:
    """Build each variant and look for faults. One that is very slow is left after 20 seconds, and counts as sampled."""
    trial, stop = Trial(entry), monotonic() + MOST_SECONDS
    (trial.faults if ours else trial.notes).extend(map(trial.about, _unlisted_mistakes(entry.table, ours)))
    try:
        picks = _picks(trial)
    except DiceError as error:
        trial.faults.append(trial.about(str(error)))
        return trial
    faults: dict[str, list[Pick]] = {}
    notes: dict[str, list[Pick]] = {}
    for pick in picks:
        if monotonic() > stop:
            trial.complete = False
            break
        trial.tried += 1
        try:
            exercise = entry.made_from(pick)
        except DiceError as error:
            faults.setdefault(str(error), []).append(pick)
            continue
        for cause in _unsound_follows(exercise):
            faults.setdefault(cause, []).append(pick)
        for found, look in ((faults, _faults_in), (notes, _doubts_about)):
            for label, question, part in _parts(exercise, entry.table):
                for cause in dict.fromkeys(look(question, part)):
                    found.setdefault(label + cause, []).append(pick)
    trial.faults += _gathered(trial, faults)
    trial.notes += _gathered(trial, notes)
    trial.shown = _sound_variants(entry, min(trial.tried, PREVIEWED))
    return trial


def _parts(exercise: Exercise, table: Table) -> Iterator[tuple[str, Prompted, Table]]:
    """Each question with its label and its table."""
    for letter, question, part in zip(ascii_lowercase, exercise.questions, written_parts(table), strict=False):
        yield f"Part ({letter}): " if len(exercise.questions) > 1 else "", question, part


def _faults_in(question: Prompted, part: Table) -> Iterator[str]:
    for mistake in question.coinciding:
        mend = "Give the mistake a `when`, or leave out such numbers with `conditions`."
        yield f"The mistake {quoted(mistake.name)} equals the answer. {mend}"
    if question.kind == "formula" and not (verdict := question.check(question.model_answer)):
        yield f"Its own answer is not marked right. {verdict.message}"
    has_no_kind = "answer" in part and "kind" not in part and isinstance(question, Question)
    if has_no_kind and question.answer > 1 and _ASKS_FOR_A_CHANCE.search(question.prompt):
        mend = 'If it is not a probability, add kind = "number".'
        yield f"It seems to ask for a probability, but the answer, {number(question.answer)}, is above 1. {mend}"


def _unsound_follows(exercise: Exercise) -> Iterator[str]:
    """Following from the right answers must give the right answer."""
    for place, question in enumerate(exercise.questions):
        earlier = [each.answer for each in exercise.questions[:place]]
        try:
            if question.follow and question.follow(*earlier) != question.answer:
                yield f"The follow of part {place + 1} does not give its answer when the earlier parts are right."
        except DiceError as error:
            yield f"The follow of part {place + 1}: {error}"


def _doubts_about(question: Prompted, part: Table) -> Iterator[str]:
    if not isinstance(question, Question):
        return
    if "event" in part and question.kind != "number":
        if question.answer == 0:
            yield "The event cannot happen."
        elif question.answer == (question.outcomes if question.kind == "count" else 1):
            yield "The event is certain."
    if question.rounding and question.answer and not question.rounding.of(question.answer):
        yield f"To {question.rounding} the answer is 0, so 0 earns the mark."


def mistake_names(table: Table) -> list[str]:
    """The names of the mistakes that are written in an exercise."""
    names = []
    for part in written_parts(table):
        names += [mistake["name"] for mistake in part.get("mistakes", ())]
        names += [option["mistake"] for option in part.get("options", ()) if "mistake" in option]
    return list(dict.fromkeys(names))


def _unlisted_mistakes(table: Table, ours: bool) -> Iterator[str]:
    """The report groups mistakes by name, so a name that is nearly the catalogue's splits a group."""
    catalogue = {name.casefold(): name for name in courses.mistake_catalogue()}
    for name in mistake_names(table):
        if name in catalogue.values():
            continue
        near = get_close_matches(name.casefold()[:80], catalogue, 1, 0.75)
        like = catalogue[near[0]] if near else ""
        advice = like and f" If it is the course's {like!r}, use that name, and the report will join them."
        if ours:
            yield f"The mistake {quoted(name)} is not in mistakes.toml.{advice}"
        elif near:
            yield f"The mistake {quoted(name)} has a name of its own.{advice}"


def _gathered(trial: Trial, found: dict[str, list[Pick]]) -> list[Fault]:
    """The first few causes, each with the numbers that bring it about, unless they all do."""
    causes = [cause + ("" if len(picks) == trial.tried else _where(picks)) for cause, picks in found.items()]
    if len(causes) > 5:
        causes[4:] = [f"There are {len(causes) - 4:,} more like these."]
    return list(map(trial.about, causes))


def numbers_of(variant: Pick | Exercise) -> str:
    """A variant's numbers, as in n = 3, t = 10."""
    return ", ".join(f"{name} = {quoted(value)}" for name, value in variant.given.items())


def _where(picks: Sequence[Pick]) -> str:
    if not picks[0].given:
        return ""
    more = f"; and {len(picks) - 3:,} more" if len(picks) > 3 else ""
    return f" This is with {'; '.join(map(numbers_of, picks[:3]))}{more}."


def _sound_variants(entry: Entry, wanted: int) -> list[Exercise]:
    """The first few different variants that can be built, by their seeds."""
    made: dict[str, Exercise | None] = {}
    for seed in range(30):
        with suppress(DiceError):  # it is among the faults
            if len(made) < wanted and (given := repr((pick := entry.pick(seed)).given)) not in made:
                made[given] = None  # so that one which fails is not built again
                made[given] = entry.made_from(pick, seed)
    return [exercise for exercise in made.values() if exercise]


def write_preview(findings: Findings, path: Path) -> None:
    """Write a page of a few variants of each exercise. Only an untouched earlier preview is replaced."""
    page = render("course", "preview.html", title="Preview of questions", findings=findings, numbers_of=numbers_of)
    write_private({path: page.encode("utf-8", "replace")})
