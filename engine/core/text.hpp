// Rows as delimited text, in the format of Soufflé's fact and output files.
#pragma once

#include <functional>

#include "relation.hpp"

namespace ramekin {

struct TextFormat {
    std::string delimiter = "\t";
    bool is_quoted = false;  // RFC 4180
};

struct BadLine {
    std::size_t line;
    std::string problem;
};

enum class Quoting {
    None,
    Nested,   // symbols inside a record are quoted
    Literal,  // every symbol is quoted, as in a program
};

void write_value(std::string& out, const Values& values, int type, Value value, Quoting quoting);
void write_row(std::string& out, const Values& values, const std::vector<int>& types, const Value* row,
               const TextFormat& format);

// `columns` gives, for each column of the relation, the field of a line that holds it.
void read_rows(std::string_view text, Values& values, const std::vector<int>& types, const std::vector<int>& columns,
               const TextFormat& format, bool has_header, const std::function<void(const Value*)>& add);

}  // namespace ramekin
