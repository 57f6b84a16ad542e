"""Selections from a pack that has the same number of every kind: matching ranks or suits, and the hands of poker."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.deriving.problem import Problem, method, power
from dicelib.maths.derivation import Step
from dicelib.maths.script import Script

_POKER = {
    "royal flush": {"suit": "4", "top_run": "1"},
    "straight flush": {"run": "10", "suit": "4"},
    "flush": {"no_run": "C(13:5) − 10", "suit": "4"},
    "straight": {"run": "10", "mixed_suits": "4^5 − 4"},
    "high card": {"no_run": "C(13:5) − 10", "mixed_suits": "4^5 − 4"},
}


def kinds_of(problem: Problem, view: ev.View | None) -> tuple[int, int] | None:
    """How many kinds a view sees in the bag and how many there are of each, if that is the same for all."""
    if len(problem.sources) > 1 or not isinstance(view, ev.Trait | None):
        return None
    stock: Counter[object] = Counter()
    for face, many in problem.die.items():
        stock[view.face(face) if view else face] += many
    return (len(stock), max(stock.values())) if len(set(stock.values())) == 1 else None


def _poker_hand(problem: Problem) -> str:
    dealt = problem.sources == ex.Draw(ex.PACK, 5).sources
    return problem.event.name if dealt and isinstance(problem.event, ex.PokerHand) else ""


@method("draws")
def any_selection(problem: Problem, script: Script) -> Iterator[Step]:
    """Nothing is asked of it."""
    if problem.event == ev.Always():
        yield replace(problem.everything(), slips=(script.slip("P(n:r) for C(n:r)"),))


@method("draws")
def poker(problem: Problem, script: Script) -> Iterator[Step]:
    """Choose the ranks, and then the suits."""
    for key, ways in _POKER.get(_poker_hand(problem), {}).items():
        yield script.step(key, ways)


@method("draws")
def matching(problem: Problem, script: Script) -> Iterator[Step]:
    """For each size of group, choose its kinds, and then which of each kind are taken."""
    whole = ex.cards.HANDS.get(_poker_hand(problem), problem.event)
    event, view = getattr(whole, "part", whole), getattr(whole, "view", None)
    if isinstance(event, ev.HasPattern) and (found := kinds_of(problem, view)):
        kinds, each = found
        for size, groups in Counter(event.pattern).items():
            script.know(kind=view.name if view else "kind", kinds=kinds, each=each, size=size, groups=groups)
            yield script.step("kinds", f"C({kinds}:{groups})", several=groups > 1, later=kinds < found[0])
            yield script.step("which", power(f"C({each}:{size})", groups))
            kinds -= groups
