# SPDX-License-Identifier: GPL-3.0-or-later
"""Draws ratios as an SVG dot plot: a row for each program, on a logarithmic axis."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree import ElementTree

from .columns import CLANG, EXACT, PLAIN, SIDECHECK
from .stats import Estimate

WIDTH, LEFT, RIGHT, TOP, ROW_HEIGHT = 900, 225, 755, 112, 18
TICKS = (0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64)
INK, GREY, BLUE, ORANGE = "#1f2328", "#6e7781", "#0b62d6", "#e8820c"

# In drawing order. Shapes differ as well as colours, for readers who cannot tell these apart.
MARKS = {
    PLAIN: {"d": "M-4-4h8v8h-8z", "fill": GREY},
    CLANG: {"d": "M0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z", "fill": ORANGE},
    EXACT: {"d": "M-6 0a6 6 0 0 0 12 0a6 6 0 0 0-12 0", "fill": "none", "stroke": BLUE},
    SIDECHECK: {"d": "M-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0", "fill": BLUE},
}
# The columns whose figures are also printed, and where they end.
FIGURES = {PLAIN: (RIGHT + 70, GREY), SIDECHECK: (RIGHT + 135, BLUE)}


@dataclass(frozen=True)
class ChartRow:
    title: str
    ratios: Mapping[str, Estimate]


class Plot:
    def __init__(self, height: float, lowest: float, highest: float) -> None:
        self.lowest, self.highest = lowest, highest
        self.root = ElementTree.Element(
            "svg",
            {"font-family": "Helvetica, Arial, sans-serif", "font-size": "12", "fill": INK},
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {WIDTH} {height}",
            width=str(WIDTH),
        )
        # Opaque, so that the chart reads on a dark page too.
        self.add("rect", width=WIDTH, height=height, fill="white")

    def add(self, tag: str, text: str | None = None, **attributes: str | float) -> None:
        values = {
            name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        ElementTree.SubElement(self.root, tag, values).text = text

    def x(self, ratio: float) -> float:
        share = math.log(ratio / self.lowest) / math.log(self.highest / self.lowest)
        return LEFT + share * (RIGHT - LEFT)

    def legend(self, shown: set[str]) -> None:
        x = 22
        for column, mark in MARKS.items():
            if column.name in shown:
                self.add("path", transform=f"translate({x} 66)", **mark)
                self.add("text", column.title, x=x + 12, y=70)
                x += 40 + 7 * len(column.title)
        for column, (end, colour) in FIGURES.items():
            if column.name in shown:
                self.add("text", column.title, x=end, y=TOP - 16, text_anchor="end", fill=colour)

    def axis(self, bottom: float) -> None:
        for tick in TICKS:
            if self.lowest <= tick <= self.highest:
                x, colour = self.x(tick), INK if tick == 1 else "#dfe3e8"
                self.add("line", x1=x, x2=x, y1=TOP - 10, y2=bottom, stroke=colour)
                for y in (TOP - 16, bottom + 14):
                    self.add("text", f"{tick:g}×", x=x, y=y, text_anchor="middle")

    def row(self, row: ChartRow, y: float, weight: str) -> None:
        label = {"y": str(y + 4), "text_anchor": "end", "font_weight": weight}
        self.add("text", row.title, x=LEFT - 12, **label)
        self.add("line", x1=LEFT, x2=RIGHT, y1=y, y2=y, stroke="#f0f2f4")
        ends = [self.x(row.ratios[c.name].value) for c in FIGURES if c.name in row.ratios]
        if ends:
            self.add("line", x1=ends[0], x2=ends[-1], y1=y, y2=y, stroke="#b9cdea", stroke_width=3)
        for column, mark in MARKS.items():
            if column.name in row.ratios:
                x = self.x(row.ratios[column.name].value)
                self.add("path", transform=f"translate({x:.1f} {y})", **mark)
        for column, (end, colour) in FIGURES.items():
            if column.name in row.ratios:
                self.add(
                    "text", f"{row.ratios[column.name].value:.2f}", x=end, fill=colour, **label
                )


def draw_chart(means: Sequence[ChartRow], programs: Sequence[ChartRow], method: str) -> str:
    """The means come first, then the programs, those whose checks cost most at the top."""
    rows = [*means, *programs]
    shown = {column.name for column in MARKS for row in rows if column.name in row.ratios}
    values = [row.ratios[name].value for row in rows for name in shown & row.ratios.keys()]
    bottom = TOP + ROW_HEIGHT * len(rows)
    plot = Plot(bottom + 28, min([1, *values]) / 1.1, max([1.5, *values]) * 1.1)
    title = "Run time with checks on, relative to the same compiler with checks off"
    plot.add("title", title)
    plot.add("text", title, x=16, y=26, font_size=15, font_weight="bold")
    plot.add("text", f"Lower is better. Wall time, {method}.", x=16, y=45, fill=GREY)
    plot.legend(shown)
    plot.axis(bottom)
    for index, row in enumerate(means):
        plot.row(row, TOP + ROW_HEIGHT * index, "bold")

    def cost(row: ChartRow) -> float:
        return row.ratios[PLAIN.name].value if PLAIN.name in row.ratios else 0

    for index, row in enumerate(sorted(programs, key=cost, reverse=True), len(means)):
        plot.row(row, TOP + ROW_HEIGHT * (index + 0.5), "normal")
    ElementTree.indent(plot.root)
    return ElementTree.tostring(plot.root, encoding="unicode")
