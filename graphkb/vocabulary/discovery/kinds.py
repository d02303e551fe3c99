"""Decides which stated phrases are kinds of the root, and which other classes the domain has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from graphkb.language.lexicon import Lexicon
from graphkb.vocabulary.discovery.stated import Said
from graphkb.vocabulary.discovery.wording import Stems, stems

_ROUNDS = 4
_SHARE = 0.35  # of what is said of a common noun, that must put it below the root
_ATTESTED = 0.01  # votes for each document with the phrase; a very common word collects slips
_OTHER_CLASSES, _THEIR_CHILDREN = 5, 10


class Kinds:
    """`classes` are the root and those of its kinds that are sure enough to have kinds.

    `usage` gives the number of documents that hold a phrase, once that is known.
    """

    def __init__(
        self,
        root: str,
        said: Said,
        lexicon: Lexicon,
        documents: int,
        usage: Callable[[Stems], int] = lambda key: 0,
    ) -> None:
        self._usage = usage
        self._root, self._said, self._lexicon = stems(root), said, lexicon
        # In a large corpus anything is said once, by a slip or a misreading.
        self.enough = 1 if documents < 200 else 2 if documents < 20_000 else 3
        self.by_wordnet = self._wordnet_kinds(root)
        self.classes = {self._root}
        self._above = {self._root[n:] for n in range(1, len(self._root))} | {
            parent
            for parent in said.votes.get(self._root, {})
            if said.in_lists[self._root, parent]
            >= max(self.enough, 2 * said.under(parent, [self._root]) / 3)
        }
        direct = said.children.get(self._root, set())
        coined = [c for c in direct if said.is_name(c) and not c[0].isupper() and len(c) == 1]
        # Whether the root's kinds go by names, as malware does and diseases do not.
        self.has_named_members = 4 * len(coined) > len(direct) and not self.by_wordnet
        self.stated: set[Stems] = set()
        for _ in range(_ROUNDS):
            self._grow()

    def is_class(self, key: Stems) -> bool:
        """A class, or a phrase that ends in one."""
        return any(key[n:] in self.classes for n in range(len(key)))

    def votes(self, child: Stems) -> int:
        return self._said.under(child, filter(self.is_class, self._said.votes.get(child, {})))

    def _grow(self) -> None:
        said = self._said
        below = {child for p in said.children if self.is_class(p) for child in said.children[p]}
        fresh = below - self.stated - self._above - {self._root}
        self.stated |= {child for child in fresh if self._is_kind(child)}
        self.classes |= {kind for kind in self.stated if self._has_kinds(kind)}

    def _is_kind(self, child: Stems) -> bool:
        """Enough documents must say so, and no class outside the root may have a better claim."""
        said, votes = self._said, self.votes(child)
        if child in self.by_wordnet or self._shares_members(child):
            return True
        if votes < _ATTESTED * self._usage(child):
            return False
        outside = [
            p for p in said.votes[child] if not self.is_class(p) and p[-1:] not in self._above
        ]
        if said.is_name(child) and len(said.spelling(child)) > 3:
            rival = max((len(said.votes[child][parent]) for parent in outside), default=0)
            coined = len(child) == 1 and not self._lexicon.parts_of_speech(child[0].lower())
            coined = coined and self.has_named_members
            return votes >= max(rival, self.enough - coined, 1, said.appearances[child] / 8)
        if self.by_wordnet and self._lexicon.noun_senses(said.spelling(child)):
            votes -= said.under(child, outside) + 1  # WordNet files it elsewhere
        general = said.under(child, self._above)
        return votes >= max(self.enough, _SHARE * (said.appearances[child] - general))

    def _shares_members(self, child: Stems) -> bool:
        """A class whose members are also called the root: what is a botnet is called malware."""
        members = list(filter(self._said.is_name, self._said.defined.get(child, ())))
        shared = sum(bool(self._said.under(member, [self._root])) for member in members)
        likely = self.has_named_members and shared >= max(3, len(members) / 8)
        votes = self.votes(child)
        return likely and votes >= self.enough and votes + shared >= _ATTESTED * self._usage(child)

    def _has_kinds(self, kind: Stems) -> bool:
        """Lists are often misread as examples of a thing. That something "is a" thing is not."""
        said = self._said
        if self._shares_members(kind):
            return True
        sure = self.votes(kind) >= max(2 * self.enough - 1, said.appearances[kind] / 2)
        return sure and len(said.defined.get(kind, ())) >= self.enough**2 and not said.is_name(kind)

    def _wordnet_kinds(self, root: str) -> dict[Stems, tuple[str, str]]:
        """WordNet's kinds of the root, if the corpus means the root in one of WordNet's senses.

        A neighbouring branch counts too where the corpus files its members under the root, as it
        does with infections and diseases.
        """
        said, lexicon = self._said, self._lexicon
        children = [c for c in said.children.get(self._root, ()) if self._mostly_under_the_root(c)]
        senses = [s for child in children for s in lexicon.noun_senses(said.spelling(child))[:1]]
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

    def _mostly_under_the_root(self, child: Stems) -> bool:
        return 5 * self._said.under(child, [self._root]) >= self._said.appearances[child]

    def heads(self) -> set[str]:
        """The words that a survey should look for: the root's side, and its likely rivals."""
        said = self._said
        rivals = [key for key in said.defined if self.is_rival(key)] * self.has_named_members
        keys = (*self.classes, *self.by_wordnet, *self.stated, *rivals)
        return {key[-1] if len(key[-1]) > 1 else key[max(0, len(key) - 2)] for key in keys}

    def is_rival(self, key: Stems) -> bool:
        """A class of named things that is neither below the root nor above it."""
        named = sum(map(self._said.is_name, self._said.defined.get(key, ())))
        return named >= 5 and not self.is_class(key) and key not in self._above

    def other_classes(self, taken: Iterable[Stems]) -> dict[Stems, list[Stems]]:
        """The best attested classes outside the root, each with the members most sure to be its."""
        said, taken = self._said, {*taken, *self._above, self._root}
        members: dict[Stems, list[Stems]] = defaultdict(list)
        for child in sorted(said.votes.keys() - taken):
            votes = {p: len(v) for p, v in said.votes[child].items() if p[-1] != child[-1]}
            best = max(sorted(votes), key=lambda p: (votes[p], -len(p)), default=None)
            if best and votes[best] >= max(2 * self.enough - 1, said.appearances[child] / 2):
                members[best].append(child)
        fit = [
            p for p in members if p not in taken and not self.is_class(p) and not said.is_name(p)
        ]
        fit = [p for p in fit if len(members[p]) >= 3 * self.enough - 1]
        return {
            p: sorted(members[p], key=lambda c: (-len(said.votes[c][p]), c))[:_THEIR_CHILDREN]
            for p in sorted(fit, key=lambda p: (-len(members[p]), p))[:_OTHER_CLASSES]
        }
