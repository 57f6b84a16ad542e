"""One budget for all slow work, so that every machine refuses the same requests.

A step is one turn of a short Python loop. Memory is paid for in steps too, at ten bytes a step.
"""

from collections.abc import Iterator

from dicelib.text.errors import DiceError
from dicelib.text.progress_bar import progress

MOST_STEPS = 100_000_000  # about 20 seconds, or 1 GB


def check_work(task: str, steps: int, way_out: str) -> None:
    """Refuse a task that is over the budget, before it starts."""
    if steps > MOST_STEPS:
        raise DiceError(f"{task}: too much for 20 seconds and 1 GB of memory. {way_out}")


def batches(many: int, most: int, task: str) -> Iterator[int]:
    """The size of each batch of a long task, with a progress bar if it is slow."""
    starts = range(0, many, most)
    return progress((min(most, many - start) for start in starts), len(starts), task)


def length(count: int) -> int:
    """The steps to add counts as large as this one. To multiply two of them takes the square of that."""
    return 1 + count.bit_length() // 2000


def to_keep(results: int, largest: int = 0) -> int:
    """The steps to store so many results, each with a count up to `largest`."""
    return results * (400 + largest.bit_length() // 8) // 10


def to_look_at(rolls: int, dice: int) -> int:
    """The steps to hand so many rolls, one by one, to a quick function."""
    return rolls * (2 + dice // 8)


def in_numpy(numbers: int) -> int:
    """The steps for numpy to pass once over so many numbers."""
    return numbers // 25
