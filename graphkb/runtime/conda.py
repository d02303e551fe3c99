"""Fetches one conda package that runs on any platform, and checks it against the manifest."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from graphkb.runtime.manifest import Download


def fetch_package(
    package: Download, channel: str, scratch: Path, advance: Callable[[int], None]
) -> Path:
    """The folder in `scratch` where it is unpacked. Its name is known, so no index is fetched."""
    from rattler import Channel
    from rattler.package_streaming import extract

    from graphkb.runtime.receiving import Receiver

    archive = scratch / f"{package.coordinate}.conda"
    address = f"{Channel(channel).base_url}noarch/{archive.name}"
    with closing(Receiver(advance)) as receiver:
        extract(receiver.receive(address, package, archive), scratch / "package")
    return scratch / "package"
