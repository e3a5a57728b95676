# SPDX-License-Identifier: GPL-3.0-or-later
"""Report files: builds and rebuilds neither lose nor double a row."""

import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import (
    CXX,
    build,
    checked,
    column,
    report,
    report_files,
    rows,
    run,
    run_tests,
    total,
    write,
)

REPORT = "--report=out"
SEVERAL = "".join(checked(f"f{n}").replace("9", str(n)) for n in range(4))


def test_fields():
    write("a.c", "\n" + checked("f"))
    build("--report=out/os=linux,cc=gcc/new", "-c a.c")
    (row,) = rows("out/os=linux,cc=gcc/new")
    assert row.pop("reason") and row.pop("column")
    expected = {"version": 1, "rows": 1, "file": os.path.abspath("a.c"), "line": 2}
    expected |= {"function": "f", "symbol": "f", "mode": "fenced", "kind": "trap"}
    assert row.items() >= {**expected, "placement": "main", "frequency": 1}.items()


def test_calls_come_from_a_profile():
    driver = "int a[9]; int main(void) { for (int i = 0; i < 7; i++) a[i] = f(a, i); }\n"
    write("a.c", checked("f", "__attribute__((noipa))") + driver)
    build(REPORT, "-fprofile-generate a.c -o a")
    assert column("calls") == [None]
    run(*shlex.split(os.environ.get("TARGET_RUNNER", "")), "./a")
    build(REPORT, "-fprofile-use a.c -o a")
    assert column("calls") == [7]


def test_rebuild_replaces_its_rows():
    write("a.c", SEVERAL)
    build(REPORT, "-c a.c -o a.o")
    build("--report=../out", "-c ../a.c -o ../a.o", cwd="out")
    assert len(rows()) == 4
    write("a.c", "int f(void) { return 0; }\n")
    build(REPORT, "-c a.c -o a.o")
    assert rows() == [] and len(os.listdir("out")) == 1


def test_failed_compilation_keeps_the_last_rows():
    write("a.c", checked("f"))
    build(REPORT, "-c a.c")
    build(REPORT, "-c a.c -Dp=+", status=1)
    build(REPORT, "-E a.c")
    build(REPORT, "-fsyntax-only a.c")
    assert len(rows()) == 1 and len(report_files()) == 1


def test_compare_debug_compiles_twice_and_reports_once():
    write("a.c", checked("f"))
    assert len(build(REPORT + " --explain", "-fcompare-debug -c a.c").splitlines()) == 1
    assert len(rows()) == 1


def test_one_source_in_parallel_to_several_objects():
    write("a.c", checked("NAME"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: build(REPORT, f"-DNAME=f{n} -c a.c -o \"it's a.{n}\""), range(6)))
    assert column("function") == [f"f{n}" for n in range(6)]
    assert total() == 6


def test_same_name_in_two_directories():
    for directory in "x", "y":
        write(directory + "/a.c", checked("f", "__attribute__((used)) static"))
    build(REPORT, "-shared -fPIC x/a.c y/a.c -o both.so")
    assert total() == 2


def test_libtool_twins_count_once():
    write("a.c", SEVERAL)
    os.mkdir(".libs")
    build(REPORT, "-c a.c -fPIC -DPIC -o .libs/a.o")
    build(REPORT, "-c a.c -o a.o")
    assert len(rows()) == 8 and total() == 4


def test_inline_function_of_many_units_counts_once():
    write("shared.h", checked("at", "inline"))
    for name in "ab":
        write(name + ".cc", f'#include "shared.h"\nauto {name} = at;\n')
    build(REPORT, "-c a.cc b.cc", CXX)
    assert len(rows()) == 2 and total() == 1


def test_partitions_change_in_number():
    write("a.c", SEVERAL)
    build(REPORT, "-flto -fPIC -c a.c")
    counts = []
    for partition in "max", "one", "max", "none":
        build("", f"-flto=2 -flto-partition={partition} -shared a.o -o a.so")
        assert column("function") == ["f0", "f1", "f2", "f3"]
        counts.append(len(report_files()))
    assert counts[0] > counts[1] == counts[3] == 2
    build("", "-flto -shared a.o -o a.so.1")
    build("", "-flto -shared a.o -o a.so")
    assert len(rows()) == 8 and total() == 4


def test_leaving_lto_behind():
    write("a.c", SEVERAL)
    build(REPORT, "-flto -shared -fPIC a.c -o a.so")
    for file in report_files():
        os.utime(file, (1, 1))
    write("a.c", "\n" * 9 + checked("f"))
    build(REPORT, "-shared -fPIC a.c -o a.so")
    assert total() == 1
    assert "a.c: rows from before its last change are left out" in report().stderr


def test_a_copied_directory_reads_like_the_original():
    write("a.c", checked("f"))
    os.utime("a.c", (1, 1))
    build(REPORT, "-c a.c -o old.o")
    write("a.c", "\n" + checked("f"))
    build(REPORT, "-c a.c -o new.o")
    for file in report_files():
        os.utime(file)
    assert total() == 1 and "a.c:2:" in report().stdout
    assert "a.c: rows from before its last change are left out" in report().stderr
    # Without the source, the version that was compiled last still wins.
    os.remove("a.c")
    assert total() == 1 and "a.c:2:" in report().stdout


def test_a_source_that_is_only_touched_has_not_changed():
    write("a.c", checked("f"))
    build(REPORT, "-c a.c")
    os.utime(report_files()[0], (1, 1))
    assert report().stderr == ""


def test_a_file_cut_to_nothing_is_not_taken_for_no_checks():
    write("a.c", checked("f"))
    build(REPORT, "-c a.c")
    write(report_files()[0], "")
    result = report(status=1)
    assert result.stdout == "" and "truncated: it has lost all its rows" in result.stderr


def test_a_source_whose_path_is_not_utf8_is_found():
    for name in b"Jos\xe9/a.c", b"Jos\xe8/a.c":
        write(os.fsdecode(name), checked("f"))
        build(REPORT, f"-c {shlex.quote(os.fsdecode(name))}")
    assert report("--html", "page.html").stderr == "" and total() == 2
    assert Path("page.html").read_text(encoding="utf-8").count("<code> int f(") == 2
    assert r"Jos\xe9/a.c:1" in report().stdout


def test_a_handler_that_matches_nothing_is_named():
    write("a.c", "void die(void); void f(int i) { if (i) die(); }")
    write("b.c", "int b;")
    build(REPORT + " --handler=die,dei", "-c a.c b.c")
    (warning,) = report().stderr.splitlines()
    assert "--handler=dei matched no function" in warning
    build(REPORT + " --handler=dei", "-c a.c b.c")
    assert total() == 0 and "--handler=dei matched no function" in report().stderr
    build(REPORT, "-c a.c b.c")
    assert report().stderr == ""


def test_configure_probes_leave_nothing():
    for source in "conftest.c", "CMakeFiles/CMakeScratch/T/src.c", "meson-private/t/testfile.c":
        write(source, checked("f"))
        build(REPORT, f"-c {source} -o {source}.o")
    assert report_files() == []


def test_odd_names():
    names = [b'q"uo\\te\n\x01.c', b"latin\xe9.c", "ü 日本.c".encode(), b"n" * 253 + b".c"]
    for name in names:
        write(os.fsdecode(name), checked("größe"))
        build(REPORT, f"-c {shlex.quote(os.fsdecode(name))} -o a.o")
    expected = sorted(os.path.abspath(name.decode(errors="replace")) for name in names)
    assert column("file") == expected
    assert set(column("function")) == {"größe"}
    assert total() == 4


def test_unwritable_directory():
    write("a.c", checked("f"))
    write("out", "a file")
    (message,) = build(REPORT, "-c a.c", status=1).splitlines()
    assert "cannot write a report into 'out': Not a directory" in message


run_tests(globals())
