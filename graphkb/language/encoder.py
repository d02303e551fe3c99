"""Vectors for the terms' names, by MiniLM on ONNX Runtime."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from graphkb.language.spelling import is_acronym
from graphkb.model import Term

T = TypeVar("T")

_ALIASES = 3
_QUEUED = 500  # so that an interrupt need not wait for a whole list
_WORTH_THREADS, _MOST_THREADS = 20, 8
_LONGEST = 64  # word pieces


def embed(term: Term, encoder: Path) -> bytes:
    """Half the name and half its aliases, as signed bytes so that sums are exact everywhere."""
    encode = load_encoder(encoder)
    aliases = [alias for alias in term.aliases if not is_acronym(alias)][:_ALIASES]
    vector = encode(term.name) + sum(encode(alias) / len(aliases) for alias in aliases)
    return _as_bytes(vector)


def embed_terms(terms: Sequence[Term], encoder: Path) -> Iterator[bytes]:
    return _in_threads(lambda term: embed(term, encoder), terms, encoder)


def embed_all(texts: Sequence[str], encoder: Path) -> Iterator[bytes]:
    return _in_threads(lambda text: _as_bytes(load_encoder(encoder)(text)), texts, encoder)


def _in_threads(work: Callable[[T], bytes], items: Sequence[T], encoder: Path) -> Iterator[bytes]:
    """The model lets go of Python's lock, so threads keep all cores at it."""
    if len(items) < _WORTH_THREADS:
        yield from map(work, items)
        return
    load_encoder(encoder)  # or each thread would load its own
    with ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
        for at in range(0, len(items), _QUEUED):
            yield from pool.map(work, items[at : at + _QUEUED])


def _as_bytes(vector: NDArray[np.float32]) -> bytes:
    return bytes(np.round(vector * 127 / np.abs(vector).max()).astype(np.int8).tobytes())


@cache
def load_encoder(folder: Path) -> Callable[[str], NDArray[np.float32]]:
    # Only this, set before the import, keeps it from reporting to its makers. The call below is
    # for a process that has imported it already.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(folder / "model_quantized.onnx"), options)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    # One text at a time: the model is quantised per batch, so neighbours would shift a vector.
    @lru_cache(20_000)
    def encode(text: str) -> NDArray[np.float32]:
        ids = np.array(
            [[piece for piece in tokenizer.encode(text).ids if piece][:_LONGEST]], "int64"
        )
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector))

    return encode
