"""TempoWordNet in Neo4j. A database holds one, apart from every taxonomy."""

from graphkb.model.progress import QUIET, Progress
from graphkb.store.database import Database, Transaction
from graphkb.temporal.tempo import TempoLexicon, shipped
from graphkb.temporal.tempo.ontology import ontology
from graphkb.temporal.tempo.values import Loaded


class TempoStore:
    """What `GraphKB.tempo()` returns."""

    def __init__(self, database: Database, progress: Progress = QUIET) -> None:
        self._database = database
        self._progress = progress

    def load(self, lexicon: TempoLexicon | None = None) -> Loaded:
        """Store a lexicon, by default the shipped one, in place of any that was there."""
        graph = ontology(lexicon or shipped(), self._progress)
        rows = [vars(sense) | {"words": list(sense.words)} for sense in graph.senses]

        def replace(tx: Transaction) -> None:
            tx.run("tempo/remove")
            tx.write("tempo/add_synsets", rows)
            tx.write("tempo/add_hypernyms", [list(link) for link in graph.hypernyms])
            tx.write("tempo/add_similar", [list(link) for link in graph.similar])

        self._database.ensure_schema()
        with self._progress.task("Loading TempoWordNet"):
            self._database.write(replace)
        ancestors = sum(sense.label == "atemporal" for sense in graph.senses)
        return Loaded(len(rows) - ancestors, ancestors, len(graph.hypernyms) + len(graph.similar))

    def remove(self) -> int:
        """Delete the stored lexicon, and return how many synsets that were."""
        return int(self._database.write(lambda tx: tx.run("tempo/remove"))[0]["deleted"])
