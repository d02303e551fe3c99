"""A text reads as its writer meant it, and ordinary text is left alone."""

import re
import textwrap

import pytest

from graphkb.model.prose import aligned_text, plain_text
from graphkb.model.prose.edits import Trail

PARAGRAPH = (
    "After a month of trials at the Northern Institute, Ada Voss wrote that it is not true that "
    "Grelt is a worm. Her team in Oslo found rootkits such as Nuvo, Korda and Sablon on several "
    "servers. Nobody believes Imbra is a wiper, although the first reports had called it one."
)


@pytest.mark.parametrize("width", range(24, 134, 3))
def test_lines_are_joined_at_any_width_and_the_rest_stays_apart(width):
    shape = "Field Notes\n{0}\n\nWhat we saw\n\n{0}\nResults so far\n{0}\n- Grelt\n- Nuvo\n1. Korda"
    wrapped = shape.format(textwrap.fill(PARAGRAPH, width))
    assert plain_text(wrapped) == aligned_text(wrapped) == shape.format(PARAGRAPH)
    assert plain_text(wrapped.replace("\n", " \r\n")).split() == wrapped.split()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("it is not true that\nGrelt is a worm", "it is not true that Grelt is a worm"),
        ("- We saw worms such as\n  Grelt.\n- Nuvo", "- We saw worms such as Grelt.\n- Nuvo"),
        ("a ransom-\nware and a tick-\nborne ague", "a ransomware and a tick-borne ague"),
        (
            "Orl-\nTamm fever, ORV-\n19, pre-\nand post-war",
            "Orl-Tamm fever, ORV-19, pre- and post-war",
        ),
        ("a sand-\nfly, the sand-fly", "a sand-fly, the sand-fly"),
        ("a\xa0ﬁle of mal\u00adware, a root\u00ad\nkit\u200b", "a file of malware, a rootkit"),
        ('[Grelt](https://a.example/G_(worm)) is a [worm](/w "x")', "Grelt is a worm"),
        ("![logo](a.png)[Grelt][1] is one.\n\n[1]: https://a.example", "Grelt is one.\n\n"),
        ("**Grelt** is a *worm*, _Nuvo_ a __file wiper__.", "Grelt is a worm, Nuvo a file wiper."),
        ("***Grelt***, **the *old* worm**, runs `ls`.", "Grelt, the old worm, runs ls."),
        ("A worm.(Citation: Lab (EU) 2024)(Citation: B) It hides.", "A worm. It hides."),
        ("Grelt (Citation: Lab) is a worm. (Citation: B)", "Grelt is a worm."),
        ("<h4>Aim</h4><i>Grelt</i> at p<0.05 &amp; n>3", "Aim\n\nGrelt at p<0.05 & n>3"),
        (
            "<jats:sec><jats:title>Aim</jats:title><jats:p>A\nworm</jats:p></jats:sec>",
            "Aim\n\nA worm",
        ),
        ("&lt;p&gt;A&nbsp;List&lt;T&gt; of &#946;&lt;/p&gt;", "A List<T> of β"),
        ("<p>One<p>Two<br/>Three<script>a<b</script><!-- x -->", "One\n\nTwo\nThree"),
        ("Worms<sup>1,2</sup> need 10<sup>5</sup> CO<sub>2</sub>.", "Worms need 10^5 CO2."),
        ('A worm.<sup><a href="#r">3</a></sup> Nuvo', "A worm. Nuvo"),
        (
            "Worms.12 Grelt.1,2 Nuvo.5–7\nKorda.[3][4] Imbra. [5] Orl.⁸",
            "Worms. Grelt. Nuvo.\nKorda. Imbra. Orl.",
        ),
        ("Worms,3,4 such as Grelt, hit Oslo,12 times", "Worms, such as Grelt, hit Oslo,12 times"),
        ("Worms¹² hide (often).3 In HIV.4 The end.(5)", "Worms hide (often). In HIV. The end."),
    ],
)
def test_what_is_meant(written, meant):
    trail = Trail()
    assert plain_text(written) == plain_text(written, trail) == meant
    letters = [(found[0], trail.origin(*found.span())) for found in re.finditer(r"\w", meant)]
    assert [span for _, span in letters] == sorted(span for _, span in letters)
    assert all(letter in plain_text(written[a:b]) for letter, (a, b) in letters)


@pytest.mark.parametrize(
    "text",
    [
        "At p<0.05 and n>3, a<b and c>d, List<T>, Map<K, V>, Set<B> and Box<P> hold.",
        "The <br> tag, an <ins> token and C:\\<User>\\x <ada@a.example> stay.",
        "It adds <script>run()</script> to pages of AT&T; see ?a=1&copy=2.",
        "2*3*4, a * b * c, *.exe and *.dll, /*x*/, __init__, snake_case_name, calls[n](x), m[i][j]",
        "``Quoted'' and `single' and `more'",
        "See Fig.2 Left, No.1 Court, BA.2 Omicron, Trojan.Agent.12 Dropper, 3.5 Litres, 4 m².",
        "Worms and other pests of this week\nGrelt is a worm.",
        "Kinds of Worm\nGrelt\nNuvo\nmail worm\nnet worm",
        "Grelt is a worm.\nNuvo is a rootkit that hides.\nKorda is a wiper.",
        "Title: Notes on the worms of March\nAuthor: Ada Voss\nDate: 2024-03-05",
        "We found these:\n- worms that spread by\n- rootkits and\n* wipers\n\n# News of\nthe week",
        "name\tkind of\nGrelt\tworm",
        f"{PARAGRAPH}\nWhat it is not\n{PARAGRAPH}",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert plain_text(text) == text


def test_aligned_text_keeps_every_offset():
    text = "It was said that \r\n  Grelt came.12 On <b>5 May</b> it left."
    assert aligned_text(text) == "It was said that     Grelt came.   On <b>5 May</b> it left."
