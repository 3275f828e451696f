// Finds the plans that a new row can start: a decision tree over the constants and tags in their first atoms.
#pragma once

#include "planner.hpp"

namespace ramekin {

class Dispatch {
public:
    Dispatch(const std::vector<Plan*>& plans, const Program& program);

    template <class Visit>
    void each(const Table& table, RowId id, const Records& records, Visit& visit) const {
        for (Plan* plan : plans_) visit(*plan);
        for (const Switch& choice : switches_) {
            Value value;
            // A plan may move the table, so the row is fetched anew.
            if (!choice.path.read(table[id], records, value)) continue;
            const std::uint32_t found =
                choice.ids.find(mix(HASH_SEED, value), [&](std::uint32_t i) { return choice.values[i] == value; });
            if (found != NONE) choice.cases[found].each(table, id, records, visit);
        }
    }

private:
    struct Candidate {
        Plan* plan;
        std::vector<std::pair<Path, Value>> tests;
    };
    struct Switch {
        Path path;
        IdTable ids;
        std::vector<Value> values;
        std::vector<Dispatch> cases;
    };

    Dispatch() = default;
    void build(std::vector<Candidate> candidates);

    std::vector<Plan*> plans_;
    std::vector<Switch> switches_;
};

}  // namespace ramekin
