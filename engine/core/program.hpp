// A checked program in flat form: every term is a register, and every record pattern is a literal.
#pragma once

#include "functors.hpp"
#include "relation.hpp"

namespace ramekin {

using Register = std::int32_t;
constexpr Register WILDCARD = -1;

struct Literal {
    // In the order of Form in lower.py.
    enum Form : std::uint8_t { Atom, Negation, Record, Functor, Constraint, Range, Aggregate };

    Form form = Atom;
    Operator op = Operator::Identity;
    Kind kind = Kind::Number;
    int relation = -1;
    Register result = WILDCARD;      // the record, or the value that is computed
    Register detail = WILDCARD;      // a record's tag, or the term that is aggregated
    std::vector<Register> operands;  // of an aggregate: the variables that it shares with its rule
    std::vector<Literal> body;
};

struct Rule {
    std::uint32_t id = 0;
    int head_relation = 0;
    // A subsumption has no head: it removes the row that its first atom matches.
    bool is_subsumption = false;
    bool is_recursive = false;
    std::vector<Register> head;
    std::vector<Literal> body;
    std::vector<Value> registers;  // constants are loaded once and never overwritten
    std::vector<char> is_constant;
    std::uint64_t rows = 0, runs = 0;
    double seconds = 0;
};

struct Program {
    // `words` is written by encode.py; `names` holds the operator, type and branch names that it refers to.
    Program(const Value* words, std::size_t count, const std::vector<std::string>& symbols,
            const std::vector<std::string>& names);

    Values values;
    std::vector<Relation> relations;
    std::vector<Rule> rules;
};

// A register that the planner can key on, and where its value sits in a row of the atom.
struct KeyPart {
    Path path;
    Register source;
};

// The places of `atom` that hold a known register or a known tag, looking through the record patterns in `body`.
void known_parts(const std::vector<Literal>& body, const Literal& atom, const std::vector<char>& known,
                 std::vector<KeyPart>& parts);

}  // namespace ramekin
