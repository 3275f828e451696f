"""Regroups the C++ that Soufflé generates into units that a compiler can bear, and a cache can keep.

Soufflé puts a whole stratum in one function, with a lambda for each version of each rule. Here each lambda
becomes a function that is passed its relations and constants. So rules of one form share their code, and a
unit stays the same when an edit elsewhere renumbers the symbols. What a rule does, and when, is unchanged.
Text that is not in the expected form is left as it is, which only costs time.
"""

import collections
import itertools
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ramekin.engine import cache

QUERIES_PER_UNIT = 200
TYPES_PER_UNIT = 40
STRATA_PER_UNIT = 150
CALLS_PER_FUNCTION = 100

# Soufflé's files count on each other's includes.
PRELUDE = """\
#include "souffle/RecordTable.h"
#include "souffle/SouffleInterface.h"
#include "souffle/SymbolTable.h"
#include "souffle/datastructure/EqRel.h"
#include "souffle/datastructure/Nullaries.h"
#include "souffle/utility/EvaluatorUtil.h"
"""

STRING = re.compile(r'R"_\(.*?\)_"', re.DOTALL)
HIDDEN_STRING = re.compile(r"@(\d+)@")
# Comments, the rule's text for a crash report, and files: rows pass in memory.
NEEDLESS = re.compile(
    r"/\* (?:BEGIN|END) visit_[^*]*\*/\n|signalHandler->setMsg\(@\d+@\);\n"
    r"|^try \{std::map<std::string, std::string> (?:directiveMap|rwOperation).*?exit\(1\);\s*\}\n"
    r"|^void Type::printStatistics\(.*?^\}\n"
    r'|^#pragma once\n|^#include "souffle/io/IOSystem.h"\n',
    re.DOTALL | re.MULTILINE,
)
INCLUDE = re.compile(r'^#include "(\w+\.hpp)"\n', re.MULTILINE)
NOT_EMPTY = r"!\(rel_\w+->empty\(\)\)"
QUERY = re.compile(
    rf"(?:if\((?P<guard>{NOT_EMPTY}(?: && {NOT_EMPTY})*)\) \{{\n)?"
    r"\[&\]\(\)\{\n(?P<body>(?:.*\n)*?)\}\n\(\);(?(guard)\})"
)
STRATUM_STATE = re.compile(r"\b(?:regexes|regex_wrapper|substr_wrapper|ctr|iter|loop_counter|args|ret)\b")
MEMBER = re.compile(r"^([\w:]+)\* (rel_\w+);$", re.MULTILINE)
RELATION = re.compile(r"\b(rel_\w+?)(?=_op_ctxt\b|\b)")
CONSTANT = re.compile(r"\bRamSigned\((-?\d+)\)")
FRESH_ROWS = re.compile(r"!\((rel_delta_\w+)->empty")
MERGE = re.compile(r"(?:CREATE_OP_CONTEXT.*\n)+for\(const auto& env0 : \*(rel_new_\w+)\) \{\n")
PURGE = re.compile(r"^(rel_new_\w+)->purge\(\);$", re.MULTILINE)
STATEMENTS = re.compile(
    rf"(?:^(?:.*/\*query\*/|std::swap\(rel_.*)\n){{2,{CALLS_PER_FUNCTION}}}", re.MULTILINE
)
COMPARATOR = re.compile(r"^struct (t_comparator_\d+)\{\n(.*?)^\};\n", re.DOTALL | re.MULTILINE)
EMPTY = re.compile(r"^bool Type::empty\(\) const (\{\n.*\n\})", re.MULTILINE)
TUPLE = re.compile(r"^using t_tuple = .*\n", re.MULTILINE)
TYPE = re.compile(r"^namespace souffle::(\w+) \{", re.MULTILINE)
WRAPPER = re.compile(r'^addRelation\("[^"]*", (wrapper_\w+), false, false\);$', re.MULTILINE)


class Unit(NamedTuple):
    text: str
    """One character for each byte."""
    is_hot: bool
    """Whether it runs often enough to be worth optimising."""


class Query(NamedTuple):
    definition: str
    types: list[str]
    head: str


class Sources:
    """The files that `souffle --generate-many` wrote to a folder."""

    def __init__(self, folder: Path) -> None:
        self._strings: list[str] = []
        self._files = {path.name: self._read(path) for path in sorted(folder.glob("*.[ch]pp"))}
        self._headers = {}  # by relation type
        for name, text in self._files.items():
            if name.endswith(".hpp") and (found := TYPE.search(text)):
                self._files[name] = _sharing_comparators(text)
                self._headers[f"{found[1]}::Type"] = name
                self._inline_empty(name)
        self._queries: dict[str, Query] = {}

    def units(self) -> Iterator[Unit]:
        sources = [name for name in self._files if name.endswith(".cpp")]
        strata = [name for name in sources if name.startswith("Stratum_")]
        types = {name.replace(".hpp", ".cpp"): type_name for type_name, name in self._headers.items()}
        for name in strata:
            self._files[name] = self._without_queries(name)
        loops = [name for name in strata if "for(;;)" in self._files[name]]
        rest = [name for name in sources if name not in strata and name not in types]
        self._drop_wrappers(rest)
        # Types that start with the same index are likeliest to share a B-tree.
        for group in _groups({n: "__".join(t.split("__")[:2]) for n, t in types.items()}, TYPES_PER_UNIT):
            yield Unit(self._text(group), True)
        for group in _groups({name: query.head for name, query in self._queries.items()}, QUERIES_PER_UNIT):
            queries = [self._queries[name] for name in group]
            headers = {self._headers[t] for query in queries for t in query.types if t in self._headers}
            code = "".join(query.definition for query in queries)
            yield Unit(self._text(sorted(headers), f"namespace souffle {{\n{code}}}\n"), True)
        for group in _groups({name: name for name in loops}, STRATA_PER_UNIT):
            yield Unit(self._text(group), True)
        for group in _groups({name: name for name in strata if name not in loops}, STRATA_PER_UNIT):
            yield Unit(self._text(group), False)
        yield Unit(self._text(rest), False)

    def _read(self, path: Path) -> str:
        """A symbol may look like code, so strings are put aside."""

        def hide(found: re.Match[str]) -> str:
            self._strings.append(found[0])
            return f"@{len(self._strings) - 1}@"

        return NEEDLESS.sub("", STRING.sub(hide, path.read_bytes().decode("latin-1")))

    def _inline_empty(self, header: str) -> None:
        """Most of an iteration goes into asking whether relations are empty."""
        source = header.replace(".hpp", ".cpp")
        if found := EMPTY.search(self._files.get(source, "")):
            self._files[source] = self._files[source].replace(found[0], "")
            self._files[header] = self._files[header].replace(
                "bool empty() const;", f"bool empty() const {found[1]}"
            )

    def _with_strings(self, text: str) -> str:
        return HIDDEN_STRING.sub(lambda found: self._strings[int(found[1])], text)

    def _text(self, names: Iterable[str], code: str = "") -> str:
        """The files with those that they include, so that a unit's text decides its object code."""
        seen: set[str] = set()

        def expanded(name: str) -> str:
            if name in seen:
                return ""
            seen.add(name)
            return INCLUDE.sub(lambda found: expanded(found[1]), self._files[name])

        return self._with_strings("".join([PRELUDE, *map(expanded, names), code]))

    def _without_queries(self, name: str) -> str:
        header = name.replace(".cpp", ".hpp")
        types = {relation: type_name for type_name, relation in MEMBER.findall(self._files[header])}
        declarations: dict[str, None] = {}

        def call(found: re.Match[str]) -> str:
            guard, body = found["guard"], found["body"]
            if STRATUM_STATE.search(body) or HIDDEN_STRING.search(body):
                return found[0].replace("[&](){", "[&]() __attribute__((noinline)) {", 1) + "\n"
            declaration, text = self._add_query(f"if ({guard or 'true'}) {{\n{body}}}\n", types)
            declarations[declaration] = None
            # In nearly every iteration a rule has no new rows, and that is found out without a call.
            fresh = FRESH_ROWS.search(guard) if guard else MERGE.match(body)
            return f"if (!{fresh[1]}->empty()) {text} /*query*/\n" if fresh else f"{text} /*query*/\n"

        text = PURGE.sub(r"if (!\1->empty()) \g<0> /*query*/", QUERY.sub(call, self._files[name]))
        text = STATEMENTS.sub(lambda found: f"[&]() __attribute__((noinline)) {{\n{found[0]}}}();\n", text)
        self._files[header] += f"namespace souffle {{\n{''.join(declarations)}}}\n"
        return text

    def _add_query(self, body: str, types: dict[str, str]) -> tuple[str, str]:
        """The declaration of a function with this body, and the call of it."""
        relations = list(dict.fromkeys(RELATION.findall(body)))
        constants = list(dict.fromkeys(CONSTANT.findall(body)))
        head = "".join(re.findall(r"\brel_(?:new_|delta_)?(\w+?)_\w{16}->insert", body)[:1])
        body = RELATION.sub(lambda found: f"r{relations.index(found[1])}", body)
        body = CONSTANT.sub(lambda found: f"c{constants.index(found[1])}", body)
        parameters = [
            "SymbolTable& symTable, RecordTable& recordTable",
            *(f"{types[relation]}* r{number}" for number, relation in enumerate(relations)),
            *(f"RamSigned c{number}" for number in range(len(constants))),
        ]
        name = f"query_{cache.digest(''.join([*parameters, body]).encode())}"
        signature = f"void {name}({', '.join(parameters)})"
        self._queries.setdefault(
            name, Query(f"{signature} {{\n{body}}}\n", [types[r] for r in relations], head)
        )
        return f"{signature};\n", f"{name}({', '.join(['symTable, recordTable', *relations, *constants])});"

    def _drop_wrappers(self, sources: list[str]) -> None:
        """Only inputs and outputs are reached through the interface, and a wrapper is slow to compile."""
        unused = {wrapper for name in sources for wrapper in WRAPPER.findall(self._files[name])}
        for name in (*sources, *(source.replace(".cpp", ".hpp") for source in sources)):
            lines = self._files[name].split("\n")
            kept = (line for line in lines if unused.isdisjoint(re.findall(r"\bwrapper_\w+", line)))
            self._files[name] = "\n".join(kept)


def _sharing_comparators(header: str) -> str:
    """Each relation type has its own comparators. Named by their text, equal ones share a B-tree class."""
    shared = []
    tuple_type = "".join(TUPLE.findall(header))

    def alias(found: re.Match[str]) -> str:
        body = tuple_type + found[2]
        name = f"comparator_{cache.digest(body.encode())}"
        shared.append(f"#ifndef HAS_{name}\n#define HAS_{name}\n")
        shared.append(f"namespace souffle {{\nstruct {name} {{\n{body}}};\n}}\n#endif\n")
        return f"using {found[1]} = {name};\n"

    header = COMPARATOR.sub(alias, header)
    return TYPE.sub(lambda found: "".join(shared) + found[0], header, count=1)


def _groups(keys: dict[str, str], size: int) -> list[list[str]]:
    """Groups names by a hash of their keys, so that a change to one leaves the other groups alone."""
    count = next(2**power for power in itertools.count() if 2**power * size >= len(keys))
    groups = collections.defaultdict(list)
    for name in sorted(keys):
        groups[zlib.crc32(keys[name].encode()) % count].append(name)
    return list(groups.values())
