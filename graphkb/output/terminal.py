"""What all views for a terminal share."""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BARS = "▁▂▃▄▅▆▇█"
_IN_ASCII = str.maketrans(
    dict(zip(f"{_BARS}├└│─━╸╺‘’“”–—", "_.:-=+*#|`|----''\"\"--", strict=True))
    | {"…": "...", "→": "->", "←": "<-", "×": "x"}
)

Lines = Iterator[str]


def printable(text: str) -> str:
    """A document must not be able to send commands to the terminal."""
    return _CONTROL.sub(" ", text)


def tolerate_any_encoding() -> None:
    """Have the standard streams spell in ASCII what their encoding lacks."""
    codecs.register_error("graphkb", _spelled_in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="graphkb")


def _spelled_in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_IN_ASCII)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def sparkline(values: Sequence[float]) -> str:
    """Bars against the greatest value, and a blank for none."""
    top = max(values, default=0)
    return "".join(_BARS[round(7 * value / top)] if value else " " for value in values)


def columns(rows: Iterable[Sequence[object]]) -> Lines:
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")
