"""Matching a grammar's rules against words, keeping every meaning. english/README.md says how rules are written."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from inspect import getmembers, signature
from types import ModuleType
from typing import Any, NamedTuple

from dicelib.asking.reading.refusals import UnclearQuestion
from dicelib.asking.reading.words import NUMERAL, Word, exact, split_words
from dicelib.asking.vocabulary import Lexicon, english
from dicelib.text.errors import DiceError

MOST_MEANINGS = 1500  # of one rule, starting at one word
MOST_WORK = 100_000  # steps of matching, in one sentence
Edges = dict[str, list[tuple[int, Any]]]  # for each symbol that starts at a word, where it ends and its value
Found = dict[tuple[int, Any], int]  # where a match ends and what it has, and how many Unlikely meanings it needed
Meaning = Callable[..., list[Any]]  # from the chart and the captured parts, all that they can mean
_PIECE = re.compile(r"<[\w:-]+>|'[^']+'|\{[^}]+\}|[\w-]+|\S")


class Unlikely(NamedTuple):
    """A meaning that stands only if the words have no likelier one."""

    meaning: Any


class Pattern(NamedTuple):
    """A step from the matches so far to longer ones."""

    advance: Callable[["Chart", Found], Found]
    starts: set[str]  # the symbols and the <rules> that can come first, and "" if it can match nothing


def _keep(found: Found, key: tuple[int, Any], doubt: int) -> None:
    if doubt < found.setdefault(key, doubt):
        found[key] = doubt


def _limited(found: Found) -> Found:
    if len(found) > MOST_MEANINGS:
        raise UnclearQuestion("That has too many readings. Add brackets, and “exactly” or “at least”.")
    return found


def _symbol(name: str, slot: str = "_", is_rule: bool = False) -> Pattern:
    def advance(chart: Chart, states: Found) -> Found:
        after: Found = {}
        for (at, parts), doubt in states.items():
            found = chart.match(name, at) if is_rule else chart.take(name, at)
            chart.work += len(found)
            if chart.work > MOST_WORK:
                raise UnclearQuestion("That is too much to read at once. Use shorter sentences.")
            for (end, value), more in found.items():
                captured = parts if slot == "_" or value is None else (*parts, (slot, value))
                _keep(after, (end, captured), doubt + more)
        return after

    return Pattern(advance, {f"<{name}>" if is_rule else name})


def _fixed(text: str, slot: str) -> Pattern:
    part = slot, exact(text) if re.fullmatch(NUMERAL, text) else {"true": True, "false": False}.get(text, text)

    def advance(chart: Chart, states: Found) -> Found:
        return {(at, (*parts, part)): doubt for (at, parts), doubt in states.items()}

    return Pattern(advance, {""})


def _choice(sequences: list[list[Pattern]]) -> Pattern:
    def advance(chart: Chart, states: Found) -> Found:
        after: Found = {}
        for sequence in sequences:
            reached = states
            for item in sequence:
                if not (reached := item.advance(chart, reached)):
                    break
            for key, doubt in reached.items():
                _keep(after, key, doubt)
        return after

    return Pattern(advance, set().union(*map(_starts, sequences)))


def _starts(sequence: list[Pattern]) -> set[str]:
    first = sequence[0].starts if sequence else {""}
    return first - {""} | _starts(sequence[1:]) if "" in first and sequence else first


def _repeated(item: Pattern, mark: str) -> Pattern:
    def advance(chart: Chart, states: Found) -> Found:
        after = {} if mark == "+" else dict(states)
        while states := item.advance(chart, states):
            for key, doubt in states.items():
                _keep(after, key, doubt)
            _limited(after)
            if mark == "?":
                break
        return after

    return Pattern(advance, item.starts if mark == "+" else item.starts | {""})


def _absent(item: Pattern) -> Pattern:
    def advance(chart: Chart, states: Found) -> Found:
        furthest = chart.furthest
        after = {key: doubt for key, doubt in states.items() if not item.advance(chart, {key: doubt})}
        chart.furthest = furthest
        return after

    return Pattern(advance, {""})


def _parse_item(pieces: list[str]) -> Pattern:
    """The next item of a pattern, whose pieces are in reverse order and are used up."""
    piece = pieces.pop()
    slot, _, name = piece[1:-1].rpartition(":")
    if piece == "!":
        return _absent(_parse_item(pieces))
    if piece[0] == "{":
        return _fixed(name, slot)
    if piece == "(":
        item = _parse_choice(pieces)
    else:
        item = _symbol(name, slot, name.islower()) if piece[0] == "<" else _symbol(re.sub("^'|'$", "", piece))
    return _repeated(item, pieces.pop()) if pieces and pieces[-1] in "?*+" else item


def _parse_choice(pieces: list[str]) -> Pattern:
    sequences: list[list[Pattern]] = [[]]
    while pieces and pieces[-1] != ")":
        if pieces[-1] == "|":
            pieces.pop()
            sequences.append([])
        else:
            sequences[-1].append(_parse_item(pieces))
    del pieces[-1:]
    return _choice(sequences)


def itself(part: Any) -> Any:
    """The meaning of a pattern that captures one part."""
    return part


def together(*parts: Any) -> tuple[Any, ...]:
    """The parts, side by side."""
    return parts


def nothing(*parts: Any) -> None:
    """The meaning of words that add nothing."""


@cache
def _called(function: Callable[..., Any]) -> Meaning:
    """A function returns one meaning or a list of them, or raises DiceError to say why there is none."""
    wants_context = list(signature(function).parameters)[:1] in (["scene"], ["words"])

    def meanings(chart: Chart, /, *parts: Any, **named: Any) -> list[Any]:
        made = function(chart.context, *parts, **named) if wants_context else function(*parts, **named)
        return made if isinstance(made, list) else [made]

    return meanings


def _applied(outer: Meaning, inner: Meaning, chart: "Chart", /, *parts: Any, **named: Any) -> list[Any]:
    return [meaning for each in inner(chart, *parts, **named) for meaning in outer(chart, each)]


def _paraphrased(rule: str, phrase: str, chart: "Chart", /, *parts: Any, **named: Any) -> list[Any]:
    """What a rule makes of a plainer phrase, with the captured parts in its gaps."""
    words, unnamed = [], iter(parts)
    for text, slot, name in re.findall(r"(.*?)(?:<(?:([\w-]+):)?([\w-]+)>|$)", phrase):
        words += split_words(text)
        if name and (part := named.get(slot) if slot else next(unnamed, None)) is not None:
            words.append(Word("", (0, 0), "", f"<{name}>" if name.islower() else name, part))
    plainer = Chart(chart.grammar, edges_of(words, *chart.grammar.lexicons), chart.context)
    found = plainer.whole(rule)
    chart.work += plainer.work
    if not found and plainer.refusals:
        raise max(plainer.refusals, key=lambda refusal: refusal[1] - refusal[0])[2]
    return found


class Grammar:
    """The rules in some files of the folder `english`, with their functions, given by name or by module.

    The `lexicons` have the words of its paraphrases.
    """

    def __init__(
        self, files: Sequence[str], modules: Iterable[ModuleType], *lexicons: Lexicon, **functions: Callable[..., Any]
    ) -> None:
        self.lexicons = lexicons
        self.functions = functions | {each.__name__: each for each in (itself, together, nothing, Unlikely)}
        for module in modules:
            self.functions |= {name: f for name, f in getmembers(module, callable) if f.__module__ == module.__name__}
        self.rules: dict[str, list[tuple[Pattern, Meaning]]] = {}
        self.words: set[str] = set()
        for rule, table in (rule for file in files for rule in english(file).items()):
            for pattern, meaning in self._entries(rule, table):
                pieces = _PIECE.findall(pattern)
                self.words.update(piece.strip("'") for piece in pieces)
                self.rules.setdefault(f"<{rule}>", []).append((_parse_choice(pieces[::-1]), meaning))
        self.options = cache(self._options)

    def _entries(self, rule: str, table: dict[str, Any], means: bool = False) -> Iterator[tuple[str, Meaning]]:
        for key, entry in table.items():
            if key == "means":
                yield from self._entries(rule, entry, means=True)
                continue
            other_rule, _, phrase = key.rpartition(": ")
            meaning = partial(_paraphrased, other_rule or rule, phrase) if means else _called(self.functions[key])
            if isinstance(entry, dict):
                yield from ((text, partial(_applied, meaning, inner)) for text, inner in self._entries(rule, entry))
            else:
                yield from ((text, meaning) for text in ([entry] if isinstance(entry, str) else entry))

    def _options(self, rule: str) -> list[tuple[set[str], Pattern, Meaning]]:
        """A rule's patterns, each between the symbols that it can start with and its meaning."""
        options = []
        for pattern, meaning in self.rules[f"<{rule}>"]:
            inner = [starts for name in pattern.starts & self.rules.keys() for starts, *_ in self.options(name[1:-1])]
            options.append((pattern.starts.union(*inner), pattern, meaning))
        return options


def edges_of(words: Sequence[Word], *lexicons: Lexicon) -> list[Edges]:
    """Every symbol that starts at each word. After the last comes END."""
    texts = tuple(word.text for word in words)
    edges: list[Edges] = [defaultdict(list) for _ in range(len(words) + 1)]
    for at, word in enumerate(words):
        edges[at][word.text].append((at + 1, None))
        edges[at][word.kind or "WORD"].append((at + 1, word.value if word.kind else word.text))
        edges[at]["ANY"].append((at + 1, at))
        if word.kind == "NUMBER" and "." in word.text:
            edges[at]["DECIMAL"].append((at + 1, word.value))
        for lexicon in lexicons:
            for phrase, symbol, value in lexicon.get(word.text, ()):
                if texts[at : at + len(phrase)] == phrase:
                    edges[at][symbol].append((at + len(phrase), value))
    edges[-1]["END"].append((len(words), None))
    return edges


class Chart:
    """The matches of a grammar in some words. Any word that is a `filler` may be passed over."""

    def __init__(self, grammar: Grammar, edges: list[Edges], context: Any) -> None:
        self.grammar, self.context = grammar, context
        self.furthest = 0  # no rule has got past this word
        self.work = 0
        self.refusals: list[tuple[int, int, DiceError]] = []
        self._matches: dict[tuple[str, int], Found] = {}
        self._next: list[dict[str, Found]] = [{} for _ in edges]
        for at in reversed(range(len(edges))):
            here = {symbol: dict.fromkeys(ends, 0) for symbol, ends in edges[at].items()}
            for end, _ in edges[at].get("filler", ()):
                for symbol, found in self._next[end].items():
                    if symbol != "ANY":
                        here[symbol] = here[symbol] | found if symbol in here else found
            self._next[at] = here

    def take(self, symbol: str, at: int) -> Found:
        """The ways that a symbol can come next."""
        found = self._next[at].get(symbol, {})
        for end, _ in found:
            if end > self.furthest:
                self.furthest = end
        return found

    def match(self, rule: str, at: int) -> Found:
        """Every meaning of a rule that starts at this word."""
        if (rule, at) not in self._matches:
            found = dict(self._next[at].get(f"<{rule}>", {}))  # A paraphrase may have it ready made.
            symbols = self._next[at].keys()
            for starts, pattern, function in self.grammar.options(rule):
                if "" in starts or not symbols.isdisjoint(starts):
                    for (end, parts), doubt in pattern.advance(self, {(at, ()): 0}).items():
                        for meaning in self._meanings(function, parts, at, end):
                            unlikely = isinstance(meaning, Unlikely)
                            _keep(found, (end, meaning.meaning if unlikely else meaning), doubt + unlikely)
            self._matches[rule, at] = _limited(found)
        return self._matches[rule, at]

    def _meanings(self, function: Meaning, parts: tuple[Any, ...], at: int, end: int) -> list[Any]:
        named = {slot: value for slot, value in parts if slot}
        try:
            return function(self, *[value for slot, value in parts if not slot], **named)
        except DiceError as refusal:
            self.refusals.append((at, end, refusal))
            return []

    def whole(self, rule: str) -> list[Any]:
        """The likeliest meanings that a rule gives to all of the words."""
        found = {key: doubt for key, doubt in self.match(rule, 0).items() if "END" in self._next[key[0]]}
        return list(dict.fromkeys(meaning for (_, meaning), doubt in found.items() if doubt == min(found.values())))
