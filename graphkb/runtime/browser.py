"""Neo4j Browser with graphkb's style sheet, and the cookbook as a guide."""

import zipfile
from html import escape
from importlib.resources import files
from pathlib import Path

from graphkb.model import digest
from graphkb.model.cookbook import Query, cookbook
from graphkb.model.progress import Progress
from graphkb.runtime import paths
from graphkb.runtime.staging import replace_folder, staging

STYLE, GUIDE = "graphkb.grass", "graphkb.html"

_RUNNABLE = '<pre class="pre-scrollable code runnable">{}</pre>'


def extras() -> dict[str, str]:
    """The two files, by name."""
    queries = sorted(cookbook().values(), key=lambda q: (q.name != "picture_of_tree", q.name))
    slides = "\n".join(map(_slide, queries))
    return {
        STYLE: files(__package__).joinpath(STYLE).read_text(encoding="utf-8"),
        GUIDE: f'<article class="guide"><carousel class="deck">\n{slides}\n</carousel></article>\n',
    }


def _slide(query: Query) -> str:
    return (
        '<slide class="row-fluid"><div class="col-sm-3">'
        f"<h3>graphkb: {query.name.replace('_', ' ')}</h3>"
        f"<p>{escape(query.question)}</p><p>Click the first block, put in your own names and run "
        "it. Then click and run the second.</p></div>"
        f'<div class="col-sm-9">{_RUNNABLE.format(escape(query.example, quote=False))}'
        f"{_RUNNABLE.format(escape(query.cypher, quote=False))}</div></slide>"
    )


def install_browser(jars: Path, progress: Progress) -> Path:
    """A folder for the front of the class path, since the server serves the first `browser/`."""
    ours = extras()
    folder = paths.cache() / f"browser-{digest(jars.name, *ours.values())[:8]}"
    if not (folder / "browser" / GUIDE).is_file():
        with staging(folder, progress) as scratch:
            if not (folder / "browser" / GUIDE).is_file():
                with zipfile.ZipFile(next(jars.glob("*neo4j-browser*.jar"))) as jar:
                    jar.extractall(
                        scratch / "web", (n for n in jar.namelist() if n.startswith("browser/"))
                    )
                for name, text in ours.items():
                    (scratch / "web" / "browser" / name).write_text(text, encoding="utf-8")
                replace_folder(scratch / "web", folder)
    return folder
