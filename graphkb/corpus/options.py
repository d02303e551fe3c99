"""What a user can say about files that the files do not say themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from graphkb.corpus.columns import FIELDS, Columns, fields, fold
from graphkb.corpus.dates import DateError, DateOrder, parse_date
from graphkb.errors import InputError

__all__ = ["DateOrder", "ReadOptions"]


@dataclass(frozen=True)
class ReadOptions:
    """`source` names the origin of every document read. `date_order` says how to read 03/04/2025
    in a file whose other dates do not show it. `date` dates whatever has no date of its own.
    `columns` gives a field, such as "text", the header or key to take it from.
    `background` documents may be undated, and may be the entries of a glossary.
    `folder` is the input that the file was found in, unless the file was named itself.
    Unless `dated`, no date is looked for, and every document is undated."""

    source: str | None = None
    date_order: DateOrder | None = None
    date: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    background: bool = False
    folder: Path | None = None
    dated: bool = True

    def __post_init__(self) -> None:
        for name, header in self.columns.items():
            if name not in FIELDS:
                raise InputError(f"--column: {name!r} is not a field; use {', '.join(FIELDS)}")
            if not fold(header):
                raise InputError(f"--column: {name!r} needs a name, as in --column {name}=NAME")
        try:
            if self.date is not None:
                parse_date(self.date, self.date_order)
        except DateError as error:
            raise InputError(f"--date: {error}") from None

    @property
    def fields(self) -> Columns:
        return fields(self.columns, glossary=self.background)
