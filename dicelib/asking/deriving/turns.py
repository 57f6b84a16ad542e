"""A turn, throw by throw: what is held and why, and what each hold is worth."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache

from dicelib.asking import events as ev
from dicelib.asking.experiments import Played, Turn
from dicelib.maths.derivation import EXPECTATION, PROBABILITY, Derivation, Step
from dicelib.maths.script import Script
from dicelib.maths.table import Roll
from dicelib.text.words import spelled

MOST_STEPS = 6


def by_stages(turn: Turn, subject: ev.Part, title: str) -> Derivation:
    """The chance of an event, or the mean of a quantity. Holds that are worth the same are one case."""
    worth_word, reaches = ("chance", PROBABILITY) if isinstance(subject, ev.Event) else ("mean", EXPECTATION)
    hold = cache(turn.hold)

    @cache
    def cases(held: ev.Roll, made: int) -> dict[Fraction, tuple[ev.Roll, Fraction]]:
        """After one more throw: each worth, with a hold that has it and the chance of getting such a hold."""
        ways: dict[ev.Roll, int] = defaultdict(int)
        for roll, more in turn.keeps.thrown(held).items():
            ways[hold(roll, turn.throws - made - 1)] += more
        found: dict[Fraction, tuple[ev.Roll, Fraction]] = {}
        for kept, many in ways.items():
            example, so_far = found.get(value := worth(kept, made + 1), (kept, Fraction(0)))
            found[value] = example, so_far + Fraction(many, turn.die.sides**turn.n)
        return dict(sorted(found.items(), reverse=True))

    @cache
    def worth(held: ev.Roll, made: int) -> Fraction:
        if len(held) == turn.n:
            return Fraction(subject.of(Played(held, made)))
        return sum((value * share for value, (_, share) in cases(held, made).items()), Fraction(0))

    def work(held: ev.Roll, made: int) -> Derivation:
        script = Script("waits.turn", worth=worth_word)
        script.know(throw=script.say("throw", made=made + 1, dice=turn.n - len(held)))
        useful = [(value, *case) for value, case in cases(held, made).items() if value]
        if 0 < len(useful) <= MOST_STEPS:
            steps = [case_step(script, made + 1, *case) for case in useful]
        else:
            rows = [(Roll(kept), share, value, share * value) for value, kept, share in useful]
            steps = [script.step("listed", str(worth(held, made)), detail=script.table(rows, worth(held, made)))]
        return Derivation("", tuple(steps), reaches=reaches, method="stage by stage")

    def case_step(script: Script, made: int, value: Fraction, kept: ev.Roll, share: Fraction) -> Step:
        script.know(kept=kept and spelled(kept))
        if len(kept) == turn.n:
            return script.step("ends", str(share) if value == 1 else f"{share} × ({value})", "+")
        onward = script.step("onward", str(value), detail=work(kept, made) if made < 2 else None)
        both = Derivation("", (script.step("chance", str(share)), onward), reaches=reaches)
        return script.step("leaves", both.expression, "+", detail=both)

    return replace(work((), 0), title=title, note=Script("waits.turn", turn).note)
