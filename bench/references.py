"""The right answers, in double precision. They share no code with what they check.

A reference takes a row's inputs and the positions at which its results are sampled.
"""

import math
from typing import Any

import numpy as np

Array = Any


def unchanged(x: Array, at: Array) -> Array:
    return x[at]


def small_ops(x: Array, at: Array) -> Array:
    return 1 + (x[at].astype(float) - 1) * 0.999**1000


def readbacks(x: Array, _: Array) -> Array:
    return math.fsum(float(value) ** 2 for value in x)


def black_scholes(spots: Array, strikes: Array, terms: Array, at: Array) -> Array:
    def normal(x: float) -> float:
        return (1 + math.erf(x / math.sqrt(2))) / 2

    def price(spot: float, strike: float, years: float) -> float:
        discounted, spread = strike * math.exp(-0.02 * years), 0.3 * math.sqrt(years)
        middle = math.log(spot / discounted) / spread
        return spot * normal(middle + spread / 2) - discounted * normal(middle - spread / 2)

    return np.array([price(float(spots[k]), float(strikes[k]), float(terms[k])) for k in at])


def distance(a: Array, b: Array, _: Array) -> Array:
    difference = a.astype(float) - b
    return difference @ difference


def heat(u: Array, at: Array) -> Array:
    def after_20_steps(row: int, column: int) -> Array:
        # Nothing further away than the number of steps can reach the point.
        top, left = max(row - 20, 0), max(column - 20, 0)
        near = u[top : row + 21, left : column + 21].astype(float)
        for _ in range(20):
            cross = near[1:-1, 1:-1] + near[:-2, 1:-1] + near[2:, 1:-1] + near[1:-1, :-2] + near[1:-1, 2:]
            near[1:-1, 1:-1] = cross / 5
        return near[row - top, column - left]

    return np.array([after_20_steps(*divmod(int(k), len(u))) for k in at])


def nearest_centre(points: Array, centres: Array, at: Array) -> Array:
    return np.array([1 + np.linalg.norm(centres.astype(float) - points[k], axis=1).argmin() for k in at])


def split_step(z: Array, k: Array, at: Array) -> Array:
    spread = np.fft.ifftn(np.fft.fftn(z.astype(complex)) * k).ravel()[at]
    return spread * np.exp(0.01j * spread * spread.conj())


def mandelbrot(plane: Array, at: Array) -> Array:
    def steps_inside(c: complex) -> int:
        z = c
        for step in range(100):
            z = z * z + c
            if abs(z) > 2:
                return step
        return 100

    return np.array([steps_inside(complex(c)) for c in plane.ravel()[at]])


def matrix_product(a: Array, b: Array, at: Array) -> Array:
    """Of two matrices, or of each pair of pages. Octave's a*b is b@a in the same memory."""
    side = a.shape[-1]
    a, b = a.reshape(-1, side, side), b.reshape(-1, side, side)
    places = zip(*np.unravel_index(at, a.shape), strict=True)
    return np.array([b[page, row].astype(float) @ a[page, :, column] for page, row, column in places])


def page_spectra(a: Array, b: Array, at: Array) -> Array:
    return np.abs(np.fft.fft(b.astype(float) @ a)).sum(axis=1).ravel()[at]


def launches(x: Array, at: Array) -> Array:
    return x[at].astype(float) + 1000


def sort(x: Array, at: Array) -> Array:
    return np.sort(x)[at]


def cumsum(x: Array, at: Array) -> Array:
    return np.cumsum([part.sum(dtype=float) for part in np.split(x, at + 1)[:-1]])


def sum_along(dimension: int, x: Array, at: Array) -> Array:
    return x.sum(-dimension, dtype=float).ravel()[at]


def permute(x: Array, at: Array) -> Array:
    return x[np.unravel_index(at, x.shape[::-1])[::-1]]


def masked_assignment(x: Array, at: Array) -> Array:
    return x[at] * (x[at] <= 1)


def random_gather(x: Array, subscripts: Array, at: Array) -> Array:
    return x[subscripts[at]]


def conv2(image: Array, weights: Array, at: Array) -> Array:
    padded, turned = np.pad(image, 4), weights[::-1, ::-1].astype(float)
    places = zip(*np.unravel_index(at, image.shape), strict=True)
    return np.array([np.sum(padded[row : row + 9, column : column + 9] * turned) for row, column in places])


def apply_laplacian(x: Array) -> Array:
    u = np.pad(x.reshape(math.isqrt(x.size), -1), 1)
    return (4 * u[1:-1, 1:-1] - u[:-2, 1:-1] - u[2:, 1:-1] - u[1:-1, :-2] - u[1:-1, 2:]).ravel()


def sparse_product(_: Array, x: Array, at: Array) -> Array:
    return apply_laplacian(x)[at]


def conjugate_gradients(_: Array, b: Array, at: Array) -> Array:
    solution, residual, direction = np.zeros(len(at)), b, b
    for _step in range(50):
        image, before = apply_laplacian(direction), np.sum(residual**2)
        length = before / np.sum(direction * image)
        solution += length * direction[at]
        residual = residual - length * image
        direction = residual + np.sum(residual**2) / before * direction
    return solution


def fault_of_normal_sample(x: Array) -> str | None:
    """Which statistic, if any, is further from a standard normal's than chance takes it once in 10^6."""
    below = np.array([(1 + math.erf(value / math.sqrt(2))) / 2 for value in np.sort(x)])
    deviations = {  # each as a share of its limit, once multiplied by the root of the count
        "mean": np.mean(x) / 5,
        "variance": (np.mean(x**2) - 1) / (5 * math.sqrt(2)),
        "fourth moment": (np.mean(x**4) - 3) / (6 * math.sqrt(96)),
        "correlation of neighbours": np.mean(x[1:] * x[:-1]) / 5,
        "distribution": np.max(np.abs(below - (np.arange(len(x)) + 0.5) / len(x))) / 2.7,
    }
    for name, deviation in deviations.items():
        if not abs(deviation) * math.sqrt(len(x)) < 1:
            return f"the samples' {name} is not that of a standard normal"
    return "the samples repeat" if len(np.unique(x)) < 0.95 * len(x) else None
