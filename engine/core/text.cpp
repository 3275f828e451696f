#include "text.hpp"

#include <cstdio>

#include "functors.hpp"

namespace ramekin {
namespace {

void write_quoted(std::string& out, std::string_view text) {
    out += '"';
    for (char c : text) {
        if (c == '"' || c == '\\' || c == '\n' || c == '\t' || c == '\r') out += '\\';
        out += c == '\n' ? 'n' : c == '\t' ? 't' : c == '\r' ? 'r' : c;
    }
    out += '"';
}

std::string excerpt(std::string_view text) {
    std::string quoted;
    write_quoted(quoted, text.substr(0, 60));
    return quoted;
}

// Reads one record or ADT value. It keeps its own stack, since a list may be nested very deeply.
class CompoundReader {
public:
    CompoundReader(std::string_view text, Values& values) : whole_(text), text_(text), values_(values) {}

    Value read(int type) {
        open(type);
        while (!frames_.empty()) {
            const Frame frame = frames_.back();
            const std::size_t done = fields_.size() - frame.first;
            if (done < frame.branch->fields.size()) {
                if (done > 0) expect(",");
                open(frame.branch->fields[done]);
                continue;
            }
            expect(frame.closer);
            const Value record = values_.records.intern(frame.branch->tag, fields_.data() + frame.first);
            fields_.resize(frame.first);
            fields_.push_back(record);
            frames_.pop_back();
        }
        skip_spaces();
        if (!text_.empty()) fail("the end of the value");
        return fields_[0];
    }

private:
    struct Frame {
        const Branch* branch;
        std::size_t first;
        std::string_view closer;
    };

    void open(int type_id) {
        const Type& type = values_.types[type_id];
        skip_spaces();
        if (type.kind == Kind::Record) {
            if (accept("nil")) return fields_.push_back(Records::NIL);
            expect("[");
            frames_.push_back({&type.branches[0], fields_.size(), "]"});
        } else if (type.kind == Kind::Adt) {
            expect("$");
            const Branch* branch = type.branch_named(take_until("(,)] "));
            if (!branch) fail("a branch of " + type.name);
            frames_.push_back({branch, fields_.size(), accept("(") ? ")" : ""});
        } else if (type.kind == Kind::Symbol) {
            const bool in_record = frames_.back().closer == "]";
            fields_.push_back(
                values_.symbols.intern(accept("\"") ? take_quoted() : take_until(in_record ? ",]" : ",)")));
        } else {
            const auto number = parse_number(take_until(",)]"), type.kind);
            if (!number) fail("a " + type.name);
            fields_.push_back(*number);
        }
    }

    std::string_view take_until(const char* stops) {
        const std::string_view taken = text_.substr(0, text_.find_first_of(stops));
        text_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_quoted() {
        symbol_.clear();
        std::size_t i = 0;
        for (; i < text_.size() && text_[i] != '"'; ++i) {
            const bool is_escaped = text_[i] == '\\' && i + 1 < text_.size();
            const char c = text_[i += is_escaped];
            symbol_ += !is_escaped ? c : c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
        }
        text_.remove_prefix(i);
        expect("\"");
        return symbol_;
    }

    void skip_spaces() {
        while (!text_.empty() && text_[0] == ' ') text_.remove_prefix(1);
    }
    bool accept(std::string_view token) {
        skip_spaces();
        if (text_.substr(0, token.size()) != token) return false;
        text_.remove_prefix(token.size());
        return true;
    }
    void expect(std::string_view token) {
        if (!accept(token)) fail("'" + std::string(token) + "'");
    }
    [[noreturn]] void fail(const std::string& expected) const {
        throw BadValue("expected " + expected + " in " + excerpt(whole_));
    }

    std::string_view whole_, text_;
    Values& values_;
    std::vector<Frame> frames_;
    std::vector<Value> fields_;
    std::string symbol_;
};

Value read_value(std::string_view text, Values& values, int type_id) {
    const Type& type = values.types[type_id];
    if (type.kind == Kind::Symbol) return values.symbols.intern(text);
    if (type.is_compound()) return CompoundReader(text, values).read(type_id);
    const auto number = parse_number(text, type.kind);
    if (!number) throw BadValue(excerpt(text) + " is not a 64-bit " + type.name);
    return *number;
}

// Cuts text into lines and fields.
class FieldReader {
public:
    FieldReader(std::string_view text, const TextFormat& format) : text_(text), format_(format) {
        if (text_.substr(0, 3) == "\xef\xbb\xbf") text_.remove_prefix(3);
    }

    std::size_t line_number = 0;

    bool next_line() {
        if (text_.empty()) return false;
        line_number += 1 + std::exchange(quoted_breaks_, 0);
        std::size_t end = 0;
        if (format_.is_quoted) {
            for (bool is_open = false; end < text_.size() && (is_open || text_[end] != '\n'); ++end) {
                is_open ^= text_[end] == '"';
                quoted_breaks_ += text_[end] == '\n';
            }
        } else {
            end = std::min(text_.find('\n'), text_.size());
        }
        line_ = text_.substr(0, end);
        text_.remove_prefix(std::min(end + 1, text_.size()));
        if (!line_.empty() && line_.back() == '\r') line_.remove_suffix(1);
        has_field_ = true;
        return true;
    }

    bool is_empty() const { return line_.empty(); }
    bool is_blank() const { return line_.find_first_not_of(" \t") == line_.npos; }
    bool has_field() const { return has_field_; }

    std::string_view next_field() {
        const std::string& delimiter = format_.delimiter;
        if (format_.is_quoted && !line_.empty() && line_[0] == '"') return next_quoted_field();
        std::size_t end = line_.find(delimiter);
        if (!format_.is_quoted && delimiter.find(',') != delimiter.npos) {
            // The commas of a record do not end its field.
            int depth = 0;
            for (end = 0; end < line_.size() && (depth > 0 || line_.compare(end, delimiter.size(), delimiter)); ++end)
                depth += (line_[end] == '[') - (line_[end] == ']');
        }
        const std::string_view field = line_.substr(0, end);
        pass(field.size());
        return field;
    }

private:
    std::string_view next_quoted_field() {
        unquoted_.clear();
        std::size_t i = 1;
        for (;; ++i) {
            if (i >= line_.size()) throw BadValue("a quotation mark is not closed");
            if (line_[i] == '"' && (++i == line_.size() || line_[i] != '"')) break;
            unquoted_ += line_[i];
        }
        if (i < line_.size() && line_.compare(i, format_.delimiter.size(), format_.delimiter))
            throw BadValue("text follows a closing quotation mark");
        pass(i);
        return unquoted_;
    }

    void pass(std::size_t length) {
        has_field_ = length < line_.size();
        line_.remove_prefix(has_field_ ? length + format_.delimiter.size() : length);
    }

    std::string_view text_, line_;
    const TextFormat& format_;
    std::string unquoted_;
    std::size_t quoted_breaks_ = 0;
    bool has_field_ = false;
};

}  // namespace

void write_value(std::string& out, const Values& values, int type_id, Value value, Quoting quoting) {
    struct Frame {
        const Branch* branch;
        Value record;
        std::size_t done;
    };
    std::vector<Frame> frames;
    while (true) {
        const Type& type = values.types[type_id];
        if (type.kind == Kind::Symbol) {
            if (quoting == Quoting::Literal || (quoting == Quoting::Nested && !frames.empty())) {
                write_quoted(out, values.symbols[value]);
            } else {
                out += values.symbols[value];
            }
        } else if (type.kind == Kind::Float) {
            char digits[32];
            out.append(digits, std::snprintf(digits, sizeof digits, "%.17g", to_float(value)));
        } else if (!type.is_compound()) {
            out += type.kind == Kind::Number ? std::to_string(value) : std::to_string(static_cast<Hash>(value));
        } else if (const Branch* branch = values.branch_of(type, value)) {
            out += type.kind == Kind::Record ? "[" : "$" + branch->name + (branch->fields.empty() ? "" : "(");
            if (type.kind == Kind::Record || !branch->fields.empty()) frames.push_back({branch, value, 0});
        } else {
            out += "nil";
        }
        for (; !frames.empty() && frames.back().done == frames.back().branch->fields.size(); frames.pop_back())
            out += frames.back().branch->name.empty() ? ']' : ')';
        if (frames.empty()) return;
        // Shared parts make the text of a small value exponentially long.
        if (out.size() > std::size_t{1} << 31) throw BadValue("a value is too large to write as text");
        Frame& frame = frames.back();
        if (frame.done > 0) out += ", ";
        type_id = frame.branch->fields[frame.done];
        value = values.records.fields(frame.record)[frame.done++];
    }
}

void write_row(std::string& out, const Values& values, const std::vector<int>& types, const Value* row,
               const TextFormat& format) {
    if (types.empty()) out += "()";
    for (std::size_t i = 0; i < types.size(); ++i) {
        if (i > 0) out += format.delimiter;
        if (!format.is_quoted || values.types[types[i]].kind < Kind::Symbol) {
            write_value(out, values, types[i], row[i], Quoting::None);
            continue;
        }
        std::string field;
        write_value(field, values, types[i], row[i], Quoting::Nested);
        out += '"';
        for (char c : field) out.append(c == '"' ? 2 : 1, c);
        out += '"';
    }
    out += '\n';
}

void read_rows(std::string_view text, Values& values, const std::vector<int>& types, const std::vector<int>& columns,
               const TextFormat& format, bool has_header, const std::function<void(const Value*)>& add) {
    FieldReader reader(text, format);
    const int needed = columns.empty() ? 0 : 1 + *std::max_element(columns.begin(), columns.end());
    // Blank lines are skipped, unless they could be rows of blank symbols.
    const bool is_all_text =
        std::all_of(types.begin(), types.end(), [&](int type) { return values.types[type].kind == Kind::Symbol; });
    std::vector<Value> row(types.size());
    if (has_header) reader.next_line();
    while (reader.next_line()) {
        if (is_all_text ? needed > 1 && reader.is_empty() : reader.is_blank()) continue;
        for (int field = 0; field < needed; ++field) {
            if (!reader.has_field())
                throw BadLine{reader.line_number, "expected " + std::to_string(needed) + " fields separated by " +
                                                      excerpt(format.delimiter) + ", found " + std::to_string(field)};
            try {
                const std::string_view cell = reader.next_field();
                for (std::size_t i = 0; i < types.size(); ++i)
                    if (columns[i] == field) row[i] = read_value(cell, values, types[i]);
            } catch (const BadValue& bad) {
                throw BadLine{reader.line_number, "field " + std::to_string(field + 1) + ": " + bad.what()};
            }
        }
        add(row.data());
    }
}

}  // namespace ramekin
