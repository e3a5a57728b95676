# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line."""

import argparse
import gc
import io
import multiprocessing
import os
import signal
import sys
from pathlib import Path

from .page import render_page
from .project import read_project
from .rows import ReportError
from .summary import Summary
from .text import render_text
from .wording import printable


def complain(message: str) -> None:
    print(f"sidecheck report: {printable(message)}", file=sys.stderr, flush=True)


def write_page(path: Path, summary: Summary) -> None:
    try:
        path.write_text(render_page(summary), encoding="utf-8")
    except OSError as error:
        raise ReportError(f"cannot write '{path}': {error.strerror}") from error


def print_summary(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        raise ReportError(f"cannot write the summary: {error.strerror}") from error


def run(arguments: argparse.Namespace) -> int:
    # The shell leaves the tilde of `--html=~/page.html` alone.
    project = read_project(Path(os.path.expanduser(arguments.directory)))
    summary = Summary(project)
    if summary.total or not project.errors:
        print_summary(render_text(summary))
    for message in [f"warning: {warning}" for warning in project.warnings] + project.errors:
        complain(message)
    if arguments.html:
        write_page(Path(os.path.expanduser(arguments.html)), summary)
    return 1 if project.errors else 0


def status_of(arguments: argparse.Namespace) -> int:
    """Says in one line why the command could not finish."""
    try:
        return run(arguments)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except ReportError as error:
        problem = str(error)
    except OSError as error:
        problem = error.strerror or str(error)
    except MemoryError:  # The message waits until the rows have been let go.
        problem = "out of memory"
    complain(problem)
    return 1


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="sidecheck report",
        description="Show where a project's checks went, and the costliest that stayed.",
    )
    parser.add_argument("directory", metavar="DIR", help="as given to --report=DIR")
    parser.add_argument(
        "--html", metavar="FILE", help="also write a page with the annotated source"
    )
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.disable()  # Rows hold no cycles, and scanning millions of them takes most of the time.
    status = status_of(parser.parse_args())
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(status)  # Python would try again to write what a full disk has refused.
