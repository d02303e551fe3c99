"""Turns the failures of the libraries that read files into refusals."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphkb.corpus.content import UnusableFileError, excerpt
from graphkb.corpus.nesting import NESTED_TOO_DEEPLY, XML_TOO_DEEP, is_libxml2s_limit


@contextmanager
def parsing(path: Path, kind: str) -> Iterator[None]:
    """Around a library's work on a file. Damage comes out of them as errors of any type."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (UnusableFileError, ImportError):
        raise
    except RecursionError:
        raise UnusableFileError(path, NESTED_TOO_DEEPLY) from None
    except Exception as error:
        if is_libxml2s_limit(error):
            raise UnusableFileError(path, XML_TOO_DEEP) from None
        cause = f"it is damaged or is not {kind} ({excerpt(str(error))}); save it again"
        raise UnusableFileError(path, cause) from error
