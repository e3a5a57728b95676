# SPDX-License-Identifier: GPL-3.0-or-later
"""Sidecheck against the plain build on a free, a small and a crowded machine."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .builder import Builder, Builds
from .columns import PLAIN, SIDECHECK
from .errors import BenchError
from .goals import SLOWDOWN
from .programs import Program
from .results import Results, table, verdict, with_interval
from .stats import Claim, Estimate
from .timing import TIME_LIMIT, Rounds, Timings

# A program gains nothing unless it takes less than this share of the plain build's time.
GAIN = 0.97
# Ends with its parent, however that ends.
SPIN = """
import os
parent = os.getppid()
print("spinning", flush=True)
while os.getppid() == parent:
    sum(range(10000))
"""


@dataclass(frozen=True)
class Condition:
    title: str
    cpus: int = 2
    busy: bool = False
    threads: int = 1


FREE = Condition("Two free cores")
CONDITIONS = (
    FREE,
    Condition("One CPU", cpus=1),
    Condition("Both cores busy", busy=True),
    Condition("8 threads", threads=8),
)


@contextmanager
def imposed(condition: Condition) -> Iterator[None]:
    """Confines this process, and so its children, to the condition's CPUs and loads them."""
    available = os.sched_getaffinity(0)
    if len(available) < condition.cpus:
        raise BenchError(f"'{condition.title}' needs {condition.cpus} CPUs")
    cpus = sorted(available)[: condition.cpus]
    spinners = []
    try:
        os.sched_setaffinity(0, cpus)
        for cpu in cpus if condition.busy else []:
            spinner = subprocess.Popen([sys.executable, "-c", SPIN], stdout=subprocess.PIPE)
            spinners.append(spinner)
            os.sched_setaffinity(spinner.pid, [cpu])
            assert spinner.stdout
            spinner.stdout.readline()
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.communicate()
        os.sched_setaffinity(0, available)


def starts_thread(executable: Path, size: str) -> bool:
    """Looks at the program's threads every millisecond, in a run that is not timed."""
    deadline = time.monotonic() + TIME_LIMIT
    with subprocess.Popen([executable, size], stdout=subprocess.DEVNULL) as child:
        threads = 1
        while threads == 1 and child.poll() is None and time.monotonic() < deadline:
            threads = len(os.listdir(f"/proc/{child.pid}/task"))
            time.sleep(0.001)
        child.kill()
    return threads > 1


def slowdowns(timings: Timings, programs: Sequence[Program]) -> dict[str, Estimate]:
    return {
        program.name: timings.mean([program], SIDECHECK.name, PLAIN.name)
        for program in programs
        if program.name in timings.samples
    }


def time_under(
    condition: Condition, builds: Builds, programs: Sequence[Program], rounds: Rounds
) -> Timings:
    timings = Timings(failures=dict(builds.failures))

    def undecided() -> list[str]:
        ratios = slowdowns(timings, programs)
        return [name for name, ratio in ratios.items() if Claim(ratio, SLOWDOWN).undecided]

    with imposed(condition):
        timings.measure(condition.title, builds.executables, rounds.size, rounds.first)
        timings.repeat_until_decided(builds.executables, rounds, undecided)
    return timings


def condition_cells(condition: Condition, ratios: dict[str, Estimate]) -> list[str]:
    slowest = max(ratios, key=lambda name: ratios[name].value)
    missed = sum(not Claim(ratio, SLOWDOWN).met for ratio in ratios.values())
    return [
        condition.title,
        f"{slowest}: {with_interval(ratios[slowest])}",
        f"{missed} of {len(ratios)}",
        f"{SLOWDOWN} {verdict(missed == 0)}",
    ]


def thread_sentence(free: dict[str, Estimate], threaded: Sequence[str]) -> str:
    no_gain = [name for name, ratio in free.items() if ratio.value >= GAIN]
    wasteful = [name for name in no_gain if name in threaded]
    return (
        f"No thread in a program that gains nothing: {verdict(not wasteful)}. Of the"
        f" {len(no_gain)} programs that take at least {GAIN} of the plain build's time on two free"
        f" cores, these start the helper: {', '.join(wasteful) or 'none'}."
    )


def measure(builder: Builder, programs: Sequence[Program], rounds: Rounds) -> Results:
    builds = {
        threads: builder.build_all(programs, (PLAIN, SIDECHECK), threads)
        for threads in sorted({condition.threads for condition in CONDITIONS})
    }
    timings = {c: time_under(c, builds[c.threads], programs, rounds) for c in CONDITIONS}
    ratios = {condition: slowdowns(timings[condition], programs) for condition in CONDITIONS}
    with imposed(FREE):
        threaded = [
            name
            for name in ratios[FREE]
            if starts_thread(builds[1].executables[name][SIDECHECK.name], rounds.size)
        ]

    caption = f"Sidecheck's time relative to the plain build: {rounds}."
    worst = table(
        ["Condition", "Slowest program", "Programs that miss", "Target"],
        [condition_cells(c, ratios[c]) for c in CONDITIONS if ratios[c]],
    )
    every = table(
        ["Program", *(condition.title for condition in CONDITIONS), "Starts the helper"],
        [
            [name]
            + [f"{ratios[c][name].value:.2f}" if name in ratios[c] else "" for c in CONDITIONS]
            + ["yes" if name in threaded else ""]
            for name in ratios[FREE]
        ],
    )
    return Results(
        "conditions",
        [caption, worst, thread_sentence(ratios[FREE], threaded), every],
        {
            "size": rounds.size,
            "repetitions": rounds.first,
            "ratios": {c.title: ratios[c] for c in CONDITIONS},
            "start_helper": threaded,
            "samples": {c.title: timings[c].samples for c in CONDITIONS},
        },
        {
            f"{name} ({condition.title})": reason
            for condition in CONDITIONS
            for name, reason in timings[condition].failures.items()
        },
    )
