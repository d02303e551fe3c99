"""Results as pandas tables."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, get_args, get_type_hints

from graphkb.errors import InputError, SetupError
from graphkb.model import Refusal
from graphkb.results import Rows, TaggedDocument, Tree

if TYPE_CHECKING:
    from pandas import DataFrame

# Where a result has several tables, the one that people ask for. Else it is the first.
_MAIN = {"Explanation": "quotes", "History": "readings", "Summary": None}


def to_pandas(result: object, part: str | None = None) -> "DataFrame":
    """A table of a result's rows, with dates as timestamps.

    `part` names the field to take, where there are several, such as a history's "parents".
    """
    try:
        import pandas
    except ImportError:
        raise SetupError("This needs pandas: pip install pandas.") from None
    columns, rows = _table(result, part)
    frame = pandas.DataFrame(rows, columns=columns or None)
    for n in range(frame.shape[1]):
        present = frame.iloc[:, n].dropna()
        if len(present) and all(isinstance(value, date) for value in present):
            frame.isetitem(n, pandas.to_datetime(frame.iloc[:, n], errors="coerce"))
    return frame


def _table(result: Any, part: str | None) -> tuple[list[str], list[Any]]:
    if isinstance(result, Rows):
        return list(result.columns), list(result.rows)
    if isinstance(result, Mapping):
        return [], [{"term": key, **_cells(value)} for key, value in result.items()]
    if is_dataclass(result):
        parts = _parts(type(result))
        part = part or _MAIN.get(type(result).__name__, next(iter(parts), None))
        if part is None:
            return [], [_cells(result)]
        if part not in parts:
            raise InputError(f"This result has no table {part!r}. It has {list(parts)}.")
        rows = [_cells(row) for row in getattr(result, part)]
        return ([] if rows else [field.name for field in fields(parts[part])]), rows
    if isinstance(result, Iterable) and not isinstance(result, str):
        return [], [row for item in result for row in _rows_of(item, part)]
    raise InputError(f"A {type(result).__name__} is no result of graphkb, so it has no table.")


def _rows_of(item: Any, part: str | None) -> list[Any]:
    """An item of a list is a row, unless it is a tree or a text, or a `part` of it is asked for."""
    if isinstance(item, Refusal) or not (part or isinstance(item, Tree | TaggedDocument)):
        return [_cells(item)]
    own = {"id": item.id} if hasattr(item, "id") else {}
    return [own | row for row in _table(item, part)[1]]


def _parts(kind: Any) -> dict[str, Any]:
    """The fields that hold rows, each with the class of those."""
    held = {name: get_args(hint) for name, hint in get_type_hints(kind).items()}
    return {name: of[0] for name, of in held.items() if of[1:] == (...,) and is_dataclass(of[0])}


def _cells(item: Any) -> dict[str, Any]:
    if not is_dataclass(item):
        return {"value": item}
    names = [field.name for field in fields(item)]
    names += [name for name, value in vars(type(item)).items() if isinstance(value, property)]
    return {name: getattr(item, name) for name in names}
