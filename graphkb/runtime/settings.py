"""The ``neo4j.conf`` of the managed server."""

from graphkb.runtime.browser import GUIDE, style_as_json
from graphkb.runtime.ports import LOOPBACK, Ports

_FIXED = {
    "server.default_listen_address": LOOPBACK,
    "server.default_advertised_address": LOOPBACK,
    # Nothing is sent home.
    "dbms.usage_report.enabled": "false",
    "server.bolt.telemetry.enabled": "false",
    "client.allow_telemetry": "false",
    "browser.remote_content_hostname_whitelist": f"localhost,{LOOPBACK}",
    # Cypher cannot read the user's files.
    "dbms.security.allow_csv_import_from_file_urls": "false",
    # Neo4j's defaults suit a dedicated machine: much of its memory, and 256 MB per log file.
    "server.memory.pagecache.size": "256m",
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.size": "4m",
    "db.tx_log.rotation.retention_policy": "keep_none",
    # With the default of 2, a third of a build's work in the server is merging the word index.
    "internal.dbms.index.lucene.merge_factor": "10",
    # Otherwise a statement is planned again for each order of size of its lists and strings.
    "internal.cypher.use_parameter_size": "false",
    # By default, a build that fills the store has all its statements planned again every 10 s.
    "dbms.cypher.min_replan_interval": "2m",
    # The default is to wait for a lock for ever.
    "db.lock.acquisition.timeout": "10m",
    # Otherwise every stop idles for ten seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
}


def configuration(ports: Ports) -> str:
    """The text of ``neo4j.conf`` for a server on ``ports``."""
    folder = f"http://{LOOPBACK}:{ports.http}/browser"
    settings = _FIXED | {
        # A style that had to be fetched could arrive last, and be listed above the guide.
        "browser.post_connect_cmd": f"style {style_as_json()}; play {folder}/{GUIDE}",
        "server.bolt.listen_address": f"{LOOPBACK}:{ports.bolt}",
        "server.bolt.advertised_address": f"{LOOPBACK}:{ports.bolt}",
        "server.http.listen_address": f"{LOOPBACK}:{ports.http}",
        "server.http.advertised_address": f"{LOOPBACK}:{ports.http}",
        "dbms.security.http_static_content_security_policy_header": _browser_policy(ports.bolt),
    }
    lines = [f"{key}={value}\n" for key, value in settings.items()]
    return "# graphkb rewrites this file at every start.\n" + "".join(lines)


def _browser_policy(bolt: int) -> str:
    """Keep Browser from loading analytics and fonts, as it does even with telemetry off."""
    return "; ".join(
        [
            "default-src 'self'",
            "script-src 'self'",
            "img-src 'self' data:",
            "style-src 'self' 'unsafe-inline'",
            "font-src 'self' data:",
            "base-uri 'none'",
            "object-src 'none'",
            "frame-ancestors 'none'",
            f"connect-src 'self' ws://{LOOPBACK}:{bolt} ws://localhost:{bolt} "
            f"http://{LOOPBACK}:{bolt}",
        ]
    )
