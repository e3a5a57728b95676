# SPDX-License-Identifier: GPL-3.0-or-later

sidecheck_so_SOURCES += plugin/report/details.cc
sidecheck_so_SOURCES += plugin/report/files.cc
sidecheck_so_SOURCES += plugin/report/notes.cc
sidecheck_so_SOURCES += plugin/report/report.cc
sidecheck_so_SOURCES += plugin/report/source-text.cc

# Compiled apart from GCC's headers, which poison names that nlohmann/json uses.
noinst_LIBRARIES += librows.a
librows_a_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fno-rtti
librows_a_SOURCES = plugin/report/row.cc

# `sidecheck report` runs this archive of Python modules, which it finds beside itself.
bin_SCRIPTS = sidecheck-report
CLEANFILES += sidecheck-report
report_command = $(srcdir)/plugin/report/command
sidecheck-report: $(wildcard $(report_command)/sidecheck_report/*.*)
	$(AM_V_GEN)$(PYTHON) -m zipapp $(report_command) --output $@ \
	  --main sidecheck_report.command:main --python '/usr/bin/env python3'
