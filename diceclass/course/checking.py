"""Trying every variant of some question files, and a preview of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from itertools import islice
from pathlib import Path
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
from dicelib.views.figures import gap_letter

FAULT, NOTE = "fault", "note"  # one must be mended, and the other may be left
MOST_VARIANTS, SAMPLE, PREVIEWED = 1000, 200, 3
MOST_SECONDS = 20  # for one exercise
LEAST_SHARE = Fraction(1, 100)  # of the draws that must meet the conditions, for every pupil to be sure of one
_ASKS_FOR_A_CHANCE = re.compile(r"\b(what is|what's|find|give|calculate|work out) (the|its) (probability|chance)", re.I)


class _Placed(Pick):
    """Takes the values at these places in their lists, and then the first of each. It notes the lists' lengths."""

    def __init__(self, name: str, places: Sequence[int]) -> None:
        super().__init__(name, 0, 0)
        self._places = iter(places)
        self.taken: list[tuple[int, int]] = []

    def place(self, label: str, values: int) -> int:
        self.taken.append((next(self._places, 0), values))
        return self.taken[-1][0]


class Trial:
    """One exercise, with each of its variants built. One that is very slow is left, and counts as sampled."""

    def __init__(self, entry: Entry, ours: bool) -> None:
        self.entry, self.tried, self.complete = entry, 0, False
        # For faults and for notes, each cause with the numbers that bring it about.
        self._found: dict[str, dict[str, list[Pick]]] = {FAULT: defaultdict(list), NOTE: defaultdict(list)}
        for cause in _unlisted_mistakes(entry.table, ours):
            self._found[FAULT if ours else NOTE][cause] = []
        stop = monotonic() + MOST_SECONDS
        try:
            for pick in self._picks():
                if monotonic() > stop:
                    self.complete = False
                    break
                self.tried += 1
                for severity, cause in dict.fromkeys(_problems(entry, pick)):
                    self._found[severity][cause].append(pick)
        except DiceError as error:
            self._found[FAULT][str(error)] = []

    def _drawn(self, pick: Pick) -> tuple[Pick, bool]:
        try:
            return pick, self.entry.draw(pick)
        except DiceError as error:
            raise DiceError(f"{error}{_where([pick])}") from None

    def _every_draw(self) -> Iterator[tuple[Pick, bool]]:
        """Each way to draw the numbers, in the order of an odometer, and whether it meets the conditions."""
        places: list[int] = []
        while True:
            yield self._drawn(pick := _Placed(self.entry.name, places))
            turning = [i for i, (place, values) in enumerate(pick.taken) if place + 1 < values]
            if not turning:
                return
            places = [place for place, _ in pick.taken[: turning[-1] + 1]]
            places[-1] += 1

    def _picks(self) -> list[Pick]:
        """The numbers of every variant, or of a seeded sample."""
        draws = list(islice(self._every_draw(), MOST_VARIANTS + 1))
        first, first_will_do = draws[0]
        self.complete = len(draws) <= MOST_VARIANTS
        if not self.complete:
            draws = [self._drawn(Pick(self.entry.name, seed, 0)) for seed in range(MOST_VARIANTS)]
        picks = [pick for pick, will_do in draws if will_do]
        if len(picks) < LEAST_SHARE * len(draws):
            raise DiceError("Its conditions rule out all of its numbers, or nearly all. Change its lists to suit them.")
        if not first_will_do:
            cause = (
                "Its conditions rule out the first value of each list, which is the version that everyone sees first."
            )
            self._found[FAULT][f"{cause} Put other values first.{_where([first])}"] = []
        different = list({repr(pick.given): pick for pick in picks}.values())
        return different if self.complete else different[:SAMPLE]

    @property
    def extent(self) -> str:
        """How much of it was tried."""
        return counted(self.tried, "variant") if self.complete else f"a sample of {counted(self.tried, 'variant')}"

    def found(self, severity: str) -> list[Fault]:
        """The first few faults or notes, each with the numbers that bring it about, unless they all do."""
        causes = []
        for cause, picks in self._found[severity].items():
            causes.append(cause + _where(picks) if 0 < len(picks) < self.tried else cause)
        if len(causes) > 5:
            causes[4:] = [f"There are {len(causes) - 4:,} more like these."]
        return [Fault(self.entry.file, self.entry.name, cause) for cause in causes]

    def examples(self) -> list[Exercise]:
        """The first few different variants that can be built, by their seeds."""
        made: dict[str, Exercise | None] = {}
        for seed in range(30):
            if len(made) == min(self.tried, PREVIEWED):
                break
            with suppress(DiceError):  # it is among the faults
                pick = self.entry.pick(seed)
                if (given := repr(pick.given)) not in made:
                    made[given] = None  # so that one which fails is not built again
                    made[given] = self.entry.made_from(pick, seed)
        return [exercise for exercise in made.values() if exercise]


@dataclass(frozen=True)
class Findings:
    """What came of checking some files."""

    trials: list[Trial]
    assignments: list[Assignment]
    faults: list[Fault]
    notes: list[Fault]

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
    faults = [item for item in items if isinstance(item, Fault) and (not names or item.exercise in names)]
    if names:
        unread = {fault.exercise for fault in faults}
        items = [course.entry(name) for name in dict.fromkeys(names) if name not in unread]
    elif not items:
        raise DiceError(f"There is no [[exercise]] or [[assignment]] in {path}.")
    findings = Findings([], [], faults, [])
    for item in items:
        if isinstance(item, Assignment):
            findings.assignments.append(item)
        elif isinstance(item, Entry):
            findings.trials.append(trial := Trial(item, ours=all(map(courses.is_ours, files))))
            findings.faults.extend(trial.found(FAULT))
            findings.notes.extend(trial.found(NOTE))
    return findings


def _problems(entry: Entry, pick: Pick) -> Iterator[tuple[str, str]]:
    """The faults and notes in one variant."""
    try:
        questions = entry.made_from(pick).questions
    except DiceError as error:
        yield FAULT, str(error)
        return
    for place, (question, part) in enumerate(zip(questions, written_parts(entry.table), strict=False)):
        try:
            if question.follow and question.follow(*(each.answer for each in questions[:place])) != question.answer:
                yield (
                    FAULT,
                    f"The follow of part {place + 1} does not give its answer when the earlier parts are right.",
                )
        except DiceError as error:
            yield FAULT, f"The follow of part {place + 1}: {error}"
        label = f"Part {gap_letter(place)}: " if len(questions) > 1 else ""
        yield from ((FAULT, label + cause) for cause in _faults_in(question, part))
        if isinstance(question, Question):
            yield from ((NOTE, label + cause) for cause in _doubts_about(question, part))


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


def _doubts_about(question: Question, part: Table) -> Iterator[str]:
    certain = question.outcomes if question.kind == "count" else 1
    if "event" in part and question.kind != "number" and question.answer in (0, certain):
        yield "The event is certain." if question.answer else "The event cannot happen."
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
    for name in sorted(set(mistake_names(table)) - set(catalogue.values())):
        cause = f"The mistake {quoted(name)} {'is not in mistakes.toml' if ours else 'has a name of its own'}."
        if near := get_close_matches(name.casefold()[:80], catalogue, 1, 0.75):
            yield f"{cause} If it is the course's {catalogue[near[0]]!r}, use that name, and the report will join them."
        elif ours:
            yield cause


def numbers_of(variant: Pick | Exercise) -> str:
    """A variant's numbers, as in n = 3, t = 10."""
    return ", ".join(f"{name} = {quoted(value)}" for name, value in variant.given.items())


def _where(picks: Sequence[Pick]) -> str:
    more = f"; and {len(picks) - 3:,} more" if len(picks) > 3 else ""
    return f" This is with {'; '.join(map(numbers_of, picks[:3]))}{more}." if picks[0].given else ""


def write_preview(findings: Findings, path: Path) -> None:
    """Write a page of a few variants of each exercise. Only an untouched earlier preview is replaced."""
    page = render("course", "preview.html", title="Preview of questions", findings=findings, numbers_of=numbers_of)
    write_private({path: page.encode("utf-8", "replace")})
