"""The words that Ask knows. They are listed in the folder `english`."""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

COIN_FACES = ("heads", "tails")
_TYPOGRAPHY = str.maketrans("‘’“”−–—×\t\r\u00a0\u2009", "''\"\"---*    ")


class Sense(NamedTuple):
    """One thing that some words can be: a word of the grammar or, in capitals, a class of them with a value."""

    words: tuple[str, ...]
    symbol: str
    value: Any = None


Lexicon = dict[str, list[Sense]]  # by first word


def plain(text: str) -> str:
    """The text in lower case with a keyboard's punctuation. Every character keeps its place."""
    text = text.translate(_TYPOGRAPHY)
    return text.lower() if text.isascii() else "".join(letter.lower()[0] for letter in text)


@cache
def english(name: str) -> dict[str, Any]:
    """One of the files in the folder `english`."""
    return tomllib.loads((files("dicelib.asking") / "english" / f"{name}.toml").read_text(encoding="utf-8"))


def indexed(senses: list[Sense]) -> Lexicon:
    """The senses, ready to be looked up."""
    by_word = defaultdict(list)
    for sense in senses:
        by_word[sense.words[0]].append(sense)
    return dict(by_word)


@cache
def senses_in(name: str) -> list[Sense]:
    """The senses in a file of words."""
    senses = []
    for symbol, entry in english(name).items():
        for value, phrases in [("", entry)] if isinstance(entry, str) else entry.items():
            meaning = int(value) if value.lstrip("-").isdigit() else value or None
            senses += [Sense(tuple(phrase.split()), symbol, meaning) for phrase in phrases.split(",") if phrase.strip()]
    return senses


@cache
def lexicon(name: str) -> Lexicon:
    """A file of words, ready to be looked up."""
    return indexed(senses_in(name))


KNOWN = {word for sense in senses_in("words") if len(sense.words) == 1 for word in (*sense.words, sense.symbol)}
