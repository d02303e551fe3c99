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
    if re.search(r"(?i)\bany ?(?:more|longer)\b", rest[:15]):
        return "former"
    clause = re.split(r"[,;:] (?!that)|\b(?:but|and|although|because)\b", match.before)[-1]
    negated = re.search(r"\b(?:neither|no)$", clause)
    stance = _first(_OF_THE_VERB, match.link) or ("negated" if negated else None)
    if framed := _first(_OF_THE_CLAUSE, " ".join(clause.split()[-8:])):
        # To deny that X is no Y, or to wonder about it, settles nothing.
        return "hedged" if stance else framed
    return stance or "asserted"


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
