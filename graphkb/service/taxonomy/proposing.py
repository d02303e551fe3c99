"""The methods that suggest changes to a taxonomy that a person keeps."""

from pathlib import Path

from graphkb.results import Proposals
from graphkb.service.taxonomy.handle import File, Handle


class ProposingMethods(Handle):
    def propose(self, output: File | None = None) -> Proposals:
        """New terms, aliases, moves and quiet terms that the documents suggest, the best first.

        It reads all the documents, and changes nothing. `output` is a .csv or .xlsx file to mark.
        `Curator.apply` takes that file back, and `Curator.settle` takes the proposals themselves.
        """
        from graphkb.service.proposing.gathering import propose
        from graphkb.service.proposing.sheets import check_output, write_sheet

        if output is not None:
            check_output(Path(output), self._read)
        found = self._read(lambda reader: propose(reader, self._progress))
        if output is not None:
            write_sheet(Path(output), found)
        return found
