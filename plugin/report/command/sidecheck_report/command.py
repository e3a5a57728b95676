# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line."""

import argparse
import gc
import io
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from .page import render_page
from .project import read_project
from .rows import ReportError
from .summary import Summary
from .text import render_text
from .wording import printable


def complain(message: str) -> None:
    print(f"sidecheck report: {printable(message)}", file=sys.stderr)


def write_page(path: Path, summary: Summary) -> None:
    try:
        path.write_text(render_page(summary), encoding="utf-8")
    except OSError as error:
        raise ReportError(f"cannot write '{path}': {error.strerror}") from error


def run(arguments: argparse.Namespace) -> NoReturn:
    project = read_project(arguments.directory)
    summary = Summary(project)
    if summary.total or not project.errors:
        print(render_text(summary), flush=True)
    for message in [f"warning: {warning}" for warning in project.warnings] + project.errors:
        complain(message)
    if arguments.html:
        write_page(arguments.html, summary)
    os._exit(1 if project.errors else 0)  # Freeing a million rows would take a second.


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="sidecheck report",
        description="Show where a project's checks went, and the costliest that stayed.",
    )
    parser.add_argument("directory", metavar="DIR", type=Path, help="as given to --report=DIR")
    parser.add_argument(
        "--html", metavar="FILE", type=Path, help="also write a page with the annotated source"
    )
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.disable()  # Rows hold no cycles, and scanning millions of them takes most of the time.
    try:
        run(parser.parse_args())
    except ReportError as error:
        complain(str(error))
        sys.exit(1)
