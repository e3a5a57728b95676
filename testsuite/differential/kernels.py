# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes random loop nests with checks, in the terms of kernel.h.

Nothing here avoids overflow, wild subscripts or endless loops: the driver finds, with an
instrumented build, the inputs for which a kernel has none.
"""

from dataclasses import dataclass
from random import Random

from writer import Writer

USUAL_TYPES = ["int", "long", "unsigned long", "unsigned"]
NARROW_TYPES = ["short", "unsigned short", "signed char", "unsigned char"]
ELEMENT_TYPES = {"a": "int", "b": "int", "x": "int", "c": "long", "d": "unsigned char"}
EXTREMES = ["127", "255", "256", "32767", "65535", "2147483647", "2147483646", "4294967295U"]
PARAMETERS = [f"p{number}" for number in range(6)]
RELATIONS = ["<", "<=", ">", ">=", "==", "!="]


@dataclass(frozen=True)
class Dialect:
    """What the kernels of one translation unit may use."""

    is_cxx: bool = False
    sanitizer: str = ""  # "", "trap", "abort" or "recover"


@dataclass(frozen=True)
class Array:
    name: str
    data: str
    size: str
    low: str | None

    @property
    def slot(self) -> str:
        return self.name.upper()


class KernelWriter(Writer):
    def __init__(self, random: Random, dialect: Dialect) -> None:
        super().__init__(random)
        self.dialect = dialect
        # Tame kernels reach the deeper transformations; wild ones try their conditions.
        self.wildness = random.choice([0.03, 0.1, 0.25, 0.5])
        self.usual_type = random.choice(USUAL_TYPES)
        handlers = ["JUMP", "ASSERT", "ASSERT", "TRAP", "RETURN"] + ["THROW"] * 3 * dialect.is_cxx
        self.handlers = random.sample(handlers, random.choice([1, 1, 1, 2]))
        self.is_indirect = self.chance(0.25)
        self.is_costly = self.chance(0.15)
        self.indices: list[str] = []  # Of the loops around, outermost first.
        self.bounds: list[str] = []
        self.counters: list[str] = []
        self.arrays: dict[str, Array] = {}

    def write(self, name: str) -> list[str]:
        for number, parameter in enumerate(PARAMETERS):
            self.declarations.append(f"{self.integer_type()} {parameter} = parameters[{number}];")
        if self.chance(0.15):
            self.emit(f"if ({self.condition()}) return 1;")
        for _ in range(self.pick([1, 1, 1, 2])):
            self.loop(self.pick([1, 1, 1, 2, 2, 2, 3, 3, 4]))
        return self.function(f"KERNEL({name})")

    # Choices

    def wild(self) -> bool:
        return self.chance(self.wildness)

    def integer_type(self) -> str:
        return self.pick(USUAL_TYPES * 2 + NARROW_TYPES) if self.wild() else self.usual_type

    # Text

    def define(self, prefix: str, value: str, integer_type: str | None = None) -> str:
        name = self.fresh(prefix)
        self.emit(f"{integer_type or self.integer_type()} {name} = {value};")
        return name

    def define_outside(self, prefix: str, value: str) -> str:
        """A variable whose last value is part of the result."""
        name = self.fresh(prefix)
        self.declarations.append(f"{self.integer_type()} {name} = {value};")
        self.results.append(name)
        return name

    # Expressions

    def constant(self) -> str:
        if self.wild() and self.chance(0.2):
            return self.pick(EXTREMES)
        return str(self.pick([1, 1, 1, 2, 2, 3, 4, 7, 8, 16]))

    def invariant(self) -> str:
        return self.pick(PARAMETERS) if self.chance(0.6) else self.constant()

    def variable(self) -> str:
        if self.values and self.chance(0.25):
            return self.pick(self.values)
        if self.counters and self.chance(0.3):
            return self.pick(self.counters)
        if not self.indices:
            return self.pick(PARAMETERS)
        return self.indices[-1] if self.chance(0.6) else self.pick(self.indices)

    def expression(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.25):
            return self.variable()
        inner, other, term = self.expression(depth - 1), self.variable(), self.invariant()
        constant = self.constant()
        if not self.wild():
            return self.pick(
                [
                    f"({inner} + {term})",
                    f"({inner} + {constant})",
                    f"({inner} - 1)",
                    f"({inner} + {other})",
                    f"({term} - {inner})",
                    f"({inner} * {constant})",
                    f"({self.pick(self.indices or PARAMETERS)} * {term} + {inner})",
                ]
            )
        return self.pick(
            [
                f"({inner} - {other})",
                f"({inner} - {term})",
                f"({inner} * {other})",
                f"({inner} * -{constant} + {term})",
                f"({inner} / {term})",
                f"({inner} / {constant})",
                f"({inner} / -{constant})",
                f"({term} / {inner})",
                f"({inner} % {term})",
                f"({inner} % {constant})",
                f"({inner} >> {self.pick(['1', '2', '5', 'p5'])})",
                f"({inner} << {self.pick(['1', '2', '29', 'p5'])})",
                f"({inner} & {self.pick(['1', '7', '15', '12', '255', '-4', term])})",
                f"({inner} | {constant})",
                f"({inner} ^ {constant})",
                f"(~{inner} + {term})",
                f"(-{inner})",
                f"({inner} < 0 ? -{inner} : {inner})",
                f"MIN({inner}, {term})",
                f"MAX({inner}, {self.pick(['0', term, other])})",
                f"({self.comparison()} ? {inner} : {self.pick([term, other])})",
                f"({inner} + {self.comparison()})",
                f"(({self.pick(USUAL_TYPES + NARROW_TYPES)}){inner})",
                f"(({self.pick(USUAL_TYPES + NARROW_TYPES)}){inner})",
            ]
        )

    def comparison(self) -> str:
        right = self.pick([self.invariant(), self.invariant(), self.variable(), "0"])
        return f"({self.expression(self.pick([0, 0, 1]))} {self.pick(RELATIONS)} {right})"

    def condition(self) -> str:
        return self.weighted(
            (6, self.comparison),
            (1, lambda: f"({self.variable()} & 1)"),
            (1, lambda: f"{self.pick(PARAMETERS)}"),
            (1, lambda: f"(sum % 5 == {self.pick('012')})"),
            (2, lambda: f"{self.comparison()} {self.pick(['&&', '||', '&'])} {self.comparison()}"),
        )

    # Arrays

    def array(self, name: str | None = None) -> Array:
        name = name or self.pick("aaabbbcdx")
        if name not in self.arrays:
            self.arrays[name] = self.new_array(name)
        return self.arrays[name]

    def new_array(self, name: str) -> Array:
        element = ELEMENT_TYPES[name]
        data = f"(({element} *){name}->data)"
        usual = {
            "int": f"{name}->size32",
            "long": f"{name}->size",
            "unsigned": f"{name}->unsigned_size32",
            "unsigned long": f"{name}->unsigned_size",
        }
        size = usual[self.usual_type]
        if self.chance(0.25):
            size = f"({self.usual_type})(({element} *){name}->end - {data})"
        if self.wild():
            size = self.pick([*usual.values(), f"{name}->size16", f"(int){name}->size"])
        low = self.pick([f"{name}->low", f"{name}->low32"]) if self.chance(0.15) else None
        if self.chance(0.25):
            self.declarations.append(f"{element} *{name}_data = {data};")
            self.declarations.append(f"__typeof__({size}) {name}_size = {size};")
            data, size = f"{name}_data", f"{name}_size"
        return Array(name, data, size, low)

    def check(self, condition: str, value: str) -> None:
        self.emit(f"CHECK_{self.pick(self.handlers)}({condition}, {self.pick([value, '0'])});")

    def check_range(self, index: str, low: str | None, size: str) -> None:
        if low:
            forms = [
                [f"{index} >= {low}", f"{index} <= {low} + {size} - 1"],
                [f"{index} - {low} >= 0 && {index} - {low} < {size}"],
                [f"(unsigned long){index} - {low} < (unsigned long){size}"],
            ]
        else:
            forms = [
                [f"{index} >= 0 && {index} < {size}"],
                [f"{index} >= 0", f"{index} < {size}"],
                [f"(unsigned long){index} < (unsigned long){size}"],
                [f"{index} < {size}"],
            ]
            if self.wild():
                forms = [
                    [f"({index} < {size}) & ({index} > -1)"],
                    [f"!({index} < 0 || {index} > {size} - 1)"],
                    [f"{index} + 1 <= {size}"],
                    [f"{size} - {index} > 0", f"{index} >= 0"],
                    [f"(unsigned){index} < (unsigned){size}"],
                    [f"{index} != {size}"],
                    [f"{index} == 0 || {index} < {size}"],
                    [f"{size} != 0 && {index} / {size} == 0"],
                ]
        for condition in self.pick(forms):
            self.check(condition, index)

    def element(self, name: str | None = None, subscript: str | None = None) -> str:
        """Emits the checks of one access, and returns the element."""
        array = self.array(name)
        index = self.define("t", subscript or self.subscript())
        by_sanitizer = bool(self.dialect.sanitizer) and not array.low and self.chance(0.7)
        self.emit(f"SUBSCRIPT({array.slot}, {index}, {int(bool(array.low))});")
        if by_sanitizer:
            return self.sanitized_element(array, index)
        if self.chance(0.1):
            self.check(f"{array.name} != 0", index)
        self.check_range(index, array.low, array.size)
        offset = f"{index} - {array.low}" if array.low else index
        return f"AT({array.slot}, {array.data}[{offset}])"

    def sanitized_element(self, array: Array, index: str) -> str:
        # GCC may assume that a subscript of a fixed array is in range even after a report.
        may_be_fixed = self.dialect.sanitizer != "recover"
        length = self.pick(["8", "20", "256"]) if may_be_fixed and self.chance(0.4) else array.size
        pointer, element = self.fresh("w"), ELEMENT_TYPES[array.name]
        self.emit(f"{element} (*{pointer})[{length}] = ({element} (*)[{length}]){array.data};")
        # AT takes the element's address, for which the sanitizer allows one subscript more.
        is_finding = f"(unsigned long){index} >= (unsigned long){length}"
        self.emit(f"VALIDATE({array.slot}, {array.data} + {index}, {is_finding});")
        return f"(*{pointer})[{index}]"

    def row_element(self) -> str:
        outer = self.pick(self.indices[:-1] or self.indices) if self.chance(0.7) else None
        first = self.define("t", outer or self.expression(1))
        self.emit(f"SUBSCRIPT(R, {first}, 0);")
        self.check_range(first, None, "r->unsigned_size")
        row = self.define("row", f"&AT(R, ((struct row *)r->data)[{first}])", "struct row *")
        second = self.define("t", self.subscript())
        self.emit(f"SUBSCRIPT(POOL, {second}, 0);")
        self.check_range(second, None, f"({self.usual_type})({row}->end - {row}->begin)")
        return f"AT(POOL, {row}->begin[{second}])"

    def subscript(self) -> str:
        if self.is_indirect and self.chance(0.5):
            loaded = self.define("v", self.element(self.pick("xxxd"), self.expression(1)))
            return self.pick([loaded, loaded, f"{loaded} + 1", f"{loaded} * 3 + {self.variable()}"])
        return self.expression()

    def any_element(self) -> str:
        return self.row_element() if self.chance(0.1) else self.element()

    # Statements

    def load(self) -> None:
        element = self.any_element()
        if self.chance(0.3):
            self.values.append(self.define("v", element))
            element = self.values[-1]
        self.emit(self.pick([f"sum += {element};", f"sum = sum * 3 + {element};"]))

    def store(self) -> None:
        element = self.any_element()
        value = self.pick([f"= {self.variable()}", "= sum & 7", "+= 1", "-= 1", "= 0", "= 40"])
        # For `+=`, GCC's bounds sanitizer reads the element before it checks the subscript.
        if not element.startswith("AT(") and not value.startswith("="):
            value = f"= {element} {value[0]} 1"
        self.emit(f"{element} {value};")

    def stencil(self) -> None:
        name, centre = self.pick("abc"), self.expression(1)
        for offset in self.random.sample(["- 1", "+ 0", "+ 1", "+ 2"], self.pick([2, 3])):
            self.emit(f"sum += {self.element(name, f'{centre} {offset}')};")

    def nearly_true_check(self) -> None:
        """A check that the loops' own bounds imply, or miss by one."""
        level = self.random.randrange(len(self.indices))
        index, bound = self.indices[level], self.bounds[level]
        other = self.pick([bound, bound, "0", self.pick(self.indices), self.invariant()])
        left = self.pick([index, index, f"{index} + 1", f"{index} - 1", self.expression(1)])
        self.check(f"{left} {self.pick(['<', '<', '<=', '>=', '!='])} {other}", index)

    def division(self) -> None:
        divisor = self.define("t", self.expression(1))
        if not self.dialect.sanitizer:
            self.check(f"{divisor} != 0", divisor)
        self.emit(f"sum += {self.variable()} {self.pick('/%')} {divisor};")

    def count(self) -> None:
        if not self.counters or self.chance(0.2):
            self.counters.append(self.define_outside("k", self.pick(["0", "0", "p4"])))
        counter = self.pick(self.counters)
        if self.chance(0.7):
            self.emit(f"{self.element(None, counter)} = {self.variable()};")
        changes = ["--", " += 2", " += p3", " = 0", " *= 2", f" += {self.variable()}"]
        self.emit(f"{counter}{self.pick(changes) if self.wild() else '++'};")

    def cursor(self) -> None:
        """Steps through an array by a position that is held in memory."""
        view = self.pick("abd")
        position = self.pick(["progress", f"{view}->low", f"{view}->low32"])
        self.emit(f"{self.element(None, position)} = {self.variable()};")
        self.emit(f"{position} += {self.pick(['1', '1', '2', 'p3'])};")

    def ring(self) -> None:
        head, array = self.define_outside("k", self.pick(["0", "p4"])), self.array()
        end = self.pick([array.size, array.size, self.invariant()])
        self.emit(f"sum += {self.element(array.name, head)};")
        self.emit(
            self.pick(
                [
                    f"if (++{head} {self.pick(['==', '>=', '>'])} {end}) {head} = 0;",
                    f"{head} = ({head} + {self.invariant()}) {self.pick('%%&')} ({end});",
                    f"{head} = {head} {self.pick(['==', '<='])} 0 ? {end} - 1 : {head} - 1;",
                    f"{head} = ({head} - 1) / 2;",
                    f"{head} = {self.expression(1)};",
                ]
            )
        )

    def branch(self, depth: int) -> None:
        condition = self.condition()
        if self.chance(0.25):
            condition = f"{self.element()} > {self.invariant()}"
        elif self.chance(0.08):
            condition = self.pick("abc")
        with self.block(f"if ({condition})"):
            self.statement(depth)
        if self.chance(0.3):
            with self.block("else"):
                self.statement(depth)

    def departure(self) -> None:
        condition = f"{self.element()} == p2" if self.chance(0.3) else self.condition()
        self.emit(f"if ({condition}) {self.pick(['break', 'continue', 'return sum'])};")

    def interference(self) -> None:
        """Changes something that an analysis would like to be invariant, or makes a call."""
        view, index = self.pick([*self.arrays, "a"]), self.pick(self.indices)
        line = self.pick(
            [
                f"note({self.variable()});",
                f"progress = {self.variable()};",
                "progress++;",
                f"{view}->{self.pick(['size', 'size32', 'low'])} -= 1;",
                f"{self.pick(PARAMETERS)} {self.pick(['+= 1', '-= 1'])};",
                f"{index} += {self.pick(['1', '-1', 'p3'])};",
            ]
        )
        self.emit(f"if ({self.condition()}) {line}" if self.chance(0.5) else line)

    def costly_check(self) -> None:
        name, value = self.pick("abx"), self.pick(["sum", self.variable()])
        view = f"{name.upper()}, {name}"
        if self.chance(0.5):
            self.emit(f"sum += {self.element()};")
        predicate = self.pick(
            [
                f"is_sorted({view})",
                f"checksum({view}) % 23 != (unsigned long)p5",
                f"scramble({value}) % 61 != (unsigned long)p5",
                f"__builtin_sin({value} & 1023) + __builtin_atan2({self.variable()}, 9) < 2.1",
            ]
        )
        self.emit(f"COSTLY({predicate}{self.pick(['', '', '', f' && {self.comparison()}'])});")

    def caught(self, depth: int) -> None:
        action = self.pick(["note(caught.id);", "sum += caught.value;", "break;", "continue;"])
        with self.block("try", f"catch (const failure &caught) {{ {action} }}"):
            self.statement(depth)

    def statement(self, depth: int) -> None:
        self.weighted(
            (5, self.load),
            (5, self.store),
            (1, self.stencil),
            (2, self.nearly_true_check),
            (0.5, self.division),
            (1.5, self.count),
            (1, self.ring),
            (0.7, self.cursor),
            (3, lambda: self.branch(depth)),
            (1, self.departure),
            (5 * self.wildness, self.interference),
            (6 * self.is_costly, self.costly_check),
            (1.5 * ("THROW" in self.handlers), lambda: self.caught(depth)),
            (0.5 * (depth > 0), lambda: self.loop(depth)),
        )

    # Loops

    def limit(self) -> str:
        outer = self.pick(self.indices or PARAMETERS)
        return self.weighted(
            (5, lambda: self.pick(PARAMETERS[:3])),
            (3, lambda: self.array().size + self.pick(["", "", " - 1"])),
            (1, self.constant),
            (1.5, lambda: self.pick([outer, f"{outer} + 1", f"p0 - {outer}"])),
            (1, lambda: f"MIN({outer} + {self.constant()}, p0)"),
            (1 + 6 * self.wildness, self.expression),
            (0.5 + self.is_indirect, lambda: self.define("n", self.element("x", f"{outer} + 1"))),
        )

    def origin(self) -> str:
        outer = self.pick(self.indices or PARAMETERS)
        return self.weighted(
            (7, lambda: self.pick("0001")),
            (1.5, lambda: self.pick(PARAMETERS)),
            (1.5, lambda: self.pick([outer, f"{outer} + 1", f"MAX({outer} - 2, 0)"])),
            (5 * self.wildness, self.expression),
        )

    def loop(self, depth: int) -> None:
        low, high = self.origin(), f"({self.limit()})"
        if self.chance(0.08):
            self.pointer_loop(low, high, depth)
            return
        if self.chance(0.08):
            self.search_loop(low, high, depth)
            return
        is_live_out = self.chance(0.2)
        index = self.define_outside("i", "0") if is_live_out else self.fresh("i")
        declared = index if is_live_out else f"{self.integer_type()} {index}"
        step = self.pick(["2", "3", "4", "p3", "p3"]) if self.chance(0.25) else "1"
        start, test, advance = self.weighted(
            (10, lambda: (low, f"{index} < {high}", f"{index} += {step}")),
            (2, lambda: (low, f"{index} <= {high}", f"{index} += {step}")),
            (2, lambda: (low, f"{index} != {high}", f"{index} += {step}")),
            (1, lambda: (low, f"{index} + {step} <= {high}", f"{index} += {step}")),
            (1, lambda: (low, f"{index} < {high} && {index} < p1", f"{index}++")),
            (1.5, lambda: (f"{high} - 1", f"{index} >= {low}", f"{index} -= {step}")),
            (1.5, lambda: (high, f"{index} {self.pick(['>', '!='])} {low}", f"{index} -= {step}")),
            (1, lambda: (high, f"{index}-- > {low}", "(void)0")),
            (0.3, lambda: ("1", f"{index} < {high}", f"{index} *= 2")),
            (0.3, lambda: (high, f"{index} > 0", f"{index} >>= 1")),
            (0.3, lambda: (low, f"{index} * {index} < {high}", f"{index}++")),
        )
        if self.chance(0.12):
            second = self.define_outside("k", self.pick(["0", "p1"]))
            self.counters.append(second)
            advance += f", {second} {self.pick(['+= 1', '-= 1', '+= p3', f'+= {index}'])}"
        if self.chance(0.12):
            self.emit(f"{declared} = {start};")
            opening, closing = "do", f"while ({advance}, {test});"
        else:
            opening, closing = f"for ({declared} = {start}; {test}; {advance})", ""
        with self.block(opening, closing):
            self.emit("FUEL;")
            self.body(index, high, depth)

    def search_loop(self, low: str, high: str, depth: int) -> None:
        first, last = self.define("low", low), self.define("high", high)
        with self.block(f"while ({first} {self.pick(['<', '<', '<=', '!='])} {last})"):
            self.emit("FUEL;")
            rounding = self.pick(["", "", " + 1"])
            halves = [
                f"{first} + ({last} - {first}{rounding}) / 2",
                f"({first} + {last}{rounding}) {self.pick(['/ 2', '>> 1'])}",
            ]
            middle = self.define("i", self.pick(halves))
            self.emit(f"sum += {self.element(None, middle)};")
            self.body(middle, high, depth)
            up, down = (self.pick([" + 1", "", " - 1", " + p3"]) for _ in range(2))
            if not self.wild():
                up, down = " + 1", self.pick(["", " - 1"])
            condition = self.pick(["sum & 1", self.condition()])
            self.emit(f"if ({condition}) {first} = {middle}{up}; else {last} = {middle}{down};")

    def pointer_loop(self, low: str, high: str, depth: int) -> None:
        array, pointer = self.array(), self.fresh("q")
        element = ELEMENT_TYPES[array.name]
        first = self.define("first", f"{array.data} + {low}", f"{element} *")
        last = self.define("last", f"{array.data} + {high}", f"{element} *")
        header = self.pick(
            [
                f"{first}; {pointer} != {last}; {pointer}++",
                f"{first}; {pointer} < {last}; {pointer} += {self.pick('123')}",
                f"{last}; {pointer}-- > {first};",
            ]
        )
        with self.block(f"for ({element} *{pointer} = {header})"):
            self.emit("FUEL;")
            index = self.define("i", f"{pointer} - {array.data}")
            self.emit(f"SUBSCRIPT({array.slot}, {index}, 0);")
            end = self.pick([f"{array.data} + {array.size}", f"({element} *){array.name}->end"])
            self.check(f"{pointer} >= {array.data} && {pointer} < {end}", index)
            self.emit(f"sum += AT({array.slot}, *{pointer}){self.pick(['', '++'])};")
            self.body(index, high, depth)

    def body(self, index: str, bound: str, depth: int) -> None:
        self.indices.append(index)
        self.bounds.append(bound)
        is_innermost = depth == 1
        for _ in range(self.pick([1, 1, 2, 2, 3] if is_innermost else [0, 0, 1])):
            self.statement(depth - 1)
        if not is_innermost:
            self.loop(depth - 1)
            if self.chance(0.3):
                self.statement(0)
        self.indices.pop()
        self.bounds.pop()


def write_kernel(seed: int, dialect: Dialect) -> list[str]:
    return KernelWriter(Random(seed), dialect).write(f"kernel{seed}")
