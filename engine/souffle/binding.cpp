// Makes a Python module of the program that it is linked with. Rows hold only numbers and symbols.
#include <pybind11/pybind11.h>

#include "souffle/SouffleInterface.h"

namespace {

namespace py = pybind11;

void insert(souffle::Relation& relation, py::handle row) {
    souffle::tuple tuple(&relation);
    std::size_t column = 0;
    for (py::handle cell : row) {
        switch (*relation.getAttrType(column++)) {
            case 's': tuple << cell.attr("encode")("utf-8", "surrogatepass").cast<std::string>(); break;
            case 'f': tuple << cell.cast<souffle::RamFloat>(); break;
            case 'u': tuple << cell.cast<souffle::RamUnsigned>(); break;
            default: tuple << cell.cast<souffle::RamSigned>();
        }
    }
    relation.insert(tuple);
}

py::object to_str(const std::string& text) {
    PyObject* exact = PyUnicode_DecodeUTF8(text.data(), text.size(), "surrogatepass");
    if (exact) return py::reinterpret_steal<py::object>(exact);
    PyErr_Clear();
    return py::bytes(text).attr("decode")("utf-8", "backslashreplace");
}

py::list rows(const souffle::Relation& relation) {
    py::list list;
    for (auto& tuple : relation) {
        py::tuple row(relation.getArity());
        for (std::size_t column = 0; column < relation.getArity(); ++column) {
            const souffle::RamDomain value = tuple[column];
            switch (*relation.getAttrType(column)) {
                case 's': row[column] = to_str(relation.getSymbolTable().decode(value)); break;
                case 'f': row[column] = souffle::ramBitCast<souffle::RamFloat>(value); break;
                case 'u': row[column] = souffle::ramBitCast<souffle::RamUnsigned>(value); break;
                default: row[column] = value;
            }
        }
        list.append(row);
    }
    return list;
}

py::dict run(const py::dict& facts, const py::list& outputs) {
    const std::unique_ptr<souffle::SouffleProgram> program(souffle::ProgramFactory::newInstance("program"));
    for (const auto& [name, table] : facts) {
        // Soufflé drops the inputs that no rule reads.
        if (souffle::Relation* relation = program->getRelation(name.cast<std::string>()))
            for (py::handle row : table) insert(*relation, row);
    }
    program->run();
    py::dict tables;
    for (py::handle name : outputs) tables[name] = rows(*program->getRelation(name.cast<std::string>()));
    return tables;
}

}  // namespace

PYBIND11_MODULE(MODULE_NAME, module) { module.def("run", run); }
