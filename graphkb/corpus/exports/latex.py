"""Turns the LaTeX in titles and abstracts into plain text."""

import re
from collections.abc import Callable
from functools import cache, partial

_MARKUP = re.compile(r"[\\$~]|--|``|''")
_BARE = re.compile(r"(?<!\\)[%&#]")
_DOLLAR = re.compile(r"(?<!\\)\$")
_PRICE = re.compile(r"(?<!\\)\$(?=\d[\d.,]*[kKmMbB]?(?:[.,;)]?(?:\s+[a-z]{2}|\s*$)|[.,;)]\s))")
_ABOUT = re.compile(r"(?<![\w\\.])~(?=\d)")


def latex_text(value: str) -> str:
    """Exports often leave %, & and $ unescaped, and mean them as they stand."""
    if _MARKUP.search(value):
        value = _ABOUT.sub("∼", _PRICE.sub(r"\\$", _BARE.sub(r"\\\g<0>", value)))
        if len(_DOLLAR.findall(value)) % 2:
            value = _DOLLAR.sub(r"\\$", value)
        try:
            value = _converter()(value)
        except (AttributeError, IndexError, KeyError, TypeError, ValueError, RecursionError):
            value = re.sub(r"\\[a-zA-Z]+|[\\{}]", "", value)  # a macro lacks its arguments
    else:
        value = value.replace("{", "").replace("}", "")
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", value))
    return "\n\n".join(filter(None, paragraphs))


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc import latexwalker
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    signs = {"textless": "<", "textgreater": ">", "textquotesingle": "'", "par": "\n\n"}
    # The library drops the argument of these, and sets \mathcal and the like in other letters.
    kept = "texttt textsf textup textmd mbox mathcal mathbb mathbf mathit mathsf mathtt url"
    macros = [MacroTextSpec(name, sign) for name, sign in signs.items()]
    macros += [MacroTextSpec(name, discard=False) for name in kept.split()]
    context = get_default_latex_context_db()
    context.add_context_category("graphkb", prepend=True, macros=macros)
    # Left alone, the parser builds its table of macros anew for every text.
    grammar = latexwalker.get_default_latex_context_db()
    return partial(LatexNodes2Text(latex_context=context).latex_to_text, latex_context=grammar)
