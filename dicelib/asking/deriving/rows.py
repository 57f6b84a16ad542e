"""Arrangements in which some must stand together or apart, and the rolls that count as one way."""

from collections import Counter
from collections.abc import Iterator

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.ways import Sameness
from dicelib.asking.deriving.forms import allowed, demands, faces_where, only_quantity
from dicelib.asking.deriving.problem import Problem, arrange, method, ways
from dicelib.maths.counting import arrangements_expression, partitions
from dicelib.maths.derivation import Derivation, Step
from dicelib.maths.die import Die
from dicelib.maths.patterns.names import roll_with
from dicelib.maths.script import Script

MOST_SHARED = 12


def _arranges_all(problem: Problem) -> bool:
    return len(problem.sources) == 1 and problem.n >= problem.f


def _block(bag: Die, event: ev.Event) -> tuple[tuple[object, ...], bool]:
    """The faces that an event keeps in one block, if any, and whether that is round a circle."""
    quantity = only_quantity(event)
    if isinstance(event, ev.Together):
        return faces_where(bag, event.condition.allows), event.circle
    if isinstance(quantity, ev.Neighbours) and quantity.sorts and allowed(event, (0, 1)) == [1]:
        faces = faces_where(bag, ev.AnyOf(quantity.sorts).allows)
        if ways(bag, faces) == 2 and quantity.pair(faces[0], faces[-1]):
            return faces, quantity.circle
    return (), False


@method("draws")
def blocks(problem: Problem, script: Script) -> Iterator[Step]:
    """Tie those that stay together into one block, arrange the blocks, and then arrange within each."""
    bag, n = problem.die, problem.n
    tied, circles = zip(*(_block(bag, part) for part in demands(problem.event)), strict=True)
    sizes = [ways(bag, faces) for faces in tied]
    units, apart = n - sum(sizes) + len(sizes), len(set().union(*tied)) == sum(map(len, tied))
    if _arranges_all(problem) and all(tied) and apart and len(set(circles)) == 1 < units:
        which = [script.say("those", kind=problem.named(faces, bag.faces, 2)) for faces in tied]
        script.know(which=which, units=units, blocks=len(tied), circle=circles[0])
        yield script.step("tie", f"{n} × {units - 1}!" if circles[0] else f"{units}!")
        yield from (script.step("within", f"{size}!", size=size) for size in sizes)


@method("draws")
def gaps(problem: Problem, script: Script) -> Iterator[Step]:
    """Arrange the others first, and put those that stay apart into different gaps."""
    bag, n, quantity = problem.die, problem.n, only_quantity(problem.event)
    if not _arranges_all(problem) or not isinstance(quantity, ev.Neighbours) or not quantity.sorts:
        return
    faces = faces_where(bag, ev.AnyOf(quantity.sorts).allows)
    apart, row = ways(bag, faces), not quantity.circle
    all_apart = quantity.sorts[0] == quantity.sorts[1] or (apart == 2 and quantity.pair(faces[0], faces[-1]))
    if all_apart and allowed(problem.event, range(n + 1)) == [0] and 0 < apart < n:
        rest = n - apart
        script.know(kind=problem.named(faces, bag.faces, 2), apart=apart, rest=rest, gaps=rest + row, row=row)
        yield script.step("others", f"{rest}!" if row else f"{n} × {rest - 1}!")
        yield script.step("gaps", arrange(rest + row, apart))


def counted_once(problem: Problem, same: Sameness) -> Iterator[Step]:
    """The divisions that leave one arrangement for each way."""
    script = Script("draws.counted_once", problem, turns=same.turns)
    if same.swaps > 1:
        groups = [(face, many) for source in problem.sources for face, many in source.die.items() if many > 1]
        which, sizes = [script.say("like", face=face, many=many) for face, many in groups], [str(n) for _, n in groups]
        yield script.step("swaps", " × ".join(f"{size}!" for size in sizes), "÷", which=which, sizes=" × ".join(sizes))
    if same.turns > 1:
        yield script.step("turns", same.turns, "÷")
    if same.flips > 1:
        yield script.step("flips", 2, "÷")


def stars_and_bars(problem: Problem) -> Iterator[Derivation]:
    """Like things shared among boxes, or a selection in which a kind can be chosen again."""
    match problem.experiment:
        case ex.Sharing(stars, boxes, True, False, _, box):
            pass
        case ex.Draw(bag, stars, True, False) if problem.experiment.identical or max(bag.weights) == 1:
            boxes, box = len(bag.faces), "kind"
        case _:
            return
    free = problem.event == ev.Always()
    if free or problem.event == ev.Is(ev.DifferentFaces(), ev.OneOf((boxes,))):
        places = stars + boxes - 1 if free else stars - 1
        script = Script("draws.stars_and_bars", problem, box=box, boxes=boxes, bars=boxes - 1, free=free)
        step = script.step("bars", f"C({places}:{boxes - 1})", places=places)
        yield Derivation(problem.title, (step,), method="stars and bars")


def group_sizes(problem: Problem) -> Iterator[Derivation]:
    """When the boxes are alike, go through the sizes that the groups can have."""
    sharing, steps = problem.experiment, []
    if not isinstance(sharing, ex.Sharing) or not sharing.boxes_alike or sharing.things > MOST_SHARED:
        return
    for sizes in partitions(sharing.things):
        if len(sizes) <= sharing.boxes and problem.event.happens(roll_with(sizes)):
            swaps = "".join(f" ÷ {same}!" for same in Counter(sizes).values() if same > 1)
            script = Script("draws.group_sizes", problem, sizes=list(map(str, sizes)), swaps=swaps)
            key, each = ("alike", "1") if sharing.things_alike else ("unlike", arrangements_expression(sizes) + swaps)
            steps.append(script.step(key, each, "+"))
    if 0 < len(steps) <= MOST_SHARED:
        yield Derivation(problem.title, tuple(steps), method="adding cases")
