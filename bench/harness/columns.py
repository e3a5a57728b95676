# SPDX-License-Identifier: GPL-3.0-or-later
"""The ways in which a program is built."""

from dataclasses import dataclass

from .programs import Program


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    # The column that this one's times are divided by.
    baseline: str = "off"
    checks: bool = True
    clang: bool = False
    # The launcher's options; None builds without Sidecheck.
    sidecheck: tuple[str, ...] | None = None
    flags: tuple[str, ...] = ()

    def can_build(self, program: Program) -> bool:
        return not (self.clang and program.language == "Fortran")


OFF = Column("off", "Checks off", checks=False)
PLAIN = Column("plain", "Plain GCC")
EXACT = Column("exact", "Sidecheck exact", sidecheck=("--mode=exact",))
SIDECHECK = Column("sidecheck", "Sidecheck", sidecheck=())
CLANG = Column("clang", "Clang", baseline="clang-off", clang=True)
CLANG_OFF = Column("clang-off", "Clang off", checks=False, clang=True)

SUITE_COLUMNS = {column.name: column for column in (OFF, PLAIN, EXACT, SIDECHECK, CLANG, CLANG_OFF)}
