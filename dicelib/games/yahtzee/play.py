"""Playing whole games: the best strategy, and a game in which it coaches a player."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np

from dicelib.games.yahtzee import saved, solver
from dicelib.games.yahtzee.holds import PLACE
from dicelib.games.yahtzee.scoring import BOXES, Card, Roll
from dicelib.maths.distribution import Distribution, in_order
from dicelib.maths.holds import keeps_of
from dicelib.maths.simulation.throwing import generator
from dicelib.text.errors import DiceError, whole
from dicelib.text.progress_bar import progress
from dicelib.text.shown import Shown

Move = Roll | str  # dice to keep, or a box to fill


class Strategy(Shown):
    """Optimal play. Every value is an expected final score."""

    def __init__(self, joker: str) -> None:
        self.joker = joker
        rounded = saved.table_for(joker)
        self._is_rounded = rounded is not None
        self._table = solver.value_table(joker == "forced") if rounded is None else rounded
        self.expected_score = self.outlook(Card(joker))

    def outlook(self, card: Card) -> float:
        """The expected final score from this card, between turns."""
        return card.total + float(self._table[card.state])

    def moves(self, card: Card, roll: Roll, rolls_left: int) -> dict[Move, float]:
        """Every legal move with a sorted roll, and its value."""
        moves: dict[Move, float] = {
            box: self.outlook(card.filled(box, roll, score)) for box, score in card.options(roll).items()
        }
        if rolls_left:
            values = self._turn_values([card])[rolls_left - 1][:, 0]
            moves |= {keep: card.total + float(values[PLACE[keep]]) for keep in keeps_of(roll)[1:]}
        return moves

    def _turn_values(self, cards: list[Card]) -> list[np.ndarray]:
        return solver.turn_values(self._table, np.array([card.state for card in cards]).T, self.joker == "forced")

    def simulate(self, games: int, seed: int | None = None) -> Distribution:
        """The final scores of whole games, played this way with simulated dice."""
        games, rng = whole(games, "The number of games", 1, 12_000), generator(seed)
        if self._is_rounded:  # it chooses differently among equally good moves, so a seed would give other games
            self._table, self._is_rounded = solver.value_table(self.joker == "forced"), False
        scores: Counter[int] = Counter()
        starts = range(0, games, 100)
        for start in progress(starts, len(starts), "Playing games"):
            cards = [Card(self.joker)] * min(100, games - start)
            for _ in BOXES:
                values, thrown = self._turn_values(cards), rng.integers(1, 7, (len(cards), 3, 5)).tolist()
                cards = [self._turn(card, thrown[i], values[1][:, i], values[0][:, i]) for i, card in enumerate(cards)]
            scores.update(card.total for card in cards)
        return Distribution(in_order(scores), "Score", f"{games:,} simulated games with best play", "Simulated")

    def _turn(self, card: Card, thrown: list[list[int]], *keep_values: np.ndarray) -> Card:
        roll = tuple(sorted(thrown[0]))
        for new, values in zip(thrown[1:], keep_values, strict=True):
            keeps = keeps_of(roll)
            keep = keeps[values[[PLACE[keep] for keep in keeps]].argmax()]
            roll = tuple(sorted([*keep, *new[len(keep) :]]))
        return max((card.filled(box, roll, score) for box, score in card.options(roll).items()), key=self.outlook)

    def __repr__(self) -> str:
        return f"<Best play averages {self.expected_score:.6f} points ({self.joker} joker)>"


solved = cache(Strategy)


@dataclass(frozen=True)
class Advice:
    """The coach's view of one decision."""

    roll: Roll
    move: Move
    best: Move
    cost: float  # expected points given up


class Game:
    """A solitaire game. Each turn starts with its first throw already made."""

    def __init__(self, strategy: Strategy, rng: np.random.Generator) -> None:
        self.strategy, self._rng = strategy, rng
        self.card = Card(strategy.joker)
        self.advice: list[Advice] = []
        self._start_turn()

    def _start_turn(self) -> None:
        self.dice: Roll = tuple(sorted(self._rng.integers(1, 7, 5).tolist()))
        self.rolls_left = 2

    @property
    def over(self) -> bool:
        """Whether every box is filled."""
        return None not in self.card.scores

    def _coach(self, move: Move) -> None:
        roll = tuple(sorted(self.dice))
        moves = self.strategy.moves(self.card, roll, self.rolls_left)
        best = max(moves, key=moves.__getitem__)
        cost = moves[best] - moves[move]
        self.advice.append(Advice(roll, move, best, cost) if cost > 1e-9 else Advice(roll, move, move, 0))

    def roll(self, kept: Collection[int]) -> None:
        """Throw again, keeping the dice at these positions."""
        if self.over or not self.rolls_left:
            raise DiceError("There are no throws left. Choose a box.")
        if len(kept) == 5:
            raise DiceError("You are keeping all five dice. Choose a box, or let one go.")
        self._coach(tuple(sorted(self.dice[i] for i in kept)))
        self.dice = tuple(d if i in kept else int(self._rng.integers(1, 7)) for i, d in enumerate(self.dice))
        self.rolls_left -= 1

    def score(self, box: str) -> None:
        """Fill a box, and start the next turn."""
        options = self.card.options(self.dice)
        if box not in options:
            raise DiceError(f"The {box} box is filled already, or the joker rule forbids it.")
        self._coach(box)
        self.card = self.card.filled(box, self.dice, options[box])
        if not self.over:
            self._start_turn()
