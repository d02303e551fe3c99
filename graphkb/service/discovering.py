"""Discovery over a taxonomy's stored counts, and what to tell a user whose tree is thin."""

from collections.abc import Sequence
from functools import partial

from graphkb.errors import UnfitCorpusError
from graphkb.model import Term
from graphkb.model.settings import Settings
from graphkb.output.suggestions import suggestion_lines
from graphkb.output.terminal import counted
from graphkb.runtime.encoder import encoder_path
from graphkb.store import counts, decisions, given
from graphkb.store.catalog import State
from graphkb.store.database import Transaction
from graphkb.store.history import Reader
from graphkb.vocabulary.counts import Shelf
from graphkb.vocabulary.discovery.classes import suggestions
from graphkb.vocabulary.discovery.counting import require_english
from graphkb.vocabulary.discovery.root import as_a_class, forms_of, survey_for
from graphkb.vocabulary.discovery.stock import Stock
from graphkb.vocabulary.discovery.survey import Survey
from graphkb.vocabulary.discovery.terms import Discovery
from graphkb.vocabulary.ruling import Ruling

THIN = 10  # terms
_SUGGESTED = 5


def open_stock(tx: Transaction | None, settings: Settings) -> Stock:
    """With no transaction, that of no documents."""
    shelf = Shelf(partial(counts.read, tx)) if tx else Shelf()
    return Stock(shelf, encoder_path() if settings.uses("similarity") else None)


def discoveries(tx: Transaction, state: State) -> list[Discovery]:
    """As at the last revision: of the settled terms, then of any new ones."""
    decided = Ruling(decisions.log(tx)).concerned
    return open_stock(tx, state.settings).discoveries(given.listed(tx), decided)


def advice(tx: Transaction, state: State, found: Sequence[Term]) -> str:
    """Why few terms were found, and what to try. A corpus that gave none is refused."""
    if len(found) > THIN:
        return ""
    tables, root = open_stock(tx, state.settings).counts.tables(), as_a_class(found[0].name)
    require_english(tables)
    survey = survey_for(tables, found[0].spellings)
    mentions = next(t.documents for t in Reader(tx, state).terms() if t.term == found[0].name)
    cause = _cause(survey, root, mentions, state.documents)
    remedy = "Add documents, or list the terms with --terms."
    if others := [s for s in suggestions(survey, _SUGGESTED + 1) if s.root != root][:_SUGGESTED]:
        remedy = "\n".join(
            [f"{remedy} Or try one of these as the --root:", *suggestion_lines(others)]
        )
    if not found[1:]:
        raise UnfitCorpusError(f"{cause}, so nothing was built. {remedy}")
    return f"The tree is thin. {cause}. {remedy}"


def _cause(survey: Survey, root: str, mentions: int, documents: int) -> str:
    if not mentions:
        return f"The documents never mention {root!r}"
    rows = survey.rows_of(forms_of([root])).tolist()
    stated = len({member for row in rows for member in survey.classes.to(row)})
    return (
        f"{root!r} is in {mentions:,} of {counted(documents, 'document')}, and the "
        f"sentences name {stated or 'no'} kind{'s' * (stated > 1)} of it"
    )
