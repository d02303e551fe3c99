"""The temporal synsets as a graph."""

from dataclasses import dataclass

from graphkb.language.nltk_wordnet import load_wordnet
from graphkb.model.progress import QUIET, Progress
from graphkb.temporal.tempo import synsets
from graphkb.temporal.tempo.lexicon import TempoLexicon
from graphkb.temporal.tempo.values import Sense


@dataclass(frozen=True)
class Ontology:
    """Senses, and links from the name of a child to that of its parent."""

    senses: list[Sense]
    hypernyms: list[tuple[str, str]]
    similar: list[tuple[str, str]]


def ontology(lexicon: TempoLexicon, progress: Progress = QUIET) -> Ontology:
    """The temporal synsets with all above them, without which few would be connected."""
    waiting = synsets.named(load_wordnet(progress), lexicon.synsets)
    found = Ontology([], [], [])
    seen = set(waiting)
    while waiting:
        synset = waiting.pop()
        parents = synsets.hypernyms(synset)
        heads = synset.similar_tos() if synset.pos() == "s" else []
        found.senses.append(lexicon.sense(synset))
        found.hypernyms.extend((synset.name(), parent.name()) for parent in parents)
        found.similar.extend((synset.name(), head.name()) for head in heads)
        waiting += [above for above in parents + heads if above not in seen]
        seen.update(parents + heads)
    return found
