"""Finds terms by a part of a spelling, as it is typed. `report/spelling.js` does the same."""

from collections.abc import Iterable

from graphkb.language.spelling import key_of, number_variants
from graphkb.model import Term


class Finder:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._lines: dict[str, str] = {}
        for term in terms:
            forms = (form for spelling in term.spellings for form in _forms(spelling))
            lines = "".join(f" {form} \n" for form in dict.fromkeys(forms))
            self._lines[term.name] = self._lines.get(term.name, "\n") + lines

    def find(self, text: str) -> dict[str, int]:
        """By name: 0 for a whole spelling, 1 for the start of a word, 2 for any other part."""
        key, forms = key_of(text), _forms(text)
        # Another number counts only as whole words, or "virus" would find "viridans".
        others = [f" {' '.join(variant)} " for variant in number_variants(key)] if key else []
        tiers = (
            [*forms, *others],
            [*(f" {form}" for form in forms), *others],
            [f"\n{words}\n" for words in (*(f" {form} " for form in forms), *others)],
        )
        found, left = dict[str, int](), self._lines
        for fit, parts in zip((2, 1, 0), tiers, strict=True):
            left = {name: lines for part in parts for name, lines in left.items() if part in lines}
            found |= dict.fromkeys(left, fit)
        return found


def _forms(spelling: str) -> list[str]:
    """Half a word may not fold as the whole does, so the plain letters count too."""
    forms = " ".join(key_of(spelling)), " ".join(spelling.lower().split())
    return list(filter(None, dict.fromkeys(forms)))
