# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds batches of generated kernels, and saves, shrinks and reruns those that show a fault."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from reduce import reduce_kernel
from support import (
    HERE,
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
from writer import Kernel, name_of

Differences = dict[int, str]  # By the kernel's position.


class BuildError(Exception):
    """A compiler has refused the kernels. The argument is what it said."""


class SidecheckBuildError(BuildError):
    pass


@dataclass(frozen=True)
class Builder:
    """Makes programs of one translation unit and a driver."""

    directory: Path
    source: str
    driver: Path
    kernels: list[Kernel]

    def build(self, name: str, flags: list[str], setting: Setting | None = None) -> None:
        def compiler(source: str) -> list[str]:
            return sidecheck_compiler(source, setting) if setting else plain_compiler(source)

        # The drivers replace the sanitizers' handlers, but shadow memory takes libasan.
        # With -flto it is the link that says which checks there are, and how they fail.
        wanted = "sanitize" if "-flto" in flags else "=address"
        link_flags = [flag for flag in flags if wanted in flag]
        for command in (
            [*compiler(self.source), "-w", f"-I{HERE}", *flags, "-c", self.source],
            [*compiler("driver.cc"), str(self.driver), "kernels.o", *link_flags, "-o", name],
        ):
            result = run(command, self.directory)
            if result.status != 0:
                raise (SidecheckBuildError if setting else BuildError)(result.stderr)

    def count_placements(self, tally: Tally) -> set[int]:
        """Returns the kernels with a check placed behind."""
        rows = take_rows(self.directory)
        tally.count_checks(rows)
        placed = {(row["function"].partition(".")[0], row["placement"]) for row in rows}
        names = [name_of(kernel) for kernel in self.kernels]
        tally.counts["kernels"] += len(names)
        tally.counts.update(f"kernels with {how}" for name, how in placed if name in names)
        return {index for index, name in enumerate(names) if (name, "behind") in placed}


class Batch(Protocol):
    """How the kernels of one translation unit are written, built and compared."""

    @property
    def source(self) -> str: ...

    def kernel(self, seed: int) -> Kernel: ...

    def translation_unit(self, kernels: list[Kernel]) -> str: ...

    def compare(self, builder: Builder, tally: Tally) -> Differences: ...


@dataclass(frozen=True)
class Generator:
    name: str
    driver_source: str
    batch_numbered: Callable[[int], Batch]
    kernels_per_batch: int
    quick_batches: range
    needed_counts: Callable[[range], list[str]]  # What a run of these batches must have seen.

    def main(self, description: str | None) -> int:
        parser = argument_parser(description)
        parser.add_argument("--first", type=int, default=self.quick_batches.start)
        parser.add_argument("--batches", type=int, default=len(self.quick_batches))
        parser.add_argument("--reduce", action="store_true", help="shrink each faulty kernel")
        parser.add_argument("--case", type=Path, help="rerun a saved kernel, and nothing else")
        arguments = parser.parse_args()
        with scratch_directory() as directory:
            source = HERE / self.driver_source
            command = [*plain_compiler(source), "-std=c++17", "-O2", "-c", str(source)]
            built = run([*command, "-o", "driver.o"], directory)
            if built.status != 0:
                raise BuildError(built.stderr)
            trial = Run(self, directory / "driver.o", arguments.reduce)
            if arguments.case:
                return trial.rerun(arguments.case)
            numbers = range(arguments.first, arguments.first + arguments.batches)
            total = tally_all(self.name, trial.judge, numbers, self.needed_counts(numbers))
        return int(bool(total.faults))


@dataclass(frozen=True)
class Run:
    generator: Generator
    driver: Path
    reduces: bool

    def differences(self, batch: Batch, kernels: list[Kernel], tally: Tally) -> Differences:
        with scratch_directory() as directory:
            (directory / batch.source).write_text(batch.translation_unit(kernels))
            try:
                return batch.compare(Builder(directory, batch.source, self.driver, kernels), tally)
            except SidecheckBuildError as error:
                named = [i for i, kernel in enumerate(kernels) if name_of(kernel) in str(error)]
                return {(named or [0])[0]: summarise_error(str(error))}

    def fault_in(self, batch: Batch, kernel: Kernel) -> str | None:
        try:
            return self.differences(batch, [kernel], Tally()).get(0)
        except BuildError:
            return None

    def save_case(self, batch: Batch, kernel: Kernel, fault: str) -> str:
        """Writes the kernel to the current directory, and returns a line about it."""
        fault_in = partial(self.fault_in, batch)
        if self.reduces and fault_in(kernel):
            kernel = reduce_kernel(kernel, lambda lines: bool(fault_in(lines)))
            fault = fault_in(kernel) or fault
        path = Path(name_of(kernel)).with_suffix(Path(batch.source).suffix)
        remarks = "".join(f"// {line}\n" for line in [str(batch), *fault.splitlines()])
        path.write_text(batch.translation_unit([kernel]) + remarks)
        return f"{path}: {batch}: " + " / ".join(line.split("  ")[0] for line in fault.splitlines())

    def judge(self, number: int) -> Tally:
        batch, size = self.generator.batch_numbered(number), self.generator.kernels_per_batch
        kernels = [batch.kernel(seed) for seed in range(number * size, (number + 1) * size)]
        tally = Tally()
        for index, fault in self.differences(batch, kernels, tally).items():
            tally.faults.append(self.save_case(batch, kernels[index], fault))
        return tally

    def rerun(self, case: Path) -> int:
        lines = case.read_text().splitlines()
        kernel = lines[1 : lines.index("}") + 1]
        seed = int("".join(filter(str.isdigit, name_of(kernel))))
        batch = self.generator.batch_numbered(seed // self.generator.kernels_per_batch)
        fault = self.fault_in(batch, kernel)
        print(f"FAIL: {self.save_case(batch, kernel, fault)}" if fault else f"PASS: {case}")
        return int(bool(fault))
