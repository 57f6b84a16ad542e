"""Ship, Captain & Crew: get a 6, then a 5, then a 4, within three rolls of five dice."""

from dicelib.games.ship_captain_crew.cargo import cargo_scores, expected_cargo, first_cargo
from dicelib.games.ship_captain_crew.chances import (
    derive,
    derive_finish,
    finishing_table,
    slip,
    table,
    tuples,
    win_by_roll,
)
from dicelib.games.ship_captain_crew.rules import simulate

__all__ = [
    "cargo_scores",
    "expected_cargo",
    "first_cargo",
    "derive",
    "derive_finish",
    "finishing_table",
    "simulate",
    "slip",
    "table",
    "tuples",
    "win_by_roll",
]
