"""The manual says what graphkb does."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from graphkb.cli.application import COMMANDS, application

ROOT = Path(__file__).parents[2]
PAGES = {p: p.read_text(encoding="utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGES[ROOT / "docs" / page])


def test_every_command_and_option_is_documented():
    pending, missing = [("graphkb", typer.main.get_command(application()))], []
    for path, command in pending:
        pending += [(f"{path} {n}", c) for n, c in getattr(command, "commands", {}).items()]
        options = [p.opts[0] for p in command.params if p.opts[0].startswith("--")]
        missing += [w for w in (path, *options) if w not in PAGES[ROOT / "docs" / "commands.md"]]
    assert not missing


def test_each_command_is_found_without_loading_the_others():
    def commands(named=""):
        return list(typer.main.get_command(application(named)).commands)

    assert sorted(commands()) == sorted(" ".join(COMMANDS.values()).split())
    for names in map(str.split, COMMANDS.values()):
        assert sorted(commands(names[0])) == sorted(names)


def test_every_link_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", PAGES[page])
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (
                page,
                file,
                anchor,
            )


def follow(page, script, folder, environment):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        env=environment | {"PATH": path},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    shown = "".join(blocks(page, "text")).splitlines()
    assert done.stdout and not set(shown) - set(done.stdout.splitlines())


def test_the_tutorial_prints_what_it_shows(environment, new_name, tmp_path):
    (tmp_path / "graphkb").symlink_to(ROOT / "graphkb")
    script = re.sub(r"(?<= )bulletins(?=\s)", new_name(), "".join(blocks("tutorial.md", "sh")))
    follow("tutorial.md", script, tmp_path, environment)


@pytest.mark.parametrize("page", sorted(p.name for p in ROOT.glob("docs/how-to/*.md")))
def test_a_how_to_prints_what_it_shows(page, kb, environment, tmp_path):
    page = f"how-to/{page}"
    kb.demo()
    before, script = {info.name for info in kb.list()}, "".join(blocks(page, "sh"))
    if program := "".join(blocks(page, "python")):
        script += f"python - <<'END'\n{program}END\n"
    try:
        follow(page, script, tmp_path, environment)
    finally:
        for name in {info.name for info in kb.list()} - before:
            kb.drop(name)


def test_the_python_example_runs(environment):
    command = [sys.executable, "-c", blocks("python.md", "python")[0]]
    assert subprocess.check_output(command, env=environment, text=True) == "Grelt is a worm.\n"
