# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs one command and measures it."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import BenchError

Command = Sequence[str | Path]

# A cache hit falsifies a compile time, a backtrace holds addresses, and GCC's messages are parsed.
# The search for leaks at exit is no check on an access, and needs leave to trace the process.
SETTINGS = {
    "CCACHE_DISABLE": "1",
    "GFORTRAN_ERROR_BACKTRACE": "0",
    "LC_ALL": "C",
    "ASAN_OPTIONS": "detect_leaks=0",
}


@dataclass(frozen=True)
class Outcome:
    command: Command
    # The exit status, or minus the number of the fatal signal.
    status: int
    stdout: str
    stderr: str
    wall_seconds: float
    # User and system time of all threads and children.
    cpu_seconds: float
    peak_kib: int

    def succeeded(self) -> "Outcome":
        """This outcome, or an error with the end of the command's messages."""
        if self.status != 0:
            words = " ".join(map(str, self.command))
            raise BenchError(f"status {self.status} from {words}\n{self.stderr[-2000:]}".strip())
        return self


def run(
    command: Command,
    directory: Path | None = None,
    environment: Mapping[str, str] | None = None,
    time_limit: float = 600,
) -> Outcome:
    """Runs the command to its end, or kills it after time_limit seconds."""
    # Files, unlike pipes, need no reader that would compete with the command for a core.
    with (
        tempfile.TemporaryFile("w+", errors="replace") as stdout,
        tempfile.TemporaryFile("w+", errors="replace") as stderr,
    ):
        variables = {**os.environ, **SETTINGS, **(environment or {})}
        start = time.perf_counter()
        try:
            child = subprocess.Popen(
                command, cwd=directory, env=variables, stdout=stdout, stderr=stderr
            )
        except OSError as error:
            raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
        watchdog = threading.Timer(time_limit, child.kill)
        watchdog.daemon = True
        watchdog.start()
        _, wait_status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(wait_status)
        watchdog.cancel()
        if wall_seconds >= time_limit:
            raise BenchError(f"{command[0]} did not end within {time_limit:g} s")
        stdout.seek(0)
        stderr.seek(0)
        return Outcome(
            command,
            child.returncode,
            stdout.read(),
            stderr.read(),
            wall_seconds,
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_kib=usage.ru_maxrss,
        )


def run_successfully(
    command: Command, directory: Path | None = None, time_limit: float = 600
) -> Outcome:
    return run(command, directory, time_limit=time_limit).succeeded()
