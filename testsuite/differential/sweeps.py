# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares Sidecheck with the plain build on generated loops over data with planted faults.

A batch of sweeps shares one translation unit and one form of checking. GCC may itself delete or
move checked arithmetic, so a difference counts only where the plain build agrees with an
unoptimised one. That is made only when it is needed.
"""

import sys
from dataclasses import dataclass
from random import Random

from batches import Builder, Differences, Generator
from support import DEFAULT, Setting, Tally, run
from sweep_kernels import Dialect, write_sweep
from writer import Kernel, name_of

UBSAN = "-fsanitize=undefined,float-cast-overflow"
OVERFLOW = "-fsanitize=signed-integer-overflow"
ADDRESS = "-fsanitize=address"
TRAP, ABORT = "-fsanitize-undefined-trap-on-error", "-fno-sanitize-recover=all"
FORMS = [
    (UBSAN,),
    ("-ftrapv",),
    (ADDRESS, "-fwrapv"),
    (UBSAN, TRAP),
    ("-D_FORTIFY_SOURCE=3", "-fwrapv"),
    (UBSAN, ABORT),
    (OVERFLOW, TRAP),
    (ADDRESS, UBSAN, ABORT),
    ("-fwrapv",),
    (OVERFLOW,),
    (ADDRESS, "-fsanitize-recover=address", "-fwrapv"),
]
SETTINGS = [DEFAULT, Setting(("--disable=assign",), "always"), Setting(("--mode=exact",))]
UNUSUAL_FLAGS = ["-fno-strict-aliasing", "-g", "-fcompare-debug", "-flto", "-march=native"]


@dataclass(frozen=True)
class Batch:
    """How the sweeps of one translation unit are written and built."""

    number: int
    dialect: Dialect
    flags: tuple[str, ...]
    setting: Setting

    @staticmethod
    def numbered(number: int) -> "Batch":
        random, form = Random(number), FORMS[number % len(FORMS)]
        dialect = Dialect(
            is_cxx=random.random() < 0.4,
            stops_at_undefined=UBSAN in form and len(form) > 1,
            reports_undefined=UBSAN in form,
            is_fortified="FORTIFY" in form[0],
        )
        flags = [random.choice(["-O2", "-O3"]), *form]
        flags += [flag for flag in UNUSUAL_FLAGS if random.random() < 0.1]
        return Batch(number, dialect, tuple(flags), SETTINGS[number % len(SETTINGS)])

    @property
    def source(self) -> str:
        return "kernels.cc" if self.dialect.is_cxx else "kernels.c"

    def __str__(self) -> str:
        return f"batch {self.number}: {self.source} {' '.join(self.flags)} with {self.setting}"

    def kernel(self, seed: int) -> Kernel:
        return write_sweep(seed, self.dialect)

    def translation_unit(self, kernels: list[Kernel]) -> str:
        entries = "".join(f"&{name_of(kernel)}_sweep, " for kernel in kernels)
        table = f"const struct sweep *const sweeps[] = {{{entries}0}};"
        lines = ['#include "sweep.h"', *(line for kernel in kernels for line in kernel), table]
        return "\n".join(lines) + "\n"

    def outcomes(self, builder: Builder, *flags: str, setting: Setting | None = None) -> list[str]:
        builder.build("sweeps", [*self.flags, *flags], setting)
        command = ["./sweeps", *["verbose"] * (len(builder.kernels) == 1)]
        result = run(command, builder.directory, SIDECHECK_OPTIONS=f"helper={self.setting.helper}")
        # After a crash that the driver cannot survive, the missing line is the difference.
        return [*result.stdout.splitlines(), f"0 exit {result.status} 0"]

    def compare(self, builder: Builder, tally: Tally) -> Differences:
        plain, actual = self.outcomes(builder), self.outcomes(builder, setting=self.setting)
        overtakable = builder.count_placements(tally)
        if plain[-1] != "0 exit 0 0":
            tally.faults.append(f"{self}: the plain build ends with '{plain[-1]}'")
        suspects = []
        for index, (expected, found) in enumerate(zip(plain, actual, strict=False)):
            sweep, ending, reports = expected.split()[:3]
            # The arrays were cut short for a run that stops in time, and this one did not.
            if ending == "crash":
                continue
            has_failed = ending != "return" or reports != "0"
            if ending != "exit":
                tally.counts["inputs that fail" if has_failed else "inputs that pass"] += 1
            # GCC itself moves stores across a sanitizer's test, or a trap on overflow.
            may_lag = ending in ("sanitizer", "abort") or (ending == "trap" and TRAP in self.flags)
            fields = 3 if may_lag or (has_failed and int(sweep) in overtakable) else 4
            if expected.split()[:fields] != found.split()[:fields]:
                suspects.append(index)
        may_be_moved = suspects and "-fwrapv" not in self.flags
        reference = self.outcomes(builder, "-O0") if may_be_moved else plain
        differences: Differences = {}
        for index in suspects:
            if reference[index : index + 1] != [plain[index]]:
                tally.counts["inputs on which GCC disagrees with itself"] += 1
            else:
                difference = f"plain: {plain[index]}\nSidecheck: {actual[index]}"
                differences.setdefault(int(plain[index].split()[0]), difference)
        return differences


def needed_counts(_numbers: range) -> list[str]:
    return ["inputs that pass", "inputs that fail", "checks hoisted"]


SWEEPS = Generator(
    "generated sweeps", "sweep-driver.cc", Batch.numbered, 25, range(3), needed_counts
)

if __name__ == "__main__":
    sys.exit(SWEEPS.main(__doc__))
