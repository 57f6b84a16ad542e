"""The class's throws of real dice, pooled from their records, less those that the teacher has left out."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from math import log

from diceclass.server.room import LONG_AGO, Class
from dicelib.asking.events import Roll
from dicelib.practice.progress import time_of
from dicelib.practice.real_throws import (
    Entry,
    RealExperiment,
    Words,
    read_entries,
    standing_throws,
    too_wordy,
    words_of,
)

MOST_EXPERIMENTS = 30
UNLIKELY = 0.001  # a batch with a p-value below this is pointed out


def key_of(*texts: str) -> str:
    """A short, safe stand-in for text from a pupil's file, to use in an address or a form."""
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def experiments_begun(pupils: Class) -> dict[Words, list[datetime]]:
    """The experiments with most pupils, and when each of those pupils last entered throws."""
    begun = defaultdict(list)
    for own in pupils.values():
        latest = {words_of(each): time_of(each) or LONG_AGO for each in standing_throws(own.records)}
        for words, time in latest.items():
            if not too_wordy(*words):
                begun[words].append(min(time, own.heard))  # their clock may be fast
    ranked = sorted(begun, key=lambda words: (len(begun[words]), max(begun[words])), reverse=True)
    return {words: begun[words] for words in ranked[:MOST_EXPERIMENTS]}


@dataclass(frozen=True)
class Batch:
    """What the teacher can leave out: one entry of several throws, or a pupil's single throws in a row."""

    pupil: str
    rolls: list[Roll]
    keys: list[str]
    left_out: bool


class Pooled:
    """Everyone's throws in one experiment. A record that is in two pupils' files counts once."""

    def __init__(self, experiment: RealExperiment, pupils: Class, left_out: Collection[str]) -> None:
        self.experiment = experiment
        self.batches: list[Batch] = []
        self.unread: dict[str, int] = {}  # how many of a pupil's entries are impossible, or over the limit
        self.whole: dict[str, tuple[list[str], bool]] = {}  # the keys that leave a pupil out, and whether they are
        met: dict[str, Entry] = {}
        for name, own in pupils.items():
            entries, self.unread[name] = read_entries(experiment, own.records)
            if fresh := {_key(entry): entry for entry in entries if _key(entry) not in met}:
                met |= fresh
                keys = [key_of("pupil", record["id"]) for record in own.records if record["event"] == "throws"]
                held = [key for key in keys if key in left_out]  # by their records, so that it outlasts a new name
                self.whole[name] = held or keys[:1], bool(held)
                self.batches += [] if held else _batches(name, fresh, left_out)
        self.kept = [batch for batch in self.batches if not batch.left_out]
        self.rolls = _oldest_first([met[key] for batch in self.kept for key in batch.keys])


def _key(entry: Entry) -> str:
    return key_of(entry.record["id"])


def _oldest_first(entries: list[Entry]) -> list[Roll]:
    in_order = sorted(entries, key=lambda entry: time_of(entry.record) or LONG_AGO)
    return [roll for entry in in_order for roll in entry.rolls]


def _batches(pupil: str, entries: dict[str, Entry], left_out: Collection[str]) -> Iterator[Batch]:
    def place(key: str) -> tuple[bool, str | None]:
        return key in left_out, key if len(entries[key].rolls) > 1 else None

    for (is_out, _), together in groupby(entries, place):
        keys = list(together)
        yield Batch(pupil, [roll for key in keys for roll in entries[key].rolls], keys, is_out)


def is_unlikely(experiment: RealExperiment, rolls: list[Roll]) -> bool:
    """Whether one pupil's throws should be pointed out. Fewer than ten can never be tested by chi-square."""
    fit = experiment.comparison(rolls, "") if len(rolls) >= 10 else None
    return (fit is not None and fit.p_value < UNLIKELY) or _has_far_too_many(experiment, rolls)


def _has_far_too_many(experiment: RealExperiment, rolls: list[Roll]) -> bool:
    """Whether any one result came up far too often, by Chernoff's bound. Chi-square may pool it with others."""
    exact = experiment.answer.distribution
    throws = len(rolls)
    bound = log(len(exact) / UNLIKELY)
    for result, hits in Counter(experiment.results(rolls)).items():
        expected = throws * exact.probability(result)
        cells = [(hits, expected), (throws - hits, throws - expected)]
        if hits > expected > 0 and sum(seen * log(seen / due) for seen, due in cells if seen) > bound:
            return True
    return False
