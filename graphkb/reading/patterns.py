"""Lexical-syntactic patterns (LSP): the ways in which a sentence says that X is a Y.

A sentence is written out with a numbered mark, such as `#3`, for each noun phrase, and the
patterns are regular expressions over that line. They relate phrases and know nothing of terms.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from graphkb.language.spelling import stem
from graphkb.language.words import Word
from graphkb.reading.phrases import Phrase, Unit, group

_DET = r"(?:(?:an?|the|this|that|these|those|its|their|our|some|many|several|various|most) ){0,2}"
_NP = r"#\d+ "
_ITEM = rf"{_DET}{_NP}"
_AND = r"(?:, )?(?:and|or|nor|&|/|and/or|as well as) (?:even |also )?"
_LIST = rf"{_ITEM}(?:(?:{_AND}|, ){_ITEM})*"
# Its items may go on with "of", which `_bridges` then makes a condition of the later ones.
_LONG_ITEM = rf"{_ITEM}(?:of {_ITEM})?"
_EXAMPLES = rf"{_LONG_ITEM}(?:(?:{_AND}|, ){_LONG_ITEM})*"
_EXCEPT = r"other than|rather than|except(?: for)?|besides|apart from|unlike"
# A class with up to two prepositional phrases, any of which a list may belong to.
_CLASS = rf"{_NP}(?:(?:, )?(?:of|in|for|on|with|from|among|{_EXCEPT}) (?:other )?{_ITEM}){{0,2}}"
ADVERBS = (
    r"(?:(?:\w+ly|not|n't|never|no longer|no more|once more|at once|also|still|now|just|once|often"
    r"|always|indeed|in fact|itself|perhaps|maybe|already|then|today|yet|both|neither|long|soon"
    r"|again) ){0,3}"
)
_AUXILIARY = r"(?:has|have|had|will|wo|would|may|might|could|can|ca|should|must|used to) "
REGARDED = (
    r"(?:(?:(?:considered|deemed|believed|thought|said|known|found|reported|suspected|alleged"
    r"|expected|likely|unlikely|going|set|shown) to (?:be|become)|considered(?: as)?"
    r"|(?:re)?classified as|(?:regarded|described|recogni[sz]ed|identified|listed|defined|seen"
    r"|categori[sz]ed|designated|viewed|treated) as) )?"
)
_BE = (
    rf"{ADVERBS}(?:{_AUXILIARY}{ADVERBS})?"
    r"(?:(?:appears?|seems?|continues?|ceased|turned out) to )?"
    rf"(?:is|are|was|were|be|been|remains?|remained|bec[ao]mes?) {ADVERBS}{REGARDED}"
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
        ("is a", rf"^(?P<link>is|was) {_DET}(?P<child>{_NP}){ADVERBS}(?P<article>{_A})"
                 rf"(?P<parent>{_PREDICATE})"),
        ("is a", rf"(?P<child>{_NP})(?P<link>{ADVERBS}belongs? to (?P<article>an? |the ))"
                 rf"(?P<parent>{_PREDICATE})"),
        ("such as", rf"(?P<parent>{_CLASS})(?P<comma>[,(–—-] )?(?P<link>{_SUCH_AS}) (?:[,:] )?"
                    rf"(?P<child>{_EXAMPLES})"),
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
    bridges: tuple[int, ...]  # the offsets of prepositions that must be inside a term
    preferred: list[Phrase]  # the first of these that is a term would be the parent instead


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
    children = _phrases(re.sub(rf"of {_ITEM}", "", parts["child"]), units)
    ahead = units[: found.string.count(" ", 0, found.start())]
    if name in ("such as", "called"):
        likely, others = _attachment(parts, units, of_one=name == "called")
        parents = [likely]
        children = _without_next_clause(children, found, units)
    else:
        parents, others = _predicates(parts["parent"], units), []
    if name in ("such as", "and other"):
        children = _kinds_in_list(children, found, units)
    if _holds(name, found, units, parents[0]):
        before = " ".join(w.text.lower() for u in ahead for w in _words(u))
        for child in children:
            bridges = _bridges(name, found, units, child)
            for parent in parents:
                yield Match(name, child, parent, before, parts.get("link", ""), bridges, others)


def _bridges(
    name: str, found: re.Match[str], units: Sequence[Unit], child: Phrase
) -> tuple[int, ...]:
    """In "the author of X is a spy" X is not the subject, unless "author of X" is one term."""
    start = found.string.count(" ", 0, found.start("child"))
    if name == "is a" and "which" not in found["link"]:
        return _preposition_before(units[:start])
    ahead = takewhile(lambda unit: unit is not child, units[start:])
    return tuple(u.start for u in ahead if isinstance(u, Word) and u.text == "of")


def _holds(name: str, found: re.Match[str], units: Sequence[Unit], parent: Phrase) -> bool:
    """Rule out what only looks like the pattern."""
    ahead = units[: found.string.count(" ", 0, found.start())]
    link, article = (found.groupdict().get(part) or "" for part in ("link", "article"))
    following = found.string[found.end() :]
    if name == "is a":
        # "Worms can be classified as A, B or C" divides a class.
        divides = not article and link.endswith("as ") and re.match(rf"(?:, |or ){_NP}", following)
        return not (divides or following.startswith("'s"))
    if name == "appositive":
        in_a_list = re.match(rf"(?:, {_ITEM})*(?:, )?(?:and|or) (?:an?|the) ", following)
        in_a_list = in_a_list or re.search(rf"{_NP}, {_DET}$", found.string[: found.start()])
        new_clause = re.match(r"(?:is|are|was|were|has|have|had|will|can|may|also|'s) ", following)
        opens = not ahead or (len(ahead) == 1 and isinstance(ahead[0], Word))
        closed = re.match(r"[,.)]|$|that|which", following)
        return not (in_a_list or new_clause) and bool(article != "the " or opens or closed)
    if link == "includes":  # one thing that something includes is a part of it
        return found["child"].count("#") > 1
    if link == "like" and not found["comma"]:
        return _has_another_verb(found)
    return link not in ("(", ":") or _is_generic(parent, units)


def _has_another_verb(found: re.Match[str]) -> bool:
    """Nothing else in "children like wombles" can be the verb, so there "like" is."""
    rest = found.string[: found.start()] + found.string[found.end() :]
    return bool(re.sub(rf"{_DET}|\W", "", rest))


def _preposition_before(ahead: Sequence[Unit]) -> tuple[int, ...]:
    for unit in reversed(ahead):
        if isinstance(unit, Phrase):
            break
        if unit.tag not in ("DT", "PRP$"):
            governs = unit.tag in ("IN", "TO", "VBG", "POS")
            return (unit.start,) * (governs and unit.text.lower() not in _SUBORDINATORS)
    return ()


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


def _attachment(
    parts: dict[str, str], units: Sequence[Unit], *, of_one: bool
) -> tuple[Phrase, list[Phrase]]:
    """The phrase that a list belongs to, and those that would go before it if they were terms.

    It is the nearest plural, unless a comma reaches past that.
    """
    chain = _phrases(parts["parent"], units)
    if re.search(_EXCEPT, parts["parent"]):
        return chain[0], []
    reaches = parts.get("comma") and re.search(r" (?:in|among|on|for) ", parts["parent"])
    chain = chain if reaches else chain[::-1]
    likely = next((phrase for phrase in chain if of_one or phrase.plural), chain[0])
    return likely, chain if reaches else chain[: chain.index(likely)]


def _is_generic(phrase: Phrase, units: Sequence[Unit]) -> bool:
    """A plural, or a common noun with no article: "worms", "malware"."""
    before = next((a for a, b in pairwise(units) if b is phrase), None)
    particular = isinstance(before, Word) and before.text.lower() in ("a", "an", "the", "this")
    return phrase.plural or not (particular or phrase.words[-1].tag == "NNP")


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
