"""What WordNet and the encoder know of a phrase, whatever the corpus. It is slow to ask them."""

from collections.abc import Sequence
from itertools import repeat
from pathlib import Path

import msgspec

from graphkb.language.encoder import embed_all
from graphkb.language.lexicon import load_lexicon
from graphkb.reading.chunking import EVERYDAY, load_chunker

_NEAR = 3  # steps up in WordNet


class Known(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """Synsets are given by their offsets. `near` and `above` are those over its usual sense."""

    vector: bytes
    letters: str
    senses: tuple[int, ...]
    near: tuple[int, ...]
    above: tuple[int, ...]
    above_any: tuple[int, ...]
    uses: tuple[int, int]  # of its first word and its last, in general English
    is_adjective: bool
    verbs: int  # of the words before its last, those that may be one

    @property
    def is_name(self) -> bool:
        return self.letters.rstrip("L")[-1:] in "CS"


class Knowledge:
    """Keeps its answers, so that an update asks only about new phrases."""

    def __init__(self, encoder: Path | None) -> None:
        self.encoder = encoder
        self._kept, self._asked = dict[str, Known](), dict[str, Known]()

    def learn(self, notes: bytes) -> None:
        self._kept |= msgspec.msgpack.decode(notes, type=dict[str, Known]) if notes else {}

    def take_notes(self) -> bytes:
        """The answers to what was asked since this was last called."""
        asked, self._asked = self._asked, {}
        return msgspec.msgpack.encode(asked)

    def of(self, spellings: Sequence[str]) -> list[Known]:
        missing = [spelling for spelling in dict.fromkeys(spellings) if spelling not in self._kept]
        vectors = embed_all(missing, self.encoder) if self.encoder else repeat(b"")
        self._kept.update(zip(missing, map(self._looked_up, missing, vectors), strict=True))
        known = [self._kept[spelling] for spelling in spellings]
        self._asked.update(zip(spellings, known, strict=True))
        return known

    def _looked_up(self, spelling: str, vector: bytes) -> Known:
        lexicon, words = load_lexicon(), spelling.split()
        # WordNet has a few everyday words as names, which they seldom are: "Base", "Begin".
        everyday = spelling.istitle() and lexicon.uses(spelling.lower()) >= 4 * EVERYDAY
        senses = [] if everyday and not words[1:] else lexicon.senses_as_written(spelling)
        usual = lexicon.hypernyms(senses[0]) if senses else {}
        kinds = lexicon.parts_of_speech(words[-1].lower())
        return Known(
            vector,
            "".join(map(load_chunker().letter, words)),
            tuple(offset for _, offset in senses),
            tuple(offset for (_, offset), steps in usual.items() if steps <= _NEAR),
            tuple(offset for _, offset in usual),
            tuple({offset for sense in senses[1:] for _, offset in lexicon.hypernyms(sense)}),
            (lexicon.uses(words[0].lower()), lexicon.uses(words[-1].lower())),
            not {"quality", "relation"}.isdisjoint(kinds),
            sum("verb" in lexicon.parts_of_speech(word) for word in words[:-1] if word.islower()),
        )
