"""Each reader at a usual file and at ten times that: python benchmarks/readers.py [FORMAT]...

It prints the table of docs/figures.md, in about a minute. Each file is read in a new process, after
a small one has loaded the libraries. The time includes making the text plain.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import made_up_files as made

from graphkb.corpus import ReadOptions, read_file
from graphkb.corpus.taxonomies import read_taxonomy
from graphkb.errors import InputError
from graphkb.model import Refusal


def statements(path: Path) -> int:
    """Every item has one, so their count shows whether all were read."""
    found = 0
    for record in read_file(path, ReadOptions()):
        if isinstance(record, Refusal):
            raise InputError(record.cause)
        found += record.full_text.count("Grelt")
    return found


def pages(path: Path) -> int:
    return statements(path) // 3


def edges(path: Path) -> int:
    return len(read_taxonomy(path).edges)


class Format(NamedTuple):
    name: str
    suffix: str
    write: made.Writer
    usual: int
    unit: str = "records"
    read: Callable[[Path], int] = statements


FORMATS = [
    Format("JSON Lines", ".jsonl", made.json_lines, 2000),
    Format("JSON", ".json", made.json_array, 2000),
    Format("CSV", ".csv", made.table, 2000),
    Format("Excel", ".xlsx", made.workbook, 1000),
    Format("RIS", ".ris", made.ris, 1000),
    Format("PubMed nbib", ".nbib", made.nbib, 1000),
    Format("PubMed XML", ".xml", made.pubmed_xml, 1000),
    Format("Web of Science", ".txt", made.web_of_science, 1000),
    Format("BibTeX", ".bib", made.bibtex, 200),
    Format("OpenAlex", ".json", made.openalex, 200),
    Format("Crossref", ".json", made.crossref, 1000),
    Format("MISP", ".json", made.misp, 500),
    Format("STIX", ".json", made.stix, 1000),
    Format("RSS", ".rss", made.feed, 100),
    Format("JSON Feed", ".json", made.json_feed, 100),
    Format("mbox", ".mbox", made.mailbox, 100),
    Format("mail", ".eml", made.mail, 10, "paragraphs"),
    Format("text", ".txt", made.text, 50, "paragraphs"),
    Format("Markdown", ".md", made.markdown, 50, "paragraphs"),
    Format("HTML", ".html", made.page, 50, "paragraphs"),
    Format("DOCX", ".docx", made.word, 50, "paragraphs"),
    Format("PDF", ".pdf", made.pdf, 20, "pages", pages),
    Format("table of edges", ".csv", made.edges, 1000, "terms", edges),
    Format("SKOS", ".ttl", made.skos, 1000, "terms", edges),
    Format("OWL", ".ttl", made.owl, 1000, "terms", edges),
    Format("OBO", ".obo", made.obo, 1000, "terms", edges),
]


def cost(read: Callable[[Path], int], small: Path, path: Path, count: int) -> str:
    """Two cells: the seconds, and the whole process's peak in MB."""
    try:
        read(small)
        start = time.perf_counter()
        found = read(path)
    except InputError as error:
        return f"FAILED | {error}"
    seconds = time.perf_counter() - start
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    return f"{seconds:.3f} | {peak:.0f}" if found == count else f"FAILED | {found:,} of {count:,}"


def written(kind: Format, count: int, folder: str) -> Path:
    path, content = Path(folder, f"{count}{kind.suffix}"), kind.write(count)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def main(names: list[str]) -> bool:
    if unknown := set(names) - {kind.name for kind in FORMATS}:
        sys.exit(f"{min(unknown)!r} is none of {', '.join(kind.name for kind in FORMATS)}")
    print("| Format | A usual file | Seconds | Peak MB | Ten times that, MB | Seconds | Peak MB |")
    print("|---|---|--:|--:|--:|--:|--:|")
    failed = False
    # A process inherits its parent's peak, so these come from one that has written no file.
    fresh = multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1)
    with fresh, tempfile.TemporaryDirectory() as folder:
        for kind in (kind for kind in FORMATS if kind.name in names or not names):
            small, cells = written(kind, 3, folder), []
            for count in (kind.usual, 10 * kind.usual):
                path = written(kind, count, folder)
                cells.append(fresh.apply(cost, (kind.read, small, path, count)))
            size = f"{path.stat().st_size / 1e6:.1f}"
            row = kind.name, f"{kind.usual:,} {kind.unit}", cells[0], size, cells[1]
            print(f"| {' | '.join(row)} |", flush=True)
            failed |= "FAILED" in "".join(cells)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
