"""The Neo4j server that graphkb runs for users who have none of their own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from graphkb.errors import ServerError, UnreachableError
from graphkb.model import Connection
from graphkb.model.progress import QUIET, Progress
from graphkb.runtime import paths, processes
from graphkb.runtime.layout import Layout, State
from graphkb.runtime.locks import locked
from graphkb.runtime.ports import LOOPBACK, Ports

_USERNAME = "neo4j"


@dataclass(frozen=True)
class ServerStatus:
    """Whether a managed server runs, and where. The pid and addresses are None if it does not."""

    running: bool
    home: Path
    pid: int | None
    bolt_uri: str | None
    browser_url: str | None
    username: str
    password_file: Path
    log_file: Path


class ManagedServer:
    """The one server of a home. It listens on loopback only, and stays up until it is stopped."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = paths.home() if home is None else home.expanduser().resolve()
        self._layout = Layout(self.home)

    def start(self, progress: Progress = QUIET) -> Connection:
        """Return the login once the server answers queries, fetching and starting it if need be."""
        state = self._answering()
        if state is None:
            with self._turn(progress):
                # Another command may have started it while this one waited for its turn.
                state = self._answering() or self._bring_up(progress)
        return self._login(state)

    def revive(self, progress: Progress = QUIET) -> Connection:
        """As `start`, but only if nobody stopped it. Another command's restart is waited for."""
        if self._layout.root.is_dir():
            with self._turn(progress):
                # A stop erases the pid, and so does a start that fails.
                if (state := self._layout.read_state()).pid:
                    return self._login(self._answering() or self._bring_up(progress))
                if state.starting:
                    raise UnreachableError("Neo4j did not start. Try `graphkb server start`.")
        raise UnreachableError("Neo4j was stopped. `graphkb server start` starts it again.")

    def stop(self) -> bool:
        """Stop the server and wait until it is gone. Return whether it was running."""
        if not self._layout.root.is_dir():
            return False
        with self._turn(QUIET):
            return self._stop()

    def scrub(self, fill: Callable[[], None], progress: Progress = QUIET) -> None:
        """Restart the server, and meanwhile erase from its files all that was deleted.

        `fill` commits a few megabytes that mean nothing.
        """
        from graphkb.runtime import scrubbing
        from graphkb.runtime.startup import bring_up

        with self._turn(progress):
            with progress.task("Erasing deleted data from Neo4j's files"):
                logs = scrubbing.close_logs(self._layout, fill)
                self._stop()
                scrubbing.scrub(self._layout, logs, progress)
            bring_up(self._layout, progress)

    def status(self) -> ServerStatus:
        """Describe the server, and change nothing. One that is still starting counts as running."""
        layout = self._layout
        state = layout.read_state()
        process = processes.find_server(layout.root)
        ports = state.ports if process and all(state.ports) else None
        return ServerStatus(
            running=process is not None,
            home=self.home,
            pid=process.pid if process else None,
            bolt_uri=_bolt_uri(ports) if ports else None,
            browser_url=_browser_url(ports) if ports else None,
            username=_USERNAME,
            password_file=layout.password,
            log_file=layout.log,
        )

    def _login(self, state: State) -> Connection:
        password = self._layout.read_password()
        return Connection(_bolt_uri(state.ports), _USERNAME, password, home=self.home)

    def _stop(self) -> bool:
        self._layout.write_state(State(self._layout.read_state().ports))
        process = processes.find_server(self._layout.root)
        if process is not None:
            processes.end(process, self._layout.stop_request)
        return process is not None

    def _answering(self) -> State | None:
        state = self._layout.read_state()
        return state if processes.server_process(self._layout.root, state.pid) else None

    def _bring_up(self, progress: Progress) -> State:
        from graphkb.runtime.startup import bring_up

        state = bring_up(self._layout, progress)
        progress.note(
            f"Neo4j is running at {_bolt_uri(state.ports)} and stays up for later commands. "
            "`graphkb server stop` stops it."
        )
        return state

    @contextmanager
    def _turn(self, progress: Progress) -> Iterator[None]:
        try:
            self._layout.create()
            with locked(self._layout.lock, progress):
                yield
        except OSError as error:
            raise ServerError(
                f"Cannot run Neo4j in {self.home} ({error}). "
                "Set GRAPHKB_HOME to a folder that you can write to."
            ) from error


def managed_server(connection: Connection) -> ManagedServer | None:
    """The one that a connection leads to, if any."""
    server = ManagedServer(connection.home)
    return server if connection.home or server.status().bolt_uri == connection.uri else None


def _bolt_uri(ports: Ports) -> str:
    return f"bolt://{LOOPBACK}:{ports.bolt}"


def _browser_url(ports: Ports) -> str:
    """Browser's address, with all of the login but the password filled in."""
    login = f"bolt://{_USERNAME}@{LOOPBACK}:{ports.bolt}"
    return f"http://{LOOPBACK}:{ports.http}/browser/?connectURL={login}"
