# SPDX-License-Identifier: GPL-3.0-or-later
"""Shows on stderr how far a series of steps has come."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def with_progress(title: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    """Yields the items, redrawing a bar on a terminal, and writing a line per quarter to a log."""
    start = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        elapsed = time.monotonic() - start
        left = elapsed / done * (total - done)
        state = f"{done}/{total}, {elapsed:.0f} s" + (f", {left:.0f} s left" if left else "")
        if sys.stderr.isatty():
            bar = "#" * (30 * done // total)
            print(
                f"\r{title} [{bar:30}] {state}\033[K", end="\n" * (done == total), file=sys.stderr
            )
        elif 4 * done // total > 4 * (done - 1) // total:
            print(f"{title}: {state}", file=sys.stderr)


def in_parallel(
    title: str, work: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> list[Result]:
    pool = ThreadPoolExecutor(jobs)
    try:
        return list(with_progress(title, pool.map(work, items), len(items)))
    finally:
        pool.shutdown(cancel_futures=True)
