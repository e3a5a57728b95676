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
    # Whether the launcher is the one that --other-launcher names.
    other_launcher: bool = False
    flags: tuple[str, ...] = ()
    # Whether this is the baseline's object code, linked with libasan.
    adds_libasan: bool = False

    def can_build(self, program: Program) -> bool:
        if self.adds_libasan:
            return program.uses_asan
        return not (self.clang and program.language == "Fortran")


OFF = Column("off", "Checks off", checks=False)
PLAIN = Column("plain", "Plain GCC")
EXACT = Column("exact", "Sidecheck exact", sidecheck=("--mode=exact",))
SIDECHECK = Column("sidecheck", "Sidecheck", sidecheck=())
UNTUNED = Column("untuned", "Sidecheck untuned", sidecheck=("--disable=tune",))
OTHER = Column("other", "Other launcher", sidecheck=(), other_launcher=True)
LIBASAN = Column("libasan", "libasan alone", checks=False, adds_libasan=True)
CLANG = Column("clang", "Clang", baseline="clang-off", clang=True)
CLANG_OFF = Column("clang-off", "Clang off", checks=False, clang=True)

SUITE_COLUMNS = {
    column.name: column
    for column in (OFF, PLAIN, EXACT, SIDECHECK, UNTUNED, OTHER, LIBASAN, CLANG, CLANG_OFF)
}
