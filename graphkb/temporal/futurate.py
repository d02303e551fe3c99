"""The ways in which a verb in the present tense speaks of another time."""

import re
from collections.abc import Sequence
from typing import Literal

from graphkb.language.words import Word
from graphkb.temporal.grammar import TRIGGERS

# Only the date can settle these. "It opens in 2030" is future until then, and "In 1969 they land"
# is past or future by its date.
Dated = Literal["scheduled", "narrated"]

_NAMED = rf"{TRIGGERS['month']}|{TRIGGERS['weekday']}"
_UNIT = (
    rf"(?:{TRIGGERS['unit']}|{TRIGGERS['season']}|{_NAMED}"
    r"|weekend|afternoon|evening|hours?|season|term)"
)
_COUNT = r"(?:\d+|a few|a couple of|several|an?|two|three|four|five|six|seven|eight|nine|ten)"
_AHEAD_WORDS = (
    rf"tomorrow|tonight|(?<!\bthe )(?:next|this coming|later this) {_UNIT}"
    rf"|(?:in|over|within) the (?:coming|next few) {_UNIT}|in the near future"
    rf"|{_COUNT} {_UNIT} from now|in {_COUNT} {_UNIT} (?:'s )?time"
)
# "The budget for next year" and "next week's vote" give the time of a noun, not of the verb.
_AHEAD = re.compile(rf"(?<!\bfor )(?<!\bof )(?<!\babout )\b(?:{_AHEAD_WORDS})\b(?! 's)")
_SOON = re.compile(r"(?<!\bas )\b(?:soon|shortly)\b(?! (?:after|before|as|there|follow))")
_CALENDAR = (
    r"(?:the (?:end|start|middle) of |the |early |late |mid-?)?(?:\d\d?\w* (?:of )?)?"
    rf"(?:(?:{_NAMED})(?![\w-])|(?:1[5-9]|20)\d\d\b)"
)
_DATE = rf"(?:in|on|by|this) {_CALENDAR}"
_ON_A_DATE = re.compile(rf"\b{_DATE}")
_FOR_A_TIME = re.compile(
    rf"(?:out )?(?:(?:for )?(?:{_AHEAD_WORDS})|soon|shortly|(?:for|in|on|by) {_CALENDAR})"
)
_OPENS_WITH_A_DATE = re.compile(rf"{_DATE}|yesterday\b(?! 's)|last {_UNIT}\b(?! 's)")
# With other verbs this is a length of time: "the rash clears in two weeks".
_STARTS_IN = re.compile(
    rf"\b(?:(?:start|begin|open|arrive|leave|expire|resume)s?|due) in {_COUNT} {_UNIT}\b"
)
_HABIT = re.compile(r"\b(?:every|each|usually|often|always|typically|normally|annually)\b")

_BE = frozenset("is are am 's 're 'm".split())
HAVE = frozenset("has have 've".split())
_STATES = frozenset(
    """remain seem appear mean include contain say think believe know want need expect hope fear
    show suggest report estimate stand exist""".split()
)
_ARRANGED = frozenset("due set expected poised about".split())
_BOOKED = frozenset("scheduled slated planned".split())
_INTENDS = frozenset("plan plans intend intends".split())
_PURPOSE = re.compile(
    r"\b(?:aim|goal|purpose|objective|idea|task|job|step|way|method|challenge|advice|role"
    r"|mission|priority|solution|option|function|approach)s?\b"
)


def time_of(clause: Sequence[Word], verb: int) -> Literal["present", "future"] | Dated:
    """Of a clause whose finite verb, at that index, is in the present tense or a modal."""
    subject, head = clause[:verb], clause[verb].text.lower()
    rest = [w for w in clause[verb + 1 :] if w.tag != "RB" or _SOON.match(w.text)]
    if head in HAVE and rest and rest[0].tag == "VBN":
        return "present"
    if _is_arranged(subject, head, rest):
        return "future"
    opening, said = _text(subject), _text(_governed(clause[verb + 1 :]))
    is_modal = clause[verb].tag == "MD"
    if _AHEAD.match(opening) or (_AHEAD.search(said) and not _is_a_state(head)):
        return "future"
    if _SOON.search(said) and (is_modal or (head in _BE and rest[0].tag == "VBG")):
        return "future"
    if is_modal or _is_a_state(head) or _HABIT.search(f"{opening} {said}"):
        return "present"
    if _STARTS_IN.search(f"{head} {said}"):
        return "future"
    is_event = head not in _BE | HAVE or (bool(rest) and rest[0].tag == "VBN")
    if is_event and _OPENS_WITH_A_DATE.match(opening):
        return "narrated"
    return "scheduled" if _ON_A_DATE.search(said) or _ON_A_DATE.match(opening) else "present"


def _is_arranged(subject: Sequence[Word], head: str, rest: Sequence[Word]) -> bool:
    """As in "is due to open", "is to open", "is planned for May" and "plans to open in May".

    With no time named, a plan or an expectation is only someone's present state of mind.
    """
    if head in _INTENDS:
        return _is_an_infinitive(rest) and _names_a_time(_text(rest))
    if head not in _BE or not rest:
        return False
    first, after = rest[0].text.lower(), _text(rest[1:])
    if first in _BOOKED:
        return not _HABIT.search(after)
    if first in _ARRANGED and _is_an_infinitive(rest[1:]):
        return first != "expected" or (_names_a_time(after) and not after.startswith("to have"))
    if first in ("due", "set", "expected"):
        return bool(_FOR_A_TIME.match(after))
    if not _is_an_infinitive(rest) or after.startswith("blame") or _PURPOSE.search(_text(subject)):
        return False
    # Mostly "is to" explains a noun, as in "the remedy is to wait". A name is not explained so.
    is_named = bool(subject) and subject[-1].tag.startswith("NNP")
    return (is_named and all(w.tag != "NN" for w in subject)) or _names_a_time(after)


def _is_an_infinitive(words: Sequence[Word]) -> bool:
    return len(words) > 1 and words[0].text.lower() == "to" and words[1].tag == "VB"


def _is_a_state(verb: str) -> bool:
    return verb in _STATES or verb.removesuffix("s") in _STATES


def _names_a_time(text: str) -> bool:
    return any(pattern.search(text) for pattern in (_AHEAD, _SOON, _ON_A_DATE))


def _governed(words: Sequence[Word]) -> Sequence[Word]:
    """What follows a verb and its own participles, up to another verb, which has its own time."""
    own = True
    for at, word in enumerate(words):
        if word.tag.startswith("VB") and not own:
            return words[:at]
        own = own and word.tag.startswith(("VB", "RB"))
    return words


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text.lower() for word in words)
