#!/usr/bin/env python3
"""Prints the tables of docs/several-gpus.md: messages beside mpi4py, and a model of how heat scales.

It needs mpirun, NumPy and mpi4py, and CuPy for mpi4py's rows on the device.
"""

import argparse
import itertools
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

# Assumed, not measured: seconds and bytes a second within a machine of 8 cards, and between such machines.
WIRES = {8: (10e-6, 100e9), 64: (20e-6, 25e9)}
DEPTHS = [1, 16]  # of the halo, in columns
PLACES = {"device": "gpuArray", "host": "host array"}

Times = dict[tuple[str, ...], float]


def launch(ranks: int, command: list[str]) -> Times:
    """Gives the times that the ranks printed, by their labels. Their other lines go to standard error."""
    environment = {
        "HWLOC_COMPONENTS": "-gl",  # or mpirun can hang on a frozen X display
        "OMPI_ALLOW_RUN_AS_ROOT": "1",
        "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
        **os.environ,
    }
    words = ["mpirun", "--bind-to", "none", "-n", str(ranks), *command]
    output = subprocess.run(words, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    times = {}
    for line in output.splitlines():
        if line.startswith("time "):
            *labels, seconds = line.split()[1:]
            times[tuple(labels)] = float(seconds)
        else:
            print(line, file=sys.stderr)
    return times


def octave(build: Path, code: str) -> list[str]:
    return [
        "octave-cli",
        "--norc",
        "-H",
        "-q",
        f"--path={build / 'octave'}",
        f"--path={HERE}",
        "--eval",
        code,
    ]


def print_table(headings: list[str], rule: str, rows: list[list[str]]) -> None:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, *rows)]
    print(lines[0], rule, *lines[1:], "", sep="\n", flush=True)


def compare_messages(options: argparse.Namespace) -> None:
    count, repeats = options.mebibytes * 2**17, options.repeats
    own = launch(2, octave(options.build, f"time_messages({count}, {repeats})"))
    peer = launch(2, [sys.executable, str(HERE / "time_mpi4py.py"), str(count), str(repeats)])
    large = [(place, what, str(count)) for place in PLACES for what in ("message", "sum")]
    rows = []
    for place, what, elements in large + [(place, "message", "1") for place in PLACES]:
        size = "8-byte" if elements == "1" else f"{options.mebibytes} MiB"
        ours, theirs = own[place, what, elements], peer.get((place, what, elements), float("nan"))
        name = f"{what.capitalize()}, {size} {PLACES[place]}"
        rows.append([name, f"{1e3 * ours:.3g}", f"{1e3 * theirs:.3g}", f"{theirs / ours:.2f}"])
    print_table(["Two ranks", "gpulab, ms", "mpi4py, ms", "Speed over mpi4py"], "|---|--:|--:|--:|", rows)


def model_scaling(options: argparse.Namespace) -> None:
    times = launch(1, octave(options.build, f"time_halos({options.side}, {options.steps}, {DEPTHS})"))
    rows = []
    for grid_grows, depth, cards in itertools.product((True, False), DEPTHS, WIRES):
        latency, bandwidth = WIRES[cards]
        parts = 1 if grid_grows else cards
        step = times["0", str(parts)]
        halos = max(times[str(depth), str(parts)] - step, 0)  # noise must not make an exchange a gain
        wire = 2 * (latency / depth + 8 * options.side / bandwidth)
        gain = times["0", "1"] * cards / parts / (step + halos + wire)
        costs = [f"{1e6 * seconds:.0f}" for seconds in (step, halos, wire)]
        rows.append([str(depth), str(cards), f"{options.side // parts:,}", *costs, f"{gain:.1f}"])
    headings = ["Halo depth", "Cards", "Columns each", "Step, µs", "Halos, µs", "Wire, µs", "Speed-up"]
    print_table(headings, "|" + "--:|" * len(headings), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build")
    parser.add_argument("--mebibytes", type=int, default=256, help="the size of the large message")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--side", type=int, default=16384, help="of the grid, a multiple of 1024")
    parser.add_argument("--steps", type=int, default=64)
    options = parser.parse_args()
    compare_messages(options)
    model_scaling(options)


if __name__ == "__main__":
    main()
