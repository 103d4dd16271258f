"""The code of workloads/*.m as the peers' users would write it. `peer.xp` is the array module.

The peers hold the same memory as Octave, so their axes, and the factors of a product, are in reverse order.
"""

import math
from functools import cache
from pathlib import Path
from typing import Any

Array = Any
Peer = Any


def small_ops(_: Peer, x: Array) -> Array:
    for _step in range(1000):
        x = x * 0.999 + 0.001
    return x


def readbacks(_: Peer, x: Array) -> float:
    for _step in range(1000):
        total = (x * x).sum().item()
    return float(total)


def black_scholes(peer: Peer, spot: Array, strike: Array, years: Array) -> Array:
    xp, erfc, rate, volatility, scale = peer.xp, peer.erfc, 0.02, 0.3, -math.sqrt(0.5)
    spread = volatility * xp.sqrt(years)
    d1 = (xp.log(spot / strike) + (rate + volatility**2 / 2) * years) / spread
    d2 = d1 - spread
    return 0.5 * (spot * erfc(d1 * scale) - strike * xp.exp(-rate * years) * erfc(d2 * scale))


def distance(_: Peer, a: Array, b: Array) -> Array:
    return ((a - b) ** 2).sum()


def heat_step(peer: Peer, u: Array) -> Array:
    middle = u[1:-1, 1:-1]
    change = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * middle
    return peer.assign_interior(u, middle + 0.2 * change)


def heat(peer: Peer, u: Array) -> Array:
    u = peer.copy(u)
    for _step in range(20):
        u = peer.heat_step(peer, u)
    return u


def nearest_centre(_: Peer, points: Array, centres: Array) -> Array:
    return ((points[:, None, :] - centres[None, :, :]) ** 2).sum(2).argmin(1)


def split_step(peer: Peer, z: Array, k: Array) -> Array:
    xp = peer.xp
    z = xp.fft.ifftn(xp.fft.fftn(z) * k)
    return z * xp.exp(0.01j * xp.abs(z) ** 2)


def mandelbrot(peer: Peer, c: Array) -> Array:
    z, n = c, peer.xp.zeros_like(c.real)
    for _step in range(100):
        z = z * z + c
        n = n + (peer.xp.abs(z) <= 2)
    return n


def upload(peer: Peer, x: Array) -> Array:
    return peer.to_device(x)


def download(peer: Peer, x: Array) -> Array:
    return peer.to_host(x)


def matrix_product(_: Peer, a: Array, b: Array) -> Array:
    return b @ a


@cache
def increment(peer: Peer) -> Any:
    source = Path(__file__).parent / "workloads" / "increment.cu"
    return peer.xp.RawKernel(source.read_text(), "increment")


def launches(peer: Peer, x: Array) -> Array:
    kernel, x, count = increment(peer), peer.copy(x), peer.xp.int32(x.size)
    grid, block = ((x.size + 255) // 256,), (256,)
    for _step in range(1000):
        kernel(grid, block, (x, count))
    return x


def sort(peer: Peer, x: Array) -> Array:
    return peer.sort(x)


def cumsum(_: Peer, x: Array) -> Array:
    return x.cumsum(0)


def sum_1(_: Peer, x: Array) -> Array:
    return x.sum(-1)


def sum_2(_: Peer, x: Array) -> Array:
    return x.sum(-2)


def sum_3(_: Peer, x: Array) -> Array:
    return x.sum(-3)


def permute(peer: Peer, x: Array) -> Array:
    return peer.contiguous(x.swapaxes(0, 2))


def masked_assignment(peer: Peer, x: Array) -> Array:
    return peer.xp.where(x > 1, 0.0, x)  # the input must survive, and this beats a copy and an assignment


def random_gather(_: Peer, x: Array, subscripts: Array) -> Array:
    return x[subscripts]


def conv2(peer: Peer, image: Array, weights: Array) -> Array:
    return peer.convolve(image, weights)


def sparse_product(_: Peer, a: Array, x: Array) -> Array:
    return a @ x


def conjugate_gradients(peer: Peer, a: Array, b: Array) -> Array:
    x, r, p = peer.xp.zeros_like(b), b, b
    rho = r.dot(r)
    for _step in range(50):
        q = a @ p
        alpha = rho / p.dot(q)
        x = x + alpha * p
        r = r - alpha * q
        previous, rho = rho, r.dot(r)
        p = r + (rho / previous) * p
    return x


def page_spectra(peer: Peer, a: Array, b: Array) -> Array:
    return peer.over_pages(lambda x, y: abs(peer.xp.fft.fft(y @ x)).sum(-2))(a, b)


def randn(peer: Peer, count: int) -> Array:
    return peer.normal(count)


pagemtimes = matrix_product
