"""Finds where a text mentions the listed terms. The longest match wins."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, compress, count, islice
from typing import TYPE_CHECKING, NamedTuple

from graphkb.language.acronyms import definitions
from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import (
    TOKEN,
    Key,
    fold,
    is_acronym,
    key_of,
    key_of_passage,
    key_of_word,
)
from graphkb.model import Entry
from graphkb.model.prose import as_read

if TYPE_CHECKING:
    from graphkb.language.numbered import Numbered
    from graphkb.vocabulary.sieve import Sieve

_JOINERS = frozenset({",", "and", "or", "/"})
_NO_MODIFIER = frozenset({"the", "a", "an", "other", "of", "in", "to", "for", "with", "is", "."})
_LONGEST_LIST = 10  # tokens between a modifier and the head that it shares
_CACHED = 50_000
_WORTH_A_SIEVE = 1_000_000  # characters. Fewer are read sooner than numpy is imported
_WORD = re.compile(r"\S+")


class Mention(NamedTuple):
    start: int
    end: int
    term: str


class _Form(NamedTuple):
    rank: int  # a name beats an alias, and either beats a form derived from one
    term: str
    spelling: str
    cased: bool


class Matcher:
    """It asks WordNet for the terms' `inflections`, unless it is given them."""

    def __init__(
        self, entries: Iterable[Entry], inflections: Mapping[str, Iterable[Key]] | None = None
    ) -> None:
        self.entries = {entry.id: entry for entry in entries}
        self._forms: dict[Key, list[_Form]] = defaultdict(list)
        if inflections is None:
            inflections = inflections_of(self.entries.values())
        for entry in self.entries.values():
            for spelling in _spellings(entry):
                self._add(entry, spelling, inflections.get(spelling, ()))
        self._unfinished = {key[:n] for key in self._forms for n in range(1, len(key))}
        self._prefixes = self._unfinished | self._forms.keys()
        self._firsts, self._read = {key[0] for key in self._forms}, 0
        self._written_as = lru_cache(_CACHED)(self._term_written_as)
        self._heads_of: dict[str, set[str]] = defaultdict(set)  # of two-word terms, by first word
        for key in self._forms:
            if len(key) == 2 and self.common_noun(key):
                self._heads_of[key[0]].add(key[1])
        # Nouns that end a listed term of several words say what sort a thing is in this domain.
        # Discovered terms have no say, or each new one could change what any document states.
        self.heads = {
            key[-1:]
            for key, forms in self._forms.items()
            if len(key) > 1 and key[-1].isalpha()
            if any(self.entries[form.term].origin == "listed" for form in forms)
        }

    def _add(self, entry: Entry, spelling: str, inflections: Iterable[Key]) -> None:
        key, cased = key_of(spelling), spelling in entry.cased
        if not key:
            return
        form = _Form(spelling != entry.name, entry.id, spelling, cased)
        self._forms[key].append(form)
        if _inflects(entry, spelling):
            for variant in inflections:
                self._forms[variant].append(form._replace(rank=form.rank + 2))

    def find(self, text: str, numbered: "Numbered | None" = None) -> list[Mention]:
        """The mentions in a text, in order and without overlap."""
        self._read += len(text)
        sieved = numbered or self._read > _WORTH_A_SIEVE
        spans = self._sieve.spans(numbered or text) if sieved else self._spans(text)
        return self._with_local_acronyms(text, list(self._scan(text, spans)))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        lacks = self._firsts.isdisjoint
        return (word.span() for word in _WORD.finditer(text) if not lacks(key_of_word(word[0])))

    @cached_property
    def _sieve(self) -> "Sieve":
        from graphkb.vocabulary.sieve import Sieve

        return Sieve(self._forms, _JOINERS)

    def common_noun(self, key: Key) -> str | None:
        """The term that these words spell in lower case, if there is just one."""
        forms = [form for form in self._forms.get(key, ()) if not form.cased]
        return _best(forms, " ".join(key)) if forms else None

    def with_gaps(self, key: Key) -> Iterator[str]:
        """The terms made of a phrase's last word, and one or two of those shortly before it."""
        modifiers = (some for size in (1, 2) for some in combinations(key[-7:-1], size))
        return filter(None, (self.common_noun((*some, key[-1])) for some in modifiers))

    def has_split_term(self, sentence: str) -> bool:
        """Whether a two-word term may stand here with other words between its two."""
        words = key_of_passage(sentence)
        return any(
            not self._heads_of[words[at]].isdisjoint(words[at + 2 : at + 6])
            for at in compress(count(), map(self._heads_of.__contains__, words))
        )

    def _scan(self, text: str, spans: Iterable[tuple[int, int]]) -> Iterator[Mention]:
        free = 0
        for start, end in spans:
            at = max(start, free)
            while at < end and (first := TOKEN.search(text, at)) and first.start() < end:
                at = first.end()
                if found := self._longest(text, first):
                    at = free = found.end
                    yield found

    def _longest(self, text: str, first: re.Match[str]) -> Mention | None:
        start, end = first.span()
        words: Key = (fold(first[0]),)
        if words not in self._prefixes or (
            text[start - 1 : start].isalnum() and text[start].isalnum()
        ):
            return None
        if words not in self._unfinished:  # so what follows it has no say
            term = _ends_cleanly(text, start, end) and self._written_as(words, first[0])
            return Mention(start, end, term) if term else None
        tokens, reached, following = TOKEN.finditer(text, end), [(words, end)], ""
        for token in tokens:
            longer = (*reached[-1][0], following := fold(token[0]))
            if longer not in self._prefixes:
                break
            reached.append((longer, token.end()))
        for key, end in reversed(reached):
            whole = key in self._forms and _ends_cleanly(text, start, end)
            if whole and (term := self._written_as(key, text[start:end])):
                return Mention(start, end, term)
        if following not in _JOINERS:
            return None
        key, end = reached[-1]
        ahead = (fold(token[0]) for token in islice(tokens, _LONGEST_LIST))
        term = self._with_shared_head((*key, following, *ahead), len(key))
        return Mention(start, end, term) if term else None

    def _term_written_as(self, key: Key, written: str) -> str | None:
        return _best([form for form in self._forms[key] if _case_fits(form, written)], written)

    def _with_shared_head(self, words: Sequence[str], reach: int) -> str | None:
        """In "Jorvik and Kelso viruses", the first word mentions the Jorvik virus."""
        joined = 0
        for n in range(reach, min(len(words), reach + _LONGEST_LIST)):
            if words[n] in _NO_MODIFIER or (joined and n > joined + 3):
                break
            if words[n] in _JOINERS:
                joined = n if words[n] != "," else 0
            elif joined and n > joined + 1:
                for stop in (n + 2, n + 1):
                    if term := self.common_noun((*words[:reach], *words[n:stop])):
                        return term
        return None

    def _with_local_acronyms(self, text: str, mentions: list[Mention]) -> list[Mention]:
        """What a text says that an acronym stands for overrides the list, within that text."""
        defined = list(definitions(text)) if mentions else []
        ending = {mention.end: mention for mention in mentions} if defined else {}
        meanings: dict[str, str | None] = {}
        for short, start, end in defined:
            long = ending.get(end)
            if long and long.start == start:
                meanings.setdefault(short, long.term)
            elif self._is_another_thing(short, text[start:end]):
                meanings.setdefault(short, None)
        if not meanings:
            return mentions
        kept = [m for m in mentions if text[m.start : m.end].removesuffix("s") not in meanings]
        taken = {at for mention in kept for at in range(mention.start, mention.end)}
        # Each opens with its letter, not with the boundary, so that the engine can skip to it.
        longest_first = sorted(meanings, key=len, reverse=True)
        shorts = "|".join(rf"{short[0]}(?<!\w.){short[1:]}" for short in longest_first)
        for found in re.finditer(rf"({shorts})s?\b", text):
            if (term := meanings[found[1]]) and taken.isdisjoint(range(*found.span())):
                kept.append(Mention(*found.span(), term))
        return sorted(kept)

    def _is_another_thing(self, short: str, long: str) -> bool:
        """Whether the list has this acronym for a term that shares no word with this long form."""
        stems = {word[:5] for word in key_of(long)}
        owners = [self.entries[form.term] for form in self._forms.get(key_of(short), ())]
        return bool(owners) and all(
            key_of(entry.name) != key_of(short)
            and stems.isdisjoint(word[:5] for s in entry.spellings for word in key_of(s))
            for entry in owners
        )


def inflections_of(entries: Iterable[Entry]) -> dict[str, list[Key]]:
    """Each spelling's keys in the other grammatical number."""
    wanted = (s for entry in entries for s in _spellings(entry) if _inflects(entry, s))
    return {
        spelling: sorted(load_lexicon().inflections(key, may_be_plural=not spelling.isupper()))
        for spelling in wanted
        if (key := key_of(spelling))
    }


def _spellings(entry: Entry) -> Iterator[str]:
    return (read for typed in entry.spellings for read in as_read(typed))


def _inflects(entry: Entry, spelling: str) -> bool:
    return spelling not in entry.cased or is_acronym(spelling)


def _ends_cleanly(text: str, start: int, end: int) -> bool:
    following = text[end : end + 1]
    inside_a_word = following.isalnum() and text[end - 1].isalnum()
    return not (inside_a_word or text.startswith(("++", "#"), end) or "\n\n" in text[start:end])


def _case_fits(form: _Form, written: str) -> bool:
    if written.endswith(" a") and form.spelling.endswith(" A"):
        return False
    if not form.cased:  # the plural of a word in lower case is not an acronym
        irregular = form.rank > 1 and not written.endswith("S")
        return not (irregular and is_acronym(written) and not is_acronym(form.spelling))
    letters = re.sub(r"(?i)^the\s|[\W\d_]", "", written)
    if is_acronym(form.spelling):
        return letters.removesuffix("s").isupper()
    return not letters.islower()


def _best(forms: Sequence[_Form], written: str) -> str | None:
    """The one term with the best claim to a spelling. A tie counts for none."""
    rank = min((form.rank for form in forms), default=0)
    best = [form for form in forms if form.rank == rank]
    terms = {form.term for form in best if form.spelling == written and rank == 0}
    terms = terms or {form.term for form in best}
    return terms.pop() if len(terms) == 1 else None
