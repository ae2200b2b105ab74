"""Run the benchmarks named, or all, each in a process of its own, and print Markdown tables."""

import os
import pkgutil
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import benchmarks


def _print_table(name: str) -> None:
    module = import_module(f"benchmarks.{name}")
    if not hasattr(module, "run"):
        return
    print(f"\n### {name.capitalize()}\n\n| What | Result | Target |\n|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["BREEZECAST_HOME"] = home
        for row in module.run():
            missed = " (missed)" if row.met is not None and not row.met else ""
            print(f"| {row.what} | {row.result} | {row.target}{missed} |", flush=True)
    kinds = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    peak = max(resource.getrusage(kind).ru_maxrss for kind in kinds)
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"| Peak memory of the largest process above | {megabytes:,.0f} MB | |", flush=True)


def main() -> None:
    """`python -m benchmarks [NAME...]`."""
    every = [found.name for found in pkgutil.iter_modules(benchmarks.__path__)]
    for name in sys.argv[1:] or [name for name in every if not name.startswith("_")]:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            fresh.submit(import_module("benchmarks.__main__")._print_table, name).result()


if __name__ == "__main__":
    main()
