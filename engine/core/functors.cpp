#include "functors.hpp"

#include <cerrno>
#include <charconv>
#include <cmath>
#include <regex>
#include <unordered_map>

namespace ramekin {
namespace {

using Unsigned = std::uint64_t;
constexpr double TWO_TO_63 = 9223372036854775808.0;

Value power(Unsigned base, Unsigned exponent) {
    Unsigned result = 1;
    for (; exponent; exponent >>= 1, base *= base)
        if (exponent & 1) result *= base;
    return static_cast<Value>(result);
}

bool apply_to_integers(Operator op, bool is_signed, Value a, Value b, Value& result) {
    const Unsigned x = a, y = b;
    const bool less = is_signed ? a < b : x < y;
    switch (op) {
        case Operator::Add: result = x + y; break;
        case Operator::Subtract: result = x - y; break;
        case Operator::Multiply: result = x * y; break;
        case Operator::Negate: result = 0 - x; break;
        case Operator::Divide:
            if (b == 0) return false;
            result = !is_signed ? x / y : b == -1 ? 0 - x : static_cast<Unsigned>(a / b);
            break;
        case Operator::Modulo:
            if (b == 0) return false;
            result = !is_signed ? x % y : b == -1 ? 0 : static_cast<Unsigned>(a % b);
            break;
        case Operator::Power:
            if (is_signed && b < 0 && a == 0) return false;
            result = is_signed && b < 0 && a != 1 && a != -1 ? 0 : power(x, y);
            break;
        case Operator::Min: result = less ? a : b; break;
        case Operator::Max: result = less ? b : a; break;
        case Operator::BitAnd: result = a & b; break;
        case Operator::BitOr: result = a | b; break;
        case Operator::BitXor: result = a ^ b; break;
        case Operator::BitNot: result = ~a; break;
        case Operator::ShiftLeft: result = x << (y & 63); break;
        case Operator::ShiftRight: result = is_signed ? a >> (y & 63) : static_cast<Value>(x >> (y & 63)); break;
        case Operator::ShiftRightUnsigned: result = x >> (y & 63); break;
        case Operator::And: result = a && b; break;
        case Operator::Or: result = a || b; break;
        case Operator::Xor: result = !a != !b; break;
        case Operator::Not: result = !a; break;
        case Operator::ToFloat: result = from_float(is_signed ? static_cast<double>(a) : static_cast<double>(x)); break;
        default: result = a;
    }
    return true;
}

bool apply_to_floats(Operator op, double a, double b, Value& result) {
    switch (op) {
        case Operator::Add: a += b; break;
        case Operator::Subtract: a -= b; break;
        case Operator::Multiply: a *= b; break;
        case Operator::Divide: a /= b; break;
        case Operator::Power: a = std::pow(a, b); break;
        case Operator::Negate: a = -a; break;
        case Operator::Min: a = b < a ? b : a; break;
        case Operator::Max: a = a < b ? b : a; break;
        case Operator::ToNumber:
        case Operator::ToUnsigned:
            if (!(a >= -TWO_TO_63 && a < (op == Operator::ToNumber ? 1 : 2) * TWO_TO_63)) return false;
            result = a < 0 ? static_cast<Value>(a) : static_cast<Value>(static_cast<Unsigned>(a));
            return true;
        default: break;
    }
    result = from_float(a);
    return true;
}

template <class T>
bool compare(Operator op, const T& a, const T& b) {
    switch (op) {
        case Operator::Equal: return a == b;
        case Operator::NotEqual: return a != b;
        case Operator::Less: return a < b;
        case Operator::LessEqual: return a <= b;
        case Operator::Greater: return a > b;
        default: return a >= b;
    }
}

// Reads the number at the start of `text` and drops it from there.
std::optional<Value> take_number(std::string_view& text, Kind kind) {
    while (!text.empty() && text[0] == ' ') text.remove_prefix(1);
    if (kind == Kind::Float) {
        const std::string terminated(text);
        char* end;
        const double real = std::strtod(terminated.c_str(), &end);
        if (end == terminated.c_str()) return std::nullopt;
        text.remove_prefix(end - terminated.c_str());
        return from_float(real);
    }
    const bool negative = !text.empty() && text[0] == '-';
    if (negative || (!text.empty() && text[0] == '+')) text.remove_prefix(1);
    int base = 10;
    if (text.size() > 2 && text[0] == '0' && (text[1] == 'x' || text[1] == 'b')) {
        base = text[1] == 'x' ? 16 : 2;
        text.remove_prefix(2);
    }
    Unsigned magnitude = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), magnitude, base);
    if (error != std::errc()) return std::nullopt;
    if (kind == Kind::Unsigned ? negative : magnitude > Unsigned{INT64_MAX} + negative) return std::nullopt;
    text.remove_prefix(end - text.data());
    return static_cast<Value>(negative ? 0 - magnitude : magnitude);
}

}  // namespace

Operator operator_named(std::string_view name) {
    // clang-format off
    static constexpr std::string_view NAMES[] = {
        "+", "-", "*", "/", "%", "^", "negate", "min", "max",
        "band", "bor", "bxor", "bnot", "bshl", "bshr", "bshru", "land", "lor", "lxor", "lnot",
        "ord", "cat", "strlen", "substr", "to_number", "to_unsigned", "to_float", "to_string", "autoinc",
        "=", "!=", "<", "<=", ">", ">=", "match", "!match", "contains", "!contains",
        "range", "count", "sum", "mean",
    };
    // clang-format on
    for (std::size_t i = 0; i < std::size(NAMES); ++i)
        if (NAMES[i] == name) return static_cast<Operator>(i);
    throw std::invalid_argument("no such operator: " + std::string(name));
}

std::optional<Value> parse_number(std::string_view text, Kind kind) {
    const auto value = take_number(text, kind);
    return text.find_first_not_of(' ') == text.npos ? value : std::nullopt;
}

struct Functors::Patterns {
    std::unordered_map<Value, std::optional<std::regex>> compiled;
};

Functors::Functors(Symbols& symbols) : symbols_(symbols), patterns_(std::make_unique<Patterns>()) {}
Functors::~Functors() = default;

bool Functors::apply(Operator op, Kind kind, const Value* operands, std::size_t count, Value& result) {
    result = op == Operator::Autoinc ? counter_++ : operands[0];
    if (op == Operator::Autoinc || op == Operator::Identity) return true;
    if (kind == Kind::Symbol) return apply_to_symbols(op, operands, count, result);
    if (op == Operator::ToString) {
        result = symbols_.intern(kind == Kind::Float      ? std::to_string(to_float(result))
                                 : kind == Kind::Unsigned ? std::to_string(static_cast<Unsigned>(result))
                                                          : std::to_string(result));
        return true;
    }
    // One turn for unary and binary operators; min and max fold over any number of operands.
    std::size_t next = 1;
    do {
        const Value other = next < count ? operands[next] : 0;
        if (!(kind == Kind::Float ? apply_to_floats(op, to_float(result), to_float(other), result)
                                  : apply_to_integers(op, kind == Kind::Number, result, other, result)))
            return false;
    } while (++next < count);
    return true;
}

bool Functors::apply_to_symbols(Operator op, const Value* operands, std::size_t count, Value& result) {
    std::string_view text = symbols_[operands[0]];
    switch (op) {
        case Operator::Strlen: result = static_cast<Value>(text.size()); return true;
        case Operator::Add:
        case Operator::Cat:
            scratch_.clear();
            for (std::size_t i = 0; i < count; ++i) scratch_ += symbols_[operands[i]];
            result = symbols_.intern(scratch_);
            return true;
        case Operator::Substr:
            // Soufflé defines a start beyond the end: it warns and gives the empty symbol.
            scratch_ = static_cast<Unsigned>(operands[1]) > text.size() ? "" : text.substr(operands[1], operands[2]);
            result = symbols_.intern(scratch_);
            return true;
        case Operator::Min:
        case Operator::Max:
            for (std::size_t i = 1; i < count; ++i)
                if ((symbols_[operands[i]] < symbols_[result]) == (op == Operator::Min)) result = operands[i];
            return true;
        case Operator::ToString: return true;
        default: {
            const auto number = take_number(text, op == Operator::ToFloat    ? Kind::Float
                                                  : op == Operator::ToNumber ? Kind::Number
                                                                             : Kind::Unsigned);
            result = number.value_or(0);
            return number.has_value();
        }
    }
}

std::optional<bool> Functors::matches(Value pattern, Value text) {
    const auto [entry, is_new] = patterns_->compiled.try_emplace(pattern);
    const std::string_view source = symbols_[pattern], subject = symbols_[text];
    try {
        if (is_new) entry->second.emplace(source.begin(), source.end());
        if (!entry->second) return std::nullopt;
#ifdef __GLIBCXX__
        // libstdc++'s default matcher recurses once per character and would overflow the stack.
        if (subject.size() > 2000) {
            const std::regex breadth_first(source.begin(), source.end(),
                                           std::regex::ECMAScript | std::regex_constants::__polynomial);
            return std::regex_match(subject.begin(), subject.end(), breadth_first);
        }
#endif
        return std::regex_match(subject.begin(), subject.end(), *entry->second);
    } catch (const std::regex_error&) {
        return std::nullopt;
    }
}

bool Functors::holds(Operator op, Kind kind, Value left, Value right) {
    switch (op) {
        case Operator::Match:
        case Operator::NotMatch: return matches(left, right) == (op == Operator::Match);
        case Operator::Contains:
        case Operator::NotContains:
            return (symbols_[right].find(symbols_[left]) != std::string_view::npos) == (op == Operator::Contains);
        default: break;
    }
    if (kind == Kind::Float) return compare(op, to_float(left), to_float(right));
    if (kind == Kind::Unsigned) return compare<Unsigned>(op, left, right);
    if (kind == Kind::Symbol && op > Operator::NotEqual) return compare(op, symbols_[left], symbols_[right]);
    return compare(op, left, right);
}

}  // namespace ramekin
