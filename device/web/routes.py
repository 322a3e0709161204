"""What each address does. Requests are checked here, on the server's thread, and the work is done on the app's."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict
from typing import ParamSpec, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from device import kit
from device.app import Task
from device.problem import Verdict
from device.web import backups, results, spreadsheets
from device.web.admission import Admission
from device.web.answers import LARGEST_NUMBER, attachment
from device.web.page_files import page_file
from device.web.phones import Phones
from device.wording import _
from rules import Illegal, values
from rules.values import Json

P = ParamSpec("P")
T = TypeVar("T")
LARGEST_BODY = 262_144  # bytes; a club's spreadsheet of members has addresses in it too
BODY_SECONDS = 10  # a body that takes longer to arrive is refused
LONGEST_DATE = 40  # the date on a certificate is cut to so many letters
KEPT_BY_BROWSERS = {"Cache-Control": "private, max-age=86400, immutable"}


def _number(request: web.Request, key: str, usual: int | None = None) -> int:
    text = request.query.get(key, "")
    is_number = text.isdecimal() and len(text) <= len(str(LARGEST_NUMBER))
    return values.whole(int(text) if is_number else text or usual, key, 0, LARGEST_NUMBER)


def _paper(request: web.Request) -> str:
    return values.one_of(request.query.get("paper", kit.PAPERS[0]), "paper", kit.PAPERS)


async def _body(request: web.Request) -> Json:
    if (request.content_length or 0) > LARGEST_BODY:
        raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0, text=_("That is far too long"))
    try:
        sent = json.loads(await asyncio.wait_for(request.read(), BODY_SECONDS))
    except (ValueError, RecursionError, TimeoutError, ConnectionError):
        raise Illegal("the request must be one whole JSON object") from None
    return values.fields(sent, "the request")


class Routes:
    def __init__(self, phones: Phones, post: Callable[[Task], None], admission: Admission) -> None:
        self._admission = admission
        self._phones, self._room, self._post = phones, phones.room, post
        self._printing = asyncio.Lock()  # reportlab's fonts are shared by the whole process

    def all(self) -> list[web.RouteDef]:
        pages: dict[str, Handler] = {
            "/page/{name}": self._page_file,
            "/picture": self._picture,
            "/results": self._results,
            "/history": self._history,
            "/{name:results|afternoons|season|history}.csv": self._csv,
            "/certificate.pdf": self._certificate,
            "/kit.pdf": self._kit,
            "/check-up": self._check_up,
            "/report.zip": self._bug_report,
            "/backup.zip": self._backup,
        }
        changes = {"/tap": self._tap, "/organise": self._organise, "/restore": self._restore}
        return [
            *(web.get(path, handler, allow_head=False) for path, handler in pages.items()),
            *(web.post(path, handler) for path, handler in changes.items()),
        ]

    async def _on_app_thread(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        done: Future[T] = Future()

        def task() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    done.set_result(work(*args, **kwargs))
                except Exception as error:
                    done.set_exception(error)

        self._post(task)
        return await asyncio.wrap_future(done)

    async def _page_file(self, request: web.Request) -> web.Response:
        if file := page_file(request.match_info["name"]):
            return web.Response(body=file[0], headers={"Content-Type": file[1]})
        raise web.HTTPNotFound

    async def _picture(self, request: web.Request) -> web.Response:
        if file := await self._on_app_thread(self._phones.pictures.file, request.query.get("name", "")):
            return web.Response(body=file[0], headers={"Content-Type": file[1], **KEPT_BY_BROWSERS})
        raise web.HTTPNotFound

    async def _tap(self, request: web.Request) -> web.Response:
        tap, table_filmed = await _body(request), self._admission.table_filmed(request)
        return web.Response(status=204 if await self._on_app_thread(self._phones.tap, tap, table_filmed) else 409)

    async def _organise(self, request: web.Request) -> web.Response:
        answer = await self._on_app_thread(self._phones.organiser.change, await _body(request))
        return web.json_response(answer, status=202 if answer["outcome"] == "unsaved" else 200)

    async def _backup(self, request: web.Request) -> web.StreamResponse:
        return await backups.download(self._room, await self._on_app_thread(self._room.database.image), request)

    async def _restore(self, request: web.Request) -> web.StreamResponse:
        return await backups.restore(self._room, lambda: self._post(self._room.restart), request)

    async def _results(self, request: web.Request) -> web.Response:
        season, most = request.query.get("season"), _number(request, "most", results.GAMES_AT_FIRST)
        return web.json_response(await self._on_app_thread(results.overview, self._room, season, most))

    async def _history(self, request: web.Request) -> web.Response:
        person, most = _number(request, "person"), _number(request, "most", results.GAMES_AT_FIRST)
        return web.json_response(await self._on_app_thread(results.history, self._room, person, most))

    async def _csv(self, request: web.Request) -> web.Response:
        room, name = self._room, request.match_info["name"]
        rows: dict[str, Callable[[], spreadsheets.Rows]] = {
            "results": lambda: spreadsheets.games(room),
            "afternoons": lambda: spreadsheets.afternoons(room),
            "season": lambda: spreadsheets.season(room, request.query.get("season", "")),
            "history": lambda: spreadsheets.history(room, room.people[_number(request, "person")]),
        }
        table = await self._on_app_thread(lambda: spreadsheets.as_csv(rows[name]()))
        return web.Response(body=table, headers=attachment(f"umpire-{name}.csv", "text/csv; charset=utf-8"))

    async def _printed(self, name: str, make: Callable[[], bytes]) -> web.Response:
        async with self._printing:
            return web.Response(body=await asyncio.to_thread(make), headers=attachment(name, "application/pdf"))

    async def _certificate(self, request: web.Request) -> web.Response:
        """Print the champions' certificates. The browser words the date, since it knows how each language does."""
        from device.kit.pages import certificates_pdf

        afternoon = await self._on_app_thread(self._room.afternoons.find, _number(request, "afternoon"))
        if not (afternoon and afternoon.champions):
            raise web.HTTPNotFound
        paper, names = _paper(request), [person.name for person in afternoon.champions]
        day = (request.query.get("date") or afternoon.day)[:LONGEST_DATE]
        file = f"champion-taker-{afternoon.number}.pdf"
        return await self._printed(file, lambda: certificates_pdf(paper, names, day))

    async def _kit(self, request: web.Request) -> web.Response:
        from device.kit.pages import kit_pdf

        paper = _paper(request)
        parts = [values.one_of(part, "for", kit.PARTS) for part in request.query.getall("for", kit.PARTS)]
        camera = values.one_of(request.query.get("camera", kit.CAMERAS[0]), "camera", kit.CAMERAS)
        return await self._printed("umpire-kit.pdf", lambda: kit_pdf(paper, parts, camera))

    async def _check_up(self, _request: web.Request) -> web.Response:
        findings = await self._on_app_thread(self._room.check_up)
        return web.json_response({"findings": [asdict(each) for each in findings if each.verdict != Verdict.NOT_HERE]})

    async def _bug_report(self, _request: web.Request) -> web.Response:
        from device.diagnosis import bug_report

        findings = await self._on_app_thread(self._room.check_up)
        packed = await asyncio.to_thread(bug_report, self._room.settings.path.parent, findings)
        return web.Response(body=packed, headers=attachment("umpire-report.zip", "application/zip"))
