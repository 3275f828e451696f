// Memory for hash tables, whose sizes are powers of two.
#pragma once

#include <cstddef>

namespace ramekin {

// Throws std::bad_alloc. Callers hold Python's interpreter lock.
void* allocate_block(std::size_t bytes);
void release_block(void* block, std::size_t bytes);

}  // namespace ramekin
