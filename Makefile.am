# SPDX-License-Identifier: GPL-3.0-or-later
# One non-recursive build. Each directory's local.mk appends to the lists declared here.

ACLOCAL_AMFLAGS = -I .autotools
AM_MAKEFLAGS = --no-print-directory
# Libtool's advice on finding the installed library does not apply: the launcher sees to that.
AM_LIBTOOLFLAGS = --silent

# The sources need none of configure's macros, and PACKAGE_* would clash with GCC's own.
DEFS =
AM_CPPFLAGS = -I$(srcdir)/plugin
AM_CXXFLAGS = -std=c++17 $(WARNING_FLAGS)
AM_CFLAGS = $(WARNING_FLAGS)

bin_PROGRAMS =
lib_LTLIBRARIES =
noinst_LIBRARIES =
noinst_HEADERS =
check_PROGRAMS =
EXTRA_PROGRAMS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = bootstrap COPYING.RUNTIME

# Phony targets that `make check-long` runs after `make check`.
LONG_CHECKS =

# Self-checking programs and scripts that `make check` runs: see docs/testing.md.
SELF_TESTS =

include plugin/local.mk
include plugin/driver/local.mk
include runtime/local.mk
include plugin/packaging/local.mk
include testsuite/local.mk
include bench/local.mk
include bench/demo/local.mk

# Headers, scripts and test inputs are distributed without being listed.
dist-hook:
	cd $(srcdir) && find plugin runtime testsuite bench docs -name '.*' -prune -o \
	  -name __pycache__ -prune -o -type f ! -name '*.o' ! -name '*.lo' ! -perm -u+x -print -o \
	  -type f \( -name '*.sh' -o -name '*.py' \) -print | tar -cf - -T - | \
	  tar -xf - -C $(abs_builddir)/$(distdir) --skip-old-files

lint:
	$(srcdir)/.ci/lint
.PHONY: lint
