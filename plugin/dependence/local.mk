# SPDX-License-Identifier: GPL-3.0-or-later
libsolver_a_SOURCES += plugin/dependence/dependence.cc
libsolver_a_SOURCES += plugin/dependence/filter.cc
libsolver_a_SOURCES += plugin/dependence/pair.cc
libsolver_a_SOURCES += plugin/dependence/strides.cc
