"""A learner's work as SCORM's suspend_data, and back. static/scorm.js calls `report` and `resume`."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from diceclass.site.browser.scorm.condensing import ever_shorter, of_exercise
from diceclass.site.browser.scorm.unit import Unit
from dicelib.practice.progress import VERSION, Record, merged, sound_records, time_of
from dicelib.practice.variants import stable_number
from dicelib.text.errors import DiceError

ROOM = 4096 - len("dicelib1.01234567.")  # scorm.js puts the format and the attempt's name in front
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)
_TOLD = ("marks", "out_of", "finished", "percent")
_TICK = timedelta(milliseconds=1)


def summary(unit: Unit, records: Sequence[Record], room: int = ROOM) -> str:
    """The fullest account of the work that fits. It is only letters, digits, - and _, which no LMS need escape."""
    for account in ever_shorter(unit, records):
        if len(text := packed(unit, account)) <= room:
            return text
    raise DiceError("There is more work than SCORM has room for.")


def _moment(record: Record) -> int:
    return ((time_of(record) or _EPOCH) - _EPOCH) // _TICK


def packed(unit: Unit, records: Sequence[Record]) -> str:
    """Each record without what is implied. The times are gaps, and stand apart so that the rest compresses well."""
    moments = [_moment(record) for record in records]
    gaps = [moment - before for before, moment in zip([0, *moments], moments, strict=False)]
    text = json.dumps([unit.name, gaps, list(map(_bare, records))], separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def _bare(record: Record) -> Record:
    """Nothing refers to a move in an exercise by its id. Other records, such as real throws, keep theirs."""
    implied = ("version", "time", "name", "id" if "exercise" in record else "")
    return {key: value for key, value in record.items() if key not in implied}


def restored(unit: Unit, text: str) -> list[Record] | None:
    """The records in a summary, or None if it is damaged, as zlib's checksum tells, or is another package's."""
    records, moment = [], 0
    try:
        name, gaps, bare = json.loads(zlib.decompress(urlsafe_b64decode(text + "==")))
        for gap, record in zip(gaps, bare, strict=True):
            moment += gap
            time = (_EPOCH + moment * _TICK).isoformat(timespec="milliseconds")
            record = {"version": VERSION, "time": time, **record}
            records.append({"id": f"{stable_number(*_identity(record), record.get('typed')):x}", **record})
    except (ValueError, TypeError, OverflowError, zlib.error):
        return None
    return sound_records(records) if name == unit.name else None


def _identity(record: Record) -> tuple[object, ...]:
    """What tells a record from any other, since a summary has no room for its id."""
    return _moment(record), record["event"], record.get("exercise"), record.get("part")


def resume(unit: Unit, text: str, kept: Sequence[Any]) -> dict[str, Any]:
    """The records to carry on from, given the LMS's summary and what this browser has kept of the same attempt.

    The two are joined. Where work that was never sent would cost marks, the LMS's stands.
    """
    sent = restored(unit, text) if text else []
    records = _joined(unit, sound_records(kept), sent) if sent else sound_records(kept)
    shortened = any("shortened" in record for record in records)
    return {"records": records, "damaged": sent is None, "shortened": shortened}


def _joined(unit: Unit, here: list[Record], sent: list[Record]) -> list[Record]:
    known = set(map(_identity, here))
    news = [record for record in sent if _identity(record) not in known]
    if not here or not news:
        return here or sent
    records = merged(here, news)
    for name in unit.exercises:
        theirs = of_exercise(name, sent)
        if unit.score(of_exercise(name, records)).earned < unit.score(theirs).earned:
            records = merged([record for record in records if record.get("exercise") != name], theirs)
    if unit.score(records).earned < unit.score(sent).earned:  # a test finished here, unsent, went on elsewhere
        records = [record for record in records if record["event"] != "hand-in" or record in sent]
    return records


def report(unit: Unit, kept: Sequence[Any]) -> dict[str, Any]:
    """All that the LMS is to be told."""
    records = sound_records(kept)
    score = unit.score(records)
    return {key: getattr(score, key) for key in _TOLD} | {"summary": summary(unit, records)}
