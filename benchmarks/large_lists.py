"""Builds from long term lists: python benchmarks/large_lists.py SIZE... [--step STEP]

The lists have up to 100,000 terms from the top of WordNet's nouns, with a few documents. For each
size it prints the time and peak memory of the build, and of one decision.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from measure import graphkb, measure, scratch_server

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


def main(sizes: Sequence[int], step: str | None) -> None:
    steps = ("--step", step) if step else ()
    print("| Terms | Command | Seconds | Client, GB | With the server, GB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, scratch_server() as server:
        for size in sizes:
            name, (terms, documents) = f"list-{size}", write(size, Path(folder))
            last = terms.read_text("utf-8").splitlines()[-1]
            for command in (
                ("build", name, documents, "--root", ROOT, "--terms", terms, *steps),
                ("pin", name, last, ROOT),
            ):
                seconds, client, total, _ = measure(graphkb(*command), server)
                row = f"{size:,} | {command[0]} | {seconds:.1f} | {client:.2f} | {total:.2f}"
                print(f"| {row} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="+")
    parser.add_argument("--step", help="as for a build")
    main(**vars(parser.parse_args()))
