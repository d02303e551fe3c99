"""Splits a column of aliases, where a comma may part two names or belong to one."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from graphkb.corpus.content import UnusableFileError, excerpt
from graphkb.corpus.names import tidy
from graphkb.corpus.tables import Row
from graphkb.model import Refusal
from graphkb.model.spreadsheets import unguarded

ALIASES = ("aliases", "alias", "synonyms", "synonym", "other names", "also known as", "aka")

_LOCANT = r"(?:\d+(?:[a-z]|alpha|beta)?|[a-zα-ω]\d?|alpha|beta|gamma|cis|trans)['′]*"
# Brackets, quotes, "&amp;", and the commas of "2,4-D" and "N,N-dimethyl".
_UNBROKEN = re.compile(
    r'\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^\[\]]*\]|"[^"]*"|&(?:amp|nbsp|lt|gt|quot|apos|#\d+);'
    rf"|(?<![\w.]){_LOCANT},(?=\d|{_LOCANT}[-,]| \d+['′]*-)",
    re.IGNORECASE,
)
_QUALIFIER = re.compile(
    r"(?:type|group|stage|grade|class|with|without|due to|and|or|of|in) .*"
    r"|(?:inc|ltd|llc|co|corp|jr|sr|nos|the|unspecified|[ivx]{2,4}|[a-z]|\d+)\.?"
)
_REMEDY = "put | between its names, or after it if it is one name"

_Reading = Literal["one", "several", "either"]


def split_aliases(
    path: Path, rows: Sequence[Row], term: str, note: Callable[[str], None]
) -> list[list[str]]:
    """The aliases of each row, whose name is in the column `term`.

    Only `|` parts a cell that holds one. Semicolons and line breaks come next, and then commas.
    """
    cells = [unguarded(row.cells["aliases"]).strip() for row in rows]
    split = [cell.split("|") if "|" in cell else _parts(cell, ";\r\n") for cell in cells]
    readings = {
        at: _reading(rows[at].cells[term], parts)
        for at, cell in enumerate(cells)
        if len(split[at]) == 1 and len(parts := _parts(cell, ",")) > 1
    }
    lists = [at for at, reading in readings.items() if reading != "one"]
    counts = Counter(readings.values())
    if lists and any("|" in cell for cell in cells):
        kept = f"{excerpt(cells[lists[0]])} is read as one alias, since the column uses |"
        more = f" (and so are {len(lists) - 1:,} more with commas)" if lists[1:] else ""
        note(str(Refusal(str(path), rows[lists[0]].line, f"{kept}{more}; {_REMEDY}")))
    else:
        # The rest of a column that is plainly written with commas settles a doubt.
        settled = counts["several"] > 2 * counts["either"] and all(len(s) < 2 for s in split)
        for at in lists:
            if readings[at] == "either" and not settled:
                cause = f"{excerpt(cells[at])} may be one alias or several; {_REMEDY}"
                raise UnusableFileError(path, cause, rows[at].line)
            split[at] = _parts(cells[at], ",")
    return [[alias for alias in map(tidy, parts) if alias] for parts in split]


def _parts(cell: str, separators: str) -> list[str]:
    if not any(separator in cell for separator in separators):
        return [cell]
    masked = _UNBROKEN.sub(lambda match: "_" * len(match[0]), cell)
    spans = (match.span() for match in re.finditer(f"[^{separators}]+", masked))
    parts = (cell[start:end].strip() for start, end in spans)
    return [re.sub(r'^"([^"]*)"$', r"\1", part) for part in parts if part]


def _reading(term: str, parts: list[str]) -> _Reading:
    """Indexes invert names, as in "Leukemia, Myeloid" and "Neoplasms, Breast"."""
    from graphkb.language.lexicon import load_lexicon

    lexicon, own, words = load_lexicon(), set(_words(term)), [_words(part) for part in parts]
    if not all(words):
        return "either"
    if all(set(part) < own for part in words):
        return "one"
    common = [lexicon.is_word(part[-1]) for part in words]
    qualifiers = [_qualifies(part, after_word=common[0]) for part in parts[1:]]
    if all(qualifiers):
        return "one"
    if len({part[-1] for part in words}) == 1:  # "Cozy Bear, Fancy Bear"
        return "several"
    like_an_index = all(common) and (parts[0][0].isupper() or any(set(w) < own for w in words))
    return "either" if any(qualifiers) or like_an_index or ", " in term else "several"


def _qualifies(part: str, *, after_word: bool) -> bool:
    """Whether it cannot well be a name by itself."""
    from graphkb.language.lexicon import load_lexicon

    kinds = load_lexicon().parts_of_speech(_words(part)[-1])
    is_adjective = kinds[:1] in (("quality",), ("relation",))
    return bool(_QUALIFIER.fullmatch(part.casefold())) or (after_word and is_adjective)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
