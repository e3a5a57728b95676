# SPDX-License-Identifier: GPL-3.0-or-later
"""Programs built with --count, and what `sidecheck report` makes of their counts."""

import os
import re
import shlex
import shutil
import struct
from pathlib import Path

from support import CC, CXX, FC, build, column, report, rows, run, run_tests, write

COUNT = "--report=out --count"
RUNNER = shlex.split(os.environ.get("TARGET_RUNNER", ""))

PRELUDE = """#include <assert.h>
#include <math.h>
#include <stdlib.h>
#define APART __attribute__((noipa))
struct vector { int *cells; long size; };
int cells[1000], order[20000]; struct vector table = {cells, 1000};
"""

# The check stays, and each call runs it once.
LOOK_UP = "APART int look_up(int i) { assert(i < table.size); return cells[i]; }\n"

# The guard needs `count <= v->size`, though the loop may stop sooner.
SEARCH = """APART long search(struct vector *v, long count, int wanted) {
  for (long i = 0; i < count; i++) {
    assert(i < v->size);
    if (v->cells[i] == wanted) return i;
  }
  return -1;
}
"""


def start(*arguments, options="", **how):
    return run("env", f"SIDECHECK_OPTIONS={options}", *RUNNER, "./a.out", *arguments, **how)


def counts(function):
    """How often each of the function's checks was reached, and how often it ran in place."""

    def total(counters, name):
        path = Path("out/counts", counters["file"])
        values = struct.unpack(f"<{counters['size']}Q", path.read_bytes())
        return sum(values[number] for number in counters[name])

    own = [row["counters"] for row in rows() if row["function"] == function]
    return [(total(counters, "reached"), total(counters, "ran")) for counters in own]


def main(body):
    return f"int main(int argc, char **argv) {{ {body} return 0; }}\n"


def repeat(times, statement):
    return f"for (int n = 0; n < {times}; n++) {statement};"


def test_without_count_a_program_is_unchanged():
    write("a.c", PRELUDE + SEARCH)
    build("", "-c a.c -o plain.o")
    build("--report=out", "-c a.c")
    assert Path("a.o").read_bytes() == Path("plain.o").read_bytes()
    assert "To measure, build with --count and run it" in build_and_report("--report=out")
    assert "To measure, run the program" in build_and_report(COUNT)


def test_checks_that_gcc_merges_cost_nothing():
    fields = "struct box { long low, high; } box;\n"
    width = "APART long width(struct box *b) {\n long high = b->high;\n return high ^ b->low; }\n"
    write("a.c", PRELUDE + fields + width + main(repeat(100, "width(&box)")))
    for recovery, lines in ("-fno-sanitize-recover=all", ["9"]), ("", ["10", "9"]):
        shutil.rmtree("out", ignore_errors=True)
        build(COUNT, f"-fsanitize=null,alignment {recovery} a.c")
        start()
        text = report().stdout
        assert sorted(re.findall(r"^a\.c:(\d+): in width", text, re.MULTILINE)) == lines, text
        assert f"Of {100 * len(lines)} executed checks" in text


def test_the_costliest_lines_of_an_inlined_library():
    library = """static inline int get(int i, int j) {
      assert(i < table.size);
      if (j % 4 == 0) assert(j < table.size);
      return cells[i];
    }"""
    write("vendor/get.h", library)
    user = '#include "vendor/get.h"\nAPART int f(int i, int j) { return get(i, j); }\n'
    write("a.c", PRELUDE + user + main(repeat(100, "f(1, n)")))
    build(COUNT, "a.c")
    start()
    assert re.search(r"\n  costliest: get.h:2 \(\d+%\), get.h:3 \(\d+%\)\n", report().stdout)


def build_and_report(options):
    write("a.c", PRELUDE + LOOK_UP)
    build(options, "-c a.c")
    return report().stdout


def test_a_hoisted_check_counts_where_its_guard_fails():
    calls = repeat(3, "search(&table, 1000, 1)") + repeat(7, "search(&table, 5000, 2)")
    write("a.c", PRELUDE + SEARCH + main("cells[99] = 2;" + calls))
    for options, flags in ("", ""), ("--mode=exact", "-g"), ("--static-helper", "-O3 -flto"):
        shutil.rmtree("out", ignore_errors=True)
        build(f"{COUNT} {options}", f"{flags} a.c")
        start()
        assert column("placement") == ["hoisted"]
        assert counts("search") == [(3700, 700)]
        result = report()
        assert result.stderr == ""
        assert "Of 3,700 executed checks, 81% were removed" in result.stdout
        assert "the guard of the loop on line 8 failed 7 of 10 times" in result.stdout
        assert re.search(r"it needs: v->size >= count\n", result.stdout), result.stdout


def test_a_guard_that_fails_for_a_low_address():
    source = """#include <sys/mman.h>
    APART int sum(char *base, int *at, int n) {
      unsigned total = 0;
      for (int i = 0; i < n; i++) total += base[at[i]];
      return total;
    }"""
    low = "mmap((void *) (1 << 28), 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)"
    write("a.c", PRELUDE + source + main(f"sum({low}, order, 1000);"))
    build(f"{COUNT} --mode=exact", "-fPIE -pie -fsanitize=pointer-overflow a.c")
    start()
    assert report().stdout.endswith("Run the program natively.\n"), report().stdout


def test_a_guard_that_passes_is_not_listed():
    write("a.c", PRELUDE + SEARCH + main(repeat(5, "search(&table, 1000, 1)")))
    build(COUNT, "a.c")
    start()
    text = report().stdout
    assert "Guards passed 5 times and failed 0" in text and "mostly fail" not in text
    assert "No check ran on the main thread" in text


def test_a_guard_is_put_in_the_terms_of_its_language():
    write(
        "a.cc",
        """#include <vector>
        [[gnu::noipa]] int find(const std::vector<int> &row, unsigned long width) {
          for (unsigned long i = 0; i < width; i++) if (row.at(i) == 0) return 0;
          return 1;
        }
        int main() { return find(std::vector<int>(9), 10); }""",
    )
    build(COUNT, "a.cc", CXX)
    start()
    assert "it needs: row.size() >= width\n" in report().stdout, report().stdout
    shutil.rmtree("out")
    write(
        "a.f90",
        """module m
        contains
          integer function find(row, width)
            integer, allocatable :: row(:)
            integer :: width
            do find = 1, width
              if (row(find) == 0) return
            end do
          end function
        end module""",
    )
    write("b.f90", "use m\ninteger, allocatable :: a(:)\na = [1, 0]\nprint *, find(a, 10)\nend\n")
    build(COUNT, "-fcheck=bounds a.f90 b.f90", FC)
    start()
    assert "it needs: ubound(row, 1) >= width\n" in report().stdout, report().stdout


def test_a_scan_that_fails_is_put_in_words():
    kernel = """APART void add(int *restrict sums, int *a, int *b, long count) {
      for (long i = 0; i < count; i++) sums[i] = a[i] + b[i];
    }
    int high[20000], sums[20000];
    """
    calls = repeat(20000, "order[n] = -(high[n] = 2000000000)") + "add(sums, high, order, 20000);"
    write("a.c", PRELUDE + kernel + main(calls))
    build(COUNT, "-fsanitize=signed-integer-overflow -fno-sanitize-recover=all a.c")
    start()
    assert "it needs: data so small that nothing" in report().stdout, report().stdout


def test_removed_checks_are_counted_at_every_depth():
    nest = """APART void clear(struct vector *v, long rows, long width) {
      for (long row = 0; row < rows; row++) {
        assert(row < v->size);
        for (long i = 0; i < width; i++) {
          assert(i < v->size);
          if (i % 2) assert(i + 1 < v->size + 1 + row);
          v->cells[i] = 0;
        }
      }
    }
    """
    write("a.c", PRELUDE + nest + main("clear(&table, 30, 100);"))
    build(COUNT, "a.c")
    start()
    assert counts("clear") == [(30, 0), (3000, 0), (1500, 0)]


def test_what_goes_to_the_helper():
    kernels = """APART long gather(long count) {
      long sum = 0;
      for (long i = 0; i < count; i++) {
        assert(order[i] < table.size);
        sum = sum * 3 % 1000003 + cells[order[i]];
      }
      return sum;
    }
    APART void halve(double *angles, long count) {
      for (long i = 0; i < count; i++) {
        assert(atan2(sin(angles[i]), cos(angles[i])) >= 0);
        angles[i] /= 2;
      }
    }
    double angles[500];
    """
    write("a.c", PRELUDE + kernels + main("gather(20000); halve(angles, 500);"))
    build(COUNT + " --disable=assign", "-fno-math-errno a.c -lm")
    assert column("placement") == ["ahead", "behind"]
    start(options="helper=off")
    assert counts("gather") + counts("halve") == [(20000, 20000), (500, 500)]
    assert "placed behind, but ran in place 500 of 500 times" in report().stdout
    if len(os.sched_getaffinity(0)) > 1:
        shutil.rmtree("out/counts")
        start(options="helper=always")
        assert counts("gather") + counts("halve") == [(20000, 0), (500, 0)]
        assert "100% handed to the helper" in report().stdout


def test_a_check_that_throws_or_recovers_is_counted_exactly():
    write(
        "a.cc",
        """#include <vector>
        std::vector<int> a(9), b(9);
        [[gnu::noipa]] int both(int i, int j) { int first = a.at(i);
          return first + b.at(j); }
        [[gnu::noipa]] int sum(int *p, int n, int s) { for (int i = 0; i < n; i++) s += p[i * i];
          return s; }
        int main() {
          for (int i = 0; i < 20; i++) try { both(i, 0); } catch (...) {}
          int ones[50] = {1, 1, 0, 0, 1};
          sum(ones, 7, 2147483646);
        }""",
    )
    build(COUNT, "-fsanitize=signed-integer-overflow a.cc", CXX)
    assert "runtime error" in start().stderr
    assert counts("both")[:2] == [(20, 20), (9, 9)]
    assert {reached for reached, _ in counts("sum")} == {7} and (7, 7) in counts("sum")


def test_address_sanitizers_tests_are_counted_and_the_counters_get_none():
    kernel = """APART void scale(int *p, long count, long size) {
      for (long i = 0; i < count; i++) {
        assert(i < size);
        p[i] = 3;
      }
      p[order[5]] = 1;
    }
    """
    write("a.c", PRELUDE + kernel + main(repeat(4, "scale(cells, 1000, 1000)")))
    placed = []
    for options in "--report=out", COUNT:
        build(options, "-fsanitize=address a.c")
        placed.append(column("line", "kind", "placement"))
    assert placed[0] == placed[1]
    run("env", "ASAN_OPTIONS=detect_leaks=0", *RUNNER, "./a.out")
    # By the time ASan has run, some GCC releases have copied the first assertion out of the loop.
    assert counts("scale") in (
        [(4, 4), (3996, 0), (4000, 0), (4, 4)],
        [(4000, 0), (4000, 0), (4, 4)],
    ), counts("scale")


def test_runs_threads_forks_and_libraries_add_up():
    write("library.c", PRELUDE + LOOK_UP.replace("look_up", "in_library"))
    write(
        "a.c",
        "#include <dlfcn.h>\n#include <pthread.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"
        + PRELUDE
        + LOOK_UP
        + f"void *work(void *none) {{ {repeat(500000, 'look_up(1)')} return none; }}\n"
        + "__attribute__((destructor)) void last(void) { look_up(1); }\n"
        + main(
            "pthread_t threads[4];"
            + repeat(4, "pthread_create(&threads[n], 0, work, 0)")
            + repeat(4, "pthread_join(threads[n], 0)")
            + "if (fork() == 0) { work(0); exit(0); } if (fork() == 0) { work(0); _exit(0); }"
            + repeat(2, "wait(0)")
            + repeat(
                3,
                '{ void *library = dlopen("./library.so", RTLD_NOW);'
                '((int (*)(int))dlsym(library, "in_library"))(1); dlclose(library); }',
            )
        ),
    )
    build(COUNT, "a.c -pthread -ldl")
    for runs, linking in enumerate(["", "--static-helper"], 1):
        build(f"{COUNT} {linking}", "-shared -fPIC -Wl,-Bsymbolic library.c -o library.so")
        assert start().stderr == ""
        assert counts("look_up") == [(runs * 3000002,) * 2]
        assert counts("in_library") == [(runs * 3,) * 2]


def test_copies_of_a_function_add_up_and_count_once():
    private = re.sub(r"int cells|struct vector table", r"static \g<0>", PRELUDE)
    write("shared.h", f"{private}static {LOOK_UP}")
    write("b.c", f'#include "shared.h"\nvoid b(void) {{ {repeat(30, "look_up(1)")} }}')
    write("a.c", '#include "shared.h"\nvoid b(void);' + main(repeat(12, "look_up(1)") + "b();"))
    build(COUNT, "a.c b.c")
    start()
    shutil.copy(next(Path("out").glob("a.c-*")), "out/copy of a.checks.jsonl")
    assert "shared.h:7: in look_up: 1 check, ran 42 times" in report().stdout


def test_the_measured_ranking_overturns_the_guess():
    rare = """APART void rare(int n) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)
        assert(rand() > -1 - j); }
    """
    write("b.c", PRELUDE + rare + LOOK_UP)
    write("a.c", "void rare(int), look_up(int);" + main("rare(1);" + repeat(900, "look_up(1)")))
    build(COUNT, "a.c b.c")

    def ranking():
        return re.findall(r"^b\.c:\d+: in (\w+)", report().stdout, re.MULTILINE)

    assert ranking() == ["rare", "look_up"]
    start()
    assert ranking() == ["look_up", "rare"]
    table = [line.split() for line in report("--html", "page.html").stdout.splitlines()]
    assert ["assert", "901", "0%", "0%", "100%"] in table
    assert ["b.c", "901", "0%", "0%", "100%"] in table
    assert "Ranked by measured cost" in report().stdout
    assert re.findall(r'class="checked heat(\d)"', Path("page.html").read_text()) == ["1", "5"]


def test_counts_of_an_older_build_are_named_and_left_out():
    for times in 5, 8:
        write("a.c", PRELUDE + LOOK_UP + main(repeat(times, "look_up(1)")))
        build(COUNT, "a.c -o a.out")
        shutil.copy("a.out", f"build{times}")
        start()
    run(*RUNNER, "./build5")
    build(COUNT, "a.c -o a.out")
    result = report()
    assert "ran 8 times" in result.stdout
    assert "a.c: counts from an older build are left out" in result.stderr


def test_trouble_with_the_counts_gets_one_line():
    write("a.c", PRELUDE + LOOK_UP + main("look_up(1);"))
    build(COUNT, "a.c")
    start()
    next(Path("out/counts").iterdir()).write_bytes(b"\1\0")
    (message,) = report(status=1).stderr.splitlines()
    assert "truncated or damaged; its counts are left out" in message
    shutil.rmtree("out")
    (message,) = start().stderr.splitlines()
    assert "cannot add counts to" in message and "directory is gone" in message


def test_counting_moves_no_check():
    tests = Path(os.environ["SIDECHECK_SRCDIR"], "testsuite")
    for source in "hoist/nests.c", "hoist/peeling.c", "ahead/control-flow.c", "behind/strips.c":
        placed = []
        for options in "--report=out", COUNT:
            build(options, shlex.join(["-c", f"{tests}/sidecheck.{source}"]), CC)
            placed.append(column("file", "line", "placement", "reason"))
        assert placed[0] == placed[1] != []


run_tests(globals())
