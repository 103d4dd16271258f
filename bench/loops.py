"""The rows that are whole loops: their sizes and targets, and the answers that they are checked against."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from exchange import Input
from inputs import NOISE_LENGTH, Size
from loop_tools import Array, Eager, Maker
from peer_loops import LOOP_PROGRAMS
from workloads import Workload

STORED_ANSWERS = Path(__file__).resolve().parent / "loops" / "answers.json"
MOST_OVER_OCTAVE = 1.5


@dataclass(frozen=True)
class Loop:
    result_size: Callable[[int], int]  # for a shrink
    tiny_shrink: int  # leaves arrays of a few elements
    target: float | None = None
    tolerance: float = 1e-4


SPECIFICATIONS = {
    "yee_3d": Loop(lambda s: (256 // s) ** 3, 64, target=0.9),
    "gray_scott": Loop(lambda s: (2048 // s) ** 2, 256, tolerance=1e-3),
    "lattice_boltzmann": Loop(lambda s: 9 * (2048 // s) ** 2, 512, target=0.9),
    "cavity_flow": Loop(lambda s: (512 // s) ** 2, 64),
    "total_variation": Loop(lambda s: (4096 // s) ** 2, 512, target=0.9),
    "softmax_columns": Loop(lambda s: (2048 // s) * (65536 // s), 1024, target=0.9),
    "n_body": Loop(lambda s: 16384 // s, 2048, target=0.9),
    "lorenz_ensemble": Loop(lambda s: 3 * 2**20 // s**2, 256),
    "fibre_pulse": Loop(lambda s: 16 * 4096 // s, 1024, tolerance=2e-3),
    "small_network": Loop(lambda s: (256 // s) ** 2, 64, tolerance=1e-3),
    "column_sweep": Loop(lambda s: 256 * 65536 // s**2, 128),
    "back_projection": Loop(lambda s: (1024 // s) ** 2, 128),
    "shallow_water": Loop(lambda s: (2048 // s) ** 2, 256),
    "multigrid": Loop(lambda s: (1024 // s + 1) ** 2, 64, tolerance=1e-3),
    "cellular_automaton": Loop(lambda s: (2048 // s) ** 2, 256, tolerance=0),
    "wave_receivers": Loop(lambda s: 800 * 256 // s, 128, tolerance=1e-3),
}


def computed_answer(name: str, noise: Array, shrink: int, positions: Array) -> Array:
    """From the peers' program, run by NumPy in double precision."""
    inputs, work = LOOP_PROGRAMS[name]
    return work(Eager(np), *inputs(Maker(noise.astype(float)), shrink)).ravel()[positions]


def answer(name: str, noise: Array, shrink: int, positions: Array) -> Array:
    if shrink == 1:  # NumPy takes minutes over these
        return np.array(json.loads(STORED_ANSWERS.read_text())[name])
    return computed_answer(name, noise, shrink, positions)


def loop_inputs(shrink: int | None, size: Size) -> list[Input]:
    noise = Input("array", "noise", "float32", 0, (NOISE_LENGTH,))
    return [noise, Input("count", "none", "none", 0, (shrink or size.shrink,))]


def row_of(name: str, loop: Loop) -> Workload:
    return Workload(
        partial(loop_inputs, None),
        partial(answer, name),
        ("numpy", "cupy", "jax", "torch-compile"),
        loop.target,
        code=name,
        result_size=lambda given: loop.result_size(given[1].shape[0]),
        tolerance=loop.tolerance,
        samples=256,
        kind="loop",
    )


def tiny(name: str) -> str:
    return f"tiny_{name}"


LOOPS = {name: row_of(name, loop) for name, loop in SPECIFICATIONS.items()}
TINY_LOOPS = {
    tiny(name): replace(
        LOOPS[name],
        inputs=partial(loop_inputs, loop.tiny_shrink),
        peers=("octave",),
        target=1 / MOST_OVER_OCTAVE,
        kind="tiny",
    )
    for name, loop in SPECIFICATIONS.items()
}
