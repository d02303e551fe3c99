"""Lexical-syntactic patterns (LSP): the ways in which a sentence says that X is a Y.

A sentence is written out with a numbered mark, such as `#3`, for each noun phrase, and the
patterns are regular expressions over that line. They relate phrases and know nothing of terms.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphkb.language.spelling import stem
from graphkb.language.words import Word
from graphkb.reading.phrases import Phrase, Unit, group

# A cheap test on raw text, so that only sentences that may match are tagged.
CUE = re.compile(
    r"(?i)\b(?:is|are|was|were|be|been|isn|aren|wasn|remain\w*|bec[ao]me\w*|such|other|like"
    r"|includ\w+|especially|particularly|notably|namely|called|named|dubbed|termed|as"
    r"|e\.g|i\.e|example|instance|belongs?)\b|[,–—-] (?:an?|the|one|another) |[(:]"
)

_DET = r"(?:(?:an?|the|this|that|these|those|its|their|our|some|many|several|various|most) ){0,2}"
_NP = r"#\d+ "
_ITEM = rf"{_DET}{_NP}"
_AND = r"(?:, )?(?:and|or|nor|&|/|and/or|as well as) (?:even |also )?"
_LIST = rf"{_ITEM}(?:(?:{_AND}|, ){_ITEM})*"
_EXCEPT = r"other than|rather than|except(?: for)?|besides|apart from|unlike"
# A class with up to two prepositional phrases, any of which a list may belong to.
_CLASS = rf"{_NP}(?:(?:, )?(?:of|in|for|on|with|from|among|{_EXCEPT}) (?:other )?{_ITEM}){{0,2}}"
_ADVERBS = (
    r"(?:(?:\w+ly|not|n't|never|no longer|no more|also|still|now|just|once|often|always|indeed"
    r"|in fact|itself|perhaps|maybe|already|then|today|yet|both|neither|long|soon|again) ){0,3}"
)
_AUXILIARY = r"(?:has|have|had|will|wo|would|may|might|could|can|ca|should|must|used to) "
_REGARDED = (
    r"(?:(?:(?:considered|deemed|believed|thought|said|known|found|reported|suspected|alleged"
    r"|expected|likely|unlikely|going|set|shown) to (?:be|become)|considered(?: as)?"
    r"|(?:re)?classified as|(?:regarded|described|recogni[sz]ed|identified|listed|defined|seen"
    r"|categori[sz]ed|designated|viewed|treated) as) )?"
)
_BE = (
    rf"{_ADVERBS}(?:{_AUXILIARY}{_ADVERBS})?"
    r"(?:(?:appears?|seems?|continues?|ceased|turned out) to )?"
    rf"(?:is|are|was|were|be|been|remains?|remained|bec[ao]mes?) {_ADVERBS}{_REGARDED}"
)
_A = r"(?:an?|another|(?:one of|among)(?: the)?(?: many| several| most)?) "
_PREDICATE = (
    rf"{_NP}(?:of {_ITEM})?(?:(?:and|or|/) (?:an? )?{_NP}(?=[,.;)]|$|that|which|for|with))?"
)
_ASIDE = (
    r"(?:, (?:(?:also|\w+ly) )?(?:known as|called|aka|a\.k\.a\.|or|an?|the|which|first) "
    r"[^,]{1,60}, )?"
)
_SUCH_AS = (
    r"such as|like|including(?: but not limited to)?|especially|particularly|in particular"
    r"|(?:most )?notably|namely|mainly|e\.g\.?|i\.e\.?|for example|for instance"
)
_CALLED = (
    r"(?:(?:that|which) )?(?:(?:is|was|we|they) )?(?:\w+ly |now )?"
    r"(?:call(?:ed)?|(?:code|nick)?-?named|dubbed|termed|known as|referred to as|tracked as)"
)

_PATTERNS = [
    (name, re.compile(rf"(?<!\S){pattern}"))
    for name, pattern in [
        ("is a", rf"(?P<child>{_NP}(?:(?:, {_NP})*{_AND}{_ITEM}(?=are|were))?){_ASIDE}"
                 rf"(?P<link>(?:(?:, )?which )?{_BE}(?P<article>{_A}|the )?)"
                 rf"(?P<parent>{_PREDICATE})"),
        ("is a", rf"^(?P<link>is|was) {_DET}(?P<child>{_NP}){_ADVERBS}(?P<article>{_A})"
                 rf"(?P<parent>{_PREDICATE})"),
        ("is a", rf"(?P<child>{_NP})(?P<link>{_ADVERBS}belongs? to (?P<article>an? |the ))"
                 rf"(?P<parent>{_PREDICATE})"),
        ("such as", rf"(?P<parent>{_CLASS})(?P<comma>[,(–—-] )?(?P<link>{_SUCH_AS}) (?:[,:] )?"
                    rf"(?P<child>{_LIST})"),
        ("such as", rf"such (?P<parent>{_NP})as (?P<child>{_LIST})"),
        ("such as", rf"(?P<parent>{_CLASS})(?P<link>includes?) (?:: )?(?P<child>{_LIST})"),
        ("such as", rf"(?P<parent>{_NP})(?P<link>[(:]) (?P<child>{_ITEM}(?:{_AND}|, ){_LIST})"),
        ("and other", rf"(?P<child>{_LIST})(?:, )?(?:and|or|as well as|among|like|unlike|than) "
                      rf"(?:(?:any|some|many|several|most|various) )?other "
                      rf"(?P<parent>{_PREDICATE})"),
        ("appositive", rf"(?P<child>{_NP})[,(:–—-] (?P<article>{_A}|the )"
                       rf"(?P<parent>{_NP}(?:of {_ITEM})?)"),
        ("called", rf"(?P<parent>{_CLASS})(?P<comma>[,(] )?{_CALLED} (?P<child>{_ITEM})"),
    ]
]  # fmt: skip
_DEFINITE = re.compile(r"\b(?:its|their|our) #\d+|\bthe #\d+(?= (?:behind|of|that|which|used))")
_KIND_NOUNS = """family variant strain type kind form sort class category species variety breed
    subtype version piece example member task subtask problem field subfield area branch"""
_KINDS_OF = frozenset(map(stem, _KIND_NOUNS.split()))
_SUBORDINATORS = frozenset(
    "that because while although though whether if since as whereas unless once so".split()
)


class Match(NamedTuple):
    pattern: str
    child: Phrase
    parent: Phrase
    before: str  # the words ahead of the match, and
    link: str  # those that join the two sides: together they show the stance


def find_matches(words: Sequence[Word]) -> Iterator[Match]:
    """Match with the brackets' contents left out, then again with them."""
    outside = _outside_brackets(words)
    for variant in (outside, words) if len(outside) < len(words) else (words,):
        units = group(variant)
        line = "".join(
            f"#{n} " if isinstance(u, Phrase) else _plain(u) for n, u in enumerate(units)
        )
        for name, pattern in _PATTERNS:
            at = 0
            while found := pattern.search(line, at):
                yield from _read(name, found, units)
                at = found.start("parent" if found.end("parent") > found.end("child") else "child")


def _plain(word: Word) -> str:
    return "_".join(word.text.lower().replace("#", "no.").replace("--", "–").split()) + " "


def _outside_brackets(words: Sequence[Word]) -> list[Word]:
    kept, depth = [], 0
    for word in words:
        depth += word.text in ("(", "[")
        if not depth:
            kept.append(word)
        depth = max(0, depth - (word.text in (")", "]")))
    return kept


def _read(name: str, found: re.Match[str], units: Sequence[Unit]) -> Iterator[Match]:
    parts = found.groupdict(default="")
    children = _phrases(parts["child"], units)
    ahead = units[: found.string.count(" ", 0, found.start())]
    if name in ("such as", "called"):
        parents = [_attachment(parts, units)]
        children = _without_next_clause(children, found, units)
    else:
        parents = _predicates(parts["parent"], units)
    if name in ("such as", "and other"):
        children = _kinds_in_list(children, found, units)
    if _holds(name, found, ahead, parents[0]):
        before = " ".join(w.text.lower() for u in ahead for w in _words(u))
        for child in children:
            yield from (Match(name, child, p, before, parts.get("link", "")) for p in parents)


def _holds(name: str, found: re.Match[str], ahead: Sequence[Unit], parent: Phrase) -> bool:
    """Rule out what only looks like the pattern."""
    link, article = (found.groupdict().get(part) or "" for part in ("link", "article"))
    following = found.string[found.end() :]
    if name == "is a":
        if not link.startswith(("which", ", which")) and _after_preposition(ahead):
            return False
        return not following.startswith("'s")
    if name == "appositive":
        in_a_list = re.match(rf"(?:, {_ITEM})*(?:, )?(?:and|or) (?:an?|the) ", following)
        in_a_list = in_a_list or re.search(rf"{_NP}, {_DET}$", found.string[: found.start()])
        new_clause = re.match(r"(?:is|are|was|were|has|have|had|will|can|may|also|'s) ", following)
        opens = not ahead or (len(ahead) == 1 and isinstance(ahead[0], Word))
        closed = re.match(r"[,.)]|$|that|which", following)
        return not (in_a_list or new_clause) and bool(article != "the " or opens or closed)
    if link == "like" and not found["comma"]:
        return _has_another_verb(found)
    return link not in ("(", ":") or parent.plural or bool(parent.core[-1].term)


def _has_another_verb(found: re.Match[str]) -> bool:
    """Nothing else in "children like wombles" can be the verb, so there "like" is."""
    rest = found.string[: found.start()] + found.string[found.end() :]
    return bool(re.sub(rf"{_DET}|\W", "", rest))


def _after_preposition(ahead: Sequence[Unit]) -> bool:
    """In "the author of X is a spy", X is not the subject."""
    for unit in reversed(ahead):
        if isinstance(unit, Phrase) or unit.tag not in ("DT", "PRP$"):
            return (
                isinstance(unit, Word)
                and unit.tag in ("IN", "TO", "VBG", "POS")
                and unit.text.lower() not in _SUBORDINATORS
            )
    return False


def _words(unit: Unit) -> Sequence[Word]:
    return unit.words if isinstance(unit, Phrase) else [unit]


def _phrases(part: str, units: Sequence[Unit]) -> list[Phrase]:
    marked = (units[int(n)] for n in re.findall(r"#(\d+)", part))
    return [unit for unit in marked if isinstance(unit, Phrase)]


def _predicates(part: str, units: Sequence[Unit]) -> list[Phrase]:
    """What is "a type of botnet" is a botnet; what is "an enemy of botnets" is not."""
    first, *others = _phrases(part, units)
    if " of " not in part:
        return [first, *others]
    return others if stem(first.words[-1].text.lower()) in _KINDS_OF else [first]


def _attachment(parts: dict[str, str], units: Sequence[Unit]) -> Phrase:
    """The phrase that a list belongs to: the nearest, unless a comma reaches past it."""
    chain = _phrases(parts["parent"], units)
    if re.search(_EXCEPT, parts["parent"]):
        return chain[0]
    likely = [p for p in chain if p.plural or p.core[-1].term] or chain
    if parts.get("comma") and re.search(r" (?:in|among|on|for) ", parts["parent"]):
        return next((p for p in likely if p.core[-1].term), likely[0])
    return likely[-1]


def _kinds_in_list(
    items: list[Phrase], found: re.Match[str], units: Sequence[Unit]
) -> list[Phrase]:
    """Leave out the items that are no examples of the class."""
    if items and re.match(
        r"(?:, )?(?:such as|like|including) ", found.string[found.end("child") :]
    ):
        items = items[:-1]  # in "A, such as B, and C, such as D", C opens a list of its own
    if len(items) > 2 and all(_is_capitalised(item) for item in items[-2:]):
        items = list(filter(_is_capitalised, items))  # a common noun ahead of names stands apart
    definite = {
        id(phrase) for phrase in _phrases(" ".join(_DEFINITE.findall(found["child"])), units)
    }
    # "Including two deaths" counts things, and "including the author" points at one.
    return [
        item
        for item in items
        if item.words[0].tag != "CD" and (id(item) not in definite or _is_capitalised(item))
    ]


def _is_capitalised(phrase: Phrase) -> bool:
    return any(not word.text.islower() for word in phrase.words)


def _without_next_clause(
    children: list[Phrase], found: re.Match[str], units: Sequence[Unit]
) -> list[Phrase]:
    """In "Like worms such as A, B spreads fast", the last phrase is the next clause's subject."""
    following = units[found.string.count(" ", 0, found.end()) :][:1]
    has_verb = any(isinstance(u, Word) and u.tag in ("VBZ", "VBD", "VBP", "MD") for u in following)
    bare_comma = re.search(rf", {_ITEM}$", found["child"])
    return children[:-1] if has_verb and bare_comma else children
