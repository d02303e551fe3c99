"""Made-up corpora that the membership trees are fitted on beside the real ones.

In the real corpora a name's sound and its neighbours mislead often enough to be doubted. These
teach the trees to believe lists and contexts where they are clean, and to keep a neighbouring
class out. The labels follow from the templates.
"""

import random
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from graphkb import Document

_USES = {
    "glider": "Pilots flew {} over the ridge.|{} landed in a field.|The wingspan of {} is large."
    "|Mechanics repaired {} in the hangar.|{} climbed to a record height.|They towed {} aloft.",
    "bank": "Savers withdrew from {}.|{} raised its rates.|Regulators fined {} again."
    "|Shares in {} fell sharply.|{} lends to farmers.|She opened an account at {}.",
    "comet": "Astronomers sighted {} at dawn.|{} passed the sun.|The tail of {} grew longer."
    "|{} returns every century.|A probe orbited {} for months.|{} brightened in spring.",
    "herbicide": "Farmers sprayed {} on wheat.|{} killed the weeds.|Traces of {} reached the river."
    "|Weeds resistant to {} appeared.|{} was banned last year.|They mixed {} with water.",
    "cheese": "Cooks grated {} over pasta.|{} ripens in caves.|A wheel of {} was sold."
    "|{} melts well.|Guests tasted {} with wine.|The rind of {} is hard.",
    "village": "The road to {} was closed.|{} lies by the coast.|Residents of {} protested."
    "|{} elected a mayor.|He grew up in {}.|Tourists visited {} in summer.",
}
_ANY = (
    "A report on {} came out.|{} was in the news.|Nobody spoke of {} this week.|We asked about {}."
)
_STATED = (
    "{0} is a {2}.|They wrote of {2}s such as {0} and {1}.|{0}, {1} and other {2}s were named."
)
_LISTED = "They compared {0} and {1}.|Both {0} and {1} were named.|It covers {0}, {1} and {2}."
_SYLLABLES = "ka lo mir ven dra sol tep nu rix ba zor quel fi gam hes ur"


class MadeUp(NamedTuple):
    root: str
    documents: list[Document]
    true: dict[str, bool]


def corpora(how_many: int = 30) -> Iterator[MadeUp]:
    for seed in range(how_many):
        rng = random.Random(seed)
        kinds = rng.sample(sorted(_USES), 3)
        names = sorted({"".join(rng.choices(_SYLLABLES.split(), k=3)) for _ in range(200)})
        names = [name if seed % 4 == 0 else name.title() for name in rng.sample(names, len(names))]
        size, texts, true = rng.randint(8, 40), [], {}
        for n, kind in enumerate(kinds):
            members = names[n * size : (n + 1) * size]
            texts += _sentences(kind, members, rng)
            true |= dict.fromkeys(members, not n)
        true |= dict.fromkeys([*kinds[1:], *(w for k in kinds for w in _plain_words(k))], False)
        rng.shuffle(texts)
        length = rng.randint(1, 3)
        joined = (" ".join(texts[at : at + length]) for at in range(0, len(texts), length))
        yield MadeUp(kinds[0], [Document(date(2020, 1, 1), text) for text in joined], true)


def _plain_words(kind: str) -> list[str]:
    return [
        word.strip(".") for word in _USES[kind].replace("|", " ").lower().split() if word[0] != "{"
    ]


def _sentences(kind: str, members: list[str], rng: random.Random) -> Iterator[str]:
    stated = members[: max(3, int(len(members) * rng.uniform(0.1, 0.5)))]
    uses, lists = rng.randint(3, 14), rng.choice([0, 0.3, 1])
    for name in members:
        for _ in range(rng.randint(uses // 2 + 2, uses + 2)):
            yield rng.choice((_USES[kind] if rng.random() < 0.8 else _ANY).split("|")).format(name)
        for _ in range(rng.randint(1, 3) * (name in stated)):
            yield rng.choice(_STATED.split("|")).format(name, rng.choice(stated), kind)
        for _ in range(rng.randint(1, 3) * (rng.random() < lists)):
            yield rng.choice(_LISTED.split("|")).format(name, *rng.sample(members, 2))
