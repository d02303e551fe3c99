"""A digest in HTML that mail programs show: tables and inline styles, and no script or image."""

from collections.abc import Sequence
from html import escape

from graphkb.output.digests.outline import Item, Outline, byline, link, pieces
from graphkb.output.terminal import Lines, printable
from graphkb.results import Hit

_TABLE = '<table role="presentation" cellpadding="0" cellspacing="0" border="0"'
_BODY = "font:15px/1.45 Arial,Helvetica,sans-serif;color:#1f2328;background:#ffffff"
_FAINT, _RULE, _PAST, _NOW = "#59636e", "#d8dee4", "#a9bdd6", "#1a5fb4"
_HIGH, _WIDE, _LONG = 32, 120, 260  # pixels of a small chart, and of the longest bar in a table


def as_html(outline: Outline) -> str:
    """In ASCII, which survives a mail program that takes it for another character set."""
    return "\n".join([*_page(outline), ""]).encode("ascii", "xmlcharrefreplace").decode()


def _page(outline: Outline) -> Lines:
    yield '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width,initial-scale=1">'
    yield f'<title>{_text(outline.title)}</title></head><body style="margin:0;background:#ffffff">'
    yield f'<div style="max-width:680px;margin:0 auto;padding:16px;overflow-wrap:anywhere;{_BODY}">'
    yield f'<h1 style="font-size:21px;margin:0 0 8px">{_text(outline.title)}</h1>'
    for paragraph in outline.paragraphs:
        yield f'<p style="margin:0 0 6px;color:{_FAINT}">{_text(paragraph)}</p>'
    if outline.table:
        yield from _table(outline.table, outline.bars)
    for heading, items in outline.headed:
        yield f'<h2 style="font-size:17px;margin:24px 0 4px">{heading}</h2>'
        yield from (f'{_TABLE} width="100%" style="{_BODY}">', *map(_item, items), "</table>")
    yield "</div></body></html>"


def _item(item: Item) -> str:
    cell = f'valign="top" style="padding:10px 0;border-top:1px solid {_RULE}"'
    said = f"<b>{_text(item.term)}</b>, {_text(item.remark)}"
    beside = f'<td {cell} align="right" width="{_WIDE + 16}">'
    chart = f"{beside}{_chart(item.course)}</td>" if item.course else ""
    quote = _quote(item.quote) if item.quote else ""
    return f"<tr><td {cell}>{said}{quote}</td>{chart}</tr>"


def _quote(hit: Hit) -> str:
    said = "".join(f"<b>{_text(part)}</b>" if named else _text(part) for part, named in pieces(hit))
    title, url = _text(hit.title or hit.id), link(hit)
    cited = f'<a href="{escape(url)}" style="color:{_NOW}">{title}</a>' if url else title
    return (
        f'<blockquote style="margin:6px 0 0;padding-left:10px;border-left:3px solid {_RULE};'
        f'font-size:14px">{f"“{said}”" if said else ""}'
        f'<div style="font-size:12px;color:{_FAINT}">{cited} · {_text(byline(hit))}</div>'
        "</blockquote>"
    )


def _chart(course: Sequence[int]) -> str:
    """A column for each period, or for a few together if they are many. The last is dark."""
    size = -(-len(course) * 3 // _WIDE)
    values = [sum(course[max(0, end - size) : end]) for end in range(len(course), 0, -size)][::-1]
    top, width = max(values) or 1, max(2, min(12, _WIDE // len(values) - 1))
    colours = [*[_PAST] * (len(values) - 1), _NOW]
    cells = (
        f'<td valign="bottom" height="{_HIGH}" style="padding-left:1px">'
        f"{_box(width, 1 + (_HIGH - 1) * value // top, colour)}</td>"
        for value, colour in zip(values, colours, strict=True)
    )
    title = f"Documents in each period: {', '.join(map(str, course))}"
    return f'{_TABLE} title="{title}"><tr>{"".join(cells)}</tr></table>'


def _table(table: Sequence[Sequence[str]], bars: Sequence[int]) -> Lines:
    cell, top = 'align="right" style="padding:1px 12px 1px 0;white-space:nowrap"', max(bars) or 1
    header, *rows = table
    yield f'<table cellpadding="0" cellspacing="0" border="0" style="{_BODY};font-size:13px">'
    yield f"<tr>{''.join(f'<th {cell}>{_text(name)}</th>' for name in header)}<td></td></tr>"
    for row, value in zip(rows, bars, strict=True):
        bar = _box(-(-_LONG * value // top), 12, _NOW) if value else ""
        yield f"<tr>{''.join(f'<td {cell}>{_text(text)}</td>' for text in row)}<td>{bar}</td></tr>"
    yield "</table>"


def _box(width: int, height: int, colour: str) -> str:
    """A cell, since some mail programs give nothing else a size and a colour."""
    return (
        f'{_TABLE}><tr><td width="{width}" height="{height}" bgcolor="{colour}" '
        'style="font-size:0;line-height:0"></td></tr></table>'
    )


def _text(text: str) -> str:
    return escape(printable(text))
