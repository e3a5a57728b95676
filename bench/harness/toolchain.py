# SPDX-License-Identifier: GPL-3.0-or-later
"""The compilers, and the commands that build a program with them."""

import hashlib
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from .columns import Column
from .errors import BenchError
from .process import run_successfully
from .programs import Program


def version_of(command: Sequence[str]) -> str:
    return run_successfully([*command, "--version"]).stdout.splitlines()[0]


@cache
def sidecheck_digest(launcher: str, *gcc: str) -> str:
    """Changes whenever the launcher or its plugin for this compiler does."""
    dry_run = run_successfully([launcher, *gcc, "-###", "-c", "-xc", "/dev/null"])
    plugin = re.search(r"'-fplugin=([^']+)'", dry_run.stderr)
    if not plugin:
        raise BenchError(f"{launcher} has no plugin for {version_of(gcc)}")
    files = (plugin[1], shutil.which(launcher) or launcher)
    return hashlib.sha256(b"".join(Path(file).read_bytes() for file in files)).hexdigest()


@dataclass(frozen=True)
class Toolchain:
    launcher: str
    # GCC's driver for each language.
    gcc: Mapping[str, Sequence[str]]
    clang: str = "clang-19"
    # Given to every compilation and link, after the program's own flags.
    extra_flags: Sequence[str] = ()
    # Another release of Sidecheck, to compare with.
    other_launcher: str | None = None

    def has_clang(self) -> bool:
        return shutil.which(self.clang) is not None

    def _launcher_of(self, column: Column) -> str:
        launcher = self.other_launcher if column.other_launcher else self.launcher
        if launcher is None:
            raise BenchError(f"the column '{column.name}' needs --other-launcher")
        return launcher

    def driver(self, language: str, column: Column) -> list[str]:
        if column.clang:
            return [self.clang, *(["--driver-mode=g++"] if language == "C++" else [])]
        if column.sidecheck is None:
            return [*self.gcc[language]]
        return [self._launcher_of(column), *column.sidecheck, *self.gcc[language]]

    def command(self, program: Program, column: Column, arguments: Sequence[str]) -> list[str]:
        """The driver, the arguments, then the flags, which may name libraries."""
        flags = [*(program.on if column.checks else program.off), *column.flags, *self.extra_flags]
        if column.clang:
            # Clang's "bounds" adds checks of pointers into objects, which GCC's does not make.
            flags = [
                re.sub(r"\bbounds\b", "array-bounds", flag) if "-fsanitize=" in flag else flag
                for flag in (*flags, *program.clang)
            ]
        return [*self.driver(program.language, column), *arguments, *flags]

    def identity(self, column: Column) -> str:
        """Changes whenever the column's compiler does."""
        if column.clang:
            return self.clang_version
        if column.sidecheck is None:
            return self.gcc_version
        return self.gcc_version + sidecheck_digest(self._launcher_of(column), *self.gcc["C"])

    @cached_property
    def gcc_version(self) -> str:
        return version_of(self.gcc["C"])

    @cached_property
    def clang_version(self) -> str:
        return version_of([self.clang])
