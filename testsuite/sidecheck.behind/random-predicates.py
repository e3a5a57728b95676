#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares random predicates, with random work around them, against the plain build.

Usage: random-predicates.py [FIRST-SEED [PROGRAMS]]. It aims at the parts of a divided job, at early
jobs and at eager copies. Arrays overlap at random, and one cell in each run may be out of line.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

FUNCTIONS = 30
METHODS = ("shared", "sent early", "copies")
PRELUDE = """
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
struct view { int *cells; long size; };
#define PARAMETERS struct view *v, int *a, int *b, int *out, double *real, int n, int m
typedef long function(PARAMETERS);
"""
DRIVER = """
int main(void) {
  static int cells[900];
  static double real[300];
  setvbuf(stdout, NULL, _IONBF, 0);
  for (unsigned f = 0; f < sizeof functions / sizeof *functions; f++)
    for (int trial = 0, status; trial < 4; trial++) {
      if (fork()) {
        wait(&status);
        printf("\\nf%u: %d\\n", f, status);
        continue;
      }
      srand(f * 4 + trial);
      for (int run = 0; run < 12; run++) {
        int n = rand() % 4 ? rand() % 120 : rand() % 4, m = rand() % 2 ? n : rand() % 100;
        for (int i = 0; i < 900; i++)
          cells[i] = 1 + i / 3;
        int *a = cells + 20 + rand() % 5, *b = rand() % 3 ? cells + 300 : a + rand() % 9;
        int *out = rand() % 4 ? cells + 600 : a + rand() % (n + 2);
        if (trial * run > 5 && rand() % 3 == 0)
          (rand() % 2 ? a : b)[rand() % 3 ? rand() % (n + 1) : n / 2 - rand() % 2] = -9999;
        printf("%ld ", functions[f](&(struct view){a, n}, a, b, out, real, n, m));
      }
      _exit(0);
    }
}
"""


def loop(random):
    """A loop over p[0..n), and the cell that an iteration has."""
    index = random.choice(["int", "long", "unsigned", "unsigned long", "short", "unsigned char"])
    step = random.choice([1, 1, 1, 2, 3])
    return random.choice(
        [
            (f"for ({index} i = {random.randrange(3)}; i < n; i += {step})", "(p + i)"),
            (f"for ({index} i = 0; i < n; i++)", "(p + i)"),
            (f"for ({index} i = 1; i <= n; i++)", "(p + i - 1)"),
            (f"for ({index} i = n; i-- > 0;)", "(p + i)"),
            (f"for (long i = n - 1; i >= 0; i -= {step})", "(p + i)"),
            ("for (const int *q = p; q != p + n; q++)", "q"),
            (f"for (const int *q = p; q < p + n; q += {step})", "q"),
            ("for (const int *q = p + n; q != p; q--)", "(q - 1)"),
            ("for (long i = 0, j = n - 1; i < j; i++, j--)", "(p + j)"),
            ("for (const int *q = p, *r = p + 1; r <= p + n; q = r++)", "q"),
        ]
    )


def predicate(random, name):
    header, cell = loop(random)
    body = random.choice(
        [
            f"if (*{cell} < 0) return 0;",
            f"if ({cell}[0] > {cell}[1]) return 0;",
            f"if (*{cell} < 0) return 0; if (*{cell} == 17) continue; if ({cell}[1] < 0) return 0;",
            f"if (*{cell} < 0) return 0; if (*{cell} == 17) return 1;",
            f"if (*{cell} < 0) {{ sum = -1; break; }}",
            f"if (*{cell} < 0) break;",
            f"for (int k = 0; k < 3; k++) if ({cell}[k] < 0) return 0;",
            f"sum += *{cell};",
            f"sum += *{cell} % 10007 * 3;",
            f"sum += {cell}[-1] + {cell}[2];",
            f"if ((sum += *{cell}) < 0) return 0;",
            f"assert(*{cell} > -5000); if (*{cell} < 0) return 0;",
        ]
    )
    ending = random.choice(["sum >= 0", "sum >= 0", "sum >= 0 && p[n] >= 0", "sum + p[-2] >= 0"])
    kind = random.choice(["inline", "inline", "__attribute__((noinline, noclone))", ""])
    return (
        f"static {kind} {random.choice(['int', '_Bool'])} {name}(const int *p, int n) {{\n"
        f"  long sum = 0;\n  {header} {{ {body} }}\n  return {ending};\n}}\n"
    )


def work(random):
    return random.choice(
        [
            "for (int i = 0; i < m; i++) real[i] = real[i] * .5 + i;",
            "for (int i = 0; i < m; i++) total += b[i] * i;",
            "for (int i = 0; i < m; i++) out[i] = i + 50;",
            "for (int i = m; i > 0; i--) out[i - 1] ^= -(i == 7);",
            "for (int i = 0; i < n; i++) a[i] = abs(a[i]);",
            "for (int i = 0; i < 3 * n; i++) a[i * 7 % n] = -i;",
            "for (int i = 0; i < m; i++) for (int j = 0; j < 2; j++) real[i + j] += j;",
            "for (int i = 0; i < m; i++) if (b[i] == 140) return i;",
            "if (m & 1) for (int i = 0; i < m; i++) real[i] += 1;",
            "*out = m & 2 ? -9999 : 9;",
            "v->size /= 2;",
            "n -= n > 3;",
            "if (total & 1) a++;",
            'printf("+");',
            "assert(m != 77);",
        ]
    )


def function(random, number):
    names = [f"p{number}_{i}" for i in range(2)]

    def call():
        arguments = random.choice(["a, n", "a, n", "b, n", "b, m", "v->cells, v->size", "a, 64"])
        return f"{random.choice(names)}({arguments})"

    lines = []
    for _ in range(random.choice([1, 1, 2])):
        lines += [work(random) for _ in range(random.randrange(3))]
        form = random.choice(["{}", "{}", "{}", "{} && {}", "{} || {}", "!m || {}", "{} & {}"])
        if random.random() < 0.2:
            results = "".join(f"_Bool r{i} = {call()}; " for i in range(4))
            lines.append(f"{{ {results}assert({form.format('r0', 'r1')} && r2 && r3); }}")
        else:
            lines.append(f"assert({form.format(call(), call())});")
    lines += [work(random) for _ in range(random.randrange(3))]
    if random.random() < 0.25:
        lines = ["for (int round = 0; round < m % 4; round++) {", *lines, "}"]
    return (
        "".join(predicate(random, name) for name in names)
        + f"long f{number}(PARAMETERS) {{\n"
        + "  long total = 0;\n  "
        + "\n  ".join(lines)
        + "\n  return total + a[n / 2];\n}\n"
    )


def output(*command, **environment):
    return subprocess.run(
        command,
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | environment,
        timeout=300,
    ).stdout


def agrees(seed, methods):
    random = Random(seed)
    table = ", ".join(f"f{number}" for number in range(FUNCTIONS))
    functions = "".join(function(random, number) for number in range(FUNCTIONS))
    Path(f"{seed}.c").write_text(
        f"{PRELUDE}{functions}static function *const functions[] = {{{table}}};{DRIVER}"
    )
    flags = random.choice([["-O2"], ["-O1"], ["-O3", "-g"], ["-O2", "-fwrapv"], ["-O2", "-flto"]])
    steps = random.choice(["prove,hoist,ahead,assign", "assign", "ahead"])
    build = [*shlex.split(os.environ["CC"]), *flags, f"{seed}.c", "-o", "program"]
    output(*build)
    expected = output("./program")
    launcher = [os.environ["SIDECHECK"], "--explain", f"--disable={steps}"]
    notes = output(*launcher, *build, "-fchecking=2")
    methods.update(re.findall("|".join(METHODS), notes))
    return all(
        output("./program", SIDECHECK_OPTIONS=f"helper={helper}") == expected
        for helper in ("always", "idle")
    )


def main():
    if os.environ.get("TARGET_RUNNER"):
        return 77
    first, count = [int(word) for word in sys.argv[1:]] + [0, 2][len(sys.argv) - 1 :]
    methods = Counter()
    failed = False
    scratch = tempfile.TemporaryDirectory(dir=".")
    os.chdir(scratch.name)
    for seed in range(first, first + count):
        passed = agrees(seed, methods)
        print(f"{'PASS' if passed else 'FAIL'}: random predicates, seed {seed}", flush=True)
        if not passed:
            Path(f"{seed}.c").rename(f"../predicates-{seed}.c")
        failed |= not passed
    os.chdir("..")
    print(dict(methods))
    return 1 if failed or len(methods) < len(METHODS) else 0


if __name__ == "__main__":
    sys.exit(main())
