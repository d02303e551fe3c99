"""A taxonomy's whole history as one web page that works offline."""

import base64
import hashlib
import html
import json
from pathlib import Path
from string import Template

from graphkb.output.report.bundling import bundle
from graphkb.output.report.payload import payload
from graphkb.store.timeline import Timeline

_HERE = Path(__file__).parent


def page(timeline: Timeline) -> str:
    style = "\n".join(
        map(_asset, ("../views/vendor/uPlot.min.css", "../views/base.css", "../views/browse.css"))
    )
    vendor = "../views/vendor/uPlot"
    library = f"/*\n{_asset(f'{vendor}.LICENSE')}*/\n{_asset(f'{vendor}.iife.min.js')}"
    script = bundle(_HERE / "main.js")
    data = json.dumps(payload(timeline), ensure_ascii=False, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        name=html.escape(timeline.name),
        policy=_policy(style, library, script),
        style=style,
        library=library,
        script=script,
        # With no "<" left, no text can end the element or open a comment in it.
        data=data.replace("<", "\\u003c"),
    )


def _asset(path: str) -> str:
    return (_HERE / path).read_text(encoding="utf-8")


def _policy(style: str, *scripts: str) -> str:
    """Only this very code may run. It can fetch nothing, and cannot turn text into markup."""
    return (
        f"default-src 'none'; script-src {' '.join(map(_digest, scripts))}; "
        f"style-src {_digest(style)}; img-src data:; base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'"
    )


def _digest(code: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
