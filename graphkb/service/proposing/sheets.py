"""Writes the spreadsheet of proposals, but never over marks that would be lost."""

from collections.abc import Callable
from pathlib import Path

from graphkb.corpus.forms import workbook_to_mark
from graphkb.corpus.proposals import marked_rows, read_verdicts
from graphkb.errors import InputError
from graphkb.model import Action, Decision
from graphkb.output.proposals import COLUMNS, proposal_rows, proposals_csv
from graphkb.results import Proposals
from graphkb.runtime.files import replacing
from graphkb.service.proposing.settling import planned
from graphkb.store.history import Reader


def check_output(path: Path, read: Callable[[Callable[[Reader], bool]], bool]) -> None:
    """Before the documents are read, which takes long."""
    if path.suffix.lower() in (".xls", ".xlsm", ".ods", ".tsv", ".json"):
        raise InputError(f"Proposals are not written as {path.suffix}. Name a .csv or .xlsx file.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no such folder. Choose another place.")
    if path.is_file() and _is_marked(path) and not read(lambda reader: _is_applied(reader, path)):
        raise InputError(
            f"{path} has marks that are not applied, and would be lost. Apply them with "
            "`graphkb propose --apply`, or write to another file."
        )


def _is_marked(path: Path) -> bool:
    try:
        return bool(marked_rows(path))
    except InputError:
        return False  # it is no spreadsheet of proposals


def _is_applied(reader: Reader, path: Path) -> bool:
    def unsigned(number: int, action: Action, term: str, other: str, why: str) -> Decision:
        return Decision(f"trial {number}", action, term, other, "", "", why)

    try:
        return not planned(reader.tx, reader.state, read_verdicts(path), unsigned, str(path))
    except InputError:
        return False


def write_sheet(path: Path, found: Proposals) -> None:
    is_workbook = path.suffix.lower() == ".xlsx"
    content = (
        workbook_to_mark(COLUMNS, proposal_rows(found)) if is_workbook else proposals_csv(found)
    )
    with replacing(path) as stream:
        stream.write(content)
