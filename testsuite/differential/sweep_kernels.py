# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes random loops that compute with the data in arrays, in the terms of sweep.h.

Every subscript is in range, and any other undefined behaviour is of a kind that the dialect checks.
So the plain build is an oracle on whatever data the driver plants.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from writer import Kernel, Writer

ELEMENT_TYPES = ["int"] * 5 + ["long"] * 3 + ["short", "short", "signed char", "unsigned char"]
ELEMENT_TYPES += ["unsigned char", "unsigned short", "unsigned", "unsigned long"]
INDEX_TYPES = ["int", "int", "int", "long", "unsigned", "unsigned long"]
CONSTANTS = ["1", "2", "3", "3", "5", "7", "10", "16", "100", "255", "-1", "-3", "1000", "65536"]


@dataclass(frozen=True)
class Dialect:
    """What the sweeps of one translation unit may use."""

    is_cxx: bool
    # Whether a bad shift, divisor, pointer or conversion ends the run. If not, there must be none.
    stops_at_undefined: bool
    # Whether such a one is at least reported, which is enough for those that then do no harm.
    reports_undefined: bool
    is_fortified: bool


class SweepWriter(Writer):
    def __init__(self, random: Random, dialect: Dialect) -> None:
        super().__init__(random)
        self.dialect = dialect
        same = self.pick(ELEMENT_TYPES)
        self.types = [same if self.chance(0.6) else self.pick(ELEMENT_TYPES) for _ in range(3)]
        self.usual_type = "long" if "long" in same else self.pick(["int", "int", "int", "long"])
        self.handler = self.pick(
            ["JUMP", "TRAP", "REPORT", "RETURN"] + ["THROW"] * 3 * dialect.is_cxx
        )
        # One check that no guard can speak for keeps the whole loop as it is, so most have none.
        self.oddity = self.pick([0, 0, 0.05, 0.3])
        self.index = ""
        self.neighbours: list[str] = []  # The subscripts that are in range.

    def write(self, name: str) -> Kernel:
        for number in range(4):
            self.declarations.append(f"{self.usual_type} p{number} = parameters[{number}];")
        for _ in range(self.pick([1, 1, 1, 2])):
            with self.loop():
                for _ in range(self.pick([1, 1, 2, 2, 3])):
                    self.statement()
        qualifier = self.pick(["", "__restrict"])
        return self.function(f"KERNEL({name}, {', '.join(self.types)}, {qualifier})")

    def define(self, value: str, value_type: str | None = None) -> str:
        name = self.fresh("v")
        self.emit(f"{value_type or self.arithmetic_type()} {name} = {value};")
        return name

    def accumulator(self) -> str:
        name = self.fresh("total")
        self.declarations.append(f"{self.arithmetic_type()} {name} = {self.pick(['0', 'p0'])};")
        self.results.append(name)
        return name

    def arithmetic_type(self) -> str:
        return self.pick(ELEMENT_TYPES) if self.chance(0.15) else self.usual_type

    def fail_unless(self, condition: str) -> None:
        self.emit(f"if (!({condition})) FAIL_{self.handler};")

    # Expressions. Each operation has a line of its own, so that a report names it.

    def element(self) -> str:
        array = self.pick(["a", "a", "a", "b", "b", "out"] if self.chance(0.3) else "aab")
        return f"{array}[{self.pick(self.neighbours)}]"

    def leaf(self) -> str:
        return self.weighted(
            (10, self.element),
            (1.5, lambda: f"({self.usual_type}){self.index}"),
            (2 * bool(self.values), lambda: self.pick(self.values)),
            (0.5, lambda: f"b[{self.element()} & 255]"),
        )

    def factor(self) -> str:
        return self.weighted(
            (3, lambda: self.pick(CONSTANTS)), (2, lambda: f"p{self.pick('123')}"), (3, self.leaf)
        )

    def value(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.15):
            return self.leaf()
        inner = self.value(depth - 1)
        operation = self.weighted(
            (5, lambda: f"{inner} + {self.value(depth - 1)}"),
            (2, lambda: f"{inner} + {self.factor()}"),
            (3, lambda: f"{inner} - {self.value(depth - 1)}"),
            (5, lambda: f"{inner} * {self.factor()}"),
            (1, lambda: f"({self.arithmetic_type()}){inner} * {self.factor()}"),
            (1, lambda: f"-{inner}"),
            (1, lambda: f"__builtin_{self.pick(['abs', 'labs'])}({inner})"),
            (1, lambda: f"{self.pick(['MIN', 'MAX'])}({inner}, {self.factor()})"),
            (0.5, lambda: f"{inner} {self.pick('&|^')} {self.factor()}"),
            (0.5, lambda: f"{self.element()} > p1 ? {inner} : {self.factor()}"),
            (1.5, lambda: self.shift(inner)),
            (1, lambda: self.division(inner)),
            (1.5, lambda: self.checked_builtin(inner)),
            (3 * self.oddity * self.dialect.stops_at_undefined, lambda: self.oddment(inner)),
        )
        return self.define(operation)

    def shift(self, inner: str) -> str:
        amount = self.pick(["1", "3", "8", f"({self.factor()} & 31)"])
        if self.dialect.stops_at_undefined and self.chance(0.4):
            amount = self.pick(["p2", self.leaf()])
        return f"{inner} {self.pick(['<<', '<<', '>>'])} {amount}"

    def division(self, inner: str) -> str:
        divisor = self.pick(["3", "8", "-5", f"(({self.leaf()} & 63) | 1)"])
        if self.dialect.stops_at_undefined and self.chance(0.6):
            divisor = self.pick(["p2", self.leaf()])
        return f"{inner} {self.pick('/%')} {divisor}"

    def oddment(self, inner: str) -> str:
        return self.pick(
            [
                f"(int)({inner} * 1.5)",
                f"__builtin_ctz({inner})",
                f"*(const bool *)&cursor->bytes[{self.index} & 1] + {inner}",
                f"(*(const {self.types[1]} (*)[TABLE_LENGTH])b)[{inner}]",
            ]
        )

    def checked_builtin(self, inner: str, result: str | None = None) -> str:
        operation = self.pick(["add", "add", "sub"] + ["mul"] * 2 * (result is None))
        other = result or self.factor()
        result = result or self.define("0")
        self.fail_unless(f"!__builtin_{operation}_overflow({other}, {inner}, &{result})")
        return result

    # Statements

    def store(self) -> None:
        value = self.value()
        self.emit(f"out[{self.pick(self.neighbours)}] {self.pick(['=', '=', '+=', '-='])} {value};")

    def accumulate(self) -> None:
        value = self.value(self.pick([0, 1, 2]))
        total = "cursor->total" if self.chance(0.1) else self.accumulator()
        self.weighted(
            (8, lambda: self.emit(f"{total} {self.pick(['+=', '+=', '-='])} {value};")),
            (1, lambda: self.emit(f"{total} = MAX({total}, {value});")),
            (0.5, lambda: self.emit(f"{total} = {total} {self.pick(['* 3', '/ 2'])} + {value};")),
            (0.5, lambda: self.emit(f"{total} += {self.element()} > p1;")),
            (2, lambda: self.values.append(self.checked_builtin(value, total))),
        )
        if self.chance(0.2):
            self.values.append(total)

    def dot_product(self) -> None:
        """A short inner loop, as in a filter."""
        total, tap = self.define("0"), self.fresh("k")
        with self.block(
            f"for (int {tap} = 0; {tap} < {self.pick(['3', '8', '(p3 & 15)'])}; {tap}++)"
        ):
            self.emit(f"{total} += {self.element()} * b[{tap}];")
        self.emit(f"out[{self.index}] = {total} >> 2;")

    def branch(self) -> None:
        condition = self.pick([f"{self.element()} > p1", f"{self.index} & 1", "p2 > 3"])
        with self.block(f"if ({condition})"):
            self.statement()

    def departure(self) -> None:
        self.emit(f"if ({self.element()} == p3) {self.pick(['break', 'continue', 'return sum'])};")

    def range_check(self) -> None:
        value = self.value(1)
        self.fail_unless(self.pick([f"{value} < 1000", f"{value} >= -40", f"{self.index} != p1"]))

    def pointer_arithmetic(self) -> None:
        base = f"(const {self.pick(['char', 'int', 'long'])} *)(parameters[1] * 8UL)"
        self.emit(f"sum += (unsigned long)({base} {self.pick('+-')} {self.value(1)});")

    def use_cursor(self) -> None:
        step = self.pick(["1", "1", "2", "4"])
        condition, byte, advance = self.pick(
            [
                ("cursor->position < cursor->size", "cursor->bytes[cursor->position]", "position"),
                (f"cursor->end - cursor->at >= {step}", "*cursor->at", "at"),
                ("cursor->at < cursor->end", "*cursor->at", "at"),
            ]
        )
        self.fail_unless(condition)
        self.emit(self.pick([f"sum = sum * 3 + {byte};", f"{byte} = {self.element()};"]))
        self.emit(f"cursor->{advance} += {step};")

    def fortified_copy(self) -> None:
        room, size = self.fresh("room"), self.pick(["cursor->size", "cursor->size", "4000"])
        self.declarations.append(f"char *{room} = (char *)take_room({size});")
        length = self.pick(["sizeof *a", "sizeof *a", "4", "(p2 & 15)", f"({self.element()} & 7)"])
        offset = f"(long){self.index} * {self.pick(['sizeof *a', '4', '(p2 & 15)'])}"
        if self.chance(0.3):
            offset = self.fresh("used")
            self.declarations.append(f"unsigned long {offset} = 0;")
        source = f"&a[{self.index}]" if length == "sizeof *a" else "b"
        call = self.pick(["memcpy", "memcpy", "memmove", "memset"])
        self.emit(f"{call}({room} + {offset}, {'7' if call == 'memset' else source}, {length});")
        if offset.startswith("used"):
            self.emit(f"{offset} += {length};")

    def statement(self) -> None:
        self.weighted(
            (6, self.store),
            (6, self.accumulate),
            (0.7, self.dot_product),
            (1, self.branch),
            (0.7, self.departure),
            (0.7, self.range_check),
            (0.8 * self.dialect.reports_undefined, self.pointer_arithmetic),
            (1.5, self.use_cursor),
            (8 * self.dialect.is_fortified, self.fortified_copy),
        )

    # Loops

    @contextmanager
    def loop(self) -> Iterator[None]:
        with self.weighted((6, self.line), (2.5, self.grid), (1, self.repetition)):
            yield

    @contextmanager
    def line(self) -> Iterator[None]:
        index, index_type = self.fresh("i"), self.pick(INDEX_TYPES)
        n, step = f"({index_type})n", self.pick(["1"] * 5 + ["2", "3"])
        header, offsets = self.pick(
            [(f"0; {index} < {n}; {index} += {step}", [""])] * 5
            + [(f"1; {index} + 1 < {n}; {index} += {step}", ["", " - 1", " + 1"])] * 2
            + [(f"0; {index} != {n}; {index}++", [""]), (f"{n}; {index}-- > 0;", [""])]
            + [(f"{n}; {index} > 0; {index}--", [" - 1"])]
        )
        self.neighbours = [index + offset for offset in offsets]
        self.index = f"({self.neighbours[0]})"
        if self.chance(0.1):
            pointer = f"for (const {self.types[0]} *{index} = a; {index} != a + n; {index}++)"
            self.neighbours, self.index = [f"{index} - a"], f"({index} - a)"
            with self.block(pointer):
                self.values.append(self.define(f"*{index}"))
                yield
            return
        with self.block(f"for ({index_type} {index} = {header})"):
            yield

    @contextmanager
    def grid(self) -> Iterator[None]:
        y, x, index_type = self.fresh("y"), self.fresh("x"), self.pick(INDEX_TYPES)
        rows, columns = self.define("n / width", index_type), self.define("width", index_type)
        first = self.pick("001")
        with (
            self.block(f"for ({index_type} {y} = {first}; {y} < {rows}; {y}++)"),
            self.block(f"for ({index_type} {x} = {first}; {x} < {columns}; {x}++)"),
        ):
            centre = f"{y} * {columns} + {x}"
            self.neighbours = [centre, self.pick([centre, centre, x, y, f"{x} * {rows} + {y}"])]
            self.neighbours += [f"{centre} - 1", f"({y} - 1) * {columns} + {x}"] * int(first)
            self.index = f"({centre})"
            yield

    @contextmanager
    def repetition(self) -> Iterator[None]:
        count = self.fresh("round")
        with self.block(f"for (int {count} = 0; {count} < (p3 & 3); {count}++)"), self.line():
            yield


def write_sweep(seed: int, dialect: Dialect) -> Kernel:
    return SweepWriter(Random(seed), dialect).write(f"sweep{seed}")
