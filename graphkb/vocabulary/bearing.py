"""How a sentence bears on an edge that it does not state."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import TOKEN, fold, head_index, key_of, key_of_passage, stem
from graphkb.language.words import FUNCTION_WORDS
from graphkb.model import Entry, Findings
from graphkb.vocabulary.matching import Mention

_REACH = 110  # characters between two places that are still about one another
_NAMED = 3  # siblings
_HEAD = 0.6  # the worth of "group" as a cue for "armed group", where "armed" has 1
_AND = re.compile(r"(?: \([^()]{1,30}\))?(?:,? (?:and|or|&)|[,;]| ?/) ?(?:the )?")
# A stray "not" costs only a sentence, of which there are many, so these are cast wide.
_AGAINST = re.compile(
    r"(?i)n['’]t\b|\?|\b(?:no|not|cannot|never|neither|nor|none|non|without|unlike|than|instead"
    r"|versus|vs|except|unrelated|negative|former(?:ly)?|ex|ceased|used to be|wrongly|false(?:ly)?"
    r"|fake|untrue|myth|(?:in|er)(?:correct|roneous)\w*|mis(?:tak|took|ident|class|diagn|label)\w*"
    r"|den(?:y|ie)\w*|refut\w+|disput\w+|disprov\w+|reject\w*|rul\w+ out|exclud\w+|delist\w*"
    r"|(?:remov|drop)\w+ (?:\S+ ){0,8}?from|confus\w+|resembl\w+|mimic\w*|pos(?:es?|ed|ing) as"
    r"|disguis\w+|masquerad\w+|pretend\w*|differ(?:s|ed|ent|ential)?|distin(?:ct|guish\w*)"
    r"|similar to|whether|unclear|uncertain|unlikely|unconfirmed|unproven|doubt\w*|rumou?r\w*)\b"
)
# These reach only forwards: "may be a worm", but not "the worm may spread".
_HEDGE = re.compile(
    r"\b(?:may|(?i:might|could|would|will|if|unless|once|previously|originally|initially|perhaps"
    r"|maybe|possibl[ey]|probabl[ey]|potential(?:ly)?|likely|alleg\w+|suppos\w+|reportedly"
    r"|apparently|presum\w+|purported\w*|appears?|seems?|believe[sd]?|thought|suspect\w*"
    r"|speculat\w+|claim\w* (?:that|to be)|said to|looks? like))\b"
)
_DESCRIBES = re.compile(r"(?: \([^()]{1,40}\))?(?:,? (?:is|are) (?:an?|the|one|caused)|, an?) ")
_OTHERS = re.compile(r"\b(?:other|such as|including|like)\b")


class Bearing(NamedTuple):
    """`places` are the offsets in the sentence of what bears on the edge."""

    score: float
    kind: str
    names: tuple[str, ...]
    places: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Family:
    """An edge in its tree. `above` are the parent's ancestors, and `below` the child's members."""

    child: Entry
    parent: Entry
    above: Sequence[Entry]
    siblings: Mapping[str, Entry]
    below: Mapping[str, Entry]

    @cached_property
    def cues(self) -> dict[str, float]:
        """The words that set the parent apart from what is above it. Its head says least."""
        return _cues(self.parent, *self.above)

    @cached_property
    def _member_cues(self) -> dict[str, float]:
        return self.cues | _cues(self.child, self.parent, *self.above)

    @cached_property
    def _telling_links(self) -> dict[str, float]:
        links = {f"{sign}{id}": n for id in self.siblings for sign, n in (("&", 1.0), ("|", 2.0))}
        for word, worth in self.cues.items():
            links |= dict.fromkeys((f"~{word}", f"-{stem(word)}", f"+{stem(word)}"), 3 * worth)
        return links | {f"&{self.parent.id}": 4.0}

    def promise(self, findings: Findings) -> float:
        """How likely a document is to hold a good sentence, before its text is read."""
        links = findings.links.get(self.child.id, ())
        worths = {self._telling_links.get(link, 0.0) for link in links}
        return sum(worths) + 2 * (f"+{stem('is')}" in links)

    def bearing(self, sentence: str, mentions: Sequence[Mention]) -> Bearing | None:
        """The strongest, unless the sentence is about something else or may speak against it."""
        own = [mention for mention in mentions if mention.term == self.child.id]
        found = [each for mention in own for each in self._of_child(sentence, mention, mentions)]
        if not own:
            found = [self._of_member(sentence, m) for m in mentions if m.term in self.below]
        if not found:
            return None
        best = max(found)
        if not speaks_against(sentence, max(end for _, end in best.places)):
            return best
        # With nothing of the class in it, "no new cases of cholera" doubts no edge.
        subjects = [m for m in mentions if m.term == self.child.id or m.term in self.below]
        cued = any(
            all(_apart(word, mention) for mention in subjects)
            for word in _cues_in(sentence, self._member_cues)
        )
        if cued or any(mention.term == self.parent.id for mention in mentions):
            return None
        return Bearing(-1, "mention", (), best.places[:1]) if own else best._replace(score=-1)

    def _of_child(
        self, sentence: str, own: Mention, mentions: Sequence[Mention]
    ) -> Iterator[Bearing]:
        here, described = own[:2], 0.8 * bool(_DESCRIBES.match(sentence, own.end))
        yield Bearing(described, "mention", (), (here,))
        for other in mentions:
            if other.term == self.parent.id and len(gap := _between(sentence, own, other)) < _REACH:
                # "Worms and Grelt" are two things.
                worth = 1.5 if _AND.fullmatch(gap) else 4 + 0.8 * bool(_OTHERS.search(gap))
                score = worth + described - 1.5 * len(gap) / _REACH
                yield Bearing(score, "parent", (self.parent.name,), (here, other[:2]))
        named, owns = key_of(self.child.name), [m for m in mentions if m.term == own.term]
        for word in _cues_near(sentence, self.cues, own, mentions):
            # "Bacterial meningitis" has its cue in every sentence, and that shows nothing.
            outside = all(_apart(word, each) for each in owns)
            if outside or word.term not in named:
                gap, weight = _between(sentence, own, word), 3.8 if outside else 2.8
                score = weight * self.cues[word.term] + described - 1.5 * len(gap) / _REACH
                if score > 1.5 and not _AND.fullmatch(gap):
                    written = sentence[word.start : word.end].lower()
                    yield Bearing(score, "cue", (written,), (here, word[:2]))
        listed = _list_of(sentence, own, mentions)
        if kin := [mention for mention in listed if mention.term in self.siblings]:
            names = tuple(dict.fromkeys(self.siblings[m.term].name for m in kin))[:_NAMED]
            # A list that also has other classes' terms says little about this one.
            purity = len(kin) / sum(mention.term != own.term for mention in listed)
            score = 0.8 + (1.5 + 0.2 * len(names)) * purity
            yield Bearing(score, "sibling", names, (here, kin[0][:2]))

    def _of_member(self, sentence: str, own: Mention) -> Bearing:
        cued = [
            (self._member_cues[word.term], word[:2])
            for word in _cues_near(sentence, self._member_cues, own, ())
        ]
        worth, place = max(cued, default=(0, own[:2]))
        score = 2 * worth + 0.8 * bool(_DESCRIBES.match(sentence, own.end))
        return Bearing(score, "member", (self.below[own.term].name,), (own[:2], place))


def speaks_against(text: str, end: int) -> bool:
    """Whether a text may deny or doubt what it names before an offset."""
    return bool(_AGAINST.search(text) or _HEDGE.search(text, 0, end))


@lru_cache(1000)
def _cues(term: Entry, *above: Entry) -> dict[str, float]:
    # Capitals that the root lacks make a name, and "state" says nothing of the Free State.
    if above and above[-1].name.islower() and all(word[0].isupper() for word in _ends(term.name)):
        return {}
    lexicon, key = load_lexicon(), key_of(term.name)
    common = {word for entry in above for name in entry.spellings for word in key_of(name)}
    worths: dict[str, float] = {}
    for n, word in enumerate(key):
        if word.isalpha() and len(word) > 2 and word not in common | FUNCTION_WORDS:
            is_head = n == head_index(key)
            nouns = () if is_head else lexicon.nouns_behind(Entry(f"{word} {key[-1]}"))
            # WordNet has "bacterial" pertain to "bacteria", and "bacterium" as another name of it.
            senses = (sense for noun in nouns for sense in lexicon.noun_senses(noun)[:1])
            names = {fold(name) for sense in senses for name in lexicon.names(sense)}
            for each in {word, *nouns, *filter(str.isalpha, names)} - common:
                forms = {each, *(form for (form,) in lexicon.inflections((each,)))}
                worths |= dict.fromkeys(forms, _HEAD if is_head and len(key) > 1 else 1.0)
    return worths


def _ends(name: str) -> tuple[str, str]:
    words = name.split()
    return words[0], words[-1]


def _between(sentence: str, one: Mention, other: Mention) -> str:
    return sentence[min(one.end, other.end) : max(one.start, other.start)]


def _apart(one: Mention, other: Mention) -> bool:
    return one.end <= other.start or other.end <= one.start


def _cues_in(sentence: str, cues: Mapping[str, float]) -> Iterator[Mention]:
    """Each is given folded, in the place of a term."""
    if not cues.keys().isdisjoint(key_of_passage(sentence)):
        words = (Mention(*found.span(), fold(found[0])) for found in TOKEN.finditer(sentence))
        yield from (word for word in words if word.term in cues)


def _cues_near(
    sentence: str, cues: Mapping[str, float], own: Mention, mentions: Sequence[Mention]
) -> Iterator[Mention]:
    """Those that are nearer to it than to any other term."""
    others = [mention for mention in mentions if mention.term != own.term]
    for word in _cues_in(sentence, cues):
        gap = len(_between(sentence, own, word))
        if gap < _REACH and all(gap < len(_between(sentence, m, word)) for m in others):
            yield word


def _list_of(sentence: str, own: Mention, mentions: Sequence[Mention]) -> list[Mention]:
    """The unbroken run of mentions, joined by commas and conjunctions, that it stands in."""
    run: list[Mention] = []
    for mention in mentions:
        if run and not _AND.fullmatch(_between(sentence, run[-1], mention)):
            if own in run:
                break
            run = []
        run.append(mention)
    return run
