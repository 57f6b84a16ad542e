"""Patterns: the sizes of a roll's groups of matching dice, and their names."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable

from dicelib.text.errors import DiceError, nearest, whole
from dicelib.text.words import NUMBER_WORDS, counted, listing, plural, quoted, word

Pattern = tuple[int, ...]

_USUAL = (
    "no pair", "one pair", "two pair", "three pair", "three of a kind", "full house", "four of a kind",
    "four of a kind and a pair", "two triples", "five of a kind", "six of a kind", "yahtzee",
    "all different", "all alike",
)  # fmt: skip
_GROUP_WORDS = {
    "single": 1, "pair": 2, "double": 2, "triple": 3, "triplet": 3, "trip": 3, "trio": 3,
    "quad": 4, "quadruple": 4, "quint": 5, "yahtzee": 5,
}  # fmt: skip
_GROUP = re.compile(
    rf"(?:(?P<times>\d+) ?)??(?:(?P<word>{'|'.join(_GROUP_WORDS)})s?"
    r"|(?:sets?|groups?) of (?P<set>\d+)|\b(?P<alike>\d+) ?(?:of ?a ?kind|of 1 kind|alike|kind))(?: |$)"
)


def pattern_of(roll: Iterable[Hashable]) -> Pattern:
    """The sizes of the roll's groups, largest first.

    >>> pattern_of([6, 3, 3, 6, 2])
    (2, 2, 1)
    """
    return tuple(sorted(Counter(roll).values(), reverse=True))


def roll_with(pattern: Pattern) -> tuple[int, ...]:
    """The simplest roll that has the pattern, such as (1, 1, 2, 2, 3)."""
    return tuple(face for face, size in enumerate(pattern, 1) for _ in range(size))


def group_noun(size: int, times: int = 1) -> str:
    """What a group of this size is called."""
    if size > 3:
        return f"{plural('group', times)} of {word(size)}"
    return plural(("single", "pair", "triple")[size - 1], times)


def dashed(pattern: Pattern) -> str:
    """The pattern as 2-2-1, with long runs shortened."""
    if len(pattern) <= 12:
        return "-".join(map(str, pattern))
    return ", ".join(f"{counted(times, 'group')} of {size}" for size, times in Counter(pattern).items())


def pattern_name(pattern: Pattern) -> str:
    """The pattern's name. Single dice go unmentioned.

    >>> pattern_name((2, 2, 1)), pattern_name((4, 3, 3, 2, 1))
    ('two pair', 'four of a kind, two triples and a pair')
    """
    groups = Counter(size for size in pattern if size > 1)
    if not groups:
        return "no pair"
    if set(groups) == {2}:
        return f"{word(groups[2])} pair"
    if groups == {3: 1, 2: 1}:
        return "full house"
    names = []
    for size, times in groups.items():
        if times == 1:
            names.append("a pair" if size == 2 else f"{word(size)} of a kind")
        else:
            names.append(f"{word(times)} " + {2: "pairs", 3: "triples"}.get(size, f"sets of {word(size)}"))
    return listing(names)


def _named_groups(name: str, dice: int) -> list[int]:
    """The groups that a name mentions, or a DiceError with the nearest known name."""
    text = re.sub(r"[-–_,+&\s]+", " ", name.lower().replace("1,000", "1000")).strip()
    text = re.sub(r"\b(?:and|with|plus|exactly)\b|(?<!of )\ban?\b", " ", text)
    text = re.sub(r"[a-z]+", lambda m: str(NUMBER_WORDS.index(m[0])) if m[0] in NUMBER_WORDS else m[0], text)
    text = re.sub(r"full ?houses?", "triple pair", " ".join(text.split()))
    text = re.sub(r"^(one|two|three)(?=pair)", lambda m: str(NUMBER_WORDS.index(m[0])), text)
    if re.fullmatch(r"(no ?|0 )(pairs?|match(es)?)|all (different|distinct|singles)", text):
        return []
    if re.fullmatch(r"all (alike|(the )?same|equal)", text):
        return [dice]
    groups: list[int] = []
    while (found := _GROUP.match(text)) and not re.search(r"\d{5}", text):
        size = _GROUP_WORDS[found["word"]] if found["word"] else int(found["set"] or found["alike"])
        groups += [whole(size, "A group's size", 1)] * int(found["times"] or 1)
        text = text[found.end() :]
    if groups and not text:
        return groups
    if "straight" in text:
        raise DiceError(
            "A straight depends on which numbers show, so it is not a pattern of matching dice. "
            "Use yahtzee.derive('large straight'), or count it with Dice.count."
        )
    raise DiceError(
        f"There is no pattern called {quoted(name)}.{nearest(name, _USUAL, 0)} Group sizes such as '2-2-1' work too."
    )


def read_pattern(pattern: object, dice: int) -> Pattern:
    """The pattern of this many dice that a name or a list of group sizes stands for.

    >>> read_pattern("Two Pairs", 6), read_pattern("1-2-2", 5)
    ((2, 2, 1, 1), (2, 2, 1))
    """
    if isinstance(pattern, str) and not re.fullmatch(r"\W*(\d{1,4}\W+)*\d{1,4}\W*", pattern):
        sizes = _named_groups(pattern, dice)
        if sum(sizes) > dice:
            raise DiceError(
                f"{quoted(pattern)} needs at least {sum(sizes)} dice, and you have {dice}. "
                "Use more dice or a smaller pattern."
            )
        sizes += [1] * (dice - sum(sizes))
    else:
        if isinstance(pattern, str):
            pattern = [int(size) for size in re.findall(r"\d+", pattern)]
        given = pattern if isinstance(pattern, Iterable) else [pattern]
        sizes = [whole(size, "A group's size", 1, 1000) for size in given]
        if sum(sizes) != dice:
            raise DiceError(
                f"The groups {quoted(tuple(sizes))} hold {counted(sum(sizes), 'die')}, and you have {dice}. "
                f"The sizes must add up to {dice}: write a 1 for each die that matches no other."
            )
    return tuple(sorted(sizes, reverse=True))
