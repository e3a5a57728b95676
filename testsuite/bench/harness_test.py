#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""The benchmark harness: its statistics, its verdicts, and what it does with a wrong result."""

import contextlib
import io
import json
import os
import random
import shlex
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))

from harness import ablation, cli, suite
from harness.builder import Builder
from harness.columns import CLANG, CLANG_OFF, OFF, PLAIN, SIDECHECK
from harness.compile_cost import plugin_and_total_seconds
from harness.conditions import CONDITIONS, imposed, starts_thread
from harness.errors import BenchError
from harness.process import run
from harness.programs import Target, read_program, select_programs
from harness.results import verdict
from harness.stats import Estimate, mean_of_families, median_ratio, paired_ratios, share_hidden
from harness.timing import Timings, same_output
from harness.toolchain import Toolchain

SETTINGS = {"tuning": "base", "size": "ref", "repetitions": 3}


def timings_of(seconds):
    """Takes {program: {column: seconds}}; the machine runs at another speed in each round."""
    return Timings(
        {
            program: {
                column: [{"wall": time * drift, "cpu": time * drift} for drift in (1, 2, 4)]
                for column, time in columns.items()
            }
            for program, columns in seconds.items()
        }
    )


class Statistics(unittest.TestCase):
    def test_pairing_cancels_drift(self):
        self.assertEqual(paired_ratios([2, 20, 6], [1, 10, 3]), [2, 2, 2])

    def test_median_ignores_an_outlier(self):
        self.assertAlmostEqual(median_ratio([1.1, 1.2, 50, 1.0, 1.3]).value, 1.2)

    def test_mean_is_geometric_and_weighs_families_alike(self):
        self.assertAlmostEqual(mean_of_families([[[2]], [[8]]]).value, 4)
        self.assertAlmostEqual(mean_of_families([[[1]] * 6, [[9]]]).value, 3)

    def test_interval_is_reproducible_and_narrows_with_more_rounds(self):
        generator = random.Random(1)
        ratios = [generator.gauss(2, 0.1) for _ in range(100)]
        few, many = median_ratio(ratios[:5]), median_ratio(ratios)
        self.assertEqual(few, median_ratio(ratios[:5]))
        self.assertLess(many.high - many.low, (few.high - few.low) / 2)

    def test_interval_usually_covers_the_true_mean(self):
        generator = random.Random(2)

        def experiment():
            noisy = [[r * generator.lognormvariate(0, 0.1) for _ in range(7)] for r in (1, 4)]
            return mean_of_families([noisy])

        self.assertGreaterEqual(sum(experiment().covers(2) for _ in range(40)), 34)

    def test_share_hidden(self):
        self.assertEqual(share_hidden(plain=3, ours=1.5), 0.75)
        self.assertEqual(share_hidden(plain=2, ours=4), -2)
        self.assertIsNone(share_hidden(plain=0.9, ours=1))


class Summaries(unittest.TestCase):
    def test_verdicts(self):
        self.assertEqual(verdict(Estimate(1.0, 0.9, 1.02), 1.05), "met")
        self.assertEqual(verdict(Estimate(1.2, 1.1, 1.3), 1.05), "missed")
        self.assertEqual(verdict(Estimate(1.06, 1.0, 1.1), 1.05), "missed, within noise")

    def test_targets_that_depend_on_the_plain_build(self):
        self.assertEqual(Target(1.25, of_two_core_limit=True).bound(plain=1.5), 1.25)
        self.assertEqual(Target(1.25, of_two_core_limit=True).bound(plain=4), 2.5)
        self.assertEqual(Target(1.3, no_slower_than_plain=True).bound(plain=1.2), 1.2)
        self.assertIsNone(Target(1.3, no_slower_than_plain=True).bound(plain=None))

    def test_clang_is_compared_with_itself_and_on_the_programs_that_it_built(self):
        seconds = {
            "csr-product": {"off": 1, "plain": 2, "sidecheck": 1, "clang": 1, "clang-off": 0.5},
            "shallow-water": {"off": 1, "plain": 8, "sidecheck": 4},
        }
        columns = (OFF, PLAIN, SIDECHECK, CLANG, CLANG_OFF)
        results = suite.summarize(
            timings_of(seconds), select_programs(list(seconds)), columns, SETTINGS, True
        )
        self.assertEqual(
            [row.verdict for row in (*results.data["programs"], *results.data["means"])],
            ["1.15 met", "1.05 missed", "1.12 missed", "2.00 met"],
        )
        self.assertAlmostEqual(results.data["means"][0].wall["plain"].value, 4)
        self.assertIn("8.00", list(ElementTree.fromstring(results.chart).itertext()))

    def test_ablation_keeps_negative_shares_and_leaves_noise_out_of_means(self):
        methods = {method.name: 3 for method in ablation.METHODS}
        seconds = {
            "sort-merge": {"off": 1, "plain": 2, **methods},
            "sort-quick": {"off": 1, "plain": 1.01, **methods},
        }
        results = ablation.summarize(timings_of(seconds), select_programs(list(seconds)), SETTINGS)
        self.assertRegex(results.text[1], r"sort-quick †")
        self.assertRegex(results.text[1], r"Mean of sorts +\| 1 of 6 counted +\| -100% .* 46%")

    def test_plugin_time_includes_what_the_plugin_calls(self):
        report = (
            " tree PRE                 :   0.50 ( 25%)   0.00 (  0%)   0.51 ( 25%)    10k (  0%)\n"
            " `- dominance computation :   0.25 ( 12%)   0.00 (  0%)   0.25 ( 12%)     0  (  0%)\n"
            " plugin execution         :   0.25 ( 12%)   0.25 (100%)   0.50 ( 25%)    32k (  1%)\n"
            " `- tree SSA incremental  :   0.25 ( 12%)   0.00 (  0%)   0.25 ( 12%)     0  (  0%)\n"
            " TOTAL                    :   2.00          0.25          2.30           20M\n"
        )
        self.assertEqual(plugin_and_total_seconds(report), (0.75, 2.25))


class Programs(unittest.TestCase):
    def test_the_suite_is_broad(self):
        families = {program.family: program for program in select_programs()}.values()
        self.assertGreaterEqual(len(families), 20)
        self.assertGreaterEqual(2 * sum(bool(p.library) for p in families), len(families))
        self.assertEqual({program.language for program in families}, {"C", "C++", "Fortran"})

    def test_an_unknown_name_lists_the_valid_ones(self):
        with self.assertRaisesRegex(BenchError, "'srot-\\*'.*sort-quick"):
            select_programs(["csr-product", "srot-*"])
        with self.assertRaisesRegex(BenchError, "'plian'.*plain"):
            cli.select_columns(["plian"], toolchain=None)

    def test_only_the_last_digit_of_a_real_may_differ(self):
        self.assertTrue(same_output("9.999e+00\n", "1.000E+01\n"))
        self.assertFalse(same_output("1.234e-05\n", "1.236e-05\n"))
        self.assertFalse(same_output("1000\n", "1001\n"))
        self.assertFalse(same_output("1.0e+00\n", ""))


class RealBuilds(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory(" with space")))
        self.enterContext(contextlib.redirect_stderr(io.StringIO()))
        toolchain = Toolchain(os.environ["SIDECHECK"], {"C": shlex.split(os.environ["CC"])})
        self.builder = Builder(toolchain, self.directory / "cache", jobs=1)

    def program(self, name, body, off="-DN=1"):
        source = self.directory / f"{name}.c"
        source.write_text(
            f"// on: -DN=1\n// off: {off}\n#include <stdio.h>\n#include <unistd.h>\n"
            f"int main(void) {{ {body} }}\n"
        )
        return read_program(source)

    def test_a_bad_program_is_named_and_the_others_are_timed(self):
        prints = 'printf("%d", N); return 0;'
        programs = [
            self.program("good", prints),
            self.program("differs", prints, off="-DN=2"),
            self.program("fails", "return N;"),
            self.program("broken", "return"),
        ]
        builds = self.builder.build_all(programs, (OFF, PLAIN))
        timings = Timings(failures=builds.failures)
        timings.measure("Timing", builds.executables, "test", rounds=3)
        self.assertEqual(list(timings.samples), ["good"])
        self.assertEqual(len(timings.seconds(programs[0], "plain")), 3)
        self.assertEqual(timings.failures["differs"], "plain printed '1', but off '2'")
        self.assertIn("status 1", timings.failures["fails"])
        self.assertIn("error", timings.failures["broken"])

    def test_a_build_is_kept_until_its_source_or_flags_change(self):
        def build(program):
            return self.builder.build_all([program], [PLAIN]).executables["p"]["plain"]

        first = self.program("p", "return N;")
        built_at = build(first).stat().st_mtime_ns
        self.assertEqual(build(first).stat().st_mtime_ns, built_at)
        second = self.program("p", "return N + 1;")
        self.assertEqual(run([build(second)]).status, 2)
        self.assertEqual(run([build(replace(second, on=("-DN=5",)))]).status, 6)

    def test_threads_are_started_and_seen(self):
        program = self.program("p", 'usleep(300000); puts("done"); return 0;')
        for threads in (1, 8):
            builds = self.builder.build_all([program], [PLAIN], threads)
            executable = builds.executables["p"]["plain"]
            self.assertEqual(run([executable]).stdout, "done\n" * threads)
            self.assertEqual(starts_thread(executable, "test"), threads > 1)

    def test_a_condition_is_imposed_and_lifted(self):
        before = os.sched_getaffinity(0)
        with imposed(replace(CONDITIONS[1], busy=True)):
            self.assertEqual(run(["nproc"]).stdout, "1\n")
        self.assertEqual(os.sched_getaffinity(0), before)

    def test_a_run_that_hangs_is_stopped(self):
        with self.assertRaisesRegex(BenchError, "did not end within"):
            run(["sleep", "60"], time_limit=0.05)

    def test_a_peak_run_from_the_command_line(self):
        arguments = "suite --tuning=peak --size=test --programs=sort-shell --columns=sidecheck"
        tools = ["--launcher", os.environ["SIDECHECK"], "--cc", os.environ["CC"]]
        with contextlib.redirect_stdout(io.StringIO()):
            status = cli.main([*arguments.split(), *tools, "--directory", str(self.directory)])
        results = json.loads((self.directory / "suite-peak.json").read_text())
        self.assertEqual((status, results["failures"]), (0, {}))
        self.assertEqual(list(results["samples"]["sort-shell"]), ["off", "sidecheck"])


if __name__ == "__main__":
    unittest.main()
