// Sorts rows by the constants and tags that they hold.
#pragma once

#include "relation.hpp"

namespace ramekin {

using Tests = std::vector<std::pair<Path, Value>>;

inline bool passes(const Tests& tests, const Value* row, const Records& records) {
    for (const auto& [path, wanted] : tests) {
        Value value;
        if (!path.read(row, records, value) || value != wanted) return false;
    }
    return true;
}

template <class Leaf>
class DecisionTree {
public:
    // The leaf for the rows that pass all of `tests`. Its address never changes.
    Leaf& leaf_for(Tests tests) {
        if (tests.empty()) return *(leaf_ ? leaf_ : leaf_ = std::make_unique<Leaf>());
        // Share a switch where there is one, so that a row meets few.
        auto test = tests.begin();
        while (test != tests.end() && !switch_on(test->first)) ++test;
        if (test == tests.end()) switches_.emplace_back().path = (test = tests.begin())->first;
        Switch& choice = *switch_on(test->first);
        const Value value = test->second;
        std::uint32_t& id =
            choice.ids.claim(mix(HASH_SEED, value), [&](std::uint32_t i) { return choice.cases[i].value_ == value; });
        if (id == NONE) {
            id = static_cast<std::uint32_t>(choice.cases.size());
            choice.cases.emplace_back().value_ = value;
        }
        tests.erase(test);
        return choice.cases[id].leaf_for(std::move(tests));
    }

    // Visits every leaf whose tests the row passes. A visit may move the table, but must not change the tree.
    template <class Visit>
    void each(const Table& table, RowId row, const Records& records, const Visit& visit) const {
        if (leaf_) visit(*leaf_);
        for (const Switch& choice : switches_) {
            Value value;
            if (!choice.path.read(table[row], records, value)) continue;
            const std::uint32_t id = choice.ids.find(mix(HASH_SEED, value),
                                                     [&](std::uint32_t i) { return choice.cases[i].value_ == value; });
            if (id != NONE) choice.cases[id].each(table, row, records, visit);
        }
    }

    bool empty() const { return !leaf_ && switches_.empty(); }

private:
    struct Switch {
        Path path;
        IdTable ids;
        std::vector<DecisionTree> cases;
    };

    Switch* switch_on(const Path& path) {
        for (Switch& choice : switches_)
            if (choice.path == path) return &choice;
        return nullptr;
    }

    Value value_ = 0;
    std::unique_ptr<Leaf> leaf_;
    std::vector<Switch> switches_;
};

}  // namespace ramekin
