"""Keeps out other machines' names, other sites, callers with no token, and oversized requests."""

import re
import secrets

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_MEGABYTES = 10  # of a request
MOST_UPLOAD_MEGABYTES = 1000  # of a file

# Any port, since a tunnel may bring the page to another.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_OWN_FILES = re.compile(r"/|/(static|views)/[\w./-]+\.(js|css)")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guards:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        is_upload = scope["method"] == "PUT" and scope["path"].startswith("/api/uploads/")
        megabytes = MOST_UPLOAD_MEGABYTES if is_upload else MOST_MEGABYTES
        if refusal := self._refusal(scope, megabytes):
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await answer(scope, receive, with_headers)
        await self._app(scope, _at_most(megabytes, receive), with_headers)

    def _refusal(self, scope: Scope, megabytes: int) -> HTTPException | None:
        headers = Headers(scope=scope)
        if not _LOOPBACK.fullmatch(host := headers.get("host", "")):
            return HTTPException(403, "This server answers only as localhost or 127.0.0.1.")
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            return HTTPException(403, "This server does not answer other sites.")
        if scope["method"] in ("GET", "HEAD") and _OWN_FILES.fullmatch(scope["path"]):
            return None
        scheme, _, token = headers.get("authorization", "").partition(" ")
        is_right = secrets.compare_digest(token.strip().encode(), self._token.encode())
        if scheme.lower() != "bearer" or not is_right:
            remedy = "The token is missing or old. Open the address that `graphkb serve` printed."
            return HTTPException(401, remedy, {"WWW-Authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > megabytes * 1_000_000:
            return _too_large(megabytes)
        return None


def _at_most(megabytes: int, receive: Receive) -> Receive:
    """A body that comes in chunks states no length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        if (size := size + len(message.get("body", b""))) > megabytes * 1_000_000:
            raise _too_large(megabytes)
        return message

    return counted


def _too_large(megabytes: int) -> HTTPException:
    return HTTPException(413, f"This is more than {megabytes:,} MB. Send it in smaller parts.")
