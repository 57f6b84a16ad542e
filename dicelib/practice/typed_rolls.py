"""Rolls of real dice, as a learner types them: 3 5, 2 6 or 35 26 or HT TT."""

import re
import unicodedata
from typing import Any

from dicelib.asking.events import Roll
from dicelib.asking.wording import COIN
from dicelib.maths.pool import Pool
from dicelib.maths.script import some_faces
from dicelib.text.errors import DiceError
from dicelib.text.words import counted, ordinal, plural, quoted

_GAP = re.compile(r"((?:[\s,;+&/|()\[\]]|(?<=\w)-(?=\w)|\.(?!\w))+)")


def written(rolls: list[Roll]) -> str:
    """Rolls in the form that a record keeps, which a RollReader reads again."""
    return ", ".join(" ".join(map(str, roll)) for roll in rolls)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-").casefold()


def _spellings(pool: Pool) -> dict[str, Any]:
    """Each way to type a face: in full, and a word without its s or by its initial, where that is clear."""
    spellings = {_plain(str(face)): face for face in pool.faces}
    if len(spellings) < len(pool.faces):
        raise DiceError("Two faces differ only in their capital letters. Give them different names.")
    words = {spelling: face for spelling, face in spellings.items() if isinstance(face, str)}
    for word, face in words.items():
        for short in (word[0], word.removesuffix("s")):
            if short and sum(other.startswith(short) for other in words) == 1:
                spellings[short] = face
    return spellings


class RollReader:
    """Reads rolls of these dice. One that they cannot give is an error that says why.

    >>> reader = RollReader(Pool(range(1, 7), range(1, 7)))
    >>> reader.read("35 26"), reader.read("(3, 5), (2, 6)")
    ([(3, 5), (2, 6)], [(3, 5), (2, 6)])
    """

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.noun = "coin" if set(pool.dice) == {COIN} else "die"
        self._spellings = _spellings(pool)
        short = {face for spelling, face in self._spellings.items() if len(spelling) == 1}
        self._may_touch = len(short) == len(pool.faces)  # so that 12 can only be a 1 and a 2

    @property
    def example(self) -> str:
        """Two throws, typed."""
        lowest = tuple(die.faces[place % len(die.faces)] for place, die in enumerate(self.pool.dice))
        highest = tuple(die.faces[-1] for die in self.pool.dice)
        return written([lowest, highest])

    def die_name(self, place: int) -> str:
        """The die at this place in a roll, counted from 0."""
        return f"the {self.noun}" if self.pool.n == 1 else f"the {ordinal(place + 1)} {self.noun}"

    def check(self, face: Any, place: int) -> None:
        """Refuse a face that is not on the die at this place."""
        faces = self.pool.dice[place].faces
        if face not in faces:
            raise DiceError(f"{self.die_name(place)} cannot show {quoted(face)}. It shows {some_faces(faces)}.")

    def read(self, text: str) -> list[Roll]:
        """Every roll in the text. Its gaps must agree, so that one missing die cannot shift all the rest."""
        pieces = _GAP.split(_plain(text))
        rolls: list[Roll] = []
        hand: list[Any] = []
        usual_gap = ""  # the first that is met inside a throw
        for gap, word in zip(["", *pieces[1::2]], pieces[::2], strict=True):
            if not word:
                continue
            faces, gap = self._faces(word), gap.strip() or " "
            if hand and not usual_gap:
                usual_gap = gap
            if hand and (gap != usual_gap or len(hand) + len(faces) > self.pool.n):
                raise self._wrong_size(len(rolls), hand)
            for face in faces:
                self._check_in_throw(face, len(hand), len(rolls))
                hand.append(face)
                if len(hand) == self.pool.n:
                    rolls.append(tuple(hand))
                    hand = []
            if hand and len(faces) > self.pool.n:
                raise self._wrong_size(len(rolls) - len(faces) // self.pool.n, faces)
        if hand:
            raise self._wrong_size(len(rolls), hand)
        if not rolls:
            raise DiceError(f"Type what you threw first, such as {self.example}.")
        return rolls

    def _faces(self, word: str) -> list[Any]:
        """The faces in some letters with no gap. Anything unknown is kept as it is, for `check` to name."""
        together = self._may_touch and word not in self._spellings
        known_letters = word.isdecimal() or all(letter in self._spellings for letter in word)
        parts = list(word) if together and known_letters else [word]
        return [self._spellings.get(part, int(part) if re.fullmatch(r"-?[0-9]{1,9}", part) else part) for part in parts]

    def _check_in_throw(self, face: Any, place: int, done: int) -> None:
        try:
            self.check(face, place)
        except DiceError as error:
            advice = f" Give every {self.noun}, as in {self.example}." if self.pool.n > 1 else ""
            raise DiceError(f"In throw {done + 1}, {error}{advice}") from None

    def _wrong_size(self, done: int, faces: list[Any]) -> DiceError:
        return DiceError(
            f"Throw {done + 1}, {quoted(written([tuple(faces)]))}, has {counted(len(faces), self.noun)}, but each "
            f"throw needs {self.pool.n} {plural(self.noun)}. Put a comma between throws, as in {self.example}."
        )
