"""Waits: a run of misses and then a hit, the geometric series, and means by the first step."""

from collections.abc import Iterator

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import chance
from dicelib.asking.deriving.forms import all_of, allowed, only_quantity
from dicelib.asking.deriving.problem import Problem, power
from dicelib.maths.derivation import Derivation, Picture, Step
from dicelib.maths.die import MOST
from dicelib.maths.script import Script

MOST_STAGES = 12


def in_one_round(test: ev.Condition) -> ev.Event:
    """The event that a single round meets a condition."""
    return test.event if isinstance(test, ev.Where) else ev.Is(ev.OneDie(1), test)


def _share(problem: Problem, wait: ex.Wait, event: ev.Event) -> str:
    """The chance that something happens in one round."""
    return problem.share(*chance(wait.each, event).as_integer_ratio())


class _Tries:
    """A wait for so many hits. Each round hits with chance p, and misses with chance q."""

    def __init__(self, problem: Problem, wait: ex.Wait, hit: ev.Event, needed: int) -> None:
        self.wait, self.hit, self.needed = wait, hit, needed
        hits, outcomes = chance(wait.each, hit).as_integer_ratio()
        self.p, self.q = problem.share(hits, outcomes), problem.share(outcomes - hits, outcomes)
        self.stock = wait.emptied.bag.sides if wait.emptied else 0  # of a bag that is being used up
        self.good = self.stock * hits // outcomes
        self.script = Script("waits.hits", problem, p=self.p, q=self.q, stock=self.stock, good=self.good)

    def misses(self, many: int) -> str:
        """The chance that so many rounds all miss."""
        if not self.stock or not many:
            return power(self.q, many) if many else "1"
        if many > 6:
            return f"P({self.stock - self.good}:{many})/P({self.stock}:{many})"
        return " × ".join(f"{max(self.stock - self.good - gone, 0)}/{self.stock - gone}" for gone in range(many))

    def ending_at(self, length: int) -> list[Step]:
        """What must come before, if anything, and then the last hit."""
        script, before, earlier = self.script, length - 1, self.needed - 1
        script.know(length=length, before=before, earlier=earlier)
        hit = script.step("hit", f"{self.good}/{self.stock - before}" if self.stock else self.p)
        if earlier:
            mixed = f"C({before}:{earlier}) × {power(self.p, earlier)} × {power(self.q, before - earlier)}"
            return [script.step("mixed", mixed), hit]
        return [script.step("misses", self.misses(before), too_many=self.misses(length)), hit] if before else [hit]


def _tries(problem: Problem) -> _Tries | None:
    match wait := problem.experiment:
        case ex.Wait(_, ev.Is(ev.Showing(test), ev.Bound("≥", int(many)) | ev.OneOf((int(many),))), together=1):
            return _Tries(problem, wait, in_one_round(test), many) if many > 0 else None
    return None


def when_it_ends(problem: Problem) -> Iterator[Derivation]:
    """Events about the length of a wait."""
    if only_quantity(problem.event) != ev.Length() or not (tries := _tries(problem)):
        return
    limited = tries.wait.most or tries.stock
    last = tries.wait.size if limited else 2 * MOST
    first, *later = wanted = allowed(problem.event, range(1, last + 1))
    steps, gap = tries.ending_at(first), later[0] - first if later else 1
    if tries.needed > 1:
        if wanted == [first] != [last] and not tries.stock:
            yield problem.solved("the binomial", steps)
    elif wanted == [first] != [last]:
        yield problem.solved("misses, then a hit", steps)
    elif wanted == list(range(first, wanted[-1] + 1)):
        longer = tries.script.step("too_long", tries.misses(wanted[-1]), "−", most=wanted[-1])
        steps = [steps[0] if first > 1 else problem.everything(), *[longer] * (wanted[-1] < last)]
        yield problem.solved("a run of misses" if first > 1 else "the complement", steps)
    elif wanted == list(range(first, last + 1, gap)) and not limited:
        series = tries.script.step("series", f"1 − {power(tries.q, gap)}", "÷", gap=gap, ratio=power(tries.q, gap))
        yield problem.solved("a geometric series", [*steps, series])


def how_it_ends(problem: Problem) -> Iterator[Derivation]:
    """Only the round that ends the wait matters."""
    match problem.event:
        case ev.Is(ev.OneDie(-1), test) if (tries := _tries(problem)) and tries.needed == 1 and not tries.wait.most:
            wanted = tries.script.step("decides", _share(problem, tries.wait, all_of(tries.hit, in_one_round(test))))
            yield problem.solved("the deciding round", [wanted, tries.script.step("ends", tries.p, "÷")])


def mean_length(problem: Problem, wait: ex.Wait) -> Iterator[tuple[str, list[Step]]]:
    """Methods for the mean length of a wait with no limit, each with its steps."""
    if tries := _tries(problem):
        script, several = tries.script, tries.needed > 1
        if not tries.stock:
            one = script.step("mean", f"1 ÷ ({tries.p})")
            yield "the first step", [one, *[script.step("means", tries.needed)] * several]
        elif tries.good >= tries.needed:
            misses = script.step("runs", f"{tries.stock - tries.good}/{tries.good + 1}", runs=tries.good + 1)
            yield "symmetry", [misses, script.step("itself", 1, "+"), *[script.step("hits", tries.needed)] * several]
    match wait.until, wait.each.sources if wait.together == 1 and not wait.emptied else None:
        case ev.InARow(many, test), tuple() if many <= MOST_STAGES:
            p = _share(problem, wait, in_one_round(test))
            script = Script("waits.in_a_row", problem, p=p)
            steps = [script.step("first", f"1 ÷ ({p})")]
            for run in range(2, many + 1):
                steps += [script.step("one_more", 1, "+", run=run, before=run - 1), script.step("again", p, "÷")]
            yield "stage by stage", steps
        case ev.Is(ev.DifferentFaces(), ev.OneOf((int(many),)) | ev.Bound("≥", int(many))), (ex.Source(die, 1),):
            if len(set(die.weights)) == 1 and many <= 100:
                yield "stage by stage", [new_face(len(die.faces), seen) for seen in range(many)]


def new_face(faces: int, seen: int) -> Step:
    """The mean wait for a face that has not been seen."""
    picture = Picture(slots=(*range(1, seen + 2), *[None] * (faces - seen - 1)), new=(seen,))
    script = Script("waits.every_face", faces=faces, seen=seen, new=faces - seen, first=not seen)
    return script.step("new", f"{faces}/{faces - seen}", "+", picture)


def variance_of_length(problem: Problem) -> Iterator[tuple[str, list[Step]]]:
    """The variance of a wait for so many hits."""
    if (tries := _tries(problem)) and not tries.stock:
        one = tries.script.step("variance", f"({tries.q}) ÷ ({tries.p})^2")
        yield "the first step", [one, *[tries.script.step("variances", tries.needed)] * (tries.needed > 1)]
