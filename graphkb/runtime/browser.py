"""Neo4j Browser with graphkb's style sheet, and the cookbook as a guide."""

import json
import os
import re
import shutil
import zipfile
from dataclasses import replace
from html import escape
from importlib.resources import files
from pathlib import Path

from graphkb.model.cookbook import Query, cookbook
from graphkb.model.progress import Progress
from graphkb.runtime import paths
from graphkb.runtime.files import write_whole
from graphkb.runtime.layout import Layout
from graphkb.runtime.staging import replace_folder, staging

STYLE, GUIDE = "graphkb.grass", "graphkb.html"

_EXAMPLE = "demo"
_START = "browser/index.html"
_RUNNABLE = '<pre class="pre-scrollable code runnable">{}</pre>'


def extras(taxonomy: str = _EXAMPLE) -> dict[str, str]:
    """The two files, by name."""
    queries = sorted(cookbook().values(), key=lambda q: (q.name != "picture_of_tree", q.name))
    # A taxonomy's name can hold no quote or backslash, so it is safe as a literal.
    example, own = (f"taxonomy: '{name}'" for name in (_EXAMPLE, taxonomy))
    slides = "\n".join(_slide(replace(q, example=q.example.replace(example, own))) for q in queries)
    return {
        STYLE: _style(),
        GUIDE: f'<article class="guide"><carousel class="deck">\n{slides}\n</carousel></article>\n',
    }


def _style() -> str:
    return files(__package__).joinpath(STYLE).read_text(encoding="utf-8")


def style_as_json() -> str:
    """The form that fits in a list of commands, where a semicolon would end it."""
    rules = {
        selector: dict(re.findall(r"([\w-]+): '?([^;']+)'?;", body))
        for selector, body in re.findall(r"(?s)(\S+) \{(.*?;)\s*\}", _style())
    }
    return json.dumps(rules, separators=(",", ":"))


def _slide(query: Query) -> str:
    return (
        '<slide class="row-fluid"><div class="col-sm-3">'
        f"<h3>graphkb: {query.name.replace('_', ' ')}</h3>"
        f"<p>{escape(query.question)}</p><p>Click the first block, put in your own terms and run "
        "it. Then click and run the second.</p></div>"
        f'<div class="col-sm-9">{_RUNNABLE.format(escape(query.example, quote=False))}'
        f"{_RUNNABLE.format(escape(query.cypher, quote=False))}</div></slide>"
    )


def install_browser(jars: Path, layout: Layout, progress: Progress) -> Path:
    """A folder for the front of the class path, since the server serves the first `browser/`.

    Each home has its own, for the guide's sake. The other files are links into the cache.
    """
    shared = paths.cache() / f"browser-of-{jars.name}"
    if not (shared / _START).is_file():
        with staging(shared, progress) as scratch:
            if not (shared / _START).is_file():
                with zipfile.ZipFile(next(jars.glob("*neo4j-browser*.jar"))) as jar:
                    jar.extractall(
                        scratch / "web", (n for n in jar.namelist() if n.startswith("browser/"))
                    )
                replace_folder(scratch / "web", shared)
    shutil.rmtree(layout.web, ignore_errors=True)
    shutil.copytree(shared, layout.web, copy_function=_link_or_copy)
    point_guide(layout, _EXAMPLE)
    return layout.web


def point_guide(layout: Layout, taxonomy: str) -> None:
    """Have the guide name this taxonomy, from the next login on."""
    if (folder := layout.web / "browser").is_dir():
        for name, text in extras(taxonomy).items():
            write_whole(folder / name, text)


def _link_or_copy(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # on another file system
        shutil.copyfile(source, target)
