"""What WordNet says for an edge, in words."""

from graphkb.language.lexicon import Lexicon
from graphkb.language.spelling import key_of
from graphkb.language.wordnet import Address
from graphkb.model import Entry
from graphkb.vocabulary.bearing import Family, speaks_against
from graphkb.vocabulary.matching import Matcher


def gloss(family: Family, lexicon: Lexicon) -> str | None:
    """The way up from child to parent, a definition that leads there, or the ways of its words."""
    child, parent = family.child, family.parent
    if way := _way(child, parent, lexicon):
        return way
    for definition in lexicon.definitions(child):
        parts = (part for part in definition.split(";") if not speaks_against(part, len(part)))
        if any(_leads_to_parent(family, part) for part in parts):
            return f"{child.name} is defined as “{definition}”"
    own, wanted = ({*map(lexicon.singular, key_of(entry.name))} for entry in (child, parent))
    ways = []
    for word in sorted(wanted - own):
        below = (Entry(each) for each in sorted(own - wanted) if word in lexicon.at_or_above(each))
        ways.append(next(filter(None, (_way(each, Entry(word), lexicon) for each in below)), ""))
    return "; ".join(ways) if ways and all(ways) else None


def _leads_to_parent(family: Family, text: str) -> bool:
    cued = any(family.cues.get(word) == 1 for word in key_of(text))
    return cued or bool(Matcher([family.parent]).find(text))


def _way(child: Entry, parent: Entry, lexicon: Lexicon) -> str | None:
    """The shortest, between any of their senses."""

    def steps(start: Address, end: Address) -> int | None:
        return lexicon.hypernyms(start).get(end)

    pairs = ((start, end) for start in lexicon.senses(child) for end in lexicon.senses(parent))
    found = [(length, start, end) for start, end in pairs if (length := steps(start, end))]
    if not found:
        return None
    (length, at, end), between = min(found), []
    for left in range(length - 1, 0, -1):
        at = next(a for a, n in lexicon.hypernyms(at).items() if n == 1 and steps(a, end) == left)
        between.append(lexicon.names(at)[0])
    return " → ".join([child.name, *between, parent.name])
