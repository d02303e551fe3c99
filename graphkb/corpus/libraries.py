"""Turns the failures of the libraries that read files into refusals."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphkb.corpus.content import UnusableFileError, excerpt


@contextmanager
def parsing(path: Path, kind: str) -> Iterator[None]:
    """Around a library's work on a file. Damage comes out of them as errors of any type."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (UnusableFileError, ImportError):
        raise
    except RecursionError:
        raise UnusableFileError(path, "it is nested too deeply; save it as plain text") from None
    except Exception as error:
        cause = f"it is damaged or is not {kind} ({excerpt(str(error))}); save it again"
        raise UnusableFileError(path, cause) from error
