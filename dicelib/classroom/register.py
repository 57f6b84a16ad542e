"""Holding the names that work was done under against a class list."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from dicelib.practice.learners import same_person
from dicelib.text.words import listing


def missing(listed: Sequence[str], found: Iterable[str]) -> list[str]:
    """Those on the list who are not among `found`. A name that is listed twice is given once."""
    present = set(map(same_person, found))
    return list({same_person(name): name for name in listed if same_person(name) not in present}.values())


def namesakes(listed: Sequence[str]) -> list[str]:
    """The names that a list has more than once."""
    keys = list(map(same_person, listed))
    return list({key: name for key, name in zip(keys, listed, strict=True) if keys.count(key) > 1}.values())


def strangers(listed: Sequence[str], found: Sequence[str]) -> list[str]:
    """A note on each name that is not on the list. A likeness is pointed out, but never acted on."""
    absent = missing(listed, found)
    notes = []
    for name in missing(found, listed):
        question = f" Is it {listing(alike, 'or')}?" if (alike := _alike(name, absent)) else ""
        notes.append(f"There is work by {name}, who is not on the class list.{question}")
    return notes


def is_another_class(left: Sequence[str], new: Sequence[str], stayed: int) -> bool:
    """Whether a list has both lost and gained as many pupils as it kept. A name that is only respelt is kept."""
    respelt = sum(bool(_alike(name, left)) for name in new)
    return min(len(left), len(new)) - respelt >= max(stayed + respelt, 1)


def _alike(name: str, others: Sequence[str]) -> list[str]:
    """Those of the other names that have all of this one's words, or else that are spelt nearly the same."""
    words = _words(name)
    by_words = {_words(other): other for other in others}
    keys = [key for key in by_words if set(words.split()) <= set(key.split())]
    return [by_words[key] for key in keys or get_close_matches(words, by_words, cutoff=0.8)]


def _words(name: str) -> str:
    """A name's words in alphabetical order, so that "Lee, Ann" is like "Ann Lee"."""
    return " ".join(sorted(same_person(name).replace(",", " ").split()))
