"""Separates what the writer of a mail wrote from what it quotes, and from its signature."""

import re

from graphkb.corpus.content import split_lines
from graphkb.corpus.markup import Element, drop, element_text

_FORWARD_SUBJECT = re.compile(r"(?i)\s*(?:\[[^]]*\] *)?(?:fwd?|wg|tr|rv|enc) ?:")
_FORWARDED = re.compile(r"(?im)^[- ]*(?:begin )?forwarded (?:message|by .*)[-: ]*$")
_FIELD = r"[ *]*(?:{})[ *\xa0]*:.*\n"
_FROM = _FIELD.format("from|von|de|van|da|från|fra|od")
_OTHER = _FIELD.format(
    "sent|date|to|cc|subject|reply-to|importance|gesendet|datum|an|betreff|envoyé|à|objet"
    "|enviado(?: el)?|enviada em|fecha|para|asunto|assunto|verzonden|aan|onderwerp|inviato|a"
    "|oggetto|skickat|sendt|till?|ämne|emne"
)
_RULE = r"[ \t]*(?:-{3,} ?(?:original message|ursprüngliche nachricht|reply message) ?-{3,}) *\n"
# Outlook and its like set the earlier mail below its headers, with no marks.
_HEADERS = re.compile(
    rf"(?im)^(?:[-_]{{10,}} *\n+)?(?:{_RULE}\n*)?(?:{_OTHER}){{0,4}}?{_FROM}"
    rf"(?:(?:.*@.*\n){{0,5}}?\n?{_OTHER}){{2,}}|^{_RULE}"
)
_WROTE = r"(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|geschreven|skrev)"
_ATTRIBUTION = re.compile(
    rf"(?m)^[- ]*(?=(?:On|Am|Le|El|Em|Il|Op|Den) .*(?:\d:\d\d|\d{{4}}|\d/\d))"
    rf"(?:.{{1,200}}\n){{0,2}}?.{{0,200}}\b{_WROTE}\b(?:.{{0,100}}:|[ -]*---) *\n"
    rf"|^.{{0,200}}(?:\b{_WROTE} ?|@\S+>): *\n(?=\s*>)"
)
_ADDRESSED = re.compile(r"@|\d:\d\d")
_SIGNATURE = re.compile(r"(?m)^-- $|^--$(?=(?:\n.{0,80}){1,8}\s*\Z)")
_DEVICE = re.compile(r"(?m)^(?:Sent from (?:my|Mail for|Yahoo|Outlook)|Get Outlook for) .{0,40}$")
_SIGNED = "//*[contains(@class, 'gmail_signature') or @class='moz-signature' or @id='Signature']"
_QUOTED = (
    "//blockquote[@type='cite' or contains(@class, 'gmail_quote')]"
    " | //*[contains(@class, 'yahoo_quoted') or contains(@class, 'protonmail_quote')]"
)


def is_forward(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(subject))


def marked_text(root: Element, forward: bool) -> str:
    """The text of an HTML mail, with a mark in place of each quotation, as plain text has."""
    drop(root.xpath(_SIGNED))
    for quotation in [] if forward else root.xpath(_QUOTED):
        quotation.clear(keep_tail=True)
        quotation.text = ">"
    return element_text(root)


def own_words(text: str, forward: bool) -> str:
    """Without what a reply quotes, which would be counted again at the date of the reply.

    Answers between quoted lines stay. So does a forwarded mail, which is what was sent.
    """
    text = "\n".join(split_lines(text)) + "\n"
    marker, headers = _FORWARDED.search(text), _HEADERS.search(text)
    if marker and (not headers or marker.start() < headers.start()):
        opening = marker
    elif forward and headers:
        opening = headers
    else:
        return _unquoted(text)
    inner = text[opening.end() :].lstrip("\n")
    if inner.startswith(">"):
        inner = re.sub(r"(?m)^> ?", "", inner).lstrip("\n")
    if repeated := _HEADERS.match(inner):
        inner = inner[repeated.end() :]
    return f"{_unquoted(text[: opening.start()])}\n\n{_unquoted(inner)}".strip()


def _unquoted(text: str) -> str:
    text = _HEADERS.split(text, 1)[0]
    for match in reversed(list(_ATTRIBUTION.finditer(text))):
        rest = text[match.end() :]
        if rest.lstrip().startswith(">"):
            text = text[: match.start()] + rest
        elif _ADDRESSED.search(match[0]):  # unlike "On 5 May 2020, the ministry wrote:"
            text = text[: match.start()]
    text = _SIGNATURE.split(re.sub(r"(?m)^ {0,3}>.*$", "", text), 1)[0]
    return re.sub(r"\n{3,}", "\n\n", _DEVICE.sub("", text)).strip()
