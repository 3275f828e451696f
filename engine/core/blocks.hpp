// Memory for rows and hash tables, in blocks whose sizes are powers of two.
#pragma once

#include <cstddef>

namespace ramekin {

// Throws std::bad_alloc. Callers hold Python's interpreter lock.
void* allocate_block(std::size_t bytes);
// Keeps the contents. `block` may be null.
void* grow_block(void* block, std::size_t bytes, std::size_t new_bytes);
void release_block(void* block, std::size_t bytes);

}  // namespace ramekin
