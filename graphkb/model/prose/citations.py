"""Takes out the marks that point to a source, which hide the end of a word or of a sentence."""

import re

from graphkb.model.prose.edits import Editor

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_NUMBERS = r"\d{1,3}(?:(?:, ?|[-–−])\d{1,3}){0,20}"
_BRACKETED = rf"(?:\[\^?{_NUMBERS}\][,–-]?){{1,20}}"
_SUPERSCRIPT = rf"[{_RAISED}]+(?:[,˒⁻–-][{_RAISED}]+)*"
_OPENER = r"(?:The|An?|It|In|This|These|They|We|However)\b"
# No count comes before these, as one does in "Oslo,12 people".
_GOES_ON = r"(?:such|including|like|especially|which|and|or|but|an?|the|is|are)\b"

# Each pattern opens with one character, so that the engine can skip to it. Group 1 is the mark.
_AFTER_A_STOP = re.compile(
    rf"""\.(?=[\d\[({_RAISED}]|[ ]\[|["”’)][\d\[{_RAISED}])["”’)]?(
        [ ]?{_BRACKETED} | \({_NUMBERS}\) | {_SUPERSCRIPT}
        | (?:(?<=[^\W\dA-Z]{{2}}\.)|(?<=[)\]%"”’]\.)|(?<=["”’)])){_NUMBERS}
        | (?<=[A-Z]{{2}}\.){_NUMBERS}(?=\s{_OPENER})  # but not the lineage BA.2
    )(?=[ \t]*(?:\n|\Z)|\s+["“‘(]?[^\W\da-z])""",
    re.VERBOSE,
)
# The number is the point of "Fig.2", and part of the name in "Trojan.Agent.12".
_NUMBERED = re.compile(
    r"(?:\b(?i:figs?|nos?|vol|ver|pp|eq|ch|art|sec|tab|ref|op|rs|approx|ca"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)|[./\\=_]\w+)$"
)
_ON_A_WORD = re.compile(rf"(?:(?<=[a-z]{{4}})|(?<=[a-z]{{3}}[,;:])){_SUPERSCRIPT}")
_AFTER_A_COMMA = re.compile(rf",(?=\d)(?<=[a-z]{{3}},){_NUMBERS}(?=\s{_GOES_ON})")
_NAMED = re.compile(r"\(Citation: (?:[^()\n]|\([^()\n]*\)){1,300}\)")
_NAMED_IN_A_ROW = re.compile(rf"(?: ?{_NAMED.pattern})+(\w?)")


def without_citations(text: str, edit: Editor) -> str:
    if "(Citation: " in text:
        text = edit.sub(_NAMED_IN_A_ROW, lambda found: found[1] and f" {found[1]}", text)
    if not text.isascii() and any(digit in text for digit in _RAISED):
        text = edit.sub(_ON_A_WORD, "", text)
    return edit.sub(_AFTER_A_STOP, _without_mark, edit.sub(_AFTER_A_COMMA, ",", text))


def blank_citations(text: str) -> str:
    """Those after a full stop become as many spaces."""
    return _AFTER_A_STOP.sub(lambda found: _without_mark(found).ljust(len(found[0])), text)


def _without_mark(found: re.Match[str]) -> str:
    stop = found.start()
    if found[1][0].isdecimal() and _NUMBERED.search(found.string, max(0, stop - 40), stop):
        return found[0]
    return found[0].removesuffix(found[1])
