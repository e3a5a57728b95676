# SPDX-License-Identifier: GPL-3.0-or-later
"""What the user can change, given the reason why a check stayed."""

import re

# The first pattern found in the reason applies.
ADVICE = [
    (r"past the limit", "Remove --limit."),
    (r"too cheap", "Nothing: it costs less than any way of moving it."),
]

FALLBACK = "If a profiler shows this line, check the whole range once, before the loop."


def advice_for(reason: str) -> str:
    return next((advice for pattern, advice in ADVICE if re.search(pattern, reason)), FALLBACK)
