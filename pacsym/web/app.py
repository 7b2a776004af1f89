"""The routes. Each reads a `State` from the address, has workers fill in the parts of a page, and renders it."""

import asyncio
import contextlib
import logging
import textwrap
from collections.abc import AsyncIterator, Collection, Hashable
from pathlib import Path
from typing import Any

import jinja2
from starlette.applications import Starlette
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from pacsym import __version__
from pacsym.advice import FrontEnd, advising
from pacsym.document.html import words_html
from pacsym.errors import InputError
from pacsym.gradebook.table import ChoiceNeeded
from pacsym.notation.escaping import terminal_text
from pacsym.problems.library import builtin_names, load_problem
from pacsym.web.class_file import grade_upload
from pacsym.web.guards import LOOPBACK_NAMES, Guards
from pacsym.web.state import OWN, State
from pacsym.web.work import Workers
from pacsym.workers import WorkerLost

_HERE = Path(__file__).parent
_FILES = {"page.css": "text/css", "page.js": "text/javascript", "example-class.csv": "text/csv"}
_PLOT_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
_log = logging.getLogger("pacsym.web")


def make_app(hosts: Collection[str] = LOOPBACK_NAMES, seconds: float = 30) -> Starlette:
    """`hosts` are the names that the page answers to, and `seconds` is the deadline of each piece of work."""
    site = _Site(Workers(seconds))
    routes = [
        Route("/", site.explore),
        Route("/check", site.check),
        Route("/reading", site.reading),
        Route("/grade", site.grade, methods=["GET", "POST"]),
        Route("/plot.{format}", site.figure),
        Route("/static/{name}", site.static),
    ]
    return Starlette(
        routes=routes, middleware=[Middleware(Guards, hosts), Middleware(_advising_for_page)], lifespan=site.lifespan
    )


def _advising_for_page(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        with advising(FrontEnd.PAGE):
            await app(scope, receive, send)

    return serve


class _Site:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._files = {name: (_HERE / "static" / name).read_bytes() for name in _FILES}
        loader = jinja2.FileSystemLoader(_HERE / "templates")
        self._templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        self._templates.filters["prose"] = words_html
        titles = {name: load_problem(name).title for name in builtin_names()}
        self._templates.globals.update(titles=titles, OWN=OWN, version=__version__)

    @contextlib.asynccontextmanager
    async def lifespan(self, _app: Starlette) -> AsyncIterator[None]:
        # The first workers load while the reader is still opening a browser.
        self._workers.start("explore.derivation", State())
        self._workers.start("figure.draw", State().changed(kind="failure"), "svg")
        try:
            yield
        finally:
            self._workers.close()

    async def explore(self, request: Request) -> Response:
        state = _state(request)
        return await self._page(
            "explore",
            state,
            derivation=("explore.derivation", state.about("proof", "form", "detail")),
            numbers=("explore.numbers", state.about("eps", "delta", "m")),
        )

    async def check(self, request: Request) -> Response:
        state, parts = _state(request), {}
        if state["answer"]:
            parts["reading"] = ("check.reading", state.about("answer", "rename"))
            parts["verdict"] = (
                "check.verdict",
                state.about("answer", "assume", "rename", "question.eps", "question.delta"),
            )
        if state["steps"]:
            parts["report"] = ("check.steps", state.about("steps", "alone", "assume", "rename"))
        return await self._page("check", state, **parts)

    async def reading(self, request: Request) -> Response:
        state = _state(request).about("answer", "rename")
        reading = await self._part("check.reading", state) if state["answer"] else None
        return HTMLResponse(self._templates.get_template("reading.html").render(reading=reading))

    async def grade(self, request: Request) -> Response:
        state, name, content = _state(request), "", b""
        if request.method == "POST":
            async with request.form(max_files=1, max_fields=100) as form:
                state = State.of(form.multi_items())
                if isinstance(upload := form.get("file"), UploadFile):
                    name, content = upload.filename or "", await upload.read()
        if not name and state["example"]:
            name, content = "example-class.csv", self._files["example-class.csv"]
        if not name:
            return await self._page("grade", state)
        try:
            book = await grade_upload(self._workers, state, name, content)
        except ChoiceNeeded as choice:
            book = {"choice": choice}
        except Exception as error:
            book = _failure(error)
        return await self._page("grade", state, {"book": book})

    async def figure(self, request: Request) -> Response:
        format = request.path_params["format"]
        if format not in _PLOT_TYPES:
            raise HTTPException(404)
        drawn = await self._part("figure.draw", _state(request), format)
        if isinstance(drawn, bytes):
            return Response(drawn, media_type=_PLOT_TYPES[format], headers={"Cache-Control": "private, max-age=600"})
        lines = textwrap.wrap(f"No plot: {terminal_text(drawn['error'])}", 64, max_lines=4)
        excuse = self._templates.get_template("no-plot.svg").render(lines=lines)
        return Response(excuse, drawn["status"], media_type=_PLOT_TYPES["svg"])

    async def static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in _FILES:
            raise HTTPException(404)
        return Response(self._files[name], media_type=_FILES[name])

    async def _page(
        self, page: str, state: State, ready: dict[str, Any] | None = None, /, **parts: tuple[str, State]
    ) -> Response:
        """A part that fails is shown as its error. If the problem itself fails, that is the only error."""
        views = {"problem": await self._part("problem.describe", state.about())}
        if "error" not in views["problem"]:
            results = await asyncio.gather(*(self._part(*part) for part in parts.values()))
            views |= dict(zip(parts, results, strict=True)) | (ready or {})
        status = max(view["status"] if "error" in view else 200 for view in views.values())
        html = self._templates.get_template(f"{page}.html").render(page=page, state=state, **views)
        return HTMLResponse(html.encode(errors="replace"), status)

    async def _part(self, view: str, *arguments: Hashable) -> Any:
        try:
            return await self._workers.run(view, *arguments)
        except Exception as error:
            return _failure(error)


def _state(request: Request) -> State:
    return State.of(request.query_params.multi_items())


def _failure(error: Exception) -> dict[str, Any]:
    if isinstance(error, InputError):
        return {"error": error.cause, "excerpt": error.excerpt, "status": 422}
    if isinstance(error, WorkerLost):
        return {"error": f"{error} Nothing was decided.", "status": 503}
    _log.error("a request failed", exc_info=error)
    return {"error": "pacsym met a fault of its own. The terminal that runs it has the details.", "status": 500}
