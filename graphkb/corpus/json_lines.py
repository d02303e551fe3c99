"""Reads JSON Lines, one line at a time."""

import json
from collections.abc import Iterator
from pathlib import Path

from graphkb.corpus.content import (
    MAX_RECORD_CHARACTERS,
    RECORD_TOO_LONG,
    UnusableFileError,
    is_binary,
    unicode_lines,
)
from graphkb.corpus.json_records import DECODER, Objects
from graphkb.corpus.nesting import JSON_TOO_DEEP, is_too_deep

_NOT_UNICODE = "this is not UTF-8 text, which JSON requires; save the file as UTF-8"


def line_objects(path: Path) -> Objects:
    """The object on each line."""
    for count, (number, line) in enumerate(numbered_lines(path)):
        # Refuse once a file that would otherwise be refused line by line.
        if count == 0 and is_binary(line):
            raise UnusableFileError(path, "this is a binary file; save it as JSON Lines")
        yield number, decode_line(line)


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank. One that is too long is cut just past the limit."""
    return ((number, line) for number, line in unicode_lines(path) if line.strip())


def decode_line(line: str) -> dict[str, object] | str:
    """The object on a line, or the reason why it has none."""
    if len(line) > MAX_RECORD_CHARACTERS:
        return RECORD_TOO_LONG
    try:
        line.encode()
        # Files that were joined end to end have byte-order marks in the middle.
        record = DECODER.decode(line.removeprefix("\ufeff"))
    except UnicodeEncodeError:
        return _NOT_UNICODE
    except json.JSONDecodeError as error:
        cause = f"the line is not valid JSON at character {error.pos + 1}"
        return f"{cause}; write one whole object a line"
    except RecursionError:
        return JSON_TOO_DEEP
    if is_too_deep(record, line):
        return JSON_TOO_DEEP
    if isinstance(record, dict):
        return record
    return "the line is not a JSON object; write an object a line"
