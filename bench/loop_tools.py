"""What the peers' versions of the loops are written with. Axes are reversed, to hold Octave's memory."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

Array = Any
State = tuple[Array, ...]
Step = Callable[..., State]


class Reversed:
    """ix[i, j, k] is the subscript (k, j, i)."""

    def __getitem__(self, index: tuple[Any, ...]) -> tuple[Any, ...]:
        return index[::-1]


ix = Reversed()


def diff(a: Array, dimension: int) -> Array:
    rest = (slice(None),) * (dimension - 1)
    return a[(..., slice(1, None)) + rest] - a[(..., slice(None, -1)) + rest]


class Maker:
    """Makes a loop's inputs on the host, with the numbers that time_loop.m gives Octave."""

    def __init__(self, noise: Array) -> None:
        self.noise = noise

    def __call__(self, seed: int, *sizes: int) -> Array:
        return np.resize(np.roll(self.noise, -100003 * seed), math.prod(sizes)).reshape(sizes[::-1])

    def given(self, values: Array) -> Array:
        return np.asarray(values, self.noise.dtype)


class Eager:
    """A library's functions, and the few whose spelling differs. This one serves NumPy and CuPy."""

    def __init__(self, library: Any) -> None:
        names = "abs amax clip concatenate exp fft floor roll sqrt stack tanh zeros_like"
        self.__dict__.update({name: getattr(library, name) for name in names.split()})

    def put(self, array: Array, index: Any, value: Array) -> Array:
        array[index] = value
        return array

    def own(self, array: Array) -> Array:
        """An array that `put` may change."""
        return array.copy()

    def whole(self, array: Array) -> Array:
        return array.astype("int32")

    def like(self, array: Array, model: Array) -> Array:
        return array.astype(model.dtype)

    def loop(self, count: int, step: Step, *state: Array) -> State:
        for _ in range(count):
            state = step(*state)
        return state

    def counted_loop(self, count: int, step: Step, *state: Array) -> State:
        for t in range(count):
            state = step(t, *state)
        return state


class Compiled(Eager):
    """PyTorch, with each loop's body compiled."""

    def __init__(self, torch: Any) -> None:
        super().__init__(torch)
        self.compile = torch.compile

    def own(self, array: Array) -> Array:
        return array.clone()

    def whole(self, array: Array) -> Array:
        return array.int()

    def like(self, array: Array, model: Array) -> Array:
        return array.to(model.dtype)

    def loop(self, count: int, step: Step, *state: Array) -> State:
        return super().loop(count, self.compile(step, dynamic=False), *state)

    def counted_loop(self, count: int, step: Step, *state: Array) -> State:
        return super().counted_loop(count, self.compile(step), *state)


class Traced(Eager):
    """JAX, inside jit."""

    def __init__(self, jax: Any) -> None:
        super().__init__(jax.numpy)
        self.fori_loop = jax.lax.fori_loop

    def put(self, array: Array, index: Any, value: Array) -> Array:
        return array.at[index].set(value)

    def own(self, array: Array) -> Array:
        return array

    def loop(self, count: int, step: Step, *state: Array) -> State:
        return step(*state) if count == 1 else self.counted_loop(count, lambda _, *s: step(*s), *state)

    def counted_loop(self, count: int, step: Step, *state: Array) -> State:
        return tuple(self.fori_loop(0, count, lambda t, s: tuple(step(t, *s)), state))
