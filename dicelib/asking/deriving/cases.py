"""Sort the faces into the kinds that a question can tell apart, and go through how many there are of each kind.

Counted, a case is a product of C(n:r). As a chance, it is a path through a tree, times its number of orders.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, groupby, product
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking.counting.branches import Branch
from dicelib.asking.counting.exact import branches
from dicelib.asking.deriving.filling import Pick, chance_step
from dicelib.asking.deriving.forms import face_tests
from dicelib.asking.deriving.problem import HANDS, MOST_STEPS, Problem, method
from dicelib.asking.experiments import Source
from dicelib.asking.parts import ignores_order, look_alikes, measures, named_places
from dicelib.asking.wording import say_places
from dicelib.maths.counting import arrangements_expression
from dicelib.maths.derivation import Derivation, Slip, Step
from dicelib.maths.script import Script
from dicelib.maths.table import Maths
from dicelib.text.words import listing, spelled, word

MOST_TRIED, MOST_PLACES, MOST_ROWS = 5000, 1_100_000, 60


class Taken(NamedTuple):
    """What one die or bag gives in one case."""

    source: Source
    faces: tuple[Any, ...]
    any_order: bool
    name: Callable[[Any, int], str]  # of a face, when there are so many
    before: int  # how many places come before its own

    def picks(self) -> Iterator[Pick]:
        """Its places one by one, each with what is then left."""
        stock = dict(self.source.die.items())
        for place, face in enumerate(self.faces, self.before + 1):
            yield Pick(place, self.source, (face,), stock[face], sum(stock.values()))
            stock[face] -= not self.source.replace

    @property
    def words(self) -> str:
        """“red, then blue”, or “2 red and 1 blue”."""
        if not self.any_order:
            return ", then ".join(self.name(face, 1) for face in self.faces)
        sizes = Counter(self.faces).items()
        if len(sizes) == 1:
            return f"{'both' if len(self.faces) == 2 else 'all'} are {self.name(self.faces[0], 2)}"
        return listing([f"{word(many)} {'is' if many == 1 else 'are'} {self.name(face, many)}" for face, many in sizes])


Case = tuple[Taken, ...]


def sorted_cases(problem: Problem, in_order: bool = False) -> list[tuple[Case, bool]]:
    """Every case that can happen, and whether it is wanted. There are none if there would be too many."""
    found = []
    for branch in branches(problem.experiment, ev.Query(problem.event)):
        options = _options(problem, branch if in_order else _named_first(branch, problem.event), in_order)
        if options is None:
            return []
        for case in product(*options):
            roll = tuple(face for taken in case for face in taken.faces)
            if all(event.happens(roll) for event in branch.when):
                found.append((case, problem.event.happens(roll)))
    return found


def _named_first(branch: Branch, event: ev.Event) -> Branch:
    """The places up to the last that the event names. Any others that matter are a second lot, perhaps in any order."""
    (die, n, replaced), *others = branch.sources
    named = max((place for places in named_places(event, range(1, n + 1)) for place in places), default=0)
    if others or branch.when or not 0 < named < n:
        return branch
    unviewed = [part for part in measures(event) if not isinstance(getattr(part, "view", None), ev.Places)]
    if all(isinstance(part, ev.OneDie) and part.place > 0 for part in unviewed):
        return Branch((Source(die, named, replaced),))
    return Branch((Source(die, named), Source(die, n - named))) if replaced and named < n - 1 else branch


def _split(problem: Problem) -> tuple[list[Case], list[Case]]:
    """The cases that are wanted, and the others."""
    cases = sorted_cases(problem)
    return [case for case, wanted in cases if wanted], [case for case, wanted in cases if not wanted]


def _options(problem: Problem, branch: Branch, in_order: bool) -> list[list[Taken]] | None:
    """For each source, everything that it can give."""
    wanted, options, before, tried = ev.And((problem.event, *branch.when)), [], 0, 1
    groups = look_alikes([wanted], branch.faces)
    for source, merged in zip(branch.sources, branch.merged([wanted]).sources, strict=True):
        die, n, replaced = merged
        any_order = n > 1 and not in_order and ignores_order(wanted, branch.size, range(before + 1, before + n + 1))
        tried *= math.comb(len(die.faces) + n - 1, n) if any_order else len(die.faces) ** n
        if tried > MOST_TRIED or tried * branch.size > MOST_PLACES:
            return None
        name = _namer(problem.about(wanted), groups, source.die.faces)
        faces = sorted(die.faces, key=lambda face: not any(test.allows(face) for test in face_tests(wanted, face)))
        rolls = combinations_with_replacement(faces, n) if any_order else product(faces, repeat=n)
        possible = (roll for roll in rolls if replaced or all(roll.count(face) <= most for face, most in die.items()))
        options.append([Taken(merged, roll, any_order, name, before) for roll in possible])
        before += n
    return options


def _namer(problem: Problem, groups: list[list[Any]], faces: tuple[Any, ...]) -> Callable[[Any, int], str]:
    """What to call the face that stands for each group, among those of one die or bag."""
    own = {group[0]: [face for face in group if face in faces] for group in groups}
    return cache(lambda face, many: problem.named(own[face], faces, many))


def _choices(problem: Problem, taken: Taken) -> Iterator[Step]:
    stock = dict(taken.source.die.items())
    for face, many in Counter(taken.faces).items():
        script = Script("draws.cases", problem, many=many, several=many > 1, later=face != taken.faces[0])
        yield script.step("choose", f"C({stock[face]}:{many})", stock=stock[face], kind=taken.name(face, many))


def _chances(problem: Problem, taken: Taken) -> Iterator[Step]:
    first, *others = sizes = Counter(taken.faces).values()
    if taken.any_order and others:
        orders = f"C({taken.source.n}:{first})" if len(others) == 1 else arrangements_expression(sizes)
        they = say_places(tuple(pick.place for pick in taken.picks()), problem.experiment) if taken.before else "they"
        yield Script("draws.cases", problem).step("orders", orders, they=they)
    for (face,), same in groupby(taken.picks(), lambda pick: pick.faces):
        run = list(same)
        yield chance_step(problem, run, taken.name(face, len(run)))


def _worked(problem: Problem, case: Case) -> Derivation:
    steps = [step for taken in case for step in (_choices if problem.space == HANDS else _chances)(problem, taken)]
    (die, _, replaced), any_order = case[0].source, case[0].any_order
    binomial = len(case) == 1 and replaced and any_order and len(die.faces) == 2
    return problem.solved("choosing" if problem.space == HANDS else "the binomial" if binomial else "a tree", steps)


def _words(case: Case) -> str:
    return "; then ".join(taken.words for taken in case)


def _joined(problem: Problem, cases: list[Case], operation: str) -> Derivation:
    """A few cases added up, or taken from everything. Only the first is worked in full."""
    if len(cases) == 1 and operation == "+":
        return _worked(problem, cases[0])
    steps = [problem.everything()] if operation == "−" else []
    for case in cases:
        work, script = _worked(problem, case), Script("draws.cases", problem, case=_words(case))
        key = "take_away" if operation == "−" else "add" if steps else "first"
        missed = [script.slip("a case left out")] * (len(cases) > 1)
        step = script.step(key, replace(work, title=""), operation, slips=missed)
        if case is not cases[0] and step.expression == work.expression:
            step = Step(script.say(key), work.expression, work.result, operation, slips=(*_habits(work), *missed))
        steps.append(step)
    return problem.solved("the complement" if operation == "−" else work.method, steps)


def _habits(work: Derivation) -> tuple[Slip, ...]:
    """What a whole case comes to when a slip is made in every step that invites it."""
    found = []
    for name, slip in {slip.name: slip for step in work.steps for slip in step.slips}.items():
        terms = [next((s.expression for s in step.slips if s.name == name), step.expression) for step in work.steps]
        found.append(replace(slip, expression=" × ".join(terms), alone=False))
    return tuple(found)


def _one_selection_each(problem: Problem, cases: list[Case]) -> bool:
    few = problem.space == HANDS and 0 < len(cases) <= MOST_ROWS
    return few and all(max(taken.source.die.weights) == 1 for taken in cases[0])


def few_cases(problem: Problem) -> Iterator[Derivation]:
    """Add the cases that are wanted, or take away the others if they are fewer."""
    wanted, unwanted = _split(problem)
    if _one_selection_each(problem, wanted):
        return
    ways = [(unwanted, "−")] * (len(unwanted) < len(wanted)) + [(wanted, "+")]
    if isinstance(problem.event, ev.HasPattern):  # “both the same” is plainer as “both red or both blue”
        ways.reverse()
    yield from (_joined(problem, chosen, operation) for chosen, operation in ways if 0 < len(chosen) <= MOST_STEPS)


@method("draws")
def listed_cases(problem: Problem, script: Script) -> Iterator[Step]:
    """The cases as a table, when they are too many for a step each."""
    wanted, unwanted = _split(problem)
    chosen = min(wanted, unwanted, key=len)
    if _one_selection_each(problem, wanted):
        selections = [spelled([face for taken in case for face in taken.faces]) for case in wanted]
        yield script.step("selections", len(wanted), selections=selections)
    elif MOST_STEPS < len(chosen) <= MOST_ROWS:
        works = [_worked(problem, case) for case in chosen]
        rows = [(_words(case), Maths(work.expression), work.result) for case, work in zip(chosen, works, strict=True)]
        total = sum(work.result for work in works)
        if chosen is wanted:
            yield script.step("wanted", total, "+", detail=script.table(rows, total))
        else:
            yield problem.everything()
            yield script.step("unwanted", total, "−", detail=script.table(rows, total))
