"""The command line. A command parses its arguments, calls the public API, and prints."""


def main() -> None:
    """Nothing is imported before this, so that Ctrl-C at any moment ends it quietly."""
    try:
        from graphkb.cli.application import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
