"""The web application: the page's own files, and the API under /api."""

from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, HTTPException, Response, Security
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from graphkb.output import views
from graphkb.serve.bench import Workbench
from graphkb.serve.faults import word_faults
from graphkb.serve.guards import Guards
from graphkb.serve.routes import asking, browsing, proposing, reviewing, starting

_STATIC = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css"}


class _PageFiles(StaticFiles):
    """Scripts and styles alone, since Python's files lie beside them."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not (kind := _TYPES.get(Path(path).suffix)):
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        response.headers["Content-Type"] = f"{kind}; charset=utf-8"  # Windows may guess another
        return response


def application(bench: Workbench, token: str) -> FastAPI:
    # FastAPI's pages of documentation load their scripts from elsewhere.
    app = FastAPI(
        title="graphkb",
        version=version("graphkb"),
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"auto_configure": False},  # no variable can have requests sent elsewhere
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.bench = bench
    described = [Security(HTTPBearer())]  # for OpenAPI: `Guards` has checked the token by then
    for routes in (asking, browsing, reviewing, proposing, starting):
        app.include_router(routes.router, prefix="/api", dependencies=described)
    app.get("/", include_in_schema=False, name="page")(lambda: FileResponse(_STATIC / "index.html"))
    app.mount("/static", _PageFiles(directory=_STATIC))
    app.mount("/views", _PageFiles(directory=Path(views.__file__).parent))
    word_faults(app)
    app.add_middleware(Guards, token=token)
    return app
