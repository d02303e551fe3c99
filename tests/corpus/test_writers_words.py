"""Web pages, feeds, mail, PDF, DOCX and Markdown give what their writer wrote, and no more."""

import io
import json
from email.message import EmailMessage

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from graphkb.corpus import ReadOptions, pdf, read_file


@pytest.fixture
def read(tmp_path):
    def run(name, content, date="1999"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_file(path, ReadOptions(date=date)))

    return run


PROSE = "".join(
    f"<p>In week {n} we walked the shore at low tide and wrote down all that grew there.</p>"
    for n in range(6)
)


def page(article, before="", head=""):
    return f"<html><head>{head}</head><body>{before}<article><h1>Shore</h1>{article}</article>"


@pytest.mark.parametrize("rest", ["", PROSE])
@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<p>Kelp<sup><a href="#n">a</a></sup> is an alga.<sup>2,3</sup>', "Kelp is an alga."),
        (
            '<p>Kelp<a href="#n"><sup>1</sup></a> is an alga<a href="#m">[2]</a>.',
            "Kelp is an alga.",
        ),
        ("<p>It has <sup>14</sup>C in 10<sup>3</sup> m<sup>2</sup>.", "It has 14C in 103 m2."),
        ('<p><a href="/k">Kelp</a> is a <a href="/b">brown alga</a>.', "Kelp is a brown alga."),
        ("<p>Kelp is <i>an</i> <code>alga</code>.<p hidden>Or a fish.", "Kelp is an alga."),
        ("<h2>Algae</h2><ul><li>kelp<li>dulse</ul>", "Algae\n\nkelp\n\ndulse"),
        ("<table><tr><td>kelp<td>brown</table>", "kelp\n\nbrown"),
        ("<div>Kelp is an alga</div><div>Dulse is too</div>", "Kelp is an alga\n\nDulse is too"),
    ],
)
def test_a_page_reads_as_it_was_written(read, markup, text, rest):
    [document] = read("a.html", page(markup + rest))
    assert document.text.split("\n\nIn week")[0] == f"Shore\n\n{text}"


def test_an_article_is_found_outside_an_empty_main(read):
    links = '<div><a href="/1">Cod is a fish</a> <a href="/2">More</a></div>'
    [document] = read("a.html", f'<main></main><div class="post">{PROSE}</div>{links}')
    assert (document.text.count("In week"), "Cod" in document.text) == (6, False)


def test_a_plain_page_keeps_its_lists_whole(read):
    items = '<li>We call <code>kelp</code> an alga.<li><a href="/d">Dulse</a> is an <a>alga</a>.'
    [document] = read("a.html", f"<h1>Shore</h1>{PROSE}<ul>{items}</ul>")
    assert document.text.endswith("\n\nWe call kelp an alga.\n\nDulse is an alga.")


def test_a_page_with_only_a_title_is_refused(read):
    [refusal] = read("a.html", '<title>Shore</title><div id="app"></div>')
    assert "only a title" in refusal.cause


TEASER = '<div><a href="/x">Old story</a> <time datetime="2011-06-01">1 June</time></div>'


@pytest.mark.parametrize(
    ("article", "head"),
    [
        ('<div>Posted on <span class="date">April 2, 2019</span></div>', ""),
        ("<p>By Ann Lee, shore reporter, 2 April 2019, 5 minutes</p>", ""),
        ("<p>Updated May 6, 2021</p><p>Published April 2, 2019</p>", ""),
        ("<p>Updated May 6, 2021 | Published April 2, 2019</p>", ""),
        ('<time>2 hours ago</time><span class="date">2. April 2019</span>', ""),
        ("", '<link rel="canonical" href="https://shore.example/2019/04/02/kelp">'),
        (
            "",
            '<script type="application/ld+json">{"@type": "WebPage", "mainEntity": '
            '{"datePublished": "2019-04-02"}}</script>',
        ),
    ],
)
def test_a_page_has_the_date_of_its_own_article(read, article, head):
    [document] = read("a.html", page(article + PROSE, TEASER, head))
    assert (str(document.published), document.precision) == ("2019-04-02", "day")


@pytest.mark.parametrize(
    "article",
    [
        "<p>The storm of 2 April 2019 tore up the kelp.</p>",
        "<p>Last updated: <span>2019-04-02</span></p>",
        '<img src="/uploads/2019/04/02/kelp.jpg"><p>© 2019 Shore</p>',
        '<script>built = "2019-04-02T10:00:00"</script>',
        f"{PROSE}<ul><li>Storm, 2019-04-02</li></ul>",
        "<time>2 hours ago</time>",
    ],
)
def test_no_date_is_made_up_for_a_page(read, article):
    [refusal] = read("a.html", page(article + PROSE, TEASER), date=None)
    assert "no date" in refusal.cause


def test_a_page_s_day_and_month_are_not_guessed(read):
    [refusal] = read("a.html", page(f'<p class="date">03/04/2019</p>{PROSE}'))
    assert "--date-order" in refusal.cause


CAPTION = '<m:content url="a.jpg"><m:title>Rock</m:title><m:description type="plain">A rock.'


@pytest.mark.parametrize(
    ("own", "text"),
    [
        ("<description>Kelp.</description>", "Kelp."),
        ("<description><![CDATA[<figcaption>A rock.</figcaption>Kelp.]]></description>", "Kelp."),
        ("", "A rock."),
    ],
)
def test_a_caption_counts_only_where_an_entry_has_no_text(read, own, text):
    item = f"<item><title>Shore</title>{own}{CAPTION}</m:description></m:content></item>"
    feed = f'<rss xmlns:m="http://search.yahoo.com/mrss/"><channel>{item}</channel></rss>'
    assert [(d.title, d.text) for d in read("a.rss", feed)] == [("Shore", text)]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_json_feed_gives_its_items(read, indent):
    items = [
        {"id": 1, "content_html": "<p>Kelp.</p>", "summary": "No.", "date_published": "2020-01-02"},
        {"id": "b", "content_text": "Dulse.", "date_modified": "2021-01-02T10:00:00Z"},
        7,
    ]
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Shore", "items": items}
    *documents, refusal = read("a.json", json.dumps(feed, indent=indent))
    found = [(d.id, d.text, d.published.year) for d in documents]
    assert found == [("1", "Kelp.", 2020), ("b", "Dulse.", 2021)]
    assert refusal.cause.startswith("record 3")


def mail(text, subject="Re: shore", **options):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(text, **options)
    return message.as_bytes()


HEADERS = "From: Bo <bo@shore.example>\nSent: Monday\nTo: Ann\nSubject: shore\n\n"


@pytest.mark.parametrize(
    "rest",
    [
        f"{'_' * 32}\n{HEADERS}Cod.",
        f"-----Original Message-----\n{HEADERS}Cod.",
        "*Von:* Bo [mailto:\nbo@shore.example]\n*Gesendet:* Montag\n*An:* Ann\n\nCod.",
        "On Mon, 4 Mar 2019 at 09:00, Bo <\nbo@shore.example>\nwrote:\n\n> Cod.",
        "On 4 Mar 2019, at 09:00, Bo wrote:\n\nCod.",
        "Am 04.03.2019 um 09:00 schrieb Bo:\n> Cod.",
        "Bo writes:\n> Cod.",
        "-- \nAnn Lee\nShore Ltd is a charity.",
        "Sent from my phone",
    ],
)
def test_a_reply_loses_its_quotation_and_signature(read, rest):
    assert [d.text for d in read("a.eml", mail(f"Kelp.\n\n{rest}"))] == ["Kelp."]


@pytest.mark.parametrize(
    "rest",
    [
        '<div>On 4 Mar 2019, Bo wrote:</div><blockquote class="gmail_quote">Cod.</blockquote>',
        '<blockquote type="cite">Cod.</blockquote><div class="gmail_signature">Ann</div>',
        "<hr><b>From:</b> Bo<br><b>Sent:</b> Monday<br><b>To:</b> Ann<p>Cod.</p>",
    ],
)
def test_so_does_one_in_html(read, rest):
    assert [d.text for d in read("a.eml", mail(f"<p>Kelp.</p>{rest}", subtype="html"))] == ["Kelp."]


@pytest.mark.parametrize(
    ("subject", "text", "kept"),
    [
        ("Re: a", "On 4 Mar 2019, Bo wrote:\n> Cod?\nKelp.\n> Eel?\nDulse.", "Kelp.\n\nDulse."),
        ("FW: a", f"See.\n\n{HEADERS}Kelp.\n\n{HEADERS}Cod.", "See.\n\nKelp."),
        ("a", f"---------- Forwarded message ---------\n{HEADERS}Kelp.", "Kelp."),
        ("a", "On 5 May 2020, the ministry wrote:\nKelp is an alga.", None),
        ("a", "From: Oslo\nTo: Bergen\nKelp is an alga.", None),
    ],
)
def test_answers_forwards_and_lookalikes_stay(read, subject, text, kept):
    assert [d.text for d in read("a.eml", mail(text, subject))] == [kept or text]


def test_flowed_mail_is_unwrapped(read):
    content = mail("Kelp is \nan alga.\n-- \nAnn", params={"format": "flowed"})
    assert [d.text for d in read("a.eml", content)] == ["Kelp is an alga."]


def printed(*pages):
    """Each page is a list of (left, baseline, size, text), in a type 0.6 of its size wide."""

    def named(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, stream = PdfWriter(), io.BytesIO()
    font = named(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Courier"))
    for lines in pages:
        sheet, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        sheet[NameObject("/Resources")] = named(Font=named(F1=font))
        shown = (f"BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in lines)
        content.set_data("\n".join(shown).encode())
        sheet.replace_contents(content)
    writer.write(stream)
    return stream.getvalue()


def column(*texts, left=50, top=700, size=10):
    return [(left, top - 12 * n, size, text) for n, text in enumerate(texts)]


def test_a_sentence_crosses_pages_past_heads_and_notes(read):
    def sheet(number, *lines):
        return [(50, 770, 9, "Shore Review"), *lines, (290, 30, 9, f"Page {number} of 2")]

    first = column("We now know well that", "the long kelp is an")
    content = printed(sheet(1, *first, (50, 80, 8, "1 See Lee.")), sheet(2, *column("alga.")))
    [document] = read("a.pdf", content)
    paragraphs = ["Shore Review", "We now know well that the long kelp is an alga.", "1 See Lee."]
    assert document.text.split("\n\n") == paragraphs


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (("It is a sea-", "weed."), "It is a seaweed."),
        (("It is a kelp-", "based food."), "It is a kelp-based food."),
        (("A sea-oak is a sea-", "oak."), "A sea-oak is a sea-oak."),
        (("It has strain KL-", "19."), "It has strain KL-19."),
        (("It is not true that", "Kelp is a fish."), "It is not true that Kelp is a fish."),
        (("Algae", "Kelp is a long and brown alga."), "Algae\n\nKelp is a long and brown alga."),
    ],
)
def test_printed_lines_are_joined_as_written(read, lines, text):
    assert [d.text for d in read("a.pdf", printed(column(*lines)))] == [text]


@pytest.mark.parametrize("by_row", [False, True])
def test_columns_are_read_one_after_the_other(read, by_row):
    lines = column("Kelp is a brown alga", "of cold seas, and we")
    lines += column("know that dulse is a", "red alga of the shore.", left=300)
    [document] = read("a.pdf", printed(sorted(lines, key=lambda x: -x[1]) if by_row else lines))
    assert document.text == " ".join(line[3] for line in lines)


def test_a_raised_number_is_a_mark_and_a_name_keeps_its_digits(read):
    lines = [(50, 700, 10, "Kelp28"), (86, 704, 6, "12"), (99, 700, 10, "is an alga.")]
    [document] = read("a.pdf", printed([*lines, (165, 704, 6, "3,4")]))
    assert document.text == "Kelp28 is an alga."


def test_a_page_is_measured_before_it_is_built(read, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGE_CONTENT_MEGABYTES", 0)
    [refusal] = read("a.pdf", printed(column("Kelp.")))
    assert "page 1 unpacks" in refusal.cause


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


KELP, COD = run("Kelp."), run("Cod.")
BOX = f"<w:txbxContent><w:p>{KELP}</w:p></w:txbxContent>"
TWICE = (
    '<m:AlternateContent xmlns:m="http://schemas.openxmlformats.org/markup-compatibility/2006">'
    f"<m:Choice>{BOX}</m:Choice><m:Fallback>{BOX}</m:Fallback></m:AlternateContent>"
)


@pytest.mark.parametrize(
    "body",
    [
        f"<w:p><w:r>{TWICE}</w:r></w:p>",
        f"<w:p>{KELP}<w:r><w:rPr><w:vanish/></w:rPr><w:pict>{BOX}</w:pict></w:r></w:p>",
        "<w:p>" + run("Cod.", "<w:vanish/>") + run("Kelp.", "<w:vanish w:val='0'/>") + "</w:p>",
        f"<w:p><w:pPr><w:pStyle w:val='Secret'/></w:pPr>{COD}</w:p><w:p>{KELP}</w:p>",
        f"<w:p><w:del>{COD}</w:del><w:ins>{KELP}</w:ins></w:p>",
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Ke')}</w:p><w:p>{run('lp.')}</w:p>",
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{COD}</w:p></w:tc></w:tr>"
        f"<w:tr><w:tc><w:p>{KELP}</w:p></w:tc></w:tr></w:tbl>",
        f"<w:p>{KELP}" + run("1,2", "<w:vertAlign w:val='superscript'/>") + "</w:p>",
        "<w:p><w:r><w:footnoteReference w:id='2'/></w:r></w:p>",
    ],
)
def test_a_word_document_gives_what_it_shows_once(read, body):
    document, stream = docx.Document(), io.BytesIO()
    document.styles.add_style("Secret", 1).font.hidden = True
    document.element.body.extend(parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>"))
    notes = "".join(
        f"<w:footnote w:id='{n}'><w:p>{text}</w:p></w:footnote>"
        for n, text in ((1, COD), (2, KELP))
    )
    blob = f"<w:footnotes {nsdecls('w')}>{notes}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", blob, document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(stream)
    assert [d.text for d in read("a.docx", stream.getvalue())] == ["Kelp."]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Kelp[^1] is an alga [@lee19].\n\n[^1]: Tangle.", "Kelp is an alga.\n\nTangle."),
        ("[[Kelp]] is an [[algae|alga]].![[kelp.png]]", "Kelp is an alga."),
        ("Kelp is ~~a fish~~ an alga.", "Kelp is an alga."),
        ('# Kelp {#kelp}\n{{< figure src="a" >}}\n\nAn alga.', "Kelp\n\nAn alga."),
    ],
)
def test_markdown_s_extensions_leave_no_marks(read, source, text):
    assert [d.text for d in read("a.md", source)] == [text]
