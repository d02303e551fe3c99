"""Folds the variants of a term into one, under the name that people use."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set

from graphkb.language.lexicon import Lexicon
from graphkb.language.spelling import is_acronym
from graphkb.model import Lead
from graphkb.vocabulary.discovery.leads import ACRONYM, ALIAS
from graphkb.vocabulary.discovery.wording import Stems, is_name_word, stems

_CONTESTS = 0.25  # of an alias's uses, that make a second owner's claim to it serious


class OtherNames:
    """The acronyms and aliases that the documents give, each with those it is given to."""

    def __init__(self, documents: Sequence[Sequence[Lead]]) -> None:
        self.owners: dict[str, Counter[Stems]] = defaultdict(Counter)
        self.spellings: dict[Stems, Counter[str]] = defaultdict(Counter)
        self.abbreviated: Counter[Stems] = Counter()
        for name, other, pattern in (lead for leads in documents for lead in leads):
            if pattern in (ACRONYM, ALIAS):
                self.owners[other][stems(name)] += 1
                self.spellings[stems(name)][name] += 1
                self.abbreviated[stems(name)] += pattern == ACRONYM

    def serious_owners(self, alias: str) -> list[Stems]:
        owners = self.owners[alias]
        return sorted(key for key, count in owners.items() if count >= _CONTESTS * owners.total())


def usual_spelling(spellings: Mapping[str, int], words: Counter[str], lexicon: Lexicon) -> str:
    """In the singular, and without the capitals that only a title or a sentence's start gave it."""
    counts: Counter[str] = Counter()
    for spelling, count in spellings.items():
        counts[_singular(spelling, words, lexicon)] += count
    common = {spelling: n for spelling, n in counts.items() if n >= counts.total() / 5} or counts
    return min(common, key=lambda s: (sum(map(is_name_word, s.split())), -counts[s], s))


def _singular(spelling: str, words: Counter[str], lexicon: Lexicon) -> str:
    *front, head = spelling.split()
    if head.endswith("s") and 10 * words[head[:-1]] > words[head]:
        return spelling[:-1]
    return " ".join([*front, lexicon.singular(head) if head.islower() else head])


def fold_variants(
    names: Mapping[Stems, str], usage: Mapping[Stems, int], other: OtherNames,
    synonyms: Mapping[Stems, str], keep: Set[Stems], is_fit: Callable[[str, Stems], bool],
) -> dict[Stems, tuple[str, ...]]:  # fmt: skip
    """Each term that remains, with its aliases. An alias with two owners merges nothing.

    `synonyms` gives WordNet's synsets. Terms in `keep` never give way to another.
    """
    groups = {key: {key} for key in names}
    aliases: dict[Stems, set[str]] = defaultdict(set)
    first_of: dict[str, Stems] = {}

    def join(one: Stems, another: Stems) -> None:
        both = groups[one] | groups[another]
        if len(both & keep) < 2:
            groups.update(dict.fromkeys(both, both))

    for key in sorted(names.keys() & synonyms.keys()):
        join(key, first_of.setdefault(synonyms[key], key))
    ambiguous = set()
    for alias in sorted(other.owners):
        owners = other.serious_owners(alias)
        for owner in (key for key in owners if key in names and is_fit(alias, key)):
            aliases[owner].add(alias)
            if len(owners) > 1:
                ambiguous.add(stems(alias))
            elif stems(alias) in names:
                join(owner, stems(alias))

    def standing(key: Stems) -> tuple[bool, float, Stems]:
        return key in keep, usage.get(key, 0) / (3 if is_acronym(names[key]) else 1), key

    folded = {}
    for key in sorted(names.keys() - (ambiguous - keep)):
        if key == max(groups[key], key=standing):
            spellings = {s for member in groups[key] for s in (names[member], *aliases[member])}
            folded[key] = tuple(sorted(s for s in spellings if stems(s) != key))
    return folded
