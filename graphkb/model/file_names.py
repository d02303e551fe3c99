"""What a result says of the file that a document came from."""

from pathlib import PureWindowsPath

from graphkb.model.sources import is_address


def file_name(place: str | None) -> str:
    """Without its folders, whichever system stored it. A feed's address may hold a key."""
    return "" if not place or is_address(place) else PureWindowsPath(place).name
