"""The files of one managed server."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from graphkb.errors import ServerError
from graphkb.runtime.ports import Ports


@dataclass(frozen=True)
class State:
    """What was last recorded about the server. Its process may have died since."""

    ports: Ports = field(default_factory=Ports)
    pid: int | None = None  # recorded only once the server answers queries
    starting: bool = False


class Layout:
    """Names the files under a home, and reads and writes graphkb's own."""

    def __init__(self, home: Path) -> None:
        # A folder of its own can be made private even if the home holds the user's other files.
        self.root = home / "neo4j"
        self.configuration = self.root / "conf" / "neo4j.conf"
        self.password = self.root / "password"
        self.data = self.root / "data"
        self.unfinished = self.root / "data.unfinished"  # there until the first start succeeds
        self.discarded = self.root / "data.discarded"  # what a scrub is deleting
        self.web = self.root / "web"  # Neo4j Browser
        self.stop_request = self.root / "server.stop"
        self.log = self.root / "server.log"
        self.lock = self.root / "server.lock"
        self.state = self.root / "server.json"

    def create(self) -> None:
        """Make the folders, for this user alone."""
        for folder in (self.root.parent, self.root, self.configuration.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.root.chmod(0o700)

    def read_password(self) -> str:
        """The password that the database was created with."""
        try:
            return self.password.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            raise ServerError(
                f"The password file {self.password} is missing. Restore it, or run "
                f"`graphkb server stop` and delete {self.root} to start again with no data."
            ) from None

    def read_state(self) -> State:
        """The recorded state, or a blank one if the record is missing or damaged."""
        try:
            record = json.loads(self.state.read_bytes())
            ports = Ports(int(record["bolt"]), int(record["http"]))
            return State(ports, record["pid"] and int(record["pid"]), bool(record["starting"]))
        except (OSError, ValueError, KeyError, TypeError):
            return State()

    def write_state(self, state: State) -> None:
        """Record ``state`` for later commands."""
        record = state.ports._asdict() | {"pid": state.pid, "starting": state.starting}
        write_private(self.state, json.dumps(record) + "\n")


def write_private(path: Path, text: str) -> None:
    """Write a file that only the user can read, and that nobody sees half written."""
    draft = path.with_name(f"{path.name}.new")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
