# SPDX-License-Identifier: GPL-3.0-or-later
"""What the user can change, given the reason why a check stayed."""

import re
from collections import defaultdict

from .counts import Guard
from .lines import Group, Line
from .rows import Circumstances, Verdict
from .wording import amount, counted

# The first pattern found in the reason applies. What stands between braces is left out under -flto.
ADVICE = {
    r"past the limit": "Remove --limit.",
    r"exit handlers": (
        "Fail with abort(); or build with --handler=exit, if no atexit function or terminate "
        "handler throws or jumps."
    ),
    r"may be recursive": (
        "Move the check and its work to a function that makes no recursive, indirect or external "
        "call{, or build with -flto}."
    ),
    r"regroup its floating": "Compile with -fno-fast-math.",
    r"tests for equality": "Compile with -ffp-contract=off, or compare with a tolerance.",
    r"marked sidecheck": "Remove the attribute, from it or from what is always inlined into it.",
    r"sanitizer's check": (
        "Compute the value in a 64-bit or unsigned type, from the loop's counter, so that it needs "
        "no check of its own."
    ),
    r"freed or poisoned": "Move that call out of the loop, or into a second loop of its own.",
    r"may end long before": (
        "Bound the loop by what it really reaches: find the end first, and then loop up to it."
    ),
    r"not known to be within its array": (
        "Give the array an element for every value of the index, such as 256 for a byte, or mask "
        "the index to the array's size."
    ),
    r"scope ends in each iteration": "Declare the variable before the loop.",
    r"length of a string": "Take the length once, before the loop, and copy with memcpy.",
    r"written by the (call|asm)": (
        "If that does not change it, read the value into a local before the loop{, or build with "
        "-flto so that GCC sees into the call}."
    ),
    r"('\w+') may be written by the store to \1": (
        "Keep the value in a local during the loop, and store it back afterwards."
    ),
    r"written by the store": (
        "If the two never overlap, read the value into a local before the loop, or declare the "
        "pointers __restrict."
    ),
    r"unsafe to read before the loop": "Read the value into a local before the loop.",
    r"result of the call": (
        "If the result does not change, make the call once, before the loop. Otherwise define the "
        "function inline{, or build with -flto}."
    ),
    r"no known bound": "Compute the value from the loop's counter, or bound it in the loop's test.",
    r"loop is cold|may seldom run": (
        "If the loop is hot, put it in a function of its own that is marked "
        "__attribute__((hot, noinline)), and is not optimised for size."
    ),
    r"past the budget": "Split the function or the loop nest into smaller ones.",
    r"cannot be copied": "Take computed gotos, setjmp and jumps into the loop out of it.",
    r"length is not known|exit that the helper": (
        "Make it a counted loop with one exit, whose bound is known when it starts."
    ),
    r"holds a call or another fence": (
        "Move calls, atomics and volatile accesses to another loop, so that the helper can run "
        "ahead of this one."
    ),
    r"helper cannot compute|hands to the next": (
        "Compute the indices into an array first, and use them in a second loop."
    ),
    r"local variable that the helper": "Keep the indices in allocated or static memory.",
    r"could round differently": "Compile with -ffp-contract=off and without -ffast-math.",
    r"comes from memory in each iteration": (
        "Store the index in a type too narrow to be out of range, such as uint8_t for 256 "
        "elements, or mask it to a size that is a power of two."
    ),
    r"may have a side effect": (
        "Let the function write only its own locals, and let GCC see that: define it in the same "
        "file{, or build with -flto}; in a shared library make it static or hidden."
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
    r"outside any loop": (
        "If a loop calls this function, define the function inline beside it, so that the check "
        "can leave that loop."
    ),
    r"costs too little": (
        "Assert the whole range once before the loop, as in assert(n <= size). The check in the "
        "loop is then proved, which takes no copy."
    ),
    r"too cheap|not pay": "Nothing: it costs less than any way of moving it.",
}

# These come first, for the kinds that are not about an index.
POINTER_KINDS = {"null", "alignment", "vptr", "nonnull"}
ACCESS_KINDS = {"address", "pointer-overflow", "object-size"}
ADVICE_BY_KIND = [
    (
        POINTER_KINDS,
        r"comes from memory|no known bound",
        "Keep the objects in one array and reach them by the loop's counter, rather than through "
        "a pointer that the loop loads or computes.",
    ),
    (
        ACCESS_KINDS,
        r"comes from memory",
        "If it is a pointer, keep the objects in one array and reach them by the loop's counter. "
        "If it is an index, it needs a narrow type such as uint8_t, and its array an element for "
        "each value of that type.",
    ),
    (
        {"overflow"},
        r"comes from memory|no known bound",
        "Convert the operands to a type so wide that the result cannot overflow. If it is meant "
        "to wrap, as in a hash, use an unsigned type.",
    ),
    (
        {"shift"},
        r"comes from memory|no known bound",
        "Shift an unsigned value, and mask the count, as in x << (n & 31).",
    ),
    (
        POINTER_KINDS | ACCESS_KINDS,
        r"costs too little",
        "It is a small part of its loop. To remove it, move the loop's costly work, such as a "
        "call, into a second loop.",
    ),
]

# By the words in which the plugin says what a guard needs.
GUARD_ADVICE = {
    "so small": "Compute in a wider type, or keep the data in a narrower one.",
    "worth a scan": "Give the loop longer runs of neighbouring elements, as by swapping two loops.",
    "whose scope ends": "Declare the variable before the loop.",
    r"(>=|> .* \+) \d{10,}$": (
        "If that is an address, the guard expects memory to lie higher than it does under Valgrind "
        "or another emulator. Run the program natively."
    ),
}
FOR_OTHER_GUARDS = (
    "Make that true when the loop starts. If the loop leaves early or skips some iterations, bound "
    "it by what it really reaches; if two arrays overlap, copy one."
)

HANDLER_REASON = "its handler may throw, jump or return"
WORTH_SENDING = 100  # Cycles.
NEVER_WORTH_SENDING = 10

FALLBACK = "Check the whole range once, before the loop."
IN_LIBRARY = "This code is the library's own: call it less often, or leave it as it is."
IN_EXACT_MODE = " The helper needs --mode=fenced."
FOR_MESSAGE = (
    "Build the message only once the check has failed: test the condition in a macro, or pass the "
    "parts and let the handler join them."
)
FOR_FALLBACK = (
    "The checked copy runs when the loop's guard fails, or until the loop has first reached the "
    "check. Bound the loop by what it really reaches."
)
FOR_REFUSED_JOB = (
    "The helper takes work only where a second CPU is free and it pays: give the loop more "
    "iterations, or the check more work to overlap with."
)


def advice_on_handler(kind: str, circumstances: Circumstances) -> str:
    """A check of the kind `assert` has a handler that is known, or named in --handler already."""
    name = f"'{circumstances.handler}'" if circumstances.handler else "the handler"
    option = f"--handler={circumstances.handler}" if circumstances.handler else "--handler"
    if kind == "throw":
        return "A check that throws cannot go behind. If nothing catches it, assert."
    if kind == "contract":
        return (
            "Use enforce with --handler=handle_contract_violation, if that neither throws nor "
            "jumps; or quick_enforce with --handler=exit."
        )
    if kind == "assert" and circumstances.handler_returns:
        return f"If {name} always ends the process, declare it noreturn."
    if kind == "assert":
        return (
            "Let the failure path do nothing but print and call abort(), with no exit() and none "
            "of your own functions on the way."
        )
    if kind != "other":
        return "Make the failure fatal: -fno-sanitize-recover for a sanitizer, assert for at()."
    declare = "declare it noreturn and " if circumstances.handler_returns else ""
    return f"If {name} always ends the process, {declare}build with {option}."


def advice_for(kind: str, reason: str, circumstances: Circumstances) -> str:
    if "handler may throw" in reason:
        advice = advice_on_handler(kind, circumstances)
    else:
        own = [(pattern, advice) for kinds, pattern, advice in ADVICE_BY_KIND if kind in kinds]
        matches = (text for pattern, text in [*own, *ADVICE.items()] if re.search(pattern, reason))
        advice = next(matches, FALLBACK)
    advice = re.sub(r"\{(.*?)\}", "" if circumstances.is_lto else r"\1", advice)
    # An option helps wherever the code is.
    if circumstances.in_library and not re.search("--|Compile with|-fno-", advice):
        return IN_LIBRARY
    return advice + IN_EXACT_MODE if circumstances.is_exact and "helper" in advice else advice


def advice_for_guard(guard: Guard) -> str:
    matches = (text for words, text in GUARD_ADVICE.items() if re.search(words, guard.condition))
    return next(matches, FOR_OTHER_GUARDS)


def is_held_by_handler(group: Group, circumstances: Circumstances) -> bool:
    """In a loop the plugin says only why a check was not hoisted. A costly one could go behind."""
    kind = group.example.kind
    is_unknown = kind == "other" or (kind == "assert" and circumstances.handler_returns)
    return is_unknown and group.verdict.cycles >= WORTH_SENDING and not circumstances.is_exact


def without_handler(reason: str) -> str:
    """The plugin blames a handler before it weighs the check, but none lets a cheap one move."""
    if reason.startswith("its handler"):
        return "it is outside any loop and too cheap to hand over"
    return reason.partition(", and its handler")[0]


def explain_group(group: Group) -> tuple[str, str]:
    placement, reason = group.verdict.placement, group.verdict.reason
    if placement == "main":
        circumstances = Circumstances(*group.verdict.circumstances)
        if is_held_by_handler(group, circumstances) and HANDLER_REASON not in reason:
            reason += f", and {HANDLER_REASON}"
        elif group.verdict.cycles < NEVER_WORTH_SENDING:
            reason = without_handler(reason)
        return reason, advice_for(group.example.kind, reason, circumstances)
    runs = f"{group.ran:,} of {counted(group.reached, 'time')}"
    if placement in ("ahead", "behind"):
        return f"it is placed {placement}, but ran in place {runs}", FOR_REFUSED_JOB
    return f"it is {reason}, but ran {runs} in the loop's checked copy", FOR_FALLBACK


def explain_message(verdict: Verdict) -> tuple[str, str]:
    site = Circumstances(*verdict.circumstances).message_site
    reason = (
        f"its message is built before the check, at {site}, and costs more than the check: about "
        f"{amount(verdict.message_cycles)} cycles"
    )
    return reason, FOR_MESSAGE


def explain(line: Line) -> list[tuple[str, str]]:
    """Why the line costs time, with advice, the costliest first. No advice is given twice."""
    reasons: dict[str, list[str]] = defaultdict(list)
    for group in line.groups:
        if group.verdict.placement == "main" or group.ran:
            reason, advice = explain_group(group)
            if reason not in reasons[advice]:
                reasons[advice].append(reason)
    findings = [
        (first + (f" (and {len(others)} more like it)" if others else ""), advice)
        for advice, (first, *others) in reasons.items()
    ]
    messages = [group.costly_message for group in line.groups if group.costly_message]
    return [explain_message(verdict) for verdict in messages[:1]] + findings
