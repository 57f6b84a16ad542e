"""dicelib: counting and probability with dice.

>>> import dicelib as dl
>>> dl.Dice(5).derive("two pair").count
1800
"""

from importlib import import_module
from typing import Any

from dicelib.maths.comparison import compare
from dicelib.maths.counting import C, P, multinomial
from dicelib.maths.dice import Dice
from dicelib.maths.distribution import Distribution
from dicelib.maths.pool import Pool
from dicelib.text.errors import DiceError
from dicelib.text.shown import Shown

# These load on first use, so that counting never waits for lark, pandas or matplotlib.
_LATE = {
    "ask": "asking.reading",
    "any_match": "asking.shortcuts",
    "at_least": "asking.shortcuts",
    "both": "asking.shortcuts",
    "exactly": "asking.shortcuts",
    "event_question": "practice.questions.event_questions",
    "Question": "practice.questions.question",
    "check_formula": "practice.questions.other_kinds",
    "check_function": "practice.own_function",
    "load_questions": "practice.course",
    "exercise": "practice.exercise",
    "exercise_names": "practice.exercise",
    "pattern_question": "practice.questions.slips",
    "evaluate": "practice.questions.reading",
    "read_rolls": "throws.records",
    "read_tally": "throws.records",
    "plot": "views.plotting",
    "set_notation": "views.notation",
}
__all__ = ["C", "P", "Dice", "DiceError", "Distribution", "Pool", "compare", "multinomial"]
__all__ += list(_LATE)

# Results lie below the views and cannot import them, so the two are joined here, at the top of the package.
Shown.draw = lambda result: import_module("dicelib.views.display").bundle(result)


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'dicelib' has no attribute {name!r}")
    return getattr(import_module(f"dicelib.{_LATE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
