"""A lesson's Markdown as HTML, with its mathematics as MathML, so that it reads with scripts off."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from dicelib.practice.sittings import TIMED


def page_name(notebook: str) -> str:
    """The name of a notebook's page."""
    return f"{Path(notebook).stem}.html"


def _text(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """Plain text, in which no line breaks in the middle of 6 × 6."""
    return re.sub(" ([×÷−]) ", r"&nbsp;\1&nbsp;", escape(tokens[index].content, quote=False))


def _breakable(mathml: str) -> str:
    """A displayed formula in pieces, so that a phone can break it before = or, failing that, before ×.

    Browsers never break a line inside one <math>.
    """
    terms = BeautifulSoup(mathml, "html.parser").select("math > mrow > *")
    sides = []
    for side in _split_before("=", terms):
        factors = ("".join(map(str, factor)) for factor in _split_before("×", side))
        pieces = "<wbr>".join(f'<math displaystyle="true"><mrow>{factor}</mrow></math>' for factor in factors)
        sides.append(f'<span class="side-of-formula">{pieces}</span>')
    return "".join(sides)


def _split_before(sign: str, terms: Sequence[Tag]) -> list[list[Tag]]:
    pieces: list[list[Tag]] = [[]]
    for term in terms:
        if term.name == "mo" and term.get_text() == sign and pieces[-1]:
            term["form"] = "infix"  # it keeps the space on both sides
            pieces.append([])
        pieces[-1].append(term)
    return pieces


class Prose:
    """Typesets one notebook's text. It gathers the sections, and a note of whatever the site cannot show."""

    def __init__(self, course: Path, published: Collection[str]) -> None:
        self.sections: dict[str, str] = {}  # each ## heading's anchor and title
        self.notes: list[str] = []
        self.opening = ""  # the first paragraph, as plain text
        self.has_title = False
        self._course, self._published = course.resolve(), published
        self._anchors: set[str] = set()
        self._markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        # With no space inside the dollars and no digit outside, "$5 or $10" stays money.
        dollars = {"allow_space": False, "allow_digits": False, "allow_labels": False, "double_inline": True}
        self._markdown.use(dollarmath_plugin, renderer=self._mathml, **dollars)
        self._markdown.add_render_rule("text", _text)

    def html(self, text: str, attachments: Mapping[str, Any] | None = None) -> str:
        """One cell of Markdown as HTML."""
        return self.tidied(self._markdown.render(text), attachments)

    def tidied(self, html: str, attachments: Mapping[str, Any] | None = None) -> str:
        """HTML with its tags closed, its links leading to pages, and its pictures inside it."""
        soup = BeautifulSoup(html, "html.parser")
        for tag in soup.select("script, link, meta, base, iframe"):
            if tag.name == "iframe":
                self.notes.append(f"The frame that shows {tag.get('src')} is left out. Link to it instead.")
            tag.decompose()
        for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
            comment.extract()
        for link in soup.select("a[href]"):
            self._relink(link)
        for picture in soup.select("img[src]"):
            self._embed(picture, attachments or {})
        for heading in soup.select("h1, h2, h3, h4"):
            self._anchor(heading)
        for table in soup.select("table"):
            table.wrap(soup.new_tag("div", attrs={"class": "scrolls"}))
        if not self.opening and (paragraph := soup.find("p")):
            self.opening = paragraph.get_text()
        return str(soup)

    def _mathml(self, latex: str, options: dict[str, Any]) -> str:
        try:
            mathml = convert(latex, display="block" if options["display_mode"] else "inline")
        except Exception:  # the converter's errors share no base class
            self.notes.append(f"I could not typeset ${latex}$, so it is shown as it was typed.")
            return f"<code>{escape(latex)}</code>"
        return _breakable(mathml) if options["display_mode"] else mathml

    def _relink(self, link: Tag) -> None:
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc or not address.path:
            return
        name = unquote(address.path).removeprefix("./")
        if name in self._published:
            link["href"] = quote(page_name(name)) + (f"#{address.fragment}" if address.fragment else "")
        else:
            self.notes.append(f"{name} is not part of the site, so the link to it is plain text.")
            link.unwrap()

    def _embed(self, picture: Tag, attachments: Mapping[str, Any]) -> None:
        address = unquote(str(picture["src"]))
        picture["alt"] = picture.get("alt") or "A picture"
        if address.startswith("data:"):
            return
        if bundle := attachments.get(address.removeprefix("attachment:")):
            kind, encoded = next(iter(bundle.items()))
            picture["src"] = f"data:{kind};base64,{''.join(encoded)}"
            return
        path, kind = (self._course / address).resolve(), mimetypes.guess_type(address)[0] or ""
        if kind.startswith("image/") and path.is_relative_to(self._course) and path.is_file():
            picture["src"] = f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
        else:
            self.notes.append(f"The picture {address} is left out, as it is not in the course folder.")
            picture.replace_with(f"[{picture['alt']}]")

    def _anchor(self, heading: Tag) -> None:
        """Name a heading as Jupyter does, so that a link to it works in both."""
        title = heading.get_text().strip()
        anchor = "-".join(title.split())
        while anchor in self._anchors:
            anchor += "-"
        self._anchors.add(anchor)
        heading["id"] = anchor
        if heading.name == "h1":
            self.has_title = True
        elif heading.name == "h2":
            if timed := TIMED.fullmatch(title):  # a sitting, whose time goes on a line of its own
                time = Tag(name="small")
                heading.string, time.string, title = f"{timed[1]} ", title[timed.end(1) :].strip(), timed[1]
                heading.append(time)
            self.sections[anchor] = title
