"""Holding the tables of a question file to form.toml, and to the rules that join one key to another."""

import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

from dicelib.practice.files.builders import builder_parts
from dicelib.practice.files.figures import FIGURES, gap_parts
from dicelib.practice.files.numbers import RESERVED
from dicelib.text.errors import DiceError, nearest, whole
from dicelib.text.words import listing, quoted

FORM = tomllib.loads(files(__package__).joinpath("form.toml").read_text(encoding="utf-8"))
FORM["exercise"] |= FORM["question"]
LEVELS = tuple(FORM["exercise"]["level"]["one_of"])
MOST_PARTS, MOST_NUMBERS = 12, 40
MOST_CHARACTERS, MOST_ITEMS, MOST_LEVELS, MOST_DIGITS = 3000, 500, 8, 30
Table = Mapping[str, Any]

_TYPES = {str: "text", int: "whole", float: "decimal", bool: "truth", dict: "table", list: "row"}
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_ASKED_OF_DICE = [{"dice", wanted} for wanted in ("count", "probability", "mean", "variance")]


def check_size(key: str, value: Any, level: int = 0) -> None:
    """Refuse a value that is too large or too strange to work with."""
    if level > MOST_LEVELS:
        raise DiceError(f"{quoted(key)} has brackets nested too deeply.")
    if isinstance(value, list | dict):
        if len(value) > MOST_ITEMS:
            raise DiceError(f"{quoted(key)} has over {MOST_ITEMS} items.")
        items = value.items() if isinstance(value, dict) else [(key, item) for item in value]
        for inner, item in items:
            check_size(inner, item, level + 1)
    elif isinstance(value, str):
        if len(value) > MOST_CHARACTERS:
            raise DiceError(f"{quoted(key)} has over {MOST_CHARACTERS:,} characters.")
    elif not isinstance(value, int | float):
        raise DiceError(f"{quoted(key)} has a date or a time. Put quotation marks round it.")
    elif abs(value) >= 10**MOST_DIGITS or math.isnan(value):
        raise DiceError(f"{quoted(key)} needs a number of up to {MOST_DIGITS} digits.")


def tidied(table: Table, kind: str) -> dict[str, Any]:
    """A table of this kind, with its keys and values as the form spells them. What cannot fit is refused."""
    rules = FORM[kind]
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        key = typed.lower()
        if key not in rules:
            other = FORM["misplaced"].get(kind)
            advice = f" {other['advice']}" if other and key in FORM[other["belongs_to"]] else nearest(key, rules, 0.6)
            raise DiceError(f"There is no key called {quoted(typed)} here.{advice}")
        if key in tidy:
            raise DiceError(f"{key} is given twice. Keep one.")
        tidy[key] = _several(key, value, rules[key]["each"]) if "each" in rules[key] else _one(key, value, rules[key])
    _need(tidy, FORM["called"][kind], [key for key, rule in rules.items() if "needed" in rule])
    return tidy


def _one(key: str, value: Any, rule: Table) -> Any:
    """A value that keeps to its rule, whether or not it was put in quotation marks."""
    wanted = rule.get("holds", ["text"])
    word = " ".join(str(value).lower().split())
    if "truth" in wanted and word in _TRUTH:
        value = _TRUTH[word]
    elif wanted == ["whole"] and re.fullmatch(r"\d{1,9}(\.0*)?", word):
        value = int(float(word))
    elif wanted == ["text"] and type(value) in (str, int, float):
        value = word if "keyword" in rule else str(value)
    if _TYPES[type(value)] not in wanted:
        types = [FORM["called"][each] for each in wanted]
        raise DiceError(f"{key} must be {listing(types, 'or')}, not {quoted(value)}.")
    if "one_of" in rule and value not in rule["one_of"]:
        raise DiceError(f"{key} must be {listing(rule['one_of'], 'or')}, not {quoted(value)}.")
    return whole(value, key, *rule["between"]) if "between" in rule else value


def _several(key: str, value: Any, each: str) -> list[Any]:
    """A list of texts, rows or tables. One text on its own needs no brackets."""
    items = [value] if each == "text" and isinstance(value, str) else value
    wanted = "table" if each in FORM else each
    if not isinstance(items, list) or any(_TYPES.get(type(item)) != wanted for item in items):
        raise DiceError(f"{key} must be a list in [ ], in which each item is {FORM['called'][wanted]}.")
    return [tidied(item, each) for item in items] if each in FORM else items


def _need(table: Table, what: str, keys: Iterable[str]) -> None:
    if missing := [key for key in keys if table.get(key) in (None, "", [])]:
        raise DiceError(f"{what} needs {listing(missing)}.")


def checked(table: Table, kind: str) -> Table:
    """An exercise or an assignment, tidied, if it is well formed."""
    check_size(kind, table)
    tidy = tidied(table, kind)
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", tidy["name"]) or len(tidy["name"]) > 60:
        raise DiceError("A name is up to 60 letters, digits and hyphens, as in high-total.")
    if kind == "exercise":
        tidy |= {key: _with_small_keys(tidy[key]) for key in ("numbers", "derived") if key in tidy}
        _check_numbers(tidy.get("numbers", {}), tidy.get("derived", {}))
        _check_figure(tidy)
        _check_parts(tidy)
    elif len(set(tidy["exercises"])) < len(tidy["exercises"]):
        raise DiceError("An assignment lists each exercise once.")
    return tidy


def written_parts(table: Table) -> list[Table]:
    """An exercise's parts, after any that its builder has. With neither, it is its own one part."""
    if "builder" in table:
        return [*builder_parts(table["builder"]), *table.get("part", ())]
    return table.get("part", [table])


def sort_of(part: Table) -> str:
    """The key that makes a question the sort that it is."""
    return next(key for key in FORM["sorts"] if key in part)


def is_range(value: Any) -> bool:
    """Whether this is a table such as { from = 2, to = 9 }."""
    return isinstance(value, dict) and set(value) == {"from", "to"}


def _with_small_keys(numbers: Table) -> Table:
    """A number's name keeps its capitals, but the keys of its range or its question of dice do not."""
    return {
        name: {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else value
        for name, value in numbers.items()
    }


def _check_numbers(numbers: Table, derived: Table) -> None:
    if len(numbers) + len(derived) > MOST_NUMBERS:
        raise DiceError(f"An exercise has up to {MOST_NUMBERS} numbers, counting those in derived.")
    for name, rule in [*numbers.items(), *derived.items()]:
        if not re.fullmatch(r"(?!part\d+$)[A-Za-z]\w*", name) or name in RESERVED:
            raise DiceError(f"A number cannot be called {quoted(name)}. Use a short word, such as n or total.")
        if name in numbers and name in derived:
            raise DiceError(f"{name} is in both numbers and derived. Keep one.")
        if name in numbers and not (is_range(rule) or (isinstance(rule, list) and rule)):
            raise DiceError(f"Give the number {name} a list of values, such as [3, 2, 4], or {{ from = 2, to = 9 }}.")
        if name in derived and not _can_be_derived(rule):
            raise DiceError(f"Give {name} a calculation, or dice with one of count, probability, mean and variance.")


def _can_be_derived(rule: Any) -> bool:
    if isinstance(rule, dict):
        return set(rule) in _ASKED_OF_DICE and all(isinstance(words, str) for words in rule.values())
    return type(rule) in (str, int, float)


def _check_figure(table: Table) -> None:
    figures, gaps, parts = [key for key in FIGURES if key in table], gap_parts(table), written_parts(table)
    if len(figures) > 1:
        raise DiceError(f"An exercise has one figure, and this has {listing(figures)}.")
    if {"headings", "ends"} & set(table) and not any(figure.endswith("tree") for figure in figures):
        raise DiceError("Only a tree has headings and ends. A table's headings are its first row.")
    if {"picture", "picture_text"} & set(table):
        _need(table, "An exercise with a picture", ["picture", "picture_text"])
    for gap in gaps:
        if gaps.count(gap) > 1:
            raise DiceError(f"The gap ?{gap + 1} is there twice. Each gap needs a part of its own.")
        if not 0 <= gap < len(parts) or {"options", "pattern", "payouts"} & set(parts[gap]):
            raise DiceError(f"The gap ?{gap + 1} needs a part {gap + 1} with an answer or an event.")


def _check_parts(table: Table) -> None:
    stray = listing([key for key in table if key in FORM["question"]])
    gaps = gap_parts(table)
    if stray and "builder" in table:
        raise DiceError(f"A builder makes the whole question, so leave out {stray}.")
    if stray and "part" in table:
        raise DiceError(f"An exercise with parts has its {stray} in each part. Opening words go in intro.")
    if not 1 <= len(table.get("part", [table])) <= MOST_PARTS:
        raise DiceError(f"An exercise has from 1 to {MOST_PARTS} parts.")
    for place, part in enumerate(written_parts(table)):
        if len({"answer", "event", "options", "payouts"} & set(part)) != 1:
            raise DiceError("A question needs just one of these: an answer, dice and an event, or options.")
        sort = FORM["sorts"][sort_of(part)]
        _need({"prompt": "its place in the figure", **part} if place in gaps else part, "This question", sort["needs"])
        usable = [*sort["needs"], *sort["may_have"], "hints", "solution", "marks"]
        if unused := [key for key in part if key in FORM["question"] and key not in usable]:
            raise DiceError(f"A question with {quoted(sort_of(part))} has no use for {listing(unused)}.")
