# SPDX-License-Identifier: GPL-3.0-or-later
# Google Benchmark programs, in EXTRA_PROGRAMS so that only those who run them need the library.
