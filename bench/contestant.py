"""A contestant's process: started early to rehearse, timed in its turn, and replaced if a row kills it."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from exchange import READY, UNAVAILABLE
from figures import OURS

CACHES = ["GPULAB_CACHE", "CUDA_CACHE_PATH", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR"]
PATIENCE = 180  # seconds of silence, after which a process is taken to hang


class UnavailableError(Exception):
    """A peer is not installed, or finds no GPU."""


def fresh_environment(folder: Path) -> dict[str, str]:
    """With empty caches of compiled code, no host fallbacks, and a JAX that leaves memory for others."""
    caches = Path(tempfile.mkdtemp(dir=folder))
    settings = {"GPULAB_STRICT": "1", "XLA_PYTHON_CLIENT_PREALLOCATE": "false"}
    return os.environ | {name: str(caches / name) for name in CACHES} | settings


class Contestant:
    def __init__(
        self,
        name: str,
        rehearsed: list[str],
        rows: list[str],
        folder: Path,
        command: Callable[[list[str], list[str]], list[str]],
    ) -> None:
        """`command` takes the rows to rehearse and those to measure."""
        self.name, self.rows, self.folder, self.command = name, rows, folder, command
        self.environment = fresh_environment(folder)
        self.log = folder / f"{name}-{rows[0]}.log"
        self.clean = True
        self.start(rehearsed, rows)

    def start(self, rehearsed: list[str], rows: list[str]) -> None:
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command(rehearsed, rows),
                cwd=self.folder,
                env=self.environment,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def wait_until(self, done: Callable[[], bool]) -> bool:
        """False if the process ends first."""
        while self.process.poll() is None:
            if done():
                return True
            if time.time() - self.log.stat().st_mtime > PATIENCE:
                print(f"{self.name} is stopped after {PATIENCE} s without progress.")
                self.stop()
            time.sleep(0.05)
        return False

    def wait_until_ready(self) -> bool:
        return self.wait_until(lambda: READY in self.output())

    def note_failure(self) -> None:
        self.clean = False
        last_lines = "\n".join(self.output().splitlines()[-12:])
        print(f"{self.name} ended with status {self.process.returncode}:\n{last_lines}", flush=True)

    def take_turn(self) -> None:
        """Leaves a result or an error for each row that it can."""
        if not self.wait_until_ready():
            missing = self.process.returncode == UNAVAILABLE or "ModuleNotFoundError" in self.output()
            if missing and self.name not in OURS:
                raise UnavailableError(self.output().strip().splitlines()[-1])
            self.note_failure()
            self.start([], self.rows)
        for row in self.rows:  # what failed in rehearsal gets a second chance, with the device to itself
            (self.folder / row / f"{self.name}.error").unlink(missing_ok=True)

        remaining = self.rows
        while self.wait_until_ready():
            assert self.process.stdin
            self.log.touch()
            self.process.stdin.write(b"\n")
            self.process.stdin.close()
            self.wait_until(lambda: False)
            if self.process.returncode == 0:
                return
            # The row that it announced last is the one that killed it.
            lines = self.output().partition(READY)[2].splitlines()
            begun = sum(row in lines for row in remaining)
            remaining = remaining[max(begun, 1) :]
            if not remaining:
                break
            self.note_failure()
            self.start([], remaining)
        self.note_failure()
