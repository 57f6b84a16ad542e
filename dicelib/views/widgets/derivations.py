"""Widgets that reveal a derivation one step at a time."""

from collections.abc import Mapping
from functools import lru_cache

from dicelib.games import langur_burja
from dicelib.maths.counting import partitions
from dicelib.maths.derivation import Derivation
from dicelib.maths.dice import Dice
from dicelib.maths.patterns.derivations import METHODS
from dicelib.maths.patterns.names import Pattern, dashed, pattern_name, read_pattern
from dicelib.text.errors import DiceError, one_of
from dicelib.text.words import counted, number
from dicelib.views.markup import GREEN, GREY, ORANGE, callout, conclusion, steps_html
from dicelib.views.panel import Panel, menu, row, show, slider

MOST_LISTED = 2_500_000


class Stepped(Panel):
    """Back, Next and Show all, for whichever derivation the other controls choose."""

    question = "What is still undecided?"  # to think about between the steps

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.shown, self._open_to_end = 1, False
        self.back = self.button("Back", lambda: self._go(self.shown - 1))
        self.next = self.button("Next", lambda: self._go(self.shown + 1), main=True)
        self.all = self.button("Show all", lambda: self._go(len(self.work().steps)))
        self.buttons = row(self.back, self.next, self.all)

    def work(self) -> Derivation:
        raise NotImplementedError

    def ending(self, work: Derivation) -> str:
        """What stands under the last step."""
        return conclusion(work)

    def _go(self, step: int) -> None:
        last = len(self.work().steps)
        self.shown = max(1, min(step, last))
        self._open_to_end = 1 < self.shown == last

    def restart(self) -> None:
        """Begin a new derivation at step 1, or whole if the last one was open to the end."""
        self.shown = len(self.work().steps) if self._open_to_end else 1

    def draw(self) -> str:
        work = self.work()
        done = self.shown >= len(work.steps)
        self.back.disabled, self.next.disabled, self.all.disabled = self.shown == 1, done, done
        pause = f"Step {self.shown} of {len(work.steps)}. {self.question} Think, then press Next."
        return steps_html(work, self.shown) + (self.ending(work) if done else callout(pause, GREY))


class Stepper(Stepped):
    """Step through one of several derivations."""

    def __init__(self, works: Mapping[str, Derivation], label: str = "Derive") -> None:
        super().__init__("Stepper")
        if not works:
            raise DiceError("Give at least one derivation to step through.")
        self.works = works
        self.choice = menu(label, list(works))
        show(self.choice, len(works) > 1)
        self.watch(self.choice, then=lambda: self._go(1))
        self.lay_out(row(self.choice, self.buttons))

    def work(self) -> Derivation:
        return self.works[self.choice.value]


@lru_cache(maxsize=64)
def _listed(n: int, f: int) -> Mapping[Pattern, int]:
    from dicelib.maths.simulation.rolls import enumerated_patterns  # here, so that Ask does not wait for numpy

    return enumerated_patterns(Dice(n, f))


class DerivationExplorer(Stepped):
    """Derive any pattern of any dice, by either method."""

    def __init__(
        self,
        dice: int = 5,
        faces: int = 6,
        pattern: str | Pattern | None = None,
        method: str = METHODS[0],
        symbols: bool = False,
    ) -> None:
        super().__init__("Derivation explorer")
        self.symbols = symbols
        self.dice, self.faces = slider("Dice", dice, 1, 12), slider("Faces", faces, 2, 20)
        self.pattern = menu("Pattern", [])
        self.method = menu("Method", METHODS, one_of(method, METHODS, "method"))
        self._offer_patterns((2, 2) if pattern is None else read_pattern(pattern, dice))
        self.watch(self.dice, then=self._dice_changed)
        self.watch(self.faces, self.method, then=self.restart)
        self.watch(self.pattern, then=lambda: self._go(1))
        self.lay_out(row(self.dice, self.faces), row(self.pattern, self.method), self.buttons)

    def _offer_patterns(self, wanted: Pattern) -> None:
        """List this many dice's patterns, keeping as many of the wanted groups as fit."""
        n, groups = self.dice.value, [size for size in wanted if size > 1]
        while sum(groups) > n:
            groups.pop()
        self.pattern.options = [(f"{pattern_name(p)} ({dashed(p)})", p) for p in reversed(list(partitions(n)))]
        self.pattern.value = (*groups, *[1] * (n - sum(groups)))

    def _dice_changed(self) -> None:
        self._offer_patterns(self.pattern.value)
        self.restart()

    def work(self) -> Derivation:
        n, f = self.dice.value, self.faces.value
        symbolic = self.symbols and f <= len(langur_burja.SYMBOLS)
        dice = Dice(n, langur_burja.SYMBOLS[:f], face_word="symbol") if symbolic else Dice(n, f)
        return dice.derive(self.pattern.value, self.method.value)

    def ending(self, work: Derivation) -> str:
        n, f = self.dice.value, self.faces.value
        check = f"There are {number(f**n)} rolls, too many to check one by one. That is why we derive."
        colour = GREY
        if f**n <= MOST_LISTED:
            found = _listed(n, f)[self.pattern.value]
            verdict, colour = ("✓ They agree.", GREEN) if found == work.count else ("✗ They disagree.", ORANGE)
            check = f"Check: the computer looked at all {f**n:,} rolls and found {counted(found, 'roll')}. {verdict}"
        return conclusion(work, always_one_in=True) + callout(check, colour)
