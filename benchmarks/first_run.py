"""From nothing to the demo's tree: python benchmarks/first_run.py [COMMIT]...

Each commit, by default 0.1.0 and HEAD, gets a new clone, environment, cache and home. pip keeps no
cache either. It prints the seconds of each step, and the size of the environment without pip.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_RELEASED = "821a372"


def _seconds(*command: object, environment: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def _megabytes(venv: Path) -> float:
    files = (f for f in venv.rglob("*") if f.is_file() and not f.is_symlink())
    own = (f for f in files if "site-packages/pip/" not in f.as_posix())
    return sum(file.stat().st_blocks for file in own) * 512 / 2**20


def first_run(commit: str, folder: Path) -> str:
    clone, venv = folder / "clone", folder / "venv"
    _seconds("git", "clone", "-q", "--no-checkout", Path(__file__).parents[1], clone)
    _seconds("git", "-C", clone, "checkout", "-q", commit)
    bare = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "GRAPHKB_"))}
    bare |= {name: str(folder / name) for name in ("GRAPHKB_HOME", "GRAPHKB_CACHE", "HF_HOME")}
    install = _seconds(sys.executable, "-m", "venv", venv)
    install += _seconds(venv / "bin/pip", "install", "--no-cache-dir", clone)
    size = _megabytes(venv)
    try:
        demo = _seconds(venv / "bin/graphkb", "demo", environment=bare)
    finally:
        _seconds(venv / "bin/graphkb", "server", "stop", environment=bare)
    return f"| {commit} | {install:.1f} | {demo:.1f} | {install + demo:.1f} | {size:.0f} |"


if __name__ == "__main__":
    print("| Commit | Install | First demo | Both | Environment, MB |\n|---|--:|--:|--:|--:|")
    for commit in sys.argv[1:] or [_RELEASED, "HEAD"]:
        with tempfile.TemporaryDirectory() as scratch:
            print(first_run(commit, Path(scratch)), flush=True)
