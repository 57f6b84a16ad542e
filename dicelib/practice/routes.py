"""The routes through the course, from notebooks/routes.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from dicelib.practice.course import own_notebooks
from dicelib.practice.files.entry import Entry
from dicelib.practice.variants import stable_number


@dataclass(frozen=True)
class Route:
    """Some lessons in the order to take them, and those of their exercises that its learners do not need."""

    title: str
    lessons: Sequence[int]
    leave_out: Sequence[str] = ()

    def part_of(self, topics: dict[str, list[Entry]]) -> dict[str, list[Entry]]:
        """Those of the topics that are on the route, in its order."""
        on_it = [title for lesson in self.lessons for title, topic in topics.items() if topic[0].lesson == lesson]
        return {title: [entry for entry in topics[title] if entry.name not in self.leave_out] for title in on_it}


@cache
def routes() -> dict[int, Route]:
    """Each route, under the number that stands for it in a record."""
    tables = tomllib.loads((own_notebooks() / "routes.toml").read_text(encoding="utf-8"))
    return {stable_number("route", name): Route(**table) for name, table in tables.items()}
