"""Opens what a build or an update needs, and closes it again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from typing import TYPE_CHECKING

from graphkb.model.progress import Progress
from graphkb.model.settings import SEARCH_BUDGET, SEARCH_RATE, Search
from graphkb.model.sources import Origin
from graphkb.service.cluster import workers_at
from graphkb.service.inputs import Input, Inputs, Options
from graphkb.service.lean import defer_numpy_extras
from graphkb.store.database import Database

if TYPE_CHECKING:
    from graphkb.service.run import Run


@contextmanager
def running(
    database: Database,
    progress: Progress,
    given: Iterable[Input] | Input,
    options: Options,
    remembered: Sequence[Origin] = (),
) -> Iterator["Run"]:
    inputs, address = Inputs(given, options, progress, remembered), options.get("search")
    limits = options.get("search_budget", SEARCH_BUDGET), options.get("search_rate", SEARCH_RATE)
    search, dry = Search(address, *limits) if address else None, options.get("dry_run", False)
    with (
        closing(inputs.sources),
        workers_at(options.get("scheduler")) as workers,
        database.rehearsal() if dry else nullcontext(database) as view,
    ):
        workers.expect(inputs.size)
        defer_numpy_extras()
        from graphkb.service.run import Run  # while the workers start

        yield Run(view, progress, inputs, workers, search, options.get("as_of"), dry)
