# SPDX-License-Identifier: GPL-3.0-or-later

SELF_TESTS += testsuite/bench/harness_test.py testsuite/bench/suite_test.py
