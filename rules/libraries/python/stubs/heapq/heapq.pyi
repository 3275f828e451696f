from random import shuffle

# The order within a heap is not followed.
heapify = shuffle

def heappush(heap, item):
    heap.append(item)
    heapify(heap)

def heappop(heap):
    heapify(heap)
    return heap.pop()

def heappushpop(heap, item):
    heappush(heap, item)
    return heappop(heap)

heapreplace = heappushpop

def nlargest(n, iterable, key=None):
    return sorted(iterable, key=key, reverse=True)[:n]

def nsmallest(n, iterable, key=None):
    return sorted(iterable, key=key)[:n]

def merge(*iterables, key=None, reverse=False):
    return iter(sorted([item for iterable in iterables for item in iterable], key=key, reverse=reverse))
