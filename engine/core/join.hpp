// Runs plans, adding the rows that they derive to their relations and to the worklist.
#pragma once

#include <functional>

#include "planner.hpp"

namespace ramekin {

class Join {
public:
    Join(Program& program, std::uint64_t row_budget, bool is_timed, std::function<void()> poll);

    // Runs `plan` on one row of the relation that it starts from. True if a plan from the head found a derivation.
    bool run(Plan& plan, RowId row, Watches& watches);

    // False if the row is there already, or a choice-domain excludes it.
    bool insert(Relation& relation, const Value* row, std::uint32_t rule);

    // Derived rows wait briefly while their places in the hash tables are fetched. This inserts them.
    void flush();
    // Drops the work of a run that was interrupted.
    void reset();

    const Rule* current_rule() const { return rule_; }

    std::deque<Relation*> worklist;  // the relations that have derived rows which are not yet visible
    std::uint64_t derived_rows = 0;

private:
    // What `walk` returns, unless it is the position of the outermost loop to leave.
    static constexpr int GO_ON = INT32_MAX, SUCCEEDED = -1, REPLANNED = -2;

    struct Accumulator {
        Value value = 0;
        std::uint64_t count = 0;
    };

    int walk(Step* step);
    int leave(const Step* loop, int outcome) const;
    int walk_range(Step* step);
    bool matches(const Step& step, const Value* row);
    bool is_absent(const Step& step);
    bool assign(const Step& step, Value value);
    void accumulate(const Step& step);
    void derive(const Step& step);
    void subsume();
    void watch_negations();
    bool refuel();
    bool is_chosen_already(Relation& relation, const Value* row);
    const Value* gather(const Step& step);
    Hash hash_inputs(const Step& step) const;

    Program& program_;
    Records& records_;
    Functors functors_;
    const std::uint64_t row_budget_;
    const bool is_timed_;
    const std::function<void()> poll_;
    Plan* plan_ = nullptr;
    const Rule* rule_ = nullptr;
    Watches* watches_ = nullptr;
    Value* registers_ = nullptr;
    Accumulator* accumulator_ = nullptr;
    std::uint32_t clock_ = 0;
    std::vector<Value> scratch_;
    std::vector<Value> delayed_;  // for each row: its rule, then its columns
};

}  // namespace ramekin
