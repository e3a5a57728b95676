# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares Sidecheck with the plain build on generated loop nests.

A batch of kernels shares one translation unit and one choice of flags. The reference build,
unoptimised and instrumented, finds inputs that are free of undefined behaviour. Sidecheck's build
must do the same on each, unless the plain build does not: that is made only when it is needed.
"""

import os
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from kernels import Dialect, write_kernel
from reduce import reduce_kernel
from support import (
    DEFAULT,
    FORCED_HELPER,
    HERE,
    Result,
    Setting,
    Tally,
    argument_parser,
    plain_compiler,
    run,
    scratch_directory,
    sidecheck_compiler,
    summarise_error,
    take_rows,
    tally_all,
)

KERNELS_PER_BATCH = 50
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

Kernel = list[str]


@dataclass(frozen=True)
class Batch:
    """How the kernels of one translation unit are written and built."""

    number: int
    dialect: Dialect
    flags: tuple[str, ...]
    setting: Setting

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
        return Batch(number, dialect, tuple(flags), setting)

    @property
    def source(self) -> str:
        return "kernels.cc" if self.dialect.is_cxx else "kernels.c"

    def sanitizer_flags(self, may_trap: bool) -> list[str]:
        form = self.dialect.sanitizer
        checks = "bounds,null,integer-divide-by-zero"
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
            "relaxed": "--mode=relaxed" in self.setting.options,
        }
        return [trait for trait in holds if holds[trait]]

    def __str__(self) -> str:
        return f"{self.source} {' '.join(self.tested_flags())} with {self.setting}"


def name_of(kernel: Kernel) -> str:
    return kernel[0].removeprefix("KERNEL(").partition(")")[0]


def translation_unit(kernels: list[Kernel]) -> str:
    table = f"kernel_function *const kernels[] = {{{', '.join(map(name_of, kernels))}, 0}};"
    lines = ['#include "kernel.h"', *(line for kernel in kernels for line in kernel), table]
    return "\n".join(lines) + "\n"


def agree(expected: str, actual: str, overtakable: set[int]) -> bool:
    """Lines hold the kernel, its ending, the failed check, and hashes of calls and of memory."""
    kernel, ending = expected.split()[:2]
    fields = 4 if int(kernel) in overtakable and ending in ("assert", "trap") else 5
    return actual.split()[:fields] == expected.split()[:fields]


class BuildError(Exception):
    """A compiler has refused the kernels. The argument is what it said."""


class SidecheckBuildError(BuildError):
    pass


class Comparison:
    """One translation unit, built and run each way."""

    def __init__(self, driver: Path, batch: Batch, kernels: list[Kernel], directory: Path) -> None:
        self.driver, self.batch, self.kernels, self.directory = driver, batch, kernels, directory
        self.tally = Tally()
        self.differences: dict[int, str] = {}  # By the kernel's position.

    def build(self, name: str, flags: list[str], setting: Setting | None = None) -> None:
        def compiler(source: str) -> list[str]:
            return sidecheck_compiler(source, setting) if setting else plain_compiler(source)

        source = self.batch.source
        for command in (
            [*compiler(source), "-w", f"-I{HERE}", *flags, "-c", source],
            [*compiler("driver.cc"), str(self.driver), "kernels.o", "-o", name],
        ):
            result = run(command, self.directory)
            if result.status != 0:
                raise (SidecheckBuildError if setting else BuildError)(result.stderr)

    def drive(self, name: str, action: str, helper: str = "off") -> Result:
        command = [f"./{name}", action, "inputs", *self.batch.traits()]
        command += ["verbose"] * (len(self.kernels) == 1)
        command += ["forking"] * (helper in ("always", "idle"))
        return run(command, self.directory, SIDECHECK_OPTIONS=f"helper={helper}:stats=1")

    def compare(self) -> "Comparison":
        batch = self.batch
        (self.directory / batch.source).write_text(translation_unit(self.kernels))
        self.build("reference", batch.reference_flags())
        self.build("sidecheck", batch.tested_flags(), batch.setting)
        overtakable = self.count_placements()
        reference = self.drive("reference", "explore").stdout.splitlines()
        replays = [self.replay(helper) for helper in batch.setting.helpers]
        plain = reference
        pairs = (pair for actual in replays for pair in zip(reference, actual, strict=False))
        if not all(agree(*pair, overtakable) for pair in pairs):
            self.build("plain", batch.tested_flags())
            plain = self.drive("plain", "replay").stdout.splitlines()
        if not reference and len(self.kernels) > 1:
            self.tally.faults.append(f"batch {batch.number}: {batch}: no input was found")
        self.tally.counts["inputs that the plain build never ran"] += len(reference) - len(plain)
        for lines in zip(reference, plain, *replays, strict=False):
            self.compare_input(lines[0], lines[1], lines[2:], overtakable)
        return self

    def replay(self, helper: str) -> list[str]:
        tested = self.drive("sidecheck", "replay", helper)
        for word in tested.stderr.split():
            if word.startswith("on_helper="):
                self.tally.counts["jobs on the helper"] += int(word.partition("=")[2])
        # After a crash that the driver cannot survive, the missing line is the difference.
        return [*tested.stdout.splitlines(), f"0 died {tested.status} 0 0"]

    def count_placements(self) -> set[int]:
        """Returns the kernels with a check placed behind."""
        rows = take_rows(self.directory)
        self.tally.count_checks(rows)
        placed = {(row["function"].partition(".")[0], row["placement"]) for row in rows}
        names = [name_of(kernel) for kernel in self.kernels]
        self.tally.counts["kernels"] += len(names)
        self.tally.counts.update(f"kernels with {how}" for name, how in placed if name in names)
        return {index for index, name in enumerate(names) if (name, "behind") in placed}

    def compare_input(
        self, reference: str, plain: str, actuals: tuple[str, ...], overtakable: set[int]
    ) -> None:
        if reference != plain:
            self.tally.counts["inputs on which GCC disagrees with itself"] += 1
            return
        kernel, ending = plain.split()[:2]
        self.tally.counts["inputs that pass" if ending == "return" else "inputs that fail"] += 1
        for helper, actual in zip(self.batch.setting.helpers, actuals, strict=True):
            if not agree(plain, actual, overtakable):
                difference = f"plain: {plain}\nhelper={helper}: {actual}"
                self.differences.setdefault(int(kernel), difference)


def fault_in(driver: Path, batch: Batch, kernel: Kernel) -> str | None:
    with scratch_directory() as directory:
        try:
            return Comparison(driver, batch, [kernel], directory).compare().differences.get(0)
        except SidecheckBuildError as error:
            return summarise_error(str(error))
        except BuildError:
            return None


def save_case(driver: Path, batch: Batch, kernel: Kernel, fault: str, reduce: bool) -> str:
    """Writes the kernel to the current directory, and returns a line about it."""
    if reduce and fault_in(driver, batch, kernel):
        kernel = reduce_kernel(kernel, lambda lines: bool(fault_in(driver, batch, lines)))
        fault = fault_in(driver, batch, kernel) or fault
    path = Path(name_of(kernel)).with_suffix(Path(batch.source).suffix)
    remarks = [f"batch {batch.number}: {batch}", *fault.splitlines()]
    path.write_text(translation_unit([kernel]) + "".join(f"// {line}\n" for line in remarks))
    return f"{path}: {batch}: " + " / ".join(line.split("  ")[0] for line in fault.splitlines())


def judge(driver: Path, reduce: bool, number: int) -> Tally:
    batch = Batch.numbered(number)
    seeds = range(number * KERNELS_PER_BATCH, (number + 1) * KERNELS_PER_BATCH)
    kernels = [write_kernel(seed, batch.dialect) for seed in seeds]
    with scratch_directory() as directory:
        comparison = Comparison(driver, batch, kernels, directory)
        try:
            faults = comparison.compare().differences
        except SidecheckBuildError as error:
            named = [i for i, kernel in enumerate(kernels) if name_of(kernel) in str(error)]
            faults = {(named or [0])[0]: summarise_error(str(error))}
    for index, fault in faults.items():
        comparison.tally.faults.append(save_case(driver, batch, kernels[index], fault, reduce))
    return comparison.tally


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--first", type=int, default=4, help="number of the first batch")
    parser.add_argument("--batches", type=int, default=3, help=f"of {KERNELS_PER_BATCH} kernels")
    parser.add_argument("--reduce", action="store_true", help="shrink each faulty kernel")
    parser.add_argument("--case", type=Path, help="rerun a saved kernel, and nothing else")
    arguments = parser.parse_args()
    with scratch_directory() as directory:
        source = HERE / "driver.cc"
        built = run([*plain_compiler(source), "-std=c++17", "-O2", "-c", source], directory)
        if built.status != 0:
            raise BuildError(built.stderr)
        driver = directory / "driver.o"
        if arguments.case:
            return rerun(driver, arguments.case, arguments.reduce)
        numbers = range(arguments.first, arguments.first + arguments.batches)
        total = tally_all("generated nests", partial(judge, driver, arguments.reduce), numbers)
    forced = any(Batch.numbered(number).setting.helper == "always" for number in numbers)
    if forced and len(os.sched_getaffinity(0)) > 1 and not total.counts["jobs on the helper"]:
        print("FAIL: generated nests: the helper never ran")
        return 1
    return int(bool(total.faults))


def rerun(driver: Path, case: Path, reduce: bool) -> int:
    lines = case.read_text().splitlines()
    kernel = lines[1 : lines.index("}") + 1]
    batch = Batch.numbered(int(name_of(kernel).removeprefix("kernel")) // KERNELS_PER_BATCH)
    fault = fault_in(driver, batch, kernel)
    print(f"FAIL: {save_case(driver, batch, kernel, fault, reduce)}" if fault else f"PASS: {case}")
    return int(bool(fault))


if __name__ == "__main__":
    sys.exit(main())
