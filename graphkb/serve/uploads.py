"""Keeps the files that a page or a program sends, until they have been read."""

import errno
import re
import secrets
import shutil
import tempfile
import threading
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import IO, Literal

from filelock import FileLock, Timeout

from graphkb.corpus.content import format_suffix
from graphkb.corpus.formats import READERS
from graphkb.errors import BusyError, InputError, NotFoundError, SetupError
from graphkb.runtime.paths import home
from graphkb.serve.bench import Workbench

Role = Literal["documents", "terms", "taxonomy"]

MOST_FILES = 20_000
MOST_MEGABYTES = 5000
MOST_UPLOADS = 20
_IDLE_SECONDS = 24 * 3600
_MOST_FOLDERS, _LONGEST_NAME = 30, 1000
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")  # on Windows, in any folder


@dataclass(frozen=True)
class Contents:
    """`files` and `bytes` count the documents. `terms` and `taxonomy` name those two files."""

    id: str
    files: int
    bytes: int
    names: list[str]  # the files and folders at the top
    terms: str | None
    taxonomy: str | None


class Upload:
    """Any number of documents, and at most one term list and one starting taxonomy."""

    def __init__(self, folder: Path) -> None:
        self.id, self.folder, self.used = folder.name, folder, time.monotonic()
        self._sizes: dict[Role, dict[str, int]] = {"documents": {}, "terms": {}, "taxonomy": {}}
        self._bytes = self._arriving = self._readers = 0
        self._lock = threading.RLock()

    @property
    def contents(self) -> Contents:
        with self._lock:
            documents, terms, taxonomy = (dict(each) for each in self._sizes.values())
        names = sorted({name.partition("/")[0] for name in documents})
        lists = next(iter(terms), None), next(iter(taxonomy), None)
        return Contents(self.id, len(documents), sum(documents.values()), names[:100], *lists)

    def path(self, role: Role) -> Path | None:
        """The folder of the documents, or the file of another role."""
        if name := next(iter(self._sizes[role]), None):
            return self.folder / role if role == "documents" else self.folder / role / name
        return None

    @contextmanager
    def receiving(self, role: Role, name: str) -> Iterator["Arrival"]:
        """The file takes its place only once it is whole."""
        name = _checked(name, role)
        with _worded(name), tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as stream:
            arrival = Arrival(self, stream)
            try:
                yield arrival
                stream.close()
                self._keep(role, name, Path(stream.name), arrival.size)
            finally:
                with self._lock:
                    self._arriving -= arrival.size
                stream.close()
                Path(stream.name).unlink(missing_ok=True)

    def make_room(self, size: int) -> None:
        with self._lock:
            if self._bytes + self._arriving + size > MOST_MEGABYTES * 1_000_000:
                raise _too_much(f"{MOST_MEGABYTES:,} MB")
            self._arriving += size

    def clear(self, role: Role) -> None:
        with self._lock:
            self.require_idle()
            self._bytes -= sum(self._sizes[role].values())
            self._sizes[role].clear()
            shutil.rmtree(self.folder / role, ignore_errors=True)

    @contextmanager
    def being_read(self) -> Iterator[None]:
        """A build reads each file twice, so none may change meanwhile."""
        with self._lock:
            self._readers += 1
        try:
            yield
        finally:
            with self._lock:
                self._readers, self.used = self._readers - 1, time.monotonic()

    def require_idle(self) -> None:
        if self._readers:
            raise BusyError("These files are being read. Wait for that, or cancel it.")

    def _keep(self, role: Role, name: str, file: Path, size: int) -> None:
        with self._lock:
            self.require_idle()
            sizes = self._sizes[role]
            if role != "documents":
                self.clear(role)
            elif name not in sizes and len(sizes) >= MOST_FILES:
                raise _too_much(f"{MOST_FILES:,} files")
            target = self.folder / role / name
            # Where the disk ignores case, too, no file may take the place of another.
            if target.is_file():
                if not _same(file, target):
                    raise InputError("Another file has this name. Rename one, or drop its folder.")
                return
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)
            sizes[name] = size
            self._bytes += size


class Arrival:
    def __init__(self, upload: Upload, stream: IO[bytes]) -> None:
        self._upload, self._stream, self.size = upload, stream, 0

    def write(self, chunk: bytes) -> None:
        self._upload.make_room(len(chunk))
        self.size += len(chunk)
        self._stream.write(chunk)


class Uploads:
    """In a private folder, which goes with the server. What a killed one left goes now."""

    def __init__(self, bench: Workbench) -> None:
        self._uploads: dict[str, Upload] = {}
        self._lock = threading.RLock()
        with _worded("uploads"):
            (top := home() / "uploads").mkdir(0o700, parents=True, exist_ok=True)
            with FileLock(top / "sweeping"):
                for left in top.glob("*.lock"):
                    with suppress(Timeout), FileLock(left, timeout=0):
                        shutil.rmtree(left.with_suffix(""), ignore_errors=True)
                    if not left.with_suffix("").exists():
                        left.unlink(missing_ok=True)
                self._folder = Path(tempfile.mkdtemp(prefix="server-", dir=top))
                bench.closing.enter_context(FileLock(f"{self._folder}.lock", thread_local=False))
        bench.closing.callback(shutil.rmtree, self._folder, ignore_errors=True)

    def new(self) -> Upload:
        with self._lock:
            for upload in list(self._uploads.values()):
                idle = time.monotonic() - upload.used
                if idle > _IDLE_SECONDS or (idle > 3600 and len(self._uploads) >= MOST_UPLOADS):
                    with suppress(BusyError):
                        self.delete(upload)
            if len(self._uploads) >= MOST_UPLOADS:
                raise BusyError(f"{MOST_UPLOADS} uploads are open. Finish or remove one.")
            upload = Upload(self._folder / secrets.token_hex(8))
            with _worded("uploads"):
                upload.folder.mkdir()
            self._uploads[upload.id] = upload
        return upload

    def get(self, id: str) -> Upload:
        if not (upload := self._uploads.get(id)):
            raise NotFoundError("Those files are no longer here. Choose them again.")
        upload.used = time.monotonic()
        return upload

    def delete(self, upload: Upload) -> None:
        with self._lock:
            upload.require_idle()
            self._uploads.pop(upload.id, None)
            shutil.rmtree(upload.folder, ignore_errors=True)


def _checked(name: str, role: Role) -> str:
    """A name that stays inside its folder on every system."""
    # Windows takes what follows a colon for a stream, and what precedes it for a drive.
    parts = unicodedata.normalize("NFC", name).replace(":", "\N{MODIFIER LETTER COLON}").split("/")
    if (
        PureWindowsPath(name).root
        or re.search(r"[\\\x00-\x1f\ud800-\udfff]", name)
        or not all(part.strip(". ") for part in parts)
    ):
        raise InputError("This cannot name a file. Give a relative name, such as 2024/report.pdf.")
    if len(parts) > _MOST_FOLDERS or len(name) > _LONGEST_NAME:
        raise InputError("The name is too long. Shorten it, or drop a folder that is nearer to it.")
    parts = [f"_{part}" if _DEVICE.fullmatch(part) else part for part in parts]
    if role != "documents":
        return parts[-1]
    if any(part.startswith((".", "~$")) for part in parts):
        raise InputError("Hidden files and folders are not read. Rename it.")
    if format_suffix(Path(parts[-1])) not in READERS:
        raise InputError("This type of file is not read. Save it as PDF, Word, text or a table.")
    return "/".join(parts)


def _same(one: Path, other: Path) -> bool:
    with one.open("rb") as first, other.open("rb") as second:
        while (block := first.read(1 << 20)) == second.read(1 << 20):
            if not block:
                return True
    return False


def _too_much(limit: str) -> InputError:
    return InputError(f"One upload takes up to {limit}. Build from these, then add the rest.")


@contextmanager
def _worded(name: str) -> Iterator[None]:
    """The system's own message would name a path of the server."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS):
            remedy = "Check the disk that holds graphkb's data."
            raise SetupError(f"{name} could not be kept: {error.strerror}. {remedy}") from error
        raise InputError(f"It could not be kept: {error.strerror}. Rename it.") from error
