#!/usr/bin/env python3
"""Runs the C++ and Octave tests side by side, each file in a process of its own."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent
BOTH_FRONT_ENDS = [
    "compile/test_*.m",
    "conformance/test_*.m",
    "kernels/test_*_kernel.m",
    "kernels/test_mxgpu.m",
    "kernels/test_plugins.m",
    "methods/test_shared_forms.m",
    "methods/test_toolbox_names.m",
    "octave/test_fallback.m",
    "ranks/test_pool.m",
    "ranks/test_spmd.m",
]
# On a GPU these go first and alone: an H100 that other processes share can stall as it draws.
DRAWING_TESTS = ("view/", "abuse/test_lifetimes", "manual/test_manual")
OCTAVE_RESULT = re.compile(r"^(PASS|FAIL|SKIP) (test_.*)$", re.M)
GTEST_RESULT = re.compile(r"^\[ +(OK|FAILED|SKIPPED) +\] (\S+\.\S+).* \(\d+ ms\)$", re.M)
GTEST_SKIP = re.compile(r"Skipped\n(.*)\n+\[  SKIPPED \] (\S+)")
OUTCOMES = {"PASS": "passed", "OK": "passed", "FAIL": "failed", "FAILED": "failed"}


@dataclass
class Job:
    name: str
    command: list[str]
    results: re.Pattern[str]
    final_text: str  # missing from the output of a process that died


def quoted(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


def octave_command(script: str) -> list[str]:
    return ["octave-cli", "--norc", "--no-history", "--quiet", "--eval", script]


def octave_job(name: str, folders: list[Path], runner: str, source: Path) -> Job:
    script = f"addpath({', '.join(map(quoted, folders))}); {runner}({quoted(source)})"
    return Job(name, octave_command(script), OCTAVE_RESULT, "DONE")


def find_jobs(build: Path) -> Iterator[Job]:
    support = TESTS / "support"
    front_end = sorted(TESTS.glob("gateway/test_*.m"))
    for source in sorted(set(TESTS.glob("*/test_*.m")) - set(front_end)):
        yield octave_job(str(source.relative_to(TESTS)), [build / "octave", support], "run_test_file", source)
    # These come later, when the native runs have put their kernels in the cache.
    for source in front_end + [file for pattern in BOTH_FRONT_ENDS for file in sorted(TESTS.glob(pattern))]:
        name = f"gateway/{source.name}"
        yield octave_job(name, [support, TESTS / "gateway"], "run_through_gateway", source)
    for folder in sorted({source.parent.name for source in TESTS.glob("*/*_test.cpp")}):
        program = build / "tests" / f"{folder}_test"
        yield Job(f"{folder}/*_test.cpp", [str(program)], GTEST_RESULT, "[  PASSED  ]")


def run_job(job: Job, options: argparse.Namespace, environment: dict[str, str]) -> Counter[str]:
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="gpulab test ") as folder:
        try:
            process = subprocess.run(
                shlex.split(options.under) + job.command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=options.timeout,
                check=False,
            )
            output, status = process.stdout, process.returncode
        except subprocess.TimeoutExpired as late:
            output, status = late.output or b"", "timed out"
        except FileNotFoundError as missing:
            output, status = str(missing).encode(), "not built"
    text = output.decode(errors="replace")
    counts = Counter(OUTCOMES.get(word, "skipped") for word, _ in job.results.findall(text))
    if not counts["failed"] and (status != 0 or job.final_text not in text or not counts):
        counts["failed"] += 1
        text += f"\nthe process did not end cleanly: {status}\n"
    report = [f"{job.name}: {summary(counts)} ({time.monotonic() - started:.0f} s)"]
    if counts["failed"] or options.verbose:
        report.append(text)
    else:
        report += [f"  skipped {rest}" for word, rest in OCTAVE_RESULT.findall(text) if word == "SKIP"]
        report += [f"  skipped {name}: {reason}" for reason, name in GTEST_SKIP.findall(text)]
    print("\n".join(report), flush=True)
    return counts


def has_gpu(build: Path) -> bool:
    script = f"addpath({quoted(build / 'octave')}); exit(gpuDeviceCount() == 0)"
    return subprocess.run(octave_command(script), capture_output=True, check=False).returncode == 0


def summary(counts: Counter[str]) -> str:
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    return f"{counts['passed']} passed, {counts['failed']} failed{skipped}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", help="run only the files whose names contain one of these")
    parser.add_argument("--build", type=Path, default=TESTS.parent / "build")
    # One more than the cores, since some tests sleep.
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)) + 1)
    parser.add_argument("--under", default="", help="a command to run each file under")
    parser.add_argument("--timeout", type=float, default=900, help="seconds that one file may take")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()

    build = options.build.resolve()
    environment = {
        "GPULAB_CACHE": str(build / "test-cache"),
        "GPULAB_CACHE_LIMIT": "1G",  # or the later files would compile the same again
        "GPULAB_COMPILE_JOBS": "3",  # the CPU device then defers its work behind compiles, as a GPU does
        "HWLOC_COMPONENTS": "-gl",  # or mpirun opens the X displays that other tests freeze and close
        "OPENBLAS_THREAD_TIMEOUT": "4",  # or its idle threads spin on the other tests' cores
        **os.environ,
    }
    # An Octave in another system's root then takes the generated kernels that this system has compiled.
    if compiler := shutil.which("g++"):
        environment.setdefault("GPULAB_CACHE_TAG", str(Path(compiler).stat().st_mtime_ns))
    environment |= {
        "GPULAB_STRICT": "1",
        "GPULAB_TEST_BUILD": str(build),
        "GPULAB_TEST_GATEWAY": "1",
        "GPULAB_TEST_ROOT": str(TESTS.parent),
    }
    # Otherwise each process would print why it uses the CPU device, amid the output that tests compare.
    if not environment.get("GPULAB_DEVICE") and not has_gpu(build):
        environment["GPULAB_DEVICE"] = "cpu"
    jobs = [job for job in find_jobs(build) if any(part in job.name for part in options.patterns or [""])]
    on_gpu = environment.get("GPULAB_DEVICE") != "cpu"
    alone = [job for start in DRAWING_TESTS for job in jobs if on_gpu and job.name.startswith(start)]
    total = sum((run_job(job, options, environment) for job in alone), Counter())
    with ThreadPoolExecutor(options.jobs) as pool:
        others = [job for job in jobs if job not in alone]
        total += sum(pool.map(lambda job: run_job(job, options, environment), others), Counter())
    print(summary(total))
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
