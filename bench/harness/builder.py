# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds programs in parallel, each in a directory of its own that is kept as a cache."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .columns import Column
from .errors import BenchError
from .process import run_successfully
from .programs import Program
from .progress import in_parallel
from .toolchain import Toolchain

MANY_THREADS = Path(__file__).resolve().with_name("many-threads.c")


@dataclass
class Builds:
    """Executables by program and column, and why any program has none."""

    executables: dict[str, dict[str, Path]] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Builder:
    toolchain: Toolchain
    cache: Path
    jobs: int
    # "peak" compiles with a profile of the train size, "base" without.
    tuning: str = "base"

    def build_all(
        self, programs: Sequence[Program], columns: Sequence[Column], threads: int = 1
    ) -> Builds:
        """With several threads, each executable runs its program once on every thread."""
        for column in columns:
            self.toolchain.identity(column)  # A missing compiler is one error, not one a program.

        def attempt(task: tuple[Program, Column]) -> Path | BenchError:
            try:
                executable = self._build(*task)
                return executable if threads == 1 else self._relink(*task, threads)
            except BenchError as error:
                return error

        tasks = [(p, column) for p in programs for column in columns if column.can_build(p)]
        builds = Builds()
        results = in_parallel("Building", attempt, tasks, self.jobs)
        for (program, column), result in zip(tasks, results, strict=True):
            if isinstance(result, BenchError):
                builds.failures[program.name] = f"{column.title}: {result}"
            else:
                builds.executables.setdefault(program.name, {})[column.name] = result
        for name in builds.failures:
            builds.executables.pop(name, None)
        return builds

    def _directory(self, program: Program, column: Column) -> Path:
        return self.cache / program.name / f"{column.name}-{self.tuning}"

    def _drive(self, program: Program, column: Column, arguments: Sequence[str]) -> None:
        command = self.toolchain.command(program, column, arguments)
        run_successfully(command, self._directory(program, column))

    def _fingerprint(self, program: Program, column: Column) -> str:
        command = self.toolchain.command(program, column, [str(program.source)])
        digest = hashlib.sha256(repr((command, self.toolchain.identity(column))).encode())
        beside = program.source.parent
        for file in (program.source, *sorted([*beside.glob("*.h"), *beside.glob("*.inc")])):
            digest.update(file.read_bytes())
        return digest.hexdigest()

    def _build(self, program: Program, column: Column) -> Path:
        directory = self._directory(program, column)
        # Every column's executable has the same name, since a failed assertion prints it.
        executable, stamp = directory / program.name, directory / "fingerprint"
        fingerprint = self._fingerprint(program, column)
        if executable.exists() and stamp.exists() and stamp.read_text() == fingerprint:
            return executable
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir(parents=True)
        profile = self._train(program, column) if self.tuning == "peak" else []
        self._compile_and_link(program, column, profile)
        stamp.write_text(fingerprint)
        return executable

    def _compile_and_link(self, program: Program, column: Column, flags: Sequence[str]) -> None:
        self._drive(program, column, [*flags, "-c", str(program.source), "-o", "program.o"])
        self._drive(program, column, [*flags, "program.o", "-o", program.name])

    def _train(self, program: Program, column: Column) -> list[str]:
        """Records a profile and returns the flags that use it."""
        directory = self._directory(program, column)
        self._compile_and_link(program, column, ["-fprofile-generate"])
        run_successfully([directory / program.name, "train"], directory)
        if not column.clang:
            return ["-fprofile-use", "-Werror=missing-profile"]
        profdata = run_successfully([self.toolchain.clang, "-print-prog-name=llvm-profdata"])
        raw = directory.glob("*.profraw")
        run_successfully([profdata.stdout.strip(), "merge", "-o", "profile", *raw], directory)
        return ["-fprofile-use=profile"]

    def _relink(self, program: Program, column: Column, threads: int) -> Path:
        directory = self._directory(program, column)
        compile_driver = ["-O2", f"-DTHREADS={threads}", "-c", str(MANY_THREADS), "-o", "threads.o"]
        run_successfully([*self.toolchain.gcc["C"], *compile_driver], directory)
        link = ["threads.o", "program.o", "-pthread", "-Wl,--wrap=main", "-o", "threaded"]
        self._drive(program, column, link)
        return directory / "threaded"
