"""The number of hits in some throws of a die: a tail of its distribution, and a test's critical region."""

import random
from collections.abc import Collection
from fractions import Fraction

from dicelib.maths.tails import binomial, critical_tails
from dicelib.text.errors import one_of
from dicelib.text.words import percent
from dicelib.views.charts.axes import number_axis, share_axis
from dicelib.views.charts.chart import EXACT, OBSERVED, Chart, Series
from dicelib.views.markup import GREY, callout
from dicelib.views.panel import Panel, menu, row, slider

RUNS = 1000
SIDES = {"too many hits": (0, 1), "too few hits": (1, 0), "either": (Fraction(1, 2),) * 2}  # each tail's share


class _Hits(Panel):
    """The chance of each number of hits, with some of those numbers picked out."""

    def __init__(self, name: str, throws: int, faces: int) -> None:
        super().__init__(name)
        self.throws, self.faces = slider("Throws", throws, 1, 60), slider("Faces", faces, 2, 20)
        self.hit_faces = slider("Hit faces", 1, 1, faces - 1)
        self._rng = random.Random(1)
        self.sliders = row(self.button("Simulate again", None), self.throws, self.faces, self.hit_faces)

    def chances(self) -> list[Fraction]:
        self.hit_faces.max = self.faces.value - 1
        return binomial(self.throws.value, Fraction(self.hit_faces.value, self.faces.value))

    def picked_out(self, chances: list[Fraction], picked: Collection[int], name: str) -> str:
        """The chart, and how often a run of a fair die really ends among the picked numbers."""
        n, hits, faces = self.throws.value, self.hit_faces.value, self.faces.value
        drawn = [k for k in range(n + 1) if chances[k] > 1e-6]
        rest, lit = [k for k in drawn if k not in picked], [k for k in drawn if k in picked]
        bars = (
            Series("The rest", EXACT, rest, [float(chances[k]) for k in rest]),
            Series(name, OBSERVED, lit, [float(chances[k]) for k in lit]),
        )
        x = number_axis("Number of hits, X", drawn[0] - 0.6, drawn[-1] + 0.6)
        y = share_axis("Probability", 1.05 * float(max(chances)))
        chart = Chart(f"X ~ B({n}, {hits}/{faces})", f"Bar chart. Picked out: {name}.", x, y, bars)
        runs = sum(sum(face < hits for face in self._rng.choices(range(faces), k=n)) in picked for _ in range(RUNS))
        simulated = f"<b>Simulated:</b> {runs:,} of {RUNS:,} runs of a fair die ended on an amber bar."
        return self.picture(chart) + callout(simulated, GREY)


class BinomialTail(_Hits):
    """The chance of at most, or at least, so many hits."""

    def __init__(self, throws: int = 30, faces: int = 6, hits: int = 2, side: str = "at most") -> None:
        super().__init__("Binomial tail", throws, faces)
        self.side = menu("Tail", ("at most", "at least"), one_of(side, ("at most", "at least"), "side"))
        self.hits = slider("Hits", hits, 0, throws)
        self.lay_out(row(self.side, self.hits), below=[self.sliders])

    def draw(self) -> str:
        chances = self.chances()
        self.hits.max = n = self.throws.value
        k = self.hits.value
        tail, name = (range(k + 1), f"X ≤ {k}") if self.side.value == "at most" else (range(k, n + 1), f"X ≥ {k}")
        chance = float(sum(chances[i] for i in tail))
        return callout(f"P({name}) = <b>{chance:.4f}</b>, to 4 decimal places.") + self.picked_out(chances, tail, name)


class CriticalRegion(_Hits):
    """The numbers of hits for which a test rejects the claim that the die is fair."""

    def __init__(self, throws: int = 30, faces: int = 6, looking_for: str = "too many hits") -> None:
        super().__init__("Critical region", throws, faces)
        self.side = menu("Look for", list(SIDES), one_of(looking_for, SIDES, "thing to look for"))
        self.level = menu("Level", [(f"{level}%", Fraction(level, 100)) for level in (10, 5, 2, 1)], Fraction(5, 100))
        self.lay_out(row(self.side, self.level), below=[self.sliders])

    def draw(self) -> str:
        chances = self.chances()
        low, high = critical_tails(chances, *(self.level.value * share for share in SIDES[self.side.value]))
        ends = [f"X ≤ {k}" for k in low[-1:]] + [f"X ≥ {k}" for k in high[:1]]
        actual = percent(Fraction(sum(chances[k] for k in (*low, *high))), 3)
        said = f"Critical region: <b>{' or '.join(ends)}</b>.<br>Actual significance level: <b>{actual}</b>."
        said = said if ends else "The critical region is <b>empty</b>. No result is rare enough."
        return callout(said) + self.picked_out(chances, {*low, *high}, "Critical region")
