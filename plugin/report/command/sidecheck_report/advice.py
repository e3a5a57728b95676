# SPDX-License-Identifier: GPL-3.0-or-later
"""What the user can change, given the reason why a check stayed."""

import re

from .rows import Verdict

# The first pattern found in the reason applies.
ADVICE = {
    r"past the limit": "Remove --limit.",
    r"marked sidecheck": "Remove the attribute, from it or from what is always inlined into it.",
    r"written by the (call|asm)": (
        "Read the value into a local before the loop, or let GCC see into the call (inline, -flto)."
    ),
    r"written by the store": (
        "If the two never overlap, read the value into a local before the loop, or declare the "
        "pointers __restrict."
    ),
    r"unsafe to read before the loop": "Read the value into a local before the loop.",
    r"comes from memory in each iteration": (
        "Validate the indices once where they are made, or give the loop more iterations and no "
        "calls, so that the helper can run ahead of it."
    ),
    r"result of the call": "Let GCC inline the call (inline, -flto), or make it before the loop.",
    r"no known bound": "Compute the value from the loop's counter, or bound it in the loop's test.",
    r"loop is cold": "If the loop is hot, drop -Os and the cold attribute, or use a truer profile.",
    r"past the budget": "Split the function or the loop nest into smaller ones.",
    r"cannot be copied": "Take computed gotos, setjmp and jumps into the loop out of it.",
    r"length is not known|exit that the helper": (
        "Make it a counted loop with one exit, whose bound is known when it starts."
    ),
    r"holds a call or another fence": (
        "Move calls, atomics and volatile accesses out of the loop, or let GCC inline the calls."
    ),
    r"helper cannot compute|hands to the next": (
        "Compute the indices into an array first, and use them in a second loop."
    ),
    r"local variable that the helper": "Keep the indices in allocated or static memory.",
    r"could round differently": "Compile with -ffp-contract=off and without -ffast-math.",
    r"handler may throw": (
        "If the handler always ends the process, declare it noreturn and name it in --handler."
    ),
    r"may have a side effect": (
        "Define the function in the same file as the check, or build with -flto; in a shared "
        "library make it static or hidden."
    ),
    r"run out of order": "Join the two into one assertion, or move one to a function of its own.",
    r"thread-local": "Pass the predicate what it needs as arguments.",
    r"has a side effect": "Let the predicate write only its own locals, with no allocation or I/O.",
    r"joined too soon.*return": (
        "Put the check before the function's work, or in the caller that does the work."
    ),
    r"joined too soon": (
        "Put the check earlier, so that work with no call and no such store follows it."
    ),
    r"too cheap|costs too little|not pay": "Nothing: it costs less than any way of moving it.",
}

# In place of the advice on handlers, by the kind of check.
HANDLER_ADVICE = {
    "throw": "A check that throws cannot go behind. If nothing catches it, assert.",
    "contract": (
        "Use quick_enforce; or enforce with --handler=handle_contract_violation, if that neither "
        "throws nor jumps."
    ),
}

FALLBACK = "If a profiler shows this line, check the whole range once, before the loop."
IN_LIBRARY = "This code is the library's own: call it less often, or leave it as it is."
IN_EXACT_MODE = " The helper needs --mode=fenced."


def advice_for(kind: str, verdict: Verdict) -> str:
    matches = (advice for pattern, advice in ADVICE.items() if re.search(pattern, verdict.reason))
    advice = next(matches, FALLBACK)
    if advice == ADVICE["handler may throw"]:
        advice = HANDLER_ADVICE.get(kind, advice)
    if verdict.in_library and "--" not in advice:  # An option helps wherever the code is.
        return IN_LIBRARY
    return advice + IN_EXACT_MODE if verdict.is_exact and "helper" in advice else advice
