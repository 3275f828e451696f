// Converts between Values and Python objects. A record is a tuple or None; an ADT value is (branch name, *fields).
// Both directions keep their own stack, since a list may be nested very deeply.
#pragma once

#include <pybind11/pybind11.h>

#include <unordered_map>

#include "values.hpp"

namespace ramekin {

namespace py = pybind11;

inline py::object owned(PyObject* object) {
    if (!object) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(object);
}

// Lone surrogates pass through. Bytes that are not UTF-8, from a file or from `substr`, are shown as escapes.
inline py::object to_str(std::string_view text) {
    const auto size = static_cast<Py_ssize_t>(text.size());
    if (PyObject* exact = PyUnicode_DecodeUTF8(text.data(), size, "surrogatepass")) return owned(exact);
    PyErr_Clear();
    return owned(PyUnicode_DecodeUTF8(text.data(), size, "backslashreplace"));
}

class Encoder {
public:
    explicit Encoder(Values& values) : values_(values) {}

    Value encode(PyObject* object, int type) {
        frames_.clear();
        fields_.clear();
        open(object, type);
        while (!frames_.empty()) {
            const Frame& frame = frames_.back();
            const std::size_t done = fields_.size() - frame.first;
            if (done < frame.branch->fields.size()) {
                open(PyTuple_GET_ITEM(frame.tuple, done + !frame.branch->name.empty()), frame.branch->fields[done]);
                continue;
            }
            const Value record = values_.records.intern(frame.branch->tag, fields_.data() + frame.first);
            if (Py_REFCNT(frame.tuple) > 1)
                shared_[frame.tuple] = {py::reinterpret_borrow<py::object>(frame.tuple), frame.type, record};
            fields_.resize(frame.first);
            fields_.push_back(record);
            frames_.pop_back();
        }
        return fields_[0];
    }

private:
    struct Frame {
        PyObject* tuple;
        int type;
        const Branch* branch;
        std::size_t first;
    };
    struct Encoded {
        py::object keeps_address;
        int type;
        Value value;
    };

    void open(PyObject* object, int type_id) {
        const Type& type = values_.types[type_id];
        if (!type.is_compound()) return fields_.push_back(primitive(object, type));
        if (type.kind == Kind::Record && object == Py_None) return fields_.push_back(Records::NIL);
        if (!PyTuple_Check(object)) refuse(object, type);
        if (const auto seen = shared_.find(object); seen != shared_.end() && seen->second.type == type_id)
            return fields_.push_back(seen->second.value);
        const std::size_t size = PyTuple_GET_SIZE(object);
        const Branch* branch = &type.branches[0];
        if (type.kind == Kind::Adt) {
            if (size == 0 || !PyUnicode_Check(PyTuple_GET_ITEM(object, 0))) refuse(object, type);
            branch = type.branch_named(utf8(PyTuple_GET_ITEM(object, 0)));
        }
        if (!branch || size != branch->fields.size() + (type.kind == Kind::Adt)) refuse(object, type);
        frames_.push_back({object, type_id, branch, fields_.size()});
    }

    Value primitive(PyObject* object, const Type& type) {
        if (type.kind == Kind::Symbol) {
            if (!PyUnicode_Check(object)) refuse(object, type);
            return values_.symbols.intern(utf8(object));
        }
        Value value = -1;
        if (type.kind == Kind::Float) {
            value = from_float(PyFloat_AsDouble(object));
        } else if (PyObject* integer = PyNumber_Index(object)) {
            value = type.kind == Kind::Number ? PyLong_AsLongLong(integer)
                                              : static_cast<Value>(PyLong_AsUnsignedLongLong(integer));
            Py_DECREF(integer);
        }
        if (PyErr_Occurred()) refuse(object, type);
        return value;
    }

    std::string_view utf8(PyObject* text) {
        Py_ssize_t size;
        if (const char* bytes = PyUnicode_AsUTF8AndSize(text, &size)) return {bytes, static_cast<std::size_t>(size)};
        PyErr_Clear();
        encoded_ = owned(PyUnicode_AsEncodedString(text, "utf-8", "surrogatepass"));
        return {PyBytes_AS_STRING(encoded_.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(encoded_.ptr()))};
    }

    [[noreturn]] static void refuse(PyObject* object, const Type& type) {
        PyErr_Clear();
        const std::string shown = py::str(py::module_::import("reprlib").attr("repr")(py::handle(object)));
        throw BadValue(shown + " is not a value of type " + type.name);
    }

    Values& values_;
    std::vector<Frame> frames_;
    std::vector<Value> fields_;
    std::unordered_map<PyObject*, Encoded> shared_;
    py::object encoded_;
};

// Equal symbols and records share one object.
class Decoder {
public:
    explicit Decoder(const Values& values) : values_(values), made_(values.types.size()) {}

    py::object decode(Value value, int type) {
        if (py::object object = at_once(value, type)) return object;
        std::vector<std::pair<Value, int>> wanted{{value, type}};
        while (!wanted.empty()) {
            const auto [record, record_type] = wanted.back();
            const Branch& branch = *values_.branch_of(values_.types[record_type], record);
            const std::size_t offset = !branch.name.empty(), waiting = wanted.size();
            py::tuple tuple(branch.fields.size() + offset);
            if (offset) tuple[0] = owned(PyUnicode_InternFromString(branch.name.c_str()));
            for (std::size_t i = 0; i < branch.fields.size(); ++i) {
                const Value field = values_.records.fields(record)[i];
                if (py::object object = at_once(field, branch.fields[i])) {
                    tuple[i + offset] = object;
                } else {
                    wanted.emplace_back(field, branch.fields[i]);
                }
            }
            if (wanted.size() > waiting) continue;
            made_[record_type].try_emplace(record, std::move(tuple));
            wanted.pop_back();
        }
        return made_[type][value];
    }

    py::object row(const Value* columns, const std::vector<int>& types) {
        py::tuple tuple(types.size());
        for (std::size_t i = 0; i < types.size(); ++i)
            PyTuple_SET_ITEM(tuple.ptr(), i, decode(columns[i], types[i]).release().ptr());
        return std::move(tuple);
    }

private:
    // Null for a record that has not been made yet.
    py::object at_once(Value value, int type_id) {
        const Type& type = values_.types[type_id];
        if (type.kind == Kind::Number) return owned(PyLong_FromLongLong(value));
        if (type.kind == Kind::Unsigned) return owned(PyLong_FromUnsignedLongLong(static_cast<Hash>(value)));
        if (type.kind == Kind::Float) return owned(PyFloat_FromDouble(to_float(value)));
        auto& made = made_[type_id];
        if (const auto found = made.find(value); found != made.end()) return found->second;
        if (type.kind == Kind::Symbol) return made[value] = to_str(values_.symbols[value]);
        return values_.branch_of(type, value) ? py::object() : py::none();
    }

    const Values& values_;
    std::vector<std::unordered_map<Value, py::object>> made_;
};

}  // namespace ramekin
