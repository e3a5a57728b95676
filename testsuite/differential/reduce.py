# SPDX-License-Identifier: GPL-3.0-or-later
"""Shrinks a generated kernel while it still shows a fault."""

from collections.abc import Callable, Iterator


def indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def smaller_at(lines: list[str], start: int) -> Iterator[list[str]]:
    """LINES without the statement or block at START, or with a block's body in its place."""
    line = lines[start].strip()
    if line.startswith(("}", "FUEL", "SUBSCRIPT", "VALIDATE")):
        return
    if not line.endswith("{"):
        yield lines[:start] + lines[start + 1 :]
        return
    end = next(
        index
        for index in range(start + 1, len(lines))
        if indentation(lines[index]) <= indentation(lines[start])
    )
    yield lines[:start] + lines[end + 1 :]
    yield lines[:start] + [inner[2:] for inner in lines[start + 1 : end]] + lines[end + 1 :]


def reduce_kernel(lines: list[str], is_faulty: Callable[[list[str]], bool]) -> list[str]:
    """Goes from the last line to the first, so that uses go before their definitions."""
    for start in reversed(range(1, len(lines) - 2)):
        lines = next(filter(is_faulty, smaller_at(lines, start)), lines)
    return lines
