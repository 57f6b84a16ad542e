"""The teacher's pages that manage a class: getting pupils in, correcting who they are, and releasing tests."""

from pathlib import Path

import segno
from tornado.ioloop import IOLoop
from tornado.locks import Lock

from diceclass.course import releasing
from diceclass.server.network import hosts, link
from diceclass.server.progress_folder import REMOVED
from diceclass.server.teacher.page import TeacherPage
from diceclass.sheets.papers import assignment_paper
from diceclass.sheets.worksheets import page_of, sheets_of
from dicelib.practice.course import QUESTIONS, course_with
from dicelib.text.errors import DiceError

_NO_COURSE = "This site is served without its course. Serve the course folder, or use: dicelib site --release NAME"
_building = Lock()


class Joining(TeacherPage):
    """The class's address as a QR code, or a slip for each pupil."""

    def get(self, which: str) -> None:
        """The address is the one that the teacher chose, or else the one that they came by, or else the first."""
        known = hosts(self.served.network)
        wanted = self.get_query_argument("host", self.request.host_name)
        host = wanted if wanted in known else known[0]
        port = self.settings["port"]

        def qr_code(path: str, code: str | None = None) -> str:
            square = segno.make_qr(link(host, port, path, token=self.served.access.token, code=code), error="m")
            return square.svg_inline(omitsize=True, light="#fff", title="QR code")

        self.page(f"{which}.html", hosts=known, host=host, address=f"http://{host}:{port}", qr_code=qr_code)

    def post(self, which: str) -> None:
        """Replace a code. It is named by the code itself, so that a second click changes nothing."""
        accounts = self.served.accounts
        code = self.get_body_argument("code", "")
        for account in accounts.everyone():
            if accounts.codes.code(account.id) == code:
                accounts.codes.renew(accounts.ids_of(account))
        self.redirect(f"{self.request.path}?{self.request.query}", status=303)


class Pupils(TeacherPage):
    """Correcting a pupil's name, joining two pupils who are one, and removing a pupil."""

    def get(self, refusal: str = "") -> None:
        tried = {}
        for name, own in self.served.room.pupils().items():
            tried[name] = len({str(record.get("exercise")) for record in own.records if "typed" in record})
        self.page("pupils.html", tried=tried, refusal=refusal, removed=self.served.progress / REMOVED)

    def post(self) -> None:
        """A form from an old page may name a pupil who is no longer there. That changes nothing."""
        accounts = self.served.accounts
        action = self.get_body_argument("action", "")
        present = {account.id: account for account in accounts.everyone()}
        pupil, other = (present.get(self.get_body_argument(field, "")) for field in ("pupil", "other"))
        self.served.room.seen.pop(pupil.name if pupil else "", None)  # their next sign of life has their new name
        try:
            if pupil and action == "rename":
                accounts.rename(pupil, self.get_body_argument("name", ""))
            elif pupil and other and action == "join":
                accounts.join(pupil, other)
            elif pupil and action == "remove":
                accounts.remove(pupil)
            self.redirect(self.request.path, status=303)
        except (DiceError, OSError) as error:
            self.set_status(409)
            self.get(str(error))


class Assignments(TeacherPage):
    """Homework and tests: a preview of each, and a button to release it or hold it back."""

    @property
    def folder(self) -> Path:
        if self.served.course is None:
            raise DiceError(_NO_COURSE)
        return self.served.course

    def get(self) -> None:
        questions = course_with(self.folder / QUESTIONS)
        site = self.served.site
        if name := self.get_query_argument("preview", ""):
            sheets, _ = sheets_of(assignment_paper(questions, name), ["Preview"])
            self.write(page_of(sheets, "key.html", full_scheme=True))
        else:
            released = [name for name in questions.assignments if (site / f"assignment-{name}.html").exists()]
            self.page("assignments.html", questions=questions, released=released)

    async def post(self) -> None:
        from diceclass.site.build import build_site  # slow to import, and seldom needed

        name = self.get_body_argument("name")
        site = self.served.site
        async with _building:
            releasing.decide(self.folder, site, name, release=self.get_body_argument("action") == "release")
            await IOLoop.current().run_in_executor(None, build_site, self.folder, site)
        self.redirect(self.request.path, status=303)
