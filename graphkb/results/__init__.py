"""The plain values that come out of a taxonomy. Terms are given by name."""

# ruff: noqa: F403
from graphkb.results.browsing import *
from graphkb.results.curation import *
from graphkb.results.explanations import *
from graphkb.results.objections import *
from graphkb.results.proposals import *
from graphkb.results.runs import *
from graphkb.results.tagging import *
from graphkb.results.trees import *
from graphkb.results.watching import *
