"""The methods that change a taxonomy, or look after it."""

import os
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from graphkb.results import Retraction, Source, Summary
from graphkb.service import remembering
from graphkb.service.curator import Curator
from graphkb.service.taxonomy.handle import File, Handle
from graphkb.store import sources

if TYPE_CHECKING:
    from graphkb.service.inputs import Input, Options
    from graphkb.service.rebuilding import Changes
    from graphkb.store.backup import Backup
    from graphkb.store.checks import Check


class WritingMethods(Handle):
    def update(
        self,
        inputs: "Iterable[Input] | Input | None" = None,
        *,
        step: str | None = None,
        **options: "Unpack[Options]",
    ) -> Summary:
        """Add files, folders, feeds or `Document`s, and advance to `as_of` or the newest one.

        With no `inputs` and no `background`, it reads what is new in the `sources`.
        `background` documents give evidence and no mentions. `search` is the address of a SearXNG
        instance, and `scheduler` that of a Dask cluster. A `dry_run` stores and sends nothing, and
        its summary has a `preview` in place of the `diff`.
        """
        from graphkb.service.running import running

        remembered = []
        if inputs is None and not options.get("background"):
            remembered = self._read(lambda reader: sources.read(reader.tx))
        if remembered and options.get("source"):
            self._progress.note("--source applies to no path here: each source keeps its own.")
        given = () if inputs is None else inputs
        with running(self._database, self._progress, given, options, remembered) as run:
            return run.update(self.name, step)

    def sources(self) -> list[Source]:
        """The files, folders and feeds that it was given, which `update` reads again."""
        return remembering.described(self._read(lambda reader: sources.read(reader.tx)))

    def forget(self, places: Sequence[File] | File = (), *, missing: bool = False) -> list[Source]:
        """Stop reading some sources, or those that are `missing`. Their documents stay."""
        places = [places] if isinstance(places, str | os.PathLike) else places
        state = self._read(lambda reader: reader.state)
        return remembering.forget(self._database, state, places, missing)

    def rebuild(
        self,
        *,
        as_of: date | None = None,
        scheduler: str | None = None,
        **changes: "Unpack[Changes]",
    ) -> Summary:
        """Recompute all history from the stored documents. The old stays until the new is whole.

        An earlier `as_of` takes the taxonomy back to that date, and later documents wait.
        """
        from graphkb.service import deciding, rebuilding
        from graphkb.service.running import running

        old = deciding.ready(self._database, self.name)
        options: Options = {"as_of": as_of, "scheduler": scheduler}
        with running(self._database, self._progress, (), options) as run:
            recipe = rebuilding.recipe_for(self._database, old, changes, self._progress)
            return run.rebuild(old, recipe)

    def retract(
        self,
        ids: Sequence[str] | str = (),
        *,
        source: str | None = None,
        purge: bool = False,
        undo: bool = False,
    ) -> Retraction:
        """Take out some documents, or all of a source, and keep them from being loaded again."""
        from graphkb.service.retracting import retract

        ids = [ids] if isinstance(ids, str) else ids
        return retract(
            self._database, self.name, ids, source, self._progress, purge=purge, undo=undo
        )

    def curator(self, who: str, when: datetime) -> Curator:
        """Pins, rejects, merges, renames, adds and undoes, in this person's name."""
        return Curator(self._database, self.name, self._progress, who, when)

    def backup(self, output: File) -> "Backup":
        """Write the documents, decisions and history to one file. Writers wait meanwhile."""
        from graphkb.store.backup import save
        from graphkb.store.succession import finish

        finish(self._database, self.name)
        return save(self._database, self.name, Path(output), self._progress)

    def check(self) -> "Check":
        """Verify the stored invariants. Faults are returned, not raised."""
        from graphkb.store.checks import check

        with self._progress.task(f"Checking {self.name}"):
            return check(self._database, self.name)
