"""What jobs do, each in its own process. None of it needs the web libraries."""

from typing import TYPE_CHECKING, Any

import graphkb
from graphkb.model import Connection
from graphkb.model.sources import Sent
from graphkb.results import Proposals, Suggestion, Summary

if TYPE_CHECKING:
    from graphkb.serve.job_process import Reporter


def demo(connection: Connection, reporter: "Reporter") -> None:
    with graphkb.GraphKB(connection, progress=reporter) as kb:
        kb.demo()


def roots(files: list[Sent], options: Any, reporter: "Reporter") -> list[Suggestion]:
    return graphkb.roots(files, limit=8, progress=reporter, refused=reporter.refused, **options)


def build(
    connection: Connection, name: str, files: list[Sent], options: Any, reporter: "Reporter"
) -> Summary:
    with graphkb.GraphKB(connection, progress=reporter) as kb:
        return kb.build(name, files, **options)


def update(
    connection: Connection, name: str, files: list[Sent], options: Any, reporter: "Reporter"
) -> Summary:
    with graphkb.GraphKB(connection, progress=reporter) as kb:
        return kb.taxonomy(name).update(files, **options)


def propose(connection: Connection, name: str, reporter: "Reporter") -> Proposals:
    with graphkb.GraphKB(connection, progress=reporter) as kb:
        return kb.taxonomy(name).propose()
