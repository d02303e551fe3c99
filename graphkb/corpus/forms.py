"""Writes an Excel workbook for a person to mark, which `proposals.py` reads back."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from graphkb.model.spreadsheets import guarded

_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def workbook_to_mark(widths: Mapping[str, int], rows: Iterable[Sequence[str | float]]) -> bytes:
    """`widths` names the columns. The second one gets a drop-down for the decision."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet: Any = book.active
    sheet.title, sheet.freeze_panes = "Proposals", "E2"
    sheet.append(list(widths))
    for cell, width in zip(sheet[1], widths.values(), strict=True):
        cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), width
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 2):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            cell.value, cell.alignment = _storable(value), wrapped
            if isinstance(value, str):  # or it could be taken for a formula, an error or a date
                cell.data_type, cell.number_format = "s", "@"
    choice = DataValidation(type="list", formula1='"accept,reject"', allow_blank=True)
    choice.add(f"B2:B{max(2, sheet.max_row)}")
    sheet.add_data_validation(choice)
    sheet.auto_filter.ref = sheet.dimensions
    book.save(content := io.BytesIO())
    return content.getvalue()


def _storable(value: str | float) -> str | float:
    """XML has no control characters. An apostrophe is guarded as in CSV, for the same reader."""
    if not isinstance(value, str):
        return value
    text = _NOT_XML.sub(" ", value)
    return guarded(text) if text.startswith("'") else text
