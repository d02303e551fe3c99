"""A connection to Neo4j that runs named statements and words the driver's errors."""

import copy
import gc
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions
from neo4j.time import Date

from graphkb.errors import BusyError, ServerError, UnreachableError
from graphkb.model import Connection
from graphkb.model.statements import statement, statement_names

T = TypeVar("T")
Row = dict[str, Any]

ONLY_READING = "That query would {}, and only reading the graph is allowed here."

_CHEAP = 100_000  # young objects
_CANNOT_WRITE = ("TransactionLogError", "TransactionCommitFailed", "TransactionStartFailed")

# Without a handler, Python would print each of the driver's retries beside our error.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


def day_or_none(text: str | None) -> date | None:
    """Dates travel fastest as text."""
    return date.fromisoformat(text) if text else None


class Transaction:
    """Runs statements by name. `scope` holds parameters that all of them get."""

    def __init__(self, inner: neo4j.ManagedTransaction | neo4j.Transaction, scope: Row) -> None:
        self._inner = inner
        self.scope = scope

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        result = self._inner.run(statement(name), self.scope | parameters)
        rows = [
            {key: v.to_native() if isinstance(v, Date) else v for key, v in dict(record).items()}
            for record in result
        ]
        # The driver would hold every statement's parameters until the transaction ends.
        (result.consume().parameters or {}).clear()
        return rows

    def run_text(self, cypher: str, parameters: Mapping[str, Any]) -> neo4j.Result:
        """For a statement that is not one of ours."""
        return self._inner.run(cypher, {**self.scope, **parameters})

    def rows(self, name: str, /, **parameters: Any) -> list[Any]:
        """For statements that collect their rows into one list, which travels much faster."""
        return list(self.run(name, **parameters)[0]["rows"])

    def write(self, name: str, rows: list[Any], /, **parameters: Any) -> None:
        if rows:
            self.run(name, rows=rows, **parameters)


class Database:
    _seconds: float | None = None  # that a read may take; by default, what the server allows

    def __init__(self, connection: Connection, patience: float = 10) -> None:
        """`patience` is the seconds for which a failed transaction is tried again."""
        self._patience = patience
        self.connection, self._driver = connection, _connected(connection, patience)

    def move(self, connection: Connection) -> None:
        """Go on with a server that has come back at another address."""
        if connection != self.connection:
            old, self._driver = self._driver, _connected(connection, self._patience)
            self.connection = connection
            old.close()

    def close(self) -> None:
        self._driver.close()

    def limited(self, seconds: float) -> Self:
        """A view in which the server ends any read that takes longer."""
        view = copy.copy(self)
        view._seconds = seconds
        return view

    def read(self, work: Callable[[Transaction], T], **scope: Any) -> T:
        @neo4j.unit_of_work(timeout=self._seconds)
        def attempt(inner: neo4j.ManagedTransaction) -> T:
            return work(Transaction(inner, dict(scope)))

        with self._session() as session:
            return session.execute_read(attempt)

    def write(self, work: Callable[[Transaction], T], **scope: Any) -> T:
        """One transaction. The driver runs `work` again after a transient failure."""

        def attempt(inner: neo4j.ManagedTransaction) -> T:
            try:
                return work(Transaction(inner, dict(scope)))
            except exceptions.TransientError as error:
                if (error.code or "").endswith("LockAcquisitionTimeout"):
                    raise _refusal(error, "") from error  # a retry would wait as long again
                raise

        with self._session() as session:
            return session.execute_write(attempt)

    @contextmanager
    def rehearsal(self) -> Iterator["Database"]:
        """A view in which all work shares one transaction, which is then rolled back."""
        self.ensure_schema()
        with self._session() as session, session.begin_transaction() as inner:
            try:
                yield _Rehearsal(inner)
            finally:
                inner.close()

    def ensure_schema(self) -> None:
        names = statement_names("schema")
        if len(self.read(lambda tx: tx.run("read/schema"))) < len(names):
            for name in names:
                self.write(lambda tx, name=name: tx.run(f"schema/{name}"))  # type: ignore[misc]
            self.write(lambda tx: tx.run("update/await_indexes"))

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        with (
            _worded_errors(self.connection),
            self._driver.session(
                database=self.connection.database,
                # On a cluster, a read must see the writes that came before it.
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session
        # The driver's objects form cycles, in which whole batches of documents would pile up.
        if gc.get_count()[0] < _CHEAP:  # with more, Python is about to collect anyway
            gc.collect(0)


class _Rehearsal(Database):
    def __init__(self, inner: neo4j.Transaction) -> None:
        self._inner = inner

    def read(self, work: Callable[[Transaction], T], **scope: Any) -> T:
        return work(Transaction(self._inner, dict(scope)))

    write = read

    def ensure_schema(self) -> None:
        """It was done before the transaction began, as Neo4j requires."""


def _connected(connection: Connection, patience: float) -> neo4j.Driver:
    with _worded_errors(connection), _as_bad_address():
        _check_address(connection.uri)
        driver = neo4j.GraphDatabase.driver(
            connection.uri,
            auth=(connection.username, connection.password) if connection.password else None,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            connection_timeout=10,
            max_transaction_retry_time=patience,
        )
        try:
            driver.verify_connectivity()
        except Exception:
            driver.close()
            raise
    return driver


@contextmanager
def _worded_errors(connection: Connection) -> Iterator[None]:
    uri = connection.uri.rpartition("@")[2]
    try:
        yield
    except exceptions.AuthError as error:
        raise ServerError(
            f"Neo4j at {uri} refused the login of {connection.username!r}. "
            "Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except exceptions.ConfigurationError as error:
        raise ServerError(
            f"{uri!r} is not an address of Neo4j. Set NEO4J_URI like bolt://localhost:7687."
        ) from error
    except exceptions.Neo4jError as error:
        raise _refusal(error, uri) from error
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
        raise _unreachable(uri) from error


def _unreachable(uri: str) -> UnreachableError:
    return UnreachableError(
        f"Neo4j at {uri} does not answer. Start it, or check NEO4J_URI, and run the same "
        "command again: whole revisions are kept."
    )


def _check_address(uri: str) -> None:
    """The driver would take a missing host for localhost, and wrap a port that is too high."""
    address = urlsplit(uri)
    if not address.netloc or address.port == 0:
        raise ValueError("no host or no port")


@contextmanager
def _as_bad_address() -> Iterator[None]:
    """Python's parsers of URLs and host names raise errors that the driver passes on."""
    try:
        yield
    except ValueError as error:
        raise exceptions.ConfigurationError(str(error)) from error


def _refusal(error: exceptions.Neo4jError, uri: str) -> ServerError:
    code, message = error.code or "", (error.message or "").strip().partition("\n")[0]
    if code.endswith("LockAcquisitionTimeout"):
        return BusyError("Another run is writing to this taxonomy. Try again when it has ended.")
    if code.endswith("DatabaseUnavailable"):  # it is starting or stopping
        return _unreachable(uri)
    if code.endswith("AccessMode"):
        return ServerError(ONLY_READING.format("write"))
    if code.endswith("ForbiddenDueToTransactionType"):
        return ServerError(ONLY_READING.format("administer the server"))
    if code.endswith("TransactionTimedOutClientConfiguration"):
        return ServerError("The query ran out of time. Narrow it, or give a longer --timeout.")
    if code.endswith("DatabaseNotFound"):
        return ServerError(f"Neo4j at {uri} has no such database. Check NEO4J_DATABASE.")
    if code.endswith("OutOfMemoryError"):
        return ServerError(
            f"Neo4j at {uri} has too little memory for one transaction of this size. Whole "
            "revisions are kept. If this was a build or an update, give a shorter --step."
        )
    if code.endswith(_CANNOT_WRITE):
        return ServerError(
            f"Neo4j at {uri} could not write ({code}), and its disk may be full. Free some space, "
            "restart it (`graphkb server stop` for the managed one), and run the same command "
            "again: whole revisions are kept."
        )
    return ServerError(f"Neo4j at {uri} refused a request ({code}): {message}")
