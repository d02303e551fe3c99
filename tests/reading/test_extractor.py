from samples import doc

from graphkb.reading.annotation import decode, encode
from graphkb.reading.extractor import annotate
from graphkb.reading.plain import Plain

TEXT = "It rained. Swine lorrosis (SL) is not a mild disease. Pests such as orl flies spread it."


def said(annotation):
    return [
        (*(TEXT[side[0][0] : side[-1][1]] for side in (x.child, x.parent)), x.stance, x.span)
        for x in annotation.leads
    ]


def test_an_annotation_relates_phrases_and_survives_storing():
    (annotation,) = annotate([Plain(doc("2020-01-01", TEXT))])
    assert said(annotation) == [
        ("Swine lorrosis", "mild disease", "negated", (11, 53)),
        ("orl flies", "Pests", "asserted", (54, 88)),
    ]
    assert decode(encode(annotation)) == annotation


def test_a_sieve_only_leaves_out_sentences():
    whole, sieved = annotate(
        [Plain(doc("2020-01-01", TEXT))] * 2, [lambda *_: True, lambda _, end: end > 60]
    )
    assert sieved.leads == whole.leads[1:]
