"""Search rules that run one way: a class finds its kinds, and a kind does not find its class."""

import json
import re
from collections import defaultdict

from graphkb.output.exports.labels import distinct_labels
from graphkb.output.terminal import printable
from graphkb.store.snapshot import Snapshot
from graphkb.vocabulary.linking import Links

# What Lucene's SolrSynonymParser reads as syntax. It drops a backslash before any character.
_SYNTAX = re.compile(r"[\\,]|=(?=>)|^#")
# What the standard tokenizer keeps, and the signs that tell names apart although it drops them.
_WORD = re.compile(r"\w+(?:['’.]\w+)*")
_SIGN = re.compile(r"[+#*]|(?<!\w)\.\w")
_STOP_WORDS = frozenset(  # Lucene's, for English
    "a an and are as at be but by for if in into is it no not of on or such that the their then "
    "there these they this to was will with".split()
)


def solr(snapshot: Snapshot) -> str:
    heading = f"# {snapshot.name} as of {snapshot.as_of}. Apply these rules at query time."
    return "\n".join([heading, *_rules(snapshot).values()]) + "\n"


def elasticsearch(snapshot: Snapshot) -> str:
    """The body of `PUT _synonyms/NAME`."""
    rules = [{"id": id, "synonyms": rule} for id, rule in _rules(snapshot).items()]
    return json.dumps({"synonyms_set": rules}, ensure_ascii=False, indent=2) + "\n"


def _rules(snapshot: Snapshot) -> dict[str, str]:
    """By term id. A rule replaces the query, so its right side repeats its left.

    To an engine, C, C++ and C# are one word. None of them may set off a rule, and only a class that
    holds them all may find them.
    """
    labels = distinct_labels(snapshot)
    meanings = defaultdict(set)
    for term in snapshot.current:
        for spelling in labels[term.id].spellings:
            meanings[_words(spelling)].add(term.name)
    # Each phrase as it is written in a rule, with the terms that the engine takes it for.
    read = {
        t.name: [(_escaped(p), meanings[_words(p)]) for p in _phrases(labels[t.id].spellings)]
        for t in snapshot.current
    }
    rules = {}
    for name, kinds in _with_kinds(snapshot).items():
        left = [p for p, meant in read[name] if len(meant) == 1 and not _SIGN.search(p)]
        within = set(kinds)
        right = [phrase for kind in kinds for phrase, meant in read[kind] if meant <= within]
        if left and len(right) > 1:
            rules[snapshot.ids[name]] = f"{', '.join(left)} => {', '.join(right)}"
    return rules


def _with_kinds(snapshot: Snapshot) -> dict[str, list[str]]:
    """Each term and every level below it, since rules are not applied to each other's results."""
    links = Links((term.name, parent) for term in snapshot.current for parent in term.parents)
    found = {term.name: [term.name] for term in snapshot.current}
    for name in found:
        for above in links.above(name):
            found[above].append(name)
    return found


def _phrases(spellings: tuple[str, ...]) -> list[str]:
    """One phrase of which the analyzer leaves nothing, such as "IT", would fail the whole file."""
    wordy = (s for s in spellings if any(map(str.isalnum, s)))
    return [" ".join(printable(s).split()) for s in wordy if not _STOP_WORDS.issuperset(_words(s))]


def _words(phrase: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(phrase.casefold()))


def _escaped(phrase: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", phrase)
