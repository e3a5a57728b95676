# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds, validates and times the programs in bench/suite: see docs/benchmarking.md."""
