"""What differs between the libraries that gpulab is compared with. Making one starts its device."""

import gc
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import peer_workloads
from loop_tools import Compiled, Eager, Traced

Array = Any
Work = Callable[..., Array]


class NumPy:
    """Runs on the host. It is the default peer of the CPU device, and the base of the others."""

    xp: Any = np
    heat_step = staticmethod(peer_workloads.heat_step)

    def __init__(self) -> None:
        np.seterr(all="ignore")  # Mandelbrot orbits overflow

    def to_device(self, x: Array) -> Array:
        return x.copy()

    def to_host(self, x: Array) -> Array:
        return x.copy()

    def copy(self, x: Array) -> Array:
        return x.copy()

    def assign_interior(self, u: Array, values: Array) -> Array:
        u[1:-1, 1:-1] = values
        return u

    def contiguous(self, x: Array) -> Array:
        return self.xp.ascontiguousarray(x)

    def sort(self, x: Array) -> Array:
        return self.xp.sort(x)

    def normal(self, count: int) -> Array:
        return np.random.default_rng().standard_normal(count, dtype=np.float32)

    def convolve(self, image: Array, weights: Array) -> Array:
        raise NotImplementedError

    def sparse(self, values: Array, columns: Array, starts: Array, shape: tuple[int, int]) -> Array:
        raise NotImplementedError

    def over_pages(self, work: Work) -> Work:
        return work  # which broadcasts over leading axes

    def allow_doubles(self, allowed: bool) -> None:
        pass

    def prepare(self, work: Work) -> Work:
        return partial(work, self)

    def prepare_loop(self, work: Work, inputs: list[Array]) -> Callable[[], Array]:
        return partial(work, Eager(self.xp), *inputs)

    def wait(self, result: Array) -> None:
        pass

    def drop_caches(self) -> None:
        pass

    def peak_bytes(self, work: Work, inputs: list[Array]) -> float:
        """The most device memory in use during one call, with its inputs."""
        return math.nan


class CuPy(NumPy):
    def __init__(self) -> None:
        import cupy
        from cupyx.scipy.special import erfc

        self.xp, self.erfc = cupy, erfc
        self.wait(None)

    def to_device(self, x: Array) -> Array:
        return self.xp.asarray(x)

    def to_host(self, x: Array) -> Array:
        return x.get()

    def normal(self, count: int) -> Array:
        return self.xp.random.standard_normal(count, dtype=np.float32)

    def convolve(self, image: Array, weights: Array) -> Array:
        from cupyx.scipy.signal import convolve2d

        return convolve2d(image, weights, mode="same")

    def sparse(self, values: Array, columns: Array, starts: Array, shape: tuple[int, int]) -> Array:
        from cupyx.scipy.sparse import csr_matrix

        return csr_matrix((values, columns, starts), shape=shape)

    def wait(self, result: Array) -> None:
        self.xp.cuda.runtime.deviceSynchronize()

    def drop_caches(self) -> None:
        self.xp.fft.config.get_plan_cache().clear()
        self.xp.get_default_memory_pool().free_all_blocks()

    def peak_bytes(self, work: Work, inputs: list[Array]) -> float:
        pool = self.xp.get_default_memory_pool()
        peak = pool.used_bytes()

        def allocate(size: int) -> Any:
            nonlocal peak
            memory = pool.malloc(size)
            peak = max(peak, pool.used_bytes())
            return memory

        with self.xp.cuda.using_allocator(allocate):
            work(*inputs)
        return float(peak)


class Torch(NumPy):
    def __init__(self) -> None:
        import torch

        self.xp, self.erfc = torch, torch.special.erfc
        torch.set_float32_matmul_precision("highest")
        torch.backends.cudnn.allow_tf32 = False
        self.wait(None)

    def to_device(self, x: Array) -> Array:
        return self.xp.from_numpy(x).cuda()

    def to_host(self, x: Array) -> Array:
        return x.cpu().numpy()

    def copy(self, x: Array) -> Array:
        return x.clone()

    def contiguous(self, x: Array) -> Array:
        return x.contiguous()

    def sort(self, x: Array) -> Array:
        return x.sort().values

    def normal(self, count: int) -> Array:
        return self.xp.randn(count, device="cuda")

    def convolve(self, image: Array, weights: Array) -> Array:
        turned = weights.flip(0, 1)  # conv2d correlates
        return self.xp.nn.functional.conv2d(image[None, None], turned[None, None], padding="same")[0, 0]

    def sparse(self, values: Array, columns: Array, starts: Array, shape: tuple[int, int]) -> Array:
        return self.xp.sparse_csr_tensor(starts, columns, values, size=shape, device="cuda")

    def wait(self, result: Array) -> None:
        self.xp.cuda.synchronize()

    def drop_caches(self) -> None:
        self.xp.cuda.empty_cache()
        self.kept_bytes = self.xp.cuda.memory_allocated()  # cuBLAS's workspace, which no other count includes

    def peak_bytes(self, work: Work, inputs: list[Array]) -> float:
        self.xp.cuda.reset_peak_memory_stats()
        work(*inputs)
        return float(self.xp.cuda.max_memory_allocated() - self.kept_bytes)


class TorchCompile(Torch):
    def __init__(self) -> None:
        super().__init__()
        self.compile_whole = partial(self.xp.compile, fullgraph=True, dynamic=False)
        self.heat_step = self.compile_whole(peer_workloads.heat_step)

    def drop_caches(self) -> None:
        gc.collect()  # compiling leaves tensors in cycles
        super().drop_caches()

    def prepare(self, work: Work) -> Work:
        if work is peer_workloads.heat:  # a loop's body is what its users compile
            return partial(work, self)
        return partial(self.compile_whole(work), self)

    def prepare_loop(self, work: Work, inputs: list[Array]) -> Callable[[], Array]:
        """Records the whole loop as one CUDA graph, once its body is compiled and tuned."""
        run = partial(work, Compiled(self.xp), *inputs)
        run()
        run()
        graph = self.xp.cuda.CUDAGraph()
        with self.xp.cuda.graph(graph):
            result = run()

        def replay(_kept_alive: list[Array]) -> Array:
            graph.replay()
            return result

        return partial(replay, inputs)


class Jax(NumPy):
    def __init__(self) -> None:
        import jax
        from jax.scipy.special import erfc

        self.jax, self.xp, self.erfc = jax, jax.numpy, erfc
        self.gpu = jax.devices("gpu")[0]
        jax.config.update("jax_default_matmul_precision", "highest")

    def to_device(self, x: Array) -> Array:
        return self.jax.device_put(x, self.gpu)

    def to_host(self, x: Array) -> Array:
        return np.asarray(x)

    def copy(self, x: Array) -> Array:
        return x

    def assign_interior(self, u: Array, values: Array) -> Array:
        return u.at[1:-1, 1:-1].set(values)

    def contiguous(self, x: Array) -> Array:
        return x  # as every result of jit is

    def convolve(self, image: Array, weights: Array) -> Array:
        from jax.scipy.signal import convolve2d

        return convolve2d(image, weights, mode="same")

    def sparse(self, values: Array, columns: Array, starts: Array, shape: tuple[int, int]) -> Array:
        from jax.experimental.sparse import BCSR

        return BCSR((values, columns, starts), shape=shape, indices_sorted=True, unique_indices=True)

    def over_pages(self, work: Work) -> Any:
        return self.jax.vmap(work)

    def allow_doubles(self, allowed: bool) -> None:
        self.jax.config.update("jax_enable_x64", allowed)

    def prepare(self, work: Work) -> Any:
        if work is peer_workloads.randn:  # the key is an argument, or the result would be a constant
            random = self.jax.random
            normal = self.jax.jit(lambda key, count: random.normal(key, (count,)), static_argnums=1)
            return partial(normal, random.key(0))
        return self.jax.jit(partial(work, self))

    def prepare_loop(self, work: Work, inputs: list[Array]) -> Callable[[], Array]:
        return partial(self.jax.jit(partial(work, Traced(self.jax))), *inputs)

    def wait(self, result: Array) -> None:
        self.jax.block_until_ready(result)

    # JAX cannot reset its allocator's peak, so this is the compiler's own account.
    def peak_bytes(self, work: Any, inputs: list[Array]) -> float:
        if isinstance(work, partial):
            work, inputs = work.func, [*work.args, *inputs]
        sizes = work.lower(*inputs).compile().memory_analysis()
        return float(sizes.argument_size_in_bytes + sizes.output_size_in_bytes + sizes.temp_size_in_bytes)


PEERS: dict[str, type[NumPy]] = {
    "numpy": NumPy,
    "cupy": CuPy,
    "torch": Torch,
    "torch-compile": TorchCompile,
    "jax": Jax,
}
