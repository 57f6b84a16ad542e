"""Totals: two dice by looking, and more by stars and bars."""

from collections.abc import Iterator
from itertools import product

from dicelib.asking import events as ev
from dicelib.asking.deriving.forms import equals, only_quantity, unbroken
from dicelib.asking.deriving.problem import Problem, method, prefaced
from dicelib.asking.deriving.rolls.sieves import MOST_ROUNDS, sieve_step
from dicelib.maths.derivation import Picture, Step
from dicelib.maths.script import Script
from dicelib.text.words import spelled

MOST_STARS_DRAWN = 24


@method("throws")
def two_dice_total(problem: Problem, script: Script) -> Iterator[Step]:
    """Once the first die is known, a total or a product leaves the second no choice."""
    match problem.event, problem.pool.dice:
        case ev.Is(_, ev.OneOf((total,))), (first, second) if set(first.weights + second.weights) == {1}:
            if only_quantity(problem.event) not in (ev.Total(), ev.Product()) or len(first.faces + second.faces) > 400:
                return
            rolls = list(filter(problem.event.happens, product(first.faces, second.faces)))
            options, many = [roll[0] for roll in rolls], len(rolls)
            if len(set(options)) == many > 0:
                swaps = problem.pool.alike and many > 1
                script.know(swaps=swaps, roll=rolls[0], swapped=rolls[0][::-1], pairs=(many + 1) // 2)
                script.know(has_double=swaps and many % 2, double=(options[many // 2],) * 2, many=many)
                yield script.step("first", many, picture=problem.picture(), options=options, total=total)


@method("throws")
def stars_and_bars(problem: Problem, script: Script) -> Iterator[Step]:
    """One total, or an unbroken range of totals, of three or more dice numbered from 1."""
    n, f = problem.n, problem.f
    if n < 3 or not problem.plain_die or not problem.die.plain:
        return
    totals = range(n, n * f + 1)
    if not unbroken(totals, wanted := problem.values_of(ev.Total(), totals)):
        return
    low, high, mirror, short_cut = wanted[0], wanted[-1], n * (f + 1), ""
    if mirror - low < high:  # low totals need fewer corrections than high ones
        low, high = mirror - high, mirror - low
        same = low if low == high else script.say("between", low=low, high=high, lowest=low == n)
        short_cut = script.say("short_cut", same=same, next_highest=f - 1)
    if (high - n) // f >= MOST_ROUNDS:
        return
    if low in (high, n):
        yield from prefaced(short_cut, _shares(problem, script, high, exactly=low == high))
    else:
        yield from prefaced(short_cut, [_up_to(problem, script, "upper", high, "×")])
        yield _up_to(problem, script, "lower", low - 1, "−")


def _up_to(problem: Problem, script: Script, key: str, total: int, operation: str) -> Step:
    at_most = problem.about(ev.Is(ev.Total(), ev.Bound("≤", total)))
    work = at_most.solved(script.say("method"), _shares(problem, script, total, exactly=False))
    return script.step(key, work.result, operation, detail=work)


def _shares(problem: Problem, script: Script, total: int, exactly: bool) -> Iterator[Step]:
    """Share out `total` stars, or at most that many, as if a die had no top face. Then mend that."""
    n, f = problem.n, problem.f
    key, places, bars = ("exactly", total - 1, n - 1) if exactly else ("at_most", total, n)
    roll = problem.about(equals(ev.Total(), total if exactly else max(n, total - 1))).example() or ()
    stars = " | ".join("★" * many for many in (roll if exactly else (*roll, total - sum(roll)))).strip()
    script.know(total=total, places=places, bars=bars, roll=roll, stars=roll and total <= MOST_STARS_DRAWN and stars)
    yield script.step(key, f"C({places}:{bars})", picture=Picture(roll) if roll else None)
    for over in range(1, (total - n) // f + 1):
        script.know(left=total - over * f, impossible=spelled((total - n + 1, *[1] * (n - 1))), few=n <= 10)
        yield sieve_step(script, over, f"C({n}:{over}) × C({places - over * f}:{bars})")
