# SPDX-License-Identifier: GPL-3.0-or-later

demo: all
	@$(srcdir)/bench/demo/demo.sh $(abs_builddir)/sidecheck $(TARGET_CXX)
.PHONY: demo
