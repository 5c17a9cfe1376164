"""The sections of the comparison, and their Markdown tables."""

import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

from library import Output
from measuring import Cell, Entry
from workload import Shape


class Unit(NamedTuple):
    name: str
    figure: Callable[[Cell], float]
    is_rate: bool


GIGANODES = Unit("Gnodes/s", lambda cell: cell.nodes * cell.shape.rows / cell.seconds / 1e9, True)
GIGABYTES = Unit("GB/s of Float64", lambda cell: 8e-9 * math.prod(cell.shape) / cell.seconds, True)
MILLISECONDS = Unit("ms", lambda cell: cell.seconds * 1e3, False)
MICROSECONDS = Unit("microseconds", lambda cell: cell.seconds * 1e6, False)
PER_EXPRESSION = Unit("ms an expression", lambda cell: 1e3 * cell.seconds / cell.shape[0], False)


class Section(NamedTuple):
    title: str
    shape: Shape
    unit: Unit
    first_set_only: bool = False


TALL, WIDE = Shape(1024, 10**6), Shape(250_000, 362)
SECTIONS = {
    "tall": Section("Prepared batch", TALL, GIGANODES),
    "wide": Section("Prepared batch", WIDE, GIGANODES),
    "small": Section("New parameters in, losses out", Shape(100, 1000), MICROSECONDS),
    "host": Section("Into touched host memory", TALL, GIGABYTES, first_set_only=True),
    "one-shot": Section("From text to the host matrix", WIDE, MILLISECONDS, first_set_only=True),
    "jit": Section("Cold JIT, load included", TALL, PER_EXPRESSION, first_set_only=True),
    "cpu": Section("On the CPU", Shape(128, 10**6), GIGANODES),
}


class Line(NamedTuple):
    entry: Entry
    output: Output
    cells: list[Cell | None]  # by set

    def holds(self, cell: Cell | None) -> bool:
        return cell is not None and cell.agreement >= self.entry.least_agreement

    def mean(self, unit: Unit) -> float | None:
        """Only of a line in which every set ran and agreed."""
        figures = [unit.figure(cell) for cell in self.cells if cell and self.holds(cell)]
        return statistics.geometric_mean(figures) if len(figures) == len(self.cells) else None


def number(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def speed_up(line: Line, lines: Sequence[Line], unit: Unit) -> str:
    """Against the strongest peer with the same precision and output."""
    kind, mean = (line.entry.precision, line.output), line.mean(unit)
    ratios = [
        (mean / other if unit.is_rate else other / mean, peer.entry.name)
        for peer in lines
        if peer.entry.peer and (peer.entry.precision, peer.output) == kind
        if mean and (other := peer.mean(unit))
    ]
    return "" if line.entry.peer or not ratios else "{:.2f}x {}".format(*min(ratios))


def markdown(name: str, section: Section, set_names: list[str], lines: Sequence[Line]) -> str:
    unit, (count, rows) = section.unit, section.shape
    table = [["entrant", "output", *set_names, "mean", "agrees", "speed-up"]]
    table.append(["---"] * len(table[0]))
    for line in lines:
        entry = line.entry
        cut = f" (first {entry.most_expressions})" if entry.most_expressions < count else ""
        figures = [
            "failed" if not cell else number(unit.figure(cell)) if line.holds(cell) else "wrong"
            for cell in line.cells
        ]
        agreed = min((cell.agreement for cell in line.cells if cell), default=None)
        row = [entry.name + cut, f"{entry.precision.name} {line.output.name}", *figures]
        row += [number(line.mean(unit)), "" if agreed is None else f"{agreed:.1%}"]
        table.append([*row, speed_up(line, lines, unit)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    body = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in table]
    heading = f"{name}: {section.title}, {count:,} expressions x {rows:,} rows, in {unit.name}"
    return "\n".join([heading, "", *body, ""])
