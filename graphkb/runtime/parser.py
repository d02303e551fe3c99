"""Finds or fetches spaCy's English pipeline, without importing spaCy."""

import importlib.util
import os
from pathlib import Path

from graphkb.errors import SetupError
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime import paths
from graphkb.runtime.conda import fetch_package
from graphkb.runtime.manifest import Download, downloads
from graphkb.runtime.staging import replace_folder, staging

_PACKAGE = "en_core_web_sm"
_PIPELINE = f"{_PACKAGE}-3.8.*/config.cfg"


def parser_path(progress: Progress = QUIET) -> Path:
    """The folder to give ``spacy.load``.

    It is the one that ``GRAPHKB_SPACY_MODEL`` names, else the installed ``en_core_web_sm`` 3.8,
    else a copy from conda-forge in the cache.
    """
    return _named() or _installed() or _cached(progress)


def present_parser() -> Path | None:
    """The same folder if it is there, with no download."""
    cached = paths.cache() / f"{_PACKAGE}-3.8"
    return (
        _named() or _installed() or (cached if os.access(cached / "config.cfg", os.R_OK) else None)
    )


def _named() -> Path | None:
    name = os.environ.get("GRAPHKB_SPACY_MODEL")
    if not name:
        return None
    folder = Path(name).expanduser()
    found = folder if (folder / "config.cfg").is_file() else _pipeline_in(folder)
    if found is None:
        raise SetupError(
            f"GRAPHKB_SPACY_MODEL names {folder}, which holds no spaCy pipeline. "
            "Name a folder with a config.cfg, or unset the variable."
        )
    return found


def _installed() -> Path | None:
    spec = importlib.util.find_spec(_PACKAGE)
    return _pipeline_in(Path(spec.origin).parent) if spec and spec.origin else None


def _pipeline_in(package: Path) -> Path | None:
    return next((config.parent for config in package.glob(_PIPELINE)), None)


def _cached(progress: Progress) -> Path:
    folder = paths.cache() / f"{_PACKAGE}-3.8"
    if not (folder / "config.cfg").is_file():
        with staging(folder, progress) as scratch:
            if not (folder / "config.cfg").is_file():
                package = downloads("parser")[0]
                replace_folder(fetch_pipeline(package, scratch, progress), folder)
    return folder


def fetch_pipeline(
    package: Download, scratch: Path, progress: Progress, channel: str = "conda-forge"
) -> Path:
    """Download and verify a conda package, unpack it in ``scratch``, and return its pipeline."""
    try:
        with progress.task("Downloading the English parser", package.size) as advance:
            unpacked = fetch_package(package, channel, scratch, advance)
    except SetupError as fault:
        raise SetupError(
            f"Could not download {_PACKAGE}: {fault}. Check your network and run the command "
            f"again, or install it with `python -m spacy download {_PACKAGE}`."
        ) from fault
    return next((unpacked / "site-packages" / _PACKAGE).glob(_PIPELINE)).parent
