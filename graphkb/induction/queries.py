"""The web queries of section 4.2.1, for the terms that most need evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from graphkb.induction.ledger import Ledger
from graphkb.language.spelling import head_index, with_s
from graphkb.model import Pair
from graphkb.model.settings import Settings
from graphkb.results import Edge, Tree

_CANDIDATES = 2
_WELL_ATTESTED = 2  # votes for an edge
# SearXNG takes a word that begins with one of these for a command, such as a change of engine.
_COMMAND = re.compile(r"(?<!\S)[!?:<]+")


class Query(NamedTuple):
    text: str
    terms: tuple[str, ...]  # those that it names


class Questioner:
    """`scores` rank the claims. `verb` gives the present tense of a word, if it is a verb."""

    def __init__(
        self,
        ledger: Ledger,
        scores: Mapping[Pair, float],
        settings: Settings,
        verb: Callable[[str], str | None],
    ) -> None:
        self._ledger, self._settings, self._verb = ledger, settings, verb
        self._name = {entry.id: entry.name for entry in ledger.entries}
        self._id = {name: term for term, name in self._name.items()}
        self._ranked: dict[str, list[str]] = defaultdict(list)
        for child, parent in sorted(scores, key=lambda pair: (-scores[pair], pair)):
            if parent in self._name and not ledger.claims[child, parent].veto:
                self._ranked[child].append(parent)

    def queries(self, tree: Tree) -> Iterator[Query]:
        """Unplaced terms come first, then the least sure edges, and among equals the heaviest."""
        edges = [*tree.edges, *self._left_out(tree)]
        order = sorted(edges, key=lambda e: (round(e.confidence or 0, 1), -e.weight, e.child))
        for edge in filter(self._is_in_need, order):
            child, own = self._id[edge.child], self._id.get(edge.parent or "")
            likely = filter(None, (own, *self._ranked[child], self._ledger.root))
            parents = list(dict.fromkeys(likely))[:_CANDIDATES]
            if self._settings.uses("patterns"):
                yield from self._lsp(edge.child, [self._name[parent] for parent in parents])
            if self._settings.uses("context"):
                yield from self._scs(child, parents[0])

    def _left_out(self, tree: Tree) -> Iterator[Edge]:
        """The paper's method shows no term as unplaced: one with no evidence is simply missing."""
        shown = {tree.top, *(edge.child for edge in tree.edges)}
        for term, name in self._name.items() if self._settings.method == "paper" else ():
            if name not in shown and (documents := self._ledger.profiles[term].documents):
                yield Edge(tree.as_of, name, None, documents, None, "unplaced", None)

    def _is_in_need(self, edge: Edge) -> bool:
        child, parent = self._id.get(edge.child), self._id.get(edge.parent or "")
        if not child or child in self._ledger.pins or edge.basis == "starting taxonomy":
            return False
        claim = self._ledger.claims.get((child, parent or ""))
        return not claim or claim.tally.all_votes < _WELL_ATTESTED

    def _lsp(self, child: str, parents: list[str]) -> Iterator[Query]:
        """The open question, each candidate, and the reverse that equation 2 divides by."""
        yield _query("{} is a", child)
        for parent in parents:
            yield _query(f"{{}} is {_article(parent)} {{}}", child, parent)
        yield _query("{} such as {}", parents[0], child, plural=True)
        if parents[0] != self._name[self._ledger.root]:
            yield _query(f"{{}} is {_article(child)} {{}}", parents[0], child)

    def _scs(self, child: str, parent: str) -> Iterator[Query]:
        """Each with the verb that most often follows both, or else either."""
        links = (self._ledger.profiles[term].links for term in (child, parent))
        own, above = (
            Counter({k[1:]: n for k, n in found.items() if k[0] == "+"}) for found in links
        )
        verbs = (own & above) or (own + above)
        ranked = sorted(verbs, key=lambda verb: (-verbs[verb], verb))
        if written := next(filter(None, map(self._verb, ranked)), None):
            yield from (_query(f"{{}} {written}", self._name[term]) for term in (child, parent))


def _query(pattern: str, *terms: str, plural: bool = False) -> Query:
    words = [" ".join(_COMMAND.sub(" ", re.sub('["“”]', " ", term)).split()) for term in terms]
    if plural:
        words[0] = _plural(words[0])
    return Query(f'"{pattern.format(*words)}"', terms)


def _article(term: str) -> str:
    return "an" if term[0].lower() in "aeiou" else "a"


def _plural(term: str) -> str:
    key = term.split()
    at = head_index(tuple(word.lower() for word in key))
    if key and not re.search(r"(?:ware|ing|ics|[^su]s)$", key[at]):
        key[at] = with_s(key[at])
    return " ".join(key)
