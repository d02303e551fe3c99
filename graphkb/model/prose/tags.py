"""Takes HTML's and JATS's tags and entities out of a text that may well be no markup.

A parser would lose what follows the sign in "p<0.05", and the type in "List<T>". So a tag needs a
known name, and its other half.
"""

import html
import re
from html.entities import html5

from graphkb.model.prose.edits import Editor

_BLOCKS = frozenset(
    """p div h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table thead tbody tr td th blockquote pre section
    article header footer main aside nav figure figcaption caption center html body hr sec title
    abstract abstracttext abstract-sec list list-item para simple-para section-title label def-item
    disp-quote""".split()
)
_INLINE = frozenset(
    """a b i u s em strong span font small big sub sup inf code tt kbd var cite abbr q mark time ins
    del br img wbr italic bold underline sc scp monospace roman named-content styled-content xref
    ext-link uri email inline-formula tex-math math mi mo mn mrow msub msup mtext""".split()
)
_SPACES = frozenset({"jats", "mml", "ce", "o", "ns3", "ns4"})
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)|(?<=["'])\s+[a-z-]+)*\s*"""
_TAG = re.compile(rf"<(/?)(?:(\w+):)?([A-Za-z][\w-]*){_ATTRIBUTES}(/?)>")
_OPENS_WITH_A_TAG = re.compile(r"\s*<[A-Za-z!]")
_UNSEEN = re.compile(r"(?is)<(script|style|head)\b(?:(?!<\1\b).)*?</\1>|<!--(?:(?!<!--).)*?-->")
_FRAME = re.compile(r"(?i)<!doctype [^<>]*>|<!\[CDATA\[|\]\]>")
# After a word or its punctuation a raised number is a citation; after "10" or "m" it is a power.
_RAISED = re.compile(
    rf"(?:(?<=[a-z]{{4}})|(?<=[.,;:)]))<((?:jats:)?(?:sup|xref)){_ATTRIBUTES}>"
    r"(?:[\d\s,\[\]–-]|</?(?:a|sup|(?:jats:)?xref)\b[^<>]*>){1,80}?</\1>(?![A-Za-z])"
)
_POWER = re.compile(r"(?<=\d)(?=<(?:jats:)?sup>[-−]?\d)")
_LONE_BREAK = re.compile(r"(?<!\n)\n(?!\n)")
_GAP = re.compile(r"[ \t]{2,}")
_BREAKS = re.compile(r" ?\n ?\n[ \n]*")


def without_tags(text: str, edit: Editor) -> str:
    # Entities go first, since exports often escape their tags.
    if "&" in text:
        text = edit.sub(_ENTITY, _character, text)
    if "<" not in text:
        return text
    tags = list(_TAG.finditer(text))
    opened = {tag[3].lower() for tag in tags if not tag[1]} | _BLOCKS
    closed = {tag[3].lower() for tag in tags if tag[1]} & opened
    real = {tag[3].lower() for tag in tags if _is_markup(tag, closed)}
    if not real:
        return text
    if _OPENS_WITH_A_TAG.match(text):  # elsewhere a script is quoted, as in a report on malware
        text = edit.sub(_FRAME, "", edit.sub(_UNSEEN, "", text))
        if "p" in real and "pre" not in real:
            text = edit.sub(_LONE_BREAK, " ", text)
    if "sup" in real or "xref" in real:
        text = edit.sub(_POWER, "^", edit.sub(_RAISED, "", text))
    text = edit.sub(
        _TAG, lambda tag: _shown(tag[3].lower()) if tag[3].lower() in real else tag[0], text
    )
    return edit.strip(edit.sub(_BREAKS, "\n\n", edit.sub(_GAP, " ", text)))


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    if name[0] == "#":
        return html.unescape(f"&{name}").replace("\xa0", " ")
    return html5.get(name, entity[0]).replace("\xa0", " ")


def _is_markup(tag: re.Match[str], closed: set[str]) -> bool:
    name = tag[3].lower()
    if tag[2] in _SPACES:
        return True
    if name not in _BLOCKS and name not in _INLINE:
        return False
    if name in closed or tag[4] or (name == "img" and "=" in tag[0]):
        return True
    # These need no end tag. But "the <br> tag" only speaks of one, and "List<P>" has a type.
    around = tag.string[max(0, tag.start() - 2) : tag.end() + 2]
    spoken_of = re.fullmatch(r"[a-z] <\w+>(?: [a-z]|[.,] ?)|.\w<P>.*", around)
    return name in ("p", "br", "hr", "li") and not spoken_of


def _shown(name: str) -> str:
    return "\n\n" if name in _BLOCKS else "\n" if name == "br" else ""
