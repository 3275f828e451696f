#include "solver.hpp"

#include <unordered_set>

namespace ramekin {
namespace {

constexpr Value RUN_OUT = Value{1} << 48;

template <class Visit>
void each_literal(const std::vector<Literal>& body, Visit visit) {
    for (const Literal& literal : body) {
        visit(literal);
        each_literal(literal.body, visit);
    }
}

}  // namespace

Solver::Solver(std::unique_ptr<Program> program, Options options)
    : program_(std::move(program)),
      join_(*program_, options.row_budget, options.is_timed, std::move(options.poll)),
      own_sources_(program_->relations.size()),
      subsumers_(program_->relations.size()),
      head_plans_(program_->rules.size()) {
    int count = 0;
    for (const Relation& relation : program_->relations) count = std::max(count, relation.stratum + 1);
    strata_ = std::vector<Stratum>(count);
    for (const Relation& relation : program_->relations) {
        Stratum& stratum = strata_[relation.stratum];
        stratum.relations.push_back(id_of(relation));
        stratum.depends_on_order |=
            relation.has_subsumption || !relation.choice_domains.empty() || relation.size_limit != NONE;
    }
    for (Rule& rule : program_->rules) strata_[program_->relations[rule.head_relation].stratum].rules.push_back(&rule);
    for (Stratum& stratum : strata_) {
        if (options.shuffle) {
            Hash& random = *options.shuffle;
            for (std::size_t i = stratum.rules.size(); i > 1; --i)
                std::swap(stratum.rules[i - 1], stratum.rules[fold(random = mix(random + HASH_SEED, i)) % i]);
        }
        link(stratum);
    }
}

void Solver::link(Stratum& stratum) {
    std::unordered_set<int> linked(stratum.relations.begin(), stratum.relations.end());
    for (int relation : stratum.relations) own_sources_[relation] = &stratum.dispatch.source(*program_, relation);
    for (Rule* rule : stratum.rules) {
        stratum.is_recursive |= rule->is_recursive;
        each_literal(rule->body, [&](const Literal& literal) {
            stratum.depends_on_order |= literal.op == Operator::Autoinc;
            if (literal.relation >= 0 && linked.insert(literal.relation).second)
                stratum.inputs.push_back({literal.relation, {}, &stratum.dispatch.source(*program_, literal.relation)});
        });
        for (std::size_t i = 0; i < rule->body.size(); ++i) {
            if (rule->body[i].form != Literal::Atom) continue;
            const int relation = rule->body[i].relation;
            auto& plans =
                rule->is_subsumption ? subsumers_[relation] : stratum.dispatch.source(*program_, relation).plans;
            // A stratum with subsumption never resumes, so earlier strata never start its plans.
            if (!rule->is_subsumption ||
                program_->relations[relation].stratum == program_->relations[rule->head_relation].stratum)
                plans.push_back(&plans_.emplace_back(*rule, static_cast<int>(i)));
        }
    }
}

bool Solver::add(int relation_id, const Value* row) {
    Relation& relation = program_->relations[relation_id];
    if (join_.insert(relation, row, Table::GIVEN)) return true;
    // A derived row that is now also given has to survive a recomputation.
    const RowId id = relation.table.find(row);
    if (relation.table.rule(id) != Table::GIVEN) {
        --program_->rules[relation.table.rule(id)].rows;
        --join_.derived_rows;
        relation.table.set_rule(id, Table::GIVEN);
    }
    return false;
}

std::uint64_t Solver::feed(int source, int target) {
    const Relation& from = program_->relations[source];
    Cursor& cursor = fed_[{source, target}];
    if (cursor.generation != from.generation) cursor = {0, from.generation};
    std::uint64_t added = 0;
    for (; cursor.rows < from.table.size(); ++cursor.rows)
        if (!from.table.is_subsumed(cursor.rows)) added += add(target, from.table[cursor.rows]);
    return added;
}

void Solver::add_tally(Tally tally) {
    Stratum& stratum = strata_[program_->relations.at(tally.source).stratum];
    const auto is_target = [&](const Input& input) { return input.relation == tally.target; };
    if (std::none_of(stratum.inputs.begin(), stratum.inputs.end(), is_target))
        throw std::invalid_argument("the rules that read a tally must be recursive with its source");
    stratum.tallies.push_back(std::move(tally));
}

void Solver::run_clock_out_in(double seconds) {
    using namespace std::chrono;
    deadline_ = steady_clock::now() + duration_cast<steady_clock::duration>(duration<double>(std::min(seconds, 1e9)));
}

void Solver::run(const std::vector<int>& targets) {
    std::vector<char> is_needed(strata_.size());
    for (int target : targets) is_needed[program_->relations.at(target).stratum] = true;
    for (std::size_t i = strata_.size(); i-- > 0;)
        if (is_needed[i])
            for (const Input& input : strata_[i].inputs) is_needed[program_->relations[input.relation].stratum] = true;
    try {
        for (std::size_t i = 0; i < strata_.size(); ++i)
            if (is_needed[i]) update(strata_[i]);
    } catch (const Exhausted& exhausted) {
        report(exhausted);
    }
}

// The rule that took the last row of the budget may be innocent, so blame the recursive one that took most.
void Solver::report(const Exhausted& exhausted) const {
    const Rule* blamed = join_.current_rule();
    if (!blamed || !*exhausted.what()) {
        const auto weight = [](const Rule& rule) { return rule.rows * (rule.is_recursive ? 4 : 1); };
        for (const Rule& rule : program_->rules)
            if (!blamed || weight(rule) > weight(*blamed)) blamed = &rule;
    }
    throw Runaway{blamed->id, blamed->rows, exhausted.what()};
}

void Solver::update(Stratum& stratum) {
    auto& relations = program_->relations;
    bool starts_over = !stratum.is_computed, has_grown = false;
    for (int id : stratum.relations) has_grown |= relations[id].visible < relations[id].table.size();
    Watches::Conflict conflict = Watches::None;
    for (const Input& input : stratum.inputs) {
        const Relation& relation = relations[input.relation];
        starts_over |= input.seen.generation != relation.generation;
        if (starts_over || input.seen.rows == relation.table.size()) continue;
        has_grown = true;
        conflict = std::max(conflict, stratum.watches.conflict(input.relation, relation.table, input.seen.rows,
                                                               program_->values.records));
    }
    if (!starts_over && !has_grown) return;
    starts_over |= stratum.depends_on_order || conflict == Watches::Aggregate ||
                   (conflict == Watches::Negation && stratum.is_recursive);

    // If this update is interrupted, the next one starts over.
    stratum.is_computed = false;
    join_.reset();
    if (starts_over) {
        recompute(stratum);
    } else {
        ++(conflict == Watches::None ? counts_.resumed : counts_.revalidated);
        if (conflict == Watches::Negation) revalidate(stratum);
        for (Input& input : stratum.inputs)
            for (RowId row = input.seen.rows; row < relations[input.relation].visible; ++row)
                stratum.dispatch.announce(*input.source, row, program_->values.records);
        for (Input& input : stratum.inputs)
            for (RowId row = input.seen.rows; row < relations[input.relation].visible; ++row)
                wake(*input.source, row, stratum);
        drain(stratum);
    }
    while (count_wave(stratum)) work_off(stratum);
    for (Input& input : stratum.inputs)
        input.seen = {relations[input.relation].table.size(), relations[input.relation].generation};
    stratum.is_computed = true;
}

// Only the first tally that has new rows is counted, so a later one sees all that the earlier ones lead to.
bool Solver::count_wave(Stratum& stratum) {
    for (Tally& tally : stratum.tallies) {
        if (tally.is_current(*program_)) continue;
        const bool is_late = std::chrono::steady_clock::now() >= deadline_;
        tally.count(*program_, is_late ? RUN_OUT : static_cast<Value>(join_.derived_rows));
        Relation& counted = program_->relations[tally.target];
        Dispatch::Source& source = stratum.dispatch.source(*program_, tally.target);
        while (counted.visible < counted.table.size()) {
            stratum.dispatch.announce(source, counted.visible++, program_->values.records);
            wake(source, counted.visible - 1, stratum);
        }
        return true;
    }
    return false;
}

void Solver::recompute(Stratum& stratum) {
    const bool is_again = std::exchange(stratum.was_started, true);
    ++(is_again ? counts_.recomputed : counts_.computed);
    std::vector<Table> old_tables;
    for (std::size_t i = 0; is_again && i < stratum.relations.size(); ++i) {
        Relation& relation = program_->relations[stratum.relations[i]];
        Table given(relation.table.arity());
        for (RowId id = 0; id < relation.table.size(); ++id)
            if (relation.table.rule(id) == Table::GIVEN) given.copy_row(relation.table, id);
        old_tables.push_back(relation.replace(std::move(given)));
        ++relation.generation;
    }
    stratum.watches.forget();
    stratum.dispatch.reset();
    for (Rule* rule : stratum.rules) join_.derived_rows -= std::exchange(rule->rows, 0);
    std::vector<Value> fact;
    for (Rule* rule : stratum.rules) {
        if (rule->body.empty()) {
            fact.clear();
            for (Register source : rule->head) fact.push_back(rule->registers[source]);
            join_.insert(program_->relations[rule->head_relation], fact.data(), rule->id);
        } else if (!rule->is_recursive) {
            Plan plan(*rule, FROM_NOTHING);
            join_.run(plan, NONE, stratum.watches);
            join_.flush();
        }
    }
    drain(stratum);
    for (std::size_t i = 0; i < old_tables.size(); ++i)
        restore_order(program_->relations[stratum.relations[i]], old_tables[i]);
}

// If every old row came back, puts them first again, so that later strata can resume.
void Solver::restore_order(Relation& relation, const Table& old) {
    const Table& now = relation.table;
    if (relation.has_subsumption || now.size() < old.size()) return;
    for (RowId id = old.size(); id-- > 0;)
        if (now.find(old[id]) == NONE) return;
    Table ordered(now.arity());
    for (RowId id = 0; id < old.size(); ++id) ordered.copy_row(now, now.find(old[id]));
    for (RowId id = 0; id < now.size(); ++id) ordered.copy_row(now, id);
    relation.replace(std::move(ordered));
    relation.visible = relation.table.size();
    --relation.generation;
}

// Keeps the rows of a non-recursive stratum that some rule still derives.
void Solver::revalidate(Stratum& stratum) {
    Relation& relation = program_->relations[stratum.relations[0]];
    Table& table = relation.table;
    std::vector<RowId> kept;
    for (RowId id = 0; id < table.size(); ++id) {
        if (table.rule(id) == Table::GIVEN) {
            kept.push_back(id);
            continue;
        }
        Rule* const before = &program_->rules[table.rule(id)];
        const auto derives = [&](Rule* rule) { return join_.run(head_plan(*rule), id, stratum.watches); };
        Rule* after = derives(before) ? before : nullptr;
        for (std::size_t i = 0; !after && i < stratum.rules.size(); ++i)
            if (stratum.rules[i] != before && derives(stratum.rules[i])) after = stratum.rules[i];
        --before->rows;
        if (after) {
            ++after->rows;
            table.set_rule(id, after->id);
            kept.push_back(id);
        } else {
            --join_.derived_rows;
        }
    }
    if (kept.size() == table.size()) return;
    Table survivors(table.arity());
    for (RowId id : kept) survivors.copy_row(table, id);
    relation.replace(std::move(survivors));
    ++relation.generation;
}

void Solver::wake(Dispatch::Source& source, RowId row, Stratum& stratum) {
    // Guards change the order in which plans run.
    stratum.dispatch.wake(source, row, *program_, !stratum.depends_on_order,
                          [&](Plan& plan) { join_.run(plan, row, stratum.watches); });
}

// All the waiting rows compete before any of them is used.
void Solver::subsume(Relation& relation, Stratum& stratum) {
    for (RowId row = std::exchange(relation.visible, relation.table.size()); row < relation.visible; ++row)
        for (Plan* plan : subsumers_[id_of(relation)]) join_.run(*plan, row, stratum.watches);
}

void Solver::drain(Stratum& stratum) {
    auto& worklist = join_.worklist;
    for (int id : stratum.relations) {
        Relation& relation = program_->relations[id];
        if (relation.visible < relation.table.size() && !std::exchange(relation.is_queued, true))
            worklist.push_back(&relation);
    }
    work_off(stratum);
}

void Solver::work_off(Stratum& stratum) {
    auto& worklist = join_.worklist;
    bool is_full = false;
    while (true) {
        if (worklist.empty() || stratum.depends_on_order) join_.flush();
        if (worklist.empty()) break;
        Relation& relation = *worklist.front();
        worklist.pop_front();
        relation.is_queued = false;
        Dispatch::Source& source = *own_sources_[id_of(relation)];
        const RowId first = relation.visible, end = relation.table.size();
        is_full |= end >= relation.size_limit;
        if (!subsumers_[id_of(relation)].empty()) subsume(relation, stratum);
        for (RowId row = first; row < end && !is_full && !source.plans.empty(); ++row) {
            relation.visible = std::max(relation.visible, row + 1);
            stratum.dispatch.announce(source, row, program_->values.records);
            wake(source, row, stratum);
        }
        relation.visible = end;
    }
}

Plan& Solver::head_plan(Rule& rule) {
    Plan*& plan = head_plans_[rule.id];
    if (!plan) plan = &plans_.emplace_back(rule, FROM_HEAD);
    return *plan;
}

Derivation Solver::explain(int relation_id, RowId row) {
    Relation& relation = program_->relations.at(relation_id);
    if (row >= relation.table.size()) throw std::out_of_range("no such row");
    Derivation derivation;
    derivation.rule = relation.table.rule(row);
    if (derivation.rule == Table::GIVEN) return derivation;
    Rule& rule = program_->rules[derivation.rule];
    Plan& plan = head_plan(rule);
    // Only autoinc can make this fail: its value cannot be computed a second time.
    if (!join_.run(plan, row, strata_[relation.stratum].watches)) return derivation;
    for (std::size_t position = 0; position < rule.body.size(); ++position) {
        const Literal& literal = rule.body[position];
        if (literal.form == Literal::Negation) {
            auto& absence = derivation.absences.emplace_back(Derivation::Absence{literal.relation, {}});
            for (Register source : literal.operands)
                absence.row.push_back(source == WILDCARD ? std::nullopt : std::optional(rule.registers[source]));
        }
        for (const Step& step : plan.steps)
            if (step.literal == static_cast<int>(position))
                derivation.premises.emplace_back(literal.relation, step.row);
    }
    return derivation;
}

std::vector<RowId> Solver::rows(int relation_id, bool sorted) const {
    const Relation& relation = program_->relations.at(relation_id);
    std::vector<RowId> ids;
    for (RowId id = 0; id < relation.table.size(); ++id)
        if (!relation.table.is_subsumed(id)) ids.push_back(id);
    if (!sorted) return ids;
    std::sort(ids.begin(), ids.end(), [&](RowId a, RowId b) {
        for (std::size_t i = 0; i < relation.types.size(); ++i)
            if (const int order =
                    program_->values.compare(relation.types[i], relation.table[a][i], relation.table[b][i]))
                return order < 0;
        return false;
    });
    return ids;
}

}  // namespace ramekin
