#!/usr/bin/env python3
"""Measures the special functions against mpmath, and prints the table of docs/differences.md.

usage: tools/special_accuracy.py [POINTS [WORD]]   POINTS for each call; only the rows that contain WORD

It needs mpmath and a build in build/. The worst point of each call goes to the standard error.
"""

import array
import cmath
import math
import multiprocessing
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import mpmath as mp  # type: ignore[import-not-found,import-untyped,unused-ignore]

Point = tuple[Any, ...]

# The first two cells of each row of the table.
FIRST_ORDERS = "`besselj`, `bessely` of the orders 0 and 1 | Real, 1e-30 to 1e30"
SMALL_ORDERS = "All five Bessel functions, orders to ±30 | Real and complex, 1e-30 to 1e20"
LARGE_ORDERS = "All five Bessel functions, orders to ±300 | A tenth to ten times the order"
AIRY = "`airy` | Real and complex, to 100"
INCOMPLETE = "`gammainc`, `betainc`, all tails | Parameters from 1e-12 to 3,000"
OTHERS = "`psi`, `expint`, `ellipke` | Real and complex; derivatives of `psi` to the 100th"


class Case(NamedTuple):
    group: str
    call: str  # in the columns a, b and c
    point: Callable[[], Point]
    exact: Callable[..., Any]
    envelope: Callable[..., Any] | None = None  # beside a zero, the error counts against this


def spread(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def signed(size: float) -> float:
    return random.choice([-size, size])


def turned(size: float) -> complex:
    """Half of them are close to an axis."""
    axis = random.randrange(4) * math.pi / 2
    return cmath.rect(size, axis + signed(random.choice([spread(1e-9, 0.1), random.uniform(0, 0.8)])))


def order(low: float, high: float) -> float:
    size = random.uniform(low, high)
    return signed(random.choice([size, size, round(size), round(size) + 0.5]))


def argument(high: float) -> float:
    return random.choice([spread(1e-30, 1), random.uniform(0, 4), random.uniform(0, 60), spread(10, high)])


def bessel_cases() -> list[Case]:
    def wave(n: Any, x: Any) -> Any:
        return abs(mp.hankel1(n, x)) if x > abs(n) + 0.5 else 0

    def large() -> Point:
        n = order(30, random.choice([150, 300]))
        return n, abs(n) * random.choice([spread(0.1, 10), random.uniform(0.8, 1.2)])

    def small() -> Point:
        return order(0, random.choice([3, 30])), argument(1e20)

    def scaled(function: Any, exponent: Callable[[Any], Any]) -> Callable[..., Any]:
        return lambda n, z: function(n, z) * mp.exp(exponent(z))

    def off_axis(point: Callable[[], Point]) -> Callable[[], Point]:
        return lambda: ((p := point())[0], turned(p[1]))

    def hankel(side: int) -> Callable[..., Any]:
        def exact(n: Any, z: Any) -> Any:
            if side * z.imag < 0:
                return mp.besselj(n, z) + side * 1j * mp.bessely(n, z)
            return -side * 2j / mp.pi * mp.expjpi(-side * n / 2) * plain_k(n, -side * 1j * z)

        return scaled(exact, lambda z: -side * 1j * z)

    def plain_i(n: Any, z: Any) -> Any:
        return mp.besseli(abs(n) if mp.isint(n) else n, z, maxprec=50000)

    def plain_k(n: Any, z: Any) -> Any:
        return mp.besselk(n, z, maxprec=50000)

    def first_orders() -> Point:
        return random.randrange(2), argument(1e30)

    i, k = scaled(plain_i, lambda z: -abs(z.real)), scaled(plain_k, lambda z: z)
    j, y = (scaled(function, lambda z: -abs(z.imag)) for function in (mp.besselj, mp.bessely))
    cases = [
        Case(FIRST_ORDERS, "besselj(a, b)", first_orders, j, wave),
        Case(FIRST_ORDERS, "bessely(a, b)", first_orders, y, wave),
    ]
    for group, point in ((SMALL_ORDERS, small), (LARGE_ORDERS, large)):
        real = [("besselj", j, wave), ("bessely", y, wave), ("besseli", i, None), ("besselk", k, None)]
        cases += [Case(group, f"{name}(a, b, 1)", point, exact, envelope) for name, exact, envelope in real]
        cases += [Case(group, f"{name}(a, b, 1)", off_axis(point), exact) for name, exact, _ in real]
        cases += [Case(group, f"besselh(a, {n}, b, 1)", off_axis(point), hankel(3 - 2 * n)) for n in (1, 2)]
    return cases + [
        Case(SMALL_ORDERS, "besseli(a, b)", lambda: (order(0, 30), argument(710)), plain_i),
        Case(SMALL_ORDERS, "besselk(a, b)", lambda: (order(0, 30), argument(710)), plain_k),
    ]


def airy_cases(which: int) -> list[Case]:
    def exact(z: Any) -> Any:
        return (mp.airyai if which < 2 else mp.airybi)(z, which % 2)

    def scaled(z: Any) -> Any:
        zeta = 2 * z * mp.sqrt(z) / 3
        return exact(z) * mp.exp(zeta if which < 2 else -abs(zeta.real))

    def wave(x: Any) -> Any:
        return mp.hypot(mp.airyai(x, which % 2), mp.airybi(x, which % 2)) if x < 0 else 0

    return [
        Case(AIRY, f"airy({which}, a)", lambda: (signed(argument(100)),), exact, wave),
        Case(AIRY, f"airy({which}, a, 1)", lambda: (turned(argument(100)),), scaled),
    ]


def incomplete_cases() -> list[Case]:
    def parameter() -> float:
        return random.choice([spread(1e-12, 1), spread(0.1, 100), spread(30, 3000)])

    def gamma_point() -> Point:
        a = parameter()
        return random.choice([argument(700), abs(a + random.gauss(0, 4) * math.sqrt(a))]), a

    def beta_point() -> Point:
        a, b = parameter(), parameter()
        near = (a + random.gauss(0, 3) * math.sqrt(a * b / (a + b + 1))) / (a + b)
        anywhere = random.choice([random.random(), spread(1e-9, 1), 1 - spread(1e-9, 1)])
        return near if 0 < near < 1 and random.random() < 0.6 else anywhere, a, b

    def lower(x: Any, a: Any) -> Any:
        return mp.hyp1f1(1, a + 1, x, maxterms=10**6)

    def scale(x: Any, a: Any) -> Any:
        return x**a * mp.exp(-x) / mp.gamma(a + 1)

    def upper(x: Any, a: Any) -> Any:
        return mp.gammainc(a, x, regularized=True)

    def beta(x: Any, y: Any, a: Any, b: Any) -> Any:
        if x > (a + 1) / (a + b + 2):
            return 1 - beta(y, x, b, a)
        return (
            x**a
            * y**b
            / a
            / mp.beta(a, b)
            * mp.mp.hypsum(2, 1, "RRR", [a + b, mp.mpf(1), a + 1], x, maxterms=10**6)
        )

    return [
        Case(INCOMPLETE, "gammainc(a, b)", gamma_point, lambda x, a: lower(x, a) * scale(x, a)),
        Case(INCOMPLETE, "gammainc(a, b, 'upper')", gamma_point, upper),
        Case(
            INCOMPLETE,
            "gammainc(a, b, 'scaledlower')",
            lambda: (signed((p := gamma_point())[0]), p[1]),
            lower,
        ),
        Case(
            INCOMPLETE, "gammainc(a, b, 'scaledupper')", gamma_point, lambda x, a: upper(x, a) / scale(x, a)
        ),
        Case(INCOMPLETE, "betainc(a, b, c)", beta_point, lambda x, a, b: beta(x, 1 - x, a, b)),
        Case(INCOMPLETE, "betainc(a, b, c, 'upper')", beta_point, lambda x, a, b: beta(1 - x, x, b, a)),
    ]


def other_cases() -> list[Case]:
    def parameter() -> Point:
        return (random.choice([random.random(), 1 - spread(1e-16, 1), -argument(1e20)]),)

    return [
        Case(OTHERS, "psi(a)", lambda: (signed(argument(1e12)),), mp.digamma, lambda x: 1),
        Case(OTHERS, "psi(a)", lambda: (turned(argument(1e3)),), mp.digamma, lambda z: 1),
        Case(OTHERS, "arrayfun(@psi, a, b)", lambda: (int(spread(1, 100)), argument(1e20)), mp.polygamma),
        Case(OTHERS, "expint(a)", lambda: (argument(700),), mp.e1),
        Case(OTHERS, "expint(a)", lambda: (turned(argument(700)),), mp.e1),
        Case(OTHERS, "ellipke(a)", parameter, mp.ellipk),
        Case(OTHERS, "nthargout(2, @ellipke, a)", parameter, mp.ellipe),
    ]


CASES = [*bessel_cases(), *(c for k in range(4) for c in airy_cases(k)), *incomplete_cases(), *other_cases()]


def on_device(call: str, points: list[Point], folder: Path) -> str:
    """Writes the points, and gives the Octave code that writes the results."""
    parts = [part for point in points for value in point for part in (value.real, value.imag)]
    (folder / "points").write_bytes(array.array("d", parts).tobytes())
    columns = "".join(
        f"{name} = gpuArray(p({2 * k + 1}, :).' + 1i * p({2 * k + 2}, :).'); "
        for k, name in enumerate("abc"[: len(points[0])])
    )
    return (
        f"cd('{folder.name}'); p = fread(fopen('points'), [{2 * len(points[0])} Inf], 'double'); {columns}"
        f"y = gather({call}); fwrite(fopen('results', 'w'), [real(y) imag(y)].', 'double');"
        "fclose('all'); cd ..\n"
    )


def error(index: int, point: Point, result: complex) -> float:
    case = CASES[index]
    with mp.workdps(50):
        arguments = [mp.mpmathify(value) for value in point]
        exact = case.exact(*arguments)
        if abs(exact) > sys.float_info.max:
            return 0 if cmath.isinf(result) and not cmath.isnan(result) else math.inf
        scale = max(abs(exact), case.envelope(*arguments) if case.envelope else 0, 1e-290)
        return math.inf if cmath.isnan(result) else float(abs(result - exact) / scale)


def main(count: str = "100", word: str = "") -> None:
    random.seed(1)
    chosen = {k: [case.point() for _ in range(int(count))] for k, case in enumerate(CASES)}
    chosen = {k: points for k, points in chosen.items() if word in CASES[k].group}
    by_group: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch, multiprocessing.Pool() as pool:
        code = ""
        for index, points in chosen.items():
            Path(scratch, str(index)).mkdir()
            code += on_device(CASES[index].call, points, Path(scratch, str(index)))
        module = Path(__file__).resolve().parent.parent / "build/octave"
        subprocess.run(["octave-cli", "-H", "-q", "-p", module, "--eval", code], cwd=scratch, check=True)
        for index, points in chosen.items():
            parts = array.array("d", Path(scratch, str(index), "results").read_bytes())
            results = map(complex, parts[::2], parts[1::2])
            errors = pool.starmap(error, [(index, *pair) for pair in zip(points, results, strict=True)], 1)
            by_group.setdefault(CASES[index].group, []).extend(errors)
            worst_point = points[errors.index(max(errors))]
            print(f"{CASES[index].call:30} {max(errors):.1e} at {worst_point}", file=sys.stderr)
    print("| Functions | Range | Median | Largest |\n|---|---|--:|--:|")
    for group, errors in by_group.items():
        print(f"| {group} | {statistics.median(errors):.0e} | {max(errors):.0e} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
