#include "tally.hpp"

namespace ramekin {

bool Tally::is_current(const Program& program) const {
    const Relation& from = program.relations[source];
    return counted_ == from.table.size() && generation_ == from.generation;
}

void Tally::count(Program& program, Value clock) {
    const Relation& from = program.relations[source];
    Table& to = program.relations[target].table;
    const std::size_t arity = from.table.arity();
    // A stratum that was solved again has renumbered its rows, and none may count twice.
    if (std::exchange(generation_, from.generation) != from.generation) {
        counted_ = 0;
        earlier_.emplace(arity);
        for (RowId id = 0; id < to.size(); ++id) earlier_->insert(to[id], Table::GIVEN, 0);
    }
    wave_.clear();
    for (; counted_ < from.table.size(); ++counted_) {
        const Value* row = from.table[counted_];
        if (earlier_ && earlier_->find(row) != NONE) continue;
        if (keys_.insert(row, Table::GIVEN, 0)) totals_.push_back(0);
        wave_.emplace_back(keys_.find(row), counted_);
    }
    std::sort(wave_.begin(), wave_.end(), [&](const auto& a, const auto& b) {
        if (a.first != b.first) return a.first < b.first;
        const Value *left = from.table[a.second], *right = from.table[b.second];
        for (std::size_t i = keys_.arity(); i < arity; ++i)
            if (const int order = program.values.compare(from.types[i], left[i], right[i])) return order < 0;
        return false;
    });
    const auto weight = [&](std::size_t i) {
        return weight_column_ < 0 ? 1 : from.table[wave_[i].second][weight_column_];
    };
    std::vector<Value> row(arity + 2);
    for (std::size_t first = 0, end = 0; first < wave_.size(); first = end) {
        Value& total = totals_[wave_[first].first];
        row[arity] = total;
        for (; end < wave_.size() && wave_[end].first == wave_[first].first; ++end) total += weight(end);
        row[arity + 1] = has_clock_ ? clock : total;
        for (std::size_t i = first; i < end; ++i) {
            std::copy_n(from.table[wave_[i].second], arity, row.begin());
            row[arity] += weight(i);
            to.insert(row.data(), Table::GIVEN, 0);
        }
    }
}

}  // namespace ramekin
