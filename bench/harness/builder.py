# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds programs in parallel, each in a directory of its own that is kept as a cache."""

import hashlib
import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .columns import OFF, PLAIN, Column
from .errors import BenchError
from .process import Outcome, run_successfully
from .programs import BENCH, Program
from .progress import in_parallel
from .toolchain import Toolchain

MANY_THREADS = Path(__file__).resolve().with_name("many-threads.c")


@dataclass(frozen=True)
class Cost:
    """What compiling a program took, without the link."""

    seconds: float
    text_bytes: int
    # The compiler's standard error, which holds any time report.
    messages: str


@dataclass
class Builds:
    """Executables and their costs by program and column, and why any program has none."""

    executables: dict[str, dict[str, Path]] = field(default_factory=dict)
    costs: dict[str, dict[str, Cost]] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def _over_plain(self, names: Sequence[str], column: Column, part: str) -> float:
        ours, plain = (
            sum(getattr(self.costs[name][c.name], part) for name in names) for c in (column, PLAIN)
        )
        return float(ours / plain)

    def compile_time(self, names: Sequence[str], column: Column) -> float:
        """Summed over the programs, relative to the plain build."""
        return self._over_plain(names, column, "seconds")

    def text_size(self, names: Sequence[str], column: Column) -> float:
        """Summed over the programs, relative to the plain build."""
        return self._over_plain(names, column, "text_bytes")


def objects_in(directory: Path) -> list[str]:
    return sorted(map(str, directory.glob("*.o")))


def text_bytes(objects: Sequence[str]) -> int:
    sections = run_successfully(["size", "-A", *objects]).stdout
    return sum(map(int, re.findall(r"^\.text\S* +(\d+)", sections, re.MULTILINE)))


def unpack_gcc_sources(program: Program, directory: Path) -> list[str]:
    """Unpacks the library that the program takes from GCC, and returns arguments to compile it."""
    if not program.gcc_sources:
        return []
    library, *files = program.gcc_sources
    tarball = max(Path("/usr/src").glob("gcc-*/gcc-*.tar.xz"), default=None)
    if not tarball:
        raise BenchError("needs the package gcc-12-source")
    # gcc-12.2.0-dfsg.tar.xz holds gcc-12.2.0/. With --occurrence, tar stops after the library.
    member = f"{tarball.name.removesuffix('.tar.xz').removesuffix('-dfsg')}/{library}"
    run_successfully(["tar", "-xf", tarball, "--occurrence", member], directory)
    return [f"-I{member}", *(f"{member}/{file}" for file in files)]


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
        tasks = [(p, column) for p in programs for column in columns if column.can_build(p)]
        builds = Builds()

        def compile_one(task: tuple[Program, Column]) -> Cost | BenchError:
            try:
                return self._build(*task)
            except BenchError as error:
                return error

        compiled = [(program, column) for program, column in tasks if not column.adds_libasan]
        results = in_parallel("Building", compile_one, compiled, self.jobs)
        for (program, column), result in zip(compiled, results, strict=True):
            if isinstance(result, BenchError):
                builds.failures[program.name] = f"{column.title}: {result}"
            else:
                builds.costs.setdefault(program.name, {})[column.name] = result
        for program, column in tasks:
            if program.name not in builds.failures:
                try:
                    executable = self._executable(program, column, threads)
                    builds.executables.setdefault(program.name, {})[column.name] = executable
                except BenchError as error:
                    builds.failures[program.name] = f"{column.title}: {error}"
        for name in builds.failures:
            builds.executables.pop(name, None)
            builds.costs.pop(name, None)
        return builds

    def _directory(self, program: Program, column: Column) -> Path:
        """Experiments share a directory wherever they would run the same command."""
        command = self.toolchain.command(program, column, [str(program.source)])
        digest = hashlib.sha256(repr(command).encode()).hexdigest()
        return self.cache / program.name / f"{column.name}-{self.tuning}-{digest[:8]}"

    def _drive(self, program: Program, column: Column, arguments: Sequence[str]) -> Outcome:
        command = self.toolchain.command(program, column, arguments)
        return run_successfully(command, self._directory(program, column))

    def _fingerprint(self, program: Program, column: Column) -> str:
        digest = hashlib.sha256(self.toolchain.identity(column).encode())
        included = {
            file
            for directory in (program.source.parent, BENCH / "suite")
            for file in (*directory.glob("*.h"), *directory.glob("*.inc"))
        }
        for file in (program.source, *sorted(included)):
            digest.update(file.read_bytes())
        return digest.hexdigest()

    def _build(self, program: Program, column: Column) -> Cost:
        directory = self._directory(program, column)
        record = directory / f"{self._fingerprint(program, column)}.json"
        if not (record.exists() and (directory / program.name).exists()):
            shutil.rmtree(directory, ignore_errors=True)
            directory.mkdir(parents=True)
            profile = self._train(program, column) if self.tuning == "peak" else []
            record.write_text(json.dumps(asdict(self._compile_and_link(program, column, profile))))
        return Cost(**json.loads(record.read_text()))

    def _compile_and_link(self, program: Program, column: Column, flags: Sequence[str]) -> Cost:
        directory = self._directory(program, column)
        sources = [str(program.source), *unpack_gcc_sources(program, directory)]
        compilation = self._drive(program, column, [*flags, "-c", *sources])
        objects = objects_in(directory)
        # Every column's executable has the same name, since a failed assertion prints it.
        self._drive(program, column, [*flags, *objects, "-o", program.name])
        return Cost(compilation.cpu_seconds, text_bytes(objects), compilation.stderr)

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

    def _executable(self, program: Program, column: Column, threads: int) -> Path:
        if column.adds_libasan:
            return self._relink(program, OFF, "with-libasan", ["-fsanitize=address"])
        directory = self._directory(program, column)
        if threads == 1:
            return directory / program.name
        driver = ["-O2", f"-DTHREADS={threads}", "-c", str(MANY_THREADS), "-o", "threads.obj"]
        run_successfully([*self.toolchain.gcc["C"], *driver], directory)
        link = ["threads.obj", "-pthread", "-Wl,--wrap=main"]
        return self._relink(program, column, "threaded", link)

    def _relink(self, program: Program, column: Column, name: str, more: Sequence[str]) -> Path:
        directory = self._directory(program, column)
        self._drive(program, column, [*more, *objects_in(directory), "-o", name])
        return directory / name
