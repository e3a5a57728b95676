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


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def short_path(path: str) -> str:
    """Relative, if it lies below the working directory."""
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def printable(text: str) -> str:
    """Spells out what a terminal would obey, or a browser would hide."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
