"""What each pupil is doing just now, timed by the server's clock whatever their own device says."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property, lru_cache
from pathlib import Path

from dicelib.practice.history import learner_name
from dicelib.practice.learners import same_person, tidy
from dicelib.practice.progress import Record, merged, read_file, time_of

GONE_AFTER = timedelta(minutes=2)  # with no sign of life. A page in view gives several signs a minute.
PERIOD = timedelta(minutes=60)  # anything older belongs to another lesson
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)

Move = tuple[datetime, Record]  # an answer, a hint or some other step in a pupil's work, and when it was made


@dataclass(frozen=True)
class Visit:
    """The last sign of life from a pupil's page."""

    time: datetime = LONG_AGO
    page: str = ""  # such as "03-patterns", or "" for the contents
    since: datetime = LONG_AGO  # when they arrived, or came back after being gone
    ahead: timedelta = timedelta()  # how far the clock that times their records is ahead of the server's


@dataclass(frozen=True)
class Activity:
    """One pupil's records, oldest first. `heard` is when their file last grew, so no record can be later."""

    records: list[Record]
    heard: datetime
    visit: Visit = Visit()

    @cached_property
    def moves(self) -> list[Move]:
        """Their work, allowing for the error in their clock. All may be old, since a loaded file brings old work."""
        times = [time_of(record) for record in self.records]
        ahead = max([self.visit.ahead, *(time - self.heard for time in times if time)])
        moves = []
        handed_in = set()
        for time, record in zip(times, self.records, strict=True):
            # Handing in a test writes each of its answers again, with a verdict. Those are no new work.
            if record["event"] != "name" and record.get("assignment") not in handed_in:
                moves.append((time - ahead if time else LONG_AGO, record))
            if record["event"] == "hand-in":
                handed_in.add(record["assignment"])
        return moves


Class = dict[str, Activity]  # by name


class Room:
    """The class whose progress files are in a folder, and who has a page open."""

    def __init__(self, progress: Path) -> None:
        self.progress = progress
        self.seen = dict[str, Visit]()

    def see(self, name: str, page: str, clock: datetime | None = None) -> None:
        """Note that a pupil has this page open. `clock` is the time on their device, if that makes their records."""
        last = self.seen.get(name, Visit())
        now = datetime.now(UTC)
        since = last.since if now - last.time < GONE_AFTER else now
        self.seen[name] = Visit(now, tidy(page), since, (clock or now) - now)

    def pupils(self) -> Class:
        """Everyone, in the order of their names. A file that was handed in joins its pupil's."""
        spellings = {same_person(name): name for name in self.seen}
        found = dict[str, Activity]()
        for path in self.progress.glob("*.jsonl"):
            with suppress(OSError):  # it is being moved, or Windows has it locked
                facts = path.stat()
                records = _records(path, facts.st_size, facts.st_mtime_ns)
                heard = datetime.fromtimestamp(facts.st_mtime, UTC)
                if signed := tidy(learner_name(records)):
                    name = spellings.setdefault(same_person(signed), signed)
                    if other := found.get(name):
                        records = merged(other.records, records)
                        heard = max(other.heard, heard)
                    found[name] = Activity(records, heard, self.seen.get(name, Visit()))
        return {name: found[name] for name in sorted(found, key=str.casefold)}


@lru_cache(maxsize=256)
def _records(path: Path, size: int, modified: int) -> list[Record]:
    """A file's records, which are read again only when its size or time changes."""
    return merged(read_file(path).records)
