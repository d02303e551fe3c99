"""The web application: the page's own files, and the API under /api."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Security
from fastapi.responses import FileResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from graphkb import errors
from graphkb.output import views
from graphkb.serve.bench import Workbench
from graphkb.serve.guards import Guards
from graphkb.serve.routes import asking, browsing, proposing, reviewing, starting

_STATIC = Path(__file__).with_name("static")
_STATUS: dict[type, int] = {
    errors.InputError: 400,
    errors.NotFoundError: 404,
    errors.BusyError: 423,
    errors.UnreachableError: 503,
}


def application(bench: Workbench, token: str) -> FastAPI:
    # FastAPI's pages of documentation load their scripts from elsewhere.
    app = FastAPI(
        title="graphkb",
        version=version("graphkb"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.bench = bench
    described = [Security(HTTPBearer())]  # for OpenAPI: `Guards` has checked the token by then
    for routes in (asking, browsing, reviewing, proposing, starting):
        app.include_router(routes.router, prefix="/api", dependencies=described)
    app.get("/", include_in_schema=False, name="page")(lambda: FileResponse(_STATIC / "index.html"))
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/views", StaticFiles(directory=Path(views.__file__).parent))
    app.add_exception_handler(errors.GraphKBError, _worded)
    app.add_middleware(Guards, token=token)
    return app


async def _worded(_: Request, error: Exception) -> JSONResponse:
    status = next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 500)
    return JSONResponse({"detail": str(error)}, status)
