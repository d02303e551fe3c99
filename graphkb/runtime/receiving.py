"""Downloads files of the manifest over connections that are kept open."""

from collections.abc import Callable
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from graphkb.errors import SetupError
from graphkb.runtime.manifest import Download

_ATTEMPTS = 3
_TIMEOUT_SECONDS = 30
_CHUNK = 1 << 16
# Only "too many requests" is waited out here. Other faults cost an attempt.
_PATIENCE = Retry(
    connect=0, read=0, other=0, status=3, status_forcelist=[429], backoff_factor=20,
    raise_on_status=False,
)  # fmt: skip


class Receiver:
    """Threads may share one. A new connection would take longer than most files do."""

    def __init__(self, advance: Callable[[int], None]) -> None:
        self._session, self._advance = requests.Session(), advance
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=_PATIENCE))

    def close(self) -> None:
        self._session.close()

    def receive(self, address: str, wanted: Download, draft: Path) -> Path:
        """Raises a `SetupError` with the bare fault, unless `draft` ends up as just that file."""
        for _ in range(_ATTEMPTS):
            if not (fault := self._attempt(address, wanted, draft)):
                return draft
        draft.unlink(missing_ok=True)
        raise SetupError(fault)

    def _attempt(self, address: str, wanted: Download, draft: Path) -> str | None:
        try:
            with self._session.get(address, stream=True, timeout=_TIMEOUT_SECONDS) as answer:
                if not answer.ok:
                    return f"the repository did not serve it (status {answer.status_code})"
                with draft.open("wb") as file:
                    for chunk in answer.iter_content(_CHUNK):
                        self._advance(file.write(chunk))
        except requests.RequestException:
            return "the connection failed or was cut"
        return None if wanted.matches(draft) else "what arrived does not have the expected SHA-256"
