"""The exact count of any event or quantity in any experiment, by whichever walk suits it."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting import waits
from dicelib.asking.counting.branches import Branch
from dicelib.asking.counting.walks import STEPS, Budget, Results, TooMuchWork, die_by_die, face_by_face
from dicelib.asking.parts import GROUPED, as_kept_total, ignores_order, innermost, measures, reads_in_sequence, sights
from dicelib.maths.budget import MOST_STEPS
from dicelib.maths.die import Die
from dicelib.maths.distribution import Distribution, in_order, tallied
from dicelib.maths.pool import Pool
from dicelib.maths.totals import different_face_counts, highest_total_counts, total_steps
from dicelib.text.errors import DiceError

SECOND_TRY = 2_000_000  # the steps allowed to the other walk, if the likelier one fails


def count(experiment: ex.Experiment | Pool, event: ev.Event) -> int:
    """How many of the equally likely rolls, in order, the event happens for. A wait has only a `chance`.

    >>> count(Pool([1, 2, 3, 4], [1, 2, 3, 4, 5, 6]), ev.Is(ev.Total(), ev.OneOf((7,))))
    4
    """
    return distribution(experiment, event)[True]


def chance(experiment: ex.Experiment | Pool, event: ev.Event) -> Fraction:
    """The probability of an event."""
    return distribution(experiment, event).probability(True)


def distribution(experiment: ex.Experiment | Pool, subject: Any, given: ev.Event | None = None) -> Distribution:
    """The weight of each result, among the rolls where `given` happens. It is empty if none does."""
    found = _attempt(ex.as_experiment(experiment), ev.Query(subject, given))
    if found is None:
        raise TooMuchWork()
    return found


@lru_cache(maxsize=16)
def moments(experiment: ex.Experiment, query: ev.Query) -> tuple[Fraction, Fraction]:
    """A quantity's mean and variance. They are exact even where a wait's distribution has no end."""
    if isinstance(experiment, ex.Wait) and waits.is_endless(experiment, query.subject):
        return waits.moments(experiment, _waiting_source(experiment, query), query)
    values = distribution(experiment, query.subject, query.given)
    return values.mean(), values.variance()


@lru_cache(maxsize=256)
def _attempt(experiment: ex.Experiment, query: ev.Query) -> Distribution | None:
    """The weight of each result, or None if that is too much work. Either is remembered."""
    try:
        results = _results(experiment, query)
    except TooMuchWork:
        return None
    possible = {result: ways for result, ways in results.items() if ways and result not in (None, ev.RULED_OUT)}
    lacking = {ev.NONE: results[None] + possible.pop(ev.NONE, 0)} if results.get(None) else {}
    return Distribution(in_order(possible) | lacking)


def _results(experiment: ex.Experiment, query: ev.Query) -> Mapping[Any, int]:
    if isinstance(experiment, ex.Wait):
        chances = waits.chances(experiment, _waiting_source(experiment, query), query)
        outcomes = math.lcm(*(share.denominator for share in chances.values()))
        return {result: int(share * outcomes) for result, share in chances.items()}
    if isinstance(experiment, ex.Turn):
        if not ignores_order(query, experiment.n):
            raise DiceError("Once dice are held and thrown again, they have no order. Ask about all of them together.")
        ends = experiment.stages[-1].items()
        return tallied(query.result, ((ex.Played(*end), ways) for end, ways in ends))
    each = branches(experiment, query)
    outcomes = math.lcm(*(branch.outcomes for branch in each))
    results: Results = Counter()
    for branch in each:
        known = (*branch.when, query.given) if query.given else branch.when
        given = ev.And(known) if branch.when else query.given
        scale = outcomes // branch.outcomes
        for result, ways in _counted(branch, ev.Query(query.subject, given)).items():
            results[result] += ways * scale
    return results


def branches(experiment: ex.Experiment, query: ev.Query) -> list[Branch]:
    """Each way that an experiment can go. Most have only one."""
    match experiment:
        case _ if experiment.sources:
            return [Branch(experiment.sources)]
        case ex.Repeat(each, times):
            return [Branch((ex.Source(round_die(each, query.parts), times),))]
        case ex.Several(parts):
            found = [Branch()]
            for part in parts:
                found = [head.then(tail) for head, tail in product(found, branches(part, query))]
            return found
        case ex.Stages():
            return list(_stage_branches(experiment, query))
    raise DiceError("A wait or a turn can be repeated, but I cannot join it to another experiment.")


def _stage_branches(stages: ex.Stages, query: ev.Query) -> Iterator[Branch]:
    """Each second stage follows the rolls that meet its event and no earlier one. The other rolls have none."""
    unmet: list[ev.Event] = []
    for event, second in (*stages.then, (ev.Always(), None)):
        here = ev.And((event, *unmet))
        unmet.append(ev.Not(event))
        if count(stages.first, here):
            tails = branches(second, query) if second else [Branch()]
            for head, tail in product(branches(stages.first, query), tails):
                yield head.where(here).then(tail)


def _waiting_source(wait: ex.Wait, query: ev.Query) -> ex.Source:
    """What a wait's rounds come from."""
    wanted = (wait.until, *query.parts)
    die = wait.emptied.bag if wait.emptied else round_die(wait.each, wanted)
    return Branch((ex.Source(die, wait.size, not wait.emptied),)).merged(wanted).sources[0]


def round_die(each: ex.Experiment, wanted: Sequence[ev.Part]) -> Die:
    """A whole round as one die. Each face holds only what these parts ask of a round."""
    if each.size == 1:
        faces = distribution(each, ev.OneDie(1))
        return Die(tuple(faces), tuple(faces.values()))
    asked = list(dict.fromkeys(_asked_of_rounds(tuple(wanted))))
    no_faces: list[Any] = []
    if any(sight is no_faces for part in wanted for sight in sights(part, no_faces)):
        asked += map(ev.OneDie, range(1, each.size + 1))
    rounds = distribution(each, ev.Jointly(tuple(asked)))
    return Die(tuple(ev.Round(values, asked) for values in rounds), tuple(rounds.values()))


def _asked_of_rounds(thing: Any) -> Iterator[ev.Part]:
    if isinstance(thing, ev.Where):
        yield thing.event
    elif isinstance(thing, tuple):
        for inner in thing:
            yield from _asked_of_rounds(inner)
    elif is_dataclass(thing):
        for field in fields(thing):
            yield from _asked_of_rounds(getattr(thing, field.name))


def _counted(branch: Branch, query: ev.Query) -> Mapping[Any, int]:
    """The count of each result, by a formula if there is one, or else by a walk."""
    wanted = measures(query)
    if len(wanted) == 1 and (rolls := _by_formula(branch.sources, *wanted)):
        return tallied(query.result, rolls.items())
    branch = branch.merged(query.parts)
    first, *other = _walks(branch, query)
    try:
        return first(branch, query, Budget())
    except TooMuchWork:
        if not other:
            raise
    return other[0](branch, query, Budget(SECOND_TRY))


@lru_cache(maxsize=4)
def _by_formula(sources: tuple[ex.Source, ...], measure: ev.Part) -> dict[ev.Roll, int] | None:
    """If a formula is quick: for each value of the measure, a short roll that has that value, and its count."""
    if not all(source.replace for source in sources) or not all(map(ev.is_number, Branch(sources).faces)):
        return None
    pool = Pool(*(source.die for source in sources for _ in range(source.n)))
    if measure == ev.Total() and total_steps(pool.kinds) <= MOST_STEPS // 5:
        return {(total,): ways for total, ways in pool.sums().items()}
    if not pool.alike or not pool.dice[0].plain:
        return None
    if measure == ev.DifferentFaces():
        counts = different_face_counts(pool.n, len(pool.faces))
        return {pool.faces[:k]: counts[k] for k in range(1, len(counts))}
    kept = as_kept_total(measure)
    return _kept_totals(pool, kept) if kept else None


def _kept_totals(pool: Pool, kept: ev.KeptTotal) -> dict[ev.Roll, int] | None:
    """The lowest dice are counted as the highest, with low faces and high ones swapped."""
    sides, many = len(pool.faces), min(kept.many, pool.n)
    steps = many * (many - 1) * sides * (sides + 8) // 4 * (2 + pool.outcomes.bit_length() // 200)
    if steps > STEPS + SECOND_TRY:
        return None
    totals = highest_total_counts(pool.n, sides, many)
    return {(total if kept.highest else many * (sides + 1) - total,): ways for total, ways in totals.items()}


def _walks(branch: Branch, query: ev.Query) -> list[Callable[..., Results]]:
    """The walks that can count this, with the one likely to be quicker first."""
    if reads_in_sequence(query):
        return [die_by_die]
    wanted = innermost(query)
    grouped = any(isinstance(measure, GROUPED) for measure in wanted)
    counts_of_like_dice = len(branch.sources) == 1 and all(isinstance(measure, ev.Showing) for measure in wanted)
    if grouped or counts_of_like_dice or not all(source.replace for source in branch.sources):
        return [face_by_face, die_by_die]
    return [die_by_die, face_by_face]
