# SPDX-License-Identifier: GPL-3.0-or-later

# The launcher starts once for every file of a build: a static libstdc++ starts sooner.
bin_PROGRAMS += sidecheck
sidecheck_CPPFLAGS = $(AM_CPPFLAGS) -DSIDECHECK_VERSION='"$(VERSION)"' \
  -DSIDECHECK_GCC_MACHINE='"$(GCC_MACHINE)"' -DSIDECHECK_GCC_VERSION='"$(GCC_VERSION)"' \
  -DSIDECHECK_BINDIR='"$(bindir)"' -DSIDECHECK_LIBDIR='"$(libdir)"' \
  -DSIDECHECK_SYSTEM_LIBDIRS='"$(SYSTEM_LIBDIRS)"'
sidecheck_LINK = $(CXX) $(CXXFLAGS) $(LAUNCHER_LDFLAGS) $(LDFLAGS) -o $@
sidecheck_SOURCES =
sidecheck_SOURCES += plugin/driver/compiler.cc
sidecheck_SOURCES += plugin/driver/installation.cc
sidecheck_SOURCES += plugin/driver/launch.cc
sidecheck_SOURCES += plugin/driver/link.cc
sidecheck_SOURCES += plugin/driver/lto-replay.cc
sidecheck_SOURCES += plugin/driver/main.cc
sidecheck_SOURCES += plugin/driver/notice.cc
sidecheck_SOURCES += plugin/driver/process.cc
sidecheck_SOURCES += plugin/driver/request.cc
sidecheck_SOURCES += plugin/driver/symbols.cc

# GCC finds the launcher under these names, in the directory that it is given with -B.
STAND_INS = link/collect2 link/lto-wrapper
noinst_DATA = $(STAND_INS)
CLEANFILES += $(STAND_INS)
$(STAND_INS): | sidecheck$(EXEEXT)
	$(AM_V_GEN)$(MKDIR_P) link && ln -sf ../sidecheck$(EXEEXT) $@
