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
from harness.builder import Builder, Builds, Cost
from harness.columns import CLANG, CLANG_OFF, LIBASAN, OFF, OTHER, PLAIN, SIDECHECK
from harness.compile_cost import plugin_and_total_seconds
from harness.conditions import CONDITIONS, imposed, starts_thread
from harness.errors import BenchError
from harness.figures import Figures
from harness.goals import Goals, goals_of
from harness.process import run
from harness.programs import GROUPS, Target, read_program, select_programs
from harness.stats import (
    Claim,
    Estimate,
    mean_of_families,
    median_ratio,
    paired_ratios,
    share_hidden,
)
from harness.timing import Rounds, Timings, same_output
from harness.toolchain import Toolchain

ROUNDS = Rounds("ref", first=3, most=7)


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


def figures_of(seconds, columns, goals):
    """Sidecheck takes 1.2 times as long to compile, and writes 1.1 times as much code."""
    costs = {"plain": Cost(5, 1000, ""), "sidecheck": Cost(6, 1100, "")}
    builds = Builds(costs=dict.fromkeys(seconds, costs))
    programs = select_programs(list(seconds), GROUPS)
    return Figures(timings_of(seconds), builds, programs, columns, goals)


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
    def test_a_target_is_met_only_by_the_whole_interval(self):
        def outcome(estimate, at_least=False):
            claim = Claim(estimate, 1.05, at_least)
            return claim.met, claim.undecided

        self.assertEqual(outcome(Estimate(1.0, 0.9, 1.02)), (True, False))
        self.assertEqual(outcome(Estimate(1.2, 1.1, 1.3)), (False, False))
        self.assertEqual(outcome(Estimate(1.01, 1.0, 1.1)), (False, True))
        self.assertEqual(outcome(Estimate(1.2, 1.1, 1.3), at_least=True), (True, False))
        self.assertEqual(outcome(Estimate(1.08, 1.0, 1.1), at_least=True), (False, True))

    def test_only_a_program_whose_verdict_is_open_needs_more_rounds(self):
        times = {"off": 1, "plain": 2, "sidecheck": 1}
        seconds = {"csr-product": times, "shallow-water": times, "word-count": times}
        figures = figures_of(seconds, (PLAIN, SIDECHECK), Goals())
        for name in ("csr-product", "word-count"):
            figures.timings.samples[name]["sidecheck"][0]["wall"] = 3
        self.assertEqual(figures.undecided(), {"csr-product"})
        self.assertEqual(figures.deciding_columns(figures.programs[0]), {"off", "sidecheck"})
        self.assertEqual(replace(figures, intended_goals=Goals(mean=1.12)).undecided(), {*seconds})

    def test_the_figures_for_a_sanitizer(self):
        seconds = {
            "edit-distance": {"off": 1, "plain": 9, "sidecheck": 2, "libasan": 1},
            "word-count": {"off": 1, "plain": 4, "sidecheck": 4.5, "libasan": 4},
        }
        figures = figures_of(seconds, (PLAIN, SIDECHECK, LIBASAN), goals_of("suite", "address"))
        results = suite.summarize(figures, suite.Settings("suite", "address", "base", ROUNDS))
        self.assertEqual(results.name, "suite-address-base")
        self.assertRegex(results.text[1], r"edit-distance .* 88% .* 1.03 of plain met")
        self.assertRegex(results.text[1], r"word-count .* -17% .* 1.03 of plain missed")
        for line in (
            r"Delay hidden +\| 60% .*\| 45% met",
            r"Delay hidden, loop programs +\| 88% .*\| 70% met",
            r"Slowest program +\| 1.12 .*\| 1.03 missed",
            r"Compile time +\| 1.20 +\| 1.15 missed",
            r"Text size +\| 1.10 ",
        ):
            self.assertRegex(results.text[3], line)
        self.assertRegex(results.text[4], "20% of ASan's delay, and 0% on the loop programs")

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
        columns = (PLAIN, SIDECHECK, CLANG, CLANG_OFF)
        figures = figures_of(seconds, columns, goals_of("suite", "own"))
        results = suite.summarize(figures, suite.Settings("suite", "own", "base", ROUNDS))
        self.assertEqual(
            [row.verdict for row in (*results.data["programs"], *results.data["means"])],
            ["1.15 met", "1.05 missed", "1.12 missed", "", "2.00 met"],
        )
        self.assertAlmostEqual(results.data["means"][0].wall["plain"].value, 4)
        self.assertIn("8.00", list(ElementTree.fromstring(results.chart).itertext()))

    def test_ablation_keeps_negative_shares_and_leaves_noise_out_of_means(self):
        methods = {method.name: 3 for method in ablation.METHODS}
        seconds = {
            "sort-merge": {"off": 1, "plain": 2, **methods},
            "sort-quick": {"off": 1, "plain": 1.01, **methods},
        }
        results = ablation.summarize(timings_of(seconds), select_programs(list(seconds)), ROUNDS)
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

    def test_the_corpus_is_libraries_under_each_kind_of_check(self):
        corpus = select_programs(groups=["corpus"])
        self.assertTrue(all(program.library for program in corpus))
        asan = sum(program.uses_asan for program in corpus)
        ubsan = sum("-fsanitize=undefined" in program.on for program in corpus)
        self.assertGreaterEqual(min(asan, ubsan, len(corpus) - asan - ubsan), 4)

    def test_names_are_unique_across_groups(self):
        names = [program.name for program in select_programs(groups=GROUPS)]
        self.assertEqual(len(names), len(set(names)))

    def test_an_unknown_name_lists_the_valid_ones(self):
        with self.assertRaisesRegex(BenchError, "'srot-\\*'.*sort-quick"):
            select_programs(["csr-product", "srot-*"])
        with self.assertRaisesRegex(BenchError, "'plian'.*plain"):
            cli.select_columns(["plian"])
        with self.assertRaisesRegex(BenchError, "'corpse'.*corpus"):
            select_programs(groups=["corpse"])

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

    def test_builds_without_sidecheck_serve_every_launcher_and_experiment(self):
        program = self.program("p", "return 0;")
        first = self.builder.build_all([program], (OFF, PLAIN))
        self.assertGreater(first.costs["p"]["plain"].text_bytes, 0)
        built_at = first.executables["p"]["plain"].stat().st_mtime_ns
        builder = replace(self.builder, toolchain=replace(self.builder.toolchain, launcher="none"))
        sanitized = builder.build_all([program.sanitized("address")], (OFF, PLAIN, LIBASAN))
        self.assertEqual(sanitized.costs["p"]["off"], first.costs["p"]["off"])
        self.assertEqual(builder.build_all([program], (OFF, PLAIN)), first)
        self.assertEqual(first.executables["p"]["plain"].stat().st_mtime_ns, built_at)
        for column, executable in sanitized.executables["p"].items():
            self.assertEqual(b"libasan" in executable.read_bytes(), column != "off")

    def test_the_other_column_needs_its_launcher(self):
        with self.assertRaisesRegex(BenchError, "needs --other-launcher"):
            self.builder.build_all([self.program("p", "return 0;")], [OTHER])

    def test_rounds_are_added_until_the_verdict_is_in_or_the_cap_is_reached(self):
        programs = [self.program(name, "return 0;") for name in ("quick", "slow", "never")]
        executables = self.builder.build_all(programs, [OFF]).executables
        timings = Timings()
        needed = {"quick": 3, "slow": 5, "never": 100}

        def rounds():
            return {program.name: len(timings.seconds(program, "off")) for program in programs}

        timings.measure("Timing", executables, "test", ROUNDS.first)
        timings.repeat_until_decided(
            executables, ROUNDS, lambda: [name for name, n in rounds().items() if n < needed[name]]
        )
        self.assertEqual(rounds(), {"quick": 3, "slow": 6, "never": 7})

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
        arguments = "suite --tuning=peak --size=test --programs=sort-shell --columns=other"
        tools = ["--launcher", os.environ["SIDECHECK"], "--cc", os.environ["CC"]]
        tools += ["--other-launcher", os.environ["SIDECHECK"]]
        with contextlib.redirect_stdout(io.StringIO()):
            status = cli.main([*arguments.split(), *tools, "--directory", str(self.directory)])
        results = json.loads((self.directory / "suite-peak.json").read_text())
        self.assertEqual((status, results["failures"]), (0, {}))
        self.assertEqual(list(results["samples"]["sort-shell"]), ["off", "other"])


if __name__ == "__main__":
    unittest.main()
