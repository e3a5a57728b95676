# SPDX-License-Identifier: GPL-3.0-or-later

bench-report: sidecheck$(EXEEXT) sidecheck-report
	$(PYTHON) -B $(srcdir)/bench/report/million_rows.py ./sidecheck
.PHONY: bench-report
