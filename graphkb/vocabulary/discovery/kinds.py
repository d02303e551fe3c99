"""Decides which stated phrases are kinds of the root, and which other classes the domain has."""

from collections import Counter
from collections.abc import Iterable

from graphkb.language.lexicon import Lexicon
from graphkb.language.wordnet import Address
from graphkb.vocabulary.discovery.counting import CLASSES, CLASSES_OF_NAMES
from graphkb.vocabulary.discovery.stated import Said
from graphkb.vocabulary.discovery.wording import Stems, stems

_ROUNDS = 4
_SHARE = 0.35  # of what is said of a common noun, that must put it below the root
_ATTESTED = 0.01  # votes for each document with the word; a very common one collects slips
_FEW, _MANY = 60, 4000  # phrases that are said to be kinds of the root
_RIVALS, _LIKELY_CLASSES, _OTHER_CLASSES, _THEIR_CHILDREN = 15, 30, 5, 10


class Kinds:
    """`classes` are the root and those of its kinds that are sure enough to have kinds."""

    def __init__(self, root: str, said: Said, lexicon: Lexicon) -> None:
        self._root, self._said, self._lexicon = stems(root), said, lexicon
        top = said[self._root]
        said.expect([*top.children, *top.parents])
        # Among many rivals for the root, anything is said once, by a slip or a misreading.
        self.enough = 1 + (len(top.children) >= _FEW) + (len(top.children) >= _MANY)
        self.by_wordnet = self._wordnet_kinds(root)
        self.classes = {self._root}
        self._above = {self._root[n:] for n in range(1, len(self._root))} | {
            parent
            for parent, lists in top.listed_under.items()
            if lists >= max(self.enough, 2 * top.children.get(parent, 0) / 3)
        }
        coined = [c for c in top.children if said[c].is_name and not c[0].isupper() and len(c) == 1]
        # Whether the root's kinds go by names, as malware does and diseases do not.
        self.has_named_members = 4 * len(coined) > len(top.children) and not self.by_wordnet
        self.stated: set[Stems] = set()
        for _ in range(_ROUNDS):
            if not self._grow():
                break
        leading = said.leading(CLASSES_OF_NAMES, _RIVALS if self.has_named_members else 0)
        said.expect(leading)
        # Classes of named things that are neither below the root nor above it.
        self.rivals = {
            key
            for key in leading
            if len(said[key].defined) >= 5 and not self.is_class(key) and key not in self._above
        }

    def is_class(self, key: Stems) -> bool:
        """A class, or a phrase that ends in one."""
        return any(key[n:] in self.classes for n in range(len(key)))

    def votes(self, child: Stems) -> int:
        stated = self._said[child]
        return stated.under(filter(self.is_class, stated.parents))

    def _grow(self) -> bool:
        """Whether there are new classes."""
        said, before = self._said, len(self.classes)
        below = {child for parent in self.classes for child in said[parent].children}
        fresh = below - self.stated - self._above - {self._root}
        said.expect(fresh)
        said.expect(
            (m for c in fresh if self._may_share_members(c) for m in said[c].defined),
            (said[child].spelling for child in fresh),
        )
        self.stated |= {child for child in fresh if self._is_kind(child)}
        self.classes |= {kind for kind in self.stated if self._has_kinds(kind)}
        return len(self.classes) > before

    def _usage(self, key: Stems) -> int:
        """Of a single word. A longer phrase is too particular to collect slips."""
        spellings = self._said[key].spellings if len(key) == 1 else ()
        return max(map(self._said.written, spellings), default=0)

    def _is_kind(self, child: Stems) -> bool:
        """Enough documents must say so, and no class outside the root may have a better claim."""
        stated, votes = self._said[child], self.votes(child)
        if child in self.by_wordnet or self._shares_members(child):
            return True
        if votes < _ATTESTED * self._usage(child):
            return False
        outside = [p for p in stated.parents if not self.is_class(p) and p[-1:] not in self._above]
        if stated.is_name and len(stated.spelling) > 3:
            rival = max((stated.parents[parent] for parent in outside), default=0)
            coined = len(child) == 1 and not self._lexicon.knows(child[0].lower())
            coined = coined and self.has_named_members
            return votes >= max(rival, self.enough - coined, 1, stated.appearances / 8)
        if self.by_wordnet and self._lexicon.noun_senses(stated.spelling):
            votes -= stated.under(outside) + 1  # WordNet files it elsewhere
        return votes >= max(self.enough, _SHARE * (stated.appearances - stated.under(self._above)))

    def _may_share_members(self, child: Stems) -> bool:
        enough = len(self._said[child].defined) >= 3 and self.votes(child) >= self.enough
        return enough and self.has_named_members

    def _shares_members(self, child: Stems) -> bool:
        """A class whose members are also called the root: what is a botnet is called malware."""
        if not self._may_share_members(child):
            return False
        members = [self._said[m] for m in self._said[child].defined if self._said[m].is_name]
        shared = sum(self._root in member.parents for member in members)
        attested = self.votes(child) + shared >= _ATTESTED * self._usage(child)
        return attested and shared >= max(3, len(members) / 8)

    def _has_kinds(self, kind: Stems) -> bool:
        """Lists are often misread as examples of a thing. That something "is a" thing is not."""
        stated = self._said[kind]
        if self._shares_members(kind):
            return True
        if len(stated.defined) < self.enough**2 or stated.is_name:
            return False
        return self.votes(kind) >= max(2 * self.enough - 1, stated.appearances / 2)

    def _wordnet_kinds(self, root: str) -> dict[Stems, tuple[str, Address]]:
        """WordNet's kinds of the root, if the corpus means the root in one of WordNet's senses.

        A neighbouring branch counts too where the corpus files its members under the root, as it
        does with infections and diseases.
        """
        said, lexicon = self._said, self._lexicon
        children = [c for c, n in said[self._root].children.items() if 5 * n >= said[c].appearances]
        senses = [s for child in children for s in lexicon.noun_senses(said[child].spelling)[:1]]
        above = Counter(synset for sense in senses for synset in lexicon.hypernyms(sense))
        for sense in lexicon.noun_senses(root):
            if above[sense] >= max(min(3, self.enough + 1), len(senses) / 4):
                near = {s for s, steps in lexicon.hypernyms(sense).items() if steps <= 2}
                kin = [s for s, n in above.items() if n >= 3 and s not in lexicon.hypernyms(sense)]
                kin = [s for s in kin if any(lexicon.hypernyms(s).get(k) == 1 for k in near)]
                names = (
                    item for s in sorted({sense, *kin}) for item in lexicon.names_below(s).items()
                )
                return {stems(name): (name, synset) for name, synset in names}
        return {}

    def heads(self) -> set[str]:
        """The words whose phrases are worth counting: the root's side, and its likely rivals."""
        shared = Counter(key[-1] for key in self.stated if len(key) > 1)
        common = ((head,) for head, kinds in shared.items() if kinds >= 3)
        keys = (*self.classes, *self.by_wordnet, *common, *self.rivals)
        return {key[-1] if len(key[-1]) > 1 else key[max(0, len(key) - 2)] for key in keys}

    def other_classes(self, taken: Iterable[Stems]) -> dict[Stems, list[Stems]]:
        """The best attested classes outside the root, each with the members most sure to be its."""
        said, taken, least = self._said, {*taken, *self._above, self._root}, 2 * self.enough - 1
        leading = said.leading(CLASSES, _LIKELY_CLASSES)
        said.expect(leading)
        likely = {
            p: {c: n for c, n in said[p].children_on_topic.items() if n >= least and c not in taken}
            for p in leading
            if p not in taken and not self.is_class(p) and not said[p].is_name
        }
        said.expect(child for children in likely.values() for child in children)
        members = {p: [c for c in found if self._best_class(c) == p] for p, found in likely.items()}
        fit = [
            p
            for p, found in members.items()
            if len(found) >= 3 * self.enough - 1
            and sum(likely[p][c] for c in found) >= 4 * _ATTESTED * self._usage(p)
        ]
        return {
            p: sorted(members[p], key=lambda c: (-likely[p][c], c))[:_THEIR_CHILDREN]
            for p in sorted(fit, key=lambda p: (-len(members[p]), p))[:_OTHER_CLASSES]
        }

    def _best_class(self, child: Stems) -> Stems | None:
        stated = self._said[child]
        votes = {p: count for p, count in stated.parents.items() if p[-1] != child[-1]}
        best = max(sorted(votes), key=lambda p: (votes[p], -len(p)), default=None)
        return best if best and 2 * votes[best] >= stated.appearances else None
