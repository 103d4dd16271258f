"""Draws the figures that `run.py --json` saved: for each row, the best peer's time over gpulab's."""

import math
from html import escape

from figures import Record
from report import number

WIDTH, LEFT, RIGHT, TOP, PITCH = 760, 150, 690, 76, 20
MET, MISSED, PLAIN, INK, GRID = "#2b7bba", "#d9741a", "#999", "#222", "#ddd"


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}" fill="{INK}">{escape(words)}</text>'


def box(left: float, right: float, top: float, height: float, colour: str) -> str:
    return f'<rect x="{left:.1f}" y="{top}" width="{right - left:.1f}" height="{height}" fill="{colour}"/>'


def draw(record: Record) -> str:
    rows = record.rows_of("loop") | record.rows_of("workload") | record.rows_of("toolbox")
    values = [1.0, *(x for row in rows.values() for x in (row.target, row.speed_up()) if x)]
    least, most = math.ceil(math.log2(min(values))) - 1, math.floor(math.log2(max(values))) + 1
    bottom = TOP + PITCH * len(rows)

    def place(ratio: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log2(ratio) - least) / (most - least)

    parts = [
        box(0, WIDTH, 0, bottom + 30, "#fff"),
        text(LEFT, 24, f"The best peer's time over gpulab's, on {record.device} at {record.size} size"),
    ]
    for k, (words, colour, width) in enumerate(
        [("met", MET, 14), ("missed", MISSED, 14), ("no target", PLAIN, 14), ("target", INK, 2)]
    ):
        right = LEFT + 14.0 + 90 * k
        parts += [box(right - width, right, 40, 14, colour), text(right + 6, 51, words)]
    for ratio in (2.0**power for power in range(least, most + 1)):
        x, label = place(ratio), f"{ratio:g}" if ratio >= 1 else f"1/{1 / ratio:g}"
        parts += [
            box(x - 0.5, x + 0.5, TOP - 6, bottom - TOP + 6, GRID),
            text(x, bottom + 16, label, "middle"),
        ]
    for k, (title, row) in enumerate(rows.items()):
        y, speed_up = TOP + PITCH * k, row.speed_up()
        if speed_up:
            left, right = sorted([place(1), place(speed_up)])
            parts.append(box(left, right, y + 2, 12, {True: MET, False: MISSED, None: PLAIN}[row.met()]))
        if row.target:
            parts.append(box(place(row.target) - 1, place(row.target) + 1, y, 16, INK))
        parts += [
            text(LEFT - 10, y + 12, title, "end"),
            text(WIDTH - 12, y + 12, number(speed_up) or "no figure", "end"),
        ]
    frame = f'viewBox="0 0 {WIDTH} {bottom + 30}" width="{WIDTH}" font-family="sans-serif" font-size="12"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>\n"])
