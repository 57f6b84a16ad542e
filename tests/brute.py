"""Brute-force counting that shares no code with dicelib."""

from collections import Counter
from functools import cache
from itertools import product


def every_roll(n, faces=6):
    return product(range(1, faces + 1) if isinstance(faces, int) else faces, repeat=n)


def shape(roll):
    return tuple(sorted((roll.count(face) for face in set(roll)), reverse=True))


@cache
def patterns(n, faces=6):
    return Counter(map(shape, every_roll(n, faces)))


def count(n, faces, event):
    return sum(1 for roll in every_roll(n, faces) if event(roll))


def longest_run(roll):
    marks = "".join("x" if face in roll else " " for face in range(1, max(roll) + 1))
    return max(map(len, marks.split()))


def ship_stage(stage, roll):
    """Set aside a 6, then a 5, then a 4."""
    for needed in (6, 5, 4)[stage:]:
        if needed not in roll:
            break
        stage += 1
    return stage
