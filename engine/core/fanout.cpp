#include "fanout.hpp"

#include <cmath>

#include "decision_tree.hpp"

namespace ramekin {
namespace {

// Counts the pairs of sampled rows that share a key. About sqrt(n) rows give n pairs, enough to see buckets of two.
double measure(const Relation& relation, const Key& key, const Tests& filter, const Records& records) {
    const RowId size = relation.visible;
    const RowId draws = std::min<RowId>(size, 48 + 3 * static_cast<RowId>(std::sqrt(size)));
    std::vector<std::pair<Hash, RowId>> sample;
    Hash random = HASH_SEED;
    for (RowId draw = 0; draw < draws; ++draw) {
        const RowId id = draws == size ? draw : fold(random = mix(random, draw)) % size;
        Hash hash;
        if (passes(filter, relation.table[id], records) && hash_key(key, relation.table[id], records, hash))
            sample.emplace_back(hash, id);
    }
    const double scale = static_cast<double>(size) / draws;
    if (sample.empty()) return draws == size ? 0 : key.empty() ? scale / 2 : 1;
    if (key.empty()) return sample.size() * scale;
    std::sort(sample.begin(), sample.end());
    sample.erase(std::unique(sample.begin(), sample.end()), sample.end());
    double pairs = 0;
    for (std::size_t i = 1, run = 0; i < sample.size(); ++i) {
        run = sample[i].first == sample[i - 1].first ? run + 1 : 0;
        pairs += run;
    }
    return 1 + 2 * pairs / sample.size() * scale;
}

template <class Measure>
double remembered(Relation& relation, Hash question, Measure measure) {
    if (relation.visible == 0) return 0;
    Estimate& estimate = relation.estimates[question];
    if (relation.visible / 2 >= estimate.measured_at || relation.visible < estimate.measured_at / 2)
        estimate = {relation.visible, measure()};
    return estimate.rows;
}

}  // namespace

double fanout(Relation& relation, const Key& key, const Records& records) {
    if (key.empty()) return relation.visible;
    Hash question = HASH_SEED;
    for (const Path& path : key) question = mix(question, path.bits());
    return remembered(relation, question, [&] { return measure(relation, key, {}, records); });
}

double fanout(Relation& relation, const std::vector<KeyPart>& parts, const Rule& rule, const Records& records) {
    if (parts.empty()) return relation.visible;
    Hash question = HASH_SEED;
    for (const KeyPart& part : parts) {
        question = mix(question, part.path.bits());
        if (rule.is_constant[part.source]) question = mix(~question, rule.registers[part.source]);
    }
    return remembered(relation, question, [&] {
        Key key;
        Tests filter;
        for (const KeyPart& part : parts) {
            if (rule.is_constant[part.source]) {
                filter.emplace_back(part.path, rule.registers[part.source]);
            } else {
                key.push_back(part.path);
            }
        }
        return measure(relation, key, filter, records);
    });
}

}  // namespace ramekin
