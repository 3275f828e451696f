// The built-in functors and constraints. Integers wrap; an undefined result is a failure, not an error.
#pragma once

#include <memory>
#include <optional>

#include "values.hpp"

namespace ramekin {

// clang-format off
enum class Operator : std::uint8_t {
    Add, Subtract, Multiply, Divide, Modulo, Power, Negate, Min, Max,
    BitAnd, BitOr, BitXor, BitNot, ShiftLeft, ShiftRight, ShiftRightUnsigned, And, Or, Xor, Not,
    Identity, Cat, Strlen, Substr, ToNumber, ToUnsigned, ToFloat, ToString, Autoinc,
    Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, Match, NotMatch, Contains, NotContains,
    Range, Count, Sum, Mean,
};
// clang-format on

Operator operator_named(std::string_view name);

// Reads all of `text` as a number of this kind.
std::optional<Value> parse_number(std::string_view text, Kind kind);

class Functors {
public:
    explicit Functors(Symbols& symbols);
    ~Functors();

    // `kind` is that of the first operand.
    bool apply(Operator op, Kind kind, const Value* operands, std::size_t count, Value& result);
    bool holds(Operator op, Kind kind, Value left, Value right);

private:
    bool apply_to_symbols(Operator op, const Value* operands, std::size_t count, Value& result);
    std::optional<bool> matches(Value pattern, Value text);

    struct Patterns;
    Symbols& symbols_;
    std::unique_ptr<Patterns> patterns_;
    std::string scratch_;
    Value counter_ = 0;
};

}  // namespace ramekin
