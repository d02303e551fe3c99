"""Tells the mark of a footnote or a citation from other raised text."""

import re

_NUMBERS = r"\d{1,3}(?: ?[-,–−] ?\d{1,3})*,?"
_SURE = re.compile(rf"(?:\[[^][]{{1,25}}\] ?,?)+|\({_NUMBERS}\)|[*∗†‡§¶]+")
_NUMBERED = re.compile(_NUMBERS)
# A power follows a number or a short symbol, and the mass of an isotope follows a space.
_AFTER_PROSE = re.compile(r"(?:[^\W\d_]{3}|[A-Za-z]{2}-?\d+|[.,;:!?)\]\"'”’] ?)$")


def is_note_mark(raised: str, before: str) -> bool:
    """Whether a superscript is no part of the sentence, given the text that it follows."""
    raised = raised.strip()
    if _SURE.fullmatch(raised):
        return True
    return bool(_NUMBERED.fullmatch(raised) and _AFTER_PROSE.search(before[-12:]))
