"""Folds the variants of a term into one, under the name that people use."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Set

from graphkb.language.lexicon import Lexicon
from graphkb.language.spelling import is_acronym
from graphkb.vocabulary.discovery.stated import Said
from graphkb.vocabulary.discovery.wording import Stems, is_name_word, stems


def usual_spelling(spellings: Mapping[str, int], said: Said, lexicon: Lexicon) -> str:
    """In the singular, and without the capitals that only a title or a sentence's start gave it."""
    counts: Counter[str] = Counter()
    for spelling, count in spellings.items():
        counts[_singular(spelling, said, lexicon)] += count
    common = {spelling: n for spelling, n in counts.items() if n >= counts.total() / 5} or counts
    return min(common, key=lambda s: (sum(map(is_name_word, s.split())), -counts[s], s))


def _singular(spelling: str, said: Said, lexicon: Lexicon) -> str:
    *front, head = spelling.split()
    if head.endswith("s") and 10 * said.written(head[:-1]) > said.written(head):
        return spelling[:-1]
    return " ".join([*front, lexicon.singular(head) if head.islower() else head])


def fold_variants(
    names: Mapping[Stems, str], usage: Mapping[Stems, int], said: Said,
    synonyms: Mapping[Stems, Hashable], keep: Set[Stems], is_fit: Callable[[str, Stems], bool],
) -> dict[Stems, tuple[str, ...]]:  # fmt: skip
    """Each term that remains, with its aliases. An alias with two owners merges nothing.

    `synonyms` labels those that mean the same. Terms in `keep` never give way to another.
    """
    groups = {key: {key} for key in names}
    aliases: dict[Stems, set[str]] = defaultdict(set)
    first_of: dict[Hashable, Stems] = {}

    def join(one: Stems, another: Stems) -> None:
        both = groups[one] | groups[another]
        if len(both & keep) < 2:
            groups.update(dict.fromkeys(both, both))

    for key in sorted(names.keys() & synonyms.keys()):
        join(key, first_of.setdefault(synonyms[key], key))
    ambiguous, given = set(), sorted({alias for key in names for alias in said[key].aliases})
    said.expect(map(stems, given), given)
    for alias in given:
        owners = said[stems(alias)].serious_owners(alias)
        for owner in (key for key in owners if key in names and is_fit(alias, key)):
            if len(owners) > 1 and stems(alias) in names and not is_acronym(alias):
                continue  # it is a term in its own right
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
            own = key, stems(names[key])
            folded[key] = tuple(sorted(s for s in spellings if stems(s) not in own))
    return folded
