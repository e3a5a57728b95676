# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line: one subcommand for each experiment."""

import argparse
import fcntl
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from . import ablation, compile_cost, conditions, scaling, suite
from .builder import Builder
from .columns import LIBASAN, OFF, OTHER, PLAIN, SIDECHECK, SUITE_COLUMNS, Column
from .errors import BenchError
from .goals import goals_of
from .programs import GROUPS, Program, select_programs
from .results import Results, describe_machine, publish
from .timing import Rounds, Timings
from .toolchain import Toolchain


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def comma_list(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def command_path(text: str) -> str:
    """Builds run in other directories, so a relative path will not do."""
    return os.path.abspath(shutil.which(text) or text) if os.sep in text else text


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Measures Sidecheck on whole programs: see docs/benchmarking.md."
    )
    experiments = parser.add_subparsers(required=True, metavar="EXPERIMENT")

    def experiment(name: str, summary: str) -> argparse.ArgumentParser:
        sub = experiments.add_parser(
            name, help=summary, formatter_class=argparse.ArgumentDefaultsHelpFormatter
        )
        sub.set_defaults(experiment=name, tuning="base", checks="own", other_launcher=None)
        add = sub.add_argument
        add("--launcher", type=command_path, default="sidecheck", help="the sidecheck command")
        add("--cc", type=shlex.split, default="gcc", help="GCC's driver for C")
        add("--cxx", type=shlex.split, default="g++", help="for C++")
        add("--fc", type=shlex.split, default="gfortran", help="for Fortran")
        add("--clang", type=command_path, default="clang-19", help="the peer")
        add("--directory", type=Path, default="bench-results", help="for results and builds")
        add("--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="parallel builds")
        add("--flags", type=shlex.split, default="", help="more flags for every build")
        return sub

    def on_programs(name: str, summary: str, programs: str) -> argparse.ArgumentParser:
        sub = experiment(name, summary)
        sub.add_argument("--programs", type=comma_list, default=programs, help="names or patterns")
        sub.add_argument("--groups", type=comma_list, help=f"some of {','.join(GROUPS)}")
        return sub

    def timed(name: str, summary: str, programs: str, size: str) -> argparse.ArgumentParser:
        sub = on_programs(name, summary, programs)
        sub.add_argument("--repetitions", type=positive, default=5, help="runs of each build")
        sub.add_argument("--size", choices=("test", "train", "ref"), default=size, help="input")
        sub.add_argument("--build-only", action="store_true", help="fill the cache, time nothing")
        return sub

    main = timed("suite", "time relative to checks off", "*", "ref")
    add = main.add_argument
    add("--tuning", choices=("base", "peak"), default="base", help="peak: profiled")
    add("--checks", choices=("own", "undefined", "address"), default="own", help="or a sanitizer")
    add("--columns", type=comma_list, help=f"some of {','.join(SUITE_COLUMNS)}")
    add("--other-launcher", type=command_path, help="another release, for the column 'other'")
    timed("ablation", "the helper-thread paper's experiment", ",".join(ablation.PAPER), "ref")
    limits = timed("conditions", "against the plain build, on free and busy CPUs", "*", "train")
    for sub in (main, limits):
        sub.add_argument("--max-repetitions", type=positive, default=15, help="to decide a target")
    on_programs("compile-cost", "analysis time, compile time and text size", "*")
    experiment("scaling", "the compiler on very large functions").add_argument(
        "--time-limit", type=positive, default=900, help="wall seconds for one compilation"
    )
    return parser


def default_columns(toolchain: Toolchain, slow_to_build: bool) -> list[str]:
    columns = [PLAIN, SIDECHECK, OTHER, LIBASAN] if slow_to_build else [*SUITE_COLUMNS.values()]
    if not toolchain.other_launcher:
        columns.remove(OTHER)
    if not slow_to_build and not toolchain.has_clang():
        print(f"{toolchain.clang} is not installed: leaving out its columns", file=sys.stderr)
    return [column.name for column in columns if toolchain.has_clang() or not column.clang]


def select_columns(names: Sequence[str]) -> list[Column]:
    """The named columns and their baselines."""
    for name in names:
        if name not in SUITE_COLUMNS:
            raise BenchError(f"no column '{name}'; the columns are {', '.join(SUITE_COLUMNS)}")
    wanted = {OFF.name, *names, *(SUITE_COLUMNS[name].baseline for name in names)}
    return [column for column in SUITE_COLUMNS.values() if column.name in wanted]


def default_groups(options: argparse.Namespace) -> list[str]:
    if options.experiment == "suite" and options.checks == "own":
        return [group for group in GROUPS if group != "corpus"]
    return ["suite"]


def columns_of(options: argparse.Namespace, toolchain: Toolchain, group: str) -> Sequence[Column]:
    if options.experiment == "suite":
        slow_to_build = group == "corpus" or options.checks != "own"
        return select_columns(options.columns or default_columns(toolchain, slow_to_build))
    return ablation.COLUMNS if options.experiment == "ablation" else (PLAIN, SIDECHECK)


def time_programs(
    options: argparse.Namespace, builder: Builder, programs: Sequence[Program]
) -> Iterator[Results]:
    group = programs[0].group
    columns = columns_of(options, builder.toolchain, group)
    builds = builder.build_all(programs, columns)
    most = getattr(options, "max_repetitions", options.repetitions)
    rounds = Rounds(options.size, options.repetitions, most)
    if options.build_only:
        if builds.failures:
            raise BenchError("\n".join(f"{name}: {why}" for name, why in builds.failures.items()))
    elif options.experiment == "conditions":
        yield conditions.measure(builder, programs, rounds)
    elif options.experiment == "ablation":
        timings = Timings(failures=builds.failures)
        timings.measure("Timing", builds.executables, rounds.size, rounds.first)
        yield ablation.summarize(timings, programs, rounds)
    else:
        settings = suite.Settings(group, options.checks, options.tuning, rounds)
        goals = goals_of(group, options.checks)
        if len(programs) < len(select_programs(groups=[group])):
            goals = goals.for_some_programs()
        yield suite.measure(builds, programs, columns, settings, goals)


def run_experiment(options: argparse.Namespace, toolchain: Toolchain) -> Iterator[Results]:
    if options.experiment == "scaling":
        yield scaling.measure(toolchain, options.time_limit, options.jobs)
        return
    programs = select_programs(options.programs, options.groups or default_groups(options))
    if options.checks != "own":
        programs = [program.sanitized(options.checks) for program in programs]
    cache = options.directory.resolve() / "cache"
    builder = Builder(toolchain, cache, options.jobs, options.tuning)
    if options.experiment == "compile-cost":
        yield compile_cost.measure(builder, programs)
    elif options.experiment == "suite":
        for _, members in groupby(programs, lambda program: program.group):
            yield from time_programs(options, builder, list(members))
    else:
        yield from time_programs(options, builder, programs)


def main(arguments: Sequence[str]) -> int:
    """Returns 1 if a program did not build or run correctly. A missed target is only reported."""
    options = make_parser().parse_args(arguments)
    gcc = {"C": options.cc, "C++": options.cxx, "Fortran": options.fc}
    toolchain = Toolchain(
        options.launcher, gcc, options.clang, options.flags, options.other_launcher
    )
    failed = False
    try:
        machine = describe_machine(toolchain)
        options.directory.mkdir(parents=True, exist_ok=True)
        # Experiments that `make -j` starts together take turns: each needs the whole machine.
        with (options.directory / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for results in run_experiment(options, toolchain):
                publish(results, machine, options.directory)
                failed = failed or bool(results.failures)
    except (BenchError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return int(failed)
