"""Run the store's tests on a newer Neo4j, under Cypher 5 and Cypher 25. Needs `mvn` on the path.

Other arguments go to pytest in place of tests/store and tests/service. Each language gets a new,
private server.
"""

import argparse
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pin_downloads import POM

from graphkb.runtime import java, paths
from graphkb.runtime.layout import Layout, write_private
from graphkb.runtime.ports import LOOPBACK, Ports, free_ports
from graphkb.runtime.processes import home_argument
from graphkb.runtime.settings import configuration

# Both are on by default, and the second broadcasts on the local network.
NO_FLEET = "dbms.fleet_manager.enabled=false\nserver.fleet_discovery.enabled=false\n"
START_SECONDS = 300


def fetch(version: str) -> Path:
    jars = paths.cache() / f"neo4j-{version}"
    if not jars.is_dir():
        jars.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=jars.parent) as folder:
            Path(folder, "pom.xml").write_text(POM.format("org.neo4j", "neo4j", version))
            command = ["mvn", "--batch-mode", "--quiet", "--strict-checksums"]
            command += ["dependency:copy-dependencies", "-DincludeScope=runtime"]
            subprocess.run([*command, "-DoutputDirectory=lib"], cwd=folder, check=True)
            Path(folder, "lib").rename(jars)
    return jars


@contextmanager
def running(jars: Path, language: str) -> Iterator[dict[str, str]]:
    """Yields the variables that point graphkb at it. Its settings are the managed server's."""
    with tempfile.TemporaryDirectory() as home:
        layout, ports = Layout(Path(home)), free_ports(Ports())
        layout.create()
        chosen = f"db.query.default_language=CYPHER_{language}\n"
        write_private(layout.configuration, configuration(ports) + NO_FLEET + chosen)
        write_private(layout.password, secrets.token_hex(16))
        java.set_initial_password(jars, layout)
        places = [home_argument(layout.root), f"--config-dir={layout.configuration.parent}"]
        server = java.spawn(
            jars, layout, ["org.neo4j.server.Neo4jCommunity", *places, "--console-mode"]
        )
        try:
            await_start(server, layout.log)
            yield {
                "NEO4J_URI": f"bolt://{LOOPBACK}:{ports.bolt}",
                "NEO4J_USERNAME": "neo4j",
                "NEO4J_PASSWORD": layout.read_password(),
                "NEO4J_DATABASE": "neo4j",
            }
        finally:
            server.kill()
            server.wait()


def await_start(server: "subprocess.Popen[bytes]", log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while b"Started." not in log.read_bytes():
        if server.poll() is not None or time.monotonic() > deadline:
            raise SystemExit(f"Neo4j did not start:\n{log.read_text()}")
        time.sleep(0.2)


def describe(login: dict[str, str]) -> str:
    """What the server itself says, so that a setting that it ignored would show."""
    from neo4j import GraphDatabase

    auth = login["NEO4J_USERNAME"], login["NEO4J_PASSWORD"]
    with GraphDatabase.driver(login["NEO4J_URI"], auth=auth, telemetry_disabled=True) as driver:
        query = "SHOW DATABASE neo4j YIELD defaultLanguage"
        found = driver.execute_query(query, database_="system")
        return f"{found.summary.server.agent}, {found.records[0][0]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--neo4j", default="2026.08.1", metavar="VERSION")
    parser.add_argument("--cypher", choices=["5", "25"], action="append")
    given, tests = parser.parse_known_args()
    jars, failed = fetch(given.neo4j), False
    for language in given.cypher or ["5", "25"]:
        with running(jars, language) as login:
            print(describe(login), flush=True)
            command = [sys.executable, "-m", "pytest", *(tests or ["tests/store", "tests/service"])]
            failed |= subprocess.run(command, env=os.environ | login).returncode != 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
