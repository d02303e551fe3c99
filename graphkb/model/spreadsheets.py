"""The apostrophe that keeps a spreadsheet from running a cell as a formula."""

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def guarded(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _needs_guard(cell) else cell


def _needs_guard(text: str) -> bool:
    """Text that only looks guarded is guarded too, so that reading it back is exact."""
    return text.lstrip("'").startswith(_FORMULA)
