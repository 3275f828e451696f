// The Python face of the core. Relations and rules are numbered; _core.pyi describes each method.
#include <pybind11/stl.h>

#include "objects.hpp"
#include "solver.hpp"
#include "text.hpp"

namespace ramekin {
namespace {

void poll_signals() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

std::unique_ptr<Solver> make_solver(const std::string& code, const std::vector<std::string>& symbols,
                                    const std::vector<std::string>& names, std::uint64_t row_budget, bool is_timed,
                                    std::optional<Hash> shuffle) {
    std::vector<Value> words(code.size() / sizeof(Value) + 1);
    std::memcpy(words.data(), code.data(), code.size());
    return std::make_unique<Solver>(std::make_unique<Program>(words.data(), words.size() - 1, symbols, names),
                                    Solver::Options{row_budget, is_timed, shuffle, poll_signals});
}

Relation& relation_of(Solver& solver, int id) { return solver.program().relations.at(id); }

void encode_row(Encoder& encoder, py::handle row, const std::vector<int>& types, std::vector<Value>& out) {
    if (!PyTuple_Check(row.ptr()) && !PyList_Check(row.ptr()))
        throw BadValue(std::string("a row is a tuple, not ") + Py_TYPE(row.ptr())->tp_name);
    const py::object cells = owned(PySequence_Tuple(row.ptr()));
    const std::size_t size = PyTuple_GET_SIZE(cells.ptr());
    if (size != types.size())
        throw BadValue("expected " + std::to_string(types.size()) + " columns, found " + std::to_string(size));
    for (std::size_t i = 0; i < size; ++i) out.push_back(encoder.encode(PyTuple_GET_ITEM(cells.ptr(), i), types[i]));
}

// Adds all of the rows or, if one is bad, none.
std::size_t add(Solver& solver, int relation, const py::iterable& rows) {
    const std::vector<int>& types = relation_of(solver, relation).types;
    Encoder encoder(solver.program().values);
    std::vector<Value> cells;
    std::size_t count = 0, added = 0;
    for (py::handle row : rows) {
        ++count;
        try {
            encode_row(encoder, row, types, cells);
        } catch (const BadValue& bad) {
            throw BadLine{count, bad.what()};
        }
    }
    for (std::size_t i = 0; i < count; ++i) added += solver.add(relation, cells.data() + i * types.size());
    return added;
}

py::list rows(Solver& solver, int id, bool sorted) {
    const Relation& relation = relation_of(solver, id);
    Decoder decoder(solver.program().values);
    py::list list;
    for (RowId row : solver.rows(id, sorted)) list.append(decoder.row(relation.table[row], relation.types));
    return list;
}

const Value* row_at(const Relation& relation, RowId id) {
    if (id >= relation.table.size()) throw std::out_of_range("no such row");
    return relation.table[id];
}

std::optional<RowId> find(Solver& solver, int id, py::handle row) {
    const Relation& relation = relation_of(solver, id);
    Encoder encoder(solver.program().values);
    std::vector<Value> cells;
    encode_row(encoder, row, relation.types, cells);
    const RowId found = relation.table.find(cells.data());
    return found == NONE || relation.table.is_subsumed(found) ? std::nullopt : std::optional(found);
}

py::object literal_text(Solver& solver, int type, Value value) {
    std::string text;
    write_value(text, solver.program().values, type, value, Quoting::Literal);
    return to_str(text);
}

py::list cell_texts(Solver& solver, int id, RowId row) {
    const Relation& relation = relation_of(solver, id);
    py::list cells;
    for (std::size_t i = 0; i < relation.types.size(); ++i)
        cells.append(literal_text(solver, relation.types[i], row_at(relation, row)[i]));
    return cells;
}

py::tuple explain(Solver& solver, int relation, RowId row) {
    const Derivation derivation = solver.explain(relation, row);
    py::list absences;
    for (const auto& absence : derivation.absences) {
        py::list cells;
        for (std::size_t i = 0; i < absence.row.size(); ++i) {
            const int type = relation_of(solver, absence.relation).types[i];
            cells.append(absence.row[i] ? literal_text(solver, type, *absence.row[i]) : to_str("_"));
        }
        absences.append(py::make_tuple(absence.relation, cells));
    }
    const auto rule = derivation.rule == Table::GIVEN ? std::nullopt : std::optional(derivation.rule);
    return py::make_tuple(rule, derivation.premises, absences);
}

void read_text(Solver& solver, int id, std::string_view text, const std::string& delimiter, bool is_quoted,
               bool has_header, const std::vector<int>& columns) {
    const std::vector<int>& types = relation_of(solver, id).types;
    if (delimiter.empty() || columns.size() != types.size()) throw std::invalid_argument("bad text format");
    read_rows(text, solver.program().values, types, columns, {delimiter, is_quoted}, has_header,
              [&](const Value* row) { solver.add(id, row); });
}

void write_text(Solver& solver, int id, const py::function& write, const std::string& delimiter, bool is_quoted,
                bool sorted) {
    const Relation& relation = relation_of(solver, id);
    const TextFormat format{delimiter, is_quoted};
    std::string text;
    for (RowId row : solver.rows(id, sorted)) {
        write_row(text, solver.program().values, relation.types, row_at(relation, row), format);
        if (text.size() < 1 << 16) continue;
        write(py::bytes(text));
        text.clear();
        poll_signals();
    }
    write(py::bytes(text));
}

py::list profile(Solver& solver) {
    py::list list;
    for (const Rule& rule : solver.program().rules)
        if (rule.rows || rule.runs) list.append(py::make_tuple(rule.id, rule.seconds, rule.rows, rule.runs));
    return list;
}

PyObject *runaway_error, *bad_row_error;

void translate(std::exception_ptr error) {
    try {
        std::rethrow_exception(error);
    } catch (const Runaway& runaway) {
        PyErr_SetObject(runaway_error, py::make_tuple(runaway.rule, runaway.rows, runaway.limit).ptr());
    } catch (const BadLine& bad) {
        PyErr_SetObject(bad_row_error, py::make_tuple(bad.line, to_str(bad.problem)).ptr());
    } catch (const BadValue& bad) {
        PyErr_SetObject(bad_row_error, py::make_tuple(1, to_str(bad.what())).ptr());
    }
}

}  // namespace
}  // namespace ramekin

PYBIND11_MODULE(_core, module) {
    using namespace ramekin;
    module.attr("Runaway") =
        py::handle(runaway_error = PyErr_NewException("ramekin.engine._core.Runaway", nullptr, nullptr));
    module.attr("BadRow") =
        py::handle(bad_row_error = PyErr_NewException("ramekin.engine._core.BadRow", nullptr, nullptr));
    py::register_local_exception_translator(translate);
    py::class_<Solver>(module, "Core")
        .def(py::init(&make_solver))
        .def("add", add)
        .def("feed", &Solver::feed)
        .def("add_tally",
             [](Solver& solver, int source, int target, std::size_t key_columns, int weight_column, bool has_clock) {
                 solver.add_tally(Tally(source, target, key_columns, weight_column, has_clock));
             })
        .def("run_clock_out_in", &Solver::run_clock_out_in)
        .def("run", &Solver::run)
        .def("rows", rows)
        .def("size",
             [](Solver& solver, int id) {
                 const Relation& relation = relation_of(solver, id);
                 return relation.table.size() - relation.subsumed;
             })
        .def("generation", [](Solver& solver, int id) { return relation_of(solver, id).generation; })
        .def("find", find)
        .def("row",
             [](Solver& solver, int id, RowId row) {
                 const Relation& relation = relation_of(solver, id);
                 return Decoder(solver.program().values).row(row_at(relation, row), relation.types);
             })
        .def("cell_texts", cell_texts)
        .def("explain", explain)
        .def("read_text", read_text)
        .def("write_text", write_text)
        .def("profile", profile)
        .def("counts", [](Solver& solver) {
            const Solver::Counts& counts = solver.counts();
            return py::make_tuple(counts.computed, counts.recomputed, counts.resumed, counts.revalidated);
        });
}
