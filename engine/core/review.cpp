// Judges a plan by what its steps have met, and replaces it when another would do better.
#include "planner.hpp"

namespace ramekin {
namespace {

bool is_outgrown(const Plan& plan) {
    for (const auto& [relation, size] : plan.assumed_sizes)
        if (relation->visible / 2 > size || relation->visible < size / 8) return true;
    return false;
}

bool is_wasteful(const Step& step, const Plan& plan) {
    return step.visits > std::max(plan.patience, WASTEFUL * std::max(step.lookups, plan.successes));
}

bool delays_failure(const Step& step, const Plan& plan) {
    return step.decision && step.lookups > std::max(plan.patience, WASTEFUL * plan.successes) &&
           step.visits > PERMISSIVE * step.lookups;
}

void remember_fanouts(Plan& plan) {
    auto& seen = plan.seen_fanouts;
    for (Step& step : plan.steps) {
        if (!step.decision || step.lookups == 0) continue;
        auto entry = std::find_if(seen.begin(), seen.end(), [&](const auto& e) { return e.first == step.decision; });
        if (entry == seen.end()) entry = seen.emplace(entry, step.decision, 0);
        entry->second = static_cast<double>(step.visits) / step.lookups;
    }
}

}  // namespace

bool review_plan(Plan& plan, Program& program, Watches& watches) {
    bool wastes = false, has_new_key = false;
    for (Step& step : plan.steps) {
        if (delays_failure(step, plan)) wastes = plan.mostly_fails = true;
        if (!is_wasteful(step, plan)) continue;
        wastes |= step.decision != 0;
        if (!step.has_longer_key || step.visits < step.relation->visible) continue;
        plan.need_whole_keys.push_back(step.relation);
        has_new_key = true;
    }
    if (!wastes && !has_new_key && !is_outgrown(plan)) return false;
    if (wastes) plan.patience += plan.patience / 2;
    if (wastes || !plan.seen_fanouts.empty()) remember_fanouts(plan);
    Plan next(*plan.rule, plan.start);
    next.fuel = plan.fuel, next.patience = plan.patience, next.seen_fanouts = plan.seen_fanouts;
    next.need_whole_keys = plan.need_whole_keys, next.mostly_fails = plan.mostly_fails;
    build_plan(next, program, watches);
    const auto is_alike = [](const Step& a, const Step& b) {
        return a.action == b.action && a.literal == b.literal && a.relation == b.relation && a.index == b.index;
    };
    if (std::equal(plan.steps.begin(), plan.steps.end(), next.steps.begin(), next.steps.end(), is_alike)) {
        plan.assumed_sizes = next.assumed_sizes;
        return false;
    }
    plan = std::move(next);
    return true;
}

}  // namespace ramekin
