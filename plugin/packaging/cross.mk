# SPDX-License-Identifier: GPL-3.0-or-later
# A second libhelper, for a TARGET_CC whose programs run on another machine or C library than CC's.
# Libtool knows only CC, so these rules do without it.

crossdir = $(pkglibdir)/$(GCC_MACHINE)

if CROSS_TARGET
TARGET_HELPER_DIR = cross
cross_DATA = cross/libhelper.a cross/libhelper.so cross/libhelper.so.0
else
TARGET_HELPER_DIR = .libs
endif

CROSS_CXXFLAGS = -O2 -g
CROSS_OBJECTS = $(patsubst %.cc,cross/%.o,$(filter %.cc,$(libhelper_la_SOURCES)))
LINKER_FLAG = -Wl,%
CLEANFILES += cross/libhelper.* $(CROSS_OBJECTS)

cross/%.o: %.cc $(wildcard $(srcdir)/runtime/*.h) compiler-settings
	@$(MKDIR_P) $(@D)
	$(AM_V_CXX)$(TARGET_CXX) $(libhelper_la_CPPFLAGS) $(libhelper_la_CXXFLAGS) $(CROSS_CXXFLAGS) \
	  -fPIC -c -o $@ $<

cross/libhelper.a: $(CROSS_OBJECTS)
	$(AM_V_AR)rm -f $@ && `$(TARGET_CC) -print-prog-name=ar` crs $@ $^

cross/libhelper.so.0: $(CROSS_OBJECTS)
	$(AM_V_GEN)$(TARGET_CC) -shared -pthread -Wl,-soname,$(@F) \
	  $(filter $(LINKER_FLAG),$(libhelper_la_LDFLAGS)) -o $@ $^

# A linker script, as Automake would install a symbolic link as a second copy.
cross/libhelper.so: cross/libhelper.so.0
	$(AM_V_GEN)echo 'INPUT($(<F))' >$@
