"""Joins the lines that only a margin broke. Headings, items and paragraphs stay apart."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from statistics import median

from graphkb.model.prose.edits import Editor

_WIDEST = 140  # characters; a longer line is a paragraph
_NARROWEST = 16
_FULL = 0.85  # of the usual width, since letters differ in theirs
_SHOW_A_MARGIN = 5  # lines, to tell that it was set by counting characters
_LONGEST_HEADING = 50
_EVIDENT = 0.25  # the share of a wrapped text's breaks that are plainly inside a sentence

_ITEM = re.compile(r"[-*+•◦▪‣·–—]\s|[•◦▪#>|]|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]\s|\[\d+\]|[-=_*`~]{3}")
_FIELD = re.compile(r"[A-Z][\w-]*(?: [\w-]+)?:\s")
_RULED = re.compile(r"[#|]|[-=_*`~]{3}")
_WORD = re.compile(r"[(\"“‘]?[a-z][a-z'’-]*[,.;:)\"”]*(?:\s|$)")
_OPENER = re.compile(r"(?:The|An?|It|In|This|These|We|They|For|You)\s")
_INNER_STOP = re.compile(r"[a-z]{3}[.?!] +[A-Z]")
_STOPS = (".", "!", "?", ":", "…", '."', ".”", ".)")
_UNFINISHED = frozenset(
    """a an the of in on at to for from by with without as into about between among against than
    and or but nor not no if whether that which whose because although unless is are was were be
    been has have had its their our such like including namely called named other say says said
    think thinks thought believe believes believed deny denies denied doubt doubts""".split()
)

_BROKEN_WORD = re.compile(r"[-‐](?<=\w.) ?\n[ \t]*(\w+)(-?)")
_LAST_WORD = re.compile(r"[\w-]*$")
_KEEPS_ITS_HYPHEN = re.compile(
    r"(?:non|self|well|cross|half|high|low|long|short|open|zero|real|third|two|three|large)-\w{3,}"
    r"|\w{3,}-(?:based|borne|like|related|specific|resistant|associated|induced|dependent|driven"
    r"|linked|mediated|derived|acquired|acting|free|known|owned|backed|sponsored|stealing|level"
    r"|scale|term|positive|negative|producing|containing|binding|type|aware|oriented|targeted)"
    r"|(?:alpha|beta|gamma)-\w{4,}|(?:anti|semi|multi)-i\w{4,}|\w-\w+"
)


def rejoined(text: str, edit: Editor) -> str:
    """A word that was broken at the end of a line is whole again."""
    if "\n" not in text or not any(map(text.__contains__, ("-\n", "- \n", "‐"))):
        return text
    words = set(re.findall(r"\w+(?:-\w+)*", text.lower()))
    return edit.sub(_BROKEN_WORD, lambda found: _hyphen(found, words) + found[1] + found[2], text)


def _hyphen(found: re.Match[str], words: set[str]) -> str:
    """What stands between the halves. The text's own spelling elsewhere decides, if it has one."""
    before = _LAST_WORD.search(found.string, max(0, found.start() - 40), found.start())
    first, second = before[0] if before else "", found[1]
    if second in ("and", "or", "to"):  # "pre- and post-"
        return "" if (first + second).lower() in words else "- "
    if (hyphenated := f"{first}-{second}".lower()) in words:
        return "-"
    if (first + second).lower() in words:
        return ""
    syllables = (first + second).isalpha() and (
        (second.islower() and not first[1:].isupper()) or (first + second).isupper()
    )
    return "" if syllables and not found[2] and not _KEEPS_ITS_HYPHEN.fullmatch(hyphenated) else "-"


def unwrapped(text: str, edit: Editor, *, aligned: bool = False) -> str:
    """If `aligned`, the space around a break is kept, and so is every offset."""
    if "\n" not in text:
        return text
    written = text.split("\n")
    lines = [line.strip() for line in written]
    if not (wraps := set(_wraps(lines))):
        return text
    starts, edits = [0, *accumulate(len(line) + 1 for line in written)], []
    for n in sorted(wraps):
        line, following = ("", "") if aligned else written[n : n + 2]
        before, after = len(line) - len(line.rstrip()), len(following) - len(following.lstrip())
        edits.append((starts[n + 1] - 1 - before, starts[n + 1] + after, " "))
    return edit.splice(text, edits)


def _wraps(lines: Sequence[str]) -> Iterator[int]:
    """The lines that go on in the next. A text is judged whole, and failing that by paragraphs."""
    blocks = [
        list(block)[:-1]
        for filled, block in groupby(range(len(lines)), key=lambda n: bool(lines[n]))
        if filled
    ]
    if found := _at_a_margin(lines, [n for block in blocks for n in block]):
        yield from found
        return
    for block in filter(None, blocks):
        found = _at_a_margin(lines, block) if len(blocks) > 1 else []
        yield from found or (block if _is_filled(lines, block) else ())


def _at_a_margin(lines: Sequence[str], breaks: list[int]) -> list[int]:
    """The breaks that are plainly inside a sentence show where the margin is."""
    short = (n for n in breaks if len(lines[n]) <= _WIDEST >= len(lines[n + 1]))
    sure = {n for n in short if _is_mid_sentence(lines[n], lines[n + 1]) and _may_go_on(lines, n)}
    if not sure or len(sure) < _EVIDENT * sum(not _ITEM.match(lines[n + 1]) for n in breaks):
        return []
    width, found = median(len(lines[n]) for n in sure), list[int]()
    widest = max(len(lines[n]) for n in sure)
    by_count = all(_with_next_word(lines[n], lines[n + 1]) > widest for n in sure)
    margin = widest + 1 if by_count and len(sure) >= _SHOW_A_MARGIN else _FULL * width
    for n in (n for n in breaks if _may_go_on(lines, n)):
        line, following = lines[n], lines[n + 1]
        is_full = margin <= _with_next_word(line, following) and len(line) < 1.5 * width
        begun = found[-1:] == [n - 1] and not lines[n - 1].endswith(_STOPS)
        is_short = len(following) < width / 2 and n + 1 not in sure
        heads = line.endswith(_STOPS) and is_short and not following.endswith(_STOPS)
        is_heading = not (begun or line.endswith(_STOPS)) and _OPENER.match(following)
        apart = heads or is_heading or _FIELD.match(following)
        if n in sure or (is_full and not apart and (begun or _is_prose(line))):
            found.append(n)
    return found


def _is_filled(lines: Sequence[str], breaks: list[int]) -> bool:
    """Whether a paragraph's lines are all full, and only the last ends a sentence."""
    if not all(_may_go_on(lines, n) for n in breaks):
        return False
    last = lines[breaks[-1] + 1]
    width = max(len(last), *(len(lines[n]) for n in breaks))
    return (
        last.endswith(_STOPS)
        and width > (_LONGEST_HEADING if len(breaks) == 1 else _NARROWEST)
        and all(
            _is_prose(lines[n])
            and not lines[n].endswith(_STOPS)
            and not _OPENER.match(lines[n + 1])
            and _with_next_word(lines[n], lines[n + 1]) >= width
            for n in breaks
        )
    )


def _may_go_on(lines: Sequence[str], n: int) -> bool:
    line, following = lines[n], lines[n + 1]
    return (
        0 < len(line) <= _WIDEST
        and 0 < len(following) <= _WIDEST
        and not (_ITEM.match(following) or _is_laid_out(line) or _is_laid_out(following))
    )


def _is_laid_out(line: str) -> bool:
    """As a heading, a table or code is."""
    return "\t" in line or "    " in line or line[-1] in "{}" or bool(_RULED.match(line))


def _is_mid_sentence(line: str, following: str) -> bool:
    if line.endswith(_STOPS):
        return False
    if (last := line.rpartition(" ")[2]) in _UNFINISHED:
        return last in ("that", "whether", "if", "because") or not _OPENER.match(following)
    if len(line) < _NARROWEST or line.count(" ") < 2 or line[-1] == ";":
        return False
    goes_on = line[-1] == "," or (line[-1].isalpha() and _INNER_STOP.search(line))
    return bool(_WORD.match(following) or (goes_on and not _OPENER.match(following)))


def _is_prose(line: str) -> bool:
    """A heading has capitals, and a list of addresses or hashes has no words."""
    return any(len(word) > 3 and word.isalpha() and word.islower() for word in line.split())


def _with_next_word(line: str, following: str) -> int:
    return len(line) + 1 + len(following.partition(" ")[0])
