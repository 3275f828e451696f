// A relation: its rows in order of arrival, and hash indexes that are filled on demand.
#pragma once

#include <algorithm>
#include <memory>
#include <unordered_map>

#include "values.hpp"

namespace ramekin {

// A place in a row: a column, a field nested in it, or the tag of the record found there.
struct Path {
    static constexpr int MAX_DEPTH = 4;
    std::uint16_t column = 0;
    std::uint8_t depth = 0;
    bool is_tag = false;
    std::uint8_t fields[MAX_DEPTH] = {};

    static Path of_column(std::size_t column) {
        Path path;
        path.column = static_cast<std::uint16_t>(column);
        return path;
    }
    Path field(std::size_t index) const {
        Path path = *this;
        path.fields[path.depth++] = static_cast<std::uint8_t>(index);
        return path;
    }
    Path tag() const {
        Path path = *this;
        path.is_tag = true;
        return path;
    }
    bool is_column() const { return depth == 0 && !is_tag; }
    Value bits() const {
        Value bits;
        std::memcpy(&bits, this, sizeof bits);
        return bits;
    }
    bool operator==(const Path& other) const { return bits() == other.bits(); }

    // False if the row has no such place.
    bool read(const Value* row, const Records& records, Value& value) const {
        value = row[column];
        for (int level = 0; level < depth; ++level) {
            if (fields[level] >= Records::arity(records.tag(value))) return false;
            value = records.fields(value)[fields[level]];
        }
        if (is_tag) value = records.tag(value);
        return true;
    }
};
static_assert(sizeof(Path) == sizeof(Value));

using Key = std::vector<Path>;

inline bool hash_key(const Key& key, const Value* row, const Records& records, Hash& hash) {
    hash = HASH_SEED;
    for (const Path& path : key) {
        Value value;
        if (!path.read(row, records, value)) return false;
        hash = mix(hash, value);
    }
    return true;
}

// A set of rows. Each is preceded by one word: when it was derived, and by which rule.
class Table {
public:
    static constexpr std::uint32_t GIVEN = 0x7fffffff;  // the "rule" of an input row

    explicit Table(std::size_t arity) : arity_(arity) {}

    std::size_t arity() const { return arity_; }
    RowId size() const { return size_; }
    const Value* operator[](RowId id) const { return words_.data() + id * (arity_ + 1) + 1; }

    std::uint32_t stamp(RowId id) const { return static_cast<std::uint32_t>(header(id) >> 32); }
    std::uint32_t rule(RowId id) const { return header(id) & GIVEN; }
    bool is_subsumed(RowId id) const { return header(id) & SUBSUMED; }
    void subsume(RowId id) { words_[id * (arity_ + 1)] |= SUBSUMED; }
    void set_rule(RowId id, std::uint32_t rule) {
        words_[id * (arity_ + 1)] = static_cast<Value>((header(id) & ~Hash{GIVEN}) | rule);
    }

    RowId find(const Value* row) const {
        return ids_.find(hash_values(row, arity_), [&](RowId id) { return same_values((*this)[id], row, arity_); });
    }

    void prefetch(const Value* row) const { ids_.prefetch(hash_values(row, arity_)); }

    // False if the row was there already.
    bool insert(const Value* row, std::uint32_t rule, std::uint32_t stamp) {
        if (size_ == GIVEN) throw Exhausted("2^31 rows in one relation");
        RowId& id =
            ids_.claim(hash_values(row, arity_), [&](RowId other) { return same_values((*this)[other], row, arity_); });
        if (id != NONE) return false;
        Value* words = words_.extend(arity_ + 1);
        words[0] = static_cast<Value>(Hash{stamp} << 32 | rule);
        for (std::size_t i = 0; i < arity_; ++i) words[i + 1] = row[i];
        id = size_++;
        return true;
    }

    void copy_row(const Table& from, RowId id) { insert(from[id], from.rule(id), from.stamp(id)); }

private:
    static constexpr Value SUBSUMED = 0x80000000;
    Hash header(RowId id) const { return static_cast<Hash>((*this)[id][-1]); }

    Buffer<Value> words_;
    std::size_t arity_;
    RowId size_ = 0;
    IdTable ids_;
};

// Chains the rows whose keys hash alike, newest first. Keys are not compared: the join checks each row.
class Index {
public:
    explicit Index(Key key) : key(std::move(key)) {}
    const Key key;

    RowId covered() const { return static_cast<RowId>(next_.size()); }
    RowId first(Hash hash) const { return heads_.find(hash, any); }
    RowId next(RowId id) const { return next_[id]; }

    void cover(const Table& table, RowId end, const Records& records) {
        // The places of a batch are fetched together, which hides most of the wait for memory.
        constexpr RowId BATCH = 16;
        for (RowId first = covered(); first < end; first += BATCH) {
            const RowId count = std::min(BATCH, end - first);
            Hash hashes[BATCH];
            bool has_key[BATCH];
            for (RowId i = 0; i < count; ++i)
                if ((has_key[i] = hash_key(key, table[first + i], records, hashes[i]))) heads_.prefetch(hashes[i]);
            RowId* next = next_.extend(count);
            for (RowId i = 0; i < count; ++i)
                next[i] = has_key[i] ? std::exchange(heads_.claim(hashes[i], any), first + i) : NONE;
        }
    }

    void clear() {
        heads_.clear();
        next_.clear();
    }

private:
    static constexpr auto any = [](RowId) { return true; };
    IdTable heads_;
    Buffer<RowId> next_;
};

struct Estimate {
    RowId measured_at = 0;
    double rows = 0;
};

struct Relation {
    explicit Relation(std::vector<int> column_types) : table(column_types.size()), types(std::move(column_types)) {}

    Table table;
    // Joins see only this prefix. The rows after it wait in the worklist, so each combination of rows
    // is joined once, when the last of them becomes visible.
    RowId visible = 0;
    bool is_queued = false;
    bool has_subsumption = false;
    RowId subsumed = 0;
    // Changes when rows are lost or renumbered, which voids every cursor into the table.
    std::uint32_t generation = 0;
    RowId size_limit = NONE;
    int stratum = 0;
    std::vector<int> types;
    std::vector<std::unique_ptr<Index>> indexes;
    std::vector<Index*> choice_domains;
    std::unordered_map<Hash, Estimate> estimates;

    Index* index_on(const Key& key) {
        for (auto& index : indexes)
            if (index->key == key) return index.get();
        return indexes.emplace_back(std::make_unique<Index>(key)).get();
    }

    // Returns the old rows.
    Table replace(Table rows) {
        for (auto& index : indexes) index->clear();
        visible = subsumed = 0;
        return std::exchange(table, std::move(rows));
    }
};

}  // namespace ramekin
