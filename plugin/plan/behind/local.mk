# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/plan/behind/estimates.cc
sidecheck_so_SOURCES += plugin/plan/behind/plan.cc
sidecheck_so_SOURCES += plugin/plan/behind/pricing.cc
sidecheck_so_SOURCES += plugin/plan/behind/reasons.cc
sidecheck_so_SOURCES += plugin/plan/behind/strips.cc
sidecheck_so_SOURCES += plugin/plan/behind/transport.cc
