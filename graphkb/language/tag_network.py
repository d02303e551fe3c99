"""The tagger of a small spaCy pipeline as plain arrays, which give the same tags.

Importing spaCy would be half of a small update, and it embeds a word anew each time that it is
used. The steps are those of its MultiHashEmbed, MaxoutWindowEncoder and Tagger architectures.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

if TYPE_CHECKING:
    from spacy.language import Language

Dense = NDArray[np.float32]
Arrays = Mapping[str, Any]

_REMEMBERED = 100_000  # words
_BLOCK = 500  # words at a time, which stay in the processor's cache
_LONG_RUN = re.compile(r"(.)\1{4,}")
_MULTIPLIER, _64_BITS = 0xC6A4A7935BD1E995, 2**64 - 1


def arrays_of(nlp: "Language") -> dict[str, Any]:
    """All that the network needs. They mean nothing if the pipeline is of another design."""
    from spacy.lang.norm_exceptions import BASE_NORMS
    from spacy.strings import get_string_id
    from spacy.symbols import IDS  # type: ignore[import-not-found]

    tok2vec: Any = nlp.get_pipe("tok2vec")
    tagger: Any = nlp.get_pipe("tagger")
    layers, output = list(tok2vec.model.walk(order="dfs_pre")), tagger.model.get_ref("softmax")
    tables = [layer for layer in layers if layer.name == "hashembed"]
    norms = {get_string_id(word): norm for word, norm in BASE_NORMS.items()}
    norms |= nlp.vocab.lookups.get_table("lexeme_norm", {})
    arrays = {
        "tags": np.array(tagger.labels),
        "symbols": np.array(list(IDS)),
        "symbol ids": np.array(list(IDS.values())),
        "irregular": np.array(list(norms), np.uint64),
        "norms": np.array(list(map(get_string_id, norms.values())), np.uint64),
        "seeds": np.array([table.attrs["seed"] for table in tables], np.uint64),
        **{f"table {n}": table.get_param("E") for n, table in enumerate(tables)},
        "output": output.get_param("W").T.copy(),
        "output bias": output.get_param("b"),
    }
    steps = ([each for each in layers if each.name == name] for name in ("maxout", "layernorm"))
    for n, (maxout, norm) in enumerate(zip(*steps, strict=True)):
        arrays[f"weights {n}"] = maxout.get_param("W").transpose(1, 2, 0).copy()
        arrays[f"bias {n}"] = maxout.get_param("b").T[:, None].copy()
        arrays[f"scale {n}"] = np.stack([norm.get_param("G"), norm.get_param("b")])
    return arrays


class Network:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays, self._tags = dict(arrays), arrays["tags"].tolist()
        self._symbols = dict(
            zip(*(arrays[k].tolist() for k in ("symbols", "symbol ids")), strict=True)
        )
        self._norms = dict(zip(*(arrays[k].tolist() for k in ("irregular", "norms")), strict=True))
        self._depth = sum(name.startswith("weights") for name in arrays) - 1
        self._embedded: dict[str, Dense] = {}

    def __call__(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        # Threads may share it, so a full memory is replaced and never cleared.
        if len(embedded := self._embedded) > _REMEMBERED:
            embedded = self._embedded = {}
        if new := list({word for words in sentences for word in words if word not in embedded}):
            for at in range(0, len(new), _BLOCK):
                embedded.update(zip(some := new[at : at + _BLOCK], self._embed(some), strict=True))
        # As many blank places as there are layers keep the sentences apart.
        gap = [np.zeros(len(self._arrays["output"]), np.float32)] * self._depth
        tags, rows, spans = [], list(gap), []
        for n, words in enumerate(sentences, 1):
            spans.append(slice(len(rows), len(rows) + len(words)))
            rows += [*map(embedded.__getitem__, words), *gap]
            if len(rows) >= _BLOCK or n == len(sentences):
                found = self._best(np.array([gap[0], *rows, gap[0]]))
                tags += [found[span] for span in spans]
                rows, spans = list(gap), []
        return tags

    def _best(self, rows: Dense) -> list[str]:
        """For all but the first and the last row, which stay blank."""
        width = rows.shape[1]
        windows = sliding_window_view(rows.ravel(), 3 * width)[::width]
        for layer in range(1, self._depth + 1):
            rows[1:-1] += self._layer(layer, windows.copy())
        scores = rows[1:-1] @ self._arrays["output"] + self._arrays["output bias"]
        return [self._tags[n] for n in scores.argmax(axis=1).tolist()]

    def _layer(self, n: int, inputs: Dense) -> Dense:
        pieces = inputs @ self._arrays[f"weights {n}"]
        pieces += self._arrays[f"bias {n}"]
        most: Dense = pieces.max(axis=0)
        most -= most.mean(axis=1, keepdims=True)
        most /= np.sqrt(np.einsum("ij,ij->i", most, most) / most.shape[1] + 1e-8)[:, None]
        scale, shift = self._arrays[f"scale {n}"]
        most *= scale
        most += shift
        return most

    def _embed(self, words: Sequence[str]) -> Dense:
        columns = np.array(list(map(self._features, words)), np.uint64).T
        parts = []
        for n, (ids, seed) in enumerate(zip(columns, self._arrays["seeds"], strict=True)):
            table = self._arrays[f"table {n}"]
            parts.append(sum(table[keys % len(table)] for keys in _four_keys(ids, seed)))
        return self._layer(0, np.hstack(parts))

    def _features(self, word: str) -> list[int]:
        """Its norm, prefix, suffix and shape, that a space follows it, and that it is none."""
        shape = "".join(
            "xX"[c.isupper()] if c.isalpha() else "d" if c.isdigit() else c for c in word
        )
        shape = _LONG_RUN.sub(r"\1" * 4, shape) if len(word) < 100 else "LONG"
        norm = self._norms.get(self._id(word)) or self._id(word.lower())
        return [norm, self._id(word[0]), self._id(word[-3:]), self._id(shape), 1, 0]

    def _id(self, text: str) -> int:
        return self._symbols.get(text) or _murmur(text)


@lru_cache(20_000)
def _murmur(text: str) -> int:
    """MurmurHash64A with the seed 1, by which spaCy numbers its strings."""
    data = text.encode(errors="replace")
    value, whole = 1 ^ len(data) * _MULTIPLIER & _64_BITS, len(data) & ~7
    for at in range(0, whole, 8):
        part = int.from_bytes(data[at : at + 8], "little") * _MULTIPLIER & _64_BITS
        value = (value ^ (part ^ part >> 47) * _MULTIPLIER) * _MULTIPLIER & _64_BITS
    if whole < len(data):
        value = (value ^ int.from_bytes(data[whole:], "little")) * _MULTIPLIER & _64_BITS
    value = (value ^ value >> 47) * _MULTIPLIER & _64_BITS
    return value ^ value >> 47


def _four_keys(ids: NDArray[np.uint64], seed: np.uint64) -> list[NDArray[np.uint64]]:
    """The 128 bits of Thinc's MurmurHash3 of each number, in four parts."""
    mixed = ids * 0x87C37B91114253D5
    first = (((mixed << 31 | mixed >> 33) * 0x4CF5AD432745937F) ^ seed ^ 8) + (seed ^ 8)
    halves = np.stack([first, first + (seed ^ 8)])
    for factor in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        halves = (halves ^ halves >> 33) * factor
    first, second = halves ^ halves >> 33
    return [
        part for h in (first + second, first + 2 * second) for part in (h & 0xFFFFFFFF, h >> 32)
    ]
