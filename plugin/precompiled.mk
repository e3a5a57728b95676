# SPDX-License-Identifier: GPL-3.0-or-later
# Reading gcc.h costs more than compiling most of the plugin's sources, so it is precompiled.

PRECOMPILE_FLAGS = $(PLUGIN_CPPFLAGS) $(CPPFLAGS) $(sidecheck_so_CXXFLAGS) $(CXXFLAGS)
PRECOMPILED_FILES = plugin/support/gcc.h plugin/support/gcc-versions.h
CLEANFILES += precompiled/plugin.h precompiled/plugin.h.gch

if PRECOMPILE
PRECOMPILED = precompiled/plugin.h.gch
USE_PRECOMPILED = -include precompiled/plugin.h -fpch-preprocess
endif

# The compiler leaves what is precompiled out of the dependencies that it writes.
$(sidecheck_so_OBJECTS): $(PRECOMPILED_FILES) | $(PRECOMPILED)

# Without this and -fpch-preprocess, ccache would store nothing.
$(sidecheck_so_OBJECTS) $(PRECOMPILED): export CCACHE_SLOPPINESS = pch_defines,time_macros

precompiled/plugin.h.gch: precompiled/plugin.h $(PRECOMPILED_FILES) compiler-settings
	$(AM_V_CXX)$(CXX) $(PRECOMPILE_FLAGS) -x c++-header -c $< -o $@

# Records the flags: GCC may crash on a header that was precompiled at another -O level.
precompiled/plugin.h: FORCE
	@$(MKDIR_P) $(@D)
	@text="#include \"support/gcc.h\" // `echo $(PRECOMPILE_FLAGS)`"; \
	  echo "$$text" | cmp -s - $@ || echo "$$text" >$@
.PHONY: FORCE
