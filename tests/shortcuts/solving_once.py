"""The first process to need Yahtzee's table works it out. The others read it from a folder that ends with the run."""

import os
from functools import cache
from pathlib import Path

from filelock import FileLock


@cache
def share_the_solver():
    import numpy as np

    from dicelib.games.yahtzee import solver

    solve = solver.value_table

    def value_table(forced):
        path = Path(os.environ["DICELIB_TEST_SHARED"], f"yahtzee-{forced}.npy")
        with FileLock(f"{path}.lock"):
            if not path.exists():
                np.save(draft := path.with_suffix(".draft.npy"), solve(forced))
                draft.replace(path)
        return np.load(path)

    solver.value_table = value_table
