# SPDX-License-Identifier: GPL-3.0-or-later
lib_LTLIBRARIES = libseries.la
libseries_la_SOURCES = series.c series.h
libseries_la_LIBADD = -lm

bin_PROGRAMS = example
example_SOURCES = main.cc
example_LDADD = libseries.la
