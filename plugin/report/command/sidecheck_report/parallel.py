# SPDX-License-Identifier: GPL-3.0-or-later
"""Shares work among the CPUs. A pool would need threads, and hang if memory ran out in one."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

FEWEST_ITEMS = 16  # Fewer are done sooner than a process starts.
MOST_WORKERS = 4


def serve(work: Callable[[Item], Result], items: Sequence[Item], results: Connection) -> None:
    try:
        for item in items:
            results.send(work(item))
    except (MemoryError, OSError):
        os._exit(1)  # The parent sees the pipe close, and says why.


def map_in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The results, in order. A worker waits until its last one has been taken."""
    workers = min(len(os.sched_getaffinity(0)), MOST_WORKERS)
    if len(items) < FEWEST_ITEMS or workers == 1:
        yield from map(work, items)
        return
    context = multiprocessing.get_context("fork")
    pipes = []
    for number in range(workers):
        reader, writer = context.Pipe(duplex=False)
        share = items[number::workers]
        context.Process(target=serve, args=(work, share, writer), daemon=True).start()
        writer.close()
        pipes.append(reader)
    try:
        for number in range(len(items)):
            yield pipes[number % workers].recv()
    except (EOFError, OSError) as error:
        raise MemoryError from error
