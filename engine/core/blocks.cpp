#include "blocks.hpp"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)
#include <sys/mman.h>
#endif

namespace ramekin {
namespace {

void* checked(void* block) { return block ? block : throw std::bad_alloc(); }

}  // namespace

#ifdef MADV_HUGEPAGE

// A join probes many tables at random, and on small pages most probes would also miss the TLB.
namespace {

constexpr std::size_t SMALLEST = 1 << 14, HUGE_PAGE = 1 << 21;

void* map_huge_pages(std::size_t bytes) {
    void* mapped = mmap(nullptr, bytes + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char* start = static_cast<char*>(checked(mapped == MAP_FAILED ? nullptr : mapped));
    const std::size_t before = -reinterpret_cast<std::uintptr_t>(start) % HUGE_PAGE;
    if (before) munmap(start, before);
    munmap(start + before + bytes, HUGE_PAGE - before);
    madvise(start + before, bytes, MADV_HUGEPAGE);
    return start + before;
}

// Parts of huge pages are kept for reuse. Each free one holds the address of the next.
void*& free_list(std::size_t bytes) {
    static void* lists[64];
    return lists[__builtin_ctzll(bytes)];
}

}  // namespace

void* allocate_block(std::size_t bytes) {
    if (bytes < SMALLEST) return checked(std::malloc(bytes));
    if (bytes >= HUGE_PAGE) return map_huge_pages(bytes);
    if (void* block = free_list(bytes)) {
        free_list(bytes) = *static_cast<void**>(block);
        return block;
    }
    char* pair = static_cast<char*>(allocate_block(2 * bytes));
    release_block(pair + bytes, bytes);
    return pair;
}

void* grow_block(void* block, std::size_t bytes, std::size_t new_bytes) {
    void* grown = allocate_block(new_bytes);
    if (!block) return grown;
    // Large blocks are remapped, not copied.
    if (bytes >= HUGE_PAGE && mremap(block, bytes, new_bytes, MREMAP_MAYMOVE | MREMAP_FIXED, grown) != MAP_FAILED)
        return grown;
    std::memcpy(grown, block, bytes);
    release_block(block, bytes);
    return grown;
}

void release_block(void* block, std::size_t bytes) {
    if (bytes < SMALLEST) return std::free(block);
    if (bytes >= HUGE_PAGE) return void(munmap(block, bytes));
    *static_cast<void**>(block) = free_list(bytes);
    free_list(bytes) = block;
}

#else

void* allocate_block(std::size_t bytes) { return checked(std::malloc(bytes)); }
void* grow_block(void* block, std::size_t, std::size_t bytes) { return checked(std::realloc(block, bytes)); }
void release_block(void* block, std::size_t) { std::free(block); }

#endif

}  // namespace ramekin
