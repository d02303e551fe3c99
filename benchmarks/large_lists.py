"""Term lists of any size up to 100,000, from the top of WordNet's nouns, with a few documents."""

import json
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from graphkb.language.lexicon import load_lexicon
from graphkb.language.spelling import stems

ROOT = "entity"
_SENTENCES = 20  # in a document


def _nouns() -> Iterator[tuple[str, str, str]]:
    """Level by level: a name, its parent's and its definition. Synonyms come last."""
    lexicon = load_lexicon()
    top = lexicon.noun_senses(ROOT)[0]
    order, parents, seen = [top], {}, {stems(ROOT)}
    for sense in order:
        fresh = [kind for kind in lexicon.kinds(sense) if kind not in parents]
        order += fresh
        parents |= dict.fromkeys(fresh, sense)
    for names in (slice(1), slice(1, None)):
        for sense in order[1:]:
            for name in lexicon.names(sense)[names]:
                if (key := stems(name)) not in seen and len(name) > 2:
                    seen.add(key)
                    yield name, lexicon.names(parents[sense])[0], lexicon.definition(sense)


def write(size: int, folder: Path) -> tuple[Path, Path]:
    """The list, and documents that name each term once. One sentence in four states a parent."""
    terms, documents = folder / f"terms-{size}.txt", folder / f"documents-{size}.jsonl"
    nouns = list(islice(_nouns(), size - 1))
    terms.write_text("".join(f"{name}\n" for name, _, _ in nouns), encoding="utf-8")
    said = [
        f"The {name} is a kind of {parent}." if n % 4 == 0 else f"We read of {name}: {meaning}."
        for n, (name, parent, meaning) in enumerate(nouns)
    ]
    with documents.open("w", encoding="utf-8") as lines:
        for n, at in enumerate(range(0, len(said), _SENTENCES)):
            day, text = date(2024, 1, 1) + timedelta(n % 365), " ".join(said[at : at + _SENTENCES])
            lines.write(json.dumps({"id": str(n), "date": str(day), "text": text}) + "\n")
    return terms, documents
