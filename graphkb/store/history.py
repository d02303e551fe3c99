"""Reads recorded revisions, with the queries that users can also run by hand."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import date, datetime
from functools import cached_property
from numbers import Integral
from typing import Any, TypeVar

from graphkb.errors import InputError, NotFoundError, UnreachableError
from graphkb.model import Decision
from graphkb.model.bases import RULES
from graphkb.model.file_names import file_name
from graphkb.model.settings import decay
from graphkb.results import (
    Change,
    Diff,
    Edge,
    Explanation,
    FurtherParent,
    History,
    Interval,
    Listing,
    Moment,
    Quote,
    Reading,
    Revision,
    RunnerUp,
    Tree,
    Trend,
)
from graphkb.store import catalog, decisions, terms, updates
from graphkb.store.database import Database, Row, Transaction
from graphkb.store.keeping import Keeper
from graphkb.vocabulary.entries import Directory
from graphkb.vocabulary.ruling import Ruling

T = TypeVar("T")

_RECENT = 12  # revisions
_KEPT = Keeper(room=1_000_000)  # terms, counted once for each thing that holds them
_LEAST = 2000  # what anything kept counts for


def consistently(database: Database, name: str, work: Callable[["Reader"], T]) -> T:
    """Neo4j's reads are not snapshots, so read again if a revision landed meanwhile."""

    seen: list[catalog.State] = []

    def has_moved(tx: Transaction) -> bool:
        after = catalog.require(tx, name)
        return (after.key, after.revision) != (seen[-1].key, seen[-1].revision)

    def attempt(tx: Transaction) -> T:
        while True:
            seen.append(catalog.require(tx, name))
            tx.scope.update(seen[-1].scope)
            result = work(Reader(tx, seen[-1]))
            if not has_moved(tx):
                return result

    while True:
        seen.clear()
        try:
            return database.read(attempt)
        except UnreachableError:
            raise
        except Exception:  # parts of two revisions may not fit together at all
            is_outdated: bool = database.read(has_moved) if seen else False
            if not is_outdated:
                raise


class Reader:
    def __init__(self, tx: Transaction, state: catalog.State) -> None:
        self.tx, self.state = tx, state
        self._named: dict[str, list[Row]] = {}

    def kept(self, what: Hashable, make: Callable[[], T], size: int | None = None) -> T:
        """Made once in this process for as long as the last revision stays. Never change it."""
        size = self.state.placed + self.state.unplaced if size is None else size
        return _KEPT.get((self._stamp, what), max(size, _LEAST), make)

    @cached_property
    def _stamp(self) -> Hashable:
        """A purge erases names with no new revision, and counts as an intake."""
        state = self.state
        tokens = self.tx.rows("read/stamp", revision=state.revision)
        return state.key, state.revision, state.intakes, *tokens

    @cached_property
    def known(self) -> terms.Known:
        return self.kept("known", lambda: terms.read(self.tx))

    def terms(self) -> list[Listing]:
        """The root's kinds first, the best attested at the top."""
        rows = self.tx.run("queries/terms")
        found = (Listing(aliases=tuple(row.pop("aliases")), **row) for row in rows)
        return sorted(found, key=lambda t: (t.origin == "apart", -t.score, -t.documents, t.term))

    def edges_ever(self, revision: int) -> int:
        return int(self.tx.run("read/edges_ever", revision=revision)[0]["edges"])

    def revisions(self) -> list[Revision]:
        return list(self._revisions)

    @cached_property
    def _revisions(self) -> list[Revision]:
        return [Revision(**row) for row in self.tx.run("queries/revisions")]

    def stops(self) -> list[Revision]:
        """The last revision of each date."""
        return list({revision.as_of: revision for revision in self._revisions}.values())

    def number(self, moment: Moment) -> int:
        """Of the last revision by then, or 0."""
        found = _last_by(self._revisions, self.moment(moment))
        return found.number if found else 0

    def moment(self, given: object) -> Moment:
        """Refuses what is neither a date nor the number of a revision, such as a year."""
        if isinstance(given, datetime):
            return given.date()
        if given is None or isinstance(given, date):
            return given
        if isinstance(given, bool) or not isinstance(given, Integral):
            raise InputError(f"{given!r} is not a moment. Give a date, or a revision's number.")
        last = max((revision.number for revision in self.revisions()), default=0)
        if not 0 <= (number := int(given)) <= last:
            example = f", such as date({number}, 12, 31)" if 1000 <= number <= 9999 else ""
            raise NotFoundError(
                f"{self.state.name!r} has no revision {number}: its last is {last}. "
                f"Give one of those, or a date{example}."
            )
        return number

    def revision(self, moment: Moment) -> Revision:
        revisions, name = self.revisions(), self.state.name
        if not revisions:
            raise NotFoundError(f"{name!r} has no revision yet. Run its build again to finish it.")
        if found := _last_by(revisions, self.moment(moment)):
            return found
        raise NotFoundError(f"{name!r} begins on {revisions[0].as_of}. Ask for that day or later.")

    def named(self, name: str) -> list[Row]:
        if name not in self._named:
            is_text = name == name.encode(errors="replace").decode()  # or Bolt cannot carry it
            self._named[name] = self.tx.run("read/named", term=name) if is_text else []
        return self._named[name]

    def page_of(self, spelling: str) -> str:
        """As `term`, but the very name of a merged term still means that term."""
        return spelling if self.named(spelling) else self.term(spelling)

    def term(self, spelling: str) -> str:
        """The name of the term that a typed spelling means."""
        if [row["retired"] for row in self.named(spelling)].count(False) == 1:
            return spelling
        # A merged term's name now means its heir. One that is simply gone still has a history.
        directories = self.kept("directories", lambda: list(map(Directory, self.known)))
        found = [
            t.name for t in next(filter(None, (d.answering_to(spelling) for d in directories)), [])
        ]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"{spelling!r} may mean {' or '.join(map(repr, found))}. Give one.")
        names = {s.casefold(): entry.name for entry in self.known.all for s in entry.spellings}
        near = difflib.get_close_matches(spelling.casefold(), names, n=5, cutoff=0.7)
        near += sorted((s for s in names if spelling.casefold() in s), key=len)
        guesses = " or ".join(list(dict.fromkeys(repr(names[s]) for s in near))[:3])
        remedy = f"Did you mean {guesses}?" if guesses else "`graphkb tree` shows its terms."
        raise NotFoundError(f"{self.state.name!r} has no term {spelling!r}. {remedy}")

    def tree(self, moment: Moment, term: str | None = None) -> Tree:
        revision = self.revision(moment)
        rows = self.tx.run("queries/tree", as_of=revision.number)
        also = defaultdict(list)
        for *_, child, parent in self.tx.rows("read/further_at", revision=revision.number):
            also[child].append(parent)
        found = (Edge(**_rounded(row), also=tuple(sorted(also[row["child"]]))) for row in rows)
        edges = sorted(found, key=lambda edge: edge.child)
        tree = Tree(self.state.root, revision.as_of, revision.number, tuple(edges))
        top = tree.top if term is None else self.term(term)
        return tree if top == tree.top else _below(tree, top)

    def parents(self, revision: int) -> dict[str, str]:
        """By id."""
        return dict(self.tx.rows("read/edges_at", revision=revision))

    def trends(self, names: list[str], moment: Moment) -> dict[str, Trend]:
        last, half_life = self.revision(moment), self.state.settings.half_life_days
        recent = self.revisions()[: last.number][-_RECENT:]
        start = updates.start_of(self.state, last.number)
        changes = self.diff(start, last.number).changes if start else ()
        changed = {change.term: change.change for change in changes}

        def weight(readings: list[Any], at: Revision) -> float:
            _, day, value = next((r for r in readings if r[0] <= at.number), (0, str(at.as_of), 0))
            return float(value * decay(date.fromisoformat(day), at.as_of, half_life))

        rows = self.tx.rows("read/recent_weights", names=names, revision=last.number, count=_RECENT)
        return {
            name: Trend(tuple(weight(readings, at) for at in recent), changed.get(name))
            for name, readings in rows
        }

    def why(self, spelling: str, moment: Moment) -> Explanation:
        return self.explain(self.term(spelling), self.revision(moment))

    def standing(self, term: str, revision: Revision) -> Row | None:
        rows = self.tx.run("queries/runners_up", term=term, as_of=revision.number)
        return _rounded(rows[0]) if rows else None

    def explain(self, term: str, revision: Revision) -> Explanation:
        if not (row := self.standing(term, revision)):
            return Explanation(term, revision.as_of, "absent", decisions=self.decisions(term))
        signals, rivals = row.pop("signals"), row.pop("runners_up")
        over = [
            i for i in self._intervals(term) if (i.to_revision or float("inf")) <= revision.number
        ]
        ended = over[-1] if over and not row["parent"] else None
        parent = ended.parent if ended else row["parent"]
        weighted = zip(self.state.weights_at(revision.number).items(), signals, strict=False)
        return Explanation(
            term,
            revision.as_of,
            **row,
            rule=RULES.get(row["basis"]),
            contributions={name: round(w * value, 3) for (name, w), value in weighted if w * value},
            quotes=self.quotes(term, parent, revision) if parent else (),
            runners_up=tuple(
                RunnerUp(**rival, quotes=self.quotes(term, rival["parent"], revision))
                for rival in rivals
            ),
            ended=ended,
            also=tuple(
                FurtherParent(
                    i.parent, i.valid_from, i.basis, self.quotes(term, i.parent, revision)
                )
                for i in sorted(self._further(term), key=lambda i: i.parent)
                if i.from_revision <= revision.number < (i.to_revision or float("inf"))
            ),
            decisions=self.decisions(term),
        )

    def history(self, spelling: str) -> History:
        return self.history_of(self.term(spelling))

    def history_of(self, term: str) -> History:
        readings = (Reading(**_rounded(row)) for row in self.tx.run("queries/weights", term=term))
        return History(term, self._intervals(term), tuple(readings), self._further(term))

    def diff(self, start: Moment, end: Moment) -> Diff:
        """With no start, what the revision at `end` changed; with neither, the last command."""
        last, start = self.revision(end), self.moment(start)
        if start is None:
            start = updates.start_of(self.state, last.number) if end is None else last.number - 1
        first = _last_by(self.revisions(), start)
        if first and first.number > last.number:
            raise InputError(f"{first.as_of} is after {last.as_of}. Give the earlier date first.")
        rows = self.tx.run("queries/changes", start=first.number if first else 0, end=last.number)
        return Diff(first.as_of if first else None, last.as_of, tuple(Change(**r) for r in rows))

    def decisions(self, term: str) -> tuple[Decision, ...]:
        return self.decided.get(self.named(term)[0]["id"], ()) if self.state.decided else ()

    @cached_property
    def decided(self) -> dict[str, tuple[Decision, ...]]:
        """The decisions in force that the last revision knew, by their term's id."""
        ruling = Ruling(decisions.log(self.tx)[: self.state.decided])
        found = dict[str, tuple[Decision, ...]]()
        for decision, term, _ in ruling.in_force:
            if decision.id not in ruling.replaced:
                found[term] = (*found.get(term, ()), decision)
        return found

    def _intervals(self, term: str) -> tuple[Interval, ...]:
        return tuple(Interval(**row) for row in self.tx.run("queries/parents", term=term))

    def _further(self, term: str) -> tuple[Interval, ...]:
        return tuple(Interval(**row) for row in self.tx.run("read/further_of", term=term))

    def quotes(self, term: str, parent: str, revision: Revision) -> tuple[Quote, ...]:
        rows = self.tx.run("queries/evidence", term=term, parent=parent, as_of=revision.number)
        return tuple(Quote(file=file_name(row.pop("file")), **row) for row in rows)


def _last_by(revisions: list[Revision], moment: Moment) -> Revision | None:
    if isinstance(moment, int):
        revisions = [revision for revision in revisions if revision.number <= moment]
    elif moment:
        revisions = [revision for revision in revisions if revision.as_of <= moment]
    return revisions[-1] if revisions else None


def _rounded(row: Row) -> Row:
    """Decay in many steps and in one differ in the last digits, and those could tip a tie."""
    steady = float(f"{row['weight']:.9g}")
    return row | {"weight": float(f"{steady:.6g}")}


def _below(tree: Tree, top: str) -> Tree:
    children = defaultdict(list)
    for edge in tree.edges:
        children[edge.parent].append(edge.child)
    below = list(children[top])
    for term in below:
        below += children[term]
    kept = set(below)
    return replace(tree, top=top, edges=tuple(edge for edge in tree.edges if edge.child in kept))
