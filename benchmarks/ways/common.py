"""The taxonomy that is timed, and how a cell is measured."""

import json
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import median
from string import ascii_lowercase

from measure import watched

from graphkb import Document

Cell = tuple[float, float]  # seconds and GB
Cells = Iterator[tuple[str, Cell]]

# Some of the demo's terms, so that the others can be proposed.
FEW_TERMS = ["malware", "ransomware", "worm", "wiper", "botnet", "Quillon", "Tinderfly"]
_QUICK = 1.5  # seconds


@dataclass(frozen=True)
class Subject:
    """`term` is below `parent`. With no `documents`, what reads them all is left out."""

    name: str
    documents: Path | None
    terms: Path
    gold: Path
    root: str
    term: str
    parent: str
    scratch: Path

    @property
    def is_demo(self) -> bool:
        """What does not depend on the corpus is timed on the demo alone."""
        return self.name == "demo"

    @property
    def arguments(self) -> dict[str, object]:
        """By the names of parameters."""
        return {
            **{"term": self.term, "terms": self.parent, "parent": self.parent, "gold": self.gold},
            **{"text": self.term[:3], "q": self.term[:3], "since": 1, "start": 1, "unit": "year"},
            **{"query": "terms", "source": "", "inputs": Document(date.min, self.term)},
        }

    def news(self, day: date) -> Path:
        """Ten documents that no run has seen. Their source is the file's stem."""
        file = self.scratch / f"{fresh()}.jsonl"
        said = {"date": str(day), "text": f"{self.term} is back.", "source": file.stem}
        file.write_text("".join(json.dumps(said | {"id": n}) + "\n" for n in range(10)))
        return file


def fresh() -> str:
    """A word that no document holds. With digits it would be several, and those are common."""
    return "Z" + "".join(random.choices(ascii_lowercase, k=9))


def usual(run: Callable[[], Cell]) -> Cell:
    runs = [run()]
    runs += [run(), run()] if runs[0][0] < _QUICK else []
    return median(seconds for seconds, _ in runs), max(memory for _, memory in runs)


class Watch:
    """Times calls, with the memory of one process. `last` is what the last call gave."""

    def __init__(self, pid: int) -> None:
        self._pid, self.last = pid, None

    def once(self, call: Callable[..., object], /, *arguments: object, **options: object) -> Cell:
        with watched(self._pid) as peaks:
            start = time.perf_counter()
            found = call(*arguments, **options)
            self.last = list(found) if isinstance(found, Iterator) else found
            seconds = time.perf_counter() - start
        return seconds, max(peaks)[0]

    def usual(self, call: Callable[..., object], /, *arguments: object, **options: object) -> Cell:
        return usual(lambda: self.once(call, *arguments, **options))
