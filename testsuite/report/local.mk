# SPDX-License-Identifier: GPL-3.0-or-later

SELF_TESTS += testsuite/report/advice_test.py
SELF_TESTS += testsuite/report/command_test.py
SELF_TESTS += testsuite/report/counts_test.py
SELF_TESTS += testsuite/report/files_test.py
SELF_TESTS += testsuite/report/notes_test.py
SELF_TESTS += testsuite/report/options_test.py
SELF_TESTS += testsuite/report/page_test.py
