"""The public class for a Neo4j server and the taxonomies in it."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from graphkb import demo
from graphkb.errors import InputError
from graphkb.model import Connection, DateRule, Method, Term
from graphkb.model.progress import QUIET, Progress
from graphkb.model.settings import DEFAULT_HALF_LIFE, RATE, THRESHOLDS, Settings, parse_half_life
from graphkb.output.terminal import first_few
from graphkb.results import Info, Summary
from graphkb.runtime.connection import connect
from graphkb.service.taxonomy import Taxonomy
from graphkb.store import catalog, decisions
from graphkb.store.database import Database, Transaction
from graphkb.vocabulary.entries import with_root

if TYPE_CHECKING:
    from graphkb.service.inputs import Input, Options
    from graphkb.store.backup import Backup
    from graphkb.store.tempo import TempoStore


class GraphKB:
    """Connects to the given server, else to `NEO4J_URI`, else to the managed one.

    with GraphKB() as kb:
        kb.build("threats", ["reports/"], root="threat", terms="terms.txt")
        print(kb.taxonomy("threats").tree().parents)
    """

    def __init__(
        self,
        connection: Connection | None = None,
        *,
        progress: Progress = QUIET,
        patience: float = 10,
    ) -> None:
        """`patience` is the seconds for which a transaction that Neo4j failed is tried again."""
        self._progress = progress
        self._database = Database(connection or connect(progress), patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def connection(self) -> Connection:
        """With this, another process reaches the same server."""
        return self._database.connection

    def close(self) -> None:
        """Close the connection. The server stays up."""
        self._database.close()

    def reconnect(self) -> None:
        """After an `UnreachableError`: find Neo4j again, or raise another.

        A managed server that died is started, and one that was stopped on purpose is left so.
        """
        from graphkb.runtime.server import ManagedServer

        if home := self._database.connection.home:
            self._database.move(ManagedServer(home).revive(self._progress))
        self._database.read(catalog.all_states)

    def build(
        self,
        name: str,
        inputs: "Iterable[Input] | Input" = (),
        *,
        root: str,
        terms: str | os.PathLike[str] | Iterable[Term | str] | None = None,
        discover: bool = False,
        start_from: str | os.PathLike[str] | None = None,
        half_life: str | None = DEFAULT_HALF_LIFE,
        step: str | None = None,
        without: Iterable[str] = (),
        method: Method = "default",
        threshold: float | None = None,
        weights: str | os.PathLike[str] | Mapping[str, float] | None = None,
        dating: DateRule | None = None,
        xi: float = RATE,
        time_unit: str | None = None,
        **options: "Unpack[Options]",
    ) -> Summary:
        """Build a taxonomy from files, folders or `Document`s, or finish an interrupted build.

        `terms` is a file or the terms themselves. Without them, or with `discover`, terms are
        found in the documents. `start_from` is an existing taxonomy's file. Spans are written like
        "30d" or "1y", and a `half_life` of None turns decay off. Bad records are listed in the
        summary, not raised. The other `options` are those of `Taxonomy.update`.
        """
        from graphkb.corpus import read_terms
        from graphkb.corpus.taxonomies import Hierarchy, read_taxonomy
        from graphkb.induction.weights import choose_weights
        from graphkb.service.building import Recipe
        from graphkb.service.running import running

        settings = Settings(
            half_life_days=parse_half_life(half_life),
            step=step,
            without=frozenset(without),
            threshold=THRESHOLDS.get(method, 0) if threshold is None else threshold,
            dating=dating or method,
            method=method,
            xi=xi,
            time_unit=time_unit,
            discover=discover or (terms is None and not start_from),
        )
        start = read_taxonomy(Path(start_from), self._progress) if start_from else Hierarchy([], [])
        if isinstance(terms, str | os.PathLike):
            terms = read_terms(Path(terms), self._progress)
        named = [Term(term) if isinstance(term, str) else term for term in terms or ()]
        listed = with_root([*named, *start.terms], root)
        chosen = choose_weights(weights, settings)
        recipe = Recipe(listed, settings, chosen, start.edges, start.terms, start.published)
        self._upgrade(self._database.read(lambda tx: catalog.find(tx, name)))
        with running(self._database, self._progress, inputs, options) as run:
            return run.build(name, recipe)

    def demo(self) -> Taxonomy:
        """Build the made-up demo corpus as "demo", unless that was done before."""
        state = self._database.read(lambda tx: catalog.find(tx, demo.NAME))
        if not state or state.recipe:
            self.build(
                demo.NAME,
                demo.DOCUMENTS,
                root=demo.ROOT,
                terms=demo.TERMS,
                half_life=demo.HALF_LIFE,
                step=demo.STEP,
            )
        elif state.root != demo.ROOT:
            raise InputError(
                f"The name {demo.NAME!r} is in use. Drop that taxonomy to see the demo."
            )
        return self.taxonomy(demo.NAME)

    def taxonomy(self, name: str) -> Taxonomy:
        state = self._database.read(lambda tx: catalog.require(tx, name))
        self._upgrade(state)
        return Taxonomy(self._database, name, self._progress)

    def tempo(self) -> "TempoStore":
        """Loads TempoWordNet into this server, or removes it."""
        from graphkb.store.tempo import TempoStore

        return TempoStore(self._database, self._progress)

    def behind(self) -> tuple[str, ...]:
        """The names of the taxonomies with decisions that have yet to take effect."""

        def read(tx: Transaction) -> tuple[str, ...]:
            whole = (s for s in catalog.all_states(tx) if s.as_of and not s.dropping)
            # One of an earlier format is looked at once it has been opened, and so migrated.
            current = (state for state in whole if state.format_version == catalog.FORMAT_VERSION)
            own = (state for state in current if not state.name.endswith(catalog.REBUILDING))
            return tuple(s.name for s in own if decisions.counted(tx, s).decided > s.taken)

        return self._database.read(read)

    def list(self) -> list[Info]:
        return [_info(state) for state in self._database.read(catalog.all_states)]

    def restore(self, file: str | os.PathLike[str], *, name: str | None = None) -> "Backup":
        """Bring back a taxonomy from `Taxonomy.backup`, under its own name or another."""
        from graphkb.store.backup import restore

        restored = restore(self._database, Path(file), name, self._progress)
        if places := [source.location for source in self.taxonomy(restored.name).sources()]:
            self._progress.note(
                f"An update with no path will read {first_few(places)}. `graphkb sources` lists "
                "and forgets them."
            )
        return restored

    def drop(self, name: str) -> None:
        """Delete a taxonomy with its documents and history."""
        from graphkb.store.succession import drop_leftovers

        state = self._database.read(lambda tx: catalog.find(tx, name) or catalog.require(tx, name))
        with self._progress.task(f"Dropping {name}"):
            drop_leftovers(self._database, name, catalog.REBUILDING, catalog.REPLACED)
            catalog.drop(self._database, state)

    def _upgrade(self, state: catalog.State | None) -> None:
        if state and state.format_version < catalog.FORMAT_VERSION and not state.dropping:
            from graphkb.store.migration import migrate

            migrate(self._database, state, self._progress)


def _info(state: catalog.State) -> Info:
    return Info(
        name=state.name,
        root=state.root,
        as_of=state.as_of,
        revisions=state.revision,
        documents=state.documents,
        placed=state.placed,
        unplaced=state.unplaced,
        half_life_days=state.settings.half_life_days,
        state="dropping" if state.dropping else "building" if state.recipe else "ready",
    )
