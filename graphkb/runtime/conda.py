"""Fetches one conda package that runs on any platform, and checks it against the manifest."""

from collections.abc import Callable
from pathlib import Path

from graphkb.errors import SetupError
from graphkb.runtime.manifest import Download

_TIMEOUT_SECONDS = 30
_CHUNK = 1 << 16


def fetch_package(
    package: Download, channel: str, scratch: Path, advance: Callable[[int], None]
) -> Path:
    """The folder in `scratch` where it is unpacked. Its name is known, so no index is fetched."""
    import requests
    from rattler import Channel
    from rattler.package_streaming import extract

    archive = scratch / f"{package.coordinate}.conda"
    address = f"{Channel(channel).base_url}noarch/{archive.name}"
    try:
        with requests.get(address, stream=True, timeout=_TIMEOUT_SECONDS) as answer:
            if not answer.ok:
                raise SetupError("the conda channel did not serve it")
            with archive.open("wb") as file:
                for chunk in answer.iter_content(_CHUNK):
                    advance(file.write(chunk))
    except requests.RequestException as error:
        raise SetupError("the connection failed or was cut") from error
    if not package.matches(archive):
        raise SetupError("what arrived does not have the expected SHA-256")
    extract(archive, scratch / "package")
    return scratch / "package"
