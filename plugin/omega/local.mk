# SPDX-License-Identifier: GPL-3.0-or-later
libsolver_a_SOURCES += plugin/omega/integer.cc
libsolver_a_SOURCES += plugin/omega/problem.cc
libsolver_a_SOURCES += plugin/omega/row.cc
libsolver_a_SOURCES += plugin/omega/search.cc
libsolver_a_SOURCES += plugin/omega/system.cc
