#include "dispatch.hpp"

#include <map>

namespace ramekin {

Dispatch::Dispatch(const std::vector<Plan*>& plans, const Program&) {
    std::vector<Candidate> candidates;
    std::vector<KeyPart> parts;
    for (Plan* plan : plans) {
        const Rule& rule = *plan->rule;
        known_parts(rule.body, rule.body[plan->start], rule.is_constant, parts);
        Candidate& candidate = candidates.emplace_back(Candidate{plan, {}});
        for (const KeyPart& part : parts) candidate.tests.emplace_back(part.path, rule.registers[part.source]);
    }
    build(std::move(candidates));
}

void Dispatch::build(std::vector<Candidate> candidates) {
    while (true) {
        // Switch on the place that most candidates test; the others go on to the next switch.
        std::map<Value, std::size_t> votes;
        std::size_t most = 0;
        Path path;
        for (const Candidate& candidate : candidates)
            for (const auto& test : candidate.tests)
                if (++votes[test.first.bits()] > most) ++most, path = test.first;
        if (most == 0) break;
        std::map<Value, std::vector<Candidate>> cases;
        std::vector<Candidate> others;
        for (Candidate& candidate : candidates) {
            auto& tests = candidate.tests;
            const auto test = std::find_if(tests.begin(), tests.end(), [&](auto& t) { return t.first == path; });
            auto& group = test == tests.end() ? others : cases[test->second];
            if (test != tests.end()) tests.erase(test);
            group.push_back(std::move(candidate));
        }
        Switch& choice = switches_.emplace_back();
        choice.path = path;
        for (auto& [value, group] : cases) {
            choice.ids.claim(mix(HASH_SEED, value), [](std::uint32_t) { return false; }) =
                static_cast<std::uint32_t>(choice.values.size());
            choice.values.push_back(value);
            choice.cases.push_back(Dispatch());
            choice.cases.back().build(std::move(group));
        }
        candidates = std::move(others);
    }
    for (const Candidate& candidate : candidates) plans_.push_back(candidate.plan);
}

}  // namespace ramekin
