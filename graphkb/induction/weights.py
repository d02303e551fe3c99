"""The signals of the two methods, and the weights that ship with graphkb."""

import json
import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from graphkb.errors import InputError
from graphkb.model.settings import Settings


class Signal(NamedTuple):
    """`sign` is the only way in which it may count: for a claim, or against."""

    column: int
    kind: str
    sign: int


# A leading "-" marks a signal that speaks against a claim.
_BY_KIND = {
    "patterns": "votes, explicit votes, share of votes, votes per mention, "
    "uncontested, -votes for rivals, -votes the other way, -only doubted",
    "head word": "head word, head of its own name, contains the name, ends in the name",
    "wordnet": "wordnet, word inclusion, in its definition",
    "context": "shared contexts, used like its kind, followed by the head",
    "co-occurrence": "mentioned together, share of its documents, listed with its kind, "
    "cue words, -parent rare without it, -listed side by side",
    "similarity": "similar name, among the nearest, named like its kind",
    "shape": "parent's children, few terms to choose from, "
    "class below the root, same head as its kind, -its own children, "
    "-longer name, -parent is a name, -names say the reverse, "
    "-class below a class",
    "discovery": "found as a kind",
    "starting taxonomy": "in the starting taxonomy",
    "prior": "-prior",
}
_LISTED = [(kind, name) for kind, names in _BY_KIND.items() for name in names.split(", ")]
SIGNALS = {
    name.removeprefix("-"): Signal(n, kind, -1 if name[0] == "-" else 1)
    for n, (kind, name) in enumerate(_LISTED)
}
PAPER_SIGNALS = {"SCS": "context", "LSP": "patterns", "SIWN": "wordnet"}  # α, β and γ weigh these
# Kinds that can be quoted, or stated as a rule.
DIRECT = ("patterns", "head word", "wordnet", "starting taxonomy")

# No gold has examples of these. Discovery has already weighed the evidence that a term belongs
# below the root. A given edge stands on its own, and gives way only to statements.
UNFITTED = {"found as a kind": 3.5, "in the starting taxonomy": 7.0}


def set_name(settings: Settings) -> str:
    """Which of the shipped sets fits. Each has signals on a scale of its own."""
    if settings.method == "paper":
        return "paper" if settings.half_life_days else "paper without time"
    return "default" if settings.uses("similarity") else "default without similarity"


def shipped_weights(settings: Settings) -> dict[str, float]:
    sets = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return dict(sets[set_name(settings)])


def choose_weights(
    given: str | os.PathLike[str] | Mapping[str, float] | None, settings: Settings
) -> dict[str, float]:
    """The user's, from a file or as they are, else the shipped ones."""
    if not isinstance(given, str | os.PathLike):
        return shipped_weights(settings) if given is None else _checked(given, settings)
    try:
        return _checked(json.loads(Path(given).read_bytes()), settings)
    except ValueError as error:
        raise InputError(
            f"{given} is not JSON ({error}). Give a file from `graphkb fit`."
        ) from error


def _checked(weights: Mapping[str, float], settings: Settings) -> dict[str, float]:
    names = list(PAPER_SIGNALS if settings.method == "paper" else SIGNALS)
    for name in names:
        value = weights.get(name) if isinstance(weights, Mapping) else None
        if not isinstance(value, int | float) or not abs(value) < 1e6:
            raise InputError(
                f"The weights have no number for {name!r}. Give those that `graphkb fit` wrote "
                f"for the {settings.method} method."
            )
    return {name: float(weights[name]) for name in names}
