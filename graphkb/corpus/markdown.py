"""Reads Markdown, with its front matter in YAML or TOML."""

import re
import tomllib
from datetime import date
from pathlib import Path

from graphkb.corpus.columns import FIELDS, locate, pick
from graphkb.corpus.libraries import parsing
from graphkb.corpus.markup import drop, element_text, parse_html
from graphkb.corpus.pages import Page
from graphkb.corpus.text_files import text_page

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(.*?)^(?:\1|\.\.\.) *$", re.S | re.M)
_ENTRY = re.compile(r"^([\w-]+) *[:=] *[\"']?(.*?)[\"']?$", re.M)
# What site generators and note-taking programs add to Markdown, and the text that each shows.
_EXTENSIONS = [
    (re.compile(pattern, re.M), shown)
    for pattern, shown in (
        (r"^\[\^[^]\s]+\]: *", "\n"),  # a footnote
        (r"\[\^[^]\s]+\]| ?\[-?@[\w:][^][\n]*\](?![(\[])", ""),  # its mark, or a citation
        (r"!\[\[[^][\n]+\]\]", ""),
        (r"\[\[(?:[^][|\n]+\|)?([^][|\n]+)\]\](?!\()", r"\1"),
        (r"\{\{[<%].{0,300}?[>%]\}\}|\{%.{0,300}?%\}|\{[#:][^{}\n]+\}", ""),
        (r"^:::.*$|(?<=^> )\[!\w+\]", ""),
    )
]


def markdown_page(path: Path) -> Page:
    """The text as it is shown, since link targets and emphasis would break up its sentences."""
    from markdown_it import MarkdownIt

    source = text_page(path).text
    with parsing(path, "Markdown"):
        matter, body = _split(source)
        for pattern, shown in _EXTENSIONS:
            body = pattern.sub(shown, body)
        # At the limit on nesting, markdown-it leaves out text; its default of 20 is within reach.
        markup = (
            MarkdownIt("commonmark", {"maxNesting": 10_000, "breaks": True})
            .enable(["table", "strikethrough"])
            .render(body)
        )
    root = parse_html(markup, path)
    drop(root.xpath("//s | //del"))
    texts = {str(k): str(v) for k, v in matter.items() if isinstance(v, str | int | date)}
    # Front matter also holds switches, such as `published: true`.
    texts = {key: text for key, text in texts.items() if text.lower() not in ("true", "false")}
    cells = pick(list(texts.values()), locate(list(texts), FIELDS))
    return Page(
        element_text(root),
        cells["title"],
        (cells["date"],),
        id=cells["id"],
        url=cells["url"],
        source=cells["source"],
    )


def _split(source: str) -> tuple[dict[str, object], str]:
    import yaml

    match = _FRONT_MATTER.match(source)
    if match is None:
        return {}, source
    try:
        # The base loader builds only strings, lists and mappings, and leaves dates as written.
        matter = (
            yaml.load(match[2], yaml.BaseLoader) if match[1] == "---" else tomllib.loads(match[2])
        )
    except (yaml.YAMLError, tomllib.TOMLDecodeError):
        # A title with a colon and no quotes is not YAML, and is common.
        matter = dict(_ENTRY.findall(match[2])) or None
    # Prose between two rules is not front matter.
    return (matter, source[match.end() :]) if isinstance(matter, dict) else ({}, source)
