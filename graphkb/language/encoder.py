"""Vectors for the terms' names, by MiniLM on ONNX Runtime."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphkb.language.spelling import is_acronym
from graphkb.model import Term

_ALIASES = 3
_LONGEST = 64  # word pieces


def embed(term: Term, encoder: Path) -> bytes:
    """Half the name and half its aliases, as signed bytes so that sums are exact everywhere."""
    encode = load_encoder(encoder)
    aliases = [alias for alias in term.aliases if not is_acronym(alias)][:_ALIASES]
    vector = encode(term.name) + sum(encode(alias) / len(aliases) for alias in aliases)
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
    @cache
    def encode(text: str) -> NDArray[np.float32]:
        ids = np.array(
            [[piece for piece in tokenizer.encode(text).ids if piece][:_LONGEST]], "int64"
        )
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector))

    return encode
