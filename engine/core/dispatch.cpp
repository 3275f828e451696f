#include "dispatch.hpp"

namespace ramekin {
namespace {

// A guard pays while it sees no more than this many rows for each one that it might keep from its plan.
constexpr std::uint64_t GUARD_ROWS_PER_VISIT = 3;
// A guard with constants sees only some rows of its relation, which may therefore be larger.
constexpr std::uint64_t SIFTED_ROWS_PER_VISIT = 12;

Tests tests_of(const Rule& rule, const Literal& atom) {
    std::vector<KeyPart> parts;
    known_parts(rule.body, atom, rule.is_constant, parts);
    Tests tests;
    for (const KeyPart& part : parts) tests.emplace_back(part.path, rule.registers[part.source]);
    return tests;
}

// Marks the variables of an atom, and of the record patterns in it.
void mark_variables(const Rule& rule, const std::vector<Register>& operands, std::vector<char>& marks) {
    for (Register operand : operands) {
        if (operand == WILDCARD || rule.is_constant[operand] || std::exchange(marks[operand], true)) continue;
        for (const Literal& record : rule.body)
            if (record.form == Literal::Record && record.result == operand)
                mark_variables(rule, record.operands, marks);
    }
}

}  // namespace

// An atom that might guard a plan.
struct Dispatch::Candidate {
    int relation = -1;
    Tests tests;
    Key in_start, in_guard;  // where the variables that it shares with the starting atom are

    Candidate() = default;
    Candidate(const Rule& rule, const Literal& start, const Literal& guard) : relation(guard.relation) {
        std::vector<char> shared(rule.registers.size()), other(shared);
        mark_variables(rule, start.operands, shared);
        mark_variables(rule, guard.operands, other);
        for (std::size_t i = 0; i < shared.size(); ++i) shared[i] &= other[i];
        std::vector<KeyPart> ours, theirs;
        known_parts(rule.body, start, shared, ours);
        known_parts(rule.body, guard, shared, theirs);
        for (const KeyPart& part : ours) {
            const auto twin =
                std::find_if(theirs.begin(), theirs.end(), [&](const KeyPart& p) { return p.source == part.source; });
            if (!shared[part.source] || twin == theirs.end()) continue;
            in_start.push_back(part.path);
            in_guard.push_back(twin->path);
        }
        tests = tests_of(rule, guard);
    }

    // How many of the hashes have a partner.
    int hits(std::vector<Hash> unmatched, const Relation& rows, const Records& records) const {
        const std::size_t asked = unmatched.size();
        for (RowId id = 0; id < rows.visible && unmatched.size() > asked / 4; ++id) {
            Hash hash;
            if (passes(tests, rows.table[id], records) && hash_key(in_guard, rows.table[id], records, hash))
                unmatched.erase(std::remove(unmatched.begin(), unmatched.end(), hash), unmatched.end());
        }
        return static_cast<int>(asked - unmatched.size());
    }
};

Dispatch::Source& Dispatch::source(const Program& program, int relation) {
    Source& source = sources_[relation];
    source.relation = &program.relations[relation];
    return source;
}

void Dispatch::reset() {
    for (auto& [relation, source] : sources_) source.audiences = {}, source.guards = {};
    guards_.clear();
}

void Dispatch::sort_plans(Source& source) {
    for (Plan* plan : source.plans)
        source.audiences.leaf_for(tests_of(*plan->rule, plan->rule->body[plan->start])).awake.push_back(plan);
}

void Dispatch::review(Audience& audience, const Table& table, Program& program) {
    if (audience.visits == audience.next_review) {
        audience.next_review *= 3;
        // For one plan alone, a lookup in a waiting list costs as much as the join that it would save.
        if (audience.awake.size() < 2 && audience.lists.empty()) return;
        // The best guard for the first rows may be a poor one later.
        for (Guard* guard : std::vector(audience.guards)) {
            const auto hits = static_cast<int>(SAMPLE * guard->wakes / (audience.visits - guard->first_visit + 1));
            if (!guard->plan || hits < 2) continue;
            if (try_to_guard(*guard->plan, std::min(hits, SAMPLE) / 2, audience, table, program)) guard->plan = nullptr;
        }
        audience.reviewed = 0;
    }
    const std::vector<Plan*> plans(audience.awake.begin() + audience.reviewed, audience.awake.end());
    audience.awake.resize(audience.reviewed);
    for (Plan* plan : plans)
        if (!try_to_guard(*plan, SAMPLE / 2, audience, table, program)) audience.awake.push_back(plan);
    audience.reviewed = audience.awake.size();
}

// Picks the atom that would have stopped most of the recent rows, unless it lets more than `most_hits` through.
bool Dispatch::try_to_guard(Plan& plan, int most_hits, Audience& audience, const Table& table, Program& program) {
    const Rule& rule = *plan.rule;
    const Records& records = program.values.records;
    Candidate best;
    std::pair<int, RowId> best_score{most_hits, NONE};
    for (const Literal& atom : rule.body) {
        if (atom.form != Literal::Atom || &atom == &rule.body[plan.start]) continue;
        const Relation& relation = program.relations[atom.relation];
        if (relation.visible > SIFTED_ROWS_PER_VISIT * audience.visits) continue;
        Candidate candidate(rule, rule.body[plan.start], atom);
        if (candidate.tests.empty() && relation.visible > GUARD_ROWS_PER_VISIT * audience.visits) continue;
        // An atom that shares nothing stops every row for as long as it has no match itself.
        std::vector<Hash> recent(SAMPLE);
        for (int i = 0; i < SAMPLE; ++i) hash_key(candidate.in_start, table[audience.recent[i]], records, recent[i]);
        const RowId size = candidate.in_start.empty() ? NONE - 1 : relation.visible;
        const std::pair score{candidate.hits(std::move(recent), relation, records), size};
        if (score < best_score) best = std::move(candidate), best_score = score;
    }
    if (best.relation < 0) return false;

    auto list =
        std::find_if(audience.lists.begin(), audience.lists.end(), [&](auto& l) { return l->key == best.in_start; });
    if (list == audience.lists.end()) {
        list = audience.lists.insert(list, std::make_unique<WaitingList>());
        (*list)->key = best.in_start;
    }
    Guard& guard = guards_.emplace_back(Guard{&plan, &audience, list->get(), best.in_guard, audience.visits});
    audience.guards.push_back(&guard);
    Source& guarding = source(program, best.relation);
    for (RowId id = 0; id < guarding.relation->visible; ++id)
        if (passes(best.tests, guarding.relation->table[id], records))
            sign_up(guard, guarding.relation->table[id], records);
    guarding.guards.leaf_for(best.tests).push_back(&guard);
    return true;
}

// False if the guard is dropped: it was replaced, costs more than it saves, or now lets every row through.
bool Dispatch::sign_up(Guard& guard, const Value* row, const Records& records) {
    if (guard.plan && (guard.key.empty() || ++guard.rows > (GUARD_ROWS_PER_VISIT + 1) * guard.audience->visits))
        guard.audience->awake.push_back(std::exchange(guard.plan, nullptr));
    if (!guard.plan) return false;
    Hash hash;
    if (!hash_key(guard.key, row, records, hash)) return true;
    WaitingList& list = *guard.list;
    std::uint32_t& head = list.heads.claim(hash, [](std::uint32_t) { return true; });
    for (std::uint32_t i = head; i != NONE; i = list.entries[i].next)
        if (list.entries[i].guard == &guard) return true;
    *list.entries.extend(1) = {&guard, head};
    head = static_cast<std::uint32_t>(list.entries.size() - 1);
    return true;
}

}  // namespace ramekin
