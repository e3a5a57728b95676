# SPDX-License-Identifier: GPL-3.0-or-later

sidecheck_so_SOURCES += plugin/report/files.cc
sidecheck_so_SOURCES += plugin/report/notes.cc
sidecheck_so_SOURCES += plugin/report/report.cc
sidecheck_so_SOURCES += plugin/report/row.cc
sidecheck_so_SOURCES += plugin/report/site.cc
