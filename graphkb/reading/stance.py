"""Whether a sentence that fits a pattern really asserts it."""

import re

from graphkb.model import Stance
from graphkb.reading.patterns import Match
from graphkb.reading.phrases import Phrase

_Rules = list[tuple[Stance, re.Pattern[str]]]


def _rules(*rules: tuple[Stance, str]) -> _Rules:
    return [(stance, re.compile(rf"(?<![\w-])(?:{words})(?![\w-])")) for stance, words in rules]


_OF_THE_VERB = _rules(
    ("former", r"no longer|no more|ceased|used to|formerly|once|previously|originally|initially"),
    ("negated", r"(?:not|n't)(?! (?:only|just|merely|simply))|never|neither|wrongly|falsely"
                r"|mistakenly|incorrectly|erroneously|hardly|unlikely"),
    ("forecast", r"will|wo|going to|set to|expected to|soon"),
    ("hedged", r"may|might|could|would|should|possibly|probably|perhaps|maybe|likely|allegedly"
               r"|supposedly|reportedly|apparently|presumably|potentially|appears?|seems?"
               r"|believed|thought|suspected|alleged|said"),
)  # fmt: skip
# These hold words that would else end or deny a statement, and do neither.
_IDIOMS = re.compile(
    r"\bonce (?:again|more)\b|\bat once\b|\b(?:never|not|n't) ceased\b"
    r"|\b(?:no longer|no more) (?:only|just|merely|simply)\b"
)
_AT_FIRST = re.compile(r"\b(?:originally|initially) (?!considered|classified|regarded)\w+ as\b")
_CONTRAST = re.compile(r"(?i)\b(?:but|however|though|although|while|until|before|later|now)\b")
_GOES_ON = re.compile(
    r"[^.;]{0,60}?\b(?:and|but|which|as) (?:(?:it|they) )?(?:still (?:is|are)|(?:is|are) still"
    r"|(?:still )?remains?|(?:is|are) (?:so|one) again|ha(?:s|ve) (?:been|remained))"
    r"(?: (?:one|so|that|such|considered one|(?:classified|regarded) as such))?"
    r"(?: today| now| to this day| (?:ever )?since)?\s*(?:[.,;:!)]|$)"
)
_OF_THE_CLAUSE = _rules(
    ("denied", r"den(?:y|ies|ied|ying)|refut\w+|disput\w+|reject\w*|ruled? out|disprov\w+"
               r"|no (?:evidence|proof|sign|indication)|(?:not|n't) (?:\w+ )?(?:true|mean|think"
               r"|believe|say|show|find)|false(?:ly)?|myth|misconception|untrue|wrongly|mistaken\w*"),
    ("forecast", r"predict\w*|forecast\w*|expect\w*|anticipat\w+"),
    ("hedged", r"whether|if|unless|unclear|uncertain|possib\w+|perhaps|maybe|suspect(?:s|ed)?"
               r"|speculat\w+|suppos\w+|assum\w+|rumou?r\w*|alleg\w+|doubt\w*|fear(?:s|ed)?"
               r"|hypothesi[sz]\w*|imagine|wonder\w*|might|claim(?:s|ed)?"),
)  # fmt: skip
_OF_THE_CLASS = _rules(
    ("former", r"former|ex-|erstwhile|one-time|onetime"),
    ("negated", r"non-?|anti-?|pseudo-?|fake|false|bogus|mock|phony"),
    ("forecast", r"future|would-be|prospective"),
    ("hedged", r"alleged|suspected|possible|potential|putative|supposed|probable|purported"),
)


def stance_of(match: Match, text: str, end: int) -> Stance:
    """Only "X is a Y" depends on its clause. "Is the Harvix ransomware back?" takes it as given.

    `end` is that of the sentence in the text.
    """
    if match.pattern != "is a":
        return "asserted"
    rest = text[match.parent.words[-1].end : end]
    if rest.rstrip("\"'”’)").endswith("?") and "which" not in match.link:
        return "asked"
    clause = re.split(r"[,;:] (?!that)|\b(?:but|and|although|because)\b", match.before)[-1]
    negated = re.search(r"\b(?:neither|no)$", clause)
    stance = _of_the_verb(match, rest) or ("negated" if negated else None)
    if framed := _first(_OF_THE_CLAUSE, " ".join(clause.split()[-8:])):
        # To deny that X is no Y, or to wonder about it, settles nothing.
        return "hedged" if stance else framed
    return stance or "asserted"


def still_holds(match: Match, text: str, end: int) -> bool:
    """Whether the sentence goes on to say so: "was once a worm, and still is"."""
    return bool(_GOES_ON.match(text, match.parent.words[-1].end, end))


def _of_the_verb(match: Match, rest: str) -> Stance | None:
    link = _IDIOMS.sub("", match.link)
    if re.search(r"(?i)\bany ?(?:more|longer)\b", rest[:15]):
        link = re.sub(r"\b(?:not|n't)\b", "", link) + " no longer"
    found = [stance for stance, rule in _OF_THE_VERB if rule.search(link)]
    if found[:1] == ["former"] and _GOES_ON.match(rest):
        found = found[1:]
    if len(found) > 1:  # "may no longer be" and "was not originally" settle nothing
        return "forecast" if "forecast" in found else "hedged"
    if _AT_FIRST.search(link) and found and not _CONTRAST.search(match.before + " " + rest):
        return "hedged"  # how a thing was first described does not say that it was wrong
    return next(iter(found), None)


def with_modifiers(stance: Stance, parent: Phrase) -> Stance:
    """The stance toward the class that a phrase ends in. A term's own words modify nothing."""
    if stance in ("negated", "former") and len(parent.core) > 1:
        return "hedged"  # "not a typical botnet" does not deny that it is a botnet
    if stance != "asserted":
        return stance
    modifiers = " ".join(word.text.lower() for word in parent.core[:-1] if not word.term)
    return _first(_OF_THE_CLASS, modifiers) or "asserted"


def _first(rules: _Rules, words: str) -> Stance | None:
    return next((stance for stance, rule in rules if rule.search(words)), None)
