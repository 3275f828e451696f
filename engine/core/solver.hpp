// Brings strata up to date: from scratch the first time, and from the new rows after that.
#pragma once

#include <chrono>
#include <map>

#include "dispatch.hpp"
#include "join.hpp"
#include "tally.hpp"

namespace ramekin {

// The row budget is spent, or a table is full.
struct Runaway {
    std::uint32_t rule;
    std::uint64_t rows;
    std::string limit;  // empty for the row budget
};

struct Derivation {
    struct Absence {
        int relation;
        std::vector<std::optional<Value>> row;
    };
    std::uint32_t rule = Table::GIVEN;
    std::vector<std::pair<int, RowId>> premises;
    std::vector<Absence> absences;
};

class Solver {
public:
    struct Options {
        std::uint64_t row_budget;
        bool is_timed;
        std::optional<Hash> shuffle;
        std::function<void()> poll;  // called often; throws to interrupt
    };
    struct Counts {
        std::uint64_t computed = 0, recomputed = 0, resumed = 0, revalidated = 0;
    };

    Solver(std::unique_ptr<Program> program, Options options);

    Program& program() { return *program_; }
    const Counts& counts() const { return counts_; }

    bool add(int relation, const Value* row);
    std::uint64_t feed(int source, int target);
    // From now on, whenever the stratum of the tally's source comes to rest, it is counted and goes on.
    void add_tally(Tally tally);
    // The clock of the tallies is the number of rows derived, and after this time, a number beyond any.
    void run_clock_out_in(double seconds);
    void run(const std::vector<int>& targets);
    // The relation's stratum must be up to date.
    Derivation explain(int relation, RowId row);
    // The ids of the rows that are not subsumed.
    std::vector<RowId> rows(int relation, bool sorted) const;

private:
    struct Cursor {
        RowId rows = 0;
        std::uint32_t generation = 0;
    };
    struct Input {
        int relation;
        Cursor seen;
        Dispatch::Source* source;
    };
    struct Stratum {
        std::vector<int> relations;
        std::vector<Rule*> rules;
        std::vector<Input> inputs;
        std::vector<Tally> tallies;
        Watches watches;
        Dispatch dispatch;
        bool is_recursive = false;
        // Subsumption, choice, a size limit or autoinc: what comes out depends on what came first.
        bool depends_on_order = false;
        bool is_computed = false, was_started = false;
    };

    void link(Stratum& stratum);
    void update(Stratum& stratum);
    void recompute(Stratum& stratum);
    void revalidate(Stratum& stratum);
    void drain(Stratum& stratum);
    void work_off(Stratum& stratum);
    bool count_wave(Stratum& stratum);
    void wake(Dispatch::Source& source, RowId row, Stratum& stratum);
    void subsume(Relation& relation, Stratum& stratum);
    void restore_order(Relation& relation, const Table& old);
    Plan& head_plan(Rule& rule);
    [[noreturn]] void report(const Exhausted& exhausted) const;
    int id_of(const Relation& relation) const { return static_cast<int>(&relation - program_->relations.data()); }

    std::unique_ptr<Program> program_;
    Join join_;
    std::vector<Stratum> strata_;
    std::deque<Plan> plans_;
    std::vector<Dispatch::Source*> own_sources_;  // by relation, within its own stratum
    std::vector<std::vector<Plan*>> subsumers_;   // by relation
    std::vector<Plan*> head_plans_;               // by rule
    std::map<std::pair<int, int>, Cursor> fed_;
    Counts counts_;
    std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
};

}  // namespace ramekin
