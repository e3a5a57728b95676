# SPDX-License-Identifier: GPL-3.0-or-later
"""The error that the harness reports to its user."""


class BenchError(Exception):
    """A message that names its cause and needs no traceback."""
