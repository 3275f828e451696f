"""Running a function on many items, in several processes."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ramekin import deadline

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def in_order(
    function: Callable[[Item], Answer], items: Sequence[Item], jobs: int, died: Callable[[Item], Answer]
) -> Iterator[Answer]:
    """The answer for each item. One whose process dies, even with the machine to itself, gets `died`'s."""
    if min(jobs, len(items)) <= 1:
        yield from map(function, items)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    done, is_retry = 0, False
    while done < len(items):
        batch = items[done : done + 1] if is_retry else items[done:]
        pool = ProcessPoolExecutor(
            min(jobs, len(batch)), initializer=deadline.serve_as_worker, initargs=(deadline.is_interrupted(),)
        )
        try:
            for answer in pool.map(function, batch):
                done += 1
                yield answer
            is_retry = False
        except BrokenExecutor:
            if is_retry:
                yield died(items[done])
                done += 1
            is_retry = not is_retry
        finally:
            pool.shutdown(cancel_futures=True)
