"""The changes that make a text plain, and the way back to the offsets of the text as it came."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

Span = tuple[int, int]
Edit = tuple[int, int, str]  # a span, and what takes its place
Replacement = str | Callable[[re.Match[str]], str]


class Editor:
    """Every step of `plain_text` changes the text through one of these, so none goes untraced."""

    def sub(self, pattern: re.Pattern[str], replacement: Replacement, text: str) -> str:
        return pattern.sub(replacement, text)

    def replace(self, text: str, old: str, new: str) -> str:
        return text.replace(old, new)

    def strip(self, text: str) -> str:
        return text.strip()

    def splice(self, text: str, edits: Iterable[Edit]) -> str:
        """The edits are in order, and do not overlap."""
        pieces, at = list[str](), 0
        for start, end, new in edits:
            pieces += text[at:start], new
            at = end
        return "".join(pieces) + text[at:]


UNTRACED = Editor()


class _Change(NamedTuple):
    start: int
    end: int
    was: Span


class Trail(Editor):
    """An editor that remembers where each character came from."""

    def __init__(self) -> None:
        self._steps: list[list[_Change]] = []

    def origin(self, start: int, end: int) -> Span:
        """From a span's first character to its last, with any markup that stood between them."""
        for changes in reversed(self._steps):
            start, end = _source(changes, start)[0], _source(changes, end - 1)[1]
        return start, end

    def sub(self, pattern: re.Pattern[str], replacement: Replacement, text: str) -> str:
        def new(found: re.Match[str]) -> str:
            return found.expand(replacement) if isinstance(replacement, str) else replacement(found)

        return self.splice(text, (e for m in pattern.finditer(text) for e in _least(m, new(m))))

    def replace(self, text: str, old: str, new: str) -> str:
        return self.sub(re.compile(re.escape(old)), lambda _: new, text)

    def strip(self, text: str) -> str:
        start = len(text) - len(text.lstrip())
        return self.splice(text, [(0, start, ""), (max(start, len(text.rstrip())), len(text), "")])

    def splice(self, text: str, edits: Iterable[Edit]) -> str:
        edits, changes, shift = list(edits), [], 0
        for start, end, new in edits:
            changes.append(_Change(start + shift, start + shift + len(new), (start, end)))
            shift += len(new) - (end - start)
        if changes:
            self._steps.append(changes)
        return super().splice(text, edits)


def _source(changes: list[_Change], at: int) -> Span:
    """What the character at an offset was before one step."""
    if not (after := bisect_right(changes, at, key=lambda change: change.start)):
        return at, at + 1
    _, end, was = changes[after - 1]
    return was if at < end else (at - end + was[1], at - end + was[1] + 1)


def _least(found: re.Match[str], new: str) -> Iterator[Edit]:
    """A replacement, less what it keeps: a group, such as a link's label, or the two ends."""
    (start, end), old, groups = found.span(), found[0], found.groups()
    if new and new in groups:
        first, last = found.span(groups.index(new) + 1)
        yield from ((start, first, ""), (last, end, ""))
    elif new != old:
        tail = _in_common(old[::-1], new[::-1])
        head = _in_common(old[: len(old) - tail], new[: len(new) - tail])
        yield start + head, end - tail, new[head : len(new) - tail]


def _in_common(one: str, other: str) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
