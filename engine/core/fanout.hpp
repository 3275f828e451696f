// Measures, on a sample, how many rows a lookup can be expected to return.
#pragma once

#include "program.hpp"

namespace ramekin {

// The size of the bucket that a typical row lies in, so that a few huge buckets count heavily.
double fanout(Relation& relation, const Key& key, const Records& records);

// The same, among the rows that agree with those parts that are constants of the rule.
double fanout(Relation& relation, const std::vector<KeyPart>& parts, const Rule& rule, const Records& records);

}  // namespace ramekin
