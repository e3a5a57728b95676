# SPDX-License-Identifier: GPL-3.0-or-later
"""What the generators of kernels share: random choices, and the text of one C function.

Each statement is one line and each block opens and closes on lines of its own, which is all that
the reducer knows about them.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import TypeVar

T = TypeVar("T")

Kernel = list[str]


def name_of(kernel: Kernel) -> str:
    return kernel[0].removeprefix("KERNEL(").partition(")")[0].partition(",")[0]


class Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.declarations: list[str] = []
        self.lines: list[str] = []
        self.indent = 1
        self.names = 0
        self.values: list[str] = []  # The variables in scope, other than indices.
        self.results = ["sum"]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return self.random.choice(options)

    def weighted(self, *options: tuple[float, Callable[[], T]]) -> T:
        return self.random.choices(options, [weight for weight, _ in options])[0][1]()

    def emit(self, line: str) -> None:
        self.lines.append("  " * self.indent + line)

    @contextmanager
    def block(self, opening: str, closing: str = "") -> Iterator[None]:
        self.emit(f"{opening} {{")
        self.indent += 1
        in_scope = len(self.values)
        yield
        del self.values[in_scope:]
        self.indent -= 1
        self.emit(f"}} {closing}".rstrip())

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def function(self, heading: str) -> Kernel:
        result = " + ".join(f"(unsigned long){variable}" for variable in self.results)
        return [
            f"{heading} {{",
            "  unsigned long sum = 0;",
            *(f"  {line}" for line in self.declarations),
            *self.lines,
            f"  return {result};",
            "}",
        ]
