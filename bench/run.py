#!/usr/bin/env python3
"""Times gpulab beside CuPy, PyTorch and JAX, and checks every result. See docs/performance.md."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from answers import ROWS, SINGLE_ROWS, checked_figures, right_samples, write_tasks
from contestant import Contestant, UnavailableError, fresh_environment
from exchange import TIMED_RUNS
from figures import COMPILED, OURS, Record, Row
from inputs import SIZES
from loops import LOOPS, tiny
from peers import PEERS
from report import print_report

BENCH = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))
PROGRAMS = sorted(path.stem for path in (BENCH.parent / "examples" / "programs").glob("*.m"))


def names_from(known: Iterable[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        chosen = set(filter(None, text.split(",")))
        if unknown := chosen.difference(known):
            raise argparse.ArgumentTypeError(f"{min(unknown)} is not one of {', '.join(known)}")
        return [name for name in known if name in chosen]

    return parse


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows",
        type=names_from(SINGLE_ROWS),
        default=list(SINGLE_ROWS),
        help="as in heat,upload; or '' for none",
    )
    parser.add_argument(
        "--loops", type=names_from(LOOPS), default=list(LOOPS), help="as in yee_3d,n_body; or ''"
    )
    parser.add_argument("--peers", type=names_from(PEERS), help=f"any of {','.join(PEERS)}; or '' for none")
    parser.add_argument("--programs", type=names_from(PROGRAMS), help="as in poisson_cg; or '' for none")
    parser.add_argument(
        "--no-host", action="store_true", help="neither run nor check the programs on the host"
    )
    parser.add_argument("--scaling", action="store_true", help="also measure loading, and growth with size")
    parser.add_argument(
        "--json", type=Path, metavar="FILE", help="save the figures, for report.py and publish.py"
    )
    parser.add_argument("--size", choices=SIZES, help="by default full on a GPU and small on the CPU device")
    parser.add_argument("--build", type=Path, default=BENCH.parent / "build", help="the build to measure")
    parser.add_argument("--python", default="python3", help="the interpreter that has the GPU peers")
    return parser.parse_args()


def octave(build: Path | None, code: str) -> list[str]:
    folders = ["--path", str(BENCH), *(["--path", str(build.resolve() / "octave")] if build else [])]
    return ["octave-cli", "--norc", "--no-history", "--quiet", *folders, "--eval", code]


def cell_array(names: list[str]) -> str:
    return "{" + ", ".join(f"'{name}'" for name in names) + "}"


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    environment = fresh_environment(folder)
    return subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def command_of(name: str, options: argparse.Namespace, rehearsed: list[str], rows: list[str]) -> list[str]:
    if name in (*OURS, "octave"):
        code = f"measure_gpulab(pwd, '{name}', {cell_array(rehearsed)}, {cell_array(rows)}, {TIMED_RUNS})"
        return octave(options.build, code)
    python = sys.executable if name == "numpy" else options.python
    return [python, str(BENCH / "measure_peer.py"), ".", name, ",".join(rehearsed), ",".join(rows)]


def start_contestants(
    folder: Path, chosen: list[str], options: argparse.Namespace, cleanup: ExitStack
) -> list[Contestant]:
    contestants = []

    def start(name: str, rows: list[str], rehearses: bool = True) -> None:
        if rows := [row for row in rows if name in (*OURS, *ROWS[row].peers)]:
            command = partial(command_of, name, options)
            contestants.append(Contestant(name, rows if rehearses else [], rows, folder, command))
            cleanup.callback(contestants[-1].stop)

    loops = [row for row in chosen if row not in SINGLE_ROWS]
    start("gpulab", loops, rehearses=False)  # its first calls are timed
    for name in COMPILED:
        start(name, loops)
    for name in ["octave", *options.peers]:
        # PyTorch takes minutes to compile all the loops, one after another.
        processes = max(1, CORES // 3) if name == "torch-compile" else 1
        for share in range(processes):
            start(name, loops[share::processes])
    # first_call gets processes that have compiled nothing, after those that read the libraries from disk.
    for is_first_call in (False, True):
        for name in ["gpulab", *options.peers]:
            start(
                name,
                [row for row in options.rows if (row == "first_call") == is_first_call],
                not is_first_call,
            )
    return contestants


def measure_rows(folder: Path, options: argparse.Namespace, record: Record) -> bool:
    """Fills in the record's rows, and says whether all went well."""
    started, rows = time.monotonic(), list(record.rows)
    with ExitStack() as cleanup:
        with ThreadPoolExecutor(min(8, CORES)) as pool:
            write_tasks(folder, rows, SIZES[record.size], pool)
            contestants = start_contestants(folder, rows, options, cleanup)
            samples = pool.map(right_samples, [folder / row for row in rows])
            expected = dict(zip(rows, samples, strict=True))
        os.sync()  # or the disk would be busy with the inputs during the first measurements
        for contestant in contestants:
            contestant.wait_until_ready()
        print(f"Prepared and rehearsed in {time.monotonic() - started:.0f} s.", flush=True)

        left_out = set()
        for contestant in contestants:
            name, started = contestant.name, time.monotonic()
            try:
                contestant.take_turn()
            except UnavailableError as reason:
                if name not in left_out:
                    print(f"{name} is left out: {reason}", flush=True)
                left_out.add(name)
                continue
            for row in contestant.rows:
                record.rows[row].figures[name] = checked_figures(folder / row, name, expected[row])
            record.save(options.json)
            what = contestant.rows[0] if len(contestant.rows) == 1 else f"{len(contestant.rows)} rows"
            print(f"Measured {what} in {name} in {time.monotonic() - started:.0f} s.", flush=True)
    return all(c.clean for c in contestants) and all(all(r.figures.values()) for r in record.rows.values())


def table_commands(options: argparse.Namespace, size: str) -> dict[str, list[str]]:
    """The measurements of gpulab alone, which print their own tables."""
    commands = {}
    if options.scaling:
        gpulab = str(options.build.resolve() / "octave").replace("'", "''")
        commands["scaling"] = octave(None, f"measure_scaling('{gpulab}', {SIZES[size].vector})")
    if options.programs:
        code = f"measure_programs('{size}', {cell_array(options.programs)}, {int(not options.no_host)})"
        commands["programs"] = octave(options.build, code)
    return commands


def benchmark(folder: Path, options: argparse.Namespace) -> int:
    probe = run(octave(options.build, "device = gpuDevice(); disp(device.Name)"), folder)
    if probe.returncode != 0:
        sys.exit(f"gpulab did not start from {options.build}:\n{probe.stdout}")
    device = probe.stdout.splitlines()[-1]
    size = options.size or ("small" if device == "CPU" else "full")
    if options.peers is None:
        options.peers = ["numpy"] if device == "CPU" else [name for name in PEERS if name != "numpy"]
    if options.programs is None:  # at the small size there is little to time but compiling
        options.programs = PROGRAMS if size == "full" else ["poisson_cg", "split_step_3d"]
    print(f"Device: {device}. Size: {size}.", flush=True)

    rows = [*options.loops, *map(tiny, options.loops), *options.rows]
    record = Record(device, size, {row: Row(ROWS[row].kind, ROWS[row].target, {}) for row in rows}, {})
    try:
        clean = not rows or measure_rows(folder, options, record)
    finally:  # an interrupted run still shows what it has
        print_report(record)
    for title, command in table_commands(options, size).items():
        process = run(command, folder)
        print(process.stdout, flush=True)
        clean &= process.returncode == 0
        record.tables[title] = process.stdout
        record.save(options.json)
    return 0 if clean else 1


def main() -> int:
    options = parse_options()
    if options.json and not options.json.parent.is_dir():
        sys.exit(f"--json: there is no folder {options.json.parent}")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with tempfile.TemporaryDirectory(prefix="gpulab-bench-") as folder:
        return benchmark(Path(folder), options)


if __name__ == "__main__":
    sys.exit(main())
