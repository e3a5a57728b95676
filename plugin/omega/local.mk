# SPDX-License-Identifier: GPL-3.0-or-later
# One line a source: libsolver_a_SOURCES += plugin/omega/NAME.cc
