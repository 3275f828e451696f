// Counts the rows of a relation by key, in waves, so that rules can act on counts within one fixpoint.
//
// A wave is what a stratum derives before it comes to rest. No order of evaluation can change that set, and its
// rows are counted in the order of their contents, so the counts do not depend on the order either.
#pragma once

#include <optional>

#include "program.hpp"

namespace ramekin {

class Tally {
public:
    // Each row of `source` is copied to `target`, with its key's total after that row and after its whole wave.
    // The key is the first `key_columns`. A row counts as 1, or as the number in `weight_column`.
    // With a clock, the last number is the clock instead.
    Tally(int source, int target, std::size_t key_columns, int weight_column, bool has_clock)
        : source(source), target(target), weight_column_(weight_column), has_clock_(has_clock), keys_(key_columns) {}

    bool is_current(const Program& program) const;
    // Counts the rows that are new.
    void count(Program& program, Value clock);

    const int source, target;

private:
    const int weight_column_;
    const bool has_clock_;
    Table keys_;
    std::vector<Value> totals_;  // by row of `keys_`
    std::vector<std::pair<RowId, RowId>> wave_;  // key and row
    std::optional<Table> earlier_;  // the rows that were counted before the source was last solved again
    RowId counted_ = 0;
    std::uint32_t generation_ = 0;
};

}  // namespace ramekin
