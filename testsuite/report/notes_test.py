# SPDX-License-Identifier: GPL-3.0-or-later
"""The notes of `explain`, and the line at which a check is listed."""

import os
import re
import shlex
import tempfile
from pathlib import Path

from support import CXX, FC, build, checked, column, rows, run_tests, write

IS_X86 = os.environ["GCC_MACHINE"].startswith("x86_64")
USER = '#include "{}"\n\nint use(int *p, int i) {{\n  return at(p, i);\n}}\n'


def places(notes):
    return re.findall(r"^(\S+?:\d+):\d+: note: ", notes, re.MULTILINE)


def test_quiet_unless_asked():
    write("a.c", checked("f"))
    assert build("--report=out", "-c a.c") == ""


def test_source_order_and_one_note_for_a_line():
    source = """int callee(int *, int);
        int caller(int *p, int i) { if (*p) __builtin_trap(); if (callee(p, i)) __builtin_trap(); }
    """
    write("a.c", source + checked("callee", "__attribute__((noinline))"))
    notes = build("--explain --limit=0", "-w -c a.c")
    assert places(notes) == ["a.c:2", "a.c:3"]
    first, second = notes.splitlines()
    assert first.endswith("note: 2 checks stay on the main thread: each is past the limit")
    assert second.endswith("note: check stays on the main thread: it is past the limit")


def test_filters():
    loop = "void loop(int *p, int n) { for (int i = 0; i < n; i++) p[i] = at(p, i); }\n"
    write("own.h", checked("in_header"))
    write("a.c", '#include "own.h"\n' + checked("at", "static inline") + loop + checked("main"))
    hoisted, in_main, in_header = "a.c:2", "a.c:4", "own.h:1"
    for options, expected in [
        ("--explain=main", [in_main, in_header]),
        ("--explain=proved,hoisted", [hoisted]),
        ("--explain=main()", [in_main]),
        ("--explain=at", [hoisted]),
        ("--explain=loop,own.h", [hoisted, in_header]),
        ("--explain=main --explain=./a.c", [in_main]),
        ("--explain=wn.h", []),
        ("--explain=own.h --explain", [hoisted, in_main, in_header]),
    ]:
        assert places(build(options, "-w -c a.c")) == expected, options


def test_regions_and_clones_have_the_users_name():
    write(
        "a.cc",
        """namespace n { struct Grid { int *p; void fill(int); Grid(int); }; }
        void n::Grid::fill(int k) {
        #pragma omp parallel
        #pragma omp task
          if (p[k]) __builtin_trap();
        }
        n::Grid::Grid(int k) { if (k) __builtin_trap(); }
        [[gnu::noinline]] static int read(int *p, int k, int) {
          if (p[k]) __builtin_trap();
          return *p;
        }
        int use(int *p) { return read(p, 3, 4); }
        [[gnu::target_clones("default", "avx2")]] void both(int k) { if (k) __builtin_trap(); }
        """.replace("[[gnu::target_clones", "[[gnu::target_clones" if IS_X86 else "[[ignored"),
    )
    write(
        "a.f90",
        "module m\ncontains\nsubroutine s(a, i)\nreal :: a(9)\n"
        "!$omp parallel\na(i) = 0\n!$omp end parallel\nend\nend\n",
    )
    for more in "-c", "-flto -shared -fPIC":
        build(f"--report={len(more)}", f"-w -fopenmp {more} a.cc -o cc.out", CXX)
        build(f"--report={len(more)}", f"-fopenmp -fcheck=bounds {more} a.f90 -o f.out", FC)
        names = set(column("function", directory=str(len(more))))
        # A link no longer knows the classes.
        members = {"Grid::fill", "Grid::Grid"} if more == "-c" else {"fill", "(constructor)"}
        assert names == {*members, "read", "both", "s"}, names


def test_says_once_that_it_does_nothing():
    write("a.c", checked("f") + checked("g") + "int main(void) {}\n")
    for level in "-O0", "-Og":
        for more in "-c", "-flto":
            (note,) = build("--explain", f"{level} {more} a.c").splitlines()
            assert f"does nothing at '{level}'" in note
    assert build("--explain", "-O0 -E a.c") == ""


def test_dump_has_the_verdicts():
    write("a.c", checked("f"))
    build("", "-c a.c -fdump-tree-sidecheck=dump")
    assert re.search(r"a\.c:1:\d+: trap check stays .*\(frequency 1\b", Path("dump").read_text())


def test_note_in_a_system_header():
    write("system/lib.h", checked("at"))
    write("a.c", "#include <lib.h>\n")
    assert places(build("--explain --report=out", "-isystem system -c a.c")) == ["system/lib.h:1"]
    assert column("in_library") == [True]


def test_library_check_is_listed_at_the_users_line():
    os.makedirs("project/.git")
    for header, flag in [
        ("elsewhere/lib.h", "-I"),
        ("project/system/lib.h", "-isystem"),
        ("project/third_party/lib/lib.h", "-I"),
    ]:
        write(header, checked("at", "static inline"))
        write("project/src/a.c", USER.format("lib.h"))
        for more in "-c", "-g -flto -shared -fPIC":
            arguments = f"{more} {flag} {os.path.dirname(header)} project/src/a.c"
            assert places(build("--explain --report=out", arguments)) == ["project/src/a.c:4"]
            (row,) = rows()
            assert (row["line"], row["function"]) == (4, "use") and "in_library" not in row
            assert (row["origin_line"], row["origin_function"]) == (1, "at")
            assert row["origin_file"] == os.path.abspath(header)
            os.rename("out", f"out{len(os.listdir())}")


def test_own_header_keeps_its_checks():
    # Away from the build directory, which may be within a checkout.
    with tempfile.TemporaryDirectory() as outside:
        project = Path(outside).resolve() / "eigen"
        write(project / "include/own.h", checked("at", "static inline"))
        write(project / "src/a.c", USER.format("own.h"))
        build("--report=out", shlex.join([f"-I{project}/include", "-c", f"{project}/src/a.c"]))
    assert column("file", "function", "symbol", "origin_file") == [
        (f"{project}/include/own.h", "at", "use", None)
    ]


def test_macro_is_listed_where_it_is_used():
    write("a.c", "#include <assert.h>\n#define MINE(x) assert(x)\nvoid f(int i) {\n  MINE(i);\n}\n")
    notes = build("--explain", "-c a.c")
    assert places(notes) == ["a.c:4"] and len(notes.splitlines()) == 1


def test_standard_library():
    write("a.cc", "#include <array>\nint f(std::array<int, 4> &a, int i) {\n  return a[i];\n}\n")
    collect_often = "--param ggc-min-expand=0 --param ggc-min-heapsize=0 -fno-checking"
    notes = build("--explain --report=out", f"-D_GLIBCXX_ASSERTIONS {collect_often} -c a.cc", CXX)
    assert places(notes) == ["a.cc:3"]
    assert column("line", "function", "origin_function") == [(3, "f", "array::operator[]")]


def test_lambda_is_named_after_its_function():
    write("a.cc", "void f(int i) { [](int n) { if (n) __builtin_trap(); }(i); }\n")
    build("--report=out", "-c a.cc", CXX)
    assert column("function") == ["f::(lambda)"]


def test_fortran():
    write("a.f90", "subroutine s(a, i)\n  real :: a(9)\n  a(i) = 0\nend\n")
    notes = build("--explain --report=out", "-fcheck=bounds -c a.f90", FC)
    assert set(places(notes)) == {"a.f90:3"}
    assert set(column("line", "function", "kind")) == {(3, "s", "bounds")}


run_tests(globals())
