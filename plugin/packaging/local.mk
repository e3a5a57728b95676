# SPDX-License-Identifier: GPL-3.0-or-later

# These change only when configure is given another compiler, or another prefix.
compiler-settings: SETTINGS = $(CXX) $(GCC_PLUGIN_DIR) $(GCC_VERSION) $(VERSION)
prefix-settings: SETTINGS = $(bindir) $(libdir)
compiler-settings prefix-settings: Makefile
	@echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' >$@
$(sidecheck_OBJECTS) $(sidecheck_so_OBJECTS): compiler-settings
$(sidecheck_OBJECTS) $(libhelper_la_OBJECTS): prefix-settings
CLEANFILES += compiler-settings prefix-settings

# Not empty if the dynamic loader searches libdir by itself.
IN_SYSTEM_LIBDIR = $(filter $(abspath $(libdir)),$(SYSTEM_LIBDIRS))
RUN_PATH_FLAG = -Wl,-rpath,$${libdir}
SUBSTITUTE = $(SED) -e '/SPDX/d' -e 's|@libdir[@]|$(libdir)|' -e 's|@bindir[@]|$(bindir)|' \
  -e 's|@GCC_MACHINE[@]|$(GCC_MACHINE)|' -e 's|@GCC_VERSION[@]|$(GCC_VERSION)|' \
  -e 's|@VERSION[@]|$(VERSION)|' -e 's|@run_path[@]|$(if $(IN_SYSTEM_LIBDIR),,$(RUN_PATH_FLAG) )|'

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = sidecheck.pc
cmakedir = $(libdir)/cmake/Sidecheck
cmake_DATA = plugin/packaging/SidecheckConfig.cmake SidecheckConfigVersion.cmake
dist_man_MANS = docs/sidecheck.1
CLEANFILES += sidecheck.pc SidecheckConfigVersion.cmake

sidecheck.pc SidecheckConfigVersion.cmake: %: plugin/packaging/%.in compiler-settings prefix-settings
	$(AM_V_GEN)$(SUBSTITUTE) $< >$@

# Programs have no run path to a system directory, so the loader's cache must know the library.
UPDATE_LOADER_CACHE = test -n '$(DESTDIR)' || test -z '$(IN_SYSTEM_LIBDIR)' || \
  PATH="$$PATH:/sbin" ldconfig || echo "Run ldconfig as root, so that the loader sees the change."
install-exec-hook:
	$(MKDIR_P) '$(DESTDIR)$(pkglibdir)/link'
	for name in $(STAND_INS); do \
	  ln -sfr '$(DESTDIR)$(bindir)/sidecheck' '$(DESTDIR)$(pkglibdir)'/$$name || exit; \
	done
	$(UPDATE_LOADER_CACHE)

# Makes `gcc -fplugin=sidecheck ... -lhelper` work. Where the system would not find the shared
# library, GCC gets the static one. The list of these files lets `make uninstall` remove them.
GCC_FILE_LIST = $(DESTDIR)$(plugindir)/files-in-gcc
GCC_LIBDIR = $(abspath $(GCC_PLUGIN_DIR)/..)
install-gcc-plugin: install
	$(MKDIR_P) '$(DESTDIR)$(GCC_PLUGIN_DIR)'
	$(INSTALL_PROGRAM) sidecheck.so '$(DESTDIR)$(GCC_PLUGIN_DIR)'
	echo '$(GCC_PLUGIN_DIR)/sidecheck.so' >'$(GCC_FILE_LIST)'
	if test -z '$(IN_SYSTEM_LIBDIR)' || test '$(TARGET_HELPER_DIR)' = cross; then \
	  $(INSTALL_DATA) $(TARGET_HELPER_DIR)/libhelper.a '$(DESTDIR)$(GCC_LIBDIR)' && \
	  echo '$(GCC_LIBDIR)/libhelper.a' >>'$(GCC_FILE_LIST)'; \
	fi

uninstall-hook:
	if test -f '$(GCC_FILE_LIST)'; then \
	  while read -r file; do rm -f "$(DESTDIR)$$file"; done <'$(GCC_FILE_LIST)'; \
	  rm -f '$(GCC_FILE_LIST)'; \
	fi
	for name in $(STAND_INS); do rm -f '$(DESTDIR)$(pkglibdir)'/$$name; done
	for directory in '$(plugindir)' '$(crossdir)' '$(pkglibdir)/link' '$(pkglibdir)' '$(cmakedir)'; do \
	  rmdir "$(DESTDIR)$$directory" 2>/dev/null || true; \
	done
	$(UPDATE_LOADER_CACHE)
.PHONY: install-gcc-plugin

include plugin/packaging/cross.mk
