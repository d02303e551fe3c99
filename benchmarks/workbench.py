"""The workbench beside `graphkb tree`, and its readers beside an update.

python benchmarks/workbench.py [TERMS]

It builds a taxonomy of so many terms on a server of its own, and asks a real `graphkb serve`.
"""

import argparse
import json
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import date
from itertools import pairwise
from math import isclose
from pathlib import Path
from statistics import median

import large_lists
from measure import graphkb, measure, scratch_server

from graphkb import GraphKB, Taxonomy
from graphkb.results import Tree

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import Caller, served

NAME, READERS, TRIES, REVISIONS = "large", 20, 21, 4
BASE = f"/taxonomies/{NAME}"
Reply = tuple[str, str, dict]  # the route, the term that was asked about, and the answer


def timings(caller: Caller, tree: Tree) -> None:
    """Each request is about another term, and the first of its kind is shown apart."""
    whole = median(measure(graphkb("tree", NAME)).seconds for _ in range(5))
    terms = random.Random(0).sample(sorted(tree.parents), TRIES)
    print(f"`graphkb tree` takes {whole:.2f} s.\n")
    print("| Request | Median | Of `tree` | First | Slowest |\n|---|---|---|---|---|")

    def row(title: str, ask: Callable[[str], object], some: Sequence[str]) -> None:
        times = []
        for term in some:
            start = time.perf_counter()
            ask(term)
            times.append(time.perf_counter() - start)
        usual, first, worst = (f"{1000 * t:,.0f} ms" for t in (median(times), times[0], max(times)))
        print(f"| {title} | {usual} | {median(times) / whole:.2f} | {first} | {worst} |")

    def ask(route: str, body: dict | None = None, **query: object) -> dict:
        (reply := caller.ask(f"{BASE}/{route}", body, **query)).raise_for_status()
        return reply.json()

    def pin(term: str, wait: int) -> dict:
        return ask("decisions", {"action": "pin", "term": term, "other": tree.top, "wait": wait})

    row("Search", lambda term: ask("search", q=term[:4]), terms)
    row("A term's page", lambda term: ask("term", term=term), terms)
    row("A decision, until it is in the tree", lambda term: pin(term, 60)["diff"].keys(), terms[:3])
    row("A decision, until it is recorded", lambda term: pin(term, 0), terms[3:])
    ask(f"decisions/{ask('decisions')['items'][0]['decision']['id']}", wait=60)


def readers(caller: Caller, taxonomy: Taxonomy, folder: Path) -> bool:
    """The update moves the very terms that are read, and changes every weight."""
    terms = random.Random(1).sample(sorted(taxonomy.tree().parents), 20)
    with (news := folder / "news.jsonl").open("w", encoding="utf-8") as lines:
        for n in range(REVISIONS):
            text = " ".join(f"The {term} is a kind of {terms[n]}." for term in terms[REVISIONS:])
            day = date(2025, 3 * n + 2, 1)
            lines.write(json.dumps({"id": f"new-{n}", "date": str(day), "text": text}) + "\n")
    replies, errors, over = list[Reply](), list[str](), threading.Event()

    def read(seed: int) -> None:
        own, rng, is_last = Caller(caller.address), random.Random(seed), False
        while not is_last:
            is_last, term = over.is_set(), rng.choice(terms)
            route = rng.choice(["search", "term", "children", "tree"])
            query = {"search": {"q": term}, "tree": {"limit": 200}}.get(route, {"term": term})
            try:
                (reply := own.ask(f"{BASE}/{route}", **query)).raise_for_status()
                replies.append((route, term, reply.json()))
            except OSError as error:
                errors.append(str(error))

    with ThreadPoolExecutor(READERS) as pool:
        running = [pool.submit(read, seed) for seed in range(READERS)]
        try:
            update = measure(graphkb("update", NAME, news, "--step", "3m"))
        finally:
            over.set()
        for reader in running:
            reader.result()
    seen = Counter(answer["revision"] for *_, answer in replies)
    trees = {revision: _edges(taxonomy.tree(as_of=revision)) for revision in seen}
    mixed = [reply for reply in replies if not _fits(reply, trees[reply[2]["revision"]])]
    telling = sum(
        not any(_fits(reply, tree) for n, tree in trees.items() if n != reply[2]["revision"])
        for reply in replies
    )
    print(
        f"\n{READERS} readers beside an update of {update.seconds:.0f} s: {len(replies):,} answers "
        f"of {len(seen)} revisions, {len(errors)} errors, and {len(mixed)} that differ from "
        f"their revision's tree. {telling:,} fit no other revision, so the check can fail.",
        *errors[:5],
        *(f"{reply!s:.1000}" for reply in mixed[:5]),
        sep="\n",
    )
    return len(seen) > 1 and bool(telling) and not (errors or mixed)


def _edges(tree: Tree) -> dict[str, dict]:
    return {edge.child: asdict(edge) for edge in tree.edges}


def _fits(reply: Reply, edges: dict[str, dict]) -> bool:
    """Whether every term of an answer has the parent and weight that it has in a whole tree."""
    route, term, answer = reply
    if route == "tree":
        nodes = [edge | {"term": edge["child"]} for edge in answer["items"]]
        is_whole = answer["total"] == len(edges)
    elif route == "children":
        nodes, total = (answer["branches"][0][key] for key in ("children", "total"))
        is_whole = total == sum(edge["parent"] == term for edge in edges.values())
    elif route == "search":
        nodes = [*answer["terms"], *answer["above"]]
        is_whole = any(node["term"] == term for node in nodes) == (term in edges)
    else:
        way = [*answer["path"], term]
        nodes = [answer | {"parent": way[-2] if answer["path"] else None}]
        is_whole = all(edges.get(b, {}).get("parent") == a for a, b in pairwise(way))
    return is_whole and all(_agrees(node, edges.get(node["term"])) for node in nodes)


def _agrees(node: dict, edge: dict | None) -> bool:
    if not edge:
        return node.get("status") in ("root", "absent")
    # Browsing gives weights in fewer digits.
    return node["parent"] == edge["parent"] and isclose(
        node["weight"], edge["weight"], rel_tol=1e-3, abs_tol=1e-4
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("terms", type=int, nargs="?", default=10_000)
    size = parser.parse_args().terms
    with tempfile.TemporaryDirectory() as folder, scratch_server(), GraphKB() as kb:
        terms, documents = large_lists.write(size, Path(folder))
        root = "--root", large_lists.ROOT
        measure(graphkb("build", NAME, documents, *root, "--terms", terms, "--step", "3m"))
        taxonomy = kb.taxonomy(NAME)
        print(f"{size:,} terms in {taxonomy.revisions()[-1].documents:,} documents.")
        with served(os.environ, "--no-browser") as caller:
            timings(caller, taxonomy.tree())
            sys.exit(not readers(caller, taxonomy, Path(folder)))


if __name__ == "__main__":
    main()
