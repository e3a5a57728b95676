# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/options/options.cc
