# SPDX-License-Identifier: GPL-3.0-or-later

check-long: check
	$(MAKE) $(AM_MAKEFLAGS) $(LONG_CHECKS)
.PHONY: check-long $(LONG_CHECKS)
