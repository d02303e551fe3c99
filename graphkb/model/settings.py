"""What a user chooses for a taxonomy, and the spans of time that it is given in."""

import calendar
import math
import re
from dataclasses import dataclass
from datetime import date
from typing import get_args
from urllib.parse import urlsplit

from graphkb.errors import InputError
from graphkb.model import DateRule, Method

SIGNALS = ("patterns", "context", "wordnet", "co-occurrence", "similarity", "sentence-dates")
THRESHOLDS = {"default": 0.25, "paper": 2.2}
RATE = 0.15  # the paper's ξ and λ (section 5.1)
DEFAULT_HALF_LIFE = "4.6y"  # ln 2 / λ, with λ a year
GONE = 1e-12  # decayed mentions below this become 0
FAINTEST = 1e-250  # support decays no further, so that rivals can always be compared
SEARCH_BUDGET = 100  # requests a run
SEARCH_RATE = 20.0  # requests a minute

_DAYS = {"d": 1.0, "w": 7.0, "m": 365.25 / 12, "y": 365.25}
_SPAN = re.compile(r"(\d{1,5}(?:\.\d+)?) ?(d(?:ays?)?|w(?:eeks?)?|m(?:onths?)?|y(?:ears?)?)")


@dataclass(frozen=True)
class Span:
    count: float
    unit: str

    @classmethod
    def parse(cls, text: str) -> "Span":
        found = _SPAN.fullmatch(text.strip().lower())
        if not found or not float(found[1]):
            raise InputError(f"{text!r} is not a span of time. Write it like 30d, 2w, 3m or 1y.")
        return cls(float(found[1]), found[2][0])

    @property
    def days(self) -> float:
        return self.count * _DAYS[self.unit]

    def __str__(self) -> str:
        return f"{self.count:g}{self.unit}"


def parse_half_life(text: str | None) -> float | None:
    """In days. None turns decay off."""
    return None if text is None or text.strip().lower() == "none" else Span.parse(text).days


def parse_step(text: str) -> Span:
    step = Span.parse(text)
    if not step.count.is_integer():
        raise InputError(f"The step {text!r} is not whole. Use a smaller unit, such as 6m.")
    return step


def parse_day(text: str) -> date:
    """An ISO date. A year or a month alone stands for its last day."""
    found = re.fullmatch(r"(\d{4})(?:[-/](\d\d?))?(?:[-/](\d\d?))?", text.strip())
    try:
        if found:
            year, month = int(found[1]), int(found[2] or 12)
            return date(year, month, int(found[3] or calendar.monthrange(year, month)[1]))
    except ValueError:
        pass
    raise InputError(f"{text!r} is not a date. Write it like 2024-03-31, 2024-03 or 2024.")


def decay(since: date, until: date, half_life_days: float | None) -> float:
    """The share of a sum that is left after some time (equation 6)."""
    return float(0.5 ** ((until - since).days / half_life_days)) if half_life_days else 1.0


@dataclass(frozen=True)
class Settings:
    """Fixed when a taxonomy is built. `step` is None where graphkb chooses it.

    `xi` and `time_unit` are the paper method's ξ and its unit of time.
    """

    half_life_days: float | None
    step: str | None = None
    without: frozenset[str] = frozenset()
    threshold: float = THRESHOLDS["default"]
    dating: DateRule = "default"
    method: Method = "default"
    xi: float = RATE
    time_unit: str | None = None
    discover: bool = False

    def __post_init__(self) -> None:
        if unknown := sorted(self.without - set(SIGNALS)):
            raise InputError(f"{unknown[0]!r} is not a signal. Choose from {', '.join(SIGNALS)}.")
        if self.method not in THRESHOLDS or self.dating not in get_args(DateRule):
            raise InputError("The method is default or paper. The dating may also be document.")
        ceiling = 1 if self.method == "default" else 1000
        if not 0 < self.threshold < ceiling:
            raise InputError(
                f"The threshold is {self.threshold}. Give one between 0 and {ceiling}."
            )
        if not 0 < self.xi < 1000:
            raise InputError(f"--xi is {self.xi}. Give a rate above 0, such as {RATE}.")
        if self.step:
            parse_step(self.step)
        if self.time_unit:
            Span.parse(self.time_unit)

    @property
    def guesses(self) -> bool:
        """Whether the placement model has a say. A discovered term needs a sentence or a rule."""
        return self.method == "default" and self.uses("similarity") and not self.discover

    def uses(self, signal: str) -> bool:
        return signal not in self.without and (self.method, signal) != ("paper", "similarity")

    @property
    def date_rule(self) -> DateRule:
        return self.dating if self.uses("sentence-dates") else "document"

    @property
    def unit_days(self) -> float:
        """By default, the unit in which λ is the paper's: a year for a half-life of 4.6 years."""
        if self.time_unit:
            return Span.parse(self.time_unit).days
        return (self.half_life_days or 1) * RATE / math.log(2)


@dataclass(frozen=True)
class Search:
    """A SearXNG instance, and how much one run may ask of it."""

    address: str
    budget: int = SEARCH_BUDGET
    rate: float = SEARCH_RATE

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.address)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError("--search needs a SearXNG address, such as http://localhost:8888.")
        if not 0 < self.budget <= 100_000:
            raise InputError(f"--search-budget is {self.budget}. Give 1 to 100,000 requests.")
        if not self.rate >= 0.1:
            raise InputError(f"--search-rate is {self.rate}. Give 0.1 or more requests a minute.")

    @property
    def host(self) -> str:
        """Without any login, so that it can be shown."""
        return urlsplit(self.address).netloc.rpartition("@")[2]
