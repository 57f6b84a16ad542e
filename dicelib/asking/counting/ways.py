"""“In how many ways?”, where several rolls may be one way: in any order, with like things swapped, or turned round."""

import math
from collections import Counter
from typing import Any, NamedTuple

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.branches import Branch
from dicelib.asking.counting.exact import count, distribution
from dicelib.asking.counting.questions import tracker_for
from dicelib.asking.counting.walks import Budget
from dicelib.asking.experiments.draws import NECKLACE, ROW
from dicelib.asking.parts import ignores_order, named_places, reads_in_sequence
from dicelib.maths.counting import partition_count, partitions
from dicelib.text.errors import DiceError


class Sameness(NamedTuple):
    """How many rolls are one way, for each reason that there can be."""

    orders: int = 1
    swaps: int = 1
    turns: int = 1
    flips: int = 1


def sameness(experiment: ex.Experiment, event: ev.Part, size: int = 0, before: int = 0) -> Sameness | None:
    """How many rolls make one way, or None if some ways have more rolls than others."""
    size = size or experiment.size
    match experiment:
        case ex.Several(parts):
            each = [
                sameness(part, event, size, before + experiment.places(i).places[0] - 1) for i, part in enumerate(parts)
            ]
            return None if None in each else Sameness(*map(math.prod, zip(*each, strict=True)))
        case ex.Sharing():
            return None if experiment.things_alike or experiment.boxes_alike else Sameness()
        case ex.Draw(_, n):
            any_order = not experiment.ordered and ignores_order(event, size, range(before + 1, before + n + 1))
            return _of_a_draw(experiment, any_order and n > 1, ROW if _names_places(event, size) else experiment.shape)
    return Sameness()


def _of_a_draw(draw: ex.Draw, any_order: bool, shape: str) -> Sameness | None:
    """Moving things about always gives a new roll, unless a thing can come twice, or like things are identical."""
    moved, alike = any_order or shape != ROW, draw.identical and max(draw.bag.weights) > 1
    if (moved and (draw.replace or alike)) or (alike and (draw.replace or draw.n < draw.bag.sides)):
        return None
    return Sameness(
        orders=math.factorial(draw.n) if any_order else 1,
        swaps=math.prod(map(math.factorial, draw.bag.weights)) if alike else 1,
        turns=1 if shape == ROW else draw.n,
        flips=2 if shape == NECKLACE and draw.n > 2 else 1,
    )


def _names_places(event: ev.Part, size: int) -> bool:
    return any(named_places(event, range(1, size + 1)))


def has_ways(experiment: ex.Experiment) -> bool:
    """Whether its rolls are equally likely things that can be counted."""
    if isinstance(experiment, ex.Repeat):
        return has_ways(experiment.each) and sameness(experiment.each, ev.Always()) == Sameness()
    return bool(experiment.sources) and not experiment.decimal


def ways(experiment: ex.Experiment, event: ev.Event) -> int:
    """In how many different ways the event can happen."""
    if not has_ways(experiment):
        raise DiceError("This experiment has chances, but no equally likely ways to count. Ask for a probability.")
    same = sameness(experiment, event)
    if same and count(experiment, event) % math.prod(same) == 0:
        return count(experiment, event) // math.prod(same)
    match experiment:
        case ex.Sharing(things, boxes, True, True):
            Budget().spend(partition_count(things, things) * things)
            shares = (sizes for sizes in partitions(things) if len(sizes) <= boxes)
            return sum(
                event.happens(tuple(box for box, k in enumerate(sizes, 1) for _ in range(k))) for sizes in shares
            )
        case ex.Sharing(_, boxes, False, True):
            used = distribution(experiment, ev.DifferentFaces(), event)
            return sum(rolls // math.perm(boxes, many) for many, rolls in used.items())
        case ex.Sharing(things):
            return _face_by_face(ex.Draw(experiment.sources[0].die, things, replace=True), event)
        case ex.Draw(shape=shape) if (
            shape == ROW and not reads_in_sequence(event) and not _names_places(event, experiment.n)
        ):
            return _face_by_face(experiment, event)
        case ex.Draw():
            return len({_turned(roll, experiment) for roll in _rows(experiment) if event.happens(roll)})
    raise DiceError("I cannot count the ways when like things are drawn from several bags. Count each bag by itself.")


def _face_by_face(draw: ex.Draw, event: ev.Event) -> int:
    """Decide how many of each kind to take. Where the order matters, choose their places too."""
    order, budget = Branch(draw.sources).order(by_face=True), Budget()
    tracker, stock = tracker_for(event, order), dict(draw.bag.items())
    counts = Counter({(tracker.start, draw.n): 1})
    for face in order.faces:
        following: Counter[tuple[Any, int]] = Counter()
        for (memory, left), so_far in counts.items():
            budget.spend((left + 1) * (3 + tracker.size))
            for many in range((left if draw.replace else min(left, stock[face])) + 1):
                after = tracker.after(memory, face, (1,) * many)
                which = 1 if draw.identical else math.comb(stock[face] + many - 1, many)
                following[after, left - many] += so_far * which * (math.comb(left, many) if draw.ordered else 1)
        counts = following
    return sum(so_far for (memory, left), so_far in counts.items() if not left and tracker.finish(memory))


def _rows(draw: ex.Draw) -> list[ev.Roll]:
    """Every row that looks different."""
    (source,), budget = draw.sources, Budget()
    if not draw.identical and max(draw.bag.weights) > 1:
        raise DiceError("I cannot count those ways. Ask for the probability, or say that like things are identical.")
    rows = [((), source.stock)]
    for _ in range(draw.n):
        budget.spend(len(rows) * len(draw.bag.faces) * 10)
        rows = [((*row, face), left) for row, stock in rows for face, _, left in source.options(stock)]
    return [row for row, _ in rows]


def _turned(row: ev.Roll, draw: ex.Draw) -> frozenset[ev.Roll]:
    """All the rows that are the same way as this one."""
    sides = [row, row[::-1]] if draw.shape == NECKLACE else [row]
    starts = [0] if draw.shape == ROW else range(len(row))
    return frozenset(side[i:] + side[:i] for side in sides for i in starts)
