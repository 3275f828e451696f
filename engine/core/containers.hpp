// The flat containers that every table in the core is built from.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "blocks.hpp"

namespace ramekin {

// A number, the bits of a float, or the id of an interned symbol or record.
using Value = std::int64_t;
using Hash = std::uint64_t;
using RowId = std::uint32_t;
constexpr std::uint32_t NONE = 0xffffffffu;
constexpr Hash HASH_SEED = 0x2545f4914f6cdd1dull;

inline Hash mix(Hash hash, Value value) {
    hash = (hash ^ static_cast<Hash>(value)) * 0x9e3779b97f4a7c15ull;
    return hash ^ (hash >> 29);
}

inline std::uint32_t fold(Hash hash) { return static_cast<std::uint32_t>((hash * 0xd6e8feb86659fd93ull) >> 32); }

inline Hash hash_values(const Value* values, std::size_t count, Hash hash = HASH_SEED) {
    for (std::size_t i = 0; i < count; ++i) hash = mix(hash, values[i]);
    return hash;
}

inline bool same_values(const Value* a, const Value* b, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
        if (a[i] != b[i]) return false;
    return true;
}

// A vector of plain data. Its capacity is a power of two, in bytes.
template <class T>
class Buffer {
public:
    Buffer() = default;
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() {
        if (data_) release_block(data_, capacity_ * sizeof(T));
    }

    std::size_t size() const { return size_; }
    T& operator[](std::size_t i) { return data_[i]; }
    const T& operator[](std::size_t i) const { return data_[i]; }
    const T* data() const { return data_; }
    void clear() { size_ = 0; }

    // Returns the first of `count` new, uninitialised items.
    T* extend(std::size_t count) {
        if (size_ + count > capacity_) grow(size_ + count);
        size_ += count;
        return data_ + size_ - count;
    }

private:
    static_assert((sizeof(T) & (sizeof(T) - 1)) == 0);

    void grow(std::size_t least) {
        std::size_t capacity = 16;
        while (capacity < least) capacity *= 2;
        data_ = static_cast<T*>(grow_block(data_, capacity_ * sizeof(T), capacity * sizeof(T)));
        capacity_ = capacity;
    }
    void swap(Buffer& other) {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    T* data_ = nullptr;
    std::size_t size_ = 0, capacity_ = 0;
};

// An open-addressing table from hashes to ids. The caller owns the keys and says which ids are equal.
class IdTable {
public:
    IdTable() = default;
    IdTable(IdTable&& other) noexcept { swap(other); }
    IdTable& operator=(IdTable&& other) noexcept {
        swap(other);
        return *this;
    }
    ~IdTable() { release(); }

    std::size_t size() const { return size_; }
    void clear() { *this = IdTable(); }

    void prefetch(Hash hash) const {
#if defined(__GNUC__)
        if (slots_) __builtin_prefetch(slots_ + (fold(hash) & mask_));
#endif
    }

    template <class Equal>
    std::uint32_t find(Hash hash, Equal equal) const {
        if (!slots_) return NONE;
        const std::uint32_t folded = fold(hash);
        for (std::size_t i = folded & mask_;; i = (i + 1) & mask_) {
            const Slot& slot = slots_[i];
            if (slot.id == NONE || (slot.hash == folded && equal(slot.id))) return slot.id;
        }
    }

    // The id stored for this key. If it is NONE, the key is new and the caller assigns one.
    template <class Equal>
    std::uint32_t& claim(Hash hash, Equal equal) {
        if (size_ >= limit_) grow();
        const std::uint32_t folded = fold(hash);
        for (std::size_t i = folded & mask_;; i = (i + 1) & mask_) {
            Slot& slot = slots_[i];
            if (slot.id == NONE) {
                slot.hash = folded;
                ++size_;
                return slot.id;
            }
            if (slot.hash == folded && equal(slot.id)) return slot.id;
        }
    }

private:
    struct Slot {
        std::uint32_t hash, id;
    };

    void grow() {
        const std::size_t old_capacity = slots_ ? mask_ + 1 : 0;
        const std::size_t capacity = slots_ ? 2 * old_capacity : 16;
        Slot* grown = static_cast<Slot*>(allocate_block(capacity * sizeof(Slot)));
        std::memset(grown, 0xff, capacity * sizeof(Slot));
        const std::size_t mask = capacity - 1;
        for (std::size_t from = 0; from < old_capacity; ++from) {
            if (slots_[from].id == NONE) continue;
            std::size_t to = slots_[from].hash & mask;
            while (grown[to].id != NONE) to = (to + 1) & mask;
            grown[to] = slots_[from];
        }
        release();
        slots_ = grown, mask_ = mask, limit_ = capacity / 8 * 5;
    }
    void release() {
        if (slots_) release_block(slots_, (mask_ + 1) * sizeof(Slot));
    }
    void swap(IdTable& other) {
        std::swap(slots_, other.slots_);
        std::swap(mask_, other.mask_);
        std::swap(size_, other.size_);
        std::swap(limit_, other.limit_);
    }

    Slot* slots_ = nullptr;
    std::size_t mask_ = 0, size_ = 0, limit_ = 0;
};

// A set of 64-bit hashes. The table keeps half of each, and the id stands for the other half.
class HashSet {
public:
    void insert(Hash hash) {
        table_.claim(hash, [&](std::uint32_t id) { return id == remainder(hash); }) = remainder(hash);
    }
    bool contains(Hash hash) const {
        return table_.find(hash, [&](std::uint32_t id) { return id == remainder(hash); }) != NONE;
    }
    bool empty() const { return table_.size() == 0; }
    void clear() { table_.clear(); }

private:
    static std::uint32_t remainder(Hash hash) { return static_cast<std::uint32_t>(hash >> 33); }
    IdTable table_;
};

}  // namespace ramekin
