import json
import re
from datetime import date

import pytest
from samples import TERMS, doc, write_jsonl

from graphkb.model import Document
from graphkb.temporal.dating import Timeline
from graphkb.temporal.documents import date_document
from graphkb.temporal.expressions import find_dates
from graphkb.temporal.periods import label
from graphkb.temporal.tense import classify

FRIDAY = date(2025, 3, 7)


def values(text, published=FRIDAY):
    return "; ".join(str(found.period) for found in find_dates(text, published))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was confirmed on Friday.", "2025-03-07"),
        ("The panel will meet on Monday.", "2025-03-10"),
        ("It began last Friday and ended yesterday.", "2025-02-28; 2025-03-06"),
        ("On 3 June 2019, Sept. 4, 2020 and 2021-05-06.", "2019-06-03; 2020-09-04; 2021-05-06"),
        ("He fell ill on 28 December.", "2024-12-28"),
        ("It was found last March, or in May.", "2024-03; 2024-05"),
        ("It was built three years ago.", "2022"),
        ("It ran last week and will run next month.", "2025-W09; 2025-04"),
        ("Tests ran from 3 to 9 March 2015.", "2015-03-03 to 2015-03-09"),
        ("They came between November and February 2014.", "2013-11; 2014-02"),
        ("The 2014–16 outbreak was worse.", "2014-01-01 to 2016-12-31"),
        ("It rained in the summer of 2003 and last winter.", "summer 2003; winter 2024"),
        ("Sales rose in Q3 2023 and in the fourth quarter.", "2023 Q3; 2024 Q4"),
        ("It was common in the late 1980s and the nineties.", "1980s; 1990s"),
        ("It opened in 2009 and closed two years later.", "2009; 2011"),
        ("It was logged on 25/12/2023 and 03/04/2022.", "2023-12-25; 2022"),
        ("CVE-2021-4104 may affect 2019 servers", ""),
        ("Theresa May", ""),
        ("Windows 2000", ""),
        ("(Doe et al., 2020)", ""),
        ("As Doe (2020) shows, it costs $2015 and uses port 2020.", ""),
        ("They march on, and we sat through a fall in prices.", ""),
        ("A total of 2014 cases were seen on 30 February.", "2025-02"),
    ],
)
def test_expressions(text, expected):
    assert values(text) == expected


def test_a_weekday_reaches_back_over_the_new_year():
    assert values("confirmed on Monday", date(2026, 1, 1)) == "2025-12-29"


STORY = (
    "The mill opened in 1980. It made paper. It is a museum now. Nobody objected.\n\n"
    "The town grew. It has had a port since 1990. A bridge will open in 2031. "
    "The mayor resigned in 2025."
)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("default", "1980 1980 2025-03-07 2025-03-07 2025-03-07 2025-03-07 2031 2025"),
        ("paper", "1980 1980 1980 1980 1980 1990 2031 2025"),
        ("document", " ".join(["2025-03-07"] * 8)),
    ],
)
def test_sentence_dates(rule, expected):
    sentences = date_document(doc("2025-03-07", STORY), rule).sentences
    assert " ".join(label(s.date, s.precision) for s in sentences) == expected


def test_a_date_records_its_origin_and_ages_from_the_end_of_its_period():
    first, second, third, *_, bridge, mayor = date_document(doc("2025-03-07", STORY)).sentences
    assert [s.origin for s in (first, second, third)] == ["sentence", "carried", "document"]
    assert (first.date, mayor.date, bridge.forecast) == (date(1980, 12, 31), FRIDAY, True)


def test_tense():
    sentences = [
        "The ship sank.",
        "The ship, which sank, is a wreck.",
        "We think it will sink.",
        "",
    ]
    assert classify(sentences) == ["past", "present", "future", "present"]


OTHER_TIMES = {
    "future": """The vaccine arrives next month.|The vaccine arrives in 2031.|We are leaving soon.
        Tomorrow the clinic opens.|The trial starts in two weeks.|The election is next Tuesday.
        The drug is due to arrive.|The plant is set to close.|The report is due next week.
        The panel meets on Monday.|The law comes into force in March 2030.|Egypt is to hold a vote.
        It doesn't arrive until next month.|Officials say that the vaccine arrives next month.
        A second round is planned for May.|They plan to move next year.|It may soon be ready.
        The storm is expected to end tomorrow.|Upcoming talks""",
    "present": """The vaccine arrives in 2019.|Next year's budget is large.|The aim is to cut costs.
        The budget for next year is large.|Fever is due to infection.|The flag is set to true.
        Flu peaks in January every year.|Covax is a vaccine that arrives next month.
        Police arrest a man for a theft in 1990.|In 2019 the figure is higher.|They plan to move.
        The firm has delayed the launch until next month.|The rash clears in two weeks.
        It develops soon after a bite.|You can keep a stockpile.|It is to|Mr Einstein""",
    "past": "In 1969, Armstrong lands on the Moon.|Last week he walks out.|An ancient empire",
}


@pytest.mark.parametrize("tense", OTHER_TIMES)
def test_a_present_verb_takes_the_time_that_its_clause_names(tense):
    sentences = re.split(r"\||\n +", OTHER_TIMES[tense])
    found = classify(sentences, written=FRIDAY)
    assert dict(zip(sentences, found, strict=True)) == dict.fromkeys(sentences, tense)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The vaccine arrives next month.", "2025-04"),
        ("The vaccine arrives in 2031.", "2031"),
        ("In 1969, Armstrong lands on the Moon.", "1969"),
        ("The vaccine arrives in 2019.", "2025-03-07"),
        ("Ancient and medieval coins, 1990", "2025-03-07"),
    ],
)
def test_dates_of_sentences_with_no_past_or_future_verb(text, expected):
    (sentence,) = date_document(doc("2025-03-07", text)).sentences
    assert label(sentence.date, sentence.precision) == expected


RECALLED = [
    doc("2012-06-01", "Grelt is a trojan."),
    *(doc(f"2015-0{n}-01", "In March 1980 Grelt was a worm.") for n in range(1, 4)),
]


def test_a_recollection_is_old_evidence(build):
    why = build(RECALLED, terms=TERMS, half_life="2y").why("Grelt")
    quote = why.runners_up[0].quotes[0]
    assert why.parent == "trojan"
    assert (quote.date, quote.precision, quote.date_origin) == (
        date(1980, 3, 31),
        "month",
        "sentence",
    )


def test_without_sentence_dates_a_recollection_is_new(build):
    taxonomy = build(RECALLED, terms=TERMS, half_life="2y", without=["sentence-dates"])
    assert taxonomy.tree().parents["Grelt"] == "worm"


@pytest.mark.parametrize("when", ["will appear in 2030", "arrives in 2030", "arrives next month"])
def test_a_forecast_is_no_evidence(build, when):
    taxonomy = build([doc("2020-01-01", f"A Grelt worm {when}.")], terms=TERMS)
    assert "Grelt" not in taxonomy.tree().parents


def test_what_a_thing_is_counts_although_it_is_yet_to_come(build):
    taxonomy = build([doc("2020-01-01", "Grelt is a worm and arrives next month.")], terms=TERMS)
    assert taxonomy.tree().parents["Grelt"] == "worm"


def test_terms_carry_their_temporal_class(build, cypher):
    name = build(terms=["dog", "antiquity", "Grelt"]).name
    found = dict(cypher("MATCH (t:Term {taxonomy: $n}) RETURN t.name, t.temporal_class", n=name))
    assert (found["dog"], found["antiquity"], found["Grelt"]) == ("atemporal", "past", None)


def test_the_command_needs_no_server(cli, tmp_path):
    file = write_jsonl(tmp_path / "a.jsonl", [doc("2025-03-07", "It fell last May.", "a")])
    (found,) = json.loads(cli("dates", file, "--json", NEO4J_URI="none").stdout)["dates"]
    assert (found["start"], found["end"], found["date"]) == (8, 16, "2024-05-01")
    assert "last May = 2024-05" in cli("dates", file).stdout


def test_a_paragraph_alone_has_the_dates_that_it_has_in_the_whole_text():
    filler = "Nothing is dated here. " * 20
    paragraphs = [
        "It began on 3 March 2019.", filler, "Two days later it spread.", filler,
        "Sales fell in the first quarter of 2020.", filler, "They were high a year ago.",
        filler, "It will end on", "Friday, or in May\xa02021. ÉTÉ: last summer was calm.",
    ]  # fmt: skip
    text = "\n".join(paragraphs)
    document = Document(date(2020, 6, 1), text)
    whole = Timeline(text, document)
    assert len(whole.expressions) == 7
    for n in range(len(whole.sentences)):
        assert Timeline(text, document)._within(n) == whole._within(n)
