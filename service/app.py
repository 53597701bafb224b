"""The application: its routes, what they share, and its OpenAPI description."""

from __future__ import annotations

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any, Literal

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from starlette.responses import Response

from handscan.matches.store import Store
from handscan.service import pages
from handscan.service.problems import Problem, answer_errors, documented
from handscan.service.safety.access import Access
from handscan.service.safety.bodies import BodyLimits
from handscan.service.safety.guard import Guard
from handscan.service.scans import routes as scans
from handscan.service.scans import scores
from handscan.service.scans.queue import ScanQueue
from handscan.service.tables import routes as tables
from handscan.service.tables.served import ServedRoom
from handscan.service.tallies import routes as tallies
from handscan.service.tallies.schemas import BODIES
from handscan.web import STATIC


class Health(BaseModel):
    status: Literal["ok"]


def create_app(store: Store, access: Access, workers: int | None = None) -> FastAPI:
    app = FastAPIOffline(
        title="handscan",
        version=version("handscan"),
        description="Names and scores playing cards in photos, and keeps the score of matches.",
        redoc_url=None,
        static_url="/docs/files",
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        lifespan=_lifespan,
    )
    app.state.access, app.state.scans = access, ScanQueue(workers)
    app.state.cameras = ScanQueue(1)  # one process, which remembers what each camera has seen
    app.state.room = ServedRoom(store)

    @app.get("/healthz", tags=["Service"], responses=documented())
    async def health() -> Health:
        """Answers while the server runs, even when scans wait. It needs no secret."""
        return Health(status="ok")

    for part in (scores, scans, tallies, tables, pages):
        app.include_router(part.router)
    app.include_router(tables.live_router)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app.mount("/static", _FreshFiles(directory=STATIC))
    answer_errors(app)
    app.add_middleware(Guard, access=access)
    app.add_middleware(BodyLimits)
    _complete_description(app, access)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.scans.close()
    app.state.cameras.close()


class _FreshFiles(StaticFiles):
    """Browsers ask again each time, so that an upgrade never meets yesterday's script."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def _complete_description(app: FastAPI, access: Access) -> None:
    """Add what no route declares: the problem details, the tallies' bodies and the secret."""
    generated = app.openapi

    def described() -> dict[str, Any]:
        description = generated()
        components = description["components"]
        models: list[type[BaseModel]] = [Problem, *BODIES.values()]
        for model in models:
            schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
            components["schemas"] |= schema.pop("$defs", {}) | {model.__name__: schema}
        if access.secret:
            components["securitySchemes"] = {"secret": {"type": "http", "scheme": "bearer"}}
            description["security"] = [{"secret": []}]
            description["paths"]["/healthz"]["get"]["security"] = []
        return description

    app.openapi = described  # type: ignore[method-assign]
