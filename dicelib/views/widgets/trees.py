"""Tree diagrams: of sixes and misses, of two counters from a bag, and of which die was picked."""

from fractions import Fraction
from itertools import count

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import chance
from dicelib.asking.deriving.trees import tree_of
from dicelib.asking.throwing import observe
from dicelib.maths.pool import Pool
from dicelib.text.errors import one_of, whole
from dicelib.text.words import counted, percent
from dicelib.views.figures import figure_html
from dicelib.views.markup import GREY, callout
from dicelib.views.notation import chance_html
from dicelib.views.panel import Panel, menu, row, slider, tick_box

TRIES = 10_000
SEEN = 3  # the face that the hidden die shows
SIXES = {"at least one six": (1, 2, 3, 4), "no six": (0,), "exactly one six": (1,), "exactly two sixes": (2,)}


def _so_many(face: str, times: tuple[int, ...]) -> ev.Event:
    return ev.Is(ev.Showing(ev.OneOf((face,))), ev.OneOf(times))


class TreeDiagram(Panel):
    """Each roll branches into a six or a miss; the paths of one event are highlighted."""

    def __init__(self, rolls: int = 2, event: str = "at least one six") -> None:
        super().__init__("Tree diagram")
        self.rolls = slider("Throws", rolls, 1, 4)
        self.event = menu("Event", list(SIXES), one_of(event, SIXES, "event"))
        self.lay_out(row(self.rolls, self.event))

    def draw(self) -> str:
        n = self.rolls.value
        throws = ex.Throw(Pool(*[{"six": 1, "miss": 5}] * n))
        event = _so_many("six", SIXES[self.event.value])
        tree = tree_of(throws, event, [f"Throw {throw}" for throw in range(1, n + 1)], working=n in (2, 3))
        paths = sum(path[-1].lit for path in tree.root.paths())
        summary = f"{self.event.value.capitalize()}: {counted(paths, 'path')} of {2**n}"
        return figure_html(tree) + callout(f"<b>{summary}.</b> Added up: {chance_html(chance(throws, event), 6**n)}")


class Bag(Panel):
    """Two counters taken from a bag, with or without putting the first one back."""

    def __init__(self, red: int = 3, blue: int = 2, seed: int = 1) -> None:
        super().__init__("Bag")
        self._seeds, self.again = count(whole(seed, "The seed")), self.button("New run", None)
        self.red, self.blue = slider("Red", red, 1, 12), slider("Blue", blue, 1, 12)
        self.put_back = tick_box("Put the first one back")
        self.lay_out(row(self.red, self.blue), self.put_back, below=[row(self.again)])

    def draw(self) -> str:
        red, blue, put_back = self.red.value, self.blue.value, self.put_back.value
        draw = ex.Draw(ex.bag({"red": red, "blue": blue}), 2, put_back)
        both = _so_many("red", (2,))
        tree = tree_of(draw, both, ("First", "Second", "Path"))
        lit = [path for path in tree.root.paths() if path[-1].lit]
        factors = "".join(f"{first.value} × {second.value} = " for first, second in lit)
        exact = f"<b>Both red:</b> {factors}{chance_html(chance(draw, both))}"
        hits = dict(observe(draw, ev.Query(both), TRIES, next(self._seeds))).get(True, 0)
        tried = f"<b>Simulated:</b> both red in {hits:,} of {TRIES:,} tries, or {percent(Fraction(hits, TRIES))}."
        return figure_html(tree) + callout(exact) + callout(tried, GREY)


class WhichDie(Panel):
    """A die is picked from a bag that holds one small die and some big ones. Given that it shows 3, which is it?"""

    def __init__(self, small: int = 4, big: int = 12, big_dice: int = 1, seed: int = 1) -> None:
        """`small` and `big` are numbers of faces."""
        super().__init__("Which die")
        self._seeds, self.again = count(whole(seed, "The seed")), self.button("New run", None)
        self.small, self.big = slider("Small faces", small, SEEN, 8), slider("Big faces", big, 9, 20)
        self.big_dice = slider("Big dice", big_dice, 1, 9)
        self.lay_out(row(self.small, self.big, self.big_dice), below=[row(self.again)])

    def draw(self) -> str:
        name, dice = f"d{self.small.value}", {self.small.value: 1, self.big.value: self.big_dice.value}
        throws = {f"d{faces}": ex.Throw(Pool(range(1, faces + 1))) for faces in dice}
        picked = ex.picked(throws, ex.bag({f"d{faces}": many for faces, many in dice.items()}))
        small, seen = ev.Is(ev.OneDie(1), ev.OneOf((name,))), ev.Is(ev.OneDie(2), ev.OneOf((SEEN,)))
        by_small, by_big = (chance(picked, ev.And((die, seen))) for die in (small, ev.Not(small)))
        sums = f"{by_small} ÷ ({by_small} + {by_big}) = {chance_html(by_small / (by_small + by_big))}"
        kept = observe(picked, ev.Query(small, seen), TRIES, next(self._seeds))
        hits = dict(kept).get(True, 0)
        tried = (
            f"<b>Simulated:</b> of {TRIES:,} picks, {kept.total:,} showed a {SEEN}. Among those it was the {name} "
            f"{counted(hits, 'time')}, or {percent(Fraction(hits, kept.total))}."
        )
        tree = tree_of(picked, seen, ("The pick", "The throw", "Path"))
        return figure_html(tree) + callout(f"<b>The {name}, given a {SEEN}:</b><br>{sums}") + callout(tried, GREY)
