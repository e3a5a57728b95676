# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line: one subcommand for each experiment."""

import argparse
import fcntl
import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from . import ablation, compile_cost, conditions, scaling, suite
from .builder import Builder
from .columns import OFF, PLAIN, SIDECHECK, SUITE_COLUMNS, Column
from .errors import BenchError
from .programs import Program, select_programs
from .results import Results, describe_machine, publish
from .timing import Timings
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
        sub.set_defaults(experiment=name, tuning="base")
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

    def on_programs(name: str, summary: str, programs: str, rounds: int) -> argparse.ArgumentParser:
        sub = experiment(name, summary)
        sub.add_argument("--programs", type=comma_list, default=programs, help="names or patterns")
        sub.add_argument("--repetitions", type=positive, default=rounds, help="runs of each build")
        return sub

    def timed(name: str, summary: str, programs: str, size: str) -> argparse.ArgumentParser:
        sub = on_programs(name, summary, programs, rounds=5)
        sub.add_argument("--size", choices=("test", "train", "ref"), default=size, help="input")
        sub.add_argument("--build-only", action="store_true", help="fill the cache, time nothing")
        return sub

    main = timed("suite", "time relative to checks off", "*", "ref")
    main.add_argument("--tuning", choices=("base", "peak"), default="base", help="peak: profiled")
    main.add_argument("--columns", type=comma_list, help=f"some of {','.join(SUITE_COLUMNS)}")
    timed("ablation", "the helper-thread paper's experiment", ",".join(ablation.PAPER), "ref")
    timed("conditions", "against the plain build, on free and busy CPUs", "*", "train")
    on_programs("compile-cost", "analysis time, compile time and text size", "*", rounds=1)
    experiment("scaling", "the compiler on very large functions").add_argument(
        "--time-limit", type=positive, default=900, help="wall seconds for one compilation"
    )
    return parser


def select_columns(names: Sequence[str] | None, toolchain: Toolchain) -> list[Column]:
    """The named columns and their baselines; by default, all whose compiler is installed."""
    if names is None:
        if not toolchain.has_clang():
            print(f"{toolchain.clang} is not installed: leaving out its columns", file=sys.stderr)
        return [c for c in SUITE_COLUMNS.values() if toolchain.has_clang() or not c.clang]
    for name in names:
        if name not in SUITE_COLUMNS:
            raise BenchError(f"no column '{name}'; the columns are {', '.join(SUITE_COLUMNS)}")
    wanted = {OFF.name, *names, *(SUITE_COLUMNS[name].baseline for name in names)}
    return [column for column in SUITE_COLUMNS.values() if column.name in wanted]


def columns_of(options: argparse.Namespace, toolchain: Toolchain) -> Sequence[Column]:
    if options.experiment == "suite":
        return select_columns(options.columns, toolchain)
    return ablation.COLUMNS if options.experiment == "ablation" else (PLAIN, SIDECHECK)


def time_programs(
    options: argparse.Namespace, builder: Builder, programs: Sequence[Program]
) -> Results | None:
    columns = columns_of(options, builder.toolchain)
    builds = builder.build_all(programs, columns)
    if options.build_only:
        if builds.failures:
            raise BenchError("\n".join(f"{name}: {why}" for name, why in builds.failures.items()))
        return None
    if options.experiment == "conditions":
        return conditions.measure(builder, programs, options.size, options.repetitions)
    timings = Timings(failures=builds.failures)
    timings.measure("Timing", builds.executables, options.size, options.repetitions)
    settings = {name: getattr(options, name) for name in ("tuning", "size", "repetitions")}
    if options.experiment == "ablation":
        return ablation.summarize(timings, programs, settings)
    return suite.summarize(timings, programs, columns, settings, programs == select_programs())


def run_experiment(options: argparse.Namespace, toolchain: Toolchain) -> Results | None:
    if options.experiment == "scaling":
        return scaling.measure(toolchain, options.time_limit, options.jobs)
    programs = select_programs(options.programs)
    if options.experiment == "compile-cost":
        return compile_cost.measure(toolchain, programs, options.repetitions, options.jobs)
    cache = options.directory.resolve() / "cache"
    return time_programs(options, Builder(toolchain, cache, options.jobs, options.tuning), programs)


def main(arguments: Sequence[str]) -> int:
    """Returns 1 if a program did not build or run correctly. A missed target is only reported."""
    options = make_parser().parse_args(arguments)
    gcc = {"C": options.cc, "C++": options.cxx, "Fortran": options.fc}
    toolchain = Toolchain(options.launcher, gcc, options.clang, options.flags)
    try:
        machine = describe_machine(toolchain)
        options.directory.mkdir(parents=True, exist_ok=True)
        # Experiments that `make -j` starts together take turns: each needs the whole machine.
        with (options.directory / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            results = run_experiment(options, toolchain)
        if results:
            publish(results, machine, options.directory)
    except (BenchError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 1 if results and results.failures else 0
