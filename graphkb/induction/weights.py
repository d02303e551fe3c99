"""The weights of the two methods: those that ship with graphkb, or a user's own."""

import json
import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from graphkb.errors import InputError
from graphkb.induction.signals import SIGNALS
from graphkb.model.settings import Settings

PAPER_SIGNALS = {"SCS": "context", "LSP": "patterns", "SIWN": "wordnet"}  # α, β and γ weigh these


def set_name(settings: Settings) -> str:
    """Which of the shipped sets fits. Each has signals on a scale of its own."""
    if settings.method == "paper":
        return "paper" if settings.half_life_days else "paper without time"
    if settings.guesses:
        return "default"
    return "default with no list" if settings.uses("similarity") else "default without similarity"


def shipped_weights(settings: Settings) -> dict[str, float]:
    sets = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    shipped: dict[str, float] = sets[set_name(settings)]
    if settings.method == "paper":
        return shipped
    return {name: shipped.get(name, signal.weight or 0.0) for name, signal in SIGNALS.items()}


def needs_contexts(settings: Settings, weights: Mapping[str, float]) -> bool:
    """Whether verbs and objects are worth a parse."""
    return settings.uses("context") and bool(
        settings.method == "paper" or weights["shared contexts"]
    )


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
    if isinstance(weights, Mapping) and "prior" in weights and weights.keys() <= SIGNALS.keys():
        weights = dict.fromkeys(names, 0.0) | dict(weights)  # a signal that is left out has none
    for name in names:
        value = weights.get(name) if isinstance(weights, Mapping) else None
        if not isinstance(value, int | float) or not abs(value) < 1e6:
            raise InputError(
                f"The weights have no number for {name!r}. Give those that `graphkb fit` wrote "
                f"for the {settings.method} method."
            )
    return {name: float(weights[name]) for name in names}
