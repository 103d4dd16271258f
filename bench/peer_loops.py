"""The programs of bench/loops, written once for NumPy, CuPy, PyTorch and JAX. `xp` is a loop_tools.Eager."""

# Every argument is an array of whichever library runs, so annotations would say nothing.
# mypy: allow-untyped-defs, allow-untyped-calls

import math
from collections.abc import Callable

from loop_tools import Array, Maker, diff, ix

Inputs = Callable[[Maker, int], list[Array]]
Work = Callable[..., Array]
LOOP_PROGRAMS: dict[str, tuple[Inputs, Work]] = {}


def program(inputs: Inputs) -> Callable[[Work], Work]:
    """Registers work(xp, *arrays). `inputs(make, shrink)` gives the arrays, as NAME.m does."""

    def register(work: Work) -> Work:
        LOOP_PROGRAMS[work.__name__] = (inputs, work)
        return work

    return register


@program(lambda make, s: [make(k, *[256 // s] * 3) - 0.5 for k in range(1, 7)])
def yee_3d(xp, *fields):
    def add(a, at, value):
        return xp.put(a, at, a[at] + value)

    def step(Ex, Ey, Ez, Hx, Hy, Hz):
        Hx = add(Hx, ix[:, :-1, :-1], -0.5 * (diff(Ez[ix[:, :, :-1]], 2) - diff(Ey[ix[:, :-1, :]], 3)))
        Hy = add(Hy, ix[:-1, :, :-1], -0.5 * (diff(Ex[ix[:-1, :, :]], 3) - diff(Ez[ix[:, :, :-1]], 1)))
        Hz = add(Hz, ix[:-1, :-1, :], -0.5 * (diff(Ey[ix[:, :-1, :]], 1) - diff(Ex[ix[:-1, :, :]], 2)))
        Ex = add(Ex, ix[:, 1:, 1:], 0.5 * (diff(Hz[ix[:, :, 1:]], 2) - diff(Hy[ix[:, 1:, :]], 3)))
        Ey = add(Ey, ix[1:, :, 1:], 0.5 * (diff(Hx[ix[1:, :, :]], 3) - diff(Hz[ix[:, :, 1:]], 1)))
        Ez = add(Ez, ix[1:, 1:, :], 0.5 * (diff(Hy[ix[:, 1:, :]], 1) - diff(Hx[ix[1:, :, :]], 2)))
        return Ex, Ey, Ez, Hx, Hy, Hz

    return xp.loop(20, step, *map(xp.own, fields))[2]


@program(lambda make, s: [1 - 0.5 * make(1, 2048 // s, 2048 // s), 0.25 * make(2, 2048 // s, 2048 // s)])
def gray_scott(xp, u, v):
    def around(a):
        return xp.roll(a, 1, -1) + xp.roll(a, -1, -1) + xp.roll(a, 1, -2) + xp.roll(a, -1, -2)

    def step(u, v):
        reaction = u * v**2
        return (
            u + 0.16 * (around(u) - 4 * u) - reaction + 0.035 * (1 - u),
            v + 0.08 * (around(v) - 4 * v) + reaction - 0.095 * v,
        )

    return xp.loop(100, step, u, v)[1]


EX, EY = [0, 1, 0, -1, 0, 1, -1, -1, 1], [0, 0, 1, 0, -1, 1, 1, -1, -1]


@program(
    lambda make, s: (
        [0.1 + 0.01 * make(1, 2048 // s, 2048 // s, 9)]
        + [make.given(v).reshape(9, 1, 1) for v in ([k / 36 for k in (16, 4, 4, 4, 4, 1, 1, 1, 1)], EX, EY)]
    )
)
def lattice_boltzmann(xp, f, w, cx, cy):
    def step(f):
        rho = f.sum(0)
        ux, uy = (f * cx).sum(0) / rho, (f * cy).sum(0) / rho
        cu = 3 * (cx * ux + cy * uy)
        f = f - 1.2 * (f - w * rho * (1 + cu + 0.5 * cu**2 - 1.5 * (ux**2 + uy**2)))
        return (xp.stack([xp.roll(f[q], (EY[q], EX[q]), (0, 1)) for q in range(9)]),)

    return xp.loop(20, step, f)[0]


@program(lambda make, s: [make(1, 512 // s, 512 // s), make(2, 512 // s, 512 // s) - 0.5])
def cavity_flow(xp, p, b):
    def step(p):
        p = xp.put(
            p,
            ix[1:-1, 1:-1],
            0.25 * (p[1:-1, 2:] + p[1:-1, :-2] + p[2:, 1:-1] + p[:-2, 1:-1]) - 0.01 * b[1:-1, 1:-1],
        )
        p = xp.put(p, ix[:, -1], p[ix[:, -2]])
        p = xp.put(p, ix[0, :], p[ix[1, :]])
        p = xp.put(p, ix[:, 0], p[ix[:, 1]])
        return (xp.put(p, ix[-1, :], 0),)

    return xp.loop(500, step, xp.own(p))[0]


@program(lambda make, s: [make(1, 4096 // s, 4096 // s)])
def total_variation(xp, noisy):
    def step(u, ahead, px, py):
        px = px + 0.49 * xp.concatenate([diff(ahead, 1), xp.zeros_like(u[:, :1])], 1)
        py = py + 0.49 * xp.concatenate([diff(ahead, 2), xp.zeros_like(u[:1])], 0)
        scale = xp.clip(xp.sqrt(px**2 + py**2) / 0.12, 1, None)
        px, py = px / scale, py / scale
        divergence = xp.concatenate([px[:, :1], diff(px, 1)], 1) + xp.concatenate([py[:1], diff(py, 2)], 0)
        new = (u + 0.25 * (divergence + noisy)) / 1.25
        return new, 2 * new - u, px, py

    return xp.loop(20, step, noisy, xp.own(noisy), xp.zeros_like(noisy), xp.zeros_like(noisy))[0]


@program(lambda make, s: [8 * make(1, 2048 // s, 65536 // s)])
def softmax_columns(xp, z):
    def step(z):
        p = xp.exp(z - xp.amax(z, 1)[:, None])
        return (p / p.sum(1)[:, None],)

    return xp.loop(1, step, z)[0]


@program(lambda make, s: [make(k, 16384 // s) for k in (1, 2, 3)] + [make(4, 16384 // s) / (16384 // s)])
def n_body(xp, x, y, z, mass):
    def step(x, y, z, vx, vy, vz):
        dx, dy, dz = x[None] - x[:, None], y[None] - y[:, None], z[None] - z[:, None]
        r2 = dx**2 + dy**2 + dz**2 + 0.01
        pull = mass[None] / (r2 * xp.sqrt(r2))
        vx, vy, vz = (
            vx + 0.05 * (dx * pull).sum(1),
            vy + 0.05 * (dy * pull).sum(1),
            vz + 0.05 * (dz * pull).sum(1),
        )
        return x + 0.05 * vx, y + 0.05 * vy, z + 0.05 * vz, vx, vy, vz

    return xp.loop(5, step, x, y, z, *(xp.zeros_like(x) for _ in range(3)))[0]


@program(lambda make, s: [10 * make(1, 3, 2**20 // s**2)])
def lorenz_ensemble(xp, y):
    def f(s):
        a, b, c = s[:, 0], s[:, 1], s[:, 2]
        return xp.stack([10 * (b - a), a * (28 - c) - b, a * b - 2.5 * c], 1)

    def step(y):
        h = 0.005
        k1 = f(y)
        k2 = f(y + h / 2 * k1)
        k3 = f(y + h / 2 * k2)
        return (y + h / 6 * (k1 + 2 * k2 + 2 * k3 + f(y + h * k3)),)

    return xp.loop(50, step, y)[0]


@program(
    lambda make, s: [
        make(1, 4096 // s, 16) + 1j * make(2, 4096 // s, 16),
        math.e ** (0.01j * make(3, 4096 // s)),
    ]
)
def fibre_pulse(xp, a, dispersion):
    def step(a):
        a = xp.fft.ifft(xp.fft.fft(a) * dispersion)
        return (a * xp.exp(0.001j * xp.abs(a) ** 2),)

    return xp.abs(xp.loop(1000, step, a)[0]) ** 2


@program(
    lambda make, s: (
        [make(k, 256 // s, 512 // s) - 0.5 for k in (1, 2)]
        + [(make(k, 256 // s, 256 // s) - 0.5) / 8 for k in (3, 4)]
        + [make(5, 256 // s) / 8]
    )
)
def small_network(xp, X, T, W1, W2, b):
    def step(W1, W2, b, V1, V2):
        A = xp.tanh(X @ W1 + b)
        E = (A @ W2 - T) / X.shape[0]
        D = (E @ W2.T) * (1 - A**2)
        V1, V2 = 0.9 * V1 + X.T @ D, 0.9 * V2 + A.T @ E
        return W1 - 0.05 * V1, W2 - 0.05 * V2, b - 0.05 * D.sum(0), V1, V2

    return xp.loop(200, step, W1, W2, b, 0 * W1, 0 * W2)[0]


@program(lambda make, s: [3 + make(1, 65536 // s**2, 256), make(2, 65536 // s**2, 256)])
def column_sweep(xp, b, d):
    def forward(t, b, d):
        m = 1 / b[t]
        return xp.put(b, t + 1, b[t + 1] - m), xp.put(d, t + 1, d[t + 1] + m * d[t])

    def back(t, d):
        k = 254 - t
        return (xp.put(d, k, (d[k] + d[k + 1]) / b[k]),)

    b, d = xp.counted_loop(255, forward, xp.own(b), xp.own(d))
    return xp.counted_loop(255, back, xp.put(d, 255, d[255] / b[255]))[0]


@program(
    lambda make, s: (
        [make(1, 2048 // s, 360), (make(2, 1024 // s) - 0.5) * (1024 // s)]
        + [make.given([f(k * math.pi / 360) for k in range(360)]) for f in (math.cos, math.sin)]
    )
)
def back_projection(xp, sinogram, x, cosines, sines):
    def step(k, image):
        s = x[None] * cosines[k] + x[:, None] * sines[k] + len(x)
        below = xp.floor(s)
        share, at, line = s - below, xp.whole(below), sinogram[k]
        return (image + (1 - share) * line[at - 1] + share * line[at],)

    return xp.counted_loop(360, step, 0 * x[None] * x[:, None])[0]


@program(lambda make, s: [1 + 0.1 * make(1, 2048 // s, 2048 // s)])
def shallow_water(xp, H):
    g, r = 9.8, 0.05

    def walls(a, sign_x, sign_y):
        a = xp.put(a, ix[:, 0], sign_y * a[ix[:, 1]])
        a = xp.put(a, ix[:, -1], sign_y * a[ix[:, -2]])
        a = xp.put(a, ix[0, :], sign_x * a[ix[1, :]])
        return xp.put(a, ix[-1, :], sign_x * a[ix[-2, :]])

    def face_x(a, flux):
        return (a[ix[1:, 1:-1]] + a[ix[:-1, 1:-1]]) / 2 - r / 2 * diff(flux[ix[:, 1:-1]], 1)

    def face_y(a, flux):
        return (a[ix[1:-1, 1:]] + a[ix[1:-1, :-1]]) / 2 - r / 2 * diff(flux[ix[1:-1, :]], 2)

    def advance(a, flux_x, flux_y):
        return xp.put(a, ix[1:-1, 1:-1], a[1:-1, 1:-1] - r * (diff(flux_x, 1) + diff(flux_y, 2)))

    def step(H, U, V):
        H, U, V = walls(H, 1, 1), walls(U, -1, 1), walls(V, 1, -1)
        UU, UV, VV = U**2 / H + g / 2 * H**2, U * V / H, V**2 / H + g / 2 * H**2
        Hx, Ux, Vx = face_x(H, U), face_x(U, UU), face_x(V, UV)
        Hy, Uy, Vy = face_y(H, V), face_y(U, UV), face_y(V, VV)
        return (
            advance(H, Ux, Vy),
            advance(U, Ux**2 / Hx + g / 2 * Hx**2, Uy * Vy / Hy),
            advance(V, Ux * Vx / Hx, Vy**2 / Hy + g / 2 * Hy**2),
        )

    return xp.loop(20, step, xp.own(H), xp.zeros_like(H), xp.zeros_like(H))[0]


@program(lambda make, s: [make(1, 1024 // s + 1, 1024 // s + 1) - 0.5])
def multigrid(xp, f):
    def residual(u, f):
        return f[1:-1, 1:-1] - 4 * u[1:-1, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] + u[:-2, 1:-1] + u[2:, 1:-1]

    def relax(u, f):
        for _ in range(2):
            u = xp.put(u, ix[1:-1, 1:-1], u[1:-1, 1:-1] + 0.2 * residual(u, f))
        return u

    def v_cycle(u, f):
        u = relax(u, f)
        if len(u) > 9:
            r = xp.put(xp.zeros_like(u), ix[1:-1, 1:-1], residual(u, f))
            around = r[2:-2:2, 1:-3:2] + r[2:-2:2, 3:-1:2] + r[1:-3:2, 2:-2:2] + r[3:-1:2, 2:-2:2]
            coarse = xp.put(xp.zeros_like(u[::2, ::2]), ix[1:-1, 1:-1], 2 * r[2:-2:2, 2:-2:2] + around / 2)
            e = v_cycle(xp.zeros_like(coarse), coarse)
            fine = xp.put(xp.zeros_like(u), ix[::2, ::2], e)
            fine = xp.put(fine, ix[1::2, ::2], (e[ix[:-1, :]] + e[ix[1:, :]]) / 2)
            u = u + xp.put(fine, ix[:, 1::2], (fine[ix[:, :-2:2]] + fine[ix[:, 2::2]]) / 2)
        return relax(u, f)

    def step(u):
        return (v_cycle(u, f),)

    return xp.loop(10, step, xp.zeros_like(f))[0]


@program(lambda make, s: [make.given(make(1, 2048 // s, 2048 // s) < 0.375)])
def cellular_automaton(xp, X):
    def step(X, years):
        column = xp.roll(X, 1, 1) + X + xp.roll(X, -1, 1)
        neighbours = xp.roll(column, 1, 0) + column + xp.roll(column, -1, 0) - X
        X = xp.like((neighbours == 3) | ((X != 0) & (neighbours == 2)), X)
        return X, years + X

    return xp.loop(100, step, X, xp.own(X))[1]


def ricker(t):
    phase = (math.pi * (t - 40) / 30) ** 2
    return (1 - 2 * phase) * math.exp(-phase)


@program(
    lambda make, s: [
        0.55 + 0.1 * make(1, 1024 // s, 1024 // s),
        make.given([ricker(t + 1) for t in range(800)]),
        0 * make(2, 256 // s, 800),
    ]
)
def wave_receivers(xp, speed, wavelet, blank):
    c2 = speed[1:-1, 1:-1] ** 2

    def step(t, u, previous, traces):
        source, line = len(u) // 2 - 1, 3 * len(u) // 8 - 1
        laplacian = u[1:-1, :-2] + u[1:-1, 2:] + u[:-2, 1:-1] + u[2:, 1:-1] - 4 * u[1:-1, 1:-1]
        new = xp.put(previous, ix[1:-1, 1:-1], 2 * u[1:-1, 1:-1] - previous[1:-1, 1:-1] + c2 * laplacian)
        new = xp.put(new, ix[source, source], new[source, source] + wavelet[t])
        return new, u, xp.put(traces, t, new[ix[line, 1::4]])

    return xp.counted_loop(800, step, xp.zeros_like(speed), xp.zeros_like(speed), xp.own(blank))[2].T
