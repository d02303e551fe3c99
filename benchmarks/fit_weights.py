"""Reproduces the shipped weights: python benchmarks/fit_weights.py DATA [default|paper]...

Run `fit_placement.py` first. Each gold is given the guesses of the placement model that never saw
its source, so that the weights trust the model as far as it deserves in a new field.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from corpora import Corpus, golds, left_out_file
from offline import Extracted, load
from primer import primers
from taught import corrected, half_given

from graphkb.induction import weights
from graphkb.induction.fitting import Example, fit_default, fit_paper
from graphkb.model.settings import DEFAULT_HALF_LIFE, THRESHOLDS, Settings, parse_half_life

DEFAULT = Settings(None)
STATIC = Settings(None, method="paper", dating="paper", threshold=THRESHOLDS["paper"])
PAPER = replace(STATIC, half_life_days=parse_half_life(DEFAULT_HALF_LIFE))
OF_THE_PAPER = ("who-don", "threat-blogs", "acl-abstracts", "texeval-science")
_SAMPLE = 120  # children of a list with no documents


def allowed(name: str, settings: Settings) -> Settings:
    """The rules of the science task forbid WordNet's hypernyms."""
    forbidden = {"wordnet"} if name == "texeval-science" else set()
    return replace(settings, without=settings.without | forbidden)


@cache
def unseen(corpus: Corpus) -> Extracted:
    model = left_out_file(corpus.source)
    return load(corpus, DEFAULT).guessed_by(model, allowed(corpus.name, DEFAULT))


def examples(data: Path, settings: Settings) -> Iterator[tuple[str, Example]]:
    """Each with its source. A large gold counts for more, but not in proportion."""
    for corpus in (corpus for corpus in golds(data) if corpus.name != "texeval-science"):
        found = unseen(corpus)
        if found.found:
            weight = (250 / len(found.vocabulary.entries)) ** 0.6
            yield corpus.source, Example(found.table(settings), found.gold, weight)
            continue
        for variant, weight in ((found, 25), (half_given(found), 12), (corrected(found), 12)):
            yield corpus.source, _sampled(variant, settings, weight)
    for primer in _primers():
        weight = 0.5 if len(primer.vocabulary.entries) < 100 else 0.25
        yield "made up", Example(primer.table(settings), primer.gold, weight)


def _sampled(data: Extracted, settings: Settings, weight: float) -> Example:
    table, children = data.table(settings), sorted(data.gold.parents)
    chosen = set(children[:: max(1, len(children) // _SAMPLE)])
    rows = [n for n, (child, _) in enumerate(table.pairs) if child in chosen]
    table = table._replace(pairs=[table.pairs[n] for n in rows], values=table.values[rows])
    return Example(table, data.gold, weight / len(chosen))


@cache
def _primers() -> list[Extracted]:
    return list(primers())


def fit(found: Iterable[tuple[str, Example]], without: str | None = None) -> dict[str, float]:
    return fit_default([example for source, example in found if source != without])


def for_the_paper(data: Path) -> dict[str, Extracted]:
    return {name: load(Corpus(data / name), PAPER) for name in OF_THE_PAPER}


def _by_the_paper(corpora: Mapping[str, Extracted], settings: Settings) -> dict[str, float]:
    found = [
        Example(d.table(allowed(name, settings)), d.gold, (250 / len(d.vocabulary.entries)) ** 0.7)
        for name, d in corpora.items()
    ]
    return fit_paper(found, settings.threshold)


if __name__ == "__main__":
    folder, methods = Path(sys.argv[1]), sys.argv[2:] or ["default", "paper"]
    file = Path(weights.__file__).with_suffix(".json")
    sets = json.loads(file.read_bytes())
    if "default" in methods:
        plain = replace(DEFAULT, without=frozenset({"similarity"}))
        for settings in (DEFAULT, replace(DEFAULT, discover=True), plain):
            sets[weights.set_name(settings)] = fit(examples(folder, settings))
    if "paper" in methods:
        carried = for_the_paper(folder)
        sets |= {weights.set_name(s): _by_the_paper(carried, s) for s in (PAPER, STATIC)}
    file.write_text(json.dumps(dict(sorted(sets.items())), indent=1) + "\n")
