"""What a cluster takes over: python benchmarks/shares.py DOCUMENTS OPTION...

It builds with those options on a local Dask cluster, once the demo has warmed the server. It
prints the processor time of the workers, and of all that stays on one machine.
"""

import resource
import sys

import psutil
from distributed import LocalCluster
from measure import graphkb, measure, scratch_server


def seconds(*pids: int) -> float:
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids)


def main(arguments: list[str]) -> None:
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with scratch_server() as server, LocalCluster(n_workers=2, **options) as cluster:
        workers = [nanny.pid for nanny in cluster.workers.values()]

        def used() -> dict[str, float]:
            return {
                "Workers": seconds(*workers),
                "Client": sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]),
                "Neo4j": seconds(server),
            }

        measure(graphkb("demo"))
        before = used()
        measure(graphkb("build", "shared", *arguments, "--scheduler", cluster.scheduler_address))
        spent = {part: now - before[part] for part, now in used().items()}
    print("| Part | CPU seconds | Share |\n|---|---|---|")
    for part, time in spent.items():
        print(f"| {part} | {time:.1f} | {time / sum(spent.values()):.0%} |")


if __name__ == "__main__":
    main(sys.argv[1:])
