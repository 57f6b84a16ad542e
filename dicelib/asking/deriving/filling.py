"""Events that ask something of each place by itself: multiply the chances, or the choices, place by place."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking.deriving.forms import all_of, slots
from dicelib.asking.deriving.problem import (
    CHANCES,
    HANDS,
    MOST_STEPS,
    Problem,
    arrange,
    method,
    multiplied,
    power,
    ways,
)
from dicelib.asking.experiments import PACK, Source
from dicelib.asking.wording import say_places
from dicelib.maths.derivation import Step
from dicelib.maths.script import Script

MOST_SINGLY = 5


class Pick(NamedTuple):
    """One place that has a demand on it, when its turn comes to be filled."""

    place: int
    source: Source
    faces: tuple[Any, ...]
    fitting: int  # how many things then meet the demand
    left: int  # out of how many


def picks(problem: Problem, first: Sequence[int] = ()) -> list[Pick] | None:
    """The places with demands, in an order in which the choices for each do not depend on those before."""
    allowed = slots(problem.pool, problem.event) if problem.sources else None
    if allowed is None or not all(allowed):
        return None
    found, before = [], 0
    for source in problem.sources:
        places = [place for place in range(before + 1, before + source.n + 1) if allowed[place - 1] != source.die.faces]
        before += source.n
        for fussy_first in (False, True):
            places.sort(key=lambda place: (place not in first, fussy_first and len(allowed[place - 1])))
            if (own := _in_turn(source, {place: allowed[place - 1] for place in places})) is not None:
                break
        else:
            return None
        found += own
    return found


def _in_turn(source: Source, demands: dict[int, tuple[Any, ...]]) -> list[Pick] | None:
    found: list[Pick] = []
    for place, faces in demands.items():
        gone, wanted = [] if source.replace else found, set(faces)
        overlapping = [pick for pick in gone if not wanted.isdisjoint(pick.faces)]
        if not all(wanted.issuperset(pick.faces) for pick in overlapping):
            return None
        fitting, left = ways(source.die, faces) - len(overlapping), source.die.sides - len(gone)
        found.append(Pick(place, source, faces, fitting, left))
    return found


def _which(problem: Problem, run: Sequence[Pick]) -> str:
    return say_places(tuple(pick.place for pick in run), problem.experiment)


def chance_step(problem: Problem, run: Sequence[Pick], wanted: str, may_add: bool = False) -> Step:
    """The chance that some places, one after another, all meet the same demand."""
    (_, (die, _, replaced), faces, fitting, left), many = run[0], len(run)
    script = Script("draws.chance", problem, which=_which(problem, run), wanted=wanted, many=many, **run[0]._asdict())
    if replaced:
        share = problem.share(fitting, left)
        key = "each" if many > 1 else "fraction" if "/" in share else "decimal"
        return script.step(key, power(share, many), share=share, may_add=may_add)
    script.know(later=left < die.sides, emptier=run[-1].left < die.sides, at_first=f"{ways(die, faces)}/{die.sides}")
    script.know(same_bottom=multiplied(f"{pick.fitting}/{die.sides}" for pick in run))
    singly = " × ".join(f"{pick.fitting}/{pick.left}" for pick in run)
    return script.step("drawn", singly if many <= MOST_SINGLY else f"P({fitting}:{many})/P({left}:{many})")


def _path(problem: Problem, found: list[Pick]) -> Iterator[Step]:
    """A step for each pick, or for each run of picks where one step can do for them all."""
    for (source, faces), same in groupby(found, lambda pick: (pick.source, pick.faces)):
        picked = list(same)
        for run in [picked] if source.replace or len(picked) > MOST_SINGLY else ([pick] for pick in picked):
            yield chance_step(problem, run, problem.named(faces, source.die.faces, len(run)), may_add=True)


@method("draws", most=MOST_STEPS)
def one_path(problem: Problem, script: Script) -> Iterator[Step]:
    """Multiply the chances of the places that matter."""
    found = picks(problem) or []
    drawn = [pick.place for pick in found if not pick.source.replace]
    script.know(in_turn=drawn == list(range(1, len(drawn) + 1)))
    return _path(problem, found)


@method("draws")
def what_is_left(problem: Problem, script: Script, given: ev.Event) -> Iterator[Step]:
    """When the condition only says what other places hold, carry on from there."""
    known = [pick.place for pick in picks(problem.about(given)) or ()]
    asked = {pick.place for pick in picks(problem) or ()}
    both = problem.about(all_of(given, problem.event))
    if known and asked.isdisjoint(known) and (found := picks(both, known)):
        script.know(known=problem.about(given), replaced=found[0].source.replace)
        yield from _path(both, [pick for pick in found if pick.place in asked])


@method("draws", most=MOST_STEPS)
def fussy_places_first(problem: Problem, script: Script) -> Iterator[Step]:
    """Count the choices for each place that has a demand, and then arrange the rest."""
    found = picks(problem)
    if found is None or len(problem.sources) > 1:
        return
    for faces, same in groupby(found, lambda pick: pick.faces):
        run = list(same)
        script.know(which=_which(problem, run), wanted=problem.named(faces, problem.die.faces))
        yield _in_order(script, "fussy", run[0].fitting, len(run))
    if len(found) < problem.n:
        script.know(later=found)
        yield _in_order(script, "rest", problem.f - len(found), problem.n - len(found))


def _in_order(script: Script, key: str, choices: int, many: int) -> Step:
    script.know(choices=choices, many=many)
    slips = [script.slip("C(n:r) for P(n:r)"), script.slip("repeats allowed")] if many > 1 else []
    return script.step(key, arrange(choices, many), slips=slips)


@method("draws")
def one_pick(problem: Problem, script: Script) -> Iterator[Step]:
    """With one die or one thing drawn, add up the faces that will do."""
    (faces,) = (slots(problem.pool, problem.event) if problem.sources else None) or [()]
    if not faces or (isinstance(problem.event, ev.Or) and len(faces) > 8):
        return
    weights, chances = [ways(problem.die, [face]) for face in faces], problem.space == CHANCES
    script.know(faces=faces, many=len(faces), chances=chances)
    if problem.space == HANDS and (len(faces) > MOST_SINGLY or max(weights) == 1):
        yield _how_many(script, faces, weights)
    elif len(faces) <= MOST_STEPS:
        terms = [problem.share(each, problem.f) if chances else str(each) for each in weights]
        yield script.step("added", " + ".join(terms), each=list(map("{} ({})".format, faces, terms)))


def _how_many(script: Script, faces: tuple[Any, ...], weights: list[int]) -> Step:
    """The number of things that have these faces, and how to see it."""
    if set(faces) <= set(PACK.faces):
        ranks, suits = (len({card.traits[trait] for card in faces}) for trait in ("rank", "suit"))
        if ranks * suits == sum(weights) > 1:
            return script.step("cards", f"{ranks} × {suits}", ranks=ranks, suits=suits)
    if len(set(weights)) == 1 < weights[0]:
        return script.step("copies", f"{len(faces)} × {weights[0]}", each=weights[0])
    return script.step("counted", sum(weights), few=len(faces) <= 15)
