"""Write the tests' backup of the current format, and the export that it must restore to.

Run it when the format version goes up. The fixture of a released format must never change.
"""

import uuid
from datetime import UTC, date, datetime
from pathlib import Path

from graphkb import Document, GraphKB, Term
from graphkb.store.catalog import FORMAT_VERSION

FOLDER = Path(__file__).parents[1] / "tests" / "store" / "fixtures"
TERMS = ["worm", "trojan", "botnet", Term("Grelt", aliases=("Grelt.A",)), "Imbra", "Korda", "Nuvo"]
DOCUMENTS = [
    Document(date(2020, 2, 1), "A worm is a threat. A trojan is a threat.", "kinds"),
    Document(date(2020, 5, 1), "Grelt is a worm. Imbra is a trojan.", "first"),
    Document(date(2021, 3, 1), "Grelt is no longer a worm. Grelt is a trojan.", "moved"),
    Document(date(2021, 6, 1), "Korda is a worm.", "wrong"),
    Document(date(2021, 9, 1), "Imbra is a botnet.", "withdrawn"),
    Document(date(2023, 1, 1), "Nuvo is a worm.", "waiting"),
]


def main() -> None:
    name, stem = f"fixture-{uuid.uuid4().hex[:8]}", FOLDER / f"format-{FORMAT_VERSION}"
    with GraphKB() as kb:
        kb.build(name, DOCUMENTS, root="threat", terms=TERMS, step="1y", as_of=date(2022, 1, 1))
        taxonomy = kb.taxonomy(name)
        corrected = Document(date(2021, 6, 1), "Korda is a trojan.", "wrong")
        taxonomy.update(corrected, as_of=date(2022, 6, 1))
        taxonomy.retract("withdrawn", purge=True)
        curator = taxonomy.curator("tests", datetime(2022, 6, 1, tzinfo=UTC))
        curator.pin("botnet", "threat", why="It is a class of its own.")
        taxonomy.backup(stem.with_suffix(".graphkb"))
        stem.with_suffix(".csv").write_bytes(taxonomy.export(history=True).encode())
        kb.drop(name)
    print(f"Wrote {stem}.graphkb and {stem}.csv")


if __name__ == "__main__":
    main()
