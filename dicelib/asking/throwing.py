"""Answer a question by really carrying out its experiment, and looking at each roll."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from dicelib.asking import events as ev
from dicelib.asking import experiments as ex
from dicelib.asking.counting.exact import moments
from dicelib.asking.counting.walks import TooMuchWork
from dicelib.asking.parts import parts
from dicelib.asking.wording import say_experiment
from dicelib.maths.budget import MOST_STEPS, batches
from dicelib.maths.distribution import Distribution, in_order, tallied
from dicelib.maths.pool import Pool
from dicelib.text.errors import whole
from dicelib.text.progress_bar import progress
from dicelib.text.words import counted, number

DICE_IN_BLOCK = 2**18


def _steps(experiment: ex.Experiment) -> int:
    """About how much work it is to carry it out once, and to look at the roll."""
    match experiment:
        case ex.Throw(pool):
            return 3 + pool.n * (1 if all(isinstance(face, int | str) for face in pool.faces) else 8) // 2
        case ex.Repeat(each, times):
            return times * _steps(each) * 5
        case ex.Wait(each):
            rounds, _ = moments(experiment, ev.Query(ev.Length()))
            return int(rounds * (_steps(each) * 5 + (0 if experiment.hit else rounds * 5)))
        case ex.Turn(_, n, throws):
            return throws * (20 + 2**n)
    return 15 + 3 * experiment.size + sum(len(source.die.faces) for source in experiment.sources) // 4


def most_throws(experiment: ex.Experiment | Pool, query: ev.Query) -> int:
    """The most trials that `observe` will make for this question: a round number, from a fixed estimate."""
    most = max(1, MOST_STEPS // (_steps(ex.as_experiment(experiment)) * len(list(parts(query)))))
    return most - most % 10 ** (len(str(most)) - 1)


def _thrown(pool: Pool, throws: int, seed: int | None) -> Iterator[tuple[ev.Roll, int]]:
    """Each roll and how often it came. Plain dice are thrown a block at a time, which is much quicker."""
    from dicelib.maths.simulation.rolls import as_tuples  # here, so that counting never waits for numpy
    from dicelib.maths.simulation.throwing import generator, throw

    rng = generator(seed)
    for size in batches(throws, DICE_IN_BLOCK // pool.n, "Throwing dice"):
        block = throw(pool, size, rng)
        yield from Counter(as_tuples(pool, block)).items()


def observe(experiment: ex.Experiment | Pool, query: ev.Query, throws: int, seed: int | None = None) -> Distribution:
    """How many trials gave each result: True or False for an event, or a quantity's value.

    Trials where `query.given` does not happen are left out, so there may be none.
    """
    experiment, throws = ex.as_experiment(experiment), whole(throws, "The number of throws", 1)
    if throws > (most := most_throws(experiment, query)):
        raise TooMuchWork(
            f"Looking at {counted(throws, 'throw')} would take too long. Use at most {number(most)} throws."
        )
    if isinstance(experiment, ex.Throw):
        rolls = _thrown(experiment.pool, throws, seed)
    else:
        rng = Random(None if seed is None else whole(seed, "The seed"))
        rolls = ((experiment.carry_out(rng), 1) for _ in progress(range(throws), throws, "Simulating"))
    results = tallied(query.result, rolls)
    results.pop(ev.RULED_OUT, 0)
    title = f"{counted(throws, 'simulated throw')} of {say_experiment(experiment)}"
    return Distribution(in_order(results), title=title, source="Simulated")
