"""A match against the computer, with three dice that beat each other in a ring."""

from itertools import product

from dicelib.maths.simulation.throwing import generator
from dicelib.text.words import counted, percent
from dicelib.views.markup import callout, grid
from dicelib.views.panel import Panel, menu, row
from dicelib.views.pictures import dice_row

DICE = {"A": (2, 2, 4, 4, 9, 9), "B": (1, 1, 6, 6, 8, 8), "C": (3, 3, 5, 5, 7, 7)}  # no two share a number, so no ties
YOU, COMPUTER = "You", "The computer"


def _best_against(name: str) -> str:
    """The other die that beats this one in the most rolls."""

    def wins(other: str) -> int:
        return sum(theirs > yours for theirs, yours in product(DICE[other], DICE[name]))

    return max((other for other in DICE if other != name), key=wins)


class DiceDuel(Panel):
    """Each side picks a die and throws it, and the higher number wins. A change of dice starts a new match."""

    def __init__(self, seed: int | None = 1) -> None:
        super().__init__("Dice duel")
        self._rng = generator(seed)
        self.first, self.yours = menu("First pick", [YOU, COMPUTER]), menu("Your die", list(DICE))
        once = self.button("Throw", lambda: self._throw(1), main=True)
        many = self.button("Throw 100 times", lambda: self._throw(100))
        again = self.button("New match", self._new_match)
        self._new_match()
        self.watch(self.first, then=self._new_match)
        self.watch(self.yours, then=self._picked)
        self.lay_out(row(self.first, self.yours), row(once, many, again))

    def _new_match(self) -> None:
        names, held = list(DICE), self.yours.value
        if self.first.value == COMPUTER:
            self.theirs = names.pop(self._rng.integers(len(names)))
        self.yours.options = names
        self.yours.value = held if held in names else names[0]
        self._picked()

    def _picked(self) -> None:
        if self.first.value == YOU:
            self.theirs = _best_against(self.yours.value)
        self.won, self.lost = 0, 0
        self.last: list[int] = []

    def _throw(self, times: int) -> None:
        yours, theirs = (self._rng.choice(DICE[name], times) for name in (self.yours.value, self.theirs))
        self.won += int((yours > theirs).sum())
        self.lost += int((yours < theirs).sum())
        self.last = [int(yours[-1]), int(theirs[-1])]

    def draw(self) -> str:
        holders = {self.yours.value: "You", self.theirs: "Computer"}
        rows = [(name, dice_row(faces, scale=0.62, pips=False), holders.get(name, "")) for name, faces in DICE.items()]
        table = grid("", ("Die", "Faces", "Held by"), rows, "lll")
        if not self.last:
            return table + callout(f"You have die {self.yours.value}, and the computer has die {self.theirs}.")
        yours, theirs = self.last
        winner, lit = ("You win", 0) if yours > theirs else ("The computer wins", 1)
        throws = self.won + self.lost
        return table + callout(
            f"<div>{dice_row(self.last, [lit], pips=False)}</div>"
            f"<div>Last throw: your {yours} against its {theirs}. {winner}.</div>"
            f"<div><b>You {self.won:,}, the computer {self.lost:,}.</b> "
            f"You have won {percent(self.won / throws, 3)} of {counted(throws, 'throw')}.</div>"
        )
