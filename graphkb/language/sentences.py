"""Cuts a text into sentences, by offsets, without a model."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

LONGEST = 1000  # characters; tables and code listings have no full stops to end on
LONGEST_LIST = 20_000  # for a sentence that goes on as a list
_LONGEST_ITEM = 120
_AROUND = 120  # characters on each side of a place in an excerpt

# It opens with one set of characters, so that the engine can skip to them.
_END = re.compile(r"[.!?…\n](?:(?<=\n)|[.!?…]*[\"'”’)\]]*(?=\s))\s*")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Mt|Gen|Gov|Sen|Rep|Rev|Col|Lt|Sgt|Capt|Messrs|[Ff]igs?|[Ee]q"
    r"|vs|cf|viz|approx|incl|Ste|Sts|Ft|Drs|Adm|Maj|Pres|Hon|[Rr]efs?|[Vv]ol|Eqs|esp|resp"
    r"|spp?|ssp|subsp|var|subvar|cvs?|pv|bv|sv|ser|str|substr|aff|syn|subg|sect)|(?<=[a-z] )[fv]|"
    r"(?<![\w.])(?:[A-Za-z]\.)+[A-Za-z])$"
)
_BEFORE_A_NUMBER = re.compile(r"\b(?:Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec|[Nn]o|al|pp?)$")
_INITIAL = re.compile(r"(?:^|\b[A-Z][\w.]* )[A-Z]$")
_OPENER = re.compile(r"(?:The|An?|It|In|This|These|He|She|They|We|But|However|There|On|As)\b")


class Sentence(NamedTuple):
    start: int
    end: int
    paragraph: int


def split_sentences(text: str) -> Iterator[Sentence]:
    """A line break ends a paragraph, unless a small letter follows it."""
    start, paragraph = len(text) - len(text.lstrip()), 0
    for found in _END.finditer(text, start):
        new_paragraph = "\n" in found[0] and not _goes_on(text, found)
        if new_paragraph or (found[0][0] != "\n" and _is_full_stop(text, found)):
            yield from _bounded(text, start, found.end(), paragraph)
            start = found.end()
            paragraph += new_paragraph
    yield from _bounded(text, start, len(text), paragraph)


def excerpt(text: str, span: tuple[int, int], places: Iterable[tuple[int, int]]) -> str:
    """The opening of a sentence and what stands around some places in it, in whole words."""
    start, end = span
    pieces, done = [], start
    for first, last in sorted([(start, start), *places]):
        first = max(done, text.rfind(" ", start, max(start, first - _AROUND)))
        last = space if (space := text.find(" ", last + _AROUND, end)) >= 0 else end
        pieces += [" …" * (first > done), text[first:last]]
        done = max(done, last)
    return "".join(pieces) + " …" * (done < end)


def _goes_on(text: str, found: re.Match[str]) -> bool:
    return found[0].count("\n") == 1 and text[found.end() : found.end() + 1].islower()


def _is_full_stop(text: str, found: re.Match[str]) -> bool:
    following = text[found.end() : found.end() + 1]
    if following.islower() and not "α" <= following <= "ω":  # "β-Lactams" may open one
        return False
    if found[0].rstrip() != "." or _OPENER.match(text, found.end()):
        return True
    before = text[max(0, found.start() - 24) : found.start()]
    if following.isdigit() and _BEFORE_A_NUMBER.search(before):
        return False
    is_initial = before[-1:].isupper() and _INITIAL.search(before)
    return not (is_initial or _ABBREVIATION.search(before, before.rfind(" ") + 1))


def _bounded(text: str, start: int, end: int, paragraph: int) -> Iterator[Sentence]:
    end = start + len(text[start:end].rstrip())
    while end - start > LONGEST:
        reach = _end_of_list(text, start + LONGEST, min(end, start + LONGEST_LIST))
        if reach >= end:
            break
        cut = text.rfind(" ", start + 1, reach) + 1 or reach
        yield Sentence(start, cut, paragraph)
        start = cut
    if end > start:
        yield Sentence(start, end, paragraph)


def _end_of_list(text: str, at: int, limit: int) -> int:
    """How far the items of a list go on from a place. The place itself if there is none."""
    if text.count(", ", at - LONGEST // 2, at) < LONGEST // 2 // _LONGEST_ITEM:
        return at
    while (comma := text.find(", ", at, min(limit, at + _LONGEST_ITEM))) >= 0:
        at = comma + 2
    return min(limit, at + _LONGEST_ITEM)
