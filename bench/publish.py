#!/usr/bin/env python3
"""Puts the figures that `run.py --json` saved into the tables and the chart of docs/performance.md.

A table under the line `<!-- figures: NAME -->` gets new figures, and keeps its rows and their first cells.
"""

import argparse
import re
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from chart import draw
from figures import OURS, Record, Row
from report import FURTHER_LOOPS, LEAST_TARGETS, MEAN_TARGETS, number, time_cell

ROOT = Path(__file__).resolve().parent.parent
MARKED_TABLE = re.compile(r"(<!-- figures: (\w+) -->\n.*\n.*\n)((?:\|.*\n)+)")
PEER_TITLES = {"cupy": "CuPy", "torch": "PyTorch", "torch-compile": "torch.compile", "jax": "JAX"}
MEANS = {
    "Plain, over CuPy": ("gpulab", "cupy"),
    "Plain, over JAX": ("gpulab", "jax"),
    "Plain, over the best peer": ("gpulab", None),
    "Compiled, over the best peer": ("compiled", None),
    "Step compiled, over JAX": ("compiled-step", "jax"),
}


def cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip("|").split("|")]


def judged(ratio: float | None, target: float | None) -> str:
    """In bold if it misses its target."""
    return f"**{number(ratio)}**" if ratio and target and ratio < target else number(ratio)


def loop_figures(record: Record, name: str) -> list[str]:
    row = record.rows[name]
    return [
        *(time_cell(row, contestant) for contestant in (*OURS, "cupy", "torch-compile", "jax")),
        judged(row.speed_up("cupy"), LEAST_TARGETS["gpulab", "cupy"]),
        judged(row.speed_up(), row.target),
        judged(row.speed_up(of="compiled"), LEAST_TARGETS["compiled", None]),
    ]


def mean_figures(record: Record, title: str) -> list[str]:
    ours, peer = MEANS[title]
    loops = record.rows_of("loop")
    groups = [loops.keys() - FURTHER_LOOPS, loops.keys()]
    ratios = [[loops[name].speed_up(peer, ours) or 0 for name in group] for group in groups]
    target = MEAN_TARGETS.get((ours, peer))
    return [f"{target:g}" if target else "", *(judged(statistics.geometric_mean(r), target) for r in ratios)]


def best_peer(row: Row) -> str:
    return PEER_TITLES[min(row.figures.keys() - OURS, key=lambda name: row.speed_up(name) or 0)]


def workload_figures(record: Record, name: str) -> list[str]:
    row = record.rows[name]
    ratio = judged(row.speed_up(), row.target)
    return [time_cell(row, "gpulab"), best_peer(row), ratio, f"{row.target:g}", number(row.memory_ratio())]


def program_figures(record: Record, name: str) -> list[str]:
    titles, *rows = (cells_of(line) for line in record.tables["programs"].splitlines() if line[:1] == "|")
    row = next(row for row in rows if row[0] == name)
    return [
        row[titles.index(column)] for column in ("n", "host", "gpulab", "ratio", "work ratio", "compiling")
    ]


TABLES: dict[str, Callable[[Record, str], list[str]]] = {
    "loops": loop_figures,
    "means": mean_figures,
    "workloads": workload_figures,
    "programs": program_figures,
}


def renewed(record: Record, table: re.Match[str]) -> str:
    lines = []
    for cells in map(cells_of, table[3].splitlines()):
        figures = TABLES[table[2]](record, cells[0].strip("`"))
        lines.append("| " + " | ".join([*cells[: -len(figures)], *figures]) + " |\n")
    return table[1] + "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    record = Record.load(parser.parse_args().json)
    if failed := [name for name, row in record.rows.items() if not all(row.figures.values())]:
        parser.error(f"these rows failed in that run: {', '.join(failed)}")
    page = ROOT / "docs" / "performance.md"
    page.write_text(MARKED_TABLE.sub(partial(renewed, record), page.read_text()))
    page.with_suffix(".svg").write_text(draw(record))


if __name__ == "__main__":
    main()
