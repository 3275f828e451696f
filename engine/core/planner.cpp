#include "planner.hpp"

#include <cmath>

#include "fanout.hpp"

namespace ramekin {
namespace {

// Buckets this small are not worth another index, or a closer estimate.
constexpr double SMALL_BUCKET = 3;
// Aggregates and ranges go after the lookups that narrow a join and before those that widen it.
constexpr double GENERATOR_COST = 6;
// A range may be vast, so one that no atom needs waits until they have all matched.
constexpr double IDLE_RANGE_COST = 1e18;

class Planner {
public:
    Planner(Plan& plan, Program& program, Watches& watches)
        : plan_(plan),
          rule_(*plan.rule),
          program_(program),
          records_(program.values.records),
          watches_(watches),
          known_(rule_.is_constant) {}

    void build() {
        if (plan_.start == FROM_HEAD) {
            add_match(Step::Start, {}, rule_.head).relation = &program_.relations[rule_.head_relation];
        } else if (plan_.start != FROM_NOTHING) {
            const Literal& atom = rule_.body[plan_.start];
            finish_atom(add_match(Step::Start, {}, atom.operands), atom);
        }
        add_body(rule_.body, plan_.start);
        if (rule_.is_subsumption) {
            add(Step::Subsume, {});
        } else if (plan_.start == FROM_HEAD) {
            add(Step::Succeed, {});
        } else {
            add(Step::Derive, rule_.head).relation = &program_.relations[rule_.head_relation];
        }
        const Register* next = plan_.pool.data();
        for (Step& step : plan_.steps) {
            step.inputs = next;
            next = step.checks() + 2 * step.check_count;
        }
        if (plan_.steps.back().action == Step::Derive) add_cuts();
        for (std::size_t i = 0; i < plan_.steps.size(); ++i) {
            const Step& step = plan_.steps[i];
            if (step.action == Step::Absent && !step.watch->is_aggregate)
                plan_.negations.push_back(static_cast<int>(i));
        }
    }

private:
    using Registers = std::vector<Register>;
    using Pending = std::vector<const Literal*>;

    void add_body(const std::vector<Literal>& body, int skipped) {
        Pending pending;
        for (std::size_t i = 0; i < body.size(); ++i)
            if (static_cast<int>(i) != skipped) pending.push_back(&body[i]);
        while (!pending.empty()) {
            const Literal* next = first_filter(pending);
            if (!next) next = cheapest_generator(body, pending);
            // What is left only builds the head, so it waits until the join has succeeded.
            for (std::size_t i = 0; !next && i < pending.size(); ++i)
                if (is_ready(*pending[i])) next = pending[i];
            if (!next) throw std::logic_error("a rule has an unbound variable");
            pending.erase(std::find(pending.begin(), pending.end(), next));
            add_literal(body, *next, pending);
        }
    }

    bool all_known(const Registers& registers) const {
        return std::all_of(registers.begin(), registers.end(), [&](Register r) { return r != WILDCARD && known_[r]; });
    }

    bool is_ready(const Literal& literal) const {
        if (literal.form == Literal::Negation)
            return std::all_of(literal.operands.begin(), literal.operands.end(),
                               [&](Register r) { return r == WILDCARD || known_[r]; });
        return all_known(literal.operands) || (literal.form == Literal::Record && known_[literal.result]);
    }

    // Whether the join depends on `source`, directly or through the values that are built from it.
    bool feeds_join(Register source, const Pending& pending, bool only_stored, std::size_t depth = 0) const {
        if (depth > pending.size()) return !only_stored;
        for (const Literal* user : pending) {
            if (std::find(user->operands.begin(), user->operands.end(), source) == user->operands.end()) continue;
            if (user->form == Literal::Atom) return true;
            if (only_stored && user->form != Literal::Record) continue;
            if (user->form != Literal::Record && user->form != Literal::Functor) return true;
            if (known_[user->result] || feeds_join(user->result, pending, only_stored, depth + 1)) return true;
        }
        return false;
    }

    // A literal that yields at most one match. Those that touch no table come first.
    const Literal* first_filter(const Pending& pending) const {
        const Literal* best = nullptr;
        int best_rank = 4;
        for (const Literal* literal : pending) {
            if (literal->form >= Literal::Range || literal->form == Literal::Atom || !is_ready(*literal)) continue;
            int rank = literal->form == Literal::Constraint ? 0 : literal->form == Literal::Negation ? 3 : 1;
            if (rank == 1 && !known_[literal->result]) {
                if (literal->op == Operator::Autoinc || !feeds_join(literal->result, pending, false)) continue;
                rank = 2;
            }
            if (rank < best_rank) best = literal, best_rank = rank;
        }
        return best;
    }

    const Literal* cheapest_generator(const std::vector<Literal>& body, const Pending& pending) {
        const Literal *best = nullptr, *untried = nullptr;
        double best_cost = HUGE_VAL, untried_cost = HUGE_VAL;
        int atoms = 0;
        for (const Literal* literal : pending) {
            double cost = GENERATOR_COST;
            if (literal->form == Literal::Atom) {
                ++atoms;
                const double* seen = seen_fanout(*literal);
                cost = seen ? *seen : atom_cost(body, *literal);
                if (!seen && cost < untried_cost && is_worth_trying(body, *literal))
                    untried = literal, untried_cost = cost;
            } else if (literal->form < Literal::Range || !is_ready(*literal)) {
                continue;
            } else if (literal->form == Literal::Range && !known_[literal->result] &&
                       !feeds_join(literal->result, pending, true)) {
                cost = IDLE_RANGE_COST;
            }
            if (cost < best_cost) best = literal, best_cost = cost;
        }
        has_choice_ = atoms > 1;
        if (!untried || !seen_fanout(*best)) return best;
        const bool may_fail_sooner = plan_.mostly_fails && best_cost > PERMISSIVE && untried_cost < GENERATOR_COST;
        return best_cost > WASTEFUL || may_fail_sooner ? untried : best;
    }

    // The order of the earlier atoms makes no difference to what is bound.
    Hash decision(const Literal& atom) const { return mix(joined_, reinterpret_cast<std::intptr_t>(&atom)) | 1; }

    const double* seen_fanout(const Literal& atom) const {
        for (const auto& [made, rows] : plan_.seen_fanouts)
            if (made == decision(atom)) return &rows;
        return nullptr;
    }

    // It has a key, and an index on it would cost no more than has been wasted already.
    bool is_worth_trying(const std::vector<Literal>& body, const Literal& atom) {
        if (plan_.seen_fanouts.empty() || program_.relations[atom.relation].visible > 4 * plan_.patience) return false;
        known_parts(body, atom, known_, parts_);
        return has_variable(parts_);
    }

    bool has_variable(const std::vector<KeyPart>& parts) const {
        return std::any_of(parts.begin(), parts.end(),
                           [&](const KeyPart& part) { return !rule_.is_constant[part.source]; });
    }

    double atom_cost(const std::vector<Literal>& body, const Literal& atom) {
        Relation& relation = program_.relations[atom.relation];
        // Among equals prefer the smaller relation: it is in cache, and likelier to have no match.
        const double size_factor = 1 + 0.03 * std::log2(relation.visible + 1.0);
        if (relation.visible == 0) return 0;
        if (std::all_of(atom.operands.begin(), atom.operands.end(),
                        [&](Register r) { return r == WILDCARD || known_[r]; }))
            return 0.5 * size_factor;
        known_parts(body, atom, known_, parts_);
        const bool is_joined = has_variable(parts_);
        double rows = is_joined ? fanout(relation, key_of(parts_, true), records_) : HUGE_VAL;
        if (rows > SMALL_BUCKET) rows = fanout(relation, parts_, rule_, records_);
        return rows * size_factor * (is_joined ? 1 : 2);
    }

    const Key& key_of(const std::vector<KeyPart>& parts, bool only_columns) {
        key_.clear();
        for (const KeyPart& part : parts)
            if (!only_columns || part.path.is_column()) key_.push_back(part.path);
        return key_;
    }

    const KeyPart* part_at(const Path& path) const {
        for (const KeyPart& part : parts_)
            if (part.path == path) return &part;
        return nullptr;
    }

    // Any index on some of the known parts is correct. Each costs time and memory, so one is reused until the
    // plan has wasted as many visits on it as a better one would have rows.
    Index* choose_index(Relation& relation) {
        const auto& demanding = plan_.need_whole_keys;
        if (std::count(demanding.begin(), demanding.end(), &relation)) return relation.index_on(key_of(parts_, false));
        Index* best = nullptr;
        double best_rows = HUGE_VAL;
        for (auto& index : relation.indexes) {
            if (index->covered() == 0 || index->covered() < relation.visible / 2 || !relation.choice_domains.empty())
                continue;
            if (!std::all_of(index->key.begin(), index->key.end(), [&](const Path& path) { return part_at(path); }))
                continue;
            const double rows = fanout(relation, index->key, records_);
            if (rows < best_rows) best = index.get(), best_rows = rows;
        }
        if (best) return best;
        const bool columns_suffice = !key_of(parts_, true).empty() && fanout(relation, key_, records_) <= SMALL_BUCKET;
        return relation.index_on(key_of(parts_, columns_suffice));
    }

    void add_atom(const std::vector<Literal>& body, const Literal& atom) {
        Relation& relation = program_.relations[atom.relation];
        const bool is_negated = atom.form == Literal::Negation;
        const bool is_watched = is_negated || aggregate_depth_ > 0;
        known_parts(body, atom, known_, parts_);
        Watch* watch = is_watched ? watches_.on(atom.relation, key_of(parts_, false), aggregate_depth_ > 0) : nullptr;
        Index* index = nullptr;
        Registers inputs;
        Step::Action action = Step::Scan;
        if (all_known(atom.operands)) {
            action = Step::Member;
            inputs = atom.operands;
        } else if (!parts_.empty()) {
            action = Step::Probe;
            index = is_watched ? relation.index_on(watch->key) : choose_index(relation);
            for (const Path& path : index->key) inputs.push_back(part_at(path)->source);
        }
        Step& step =
            add_match(is_negated ? Step::Absent : action, inputs, action == Step::Member ? Registers() : atom.operands);
        step.relation = &relation;
        step.index = index;
        step.watch = watch;
        step.has_longer_key = index && index->key.size() < parts_.size();
        if (is_negated) return;
        if (has_choice_) step.decision = decision(atom);
        joined_ += mix(HASH_SEED, reinterpret_cast<std::intptr_t>(&atom));
        plan_.assumed_sizes.emplace_back(&relation, relation.visible);
        finish_atom(step, atom);
    }

    void finish_atom(Step& step, const Literal& atom) {
        Relation& relation = *(step.relation = &program_.relations[atom.relation]);
        if (aggregate_depth_ == 0) step.literal = static_cast<int>(&atom - rule_.body.data());
        if (plan_.start == FROM_HEAD && relation.stratum == program_.relations[rule_.head_relation].stratum) {
            add(Step::Older, {});
        } else if (relation.has_subsumption) {
            add(Step::Current, {});
        }
    }

    void add_literal(const std::vector<Literal>& body, const Literal& literal, const Pending& pending) {
        switch (literal.form) {
            case Literal::Atom:
            case Literal::Negation: return add_atom(body, literal);
            case Literal::Record:
                if (known_[literal.result]) {
                    Step& step = add_match(Step::Unpack, {literal.result}, literal.operands);
                    step.detail = literal.detail;
                    return;
                }
                // A watch needs the key of a record even if it does not exist yet.
                return add_computation(
                    aggregate_depth_ == 0 && feeds_join(literal.result, pending, true) ? Step::Find : Step::Pack,
                    literal);
            case Literal::Functor: return add_computation(Step::Apply, literal);
            case Literal::Range: return add_computation(Step::Range, literal);
            case Literal::Constraint:
                return add_computation(
                    literal.op == Operator::NotEqual && literal.kind != Kind::Float ? Step::Differ : Step::Test,
                    literal);
            case Literal::Aggregate: return add_aggregate(literal);
        }
    }

    void add_aggregate(const Literal& aggregate) {
        const std::vector<char> known_outside = known_;
        const std::size_t first = plan_.steps.size();
        add_computation(Step::Aggregate, aggregate);
        known_ = known_outside;
        ++aggregate_depth_;
        add_body(aggregate.body, FROM_NOTHING);
        --aggregate_depth_;
        Step& last = add(Step::Accumulate, {});
        last.op = aggregate.op, last.kind = aggregate.kind, last.detail = aggregate.detail;
        plan_.steps[first].span = static_cast<int>(plan_.steps.size() - first - 1);
        known_ = known_outside;
        known_[aggregate.result] = true;
    }

    void add_computation(Step::Action action, const Literal& literal) {
        Step& step = add(action, literal.operands);
        step.op = literal.op, step.kind = literal.kind, step.result = literal.result, step.detail = literal.detail;
        if (literal.result != WILDCARD) step.compares_result = std::exchange(known_[literal.result], true);
    }

    Step& add(Step::Action action, const Registers& inputs) {
        Step& step = plan_.steps.emplace_back(Step{action});
        step.input_count = static_cast<std::uint16_t>(inputs.size());
        plan_.pool.insert(plan_.pool.end(), inputs.begin(), inputs.end());
        return step;
    }

    Step& add_match(Step::Action action, const Registers& inputs, const Registers& columns) {
        Step& step = add(action, inputs);
        Registers checks;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (columns[column] == WILDCARD) continue;
            const bool is_check = std::exchange(known_[columns[column]], true);
            Registers& pairs = is_check ? checks : plan_.pool;
            pairs.push_back(static_cast<Register>(column));
            pairs.push_back(columns[column]);
            ++(is_check ? step.check_count : step.bind_count);
        }
        plan_.pool.insert(plan_.pool.end(), checks.begin(), checks.end());
        return step;
    }

    // Before each loop and before the head, cuts the enclosing loops whose variables are dead from there on.
    void add_cuts() {
        const std::vector<Step> steps = std::move(plan_.steps);
        const int count = static_cast<int>(steps.size());
        std::vector<int> last_use(known_.size(), -1), live_until(count, -1);
        for (int i = 0; i < count; ++i) {
            const Step& step = steps[i];
            for (int k = 0; k < step.input_count; ++k) last_use[step.inputs[k]] = i;
            for (int k = 0; k < step.check_count; ++k) last_use[step.checks()[2 * k + 1]] = i;
            if (step.compares_result) last_use[step.result] = i;
        }
        for (int i = 0; i < count; ++i) {
            const Step& step = steps[i];
            for (int k = 0; k < step.bind_count; ++k)
                live_until[i] = std::max(live_until[i], last_use[step.binds()[2 * k + 1]]);
            if (step.result != WILDCARD && !step.compares_result) live_until[i] = last_use[step.result];
            if (step.action == Step::Apply && step.op == Operator::Autoinc) return void(plan_.steps = steps);
        }
        const auto loops = [](const Step& step) {
            return step.action == Step::Scan || step.action == Step::Probe || step.action == Step::Range;
        };
        plan_.steps.clear();
        std::vector<int> moved_to(count, -1);
        for (int i = 0; i < count; ++i) {
            const Step& step = steps[i];
            if (loops(step) || step.action == Step::Derive || step.action == Step::Pack) {
                int outermost = -1;
                for (int k = i - 1; k >= 0 && (moved_to[k] < 0 || live_until[k] < i); --k)
                    if (moved_to[k] >= 0 && loops(steps[k])) outermost = moved_to[k];
                if (outermost >= 0) plan_.steps.emplace_back(Step{Step::Cut}).span = outermost;
            }
            moved_to[i] = static_cast<int>(plan_.steps.size());
            const int inner = step.action == Step::Aggregate ? step.span : 0;
            plan_.steps.insert(plan_.steps.end(), steps.begin() + i, steps.begin() + i + inner + 1);
            i += inner;
        }
    }

    Plan& plan_;
    Rule& rule_;
    Program& program_;
    const Records& records_;
    Watches& watches_;
    std::vector<char> known_;
    std::vector<KeyPart> parts_;
    Key key_;
    int aggregate_depth_ = 0;
    Hash joined_ = 0;
    bool has_choice_ = false;
};

}  // namespace

void build_plan(Plan& plan, Program& program, Watches& watches) { Planner(plan, program, watches).build(); }

}  // namespace ramekin
