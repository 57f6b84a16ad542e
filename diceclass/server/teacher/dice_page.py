"""The teacher's page of the class's dice, and the files that it saves."""

import asyncio
import re
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from itertools import accumulate

from tornado.web import HTTPError

from diceclass.server.teacher.class_dice import Pooled, experiments_begun, is_unlikely, key_of
from diceclass.server.teacher.page import TeacherPage
from dicelib.asking.answer import YES
from dicelib.asking.events import Roll
from dicelib.asking.wording import COIN
from dicelib.classroom.spreadsheet import csv_of
from dicelib.maths.comparison import convergence
from dicelib.maths.pool import Die
from dicelib.practice.real_throws import RealExperiment, Words
from dicelib.practice.typed_rolls import written
from dicelib.text.errors import DiceError
from dicelib.text.saving import write_files
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.charts.chart import Band, Chart
from dicelib.views.charts.chart_svg import chart_html
from dicelib.views.charts.line_charts import convergence_chart
from dicelib.views.markup import fit_summary
from dicelib.views.real_results import summary_html

PATIENCE = 3  # seconds that one request waits for exact counts; any that are not ready show at a later look
LEFT_OUT = ".left-out"  # in the progress folder: the keys of what the teacher has left out
_counter = ThreadPoolExecutor(1)


@lru_cache(maxsize=256)
def _counting(words: Words, question: str = "") -> Future[RealExperiment]:
    """An experiment, worked out once and to one side, since a pupil's record may ask for something slow."""
    dice, own_question = words
    return _counter.submit(RealExperiment, dice, question or own_question, words)


class Throws(TeacherPage):
    async def get(self, file: str | None) -> None:
        """Show the experiment in the address, or else the one with the latest entry."""
        pupils = self.served.room.pupils()
        begun = experiments_begun(pupils)
        counted, waiting = await asyncio.to_thread(wait, list(map(_counting, begun)), PATIENCE)
        readable = [work.result() for work in counted if not work.exception()]
        experiments = {key_of(*each.saved_as): each for each in readable}
        latest = max(experiments, key=lambda key: max(begun[experiments[key].saved_as]), default="")
        key = self.get_query_argument("experiment", "") or latest
        pooled, refusal = None, ""
        if key in experiments:
            experiment, refusal = await _asked(experiments[key], self.get_query_argument("ask", ""))
            pooled = Pooled(experiment, pupils, self._left_out())
        if file:
            self._save(file, pooled, refusal)
        else:
            menu = {"begun": begun, "experiments": experiments, "unreadable": len(counted) - len(readable)}
            self.page("dice.html", pooled=pooled, key=key, refusal=refusal, waiting=waiting, **menu, **_VIEWS)

    def _save(self, file: str, pooled: Pooled | None, refusal: str) -> None:
        if not pooled or (file == "throws" and not has_throws_file(pooled.experiment)):
            raise HTTPError(404)
        if refusal:
            raise DiceError(refusal)
        experiment = pooled.experiment
        title, write = (experiment.title, tally_file) if file == "tally" else (experiment.dice, throws_file)
        name = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:80]
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", f'attachment; filename="{file}-{name}.csv"')
        self.write(write(experiment, pooled.rolls))

    def post(self, _: str | None) -> None:
        out, back = (re.findall(r"\b[0-9a-f]{16}\b", self.get_body_argument(f, "")) for f in ("leave-out", "put-back"))
        keys = self._left_out().union(out).difference(back)
        write_files({self.served.progress / LEFT_OUT: "".join(f"{key}\n" for key in sorted(keys)).encode()})
        self.set_status(204)  # the page stays as it is, unfolded, and shows the change at its next look

    def _left_out(self) -> set[str]:
        path = self.served.progress / LEFT_OUT
        return set(path.read_text(encoding="ascii", errors="ignore").split() if path.exists() else ())


async def _asked(experiment: RealExperiment, question: str) -> tuple[RealExperiment, str]:
    """The same dice with the teacher's own question, if there is one. Or else the experiment as it was, and why."""
    if not question:
        return experiment, ""
    work = _counting(experiment.saved_as, question)
    await asyncio.to_thread(wait, [work], PATIENCE)
    if not work.done():
        return experiment, "Your question is still being counted."
    return (experiment, str(work.exception())) if work.exception() else (work.result(), "")


def closing_in(experiment: RealExperiment, rolls: list[Roll]) -> Chart:
    """The share of the event, or of the likeliest value (the highest, if they tie), as the throws mounted up."""
    exact, is_event = experiment.answer.distribution, experiment.answer.is_event
    followed = YES if is_event else max(reversed(list(exact)), key=exact.__getitem__)
    chance = exact.probability(followed)
    hits = list(accumulate(int(result == followed) for result in experiment.results(rolls)))
    throws, shares, low, high = convergence(hits, chance)
    title = "How often it has happened" if is_event else f"How often {followed} has come up"
    return convergence_chart(title, "The class so far", chance, shares, Band(throws, low, high))


def tally_file(experiment: RealExperiment, rolls: list[Roll]) -> bytes:
    """How often each possible result came up, for read_tally."""
    tally = Counter(experiment.results(rolls))
    return csv_of([("Outcome", "Count"), *((result, tally[result]) for result in experiment.answer.distribution)])


def has_throws_file(experiment: RealExperiment) -> bool:
    """Whether read_rolls would know these dice from their throws alone. It would take a d4 for an odd d6."""
    pool = experiment.answer.pool
    return pool.alike and pool.dice[0] in (Die.of(range(1, 7)), COIN)


def throws_file(experiment: RealExperiment, rolls: list[Roll]) -> bytes:
    """One throw on each row, for read_rolls."""
    noun = experiment.reader.noun.capitalize()
    return csv_of([[f"{noun} {place + 1}" for place in range(experiment.answer.pool.n)], *rolls])


_VIEWS = {  # what templates/dice.html calls
    "chart_html": chart_html,
    "chart_of": chart_of,
    "closing_in": closing_in,
    "fit_summary": fit_summary,
    "has_throws_file": has_throws_file,
    "is_unlikely": is_unlikely,
    "summary_html": summary_html,
    "written": written,
}
