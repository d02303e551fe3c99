"""Goes through a JSON file of any size, holding one item of its outer arrays at a time."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from graphkb.corpus.content import TextFile, UnusableFileError
from graphkb.corpus.json_records import DECODER
from graphkb.corpus.nesting import JSON_TOO_DEEP, MAX_NESTING, is_too_deep
from graphkb.corpus.tables import MAX_TABLE_MEGABYTES

_NO_SPACE = re.compile(r"[^ \t\n\r]")
_CHUNK = 1 << 18  # characters
_MARGIN = 16  # characters within which a number, a word or an escape may be cut in two


def parts(text: TextFile) -> Iterator[tuple[str | None, object]]:
    """The top value under the key None, or if it is an object, each of its members.

    An array among these comes as an iterator, which is good until the next part is asked for.
    """
    cursor = _Cursor(text.path, text.chunks(_CHUNK))
    for key in cursor.keys() if cursor.peek() == "{" else [None]:
        depth = 0 if key is None else 1
        if cursor.peek() == "[":
            yield key, (items := cursor.items(depth))
            for _ in items:
                pass
        else:
            yield key, cursor.value(depth)
    if cursor.peek():
        cursor.refuse("Extra data")


class _Cursor:
    """The standard library decodes each value, as it does a line of JSON Lines."""

    def __init__(self, path: Path, chunks: Iterator[str]) -> None:
        self._path, self._chunks = path, chunks
        self._held, self._at = "", 0
        self._line, self._column = 1, 1  # where what is held begins

    def peek(self) -> str:
        """The next character that is no space, or none at the end."""
        while True:
            if found := _NO_SPACE.search(self._held, self._at):
                self._at = found.start()
                return found[0]
            self._at = len(self._held)
            if not self._read_on():
                return ""

    def value(self, depth: int) -> object:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._held, self._at)
            except RecursionError:
                raise UnusableFileError(self._path, JSON_TOO_DEEP) from None
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or self._is_near_the_end(error.pos)
                if not (is_cut and self._read_on()):
                    self.refuse(error.msg, error.pos)
            else:
                if not (self._is_near_the_end(end) and self._read_on()):
                    break
        if is_too_deep(value, self._held[self._at : end], MAX_NESTING - depth):
            raise UnusableFileError(self._path, JSON_TOO_DEEP)
        self._at = end
        return value

    def items(self, depth: int) -> Iterator[object]:
        return (self.value(depth + 1) for _ in self._up_to("]"))

    def keys(self) -> Iterator[str]:
        """The caller takes the value after each."""
        for _ in self._up_to("}"):
            if self.peek() != '"':
                self.refuse("Expecting property name enclosed in double quotes")
            key = str(self.value(0))
            if not self._takes(":"):
                self.refuse("Expecting ':' delimiter")
            yield key

    def refuse(self, fault: str, at: int | None = None) -> NoReturn:
        line, column = self._place(self._at if at is None else at)
        cause = f"this is not valid JSON at character {column} ({fault}); correct it"
        raise UnusableFileError(self._path, cause, line) from None

    def _up_to(self, closing: str) -> Iterator[None]:
        """From an opening bracket on, it stops before each item."""
        self._at += 1
        if self._takes(closing):
            return
        yield
        while self._takes(","):
            yield
        if not self._takes(closing):
            self.refuse("Expecting ',' delimiter")

    def _takes(self, mark: str) -> bool:
        found = self.peek() == mark
        self._at += found
        return found

    def _is_near_the_end(self, at: int) -> bool:
        return at + _MARGIN > len(self._held)

    def _read_on(self) -> bool:
        """At least doubles what is left, so that a long value is decoded few times."""
        left, more, size = len(self._held) - self._at, list[str](), 0
        if left > MAX_TABLE_MEGABYTES * 1_000_000:
            cause = f"one value holds more than {MAX_TABLE_MEGABYTES} MB; split it"
            raise UnusableFileError(self._path, cause, self._place(self._at)[0])
        while size <= left and (chunk := next(self._chunks, "")):
            more.append(chunk)
            size += len(chunk)
        if more:
            self._line, self._column = self._place(self._at)
            self._held, self._at = "".join([self._held[self._at :], *more]), 0
        return bool(more)

    def _place(self, at: int) -> tuple[int, int]:
        breaks = self._held.count("\n", 0, at)
        column = at - self._held.rfind("\n", 0, at) if breaks else self._column + at
        return self._line + breaks, column
