"""Cutting a question with parts (a), (b), (c) into whole questions."""

import re
from typing import NamedTuple

_LABEL = re.compile(r"(?<![^\s:;,.?])(?:\(([a-h]|[ivx]{1,4})\)|([a-h]|[ivx]{1,4})\)|(?<=\n)([a-h]|[ivx]{1,4})\.(?=\s))")
_SERIES = (list("abcdefgh"), ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"])
_ASKS = re.compile(r"(?i)\b(what|find|calculate|compute|determine|work out|write down|how|estimate)\b")
_JOINER = re.compile(r"(?i)[\s,;]*(\b(and|or))?[\s,;]*$")


class Part(NamedTuple):
    """One part, as a question that can be read by itself."""

    label: str
    text: str


def _labels(text: str) -> list[re.Match[str]]:
    """The labels of the first series that runs to two or more."""
    found = list(_LABEL.finditer(text))
    runs = []
    for series in _SERIES:
        run: list[re.Match[str]] = []
        for label in found:
            if len(run) < len(series) and label[label.lastindex or 0] == series[len(run)]:
                run.append(label)
        runs += [run] * (len(run) > 1)
    return min(runs, key=lambda run: run[0].start(), default=[])


def parts(text: str) -> list[Part]:
    """Each part of a question, with the story that they share.

    >>> parts("A die is thrown. Find the probability of (a) a 6, (b) an odd number.")[0]
    Part(label='a', text='A die is thrown. Find the probability of a 6')
    """
    labels = _labels(text)
    if not labels:
        return [Part("", text)]
    story, found = text[: labels[0].start()], []
    for label, following in zip(labels, [*labels[1:], None], strict=True):
        own = _JOINER.sub("", text[label.end() : following.start() if following else None]).strip()
        name = label[label.lastindex or 0]
        found += [Part(f"{name} {inner.label}".strip(), inner.text) for inner in parts(story + own)]
        if ask := _ASKS.search(own):  # What a part tells before or after its question holds for the later ones too.
            before = re.match(r"(?s).*\.\s", own[: ask.start()])
            after = re.search(r"(?s)[.?]\s+([A-Z].*)", own[ask.end() :])
            story += f"{before[0] if before else ''}{after[1] if after else ''} "
    return found
