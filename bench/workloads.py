"""The benchmark's rows: their inputs, the peers that run each, its target, and how its result is checked."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import inputs
import numpy as np
import references
from exchange import Input
from figures import Kind

Array = Any


@dataclass(frozen=True)
class Workload:
    inputs: Callable[[inputs.Size], list[Input]]
    reference: Callable[..., Array] | None  # None for normal random numbers, which have no right answer
    peers: tuple[str, ...]
    target: float | None = 1.0  # for the best peer's time over gpulab's
    code: str | None = None  # the function that contestants run, if it is not named after the row
    result_size: Callable[[list[Input]], int] = lambda given: math.prod(given[0].shape)
    tolerance: float = 1e-5  # relative to the largest sample
    exceptions: float = 0  # the share of samples that rounding may tip to another whole number
    samples: int = 2048
    kind: Kind = "workload"

    def positions(self, given: list[Input]) -> Array:
        """Where the result is sampled."""
        elements = self.result_size(given)
        chosen = np.random.RandomState(2).randint(elements, size=self.samples, dtype=np.int64)
        return np.unique([0, elements - 1, *chosen]).astype(np.int64)

    def fault(self, got: Array, expected: Array) -> str | None:
        if self.reference is None:
            return references.fault_of_normal_sample(got.real)
        errors = np.abs(got - expected)
        wrong = int(np.sum(~(errors <= self.tolerance * np.max(np.abs(expected)))))
        if wrong <= self.exceptions * len(got):
            return None
        return f"{wrong} of {len(got)} samples are wrong, by up to {np.max(errors):.3g}"


def scalar(_: list[Input]) -> int:
    return 1


def like_last(given: list[Input]) -> int:
    return math.prod(given[-1].shape)


EAGER = ("numpy", "cupy", "torch")
COMPILING = ("torch-compile", "jax")
EVERY = EAGER + COMPILING
WITH_JAX = (*EAGER, "jax")
LIBRARIES = ("cupy", "torch", "jax")  # NumPy has no sparse matrices, conv2 or erfc


def sum_along(
    dimension: int, array: Callable[[inputs.Size], list[Input]], tolerance: float = 1e-5
) -> Workload:
    return Workload(
        array,
        partial(references.sum_along, dimension),
        WITH_JAX,
        code=f"sum_{dimension}",
        result_size=lambda given: like_last(given) // given[0].shape[-dimension],
        tolerance=tolerance,
    )


WORKLOADS = {
    "small_ops": Workload(inputs.short_vector, references.small_ops, EAGER, 4, tolerance=1e-4),
    "readbacks": Workload(inputs.short_vector, references.readbacks, EAGER, 1.5, result_size=scalar),
    "black_scholes": Workload(inputs.three_vectors, references.black_scholes, (*LIBRARIES, "torch-compile")),
    "distance": Workload(inputs.two_vectors, references.distance, EVERY, 1.1, result_size=scalar),
    "heat": Workload(inputs.one_matrix, references.heat, EVERY, 3),
    "nearest_centre": Workload(
        inputs.points_and_centres,
        references.nearest_centre,
        EVERY,
        result_size=lambda given: given[0].shape[0],
        exceptions=0.002,
    ),
    "split_step": Workload(inputs.field_and_propagator, references.split_step, WITH_JAX, 1.2),
    "mandelbrot": Workload(inputs.complex_plane, references.mandelbrot, WITH_JAX, 2, exceptions=0.005),
    "upload": Workload(inputs.long_vector, references.unchanged, EAGER, 4, tolerance=0),
    "download": Workload(inputs.long_vector, references.unchanged, EAGER, 4, tolerance=0),
    "matrix_product": Workload(inputs.two_matrices, references.matrix_product, EAGER, 0.97, tolerance=2e-5),
    "sort": Workload(inputs.one_vector, references.sort, WITH_JAX, 0.97, tolerance=0),
    "cumsum": Workload(inputs.one_vector, references.cumsum, WITH_JAX, 0.97, tolerance=1e-4),
    "launches": Workload(inputs.short_vector, references.launches, ("cupy",), 0.9),
    "first_call": Workload(inputs.three_vectors, references.black_scholes, COMPILING, 1.5, "black_scholes"),
    "sum_tall_1": sum_along(1, inputs.tall_matrix, tolerance=1e-4),
    "sum_tall_2": sum_along(2, inputs.tall_matrix),
    "sum_wide_1": sum_along(1, inputs.wide_matrix),
    "sum_wide_2": sum_along(2, inputs.wide_matrix, tolerance=1e-4),
    "sum_3d_1": sum_along(1, inputs.volume),
    "sum_3d_2": sum_along(2, inputs.volume),
    "sum_3d_3": sum_along(3, inputs.volume),
    "permute": Workload(inputs.large_cube, references.permute, EVERY, tolerance=0),
    "masked_assignment": Workload(inputs.one_vector, references.masked_assignment, EVERY, tolerance=0),
    "random_gather": Workload(
        inputs.vector_and_subscripts, references.random_gather, WITH_JAX, result_size=like_last, tolerance=0
    ),
    "conv2": Workload(inputs.image_and_filter, references.conv2, LIBRARIES, tolerance=2e-5),
    "sparse_product": Workload(
        inputs.large_system, references.sparse_product, LIBRARIES, result_size=like_last, tolerance=1e-12
    ),
    "conjugate_gradients": Workload(
        inputs.small_system, references.conjugate_gradients, LIBRARIES, result_size=like_last, tolerance=1e-8
    ),
    "pagemtimes": Workload(inputs.small_pages, references.matrix_product, WITH_JAX),
    "page_spectra": Workload(
        inputs.ten_thousand_pages,
        references.page_spectra,
        WITH_JAX,
        result_size=lambda given: math.prod(given[0].shape[:2]),
    ),
    "randn": Workload(inputs.count, None, WITH_JAX, samples=2**16),
    "heat_double": Workload(inputs.double_matrix, references.heat, EVERY, code="heat", tolerance=1e-12),
    "heat_odd": Workload(inputs.odd_matrix, references.heat, EVERY, code="heat"),
}
