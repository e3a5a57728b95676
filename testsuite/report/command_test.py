# SPDX-License-Identifier: GPL-3.0-or-later
"""`sidecheck report` on made-up rows."""

import os
import re
from pathlib import Path

from support import SIDECHECK, report, row, run, run_tests, total, write, write_rows


def test_table():
    write("a.c", "")
    placed = [row(line=n, placement="hoisted", kind="bounds") for n in range(3)]
    write_rows("out/a.jsonl", [*placed, row(line=7)])
    result = report()
    table = [line.split() for line in result.stdout.splitlines()]
    assert result.stdout.startswith("4 checks in 1 compilation: 3 moved (75%)")
    assert table[2] == ["placement", "bounds", "assert", "total", "share"]
    assert table[4] == ["hoisted", "3", "0", "3", "75%"]
    assert table[7] == ["main", "0", "1", "1", "25%"]
    assert result.stderr == ""


def test_ranking_and_advice():
    made_up = [
        row(line=1, frequency=100),
        row(line=2, frequency=10, aec=50, reason="it is past the limit"),
        row(line=3, frequency=60, origin_file="/lib/vector.h", origin_line=5),
        row(line=3, frequency=60),
        row(line=4, frequency=1e6, placement="proved"),
        row(line=5, frequency=1e6, calls=0),
    ]
    write_rows("out/a.jsonl", made_up)
    text = report().stdout
    assert re.findall(r"^a\.c:(\d)", text, re.MULTILINE) == ["2", "3", "1", "5"]
    assert "a.c:3: in f: 2 checks from vector.h:5 and elsewhere, about 120 cycles a call" in text
    assert "  reason: it is past the limit\n  advice: Remove --limit" in text


def test_advice_fits_the_circumstances():
    call = "'n' may be written by the call on line 4"
    fence = "'col' comes from memory in each iteration, and its loop holds a call or another fence"
    handler = "its handler may throw, jump or return"
    exits = f"{call}, and its handler runs the program's exit handlers"
    for fields, expected in [
        ({"reason": exits, "cycles": 50}, "terminate handler throws or jumps."),
        ({"reason": exits, "cycles": 2}, "so that GCC sees into the call."),
        ({"reason": "'n' may be written by the store on line 4"}, "__restrict."),
        ({"reason": handler, "kind": "throw", "cycles": 50}, "If nothing catches it, assert."),
        ({"reason": handler, "kind": "contract", "cycles": 50}, "with --handler=exit."),
        ({"reason": handler, "kind": "throw", "cycles": 2}, "can leave that loop."),
        ({"reason": call}, "so that GCC sees into the call."),
        ({"reason": call, "lto": True}, "into a local before the loop."),
        ({"reason": fence}, "run ahead of this one."),
        ({"reason": fence, "mode": "exact"}, "needs --mode=fenced."),
        ({"reason": call, "in_library": True}, "leave it as it is."),
        ({"reason": call, "in_library_loop": True}, "leave it as it is."),
    ]:
        write_rows("out/a.jsonl", [row(**fields)])
        assert report().stdout.endswith(expected + "\n")


def test_a_line_is_one_entry():
    stores = [row(reason=f"'{name}' may be written by the store on line 4") for name in "abc"]
    write_rows("out/a.jsonl", [*stores, row(symbol="g", reason="it is past the limit")])
    text = report().stdout
    assert text.count("a.c:1:") == 1 and "in f: 4 checks" in text
    assert "on line 4 (and 2 more like it)" in text and text.count("advice:") == 2


def test_twins_count_at_their_worst():
    write_rows("out/a.jsonl", [row(placement="proved", symbol="f.isra.0")] * 2)
    write_rows("out/b.jsonl", [row(placement="proved", symbol="f"), row(symbol="f")])
    assert report().stdout.startswith("2 checks in 2 compilations: 1 moved")


def test_clones_in_different_partitions_both_count():
    for n in range(2):
        write_rows(f"out/a-0123456789abcdef.{n}.jsonl", [row(symbol=f"f.constprop.{n}")])
    assert report().stdout.startswith("2 checks in 1 compilation")


def test_later_fields_and_placements_are_accepted():
    write_rows("out/a.jsonl", [row(placement="elsewhere", novelty=[1])])
    assert re.search(r"^elsewhere +1 ", report("--html", "a.html").stdout, re.MULTILINE)


def test_files_as_editors_save_them():
    write_rows("out/a.jsonl", [row(line=1), row(line=2)])
    clean = Path("out/a.jsonl").read_bytes()
    for saved in b"\xef\xbb\xbf" + clean, clean.replace(b"\n", b"\r\n\r\n"), clean.rstrip():
        write("out/a.jsonl", saved)
        assert total() == 2


def test_damaged_file_is_named_and_the_rest_is_reported():
    write_rows("out/good.jsonl", [row(line=9)])
    write_rows("out/bad.jsonl", [row(line=1), row(line=2)])
    whole = Path("out/bad.jsonl").read_bytes()
    for damaged, message in [
        (whole[:-20], "bad.jsonl:2: truncated"),
        (whole.splitlines(keepends=True)[0], "bad.jsonl: truncated: it holds 1 of its 2 rows"),
        (whole.replace(b'"version": 1', b'"version": 2'), "bad.jsonl:1: format version 2"),
        (whole.replace(b'"kind"', b'"sort"'), "bad.jsonl:1: the row has no field 'kind'"),
        (whole.replace(b'"line": 2', b'"line": "2"'), "2: the field 'line' is not a whole number"),
        (whole.decode().encode("utf-16"), "not UTF-8"),
        (whole.replace(b"}\n{", b"},{"), "bad.jsonl:1: not one JSON object"),
        (b"[1]\n", "bad.jsonl:1: not a JSON object"),
        (whole.replace(b"{", b'{"aec": NaN, '), "bad.jsonl:1: truncated, or not JSON"),
    ]:
        write("out/bad.jsonl", damaged)
        result = report(status=1)
        assert message in result.stderr and "Traceback" not in result.stderr, result.stderr
        assert result.stdout.startswith("1 check in")


def test_large_project():
    """Enough files to be read in parallel, one of them long enough to be read in parts."""
    for n in range(40):
        write_rows(f"out/{n}.jsonl", [row(line=n), row(line=n + 1)])
    write_rows("out/long.jsonl", [row(line=n, column=7) for n in range(5000)])
    assert total() == 41 + 5000
    write("out/long.jsonl", Path("out/long.jsonl").read_bytes()[:-20])
    result = report(status=1)
    assert result.stdout.startswith("41 checks in 41 compilations")
    assert "long.jsonl:5000: truncated" in result.stderr


def test_nothing_to_report():
    assert "cannot read the directory 'out'" in report(status=1).stderr
    os.mkdir("out")
    assert "no report files" in report(status=1).stderr
    write("out/a.jsonl", "")
    assert report().stdout.startswith("No checks in 1 compilation")


def test_missing_and_changed_sources():
    write_rows("out/a.jsonl", [row()])
    assert "a.c: the source is missing" in report().stderr
    write("a.c", "")
    os.utime("out/a.jsonl", (1, 1))
    assert "a.c: changed since it was compiled" in report().stderr
    assert total() == 1


def test_a_full_disk_gets_one_line():
    write("a.c", "")
    write_rows("out/a.jsonl", [row()])
    result = run("sh", "-c", 'exec "$0" report out >/dev/full', SIDECHECK, status=1)
    assert result.stderr == "sidecheck report: cannot write the summary: No space left on device\n"


def test_running_out_of_memory_gets_one_line():
    """Whether the file is read by the command itself or by one of its workers."""
    os.mkdir("out")
    with open("out/huge.jsonl", "wb") as file:
        file.truncate(1 << 29)
    for others in 0, 20:
        for n in range(others):
            write_rows(f"out/{n}.jsonl", [row()])
        result = run("sh", "-c", 'ulimit -v 100000; exec "$0" report out', SIDECHECK, status=1)
        assert result.stderr == "sidecheck report: out of memory\n", result.stderr
    os.remove("out/huge.jsonl")


def test_control_characters_are_spelled_out():
    write_rows("out/a.jsonl", [row(file="\x1b[2J\n\0\ud800.c")])
    result = report("--html", "a.html")
    for output in result.stdout, result.stderr:
        assert r"\x1b[2J\n\x00\ud800.c" in output


def test_unwritable_page():
    write_rows("out/a.jsonl", [row()])
    assert "cannot write 'no/a.html': No such" in report("--html", "no/a.html", status=1).stderr


run_tests(globals())
