# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares Sidecheck with the plain build on generated loop nests.

A batch of kernels shares one translation unit and one choice of flags. The reference build,
unoptimised and instrumented, finds inputs that are free of undefined behaviour. Sidecheck's build
must do the same on each, unless the plain build does not: that is made only when it is needed.
"""

import os
import sys
from dataclasses import dataclass
from random import Random

from batches import Builder, Differences, Generator
from kernels import Dialect, write_kernel
from support import DEFAULT, FORCED_HELPER, Result, Setting, Tally, run
from writer import Kernel, name_of

SETTINGS = [
    DEFAULT,
    FORCED_HELPER,
    Setting(("--disable=assign",), "always"),
    Setting(("--mode=exact",)),
    Setting(("--disable=prove,assign",), "always"),
    DEFAULT,
    Setting(("--mode=relaxed", "--disable=prove,hoist,ahead,assign"), "always"),
]
UNUSUAL_FLAGS = ["-fwrapv", "-fno-strict-aliasing", "-g", "-fPIC", "-fexceptions", "-O1"]
UNUSUAL_FLAGS += ["-fcompare-debug", "-fnon-call-exceptions", "-flto", "-fno-tree-vrp"]
UNDEFINED_BEHAVIOUR = "signed-integer-overflow,shift,pointer-overflow,vla-bound"


@dataclass(frozen=True)
class Batch:
    """How the kernels of one translation unit are written and built."""

    number: int
    dialect: Dialect
    flags: tuple[str, ...]
    setting: Setting
    # Whether an overflow is a finding to compare, and not a reason to drop the input.
    reports_overflow: bool

    @staticmethod
    def numbered(number: int) -> "Batch":
        random = Random(number)
        sanitizer = random.choice(["", "", "", "", "", "trap", "abort", "recover"])
        # G++ does not check the bounds of a pointer to a variable-length array as C does.
        dialect = Dialect(not sanitizer and random.random() < 0.4, sanitizer)
        flags = [random.choice(["-O2", "-O3"])]
        flags += [flag for flag in UNUSUAL_FLAGS if random.random() < 0.08]
        setting = SETTINGS[number % len(SETTINGS)]
        # What follows a sanitizer's fatal finding is undefined, so nothing may overtake it.
        if sanitizer and "--mode=relaxed" in setting.options:
            setting = FORCED_HELPER
        # The inputs stay free of what these find, so they must report nothing.
        if not sanitizer and "--mode=relaxed" not in setting.options and random.random() < 0.25:
            flags.append(random.choice(["-ftrapv", "-fsanitize=address"]))
        if "-ftrapv" in flags and "-fwrapv" in flags:
            flags.remove("-fwrapv")  # It is cancelled, yet the reference would let inputs wrap.
        reports_overflow = sanitizer in ("trap", "abort") and random.random() < 0.6
        return Batch(number, dialect, tuple(flags), setting, reports_overflow)

    @property
    def source(self) -> str:
        return "kernels.cc" if self.dialect.is_cxx else "kernels.c"

    def sanitizer_flags(self, may_trap: bool) -> list[str]:
        form = self.dialect.sanitizer
        checks = "bounds,null,integer-divide-by-zero"
        checks += f",{UNDEFINED_BEHAVIOUR}" * self.reports_overflow
        flags = [f"-fsanitize={checks}"] if form else []
        if form == "trap" and may_trap:
            flags.append("-fsanitize-undefined-trap-on-error")
        elif form in ("trap", "abort"):
            flags.append(f"-fno-sanitize-recover={checks}")
        return flags

    def tested_flags(self) -> list[str]:
        return [*self.flags, *self.sanitizer_flags(may_trap=True)]

    def reference_flags(self) -> list[str]:
        return [
            "-DREFERENCE",
            f"-DFINDINGS_ARE_FATAL={int(self.dialect.sanitizer != 'recover')}",
            f"-fsanitize={UNDEFINED_BEHAVIOUR},integer-divide-by-zero",
            *(["-fwrapv"] if "-fwrapv" in self.flags else []),
            *self.sanitizer_flags(may_trap=False),
        ]

    def traits(self) -> list[str]:
        holds = {
            "sanitized": bool(self.dialect.sanitizer),
            "trapping": self.dialect.sanitizer == "trap",
            "overflowing": self.reports_overflow,
            "relaxed": "--mode=relaxed" in self.setting.options,
        }
        return [trait for trait in holds if holds[trait]]

    def __str__(self) -> str:
        flags = " ".join(self.tested_flags())
        return f"batch {self.number}: {self.source} {flags} with {self.setting}"

    def kernel(self, seed: int) -> Kernel:
        return write_kernel(seed, self.dialect)

    @staticmethod
    def translation_unit(kernels: list[Kernel]) -> str:
        table = f"kernel_function *const kernels[] = {{{', '.join(map(name_of, kernels))}, 0}};"
        lines = ['#include "kernel.h"', *(line for kernel in kernels for line in kernel), table]
        return "\n".join(lines) + "\n"

    def compare(self, builder: Builder, tally: Tally) -> Differences:
        return Comparison(self, builder, tally).compare()


class Comparison:
    """One translation unit, built and run each way."""

    def __init__(self, batch: Batch, builder: Builder, tally: Tally) -> None:
        self.batch, self.builder, self.tally = batch, builder, tally
        self.differences: Differences = {}

    def agree(self, expected: str, actual: str, overtakable: set[int]) -> bool:
        """Lines hold the kernel, its ending, the failed check, and hashes of calls and memory."""
        kernel, ending = expected.split()[:2]
        is_overtaken = int(kernel) in overtakable and ending in ("assert", "trap")
        # GCC itself moves stores across a sanitizer's test for overflow.
        may_lag = self.batch.reports_overflow and ending in ("sanitizer", "trap")
        fields = 4 if is_overtaken or may_lag else 5
        return actual.split()[:fields] == expected.split()[:fields]

    def drive(self, name: str, action: str, helper: str = "off") -> Result:
        command = [f"./{name}", action, "inputs", *self.batch.traits()]
        command += ["verbose"] * (len(self.builder.kernels) == 1)
        command += ["forking"] * (helper in ("always", "idle"))
        return run(command, self.builder.directory, SIDECHECK_OPTIONS=f"helper={helper}:stats=1")

    def compare(self) -> Differences:
        batch = self.batch
        self.builder.build("reference", batch.reference_flags())
        self.builder.build("sidecheck", batch.tested_flags(), batch.setting)
        overtakable = self.builder.count_placements(self.tally)
        reference = self.drive("reference", "explore").stdout.splitlines()
        replays = [self.replay(helper) for helper in batch.setting.helpers]
        plain = reference
        pairs = (pair for actual in replays for pair in zip(reference, actual, strict=False))
        if not all(self.agree(*pair, overtakable) for pair in pairs):
            self.builder.build("plain", batch.tested_flags())
            plain = self.drive("plain", "replay").stdout.splitlines()
        if not reference and len(self.builder.kernels) > 1:
            self.tally.faults.append(f"{batch}: no input was found")
        self.tally.counts["inputs that the plain build never ran"] += len(reference) - len(plain)
        for lines in zip(reference, plain, *replays, strict=False):
            self.compare_input(lines[0], lines[1], lines[2:], overtakable)
        return self.differences

    def replay(self, helper: str) -> list[str]:
        tested = self.drive("sidecheck", "replay", helper)
        for word in tested.stderr.split():
            if word.startswith("on_helper="):
                self.tally.counts["jobs on the helper"] += int(word.partition("=")[2])
        # After a crash that the driver cannot survive, the missing line is the difference.
        return [*tested.stdout.splitlines(), f"0 died {tested.status} 0 0"]

    def compare_input(
        self, reference: str, plain: str, actuals: tuple[str, ...], overtakable: set[int]
    ) -> None:
        if reference != plain:
            self.tally.counts["inputs on which GCC disagrees with itself"] += 1
            return
        kernel, ending = plain.split()[:2]
        self.tally.counts["inputs that pass" if ending == "return" else "inputs that fail"] += 1
        for helper, actual in zip(self.batch.setting.helpers, actuals, strict=True):
            if not self.agree(plain, actual, overtakable):
                difference = f"plain: {plain}\nhelper={helper}: {actual}"
                self.differences.setdefault(int(kernel), difference)


def needed_counts(numbers: range) -> list[str]:
    is_forced = any(Batch.numbered(number).setting.helper == "always" for number in numbers)
    has_helper = is_forced and len(os.sched_getaffinity(0)) > 1
    return ["inputs that pass", "inputs that fail", *["jobs on the helper"] * has_helper]


NESTS = Generator("generated nests", "driver.cc", Batch.numbered, 50, range(4, 7), needed_counts)

if __name__ == "__main__":
    sys.exit(NESTS.main(__doc__))
