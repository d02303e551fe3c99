"""The bytes and the text of a file, plain or gzipped."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import dropwhile, islice
from pathlib import Path

from graphkb.errors import InputError
from graphkb.model import Refusal

MAX_RECORD_CHARACTERS = 10_000_000
RECORD_TOO_LONG = f"the record has more than {MAX_RECORD_CHARACTERS:,} characters; split it"

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CHUNK, _SAMPLED = 1 << 18, 2  # bytes, and chunks
_MIXED = "its encoding changes on the way; save all of it as UTF-8"
_NOT_TEXT = "this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8 text"
_NOT_UNICODE = "this is not UTF-8 text; save the file as UTF-8"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class UnusableFileError(InputError):
    """A file cannot be read, or cannot be read any further."""

    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.refusal = Refusal(str(path), line, cause)

    def __str__(self) -> str:
        return str(self.refusal)


def format_suffix(path: Path) -> str:
    """The suffix that names the format: `.csv` for `News.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader | gzip.GzipFile]:
    """Open a file, unzipped. A failure to open or to read it is an `UnusableFileError`."""
    try:
        with path.open("rb") as stream:
            # Browsers unzip a download and keep its name, so the name is no guide.
            yield gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        cause = "the gzip file is cut short or damaged; fetch it again"
        raise UnusableFileError(path, cause) from error
    except OSError as error:
        cause = f"cannot be read ({error.strerror or error}); check the path and its permissions"
        raise UnusableFileError(path, cause) from error


def read_bytes(path: Path, max_megabytes: int) -> bytes:
    """The whole of a file, unzipped."""
    limit = max_megabytes * 1_000_000
    with open_bytes(path) as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise UnusableFileError(path, f"it holds more than {max_megabytes} MB; split it")
    return data


def read_text(path: Path, max_megabytes: int) -> str:
    """The whole text of a file, with its line ends as they are."""
    data = read_bytes(path, max_megabytes)
    return data.decode(_encoding(path, data))


class TextFile:
    """The same for a file of any size, which is read anew each time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._encoding = _encoding(path, _sample(path))

    def chunks(self, size: int = _CHUNK) -> Iterator[str]:
        with self.opened() as text:
            yield from iter(partial(text.read, size), "")

    @contextmanager
    def opened(self, newline: str = "") -> Iterator[io.TextIOWrapper]:
        """Line ends stay as they are. Lines end with `newline`, or by default with any."""
        try:
            with (
                open_bytes(self.path) as stream,
                io.TextIOWrapper(stream, self._encoding, newline=newline) as text,
            ):
                yield text
        except UnicodeDecodeError:
            raise UnusableFileError(self.path, _MIXED) from None


def _sample(path: Path) -> bytes:
    """A file's start, and its first stretch that is not plain ASCII, in whole characters."""
    with open_bytes(path) as stream:
        head, rest = stream.read(_CHUNK), iter(partial(stream.read, _CHUNK), b"")
        telling = dropwhile(bytes.isascii, rest) if head.isascii() else rest
        data = b"".join([head, *islice(telling, _SAMPLED)])
        ends = range(len(data), 0, -2) if stream.read(1) else ()
    return data[: next((end for end in ends if data[end - 2 : end].isascii()), None)]


def _encoding(path: Path, data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    # The library's own ranking goes by looks, and prefers "Â£20" to the valid UTF-8 "£20".
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or is_binary(str(match)):
        raise UnusableFileError(path, _NOT_TEXT)
    return match.encoding.replace("utf_8", "utf_8_sig")


def unicode_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The numbered lines of a file of any size. One that is too long is cut just past the limit.

    Bytes that are not UTF-8 are kept as surrogates, so that they cost only their own line.
    """
    with open_bytes(path) as stream:
        encoding = json.detect_encoding(stream.peek(4)[:4])
        with io.TextIOWrapper(stream, encoding, errors="surrogateescape") as text:
            try:
                yield from enumerate(_cut(text), 1)
            except UnicodeError as error:
                raise UnusableFileError(path, _NOT_UNICODE) from error


def _cut(text: io.TextIOBase) -> Iterator[str]:
    while line := text.readline(MAX_RECORD_CHARACTERS + 1):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(MAX_RECORD_CHARACTERS)


def text_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The same without their ends, and with a line that is not UTF-8 read as Windows-1252."""
    for number, line in unicode_lines(path):
        if not line.isascii() and _SURROGATE.search(line):
            line = line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
        # Files that were joined end to end have byte-order marks in the middle.
        yield number, line.rstrip("\n").lstrip("\ufeff")


def read_head(path: Path, size: int) -> str:
    """The start of a file, roughly decoded, to tell its format by."""
    with open_bytes(path) as stream:
        data = stream.read(size)
    return "\n".join(split_lines(data.decode(json.detect_encoding(data), errors="replace")))


def is_binary(text: str) -> bool:
    """Whether a text begins with more control characters than a stray few."""
    head = text[:4096]
    return len(_CONTROL.findall(head)) > 2 + len(head) // 50


def storable(text: str) -> str:
    """Replace NULs and lone surrogates, one character for one so that offsets hold."""
    try:
        text.encode()
    except UnicodeEncodeError:
        text = _SURROGATE.sub("\ufffd", text)
    return text.replace("\0", " ")


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them; `str.splitlines` also breaks at form feeds and the like."""
    return re.split(r"\r\n|\r|\n", text)


def excerpt(value: str) -> str:
    """A value as a one-line message shows it."""
    return repr(value if len(value) <= 60 else value[:57] + "...")
