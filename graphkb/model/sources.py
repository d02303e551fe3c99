"""Where a taxonomy's documents come from."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

SENT = "upload://"  # begins the name of a file that was sent, as no path can


def is_address(location: object) -> bool:
    return isinstance(location, str) and bool(re.match(r"(?i)https?://", location))


@dataclass(frozen=True)
class Sent:
    """A folder of copies that will soon be gone. Its files are known by their names within it."""

    folder: Path

    def __fspath__(self) -> str:
        return str(self.folder)


@dataclass(frozen=True)
class Origin:
    """A file, a folder or the address of a feed, with the options that it was given with.

    `seen` has a hash for each file as it was last read, and whether all its records were taken.
    """

    location: str
    source: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    background: bool = False
    seen: Mapping[str, bool] = field(default_factory=dict, repr=False)

    @property
    def kind(self) -> str:
        """feed, folder, file or missing."""
        if is_address(self.location):
            return "feed"
        # Path's own tests raise an error for a folder that may not be entered.
        is_folder, is_file = os.path.isdir(self.location), os.path.isfile(self.location)  # noqa: PTH112, PTH113
        return "folder" if is_folder else "file" if is_file else "missing"
