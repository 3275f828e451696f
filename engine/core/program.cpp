#include "program.hpp"

namespace ramekin {
namespace {

class Reader {
public:
    Reader(const Value* words, std::size_t count, const std::vector<std::string>& names)
        : next_(words), end_(words + count), names_(names) {}

    Value word() {
        if (next_ == end_) throw std::invalid_argument("the compiled program is truncated");
        return *next_++;
    }
    int number() { return static_cast<int>(word()); }
    const std::string& name() { return names_.at(word()); }
    std::vector<int> numbers() {
        std::vector<int> items(word());
        for (int& item : items) item = number();
        return items;
    }

    Type type() {
        Type type{static_cast<Kind>(word()), name(), {}};
        for (Value left = word(); left > 0; --left) type.branches.push_back({name(), word(), numbers()});
        return type;
    }

    Relation relation() {
        Relation relation(numbers());
        relation.stratum = number();
        relation.size_limit = static_cast<RowId>(word());
        for (Value left = word(); left > 0; --left) {
            Key key;
            for (int column : numbers()) key.push_back(Path::of_column(column));
            // Kept apart from the join indexes, because it also covers rows that are not yet visible.
            key.push_back(key[0]);
            relation.choice_domains.push_back(relation.index_on(key));
        }
        return relation;
    }

    std::vector<Literal> body() {
        std::vector<Literal> literals(word());
        for (Literal& literal : literals) {
            literal.form = static_cast<Literal::Form>(word());
            if (literal.form <= Literal::Negation) {
                literal.relation = number();
            } else if (literal.form == Literal::Record) {
                word();
            } else {
                literal.op = operator_named(name());
            }
            literal.kind = static_cast<Kind>(word());
            literal.result = number();
            literal.detail = number();
            literal.operands = numbers();
            if (literal.form == Literal::Aggregate) literal.body = body();
        }
        return literals;
    }

    Rule rule() {
        Rule rule;
        rule.head_relation = number();
        rule.is_subsumption = word();
        rule.registers.resize(word());
        rule.is_constant.resize(rule.registers.size());
        for (Value left = word(); left > 0; --left) {
            const Value target = word();
            rule.is_constant.at(target) = true;
            rule.registers[target] = word();
        }
        rule.head = numbers();
        rule.body = body();
        return rule;
    }

private:
    const Value *next_, *end_;
    const std::vector<std::string>& names_;
};

// Interns the records that have only constant fields. Inner records come before outer ones.
void fold_constant_records(Rule& rule, Records& records) {
    std::vector<Value> fields;
    const auto folds = [&](const Literal& literal) {
        if (literal.form != Literal::Record || rule.is_constant[literal.result]) return false;
        fields.clear();
        for (Register field : literal.operands) {
            if (field == WILDCARD || !rule.is_constant[field]) return false;
            fields.push_back(rule.registers[field]);
        }
        rule.registers[literal.result] = records.intern(rule.registers[literal.detail], fields.data());
        rule.is_constant[literal.result] = true;
        return true;
    };
    rule.body.erase(std::remove_if(rule.body.begin(), rule.body.end(), folds), rule.body.end());
}

void add_known_parts(const std::vector<Literal>& body, Path path, Register source, const std::vector<char>& known,
                     std::vector<KeyPart>& parts) {
    if (source == WILDCARD) return;
    if (known[source]) return parts.push_back({path, source});
    for (const Literal& record : body) {
        if (record.form != Literal::Record || record.result != source) continue;
        parts.push_back({path.tag(), record.detail});
        if (path.depth == Path::MAX_DEPTH) return;
        for (std::size_t i = 0; i < record.operands.size() && i <= UINT8_MAX; ++i)
            add_known_parts(body, path.field(i), record.operands[i], known, parts);
        return;
    }
}

}  // namespace

Program::Program(const Value* words, std::size_t count, const std::vector<std::string>& symbols,
                 const std::vector<std::string>& names) {
    for (const std::string& symbol : symbols) values.symbols.intern(symbol);
    Reader reader(words, count, names);
    for (Value left = reader.word(); left > 0; --left) values.types.push_back(reader.type());
    for (Value left = reader.word(); left > 0; --left) relations.push_back(reader.relation());
    rules.resize(reader.word());
    for (std::uint32_t id = 0; id < rules.size(); ++id) {
        Rule& rule = rules[id] = reader.rule();
        rule.id = id;
        fold_constant_records(rule, values.records);
        Relation& head = relations.at(rule.head_relation);
        head.has_subsumption |= rule.is_subsumption;
        for (const Literal& literal : rule.body)
            if (literal.form == Literal::Atom && relations.at(literal.relation).stratum == head.stratum)
                rule.is_recursive = true;
    }
}

void known_parts(const std::vector<Literal>& body, const Literal& atom, const std::vector<char>& known,
                 std::vector<KeyPart>& parts) {
    parts.clear();
    for (std::size_t column = 0; column < atom.operands.size(); ++column)
        add_known_parts(body, Path::of_column(column), atom.operands[column], known, parts);
}

}  // namespace ramekin
