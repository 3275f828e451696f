// The lookups whose answer a stratum took to be final: those of negations and aggregates.
// If no new input row hits one of them, the stratum can resume instead of starting again.
#pragma once

#include <deque>

#include "relation.hpp"

namespace ramekin {

struct Watch {
    int relation;
    Key key;
    bool is_aggregate;
    HashSet asked;
};

class Watches {
public:
    enum Conflict { None, Negation, Aggregate };

    Watch* on(int relation, const Key& key, bool is_aggregate) {
        for (Watch& watch : watches_)
            if (watch.relation == relation && watch.key == key && watch.is_aggregate == is_aggregate) return &watch;
        return &watches_.emplace_back(Watch{relation, key, is_aggregate, {}});
    }

    // The worst conflict with the rows of `table` from `first` on.
    Conflict conflict(int relation, const Table& table, RowId first, const Records& records) const {
        Conflict worst = None;
        for (const Watch& watch : watches_) {
            if (watch.relation != relation || watch.asked.empty()) continue;
            for (RowId id = first; id < table.size(); ++id) {
                Hash hash;
                if (!hash_key(watch.key, table[id], records, hash) || !watch.asked.contains(hash)) continue;
                if (watch.is_aggregate) return Aggregate;
                worst = Negation;
                break;
            }
        }
        return worst;
    }

    void forget() {
        for (Watch& watch : watches_) watch.asked.clear();
    }

private:
    std::deque<Watch> watches_;  // plans point into it
};

}  // namespace ramekin
