"""On two ranks, prints what time_messages.m does, for mpi4py.

Every buffer is made once and used again. CuPy's arrays go through pinned memory, as they must with an MPI
that was built without CUDA.
"""

import importlib.util
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy
from mpi4py import MPI  # type: ignore

WORLD = MPI.COMM_WORLD
OTHER = 1 - WORLD.rank
Action = Callable[[], object]


def on_host(elements: int) -> tuple[Action, Action, Action]:
    x, y = numpy.full(elements, WORLD.rank + 1.0), numpy.empty(elements)
    return (
        lambda: WORLD.Send(y if WORLD.rank else x, OTHER),
        lambda: WORLD.Recv(y, OTHER),
        lambda: WORLD.Allreduce(x, y),
    )


def on_device(elements: int) -> tuple[Action, Action, Action]:
    cupy: Any = importlib.import_module("cupy")
    cupy.cuda.Device(WORLD.rank % cupy.cuda.runtime.getDeviceCount()).use()
    x, y = cupy.asarray(numpy.full(elements, WORLD.rank + 1.0)), cupy.empty(elements)
    pinned = numpy.frombuffer(cupy.cuda.alloc_pinned_memory(x.nbytes), numpy.float64, elements)

    def send() -> None:
        (y if WORLD.rank else x).get(out=pinned)
        WORLD.Send(pinned, OTHER)

    def receive() -> None:
        WORLD.Recv(pinned, OTHER)
        y.set(pinned)

    def add() -> None:
        x.get(out=pinned)
        WORLD.Allreduce(MPI.IN_PLACE, pinned)
        y.set(pinned)

    return send, receive, add


def median_time(actions: list[Action], calls: int, repeats: int) -> float:
    times = []
    for _ in range(repeats + 1):
        WORLD.Barrier()
        started = time.perf_counter()
        for action in actions * calls:
            action()
        times.append((time.perf_counter() - started) / calls)
    return statistics.median(times[1:])


def main() -> None:
    count, repeats = map(int, sys.argv[1:])
    places = {"device": on_device} if importlib.util.find_spec("cupy") else {}
    for place, prepare in (places | {"host": on_host}).items():
        for elements in (count, 1):
            send, receive, add = prepare(elements)
            calls = 100 if elements == 1 else 1
            there_and_back = [receive, send] if WORLD.rank else [send, receive]
            times = {"message": median_time(there_and_back, calls, repeats) / 2}
            if elements > 1:
                times["sum"] = median_time([add], calls, repeats)
            for what, seconds in times.items():
                if WORLD.rank == 0:
                    print("time", place, what, elements, seconds)


if __name__ == "__main__":
    main()
