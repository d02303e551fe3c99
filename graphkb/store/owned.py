"""A published starting taxonomy, with all that people have asked to change in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from graphkb.model import Entry, Term
from graphkb.model.published import Published
from graphkb.store import decisions, given
from graphkb.vocabulary.ruling import Ruling
from graphkb.vocabulary.starting import with_ids

if TYPE_CHECKING:
    from graphkb.store.history import Reader


@dataclass(frozen=True)
class Owned:
    """By id, `own` are the file's terms as it has them, and `asked` all those that are listed or
    decided on, as they are to be. `withdrawn` are terms that were once asked for, and are not now.
    """

    published: Published
    own: Mapping[str, Term]
    asked: Mapping[str, Entry]
    withdrawn: frozenset[str]
    ruling: Ruling
    root: str


def owned(reader: "Reader", revision: int) -> Owned | None:
    """With the decisions that a revision knew. None unless it began with SKOS, OWL or OBO."""
    tx = reader.tx
    if not (published := given.published(tx)):
        return None
    log, (row,) = decisions.log(tx), tx.run("read/decided_by", revision=revision)
    ruling = Ruling(log[: row["decided"]])
    listed = with_ids(given.listed(tx), reader.known.all, Ruling(log))
    id = {entry.name: entry.id for entry in listed}
    asked = {entry.id: entry for entry in ruling.terms(listed)}
    once = {entry.id for entry in reader.known.retired if entry.origin == "listed"}
    return Owned(
        published,
        {id[term.name]: term for term in given.terms(tx)},
        asked,
        frozenset(once - asked.keys() - ruling.gone.keys()),
        ruling,
        reader.state.root_id,
    )
