"""Turns the lines of printed pages back into the paragraphs that were written."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

_EDGE_ROWS = 3  # at the top and at the foot of a page, where running heads are
_ALIKE = 0.07  # the share by which sizes of one type may differ
_PAGE_NUMBER = re.compile(r"(?i)[-– ]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-– ]*")
_FINISHED = re.compile(r"[.!?:][\"'”’)\]]*$")
_ITEM = re.compile(r"[•◦▪■●‣\uf0a7\uf0b7]|(?:[-–*]|\d{1,2}[.)]|\[\d+\]) ")
_BROKEN = re.compile(r"(?<![\w-])([\w-]*\w)[-‐\u00ad]\n(\w+)")
_FIRST_HALVES = frozenset("self well non cross half third".split())
_SECOND_HALVES = frozenset(
    "based like related specific known borne free resistant induced associated derived driven "
    "dependent oriented level scale term type source party stealing".split()
)


@dataclass
class Line:
    """Words on one baseline, in points from the lower left corner of the page."""

    text: str
    left: float
    right: float
    base: float
    size: float

    def extend(self, word: "Line", space: str) -> None:
        # A line may open with a raised number or a large initial, and code is set smaller.
        if len(self.text) < 3 or (word.size > self.size and len(word.text) > 2):
            self.base, self.size = word.base, word.size
        self.text += space + word.text
        self.right = word.right


def running_text(pages: list[list[Line]]) -> str:
    """Paragraphs of one line each, with an empty line between them."""
    pages = [_by_column(lines) for lines in _without_heads(pages)]
    text = "\n\n".join("\n".join(line.text for line in lines) for lines in _paragraphs(pages))
    return re.sub(r"(?<!\n)\n(?!\n)", " ", _mended(text))


def _without_heads(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """Drops page numbers, and what recurs at one height at the edge of nearby pages."""
    seen: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for number, lines in enumerate(pages):
        for row in (*_rows(lines)[:_EDGE_ROWS], *_rows(lines)[-_EDGE_ROWS:]):
            for line in row:
                seen[_signature(line)].add(number)

    def is_head(line: Line, number: int, outermost: bool) -> bool:
        recurs = seen[_signature(line)] & {number - 2, number - 1, number + 1, number + 2}
        return bool(recurs or (outermost and _PAGE_NUMBER.fullmatch(line.text)))

    for number, lines in enumerate(pages):
        rows = _rows(lines)
        heads: set[int] = set()
        # The head of the first page interrupts nothing, and is often the title.
        for edge in (rows[::-1], rows) if number else (rows[::-1],):
            for depth, row in enumerate(edge[: min(_EDGE_ROWS, len(rows) - 1)]):
                found = [line for line in row if is_head(line, number, not depth)]
                if not found:
                    break
                # Beside a page number stands the name of the section, which need not recur.
                named = not depth and len(row) == 2 and _is_apart(edge)
                heads.update(map(id, row if named else found))
        yield [line for line in lines if id(line) not in heads]


def _is_apart(rows: list[list[Line]]) -> bool:
    return abs(rows[0][0].base - rows[1][0].base) > 2 * rows[0][0].size


def _signature(line: Line) -> tuple[str, int]:
    """Sentences that differ in a number are different; heads are not."""
    text = line.text if line.text.endswith(".") else re.sub(r"\d+", "0", line.text)
    return text, round(line.base / 4)


def _rows(lines: list[Line]) -> list[list[Line]]:
    from_top = sorted(lines, key=lambda line: -line.base)
    return [list(row) for _, row in groupby(from_top, lambda line: round(line.base))]


def _by_column(lines: list[Line]) -> list[Line]:
    """Most files store a column at a time. Some store prose row by row, across the gutter."""
    rows = [list(row) for _, row in groupby(lines, lambda line: round(line.base))]
    ordered: list[Line] = []
    for width, run in groupby(rows, len):
        block = list(run)
        columns = list(zip(*block, strict=True))
        is_prose = width > 1 and len(block) > 1 and all(map(_is_prose, columns))
        ordered += (line for part in (columns if is_prose else block) for line in part)
    return ordered


def _is_prose(column: tuple[Line, ...]) -> bool:
    """Unlike the cells of a table, its lines have several words and begin in mid-sentence."""
    several = median(len(line.text.split()) for line in column) >= 3
    return several and any(line.text[0].islower() for line in column[1:])


def _paragraphs(pages: list[list[Line]]) -> list[list[Line]]:
    """A paragraph goes on in the next column or page, past any footnotes and captions."""
    paragraphs: list[list[Line]] = []
    full = False
    for lines in pages:
        for block, is_full in _blocks(lines):
            earlier = _interrupted(paragraphs, block[0], full)
            if earlier is None:
                paragraphs.append(block)
            else:
                earlier += block
                paragraphs.append([])  # keeps later blocks from looking further back
            full = is_full
    return [paragraph for paragraph in paragraphs if paragraph]


def _interrupted(paragraphs: list[list[Line]], first: Line, full: bool) -> list[Line] | None:
    """The unfinished paragraph that a block goes on with. `full` is of the last block's end."""
    for distance, paragraph in enumerate(filter(None, reversed(paragraphs[-20:]))):
        last = paragraph[-1]
        if _same_size(last, first):
            turned = first.base > last.base + first.size or bool(distance)
            goes_on = first.text[0].islower() or full or (bool(distance) and len(paragraph) > 1)
            is_open = not _FINISHED.search(last.text) and not _ITEM.match(first.text)
            return paragraph if turned and goes_on and is_open else None
        if last.size > first.size:
            break
    return None


def _blocks(lines: list[Line]) -> Iterator[tuple[list[Line], bool]]:
    """Runs of lines that belong together, and whether each ends at the margin."""
    steps = [(a.base - b.base) / a.size for a, b in pairwise(lines) if a.base - b.base > a.size / 2]
    leading = min(sorted(steps)[len(steps) // 4], 2.5) if steps else 1.2
    block: list[Line] = []
    for index, line in enumerate(lines):
        block.append(line)
        near = lines[max(index - 4, 0) : index + 5]
        margin = max(n.right for n in near if abs(n.left - line.left) < 3 * line.size)
        following = lines[index + 1] if index + 1 < len(lines) else None
        letters = len(following.text.split()[0]) + 2 if following else 10
        full = margin - line.right < 0.6 * letters * line.size and " " in line.text
        if not following or not _wraps(line, following, leading, full):
            yield block, full and len(block) > 1
            block = []


def _wraps(line: Line, following: Line, leading: float, full: bool) -> bool:
    step = (line.base - following.base) / line.size
    tolerance = 0.25 if full and not _FINISHED.search(line.text) and step < 1.35 else _ALIKE
    if not _same_size(line, following, tolerance) or _ITEM.match(following.text):
        return False
    if not -0.5 < step < 1.3 * leading:
        return False
    unfinished = following.text[0].islower() and not _FINISHED.search(line.text)
    if step < 0.5:  # a wide space in a justified line, or the next cell
        return unfinished or bool(_ITEM.match(f"{line.text} "))
    indented = following.left > line.left + line.size / 2 and _FINISHED.search(line.text)
    return unfinished or (full and not indented)


def _same_size(one: Line, other: Line, tolerance: float = _ALIKE) -> bool:
    return abs(one.size - other.size) < tolerance * one.size


def _mended(text: str) -> str:
    """Joins words broken at a line's end, as the document spells them elsewhere if it does."""
    spellings = Counter(re.findall(r"\w+(?:-\w+)*", text.lower()))

    def join(match: re.Match[str]) -> str:
        first, second = match.groups()
        closed, hyphenated = first + second, f"{first}-{second}"
        if lead := spellings[closed.lower()] - spellings[hyphenated.lower()]:
            return closed if lead > 0 else hyphenated
        if second in ("and", "or"):  # "pre- and post-"
            return f"{first}- {second}"
        is_compound = first.lower() in _FIRST_HALVES or second in _SECOND_HALVES
        is_syllable = first[-1].islower() and second[0].islower()
        return closed if is_syllable and not is_compound else hyphenated

    return _BROKEN.sub(join, text)
