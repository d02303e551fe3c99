"""A build or an update: survey, then extract, store and revise together, then search."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from graphkb.errors import InputError, UnfitCorpusError
from graphkb.model.progress import Progress
from graphkb.model.settings import Search, Span, parse_step
from graphkb.output.terminal import first_few
from graphkb.results import Searched, Summary
from graphkb.service import building, discovering, rebuilding
from graphkb.service.inputs import Inputs
from graphkb.service.intake import Intake
from graphkb.service.preview import MOST_CHARACTERS, MOST_DOCUMENTS, preview
from graphkb.service.revision import Reviser
from graphkb.service.schedule import Planner, Schedule
from graphkb.service.staging import catch_up, stage
from graphkb.service.steps import reachable
from graphkb.service.tallies import Tallies
from graphkb.service.workers import Workers
from graphkb.store import catalog, documents, sources, succession, terms, updates
from graphkb.store.catalog import State
from graphkb.store.database import Database, Transaction
from graphkb.store.history import consistently
from graphkb.store.shelf import Shelf

_AHEAD = timedelta(366)  # journals date their issues some months ahead


class Run:
    def __init__(
        self,
        database: Database,
        progress: Progress,
        inputs: Inputs,
        workers: Workers,
        search: Search | None,
        as_of: date | None,
        dry: bool,
    ) -> None:
        self._database, self._progress, self._inputs = database, progress, inputs
        self._workers, self._search, self._dry = workers, search, dry
        self._today = catalog.today(database)
        self._as_of = None if as_of is None else reachable(as_of, self._today)

    def build(self, name: str, recipe: building.Recipe) -> Summary:
        catalog.check_name(name)
        if recipe.settings.discover and not self._inputs.has_corpus:
            raise InputError("There is nothing to build from. Give documents, or --terms, or both.")
        state = self._database.read(lambda tx: catalog.find(tx, name))
        if state:
            building.resumable(state, recipe.digest)
            self._progress.note(f"Resuming the unfinished build of {name!r}.")
        intake = self._survey(state)
        if self._inputs.has_corpus and not (state or (intake.new and intake.days)):
            cause = intake.refusals[0] if intake.refusals else "no file holds one"
            raise InputError(f"No document could be read, so nothing was built: {cause}")
        state = state or building.create(self._database, name, recipe, self._progress)
        return self._advance(state, intake, recipe.settings.step)

    def update(self, name: str, step: str | None) -> Summary:
        succession.finish(self._database, name)
        state = self._database.read(lambda tx: catalog.require(tx, name))
        if step:
            parse_step(step)
        self._keep_up_with(state)
        intake, step = self._survey(state), step or state.settings.step
        if self._dry:
            return self._advance(state, intake, step)
        start = catalog.locked(self._database, state, updates.begin)
        summary = self._advance(state, intake, step)
        catalog.locked(self._database, state, partial(updates.end, start))
        diff = consistently(self._database, name, lambda reader: reader.diff(start, None))
        return replace(summary, diff=diff)

    def _is_ahead(self, day: date) -> bool:
        """Format 1 let a taxonomy advance to any date."""
        return day > self._today + timedelta(1)

    def _keep_up_with(self, state: State) -> None:
        """An update never moves the date back."""
        if not state.as_of:
            return
        if self._is_ahead(state.as_of):
            raise InputError(
                f"{state.name!r} is at {state.as_of}, in the future, where new documents would "
                "count as old. Take it back with `graphkb rebuild --as-of today`, then update."
            )
        if self._as_of and self._as_of < min(state.as_of, self._today):
            raise InputError(
                f"{state.name!r} is at {state.as_of}, and an update never moves back. Leave out "
                "--as-of to add older documents, or go back with `graphkb rebuild --as-of`."
            )
        self._as_of = self._as_of and max(self._as_of, state.as_of)

    def rebuild(self, old: State, recipe: building.Recipe) -> Summary:
        if not self._as_of and old.as_of:
            self._as_of = self._today if self._is_ahead(old.as_of) else old.as_of
        new = rebuilding.begin(self._database, old, recipe, self._progress)
        summary = self._advance(new, self._survey(new), recipe.settings.step)
        remembered = self._database.read(sources.read, **old.scope)
        catalog.locked(self._database, new, lambda tx, _: sources.write(tx, remembered))
        succession.swap(self._database, old, new)
        return replace(summary, name=old.name, read=old.documents, unchanged=old.documents)

    def _survey(self, state: State | None) -> Intake:
        horizon = self._today + _AHEAD
        intake = Intake(Shelf(self._database, state), horizon, self._inputs.corrections)
        with self._progress.task("Reading documents") as advance:
            for batch in self._inputs.batches(self._workers):
                intake.survey(batch, advance)
        if intake.titles_only:
            self._progress.note(_only_titles(intake.titles_only))
        if self._dry:
            intake.thin_out(MOST_DOCUMENTS, MOST_CHARACTERS)
        return intake

    def _advance(self, state: State, intake: Intake, step: str | None) -> Summary:
        database, workers, progress = self._database, self._workers, self._progress
        catch_up(database, state, workers, progress)
        reviser = Reviser(database, state, workers)
        schedule = self._store(state, intake, parse_step(step) if step else None, reviser)
        if read := list(self._inputs.sources.as_read(intake.refusals)):
            catalog.locked(database, state, lambda tx, _: sources.write(tx, read))
        if intake.wanted and not state.settings.discover:
            workers.release()  # each holds all the terms, and what they read is matched already
        schedule.finish(progress)
        workers.release()
        advice = self._finish_the_build(state) if state.recipe else ""
        searched = self._searched(state, self._search) if self._search else None
        late = bool(searched and searched.snippets) and reviser.revise(schedule.last)
        summary = self._summary(state, intake, schedule.recorded + late)
        return replace(summary, search=searched, advice=advice)

    def _store(self, state: State, intake: Intake, step: Span | None, reviser: Reviser) -> Schedule:
        """The revisions that need no more documents are recorded meanwhile."""
        planner = Planner(self._database, self._progress, self._today, self._as_of, self._dry)
        incoming = intake.documents(), intake.wanted
        store = partial(stage, self._database, state, *incoming, self._workers, self._progress)
        with ThreadPoolExecutor(1) as beside:
            # A dry run has one transaction, which threads cannot share.
            if intake.wanted and state.revision and not self._dry:
                beside.submit(reviser.prepare)  # what fails here fails again in the revision
            if intake.changed:  # what a correction replaces must be gone before any revision
                store(reviser.tallies)
                return Schedule(planner.days(state, step), reviser.revise)

            def revise(day: date) -> bool:
                beside.shutdown()
                return reviser.revise(day)

            coming = intake.dates()
            own = [day for day, outside in coming if not outside]
            days = planner.days(state, step, own)
            if state.settings.discover and not state.intakes:
                reviser.tallies = Tallies.expecting(own, days)
            schedule = Schedule(days, revise, [day for day, _ in coming])
            store(reviser.tallies, schedule.go_on)
            return schedule

    def _finish_the_build(self, state: State) -> str:
        """Gives the advice for a thin tree."""

        def finish(tx: Transaction, now: State) -> str:
            catalog.change(tx, recipe="")
            if not now.settings.discover:
                return ""
            found = sorted(terms.read(tx).current, key=lambda entry: entry.id != now.root_id)
            building.note_clashes(found, self._progress)
            waiting = documents.pending(tx, date.max).first  # which may yet bring the terms
            return "" if waiting else discovering.advice(tx, now, found)

        try:
            return catalog.locked(self._database, state, finish)
        except UnfitCorpusError:
            catalog.drop(self._database, state)
            raise

    def _searched(self, state: State, search: Search) -> Searched:
        """Last, since the tree says what to ask, and so that a failure takes nothing with it."""
        from graphkb.service.searching import Searcher

        searcher = Searcher(self._database, state.name, search, self._today, self._progress)
        return searcher.plan if self._dry else searcher.run()

    def _summary(self, before: State, intake: Intake, revisions: int) -> Summary:
        state = self._database.read(lambda tx: catalog.require(tx, before.name))
        pending = self._database.read(partial(documents.pending, until=date.max), **state.scope)
        if intake.outdated:
            self._progress.note(
                f"{intake.outdated:,} records are versions that were corrected since. They were "
                "left out; --corrections would make them current again."
            )
        if pending.outside and (intake.background or self._search):
            self._progress.note(
                f"{pending.outside:,} snippets or background documents are dated, or were fetched, "
                f"after {state.as_of}. They wait for that date, or for --as-of today."
            )
        if intake.withheld:
            self._progress.note(f"{intake.withheld:,} retracted documents were left out.")
        return Summary(
            name=state.name,
            as_of=state.as_of,
            read=intake.new + intake.unchanged + len(intake.changed) + intake.refused,
            new=intake.new,
            unchanged=intake.unchanged,
            changed=len(intake.changed),
            refused=intake.refused,
            waiting=pending.waiting,
            revisions=revisions,
            placed=state.placed,
            unplaced=state.unplaced,
            corrected=tuple(intake.changed),
            refusals=tuple(intake.refusals),
            background=intake.background,
            preview=preview(self._database, before, self._inputs, intake) if self._dry else None,
        )


def _only_titles(files: list[str]) -> str:
    named = first_few(files)
    return (
        f"There are no abstracts or other texts in {named}, so only titles were read. Export the "
        "records with their abstracts, or name the column that has them with --column text=NAME."
    )
