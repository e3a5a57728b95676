# SPDX-License-Identifier: GPL-3.0-or-later
"""Follows the advice for each of the commonest reasons, and sees the check move.

In a source, «before|after» is the change that the advice asks for.
"""

import re

from support import CC, CXX, build, report, rows, run_tests, write

PRELUDE = """#include <assert.h>
#include <math.h>
#include <stdio.h>
struct vector { int *cells; long size; };
#define COSTLY(x) (atan2(sin(x), cos(x)) * cos(x) >= 0)
"""


def version(text, is_changed):
    return re.sub("«(.*?)\\|(.*?)»", r"\2" if is_changed else r"\1", text, flags=re.DOTALL)


def entry_for_check(source, options="", flags="", compiler=CC):
    """The placements on the line marked HERE, and what the report says of that line."""
    source = PRELUDE + source
    line = source[: source.index("// HERE")].count("\n") + 1
    write("a.c", source)
    build(f"--report=out {options}", f"-fno-math-errno {flags} -c a.c", compiler)
    entry = re.search(rf"^a\.c:{line}: .*\n(  .*\n)*", report().stdout, re.MULTILINE)
    return {row["placement"] for row in rows() if row["line"] == line}, entry[0] if entry else ""


def follow(reason, advice, placement, source, options="", flags=""):
    placements, entry = entry_for_check(*(version(x, False) for x in (source, options, flags)))
    assert "main" in placements, placements
    assert re.search(f"reason: .*{reason}.*\n  advice: .*{advice}", entry), entry
    placements, entry = entry_for_check(*(version(x, True) for x in (source, options, flags)))
    # GCC may by then have removed a proved check itself.
    assert (placements or {"proved"}) == {placement}, (placements, entry)


def test_outside_any_loop():
    source = """«__attribute__((noinline))|static inline» int at(struct vector *v, long i) {
      assert(i < v->size); // HERE
      return v->cells[i];
    }
    int sum(struct vector *v, long n) {
      int total = 0;
      for (long i = 0; i < n; i++) total += at(v, i);
      return total;
    }"""
    follow("outside any loop", "define the function inline", "hoisted", source)


def test_costs_too_little():
    source = """void f(double *a, long n, long size) {
      «|assert(n <= size);»
      for (long i = 0; i < n; i++) {
        assert(i < size); // HERE
        a[i] = sin(a[i]) + exp(a[i]);
      }
    }"""
    follow("costs too little", "Assert the whole range once", "proved", source)


def test_no_known_bound():
    source = """void f(int *a, long n, long size) {
      for (long i = 0, at = 1; i < n «|&& at < size»; i++, at = at * 3 + 1) {
        assert(at < size); // HERE
        a[at] = 0;
      }
    }"""
    follow("no known bound", "bound it in the loop's test", "proved", source)


def test_written_by_a_call():
    source = """void note(void);
    void f(struct vector *v, long n) {
      «|long size = v->size;»
      for (long i = 0; i < n; i++) {
        assert(i < «v->size|size»); // HERE
        if (__builtin_expect(v->cells[i] < 0, 0)) note();
      }
    }"""
    follow("written by the call", "into a local before the loop", "hoisted", source)


def test_written_by_a_store():
    source = """void f(struct vector *«|__restrict» v, long *«|__restrict» out, int *at, long n) {
      for (long i = 0; i < n; i++) {
        assert(i < v->size); // HERE
        out[at[i]] = i;
      }
    }"""
    follow("written by the store", "__restrict", "hoisted", source)


def test_result_of_a_call():
    source = """long size_of(void) __attribute__((pure));
    void f(int *a, long n) {
      «|long size = size_of();»
      for (long i = 0; i < n; i++) {
        assert(i < «size_of()|size»); // HERE
        a[i] = 0;
      }
    }"""
    follow("result of the call", "make the call once", "hoisted", source, "--mode=exact")


def test_cold_loop():
    source = """__attribute__((«cold|hot, noinline»)) void f(struct vector *v, long n) {
      for (long i = 0; i < n; i++) {
        assert(i < v->size); // HERE
        v->cells[i] = 0;
      }
    }"""
    follow("loop is cold", "hot, noinline", "hoisted", source)


def test_comes_from_memory():
    source = """void f(struct vector *v, «unsigned|unsigned char» *at, long n) {
      for (long i = 0; i < n; i++) {
        assert(at[i] < v->size); // HERE
        v->cells[at[i]]++;
      }
    }"""
    follow("comes from memory", "type too narrow", "hoisted", source, "--mode=exact")


def test_loop_holds_a_call():
    source = """void note(void);
    long f(int *cells, long size, int *at, long n) {
      long sum = 0;
      for (long i = 0; i < n; i++) {
        assert(at[i] >= 0 && at[i] < size); // HERE
        sum = sum * 3 % 1000003 + cells[at[i]];
        «|} for (long i = 0; i < n; i++) {» __atomic_signal_fence(__ATOMIC_SEQ_CST);
      }
      return sum;
    }"""
    follow("holds a call or another fence", "to another loop", "ahead", source)


def test_control_flow_that_cannot_be_copied():
    source = """void f(struct vector *v, long n, int how) {
      for (long i = 0; i < n; i++) {
        assert(i < v->size); // HERE
        «static void *ways[] = {&&once, &&twice}; goto *ways[how];|if (how == 0) goto once;»
        twice: v->cells[i]++;
        once: v->cells[i]++;
      }
    }"""
    follow("cannot be copied", "computed gotos", "hoisted", source)


ASAN = "-fsanitize=address"
UBSAN = "-fsanitize=undefined -fno-sanitize-recover=all"


def test_sanitized_accessor_outside_any_loop():
    source = """«__attribute__((noinline))|static inline» int at(int *cells, long i) {
      return cells[i]; // HERE
    }
    unsigned sum(int *cells, long n) {
      unsigned total = 0;
      for (long i = 0; i < n; i++) total += at(cells, i);
      return total;
    }"""
    for flags in ASAN, UBSAN:
        follow("outside any loop", "define the function inline", "hoisted", source, flags=flags)


def test_memory_may_be_freed():
    source = """void note(long);
    void f(int *a, long n) {
      for (long i = 0; i < n; i++) {
        a[i] += 3; // HERE
        «|} for (long i = 0; i < n; i++) {» note(i);
      }
    }"""
    follow("freed or poisoned", "second loop", "hoisted", source, flags=ASAN)


def test_loop_may_end_early():
    source = """void f(char *text, int *sums, int width) {
      «|long length = __builtin_strlen(text);»
      for (long i = 0; «text[i]|i < length»; i++) { int c = text[i]; // HERE
        for (int j = 0; j < width; j++) sums[j] += c;
      }
    }"""
    follow("may end long before", "find the end first", "hoisted", source, flags=ASAN)


def test_table_is_shorter_than_its_index_reaches():
    source = """unsigned counts[«100|128»];
    void f(unsigned *keys, long n) {
      for (long i = 0; i < n; i++)
        counts[keys[i] & 127]++; // HERE
    }"""
    follow("within its array", "every value of the index", "hoisted", source, flags=ASAN)


def test_sanitizers_check_costs_too_little():
    source = """double f(double *a, long n, double x) {
      for (long i = 0; i < n; i++) {
        a[i] = i; // HERE
        «|} for (long i = 0; i < n; i++) {» x = sin(x) + exp(x) * cos(x + i) + atan2(x, i);
      }
      return x;
    }"""
    follow("costs too little", "into a second loop", "hoisted", source, flags=UBSAN)


def test_written_by_its_own_store():
    source = """struct stream { char *out; unsigned long used; };
    void f(struct stream *s, char *in, long n) {
      «|char *out = s->out; unsigned long used = s->used;»
      for (long i = 0; i < n; i++)
        if (in[i]) {
          «s->out[s->used++]|out[used++]» = 0;
          «s->out[s->used++]|out[used++]» = in[i]; // HERE
        }
      «|s->used = used;»
    }"""
    follow("store to 'used'", "store it back afterwards", "hoisted", source, flags=ASAN)


def test_pointer_comes_from_memory():
    source = """struct point { double x, y; };
    double f(struct point *«*|»points, long n) {
      double sum = 0;
      for (long i = 0; i < n; i++)
        sum += «points[i]->x|points[i].x»; // HERE
      return sum;
    }"""
    for flags in ASAN, "-fsanitize=null,alignment":
        follow("comes from memory", "in one array", "hoisted", source, "--mode=exact", flags)


def test_sanitized_index_comes_from_memory():
    source = """void f(unsigned *counts, «long|unsigned char» *at, long n) {
      for (long i = 0; i < n; i++)
        counts[at[i]]++; // HERE
    }"""
    for flags in ASAN, "-fsanitize=pointer-overflow":
        follow("comes from memory", "narrow type", "hoisted", source, "--mode=exact", flags)


def test_operand_that_may_overflow_comes_from_memory():
    source = """void f(long *areas, int *widths, int *heights, long n) {
      for (long i = 0; i < n; i++)
        areas[i] = «|(long)» widths[i] * heights[i]; // HERE
    }"""
    flags = "-fsanitize=signed-integer-overflow"
    follow("comes from memory", "so wide that", "proved", source, "--mode=exact", flags)


def test_value_that_may_overflow_has_no_known_bound():
    source = """unsigned f(long n) {
      «int|unsigned» hash = 5381;
      for (long i = 0; i < n; i++)
        hash = hash * 33; // HERE
      return hash;
    }"""
    follow("no known bound", "unsigned type", "proved", source, flags=UBSAN)


def test_shift_count_comes_from_memory():
    source = """unsigned f(unsigned *bits, long n) {
      unsigned set = 0;
      for (long i = 0; i < n; i++)
        set |= 1u << «bits[i]|(bits[i] & 31)»; // HERE
      return set;
    }"""
    flags = "-fsanitize=shift"
    follow("comes from memory", "mask the count", "proved", source, "--mode=exact", flags)


def test_a_librarys_loop_is_not_the_users_to_change():
    write(
        "vendor/list.h",
        """struct node { struct node *next; };
        static inline struct node *next_of(struct node *node) { return node->next; }
        static inline long length_of(struct node *node) {
          long length = 0;
          for (; node->next; node = node->next) length++;
          return length;
        }""",
    )
    source = """#include "vendor/list.h"
    long f(struct node *node) {
      «return length_of(node);|long n = 0; while ((node = next_of(node))) n++; return n;» // HERE
    }"""
    for is_users_loop in False, True:
        _, entry = entry_for_check(version(source, is_users_loop), flags="-fsanitize=alignment")
        assert ("in one array" if is_users_loop else "the library's own") in entry, entry


SUM = """double f(double *angles, long n) {
  double sum = 0;
  for (long i = 0; i < n; i++) {
    if (!COSTLY(angles[i])) die(); // HERE
    sum += exp(angles[i]);
  }
  return sum;
}"""


def test_unknown_handler():
    source = "_Noreturn void die(void);\n" + SUM
    follow("handler may throw", "build with --handler=die", "behind", source, "«|--handler=die»")


def test_named_handler_is_not_to_be_named_again():
    source = "«|_Noreturn» void die(void);\n" + SUM
    assert "--handler" not in entry_for_check(version(source, False), "--handler=die")[1]
    follow("handler may throw", "declare it noreturn", "behind", source, "--handler=die")


def test_a_sanitizers_call_is_not_the_users():
    source = """void f(int *a, int n, int step) {
      for (int i = 0; i < n; i++) {
        assert(a[i] * step < 1000); // HERE
        a[i] = 0;
      }
    }"""
    _, entry = entry_for_check(source, "--mode=exact", "-fsanitize=undefined")
    assert entry and "the call" not in entry and "inline" not in entry, entry


def test_a_message_that_is_built_before_its_check():
    in_c = """_Noreturn void die(const char *);
    int f(struct vector *v, long i) {
      char text[40];
      «snprintf(text, sizeof text, "no cell %ld", i);|»
      if (i >= v->size) { // HERE
        «|snprintf(text, sizeof text, "no cell %ld", i);» die(text);
      }
      return v->cells[i];
    }"""
    in_cxx = """#include <stdexcept>
    #include <string>
    inline void require(bool holds, const std::string &why) {
      if (!holds) throw std::runtime_error(why); // HERE
    }
    int f(vector *v, long i) {
      «require(i < v->size,|if (i >= v->size) throw std::runtime_error(»
          "no cell " + std::to_string(i));
      return v->cells[i];
    }"""
    for source, compiler in (in_c, CC), (in_cxx, CXX):
        _, entry = entry_for_check(version(source, False), compiler=compiler)
        assert "message is built before the check, at a.c:" in entry, entry
        entry_for_check(version(source, True), compiler=compiler)
        assert "message is built" not in report().stdout


def test_text_that_the_program_uses_is_no_message():
    source = """_Noreturn void die(const char *);
    void f(long i) {
      char path[40];
      snprintf(path, sizeof path, "file%ld", i);
      if (i > 9) die(path); // HERE
      puts(path);
    }"""
    assert "message is built" not in entry_for_check(source)[1]


run_tests(globals())
