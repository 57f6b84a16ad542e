"""Who a visitor is: the access token and a pupil's code, which every page checks, and the page for signing in."""

import json
import re
import secrets
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlencode

from tornado.web import Finish, RequestHandler

from diceclass.pages import render
from diceclass.server.access import Access, Refusal, lasting
from diceclass.server.accounts import Account, Accounts
from diceclass.server.codes import WRONG_CODE
from diceclass.server.room import Room

_PROOF_COOKIE = "dicelib-proof"  # the page's script clears it to sign out, even if the server cannot be reached
_STAY_DAYS = 365
CODE_PAGE = "/name"  # as printed on slips
_THIS_COMPUTER = ("127.0.0.1", "localhost", "[::1]")
_OWN_PATH = re.compile(r"/(?!/)[\w%./~-]*(\?present)?", re.ASCII)
_WRONG_TOKEN = "That token is not right. Check each letter, or ask your teacher for today's."
_FAILED = "That did not work. Check that cookies are allowed and try again, and if it happens again, tell your teacher."


class ServedClass:
    """What every page knows of the class. `course` is the folder that the site is built from, if that is known."""

    def __init__(
        self, site: Path, progress: Path, listed: Sequence[str], network: bool, token: str | None, course: Path | None
    ) -> None:
        self.site = site.resolve()
        self.progress = progress.resolve()
        self.network = network
        self.course = course
        self.accounts = Accounts(progress, listed)
        self.room = Room(self.progress)
        self.access = Access(progress, token, make_token=network and not listed)
        # Browsers keep each class's work apart by this, so next year's class does not inherit this year's.
        self.class_id = lasting(progress / ".class", secrets.token_hex(8).encode()).decode("ascii", "ignore")


class Page(RequestHandler):
    """What every page shares. None runs without the token, nor without a pupil or the teacher."""

    needs_code = True

    @property
    def served(self) -> ServedClass:
        return self.settings["served"]

    @cached_property
    def pupil(self) -> Account | None:
        """The pupil whose code this browser has given, if any."""
        accounts = self.served.accounts
        account = accounts.find(accounts.codes.proved(self.get_cookie(_PROOF_COOKIE) or ""))
        return account if account and accounts.may_enter(account) else None

    def visitor(self) -> dict[str, Any]:
        """Who is signed in, as site/static/work-codes.js reads it."""
        accounts = self.served.accounts
        if self.pupil:
            ids = accounts.ids_of(self.pupil)
            return {"name": self.pupil.name, "ids": ids, "code": accounts.codes.code(self.pupil.id)}
        return {"name": "Teacher", "ids": []} if self.served.access.is_teacher(self) else {}

    def prepare(self) -> None:
        is_for_this_computer = self.request.host_name in _THIS_COMPUTER
        if not (self.served.network or is_for_this_computer):  # another site, posing as this one
            self.set_status(403)
            raise Finish
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        cookie = f"dicelib-{self.served.class_id}"
        visitor = quote(json.dumps(self.visitor(), ensure_ascii=False), safe="")
        if self.get_cookie(cookie) != visitor:
            self.set_cookie(cookie, visitor, samesite="Lax")
        self.check_entry()
        if self.request.method == "POST":
            self.check_xsrf_cookie()

    def check_entry(self) -> None:
        """Go no further unless this visitor may see this page."""
        access = self.served.access
        if access.is_teacher(self):
            return
        if not access.admit(self):
            self.notice("token.html", 403, _WRONG_TOKEN if "token" in self.request.query_arguments else "")
            raise Finish
        if self.needs_code and not self.pupil:
            self.ask_who(403)
            raise Finish

    def ask_who(self, status: int, refusal: str = "", taken: bool = False) -> None:
        """Answer with the page for signing in, with whatever was given so far."""
        given = {field: self.get_argument(field, "") for field in ("code", "name", "stay")}
        self.notice("code.html", status, refusal, has_list=self.served.accounts.has_list, taken=taken, **given)

    def destination(self) -> str:
        """Where the visitor was going before being asked for the token or a code, and whether to present it."""
        query = "?present" if "present" in self.request.query_arguments else ""
        path = self.get_argument("next", quote(unquote(self.request.path)) + query)
        return path if _OWN_PATH.fullmatch(path) and path.removesuffix("?present") != CODE_PAGE else "/"

    def notice(self, template: str, status: int, refusal: str = "", **values: Any) -> None:
        """Answer with templates/notice.html, or with a form that extends it."""
        self.set_status(status)
        values |= {"refusal": refusal, "next": self.destination(), "xsrf": self.xsrf_token.decode()}
        self.write(render("server", template, **values))

    def write_error(self, status_code: int, **_: Any) -> None:
        self.notice("notice.html", status_code, words="There is no such page." if status_code == 404 else _FAILED)


class CodePage(Page):
    needs_code = False

    def get(self) -> None:
        if self.pupil and "code" not in self.request.query_arguments:
            self.notice("welcome.html", 200, pupil=self.visitor())
        else:
            self.ask_who(200)

    def post(self) -> None:
        accounts = self.served.accounts
        name = self.get_body_argument("name", None)
        try:
            if name is None or accounts.has_list:
                self._let_in(self._owner_of_code(), self.destination())
            elif accounts.named(name) and name != self.get_body_argument("namesake", ""):
                self.ask_who(409, taken=True)
            else:
                self._let_in(accounts.add(name).id, f"{CODE_PAGE}?{urlencode({'next': self.destination()})}")
        except Refusal as refusal:
            self.ask_who(refusal.status, str(refusal))

    def _owner_of_code(self) -> str:
        accounts = self.served.accounts
        browser = self.get_cookie("_xsrf") or ""
        id_ = accounts.codes.owner(self.get_body_argument("code", ""), str(self.request.remote_ip), browser)
        if not ((account := accounts.find(id_)) and accounts.may_enter(account)):
            raise Refusal(403, WRONG_CODE)
        return id_

    def _let_in(self, id_: str, onward: str) -> None:
        days = _STAY_DAYS if self.get_body_argument("stay", "") else None
        self.set_cookie(_PROOF_COOKIE, self.served.accounts.codes.proof(id_), expires_days=days, samesite="Lax")
        self.redirect(onward, status=303)
