"""Methods that reach a count by one chain of multiplications."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.deriving.forms import demands, faces_where, only_quantity, slots
from dicelib.asking.deriving.problem import MOST_STEPS, Problem, method, multiplied, power, ways
from dicelib.asking.parts import divisor_of
from dicelib.asking.wording import say
from dicelib.maths.derivation import Derivation, Picture, Step
from dicelib.maths.patterns.derivations import METHODS, derive_pattern
from dicelib.maths.script import Script
from dicelib.text.words import spelled

_WHY_EVERY_DIE: dict[Any, str] = {ev.Highest(): "highest", ev.Lowest(): "lowest", ev.Product(): "product"}


def _first(roll: ev.Roll | None, many: int, lit_from: int) -> Picture | None:
    """The first few dice of a roll, with the later ones among them lit."""
    return Picture(roll[:many] + (None,) * (len(roll) - many), tuple(range(lit_from, many))) if roll else None


def why_every_die(problem: Problem) -> str:
    """Why an event about all the dice together comes down to a demand on each, where that is not plain."""
    key = _WHY_EVERY_DIE.get(only_quantity(problem.event))
    return Script("throws.every_die").say(key) if key and problem.n > 1 else ""


@method("throws", most=MOST_STEPS)
def each_die(problem: Problem, script: Script) -> Iterator[Step]:
    """Each die has its own allowed faces, whatever the others show."""
    if not (wanted := slots(problem.pool, problem.event)):
        return
    roll, reason, before = problem.example(), why_every_die(problem), 0
    for (die, faces), run in groupby(zip(problem.pool.dice, wanted, strict=True)):
        each, many = ways(die, faces), len(list(run))
        last = before + many
        which = script.say("all" if many == problem.n else "two" if many == 2 else "more", first=before + 1, last=last)
        script.know(which=which if many > 1 else say(ev.OneDie(last), problem.experiment), reason=reason)
        script.know(faces=faces, free=faces == die.faces, each=each, many=many, a_power=min(each, many) > 1)
        yield script.step("choices", power(each, many), picture=_first(roll, last, before))
        reason, before = "", last


def _exact_demands(problem: Problem) -> dict[ev.Roll, int]:
    """If the event only says exactly how many dice show some separate sets of faces: each set, and how many."""
    wanted: dict[ev.Roll, int] = {}
    for part in demands(problem.event):
        quantity = only_quantity(part)
        if not isinstance(quantity, ev.Showing):
            return {}
        faces = faces_where(problem.die, quantity.condition.allows)
        counts = problem.about(part).values_of(quantity, range(problem.n + 1))
        if len(counts) != 1 or not faces or set().union(*wanted) & set(faces):
            return {}
        wanted[faces] = counts[0]
    return wanted


@method("throws")
def choosing_dice(problem: Problem, script: Script) -> Iterator[Step]:
    """Choose which dice show the wanted faces, then fill in the rest."""
    if not problem.pool.alike or not any((wanted := _exact_demands(problem)).values()):
        return
    die, free, roll, placed = problem.die, problem.n, problem.example() or (), set[Any]()
    script.know(roll=roll, turned=roll[1:] + roll[:1], mixed=len(set(roll)) > 1)
    for faces, many in wanted.items():
        placed.update(faces)
        each, picture = ways(die, faces), Picture.of(roll, placed, faces)
        script.know(faces=faces, many=many, free=free, each=each, later=free < problem.n)
        if many:
            yield script.step("which", f"C({free}:{many})", picture=picture)
        if many and each > 1:
            yield script.step("faces", power(each, many), picture=picture)
        free -= many
    if free > 0:
        others = faces_where(die, lambda face: face not in placed)
        script.know(free=free, each=ways(die, others), others=others, banned=faces_where(die, placed.__contains__))
        yield script.step("rest", power(ways(die, others), free), picture=Picture.of(roll, die.faces, others))


def one_pattern(problem: Problem) -> Iterator[Derivation]:
    """Faces first, and then group by group."""
    if problem.plain_die and isinstance(problem.event, ev.HasPattern):
        for how in METHODS:
            work = derive_pattern(problem.n, problem.die.faces, problem.pool.face_word, problem.event.pattern, how)
            yield replace(problem.solved("patterns", work.steps), title=f"{problem.title}, {how}")


@method("throws")
def all_different(problem: Problem, script: Script) -> Iterator[Step]:
    """Each die must dodge the faces before it."""
    n, f = problem.n, problem.f
    if problem.plain_die and problem.event == ev.HasPattern((1,) * n):
        later = "".join(script.say("later", place=i + 1, left=f - i) for i in range(1, min(n, 3)))
        yield script.step("choices", f"P({f}:{n})", picture=problem.picture(), later=later, long=n > 3)


@method("throws")
def all_the_same(problem: Problem, script: Script) -> Iterator[Step]:
    """The first die is free, and the others must copy it."""
    if problem.plain_die and problem.event == ev.HasPattern((problem.n,)):
        roll = problem.die.faces[-1:] * problem.n
        yield script.step("first", problem.f, picture=_first(roll, 1, 0))
        yield script.step("others", 1, picture=_first(roll, problem.n, 1), others=problem.n - 1)


@method("throws")
def in_order(problem: Problem, script: Script) -> Iterator[Step]:
    """A set of different numbers can rise, or fall, in only one way."""
    if problem.plain_die and problem.event in (ev.InOrder("<"), ev.InOrder(">")):
        roll = problem.example() or ()
        script.know(rising=problem.event == ev.InOrder("<"))
        yield script.step("numbers", f"C({problem.f}:{problem.n})", picture=Picture(chosen=roll))
        yield script.step("orders", 1, picture=Picture(roll))


@method("throws")
def straight(problem: Problem, script: Script) -> Iterator[Step]:
    """A run that uses every die: choose the run, then arrange it."""
    die, n = problem.plain_die, problem.n
    if die and problem.values_of(ev.LongestRun(), range(1, n + 1)) == [n]:
        starts = faces_where(die, lambda low: all(low + rise in die.faces for rise in range(n)))
        roll = problem.example() or ()
        yield script.step("run", len(starts), picture=Picture(chosen=tuple(sorted(roll))), starts=starts)
        yield script.step("orders", f"{n}!", picture=Picture(roll))


@method("throws")
def one_run(problem: Problem, script: Script) -> Iterator[Step]:
    """When there is room for only one run of like dice, go by where it starts."""
    event, n, f = problem.event, problem.n, problem.f
    if isinstance(event, ev.InARow) and problem.pool.alike and event.many < n <= 2 * event.many:
        k, hits = event.many, ways(problem.die, filter(event.condition.allows, problem.die.faces))
        script.know(k=k, hits=hits, others=n - k)
        yield script.step("at_first", f"{power(hits, k)} × {power(f, n - k)}")
        yield script.step("later", f"{n - k} × {f - hits} × {power(hits, k)} × {f}^{n - k - 1}", "+")


@method("throws")
def last_die_decides(problem: Problem, script: Script) -> Iterator[Step]:
    """Whatever the other dice total, the last has the same number of ways to make it even, odd or a multiple."""
    event, (*others, last) = problem.event, problem.pool.dice
    period = divisor_of(event.condition) if isinstance(event, ev.Is) and event.quantity == ev.Total() else None
    if not period or not others or not 1 < period <= last.sides or set(map(type, problem.pool.faces)) != {int}:
        return
    by_remainder = [[face for face in last.faces if face % period == left] for left in range(period)]
    if len({ways(last, faces) for faces in by_remainder}) == 1 and len(last.faces) <= 20:
        roll, before = problem.example(), len(others)
        script.know(before=before, period=period, groups=list(map(spelled, by_remainder)))
        yield script.step("free", multiplied(die.sides for die in others), picture=_first(roll, before, 0))
        yield script.step("last", last.sides // period, picture=_first(roll, problem.n, before))
