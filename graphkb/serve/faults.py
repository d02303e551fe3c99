"""Every failure of a request as a status, and one sentence in `detail`."""

import json
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from starlette.requests import ClientDisconnect

from graphkb import errors
from graphkb.serve.guards import HEADERS

_STATUS: dict[type, int] = {
    errors.InputError: 400,
    errors.NotFoundError: 404,
    errors.BusyError: 423,
    errors.UnreachableError: 503,
}
_LONGEST = 2000  # characters, since a message may repeat what was sent


def word_faults(app: FastAPI) -> None:
    app.exception_handler(errors.GraphKBError)(_ours)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(UnicodeEncodeError)(_not_unicode)
    app.exception_handler(ClientDisconnect)(_broken_off)
    app.exception_handler(Exception)(_unforeseen)


async def _ours(request: Request, error: errors.GraphKBError) -> Response:
    keeper = request.app.state.bench.keeper
    # A server that is going down, or another one on its port, fails in many ways.
    is_doubtful = isinstance(error, errors.ServerError) and not isinstance(error, errors.BusyError)
    if is_doubtful and not keeper.fault:
        keeper.doubt()
        try:
            await run_in_threadpool(keeper.require)
        except errors.UnreachableError as away:
            error = away
    status = next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 500)
    return _answer(status, str(error), {"Retry-After": "2"} if status in (423, 503) else {})


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, and fails on one that JSON cannot hold."""
    said = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors())
    return _answer(422, " ".join(said), {})


async def _not_unicode(*_: object) -> Response:
    return _answer(400, "The text holds half of a surrogate pair. Send valid Unicode.", {})


async def _broken_off(*_: object) -> Response:
    return _answer(400, "The request broke off. Send it again.", {})


async def _unforeseen(*_: object) -> Response:
    """Starlette sends this from outside the guards, and then has the cause logged."""
    return _answer(500, "graphkb failed. The cause is shown where `graphkb serve` runs.", HEADERS)


def _answer(status: int, detail: str, headers: Mapping[str, str]) -> Response:
    if len(detail) > _LONGEST:
        detail = f"{detail[: _LONGEST // 2]}…{detail[-_LONGEST // 2 :]}"
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")
