"""Cuts a sentence into words."""

import re
from dataclasses import dataclass

_WORD = re.compile(
    r"(?i)\b(?:e\.g|i\.e|a\.k\.a|etc|vs)\b\.?|\w+?(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll)\b"
    r"|\b[a-z]\(\w+\)\w*|\b[odl]['’]\w{2,}|\w+(?:[-./]\w+)*-?|-\w+|--|[^\w\s\"“”‘’'`*]"
)

FUNCTION_WORDS = frozenset(
    """a an the this that these those it its they their them we our you your he she his her i my
    of in on at to for from by with without as into about over under between among against via per
    through during after before since until within across than like and or but nor not no so if
    is are was were be been being has have had do does did can could may might will would should
    which who whose what when where why how while because there here then also only both each every
    any all some many much more most few several such other another same own one two three four five
    six seven eight nine ten first second third last next etc e.g i.e""".split()
)
# WordNet leaves out these, as it does all function words.
UNLISTED_WORDS = frozenset(
    "although though whether unless whereas upon despite amongst towards something anything "
    "everything everyone anyone someone others whenever e.g. i.e. ca wo".split()
)


@dataclass(slots=True)
class Word:
    """Once it is matched, a whole mention is one word, with its `term`."""

    text: str
    start: int
    term: str | None = None
    tag: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Of a text, or of a part of it. Quotation marks are dropped."""
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Word(word[0].replace("’", "'"), word.start()) for word in found]
