#include "join.hpp"

#include <chrono>

namespace ramekin {
namespace {

constexpr int FUEL = 512;
constexpr std::size_t DELAYED_WORDS = 96;

}  // namespace

Join::Join(Program& program, std::uint64_t row_budget, bool is_timed, std::function<void()> poll)
    : program_(program),
      records_(program.values.records),
      functors_(program.values.symbols),
      row_budget_(row_budget),
      is_timed_(is_timed),
      poll_(std::move(poll)),
      scratch_(UINT16_MAX + 1) {}

bool Join::run(Plan& plan, RowId row, Watches& watches) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point began = is_timed_ ? Clock::now() : Clock::time_point();
    plan_ = &plan;
    rule_ = plan.rule;
    registers_ = plan.rule->registers.data();
    if (plan.steps.empty()) {
        build_plan(plan, program_, watches);
        plan.fuel = FUEL;
    }
    watches_ = &watches;
    int outcome;
    // Deriving a row twice is harmless, so a plan may be replaced in mid-run, and its successor starts over.
    do {
        plan.steps[0].row = row;
        outcome = walk(plan.steps.data());
    } while (outcome == REPLANNED);
    if (is_timed_) {
        plan.rule->seconds += std::chrono::duration<double>(Clock::now() - began).count();
        ++plan.rule->runs;
    }
    return outcome == SUCCEEDED;
}

inline const Value* Join::gather(const Step& step) {
    Value* values = scratch_.data();
    for (int i = 0; i < step.input_count; ++i) values[i] = registers_[step.inputs[i]];
    return values;
}

inline Hash Join::hash_inputs(const Step& step) const {
    Hash hash = HASH_SEED;
    for (int i = 0; i < step.input_count; ++i) hash = mix(hash, registers_[step.inputs[i]]);
    return hash;
}

inline bool Join::matches(const Step& step, const Value* row) {
    Value* registers = registers_;
    const Register* pair = step.binds();
    for (int left = step.bind_count; left > 0; --left, pair += 2) registers[pair[1]] = row[pair[0]];
    for (int left = step.check_count; left > 0; --left, pair += 2)
        if (registers[pair[1]] != row[pair[0]]) return false;
    return true;
}

inline bool Join::assign(const Step& step, Value value) {
    if (step.compares_result) return registers_[step.result] == value;
    registers_[step.result] = value;
    return true;
}

// False if the plan was replaced, which leaves every pointer to its steps dangling.
bool Join::refuel() {
    poll_();
    plan_->fuel = FUEL;
    return !review_plan(*plan_, program_, *watches_);
}

inline int Join::leave(const Step* loop, int outcome) const {
    return outcome >= 0 && loop == &plan_->steps[outcome] ? GO_ON : outcome;
}

int Join::walk(Step* step) {
    for (;; ++step) {
        switch (step->action) {
            case Step::Start:
                if (--plan_->fuel < 0 && !refuel()) return REPLANNED;
                if (!matches(*step, step->relation->table[step->row])) return GO_ON;
                break;
            case Step::Scan:
            case Step::Probe: {
                Relation& relation = *step->relation;
                Index* index = step->index;
                const Hash hash = hash_inputs(*step);
                if (step->watch) step->watch->asked.insert(hash);
                const RowId end = relation.visible;
                ++step->lookups;
                if (index && index->covered() < end) index->cover(relation.table, end, records_);
                for (RowId id = index ? index->first(hash) : 0; id < end; id = index ? index->next(id) : id + 1) {
                    if (--plan_->fuel < 0 && !refuel()) return REPLANNED;
                    ++step->visits;
                    if (!matches(*step, relation.table[id])) continue;
                    step->row = id;
                    const int outcome = walk(step + 1);
                    if (outcome != GO_ON) return leave(step, outcome);
                }
                return GO_ON;
            }
            case Step::Member:
                if (step->watch) step->watch->asked.insert(hash_inputs(*step));
                step->row = step->relation->table.find(gather(*step));
                ++step->lookups;
                if (step->row >= step->relation->visible) return GO_ON;
                ++step->visits;
                break;
            case Step::Absent:
                if (!is_absent(*step)) return GO_ON;
                if (step->watch->is_aggregate) step->watch->asked.insert(hash_inputs(*step));
                break;
            case Step::Current:
                if (step[-1].relation->table.is_subsumed(step[-1].row)) return GO_ON;
                break;
            case Step::Older: {
                const Step& head = plan_->steps[0];
                if (step[-1].relation->table.stamp(step[-1].row) >= head.relation->table.stamp(head.row)) return GO_ON;
                break;
            }
            case Step::Unpack: {
                const Value record = registers_[step->inputs[0]];
                if (records_.tag(record) != registers_[step->detail] || !matches(*step, records_.fields(record)))
                    return GO_ON;
                break;
            }
            case Step::Find:
                registers_[step->result] = records_.find(registers_[step->detail], gather(*step));
                if (registers_[step->result] == Records::NIL) return GO_ON;
                break;
            case Step::Pack: registers_[step->result] = records_.intern(registers_[step->detail], gather(*step)); break;
            case Step::Apply: {
                Value value;
                if (!functors_.apply(step->op, step->kind, gather(*step), step->input_count, value) ||
                    !assign(*step, value))
                    return GO_ON;
                break;
            }
            case Step::Differ:
                if (registers_[step->inputs[0]] == registers_[step->inputs[1]]) return GO_ON;
                break;
            case Step::Test:
                if (!functors_.holds(step->op, step->kind, registers_[step->inputs[0]], registers_[step->inputs[1]]))
                    return GO_ON;
                break;
            case Step::Range: return walk_range(step);
            case Step::Aggregate: {
                Accumulator total;
                Accumulator* enclosing = std::exchange(accumulator_, &total);
                const int outcome = walk(step + 1);
                accumulator_ = enclosing;
                if (outcome == REPLANNED) return REPLANNED;
                if (total.count == 0 && step->op != Operator::Count && step->op != Operator::Sum) return GO_ON;
                if (step->op == Operator::Count) total.value = static_cast<Value>(total.count);
                if (step->op == Operator::Mean) total.value = from_float(to_float(total.value) / total.count);
                if (!assign(*step, total.value)) return GO_ON;
                step += step->span;
                break;
            }
            case Step::Accumulate: accumulate(*step); return GO_ON;
            case Step::Cut: {
                const int loop = step->span;
                return std::min(walk(step + 1), loop);
            }
            case Step::Derive: derive(*step); return GO_ON;
            case Step::Subsume: subsume(); return GO_ON;
            case Step::Succeed: watch_negations(); return SUCCEEDED;
        }
    }
}

int Join::walk_range(Step* step) {
    const Kind kind = step->kind;
    const auto less = [&](Value a, Value b) { return functors_.holds(Operator::Less, kind, a, b); };
    const Value first = registers_[step->inputs[0]], end = registers_[step->inputs[1]];
    Value stride = less(end, first) ? -1 : 1;
    bool rises = stride > 0;
    if (kind == Kind::Float) stride = from_float(static_cast<double>(stride));
    if (step->input_count == 3) rises = less(0, stride = registers_[step->inputs[2]]);
    const bool stands_still = kind == Kind::Float ? to_float(stride) == 0 : stride == 0;
    if (step->compares_result && kind == Kind::Number && !stands_still) {
        const Value value = registers_[step->result];
        const bool is_inside = rises ? first <= value && value < end : end < value && value <= first;
        const Hash distance = rises ? Hash(value) - Hash(first) : Hash(first) - Hash(value);
        const Hash pace = rises ? Hash(stride) : -Hash(stride);
        if (!is_inside || distance % pace != 0) return GO_ON;
        const int outcome = walk(step + 1);
        return outcome == GO_ON ? GO_ON : leave(step, outcome);
    }
    for (Value value = first; stands_still ? value != end : rises ? less(value, end) : less(end, value);) {
        if (--plan_->fuel < 0 && !refuel()) return REPLANNED;
        const int outcome = assign(*step, value) ? walk(step + 1) : GO_ON;
        if (outcome != GO_ON) return leave(step, outcome);
        const Value previous = value, operands[] = {value, stride};
        functors_.apply(Operator::Add, kind, operands, 2, value);
        if (!(rises ? less(previous, value) : less(value, previous))) break;
    }
    return GO_ON;
}

bool Join::is_absent(const Step& step) {
    Relation& relation = *step.relation;
    const Table& table = relation.table;
    if (step.input_count == 0) return relation.visible == relation.subsumed;
    if (!step.index) {
        const RowId id = table.find(gather(step));
        return id == NONE || table.is_subsumed(id);
    }
    step.index->cover(table, relation.visible, records_);
    for (RowId id = step.index->first(hash_inputs(step)); id != NONE; id = step.index->next(id))
        if (matches(step, table[id]) && !table.is_subsumed(id)) return false;
    return true;
}

void Join::accumulate(const Step& step) {
    Accumulator& total = *accumulator_;
    if (step.op == Operator::Count) return void(++total.count);
    Value operands[] = {total.value, registers_[step.detail]};
    Kind kind = step.kind;
    if (step.op == Operator::Mean) {
        functors_.apply(Operator::ToFloat, kind, operands + 1, 1, operands[1]);
        kind = Kind::Float;
    }
    const bool adds = step.op == Operator::Sum || step.op == Operator::Mean;
    if (total.count++ == 0) {
        total.value = operands[1];
    } else {
        functors_.apply(adds ? Operator::Add : step.op, kind, operands, 2, total.value);
    }
}

bool Join::is_chosen_already(Relation& relation, const Value* row) {
    for (Index* domain : relation.choice_domains) {
        domain->cover(relation.table, relation.table.size(), records_);
        Hash hash;
        hash_key(domain->key, row, records_, hash);
        for (RowId id = domain->first(hash); id != NONE; id = domain->next(id)) {
            const auto agrees = [&](const Path& path) { return relation.table[id][path.column] == row[path.column]; };
            if (std::all_of(domain->key.begin(), domain->key.end(), agrees)) return true;
        }
    }
    return false;
}

bool Join::insert(Relation& relation, const Value* row, std::uint32_t rule) {
    if (rule == Table::GIVEN) return relation.table.insert(row, rule, 0);
    if (!relation.choice_domains.empty() && is_chosen_already(relation, row)) return false;
    if (!relation.table.insert(row, rule, clock_ + 1)) return false;
    ++program_.rules[rule].rows;
    if (!std::exchange(relation.is_queued, true)) worklist.push_back(&relation);
    if (++clock_ == NONE - 1) throw Exhausted("2^32 derivations");
    if (++derived_rows > row_budget_) throw Exhausted("");
    return true;
}

inline void Join::derive(const Step& step) {
    ++plan_->successes;
    const Value* row = gather(step);
    if (!plan_->negations.empty()) {
        if (insert(*step.relation, row, rule_->id)) watch_negations();
        return;
    }
    if (delayed_.size() > DELAYED_WORDS) flush();
    step.relation->table.prefetch(row);
    delayed_.push_back(rule_->id);
    for (int i = 0; i < step.input_count; ++i) delayed_.push_back(row[i]);
}

void Join::flush() {
    for (std::size_t i = 0; i < delayed_.size();) {
        const auto rule = static_cast<std::uint32_t>(delayed_[i++]);
        Relation& relation = program_.relations[program_.rules[rule].head_relation];
        insert(relation, delayed_.data() + i, rule);
        i += relation.table.arity();
    }
    delayed_.clear();
}

void Join::reset() {
    for (Relation* relation : worklist) relation->is_queued = false;
    worklist.clear();
    delayed_.clear();
}

// Only a row's first derivation has to stay valid, so only its negations are watched.
void Join::watch_negations() {
    for (int position : plan_->negations) {
        const Step& negation = plan_->steps[position];
        negation.watch->asked.insert(hash_inputs(negation));
    }
}

void Join::subsume() {
    // The first two atoms of the body matched the lesser row and the greater.
    std::pair<int, RowId> first{INT32_MAX, NONE}, second = first;
    for (const Step& step : plan_->steps) {
        if (step.literal >= 0) second = std::min(second, {step.literal, step.row});
        if (second < first) std::swap(first, second);
    }
    const RowId lesser = first.second, greater = second.second;
    Relation& relation = program_.relations[rule_->head_relation];
    if (lesser == greater || relation.table.is_subsumed(lesser) || relation.table.is_subsumed(greater)) return;
    relation.table.subsume(lesser);
    ++relation.subsumed;
}

}  // namespace ramekin
