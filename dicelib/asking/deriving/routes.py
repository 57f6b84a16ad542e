"""Choosing a method, and the methods that break an event into smaller ones."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations

from dicelib.asking import events as ev
from dicelib.asking.counting.exact import count, distribution
from dicelib.asking.counting.walks import TooMuchWork
from dicelib.asking.deriving import cases, filling, hands, rows, waits
from dicelib.asking.deriving.forms import all_of, allows, equals, only_quantity, opposite
from dicelib.asking.deriving.problem import CHANCES, HANDS, ROLLS, ROWS, Method, Problem, method, prefaced
from dicelib.asking.deriving.reasons import reason
from dicelib.asking.deriving.rolls import lists, products, sieves, totals
from dicelib.asking.experiments import Turn, Wait
from dicelib.asking.parts import ignores_order, look_alikes, measures
from dicelib.maths.counting import partitions
from dicelib.maths.derivation import PROBABILITY, Derivation, Step, in_turn
from dicelib.maths.patterns.names import roll_with
from dicelib.maths.script import Script
from dicelib.text.words import a_or_an

COMPUTER = "the computer's count"
LONG_METHODS = ("sorted cases", "splitting on the first die", "a list of cases", COMPUTER)
MOST_CASES, MOST_IN_PATTERNS = 6, 25

# In the order that a teacher would try them.
_FOR_ROLLS: tuple[Method, ...] = (
    products.each_die,
    products.all_different,
    products.all_the_same,
    products.choosing_dice,
    sieves.taking_away,
    products.one_pattern,
    sieves.highest_or_lowest,
    sieves.difference,
    sieves.every_face,
    sieves.symmetry,
    products.in_order,
    products.straight,
    products.one_run,
    products.last_die_decides,
    totals.two_dice_total,
    totals.stars_and_bars,
)


def _direct(problem: Problem) -> tuple[Method, ...]:
    """The methods that need no smaller event to be derived first."""
    if isinstance(problem.experiment, Wait | Turn):
        return waits.when_it_ends, waits.how_it_ends
    if problem.space == ROLLS:
        return _FOR_ROLLS
    if problem.space == ROWS:
        return filling.fussy_places_first, rows.blocks, rows.gaps, _choose_then_arrange
    single = problem.n == 1
    if problem.space == HANDS:
        return (filling.one_pick,) if single else (hands.any_selection, hands.poker, hands.matching, cases.few_cases)
    return (filling.one_pick, filling.one_path) if single else (filling.one_path, cases.few_cases)


def _listings(problem: Problem) -> list[Method]:
    if problem.space != ROLLS:
        return [] if problem.space == ROWS or isinstance(problem.experiment, Wait | Turn) else [cases.listed_cases]
    listings: list[Method] = [lists.sorted_cases, lists.split_on_first_die]
    return listings[::-1] if problem.n == 2 else listings  # going through the rows of a grid is plainer


def _tried(methods: Iterable[Method], problem: Problem) -> Iterator[Derivation]:
    for derive in methods:
        with suppress(TooMuchWork):  # another method may manage without the count that this one wanted
            yield from derive(problem)


def routes(problem: Problem, *other_spaces: str) -> Iterator[Derivation]:
    """Every way to derive it, best first: short methods before lists. There is always one."""
    if why := reason(problem.experiment, problem.event):
        never = Script("routes.reasons", problem, chances=problem.space == CHANCES).step("none", 0, reason=why)
        yield problem.solved("inspection", prefaced(why, [problem.everything()]) if problem.value else [never])
        return
    problems = [problem, *(replace(problem, space=space) for space in other_spaces)]
    for each in problems:
        yield from _tried((*_direct(each), by_cases, either, complement), each)
        yield from _tried(_listings(each) if each.space == ROLLS else (), each)
    for each in problems:
        yield from _tried(_listings(each) if each.space != ROLLS else (), each)
    script, picture = Script("routes.computer", problem), problem.picture() if problem.space == ROLLS else None
    yield problem.solved(COMPUTER, [script.step("event", problem.value, picture=picture, how=script.say("how"))])


def _choose_then_arrange(problem: Problem) -> Iterator[Derivation]:
    if len(problem.sources) == 1 and ignores_order(problem.event, problem.n):
        script, chosen = Script("draws.choose_then_arrange", problem), next(routes(replace(problem, space=HANDS)))
        yield problem.solved(chosen.method, [script.step("choose", chosen), script.step("arrange", f"{problem.n}!")])


def _pattern_cases(problem: Problem) -> dict[ev.Event, bool]:
    """If all that matters is which are alike: every possible pattern, and whether it is wanted."""
    n, found = problem.n, measures(problem.event)
    views, inner = {getattr(part, "view", None) for part in found}, [getattr(part, "part", part) for part in found]
    by_pattern = all(isinstance(part, ev.HasPattern | ev.LargestGroup | ev.DifferentFaces) for part in inner)
    if len(views) != 1 or not by_pattern or not (stock := hands.kinds_of(problem, view := views.pop())):
        return {}
    if n > MOST_IN_PATTERNS:  # only the birthday problem is recognised
        apart = ev.HasPattern((1,) * n)
        return {apart: False} if problem.event in (ev.Is(ev.LargestGroup(), ev.Bound("≥", 2)), ev.Not(apart)) else {}
    split: dict[ev.Event, bool] = {}
    for pattern in partitions(n, stock[1] if problem.space == HANDS else n):
        if len(pattern) <= stock[0]:
            case = ev.HasPattern(pattern)
            split[ev.Holds(view, case) if view else case] = problem.event.happens(roll_with(pattern))
    return split


def _value_cases(problem: Problem) -> dict[ev.Event, bool]:
    """If one quantity decides the event: each value that it can take, and whether that is wanted."""
    if quantity := only_quantity(problem.event):
        values = distribution(problem.experiment, quantity)
        return {equals(quantity, value): allows(problem.event, value) for value in values}
    n, (some, *rest) = problem.n, look_alikes([problem.event], problem.pool.faces)
    if len(rest) != 1 or not problem.pool.alike or not ignores_order(problem.event, n):
        return {}
    showing = ev.Showing(ev.OneOf(tuple(some)))  # there are two kinds of face, so one count settles everything
    return {equals(showing, k): problem.event.happens((some[0],) * k + (rest[0][0],) * (n - k)) for k in range(n + 1)}


def by_cases(problem: Problem) -> Iterator[Derivation]:
    """Add the few patterns or values that are wanted, or take away the few that are not."""
    split = _pattern_cases(problem) if problem.space in (ROLLS, HANDS) else {}
    split = split or (_value_cases(problem) if problem.space == ROLLS else {})
    wanted = [case for case, is_wanted in split.items() if is_wanted]
    unwanted = [case for case, is_wanted in split.items() if not is_wanted]
    if wanted == [problem.event]:
        return
    options = [(wanted, "+"), (unwanted, "−")]
    for chosen, operation in sorted(options, key=lambda option: len(option[0])):
        if 0 < len(chosen) <= MOST_CASES and (work := case_by_case(problem, chosen, operation)):
            yield work
            if len(wanted) < len(unwanted):  # taking away more cases would be the same formula again
                return


def case_by_case(problem: Problem, events: list[ev.Event], operation: str) -> Derivation | None:
    """Separate cases added up, or taken from all the rolls, if each has a direct method."""
    works = {}
    for case in map(problem.about, events):
        if not (work := next(_tried(_direct(case), case), None)):
            return None
        works[case] = work
    (case, first), *others = works.items()
    if not others and operation == "+":
        return problem.solved(first.method, prefaced(Script("routes.by_cases", case).say("means"), first.steps))
    if not others and first.method == "the complement":
        return None
    steps = _case_steps(problem, works, operation)
    return problem.solved("adding cases" if operation == "+" else "the complement", steps)


def _case_steps(problem: Problem, works: dict[Problem, Derivation], operation: str) -> list[Step]:
    """A step for each case. One that is counted just like an earlier one is not worked in full again."""
    steps, shapes_shown = [problem.everything()] if operation == "−" else [], set()
    for case, work in works.items():
        script, shape = Script("routes.by_cases", case), (work.method, len(work.steps))
        step = script.step("take_away" if operation == "−" else "add" if steps else "first", work, operation)
        shown_in_full = problem.space == ROLLS and len(work.steps) > 1 and step.expression == work.expression
        if shape in shapes_shown and shown_in_full and work.method != "patterns":
            step = script.step("again", step.expression, operation, case.picture(), question=step.question)
        shapes_shown.add(shape)
        steps.append(step)
    return steps


def complement(problem: Problem) -> Iterator[Derivation]:
    """All the rolls, less those of the opposite event, if that has a direct method."""
    if problem.event == ev.Always() or problem.n == 1:
        return
    if work := case_by_case(problem, [opposite(problem.event)], "−"):
        yield work


@method("routes")
def either(problem: Problem, script: Script) -> list[Step]:
    """A or B: add them, and take away the rolls that were counted in both."""
    if not isinstance(problem.event, ev.Or) or len(problem.event.events) > 3:
        return []
    steps: list[Step] = []
    for many, key in enumerate(("one", "two", "three"), 1):
        for together in combinations(problem.event.events, many):
            part = problem.about(all_of(*together))
            if many > 1 and not count(problem.experiment, part.event):
                continue
            if (work := next(routes(part))).method == COMPUTER:
                return []
            script.know(part=part, later=steps, apart=many == 1, one=a_or_an(part.thing))
            slips = [script.slip("overlap not taken away", roll=part.example())] if many > 1 else []
            steps.append(script.step(key, work, in_turn(many - 1), slips=slips))
    return steps


def conditional_routes(problem: Problem, given: ev.Event) -> Iterator[Derivation]:
    """A probability given a condition: a ratio of two counts, or of two chances."""
    known, both, chances = problem.about(given), problem.about(all_of(given, problem.event)), problem.space == CHANCES
    title = f"{problem.title}, given that {known.words}"
    if chances and (work := next(filling.what_is_left(problem, given), None)):
        yield replace(work, title=title)
        return
    script = Script("routes.given", problem, known=known, chances=chances, alone=problem.value)
    under = next(routes(known))
    below = script.step("below", under, "÷", everything=problem.everything().value)
    for work in chain(lists.rolls_left(problem, given) if problem.space == ROLLS else (), routes(both)):
        name = COMPUTER if COMPUTER in (work.method, under.method) else script.say("method")
        steps = (script.step("above", work), below)
        yield replace(work, title=title, steps=steps, outcomes=None, reaches=PROBABILITY, method=name)
