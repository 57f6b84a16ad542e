"""Notation, pictures, charts and widgets. They draw results and compute none.

A widget's module loads when its name is first used, so a plain table needs no ipywidgets.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "chance": "display",
    "draw": "display",
    "fold": "display",
    "open_up": "display",
    "value": "display",
    "work_out": "display",
    "venn": "venn_diagram",
    "Ask": "widgets.asking.ask",
    "Throws": "widgets.asking.ask_panes",
    "DerivationExplorer": "widgets.derivations",
    "Stepper": "widgets.derivations",
    "Simulator": "widgets.simulator",
    "SampleSpace": "widgets.sample_space",
    "PascalTriangle": "widgets.pascal",
    "TreeDiagram": "widgets.trees",
    "Bag": "widgets.trees",
    "WhichDie": "widgets.trees",
    "ShipDiagram": "widgets.games.ship",
    "HouseEdge": "widgets.games.house",
    "BellCurve": "widgets.bell",
    "BinomialTail": "widgets.binomial",
    "CriticalRegion": "widgets.binomial",
    "Spinner": "widgets.spinner",
    "DiceDuel": "widgets.games.duel",
    "Waiting": "widgets.games.waiting",
    "Craps": "widgets.games.waiting",
    "HoldExplorer": "widgets.games.yahtzee",
    "YahtzeeGame": "widgets.games.yahtzee",
    "OwnDice": "widgets.throws.own_dice",
    "RealDice": "widgets.throws.real_dice",
    "FairScores": "widgets.throws.fair_scores",
    "LoadedDie": "widgets.throws.loaded_die",
    "Assignment": "widgets.exercises.assignment",
    "Practice": "widgets.exercises.practice",
    "ProgressView": "widgets.exercises.practice",
    "Sittings": "widgets.exercises.sittings",
    "ShipTurn": "widgets.games.ship",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"dicelib.views has no {name!r}. It has: {', '.join(_HOMES)}.")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
