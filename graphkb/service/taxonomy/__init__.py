"""The public class for one stored taxonomy."""

from graphkb.service.taxonomy.browsing import BrowsingMethods
from graphkb.service.taxonomy.exporting import ExportingMethods
from graphkb.service.taxonomy.judging import JudgingMethods
from graphkb.service.taxonomy.proposing import ProposingMethods
from graphkb.service.taxonomy.tagging import TaggingMethods
from graphkb.service.taxonomy.watching import WatchingMethods
from graphkb.service.taxonomy.writing import WritingMethods


class Taxonomy(
    BrowsingMethods,
    ExportingMethods,
    JudgingMethods,
    ProposingMethods,
    TaggingMethods,
    WatchingMethods,
    WritingMethods,
):
    """Get one from `GraphKB.taxonomy`. Terms may be given by name or alias, in any case."""
