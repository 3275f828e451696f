"""Running a function on many items, in several processes."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Progress = Callable[[int, int, str], None]
"""Is told how many items are done, how many there are, and the one at work."""


def in_processes(
    function: Callable[[Item], Answer],
    items: Sequence[Item],
    jobs: int,
    died: Callable[[Item], Answer],
    setup: Callable[[], object] | None = None,
) -> Iterator[tuple[int, Answer]]:
    """Each item's index and answer, as they come. One whose process dies, even alone, gets `died`'s."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

    groups = [list(range(len(items)))] if items else []
    while groups:
        group, lost = groups.pop(), list[int]()
        pool = ProcessPoolExecutor(max(1, min(jobs, len(group))), initializer=setup)
        try:
            futures = {}
            for index in group:
                try:
                    futures[pool.submit(function, items[index])] = index
                except BrokenExecutor:
                    lost.append(index)
            for future in as_completed(futures):
                index = futures.pop(future)
                if isinstance(future.exception(), BrokenExecutor):
                    lost.append(index)
                else:
                    yield index, future.result()
        finally:
            pool.shutdown(cancel_futures=True)
        # A worker that dies takes the pool with it. Halving finds the item that it dies of.
        if lost and len(group) == 1:
            yield lost[0], died(items[lost[0]])
        else:
            groups += filter(None, (lost[: len(lost) // 2], lost[len(lost) // 2 :]))
