"""Methods that count too much, and take away what is not wanted."""

from collections.abc import Iterator
from itertools import combinations

from dicelib.asking import events as ev
from dicelib.asking.deriving.forms import all_of, demands, faces_where, only_quantity, opposite, slots, unbroken
from dicelib.asking.deriving.problem import Problem, method, multiplied, power, ways
from dicelib.asking.deriving.rolls.products import why_every_die
from dicelib.maths.derivation import Step, in_turn
from dicelib.maths.script import Script

MOST_NEEDS, MOST_ROUNDS = 3, 12


def _die_by_die(problem: Problem, script: Script, key: str, operation: str = "×") -> Step:
    """A step that counts an event which asks something of each die by itself."""
    wanted = slots(problem.pool, problem.event) or []
    each = list(map(ways, problem.pool.dice, wanted))
    case = "none" if 0 in each else "alike" if problem.pool.alike and len(set(wanted)) == 1 else "unlike"
    how = Script("throws.die_by_die", problem).say(case, faces=wanted[0], each=each[0])
    return script.step(key, multiplied(each), operation, problem.picture(), how=how)


def sieve_step(script: Script, faults: int, expression: str) -> Step:
    """One round of inclusion-exclusion. Each after the first says why it is needed."""
    script.know(faults=faults)
    key = {2: "two", 3: "three"}.get(faults, "odd" if faults % 2 else "even")
    mending = Script("throws.mending").say(key, one=script.say("faulty"))
    return script.step("first" if faults == 1 else "later", expression, in_turn(faults), mending=mending)


@method("throws")
def taking_away(problem: Problem, script: Script) -> Iterator[Step]:
    """Each demand is hard to meet but simple to fail, as “at least one 6” is. With several, overlaps are mended."""
    pool = problem.pool
    simple = [part for part in demands(problem.event) if slots(pool, part)]
    failures = [opposite(part) for part in demands(problem.event) if part not in simple]
    if not 1 <= len(failures) <= MOST_NEEDS or not all(slots(pool, part) for part in demands(all_of(*failures))):
        return
    start = problem.about(all_of(*simple))
    script.know(start=start, needs=len(failures))
    yield _die_by_die(start, script, "start") if simple else problem.everything()
    for many, key in enumerate(("one", "two", "three"), 1):
        for together in combinations(failures, many):
            failing = problem.about(all_of(*together))
            script.know(failing=failing, reason=why_every_die(failing))
            yield _die_by_die(problem.about(all_of(*simple, *together)), script, key, in_turn(many))


@method("throws")
def highest_or_lowest(problem: Problem, script: Script) -> Iterator[Step]:
    """The highest is 4 when every die is at most 4, but not every die is at most 3."""
    quantity = only_quantity(problem.event)
    if isinstance(quantity, ev.Highest | ev.Lowest):
        highest = quantity == ev.Highest()
        ranked = sorted(problem.pool.faces, reverse=not highest)
        wanted = problem.values_of(quantity, ranked)
        if unbroken(ranked, wanted) and wanted[0] != ranked[0]:
            script.know(highest=highest, near=wanted[0], far=wanted[-1])
            within = ev.Is(quantity, ev.Bound("≤" if highest else "≥", wanted[-1]))
            short = ev.Is(quantity, ev.Bound("<" if highest else ">", wanted[0]))
            yield _die_by_die(problem.about(within), script, "within")
            yield _die_by_die(problem.about(short), script, "short", "−")


@method("throws")
def difference(problem: Problem, script: Script) -> Iterator[Step]:
    """Choose the lowest and the highest number. The dice stay between them, and show both."""
    die, n = problem.plain_die, problem.n
    match problem.event:
        case ev.Is(ev.Difference(), ev.OneOf((gap,))) if die and gap > 0:
            lows = faces_where(die, lambda low: low + gap in die.faces)
            spans = {len(faces_where(die, ev.Between(low, low + gap).allows)) for low in lows}
            if len(spans) == 1:
                span = spans.pop()
                both_ends = "2" if n == 2 else f"{span}^{n} − 2 × {span - 1}^{n} + {span - 2}^{n}"
                yield script.step("ends", len(lows), lows=lows)
                yield script.step("placing", both_ends, picture=problem.picture(), span=span, two=n == 2)


@method("throws")
def every_face(problem: Problem, script: Script) -> Iterator[Step]:
    """Take away the rolls that miss a face, and mend the overlaps round by round."""
    n, f = problem.n, problem.f
    few = problem.plain_die and 1 < f <= min(n, MOST_ROUNDS)
    if few and problem.values_of(ev.DifferentFaces(), range(1, f + 1)) == [f]:
        yield problem.everything()
        for missing in range(1, f):
            script.know(each=f - missing)
            yield sieve_step(script, missing, f"C({f}:{missing}) × {power(f - missing, n)}")


@method("throws")
def symmetry(problem: Problem, script: Script) -> Iterator[Step]:
    """Of two like dice that do not tie, each is as often the higher."""
    match problem.event:
        case ev.Compared(ev.OneDie(a), "<" | ">", ev.OneDie(b)) if problem.plain_die and 0 < min(a, b) < max(a, b):
            yield problem.everything()
            yield script.step("ties", power(problem.f, problem.n - 1), "−")
            yield script.step("half", 2, "÷", problem.picture())
