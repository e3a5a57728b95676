# SPDX-License-Identifier: GPL-3.0-or-later
"""Phrases that the text and the page share."""

import os

MEANING = {
    "proved": "cannot fail",
    "hoisted": "one test stands for many",
    "ahead": "on the helper, before the main thread",
    "behind": "on the helper, after the main thread",
    "main": "unchanged",
}

EXECUTION_HEADINGS = ("executed", "removed", "to helper", "in place")


def amount(cycles: float) -> str:
    return f"{cycles:,.0f}" if cycles >= 10 else f"{cycles:.2g}"


def percentage(part: float, whole: float) -> str:
    """It says 0% only of nothing, and 100% only of everything."""
    text = f"{part / whole:.0%}" if whole else "0%"
    if 0 < part < whole:
        return {"0%": "<1%", "100%": ">99%"}.get(text, text)
    return text


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def short_path(path: str) -> str:
    """Relative, if it lies below the working directory."""
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def spelled_out(character: str) -> str:
    """Python holds a byte of a path that is not UTF-8 as a lone surrogate."""
    is_byte = "\udc80" <= character <= "\udcff"
    return f"\\x{ord(character) & 0xFF:x}" if is_byte else ascii(character)[1:-1]


def printable(text: str) -> str:
    """Spells out what a terminal would obey, or a browser would hide."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else spelled_out(each) for each in text)
