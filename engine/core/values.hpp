// Interned symbols and records, and the types that say how to read a Value.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "containers.hpp"

namespace ramekin {

// A table is full, or the row budget is spent.
struct Exhausted : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A value from outside does not fit its column.
struct BadValue : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline double to_float(Value value) {
    double real;
    std::memcpy(&real, &value, sizeof real);
    return real;
}

inline Value from_float(double real) {
    Value value;
    std::memcpy(&value, &real, sizeof value);
    return value;
}

class Symbols {
public:
    Symbols() { *starts_.extend(1) = 0; }

    // `text` must not point into this table, which may move.
    Value intern(std::string_view text) {
        if (bytes_.size() + text.size() > MAX_BYTES) throw Exhausted("1 GiB of symbols");
        std::uint32_t& id = ids_.claim(std::hash<std::string_view>()(text),
                                       [&](std::uint32_t other) { return (*this)[other] == text; });
        if (id == NONE) {
            if (!text.empty()) std::memcpy(bytes_.extend(text.size()), text.data(), text.size());
            *starts_.extend(1) = static_cast<std::uint32_t>(bytes_.size());
            id = static_cast<std::uint32_t>(size() - 1);
        }
        return id;
    }

    std::size_t size() const { return starts_.size() - 1; }

    // `as` can turn any number into a symbol; one that was never interned reads as empty.
    std::string_view operator[](Value id) const {
        if (static_cast<std::size_t>(id) >= size() || !bytes_.size()) return "";
        return {bytes_.data() + starts_[id], starts_[id + 1] - starts_[id]};
    }

private:
    static constexpr std::size_t MAX_BYTES = std::size_t{1} << 30;
    Buffer<char> bytes_;
    Buffer<std::uint32_t> starts_;
    IdTable ids_;
};

// A record or ADT value is the offset of its tag, which its fields follow. Offset 0 is nil.
// A tag holds the ADT branch in its high bits and the number of fields in its low 16.
class Records {
public:
    static constexpr Value NIL = 0;
    static std::size_t arity(Value tag) { return tag & 0xffff; }

    Records() { *words_.extend(1) = 0; }

    Value find(Value tag, const Value* fields) const {
        const std::uint32_t id = ids_.find(hash(tag, fields), Equal{this, tag, fields});
        return id == NONE ? NIL : id;
    }

    Value intern(Value tag, const Value* fields) {
        const std::size_t start = words_.size(), count = arity(tag);
        if (start + count >= MAX_WORDS) throw Exhausted("8 GiB of records");
        std::uint32_t& id = ids_.claim(hash(tag, fields), Equal{this, tag, fields});
        if (id == NONE) {
            Value* words = words_.extend(count + 1);
            words[0] = tag;
            for (std::size_t i = 0; i < count; ++i) words[i + 1] = fields[i];
            id = static_cast<std::uint32_t>(start);
        }
        return id;
    }

    // 0 for nil. The bounds are checked because `as` can turn any number into a record.
    Value tag(Value record) const {
        const auto at = static_cast<std::size_t>(record);
        return at < words_.size() && at + arity(words_[at]) < words_.size() ? words_[at] : 0;
    }

    const Value* fields(Value record) const { return words_.data() + record + 1; }

private:
    static constexpr std::size_t MAX_WORDS = std::size_t{1} << 30;
    struct Equal {
        const Records* records;
        Value tag;
        const Value* fields;
        bool operator()(std::uint32_t id) const {
            return records->words_[id] == tag && same_values(records->fields(id), fields, arity(tag));
        }
    };
    static Hash hash(Value tag, const Value* fields) { return hash_values(fields, arity(tag), mix(HASH_SEED, tag)); }

    Buffer<Value> words_;
    IdTable ids_;
};

// In the order of KINDS in types.py.
enum class Kind : std::uint8_t { Number, Unsigned, Float, Symbol, Record, Adt };

struct Branch {
    std::string name;
    Value tag;
    std::vector<int> fields;
};

struct Type {
    Kind kind;
    std::string name;
    std::vector<Branch> branches;  // a record type has one, without a name

    bool is_compound() const { return kind == Kind::Record || kind == Kind::Adt; }
    const Branch* branch_named(std::string_view wanted) const {
        for (const Branch& branch : branches)
            if (branch.name == wanted) return &branch;
        return nullptr;
    }
};

struct Values {
    Symbols symbols;
    Records records;
    std::vector<Type> types;

    // Null for nil, and for a number that was cast to this type and is none of its values.
    const Branch* branch_of(const Type& type, Value value) const {
        const Value tag = records.tag(value);
        const std::size_t index = (tag >> 16) & 0xffffff;
        if (index >= type.branches.size() || type.branches[index].tag != tag) return nullptr;
        const Branch& branch = type.branches[index];
        // Fields are interned before their record, so this rules out cycles made by casts.
        for (std::size_t i = 0; i < branch.fields.size(); ++i)
            if (types[branch.fields[i]].is_compound() && records.fields(value)[i] >= value) return nullptr;
        return &branch;
    }

    // Orders by content, as Python orders the decoded values, with nil first.
    int compare(int type_id, Value a, Value b) const {
        while (a != b) {
            const Type& type = types[type_id];
            switch (type.kind) {
                case Kind::Number: return a < b ? -1 : 1;
                case Kind::Unsigned: return static_cast<Hash>(a) < static_cast<Hash>(b) ? -1 : 1;
                case Kind::Float: return (a < 0 && b < 0 ? b < a : a < b) ? -1 : 1;
                case Kind::Symbol: return symbols[a].compare(symbols[b]);
                default: break;
            }
            const Branch *left = branch_of(type, a), *right = branch_of(type, b);
            if (!left || !right) return (left != nullptr) - (right != nullptr);
            if (left != right) return left->name.compare(right->name);
            // Equal fields have equal ids, so the first that differs decides.
            const Value *xs = records.fields(a), *ys = records.fields(b);
            std::size_t i = 0;
            while (i < left->fields.size() && xs[i] == ys[i]) ++i;
            if (i == left->fields.size()) break;
            type_id = left->fields[i], a = xs[i], b = ys[i];
        }
        return 0;
    }
};

}  // namespace ramekin
