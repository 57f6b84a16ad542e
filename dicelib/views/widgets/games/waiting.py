"""Widgets that throw dice until something happens: a wait for some faces, and craps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from math import ceil

from dicelib.asking import events as ev
from dicelib.asking.counting.exact import distribution, moments
from dicelib.asking.experiments import Throw, Wait
from dicelib.games import craps
from dicelib.games.waiting import Roll, endless_throws
from dicelib.maths.comparison import compare
from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.pool import Pool
from dicelib.maths.simulation.throwing import generator
from dicelib.text.errors import one_of
from dicelib.text.words import counted, decimal, percent
from dicelib.views.charts.bar_charts import chart_of
from dicelib.views.markup import callout, divs
from dicelib.views.panel import Panel, menu, row, slider
from dicelib.views.pictures import dice_row

HIGHEST_FACE, EVERY_FACE = GOALS = ("the highest face", "every face")
BATCH = 1000
MOST_SHOWN = 40  # throws


def _throws_html(rolls: Sequence[Roll], ended: bool, pips: bool = True) -> str:
    """The latest throws, wrapping like words. One that ends the wait is highlighted."""
    pictures = [dice_row(roll, scale=0.62, pips=pips) for roll in rolls[-MOST_SHOWN:]]
    if ended:
        pictures[-1] = dice_row(rolls[-1], range(len(rolls[-1])), 0.62, pips)
    if len(rolls) > MOST_SHOWN:
        pictures.insert(0, "…")
    gap = 10 if len(rolls[0]) > 1 else 0
    return "".join(f'<span style="display:inline-block;margin-right:{gap}px">{each}</span>' for each in pictures)


class Waiting(Panel):
    """Throw until a face, or every face, has appeared, and set the lengths of the waits beside their exact chances."""

    def __init__(
        self, goal: str = HIGHEST_FACE, dice: int = 1, faces: int = 6, waited: int = 0, seed: int | None = 1
    ) -> None:
        """With `waited`, waits that are over within so many throws are left out, and the rest counted from there."""
        super().__init__("Waiting")
        self._random = generator(seed)
        self.goal = menu("Wait for", GOALS, one_of(goal, GOALS, "goal"))
        self.dice, self.faces = slider("Dice", dice, 1, 4), slider("Faces", faces, 2, 12)
        self.waited = slider("Already waited", waited, 0, 10)
        one = self.button("One more wait", lambda: self._play(1), main=True)
        many = self.button(f"{BATCH:,} more", lambda: self._play(BATCH))
        self._start()
        self.watch(self.goal, self.dice, self.faces, self.waited, then=self._start)
        self.lay_out(row(self.goal, self.waited), row(self.dice, self.faces), row(one, many))

    def _start(self) -> None:
        dice = Dice(self.dice.value, self.faces.value)
        until = ev.Is(ev.Showing(ev.OneOf(dice.faces[-1:])), ev.Bound("≥", 1))
        if self.goal.value == EVERY_FACE:
            until = ev.Is(ev.DifferentFaces(), ev.OneOf((self.faces.value,)))
        self.wait = Wait(Throw(Pool(dice.faces)), until, together=dice.n)
        self._dice = chain.from_iterable(endless_throws(dice, self._random))
        self.lengths: Counter[int] = Counter()
        self._play(BATCH)

    def _play(self, waits: int) -> None:
        n = self.wait.together
        for _ in range(waits):
            dice = self.wait.played(self._dice)
            self.lengths[len(dice) // n] += 1
        self.last = [dice[start : start + n] for start in range(0, len(dice), n)]

    def exact(self) -> tuple[Fraction, Distribution]:
        """The mean and the distribution of the throws still to come. Its last count takes in all longer waits."""
        n, waited = self.wait.together, self.waited.value
        not_over = ev.Is(ev.Length(), ev.Bound(">", n * waited))
        mean = moments(self.wait, ev.Query(ev.Length(), not_over))[0] / n - waited
        dice = distribution(replace(self.wait, most=n * (waited + ceil(2 * mean) + 8)), ev.Length(), not_over)
        throws = {length // n - waited: ways for length, ways in dice.items()}
        return mean, Distribution(throws, "Further throws" if waited else "Throws needed")

    def draw(self) -> str:
        waited = self.waited.value
        further = Counter({length - waited: times for length, times in self.lengths.items() if length > waited})
        latest = f"<div>The latest wait took {counted(len(self.last), 'throw')}:</div>"
        latest += _throws_html(self.last, ended=True, pips=self.faces.value <= 6)
        kept = ""
        if waited:
            among = f"{further.total():,} of the {counted(self.lengths.total(), 'wait')}"
            kept = f"Not over after {counted(waited, 'throw')}: {among}. The others are left out."
        if not further:
            self.chart = None
            return latest + callout(divs(kept, "Try more waits, or lower “Already waited”."))
        exact_mean, exact = self.exact()
        mean, most = Distribution(further).mean(), max(exact)
        tally: Counter[int | str] = Counter({f"{most}+": 0})
        for length, times in further.items():
            tally[length if length < most else f"{most}+"] += times
        fit = compare(exact, tally, "Simulated")
        chart = chart_of(fit, title=f"{counted(further.total(), 'wait')} for {self.goal.value}", rows=slice(None))
        means = f"<b>{decimal(exact_mean)}</b> exactly, and <b>{decimal(mean)}</b> in the simulation"
        what = "further throws" if waited else "number of throws"
        return latest + self.picture(chart) + callout(divs(kept, f"Mean {what}: {means}."))


class Craps(Panel):
    """Craps, a throw at a time or many games at once."""

    def __init__(self, seed: int | None = 1) -> None:
        super().__init__("Craps")
        self._throws = endless_throws(Dice(2), generator(seed))
        once = self.button("Throw", self._throw, main=True)
        many = self.button(f"Play {BATCH:,} games", self._play_many)
        self._reset()
        self.lay_out(row(once, many, self.button("Reset", self._reset)))

    def _reset(self) -> None:
        self.rolls: list[Roll] = []
        self.won, self.lost = 0, 0

    def _throw(self) -> None:
        if craps.ending(self.rolls):
            self.rolls = []
        self.rolls.append(next(self._throws))
        ending = craps.ending(self.rolls)
        if ending in craps.WINS:
            self.won += 1
        elif ending:
            self.lost += 1

    def _play_many(self) -> None:
        """A game that is under way is finished, as the first of them."""
        target = self.won + self.lost + BATCH
        while self.won + self.lost < target:
            self._throw()

    def draw(self) -> str:
        if not self.rolls:
            return callout("You are the shooter. Press Throw to start a game.")
        ending, games = craps.ending(self.rolls), self.won + self.lost
        state = f"You {ending}. Throw for a new game."
        if ending is None:
            state = f"Your point is {sum(self.rolls[0])}. Throw it again before a 7."
        lines = [f"<b>A total of {sum(self.rolls[-1])}.</b> {state}"]
        if games:
            lines.append(f"You have won {self.won:,} of {counted(games, 'game')}: {percent(self.won / games, 3)}.")
        return _throws_html(self.rolls, ended=ending is not None) + callout(divs(*lines))
