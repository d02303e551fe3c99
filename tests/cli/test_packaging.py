"""An installed graphkb has every file that the checkout has."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_wheel_would_hold_every_file():
    tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    shipped = set()
    for package in tools["packages"]:
        folder = ROOT / tools["package-dir"].get(package, package.replace(".", "/"))
        patterns = ["*.py", *tools["package-data"]["*"], *tools["package-data"].get(package, [])]
        shipped |= {file for pattern in patterns for file in folder.glob(pattern)}
    files = {file for top in ("graphkb", "cypher") for file in (ROOT / top).rglob("[!.]*")}
    assert {file for file in files if file.is_file() and file.suffix != ".pyc"} <= shipped
