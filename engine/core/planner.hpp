// Turns a rule into a sequence of steps, ordering its atoms by the fan-out measured on the rows so far.
#pragma once

#include "program.hpp"
#include "watches.hpp"

namespace ramekin {

struct Step {
    enum Action : std::uint8_t {
        Start,      // match the row that the plan is run on
        Scan,       // try every row
        Probe,      // try the rows of one index bucket
        Member,     // all columns are known
        Absent,     // a negation
        Current,    // the row just matched is not subsumed
        Older,      // the row just matched was derived before the one being explained
        Unpack,     // take a record apart
        Find,       // look a record up; one that does not exist is in no row
        Pack,       // intern a record
        Apply,      // a functor
        Differ,     // the commonest constraint
        Test,       // any other constraint
        Range,      // try every number of a range
        Aggregate,  // run the next `span` steps, which end in Accumulate
        Accumulate,
        Cut,  // nothing that was bound since step `span` is used again, so one match was enough
        Derive,
        Subsume,
        Succeed,
    };

    Action action;
    Operator op = Operator::Identity;
    Kind kind = Kind::Number;
    bool compares_result = false;  // `result` is bound already
    std::uint16_t input_count = 0, bind_count = 0, check_count = 0;
    Register result = WILDCARD, detail = WILDCARD;
    int span = 0;
    int literal = -1;  // for an atom of the rule's own body, its position there
    RowId row = NONE;  // the row now matched
    // Input registers, then (column, register) pairs to bind, then such pairs to check.
    const Register* inputs = nullptr;
    Relation* relation = nullptr;
    Index* index = nullptr;
    Watch* watch = nullptr;
    std::uint64_t lookups = 0, visits = 0;
    bool has_longer_key = false;  // its index leaves out some of what is known
    Hash decision = 0;            // if another atom could have come here: names this one and those before it

    const Register* binds() const { return inputs + input_count; }
    const Register* checks() const { return binds() + 2 * bind_count; }
};

// Where a plan starts, if not from a row of the atom at some position of the body.
constexpr int FROM_NOTHING = -1, FROM_HEAD = -2;

// A step is wasteful if it visits this many rows for each lookup, and for each match of the whole rule.
constexpr std::uint64_t WASTEFUL = 4;
// In a plan that mostly fails, a step that finds this many rows for each lookup only puts the failure off.
constexpr double PERMISSIVE = 0.75;

struct Plan {
    Plan(Rule& rule, int start) : rule(&rule), start(start) {}

    Rule* rule;
    int start;
    int fuel = 0;  // rows to visit before the next review
    std::vector<Step> steps;
    std::vector<Register> pool;
    std::vector<int> negations;  // the steps whose keys a new row rests on
    std::vector<std::pair<const Relation*, RowId>> assumed_sizes;

    // A sample shows the fan-out for a typical row, but the rows that start a plan are often not typical.
    // So a step that visits more than `patience` rows to little effect has the planner go by what it saw.
    std::uint64_t successes = 0, patience = 1024;
    bool mostly_fails = false;  // then the atom that stops most rows should come first
    std::vector<std::pair<Hash, double>> seen_fanouts;  // by decision
    std::vector<const Relation*> need_whole_keys;
};

void build_plan(Plan& plan, Program& program, Watches& watches);

// Plans again if relations have doubled or a step is wasteful. True if the steps are no longer the same.
bool review_plan(Plan& plan, Program& program, Watches& watches);

}  // namespace ramekin
