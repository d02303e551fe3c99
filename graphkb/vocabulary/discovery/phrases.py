"""The number by which a phrase is counted, and the classes that its own words put it in."""

from collections.abc import Iterator, Sequence

from graphkb.language.lexicon import load_lexicon
from graphkb.language.memo import memo
from graphkb.language.spelling import key_of, stem, stems
from graphkb.vocabulary.pairs import id_of

LONGEST_CLASS = 4  # words


@memo(500_000)
def phrase_id(spelling: str) -> int:
    """Equal for its plural, case, hyphens and dialect. But Snake is no snake."""
    if " " in spelling:
        *front, last = spelling.split(" ")
        return id_of(" ".join([*map(_folded, front), _stemmed(last)]))
    key = _stemmed(spelling) if spelling[1:].islower() else " ".join(stems(spelling))
    apart = spelling.isalpha() and spelling.istitle() and load_lexicon().is_word(spelling.lower())
    return id_of(f"^{key}" if apart else key)


@memo(200_000)
def _folded(word: str) -> str:
    return " ".join(key_of(word))


@memo(200_000)
def _stemmed(word: str) -> str:
    *front, last = key_of(word) or [""]
    # "antibiotics" and "physics"; "devices" and "indices"
    if last.endswith(("ics", "ices", "ves")):
        lexicon = load_lexicon()
        regular = last.endswith("ices") and lexicon.knows(last[:-1])
        last = last[:-1] if regular or not lexicon.knows(last) else lexicon.singular(last)
    return " ".join([*front, stem(last)])


def endings(words: Sequence[str]) -> Iterator[str]:
    """The classes that a phrase is in: a viral lung disease is a lung disease, and a disease."""
    return (" ".join(words[-size:]) for size in range(1, min(len(words), LONGEST_CLASS) + 1))
