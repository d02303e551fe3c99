"""The methods that give a taxonomy to other programs."""

from typing import TYPE_CHECKING

from graphkb.output.exports import RDF_FORMATS, Format, check_options, graphs, render
from graphkb.output.tables import tree_csv
from graphkb.results import (
    Moment,
)
from graphkb.service.taxonomy.reading import ReadingMethods
from graphkb.store.snapshot import snapshot

if TYPE_CHECKING:
    from networkx import DiGraph
    from py2neo import Subgraph


class ExportingMethods(ReadingMethods):
    def export(
        self,
        format: Format = "csv",
        *,
        as_of: Moment = None,
        history: bool = False,
        base_uri: str | None = None,
    ) -> str:
        """The tree for other programs: at one moment, or as CSV with `history` at every date.

        SKOS or OWL that the build started from comes back whole, with the decided changes.
        """
        check_options(format, dated=as_of is not None, history=history, base_uri=base_uri)
        if format == "csv":
            return tree_csv(self.trees() if history else [self.tree(as_of=as_of)])
        if format not in RDF_FORMATS:
            return render(self._read(lambda reader: snapshot(reader, as_of)), format)
        from graphkb.store.owned import owned

        tree, own = self._read(lambda r: (snapshot(r, as_of), owned(r, r.revision(as_of).number)))
        return render(tree, format, base_uri, own)

    def report(self) -> str:
        """The whole history as one HTML page that works offline. Save it as UTF-8."""
        from graphkb.output.report import page
        from graphkb.service.explaining import with_asides
        from graphkb.store.timeline import timeline

        return page(
            self._read(lambda reader: with_asides(reader, timeline(reader), self._progress))
        )

    def to_networkx(self, as_of: Moment = None) -> "DiGraph[str]":
        """A graph of the terms' names, with edges from child to parent."""
        return graphs.to_networkx(self._read(lambda reader: snapshot(reader, as_of)))

    def to_py2neo(self, as_of: Moment = None, *, label: str = "TaxonomyTerm") -> "Subgraph":
        """An unsaved copy of the tree, as nodes with this label and `IS_A` relationships."""
        return graphs.to_py2neo(self._read(lambda reader: snapshot(reader, as_of)), label)
