"""The steps to whatever is asked: a probability, a count, odds, a mean or a spread."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.ways import Sameness, sameness, ways
from dicelib.asking.deriving import rows
from dicelib.asking.deriving.forms import all_of, face_tests, of_one_pick
from dicelib.asking.deriving.means import Measuring, term
from dicelib.asking.deriving.problem import CHANCES, HANDS, ROLLS, ROWS, Problem, in_decimals, prefaced
from dicelib.asking.deriving.routes import COMPUTER, conditional_routes, routes
from dicelib.asking.deriving.turns import by_stages
from dicelib.asking.deriving.waits import in_one_round
from dicelib.asking.parts import ignores_order
from dicelib.asking.wording import dice_noun, say, say_experiment
from dicelib.maths.derivation import AFRESH, COUNT, EXPECTATION, PROBABILITY, Derivation, Slip, Step
from dicelib.maths.script import Script
from dicelib.maths.table import Table
from dicelib.text.words import a_or_an, plural

_RETOLD = {"note", "steps", "question", "why", "slips", "detail", "message", "headings"}


def spaces(experiment: ex.Experiment, event: ev.Event) -> list[str]:
    """What a teacher would count for this event, in the order that they would try."""
    sources = experiment.sources
    if isinstance(experiment, ex.Repeat) and experiment.each.size == 1 and experiment.each.sources:
        return [CHANCES, ROLLS]
    if not sources or in_decimals(experiment):
        return [CHANCES]
    if isinstance(experiment, ex.Throw | ex.Sharing):
        weighted = any(not die.listed and die.sides > len(die.faces) for die, _, _ in sources)
        named = any(isinstance(face, str) for face in sources[0].die.faces + sources[-1].die.faces)
        return [CHANCES, ROLLS] if weighted and named else [ROLLS, CHANCES]
    return _spaces_of_draws(experiment, event)


def _spaces_of_draws(experiment: ex.Experiment, event: ev.Event) -> list[str]:
    size, sources = experiment.size, experiment.sources
    if size > 1 and all(source.replace for source in sources):
        return [CHANCES, ROLLS]
    if _puts_back(experiment):
        return [CHANCES]
    starts = accumulate((source.n for source in sources), initial=1)
    if all(ignores_order(event, size, range(*ends)) for ends in pairwise(starts)):
        return [HANDS, CHANCES] if size > 1 else [HANDS]
    return [ROWS, CHANCES] if isinstance(experiment, ex.Arrangement) else [CHANCES, ROWS]


def _puts_back(experiment: ex.Experiment) -> bool:
    return any(source.replace and source.n > 1 for source in experiment.sources)


def _is_one_pick(experiment: ex.Experiment) -> bool:
    return experiment.size == 1 and not isinstance(experiment, ex.Throw)


def _probabilities(experiment: ex.Experiment, event: ev.Event) -> Iterator[Derivation]:
    first, *others = spaces(experiment, event)
    problem, reached = Problem(experiment, of_one_pick(event) if _is_one_pick(experiment) else event, first), ""
    if isinstance(experiment, ex.Turn):
        yield by_stages(experiment, problem.event, problem.title)
    for work in routes(problem, *others):
        reached = reached or work.reaches
        if work.reaches != reached and first != HANDS:  # the same factors as chances are not another route
            continue
        if work.reaches == COUNT and {HANDS, ROWS} & {first, *others}:
            work = _out_of_all(replace(problem, space=HANDS if first == HANDS else ROWS), work)
        yield _after_one_round(problem, work)


def _probabilities_given(experiment: ex.Experiment, event: ev.Event, given: ev.Event) -> Iterator[Derivation]:
    event = of_one_pick(event) if _is_one_pick(experiment) else event
    problems = [Problem(experiment, event, space) for space in spaces(experiment, all_of(given, event))]
    works, *others = (conditional_routes(problem, given) for problem in problems)
    best = next(works)
    if best.method == COMPUTER:
        yield from map(next, others)
    yield best
    yield from works


def _followed_by(work: Derivation, *steps: Step, reaches: str = EXPECTATION, **more: Any) -> Derivation:
    """The derivation, carried on to something that is no longer a count of rolls."""
    return replace(work, steps=(*work.steps, *steps), outcomes=None, reaches=reaches, **more)


def _out_of_all(problem: Problem, work: Derivation) -> Derivation:
    """A count of selections or arrangements, divided by all of them."""
    everything, hands = problem.everything(), problem.space == HANDS and problem.n > 1
    script = Script("routes.out_of_all", problem, question=everything.question, known=work.steps[0] == everything)
    script.know(hands=hands, rest=everything.value - work.result)
    return _followed_by(work, script.step("all", everything.expression, "÷"), reaches=PROBABILITY)


def _after_one_round(problem: Problem, work: Derivation) -> Derivation:
    """In a repeat or a wait, first find the chance for one round."""
    done = problem.experiment
    if not isinstance(done, ex.Repeat | ex.Wait) or work.method in (COMPUTER, "inspection") or work.reaches == COUNT:
        return work
    tests = set(face_tests(done.until if isinstance(done, ex.Wait) else problem.event, None))
    if len(tests) != 1:
        return work
    event = in_one_round(tests.pop())
    script = Script("routes.one_round", round=done.noun, hit=say(event, done.each))
    if isinstance(done, ex.Wait) and done.emptied:
        return replace(work, steps=prefaced(script.say("hit"), work.steps))
    inner = next(_probabilities(done.each, event))
    if inner.reaches == COUNT:
        inner = replace(inner, steps=(*inner.steps, Problem(done.each, event).everything("÷")))
    one = script.step("chance", in_own_words(done.each, inner))
    return replace(work, steps=(one, replace(work.steps[0], operation=AFRESH), *work.steps[1:]))


def _counts(experiment: ex.Experiment, event: ev.Event) -> Iterator[Derivation]:
    same, problem = sameness(experiment, event), Problem(experiment, event)
    emptied = not all(source.replace for source in experiment.sources)
    if emptied or _is_one_pick(experiment):
        problem = replace(problem, space=HANDS if not emptied or (same and same.orders > 1) else ROWS)
    if same and not (emptied and _puts_back(experiment)) and _divides_evenly(problem, same):
        for work in routes(problem):
            yield _followed_by(work, *rows.counted_once(problem, same), reaches=COUNT, note="")
    yield from rows.stars_and_bars(problem)
    yield from rows.group_sizes(problem)
    script = Script("routes.computer")
    step = script.step("ways", ways(experiment, event), how=script.say("how"))
    yield Derivation(problem.title, (step,), method=COMPUTER)


def _divides_evenly(problem: Problem, same: Sameness) -> bool:
    """Whether the problem's own count, divided by the outcomes that are one way, gives the ways."""
    plain = not isinstance(problem.experiment, ex.Repeat) or problem.experiment.each.size == 1
    return plain and same.orders == problem.orders and problem.value * problem.orders % math.prod(same) == 0


def _as_a_chance(work: Derivation) -> Derivation:
    if not work.outcomes:
        return work
    return _followed_by(work, Script("routes.statistics").step("chance", work.outcomes, "÷"), reaches=PROBABILITY)


def _odds(work: Derivation, against: bool) -> Derivation:
    script = Script("routes.odds", work, counted=bool(work.outcomes), against=against)
    rest = f"{work.outcomes or 1} − {term(work.result)}"
    expression, operation = (f"({rest}) ÷ {term(work.result)}", AFRESH) if against else (rest, "÷")
    work = _followed_by(work, script.step("ratio", expression, operation), note=script.note)
    top, bottom = work.result.as_integer_ratio()
    return replace(work, result_name=script.say("result", top=top, bottom=bottom))


def _over_trials(work: Derivation, trials: int) -> Derivation:
    """A mean or a variance for one trial, times the trials."""
    step = Script("routes.statistics", trials=trials).step("trials", trials)
    return _followed_by(_as_a_chance(work), *[step] * (trials > 1))


def _square_root(work: Derivation) -> Derivation:
    step = Step(Script("routes.statistics").say("root"), f"√({work.result})", Fraction(math.sqrt(work.result)), AFRESH)
    title = work.title.replace(f": the {ev.VARIANCE} of", f": the {ev.STANDARD_DEVIATION} of")
    return _followed_by(work, step, title=title, result_name="Standard deviation")


def _finished(work: Derivation, finish: ev.Finish) -> Derivation:
    m, n = Fraction(work.result, work.outcomes or 1).as_integer_ratio()
    expression = f"{finish.top} × {term(m)} + {term(finish.bottom)} × {n}".removeprefix("1 × ").replace("+ 1 × ", "+ ")
    last = Script("routes.statistics", m=m, n=n).step("finish", expression, AFRESH)
    return _followed_by(_as_a_chance(work), last, result_name="Result")


def derivations(experiment: ex.Experiment, query: ev.Query) -> Iterator[Derivation]:
    """Every way to derive what is asked, best first. For a distribution, that is its mean."""
    subject, given, asks = query.subject, query.given, query.asks
    if isinstance(subject, ev.Quantity) or asks in (ev.VARIANCE, ev.STANDARD_DEVIATION):
        measuring = Measuring(experiment, ev.HowMany((subject,)) if isinstance(subject, ev.Event) else subject, given)
        works = measuring.variances() if asks in (ev.VARIANCE, ev.STANDARD_DEVIATION) else measuring.means()
    elif asks == ev.COUNT:
        works = _counts(experiment, all_of(given, subject) if given else subject)
    else:
        works = _probabilities_given(experiment, subject, given) if given else _probabilities(experiment, subject)
    for work in works:
        if asks == ev.ODDS:
            work = _odds(work, query.against)
        if asks in (ev.MEAN, ev.VARIANCE, ev.STANDARD_DEVIATION):
            work = _over_trials(work, query.trials)
        if asks == ev.STANDARD_DEVIATION:
            work = _square_root(work)
        yield in_own_words(experiment, _finished(work, query.finish) if query.finish else work)


def in_own_words(experiment: ex.Experiment, said: Any) -> Any:
    """A text or a derivation about dice and rolls, retold of the experiment's own things: spins, counters, cards."""
    noun = dice_noun(experiment)
    if noun == "die" or re.search(r"\b(die|dice)\b", say_experiment(experiment)):
        return said
    own = {"die": noun, "dice": plural(noun), "a die": a_or_an(noun), "roll": "outcome", "rolls": "outcomes"}
    own |= {"a roll": "an outcome"} | ({} if noun == "coin" else {"face": "result", "faces": "results"})
    own |= {old.capitalize(): new.capitalize() for old, new in own.items()}
    words = re.compile(rf"\b({'|'.join(own)})\b(?! card)")

    def retold(piece: Any) -> Any:
        match piece:
            case str():
                return words.sub(lambda found: own[found[0]], piece)
            case tuple():
                return tuple(map(retold, piece))
            case Derivation() | Step() | Slip() | Table():
                return replace(piece, **{name: retold(value) for name, value in vars(piece).items() if name in _RETOLD})
        return piece

    return retold(said)


def independent(first: Derivation, second: Derivation) -> bool:
    """Whether a second route finds numbers of its own, and is not the first again or the first turned inside out."""
    ours, theirs = _numbers(first), _numbers(second)
    shared = {0, 1, first.result, first.outcomes, *second.running[-1:]}
    inside_out = second.method == "the complement" and len(second.steps) == 2 and len(first.steps) == 1
    return (
        second.method != COMPUTER
        and (second.method != first.method or first.method == "patterns")
        and not inside_out
        and bool(ours - theirs - shared or len(first.steps) == 1)
        and bool(theirs - ours - shared)
    )


def _numbers(work: Derivation) -> set[Any]:
    found = set()
    for step in work.steps:
        if isinstance(step.detail, Derivation):
            found |= _numbers(step.detail)
        elif step.detail:
            found |= {row[-1] for row in step.detail.rows if not isinstance(row[-1], str)}
        else:
            found.add(step.value)
    return found
