"""Takes Markdown's links and emphasis out of a text that may well be no Markdown.

A parser would take every indented line for code and every backslash for an escape.
"""

import re

from graphkb.model.prose.edits import Editor

_LABEL = r"\[((?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){0,300})\]"
# The target has a scheme, a slash, a dot or an anchor, unlike the argument in "calls[n](x)".
_TARGET = r"""\(<?(?=[^\s()]{0,200}[/.#:])(?:[^\s()]|\([^\s()]{0,200}\)){1,2000}(?: "[^"\n]*")?\)"""
_PICTURE = re.compile(f"!{_LABEL}{_TARGET}")
_LINK = re.compile(_LABEL + _TARGET)
_DEFINITION = re.compile(r"(?m)^ {0,3}\[([^\[\]\n^]{1,100})\]: +<?(?:https?:|/|#)\S*(?: \".*\")?$")
_REFERENCE = re.compile(_LABEL + r"\[([^\[\]\n]{0,100})\]")
_BEFORE, _AFTER = r"""[^\s(\["“—–>]""", r"""(?=[\s)\]"”—–,;:!?-]|['’]s|\.(?!\w)|\Z)"""
_SPANS = {
    "*": re.compile(
        rf"""\*(?<!{_BEFORE}\*)(\*{{0,2}})(?=[\w"“(`])((?:[^*\n]|(?<= )\*\w[^*\n]{{0,80}}\*(?= ))"""
        rf"""{{1,300}}?)(?<![\s/\\])\*\1(?:(?<=\*\*)(?!\*)|{_AFTER})"""
    ),
    # Python's __init__ keeps its underscores.
    "_": re.compile(
        rf"_(?<!{_BEFORE}_)(?!_[a-z]+__)(_?)(?=[^\W_])([^_\n]{{1,300}})(?<!\s)_\1{_AFTER}"
    ),
    "`": re.compile(rf"`(?<!{_BEFORE}`)()(?=\S)([^`\n]{{1,300}})(?<!\s)`{_AFTER}"),
}


def without_markdown(text: str, edit: Editor) -> str:
    if "]" in text:
        text = _without_links(text, edit)
    for mark, span in (*_SPANS.items(), ("*", _SPANS["*"])):  # one may stand inside another
        if mark in text:
            text = edit.sub(span, r"\2", text)
    return text


def _without_links(text: str, edit: Editor) -> str:
    if "](" in text:
        text = edit.sub(_LINK, _shown, edit.sub(_PICTURE, "", text))
    if "][" in text and (defined := {name.lower() for name in _DEFINITION.findall(text)}):
        text = edit.sub(
            _REFERENCE,
            lambda found: found[1] if (found[2] or found[1]).lower() in defined else found[0],
            edit.sub(_DEFINITION, "", text),
        )
    return text


def _shown(link: re.Match[str]) -> str:
    """A number that is linked right after a word is a citation, and keeps its brackets."""
    attached = link.string[link.start() - 1 : link.start()].strip()
    return f"[{link[1]}]" if attached and link[1].isdecimal() else link[1]
