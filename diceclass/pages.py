"""Fill in the templates. In a page, everything is escaped unless it comes from the views."""

import re
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, select_autoescape

from dicelib.text.words import counted, listing
from dicelib.views import feedback
from dicelib.views.markup import passage
from dicelib.views.notation import prose, with_decimal


@cache
def _environment(part: str) -> Environment:
    loader = ChoiceLoader([PackageLoader(f"diceclass.{part}"), PackageLoader("diceclass")])
    escape = select_autoescape(disabled_extensions=["txt"], default=True)
    made = Environment(
        loader=loader, autoescape=escape, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    made.globals.update(counted=counted, listing=listing, with_decimal=with_decimal)
    made.globals.update(feedback=feedback, passage=passage, prose=prose)
    return made


def render(part: str, template: str, /, **values: Any) -> str:
    """A finished page, or text for the terminal, from the templates of a part of this package, such as "sheets"."""
    text = _environment(part).get_template(template).render(**values)
    return re.sub(r"\n{3,}", "\n\n", text).strip() if template.endswith(".txt") else text
