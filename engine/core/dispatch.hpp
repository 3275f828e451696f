// Finds, within one stratum, the plans that a new row is worth starting.
//
// A decision tree first drops the plans whose starting atom has other constants or tags. Hundreds may remain
// that differ only in their second atom, as in `argument(call, "x", x), calls(call, "matmul")`. Such a plan is
// given that atom as a guard: it sleeps, and each row of the guard signs it up under the values that the two
// atoms share. One lookup then wakes just the plans that have a partner for the new row.
#pragma once

#include "decision_tree.hpp"
#include "planner.hpp"

namespace ramekin {

class Dispatch {
    struct Audience;
    struct Guard;

public:
    // The plans that start from one relation, and those that it guards.
    struct Source {
        const Relation* relation = nullptr;
        std::vector<Plan*> plans;
        DecisionTree<Audience> audiences;
        DecisionTree<std::vector<Guard*>> guards;
    };

    Source& source(const Program& program, int relation);

    // Forgets what was learned from rows, which is needed when they are lost.
    void reset();

    // Every row that becomes visible is announced before anything is woken.
    void announce(Source& source, RowId row, const Records& records) {
        source.guards.each(source.relation->table, row, records, [&](std::vector<Guard*>& guards) {
            for (std::size_t i = guards.size(); i-- > 0;)
                if (!sign_up(*guards[i], source.relation->table[row], records)) guards.erase(guards.begin() + i);
        });
    }

    template <class Run>
    void wake(Source& source, RowId row, Program& program, bool may_guard, const Run& run) {
        if (source.audiences.empty()) sort_plans(source);
        const Table& table = source.relation->table;
        source.audiences.each(table, row, program.values.records, [&](Audience& audience) {
            for (Plan* plan : audience.awake) run(*plan);
            for (const auto& list : audience.lists) {
                Hash hash;
                if (!hash_key(list->key, table[row], program.values.records, hash)) continue;
                for (std::uint32_t i = list->first(hash); i != NONE; i = list->entries[i].next) {
                    Guard& guard = *list->entries[i].guard;
                    ++guard.wakes;
                    if (guard.plan) run(*guard.plan);
                }
            }
            // Neighbouring rows are alike, so the sample skips some.
            if (++audience.visits % STRIDE == 0) audience.recent[audience.visits / STRIDE % SAMPLE] = row;
            if (may_guard && (audience.visits == audience.next_review || audience.reviewed < audience.awake.size()))
                review(audience, table, program);
        });
    }

private:
    static constexpr int SAMPLE = 16, STRIDE = 4;

    struct WaitingList {
        struct Entry {
            Guard* guard;
            std::uint32_t next;
        };
        Key key;  // in the row that wakes
        IdTable heads;
        Buffer<Entry> entries;

        std::uint32_t first(Hash hash) const {
            return heads.find(hash, [](std::uint32_t) { return true; });
        }
    };
    // The plans whose starting atoms have the same constants.
    struct Audience {
        std::vector<Plan*> awake;
        std::size_t reviewed = SIZE_MAX;  // the plans that are awake from here on have just lost their guards
        std::vector<Guard*> guards;
        std::vector<std::unique_ptr<WaitingList>> lists;
        std::uint64_t visits = 0, next_review = STRIDE * SAMPLE;
        RowId recent[SAMPLE] = {};
    };
    struct Guard {
        Plan* plan;  // null once the guard is dropped
        Audience* audience;
        WaitingList* list;
        Key key;  // in the guard's row
        std::uint64_t first_visit, rows = 0, wakes = 0;
    };
    struct Candidate;

    void sort_plans(Source& source);
    void review(Audience& audience, const Table& table, Program& program);
    bool try_to_guard(Plan& plan, int most_hits, Audience& audience, const Table& table, Program& program);
    bool sign_up(Guard& guard, const Value* row, const Records& records);

    std::unordered_map<int, Source> sources_;
    std::deque<Guard> guards_;
};

}  // namespace ramekin
