"""Reproduces the shipped weights: python benchmarks/fit_weights.py DATA"""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from corpora import ROOTS, Corpus
from offline import Extracted, load
from primer import primers

from graphkb.induction import weights
from graphkb.induction.fitting import Example, fit_default, fit_paper
from graphkb.model.settings import DEFAULT_HALF_LIFE, THRESHOLDS, Settings, parse_half_life

DEFAULT = Settings(None)
STATIC = Settings(None, method="paper", dating="paper", threshold=THRESHOLDS["paper"])
PAPER = replace(STATIC, half_life_days=parse_half_life(DEFAULT_HALF_LIFE))


def allowed(name: str, settings: Settings) -> Settings:
    """The rules of the science task forbid WordNet's hypernyms."""
    forbidden = {"wordnet"} if name == "texeval-science" else set()
    return replace(settings, without=settings.without | forbidden)


def load_all(folder: Path, settings: Settings) -> dict[str, Extracted]:
    return {name: load(Corpus(folder / name), settings) for name in ROOTS}


def examples(corpora: Mapping[str, Extracted], settings: Settings) -> dict[str, Example]:
    """A large gold counts for more than a small one, but not in proportion."""
    return {
        name: Example(
            data.table(allowed(name, settings)),
            data.gold,
            (250 / len(data.vocabulary.entries)) ** 0.7,
        )
        for name, data in corpora.items()
    }


@cache
def primer_examples(settings: Settings) -> list[Example]:
    return [Example(data.table(settings), data.gold, 0.4) for data in _extracted_primers()]


@cache
def _extracted_primers() -> list[Extracted]:
    return list(primers())


def fit(chosen: Iterable[Example], settings: Settings) -> dict[str, float]:
    if settings.method == "paper":
        return fit_paper(list(chosen), settings.threshold)
    return fit_default([*chosen, *primer_examples(settings)])


if __name__ == "__main__":
    plain, carried = (load_all(Path(sys.argv[1]), settings) for settings in (DEFAULT, PAPER))
    sets = {
        weights.set_name(settings): fit(examples(corpora, settings).values(), settings)
        for settings, corpora in [
            (DEFAULT, plain),
            (replace(DEFAULT, without=frozenset({"similarity"})), plain),
            (PAPER, carried),
            (STATIC, carried),
        ]
    }
    Path(weights.__file__).with_suffix(".json").write_text(json.dumps(sets, indent=1) + "\n")
