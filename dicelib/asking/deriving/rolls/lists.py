"""When no short method fits: list the cases."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, groupby, product
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking.deriving.forms import all_of
from dicelib.asking.deriving.problem import Problem, method, power, ways
from dicelib.asking.parts import ignores_order, look_alikes
from dicelib.maths.counting import arrangements_expression, multinomial
from dicelib.maths.derivation import Derivation, Step
from dicelib.maths.die import Die
from dicelib.maths.script import Script, some_faces
from dicelib.maths.table import Maths, Roll

MOST_TRIED, MOST_ROWS, MOST_DICE, MOST_ADDED = 20_000, 130, 12, 12


def _added(counts: list[int]) -> str:
    """A column's total, with its terms if they are few."""
    return " + ".join(map(str, counts)) if 0 < len(counts) <= MOST_ADDED else str(sum(counts))


def _roles(problem: Problem) -> dict[Any, list[Any]]:
    """Catlin's relabelling: faces that the event cannot tell apart share one label."""
    faces = problem.pool.faces
    letters = (letter for letter in "ABCDEFGHJKLMNPQRSTUVWXYZ" if letter not in faces)
    groups = look_alikes([problem.event], faces)
    return {group[0] if len(group) == 1 else next(letters, group[0]): group for group in groups}


@method("throws")
def sorted_cases(problem: Problem, script: Script) -> Iterator[Step]:
    """Catlin's method: list the rolls with their dice sorted, and count the orders of each."""
    n = problem.n
    if not problem.pool.alike or not ignores_order(problem.event, n) or not 1 < n <= MOST_DICE:
        return
    roles = _roles(problem)
    if math.comb(len(roles) + n - 1, n) > MOST_TRIED:
        return
    wanted, unwanted = list[ev.Roll](), list[ev.Roll]()
    for case in combinations_with_replacement(roles, n):
        (wanted if problem.event.happens(tuple(roles[label][0] for label in case)) else unwanted).append(case)
    if len(wanted) <= min(MOST_ROWS, 2 * len(unwanted) + MOST_ADDED):
        yield _case_step(problem.die, script, roles, wanted, "+")
    elif len(unwanted) <= MOST_ROWS:
        yield problem.everything()
        yield _case_step(problem.die, script, roles, unwanted, "−")


def _case_step(die: Die, script: Script, roles: dict[Any, list[Any]], cases: list[ev.Roll], operation: str) -> Step:
    rows, counts = [], []
    for case in cases:
        sizes = Counter(case)
        choices = [(ways(die, roles[label]), size) for label, size in sizes.items()]
        factors = [arrangements_expression(sizes.values()), *(power(*choice) for choice in choices if choice[0] > 1)]
        counts.append(multinomial(*sizes.values()) * math.prod(each**size for each, size in choices))
        rows.append((Roll(case), Maths(" × ".join(factors)), counts[-1]))
    script.know(wanted=operation == "+", plain=len(roles) == die.sides)
    letters = [script.say("letter", label=label, faces=faces) for label, faces in roles.items() if len(faces) > 1]
    mixed = next((case for case in cases if len(set(case)) > 1 and len(roles) == die.sides), ())
    script.know(letters=letters, sets=len(cases), mixed=mixed, missed=mixed[::-1])
    return script.step("sets", _added(counts), operation, detail=script.table(rows, sum(counts)))


@method("throws")
def split_on_first_die(problem: Problem, script: Script) -> Iterator[Step]:
    """Take each face of the first die in turn, and list what the other dice may show."""
    dice = problem.pool.dice
    if len(dice) == 1 or math.prod(len(die.faces) for die in dice) > MOST_TRIED:
        return
    weights = [dict(die.items()) for die in dice]
    rolls = filter(problem.event.happens, product(*(die.faces for die in dice)))
    rows, counts = [], []
    for start, group in groupby(rolls, lambda roll: roll[:-1]):
        endings = [roll[-1] for roll in group]
        factors = [weight[face] for weight, face in zip(weights, start, strict=False) if weight[face] > 1]
        factors.append(ways(dice[-1], endings))
        counts.append(math.prod(factors))
        written = " × ".join(map(str, factors)) + (f" = {counts[-1]}" if len(factors) > 1 else "")
        rows.append((Roll(start), some_faces(endings), written))
    if len(rows) <= MOST_ROWS:
        script.know(before=len(dice) - 1)
        yield script.step("rolls", _added(counts), detail=script.table(rows, sum(counts)))


def rolls_left(problem: Problem, given: ev.Event) -> Iterator[Derivation]:
    """When a condition leaves only a few rolls: list them all, and tick the ones that are wanted."""
    pool = problem.pool
    if pool.outcomes > MOST_TRIED or any(die.sides > len(die.faces) for die in pool.dice):
        return
    left = list(filter(given.happens, product(*(die.faces for die in pool.dice))))
    if len(left) <= MOST_ADDED:
        rows = [(Roll(roll), "✓" if problem.event.happens(roll) else "") for roll in left]
        script, wanted = Script("throws.rolls_left", problem), sum(map(problem.event.happens, left))
        step = script.step("list", wanted, detail=script.table(rows, wanted))
        yield problem.about(all_of(given, problem.event)).solved("a list", [step])
