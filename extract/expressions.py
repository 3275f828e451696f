"""Expressions, conditions and assignment targets."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from ramekin.extract.facts import Facts
from ramekin.extract.flow import UNBOUND, Edge
from ramekin.extract.names import Names, Unit
from ramekin.extract.purpose import last_name, loop_purpose
from ramekin.extract.scopes import FunctionNode, Scope, bound_names, reshaped_receiver, walk_scope

OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv"},
    **{ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul", ast.LShift: "lshift", ast.RShift: "rshift"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"},
    **{ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"},
    **{ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"},
}
MANY_JOINS = 6
YIELDED = ".yielded"


class Expressions(Names, ABC):
    """Each `_NodeName` method translates that kind of node, and returns the variable with its value."""

    def __init__(self, unit: Unit, scope: Scope, code: str, facts: Facts) -> None:
        super().__init__(unit, scope, code, facts)
        self.calls: list[tuple[int, ast.expr]] = []
        self.receiver: str | None = None

    @abstractmethod
    def function(self, node: FunctionNode) -> int:
        """Emit the making of a function."""

    def value(self, node: ast.expr) -> int:
        self.locate(node)
        translate: Callable[[ast.expr], int] | None = getattr(self, f"_{type(node).__name__}", None)
        return translate(node) if translate else self.emit("untranslated", type(node).__name__)

    def call(self, callee: int, positional: Sequence[int], named: Mapping[str, int] | None = None) -> int:
        return self.operands(self.emit("direct_call", self.use(callee)), positional, named)

    def helper(self, name: str, *arguments: int) -> int:
        return self.call(self.builtin(name), arguments)

    def special(self, name: str, *arguments: int) -> int:
        return self.operands(self.emit("special_call", name), arguments)

    def display(self, kind: str, items: Sequence[int] = (), named: Mapping[str, int] | None = None) -> int:
        return self.operands(self.emit("display", kind), items, named)

    def operate(self, op: ast.AST, left: int, right: int, in_place: bool = False) -> int:
        site = self.operands(self.emit("operator", OPERATORS[type(op)], int(in_place)), [left, right])
        if isinstance(op, ast.Add):
            self.joins_behind[site] = self.joins_behind.get(left, 0) + self.joins_behind.get(right, 0)
            if self.joins_behind[site] >= MANY_JOINS:
                self.fact("follows_many_joins", site)
        return site

    def items(self, variable: int) -> int:
        return self.emit("iterates", self.use(variable))

    def temporary(self) -> str:
        return f".{self.variable()}"

    # ---- Atoms and operators

    def _Constant(self, node: ast.Constant) -> int:
        return self.constant(node.value)

    def _Name(self, node: ast.Name) -> int:
        return self.load(node.id)

    def _Lambda(self, node: ast.Lambda) -> int:
        return self.function(node)

    def _Await(self, node: ast.Await) -> int:
        return self.value(node.value)

    def _NamedExpr(self, node: ast.NamedExpr) -> int:
        self.bind(node.target, variable := self.value(node.value), node.lineno)
        return variable

    def _Attribute(self, node: ast.Attribute) -> int:
        if isinstance(node.value, ast.Name) and self.unit.stub_imports.get(node.value.id) == "primitive":
            return self.emit("loads_library", "primitive", node.attr)
        receiver = self.value(node.value)
        self._locate_attribute(node, node)
        return self.emit("loads_attribute", self.use(receiver), self.scope.mangled(node.attr))

    def _Subscript(self, node: ast.Subscript) -> int:
        receiver, index = self.value(node.value), self.value(node.slice)
        self.locate(node)
        return self.special("__getitem__", receiver, index)

    def _Slice(self, node: ast.Slice) -> int:
        parts = [
            self.value(part) if part else self.constant(None) for part in (node.lower, node.upper, node.step)
        ]
        return self.display("slice", parts)

    def _BinOp(self, node: ast.BinOp) -> int:
        left, right = self.value(node.left), self.value(node.right)
        self.locate(node)
        return self.operate(node.op, left, right)

    def _UnaryOp(self, node: ast.UnaryOp) -> int:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self.emit("negates", self._truth(self.value(operand)))
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return self.constant(-number)
        variable = self.value(node.operand)
        self.locate(node)
        return self.operands(self.emit("unary", OPERATORS[type(node.op)]), [variable])

    def _Compare(self, node: ast.Compare) -> int:
        left, name = self.value(node.left), self.temporary()
        settled: list[Edge] = []
        for op, comparator in zip(node.ops, node.comparators, strict=True):
            right = self.value(comparator)
            self.locate(node)
            self.names[name] = self._compare(op, left, right)
            if comparator is not node.comparators[-1]:
                holds, fails = self.branch(self._truth(self.names[name]))
                settled.append(fails)
                self.join([holds])
            left = right
        if settled:
            self.join(settled + self.jump())
        return self.names.pop(name)

    def _compare(self, op: ast.cmpop, left: int, right: int) -> int:
        if isinstance(op, (ast.Is, ast.IsNot)):
            outcome = self.emit("compares_identity", self.use(left), self.use(right))
        elif isinstance(op, (ast.In, ast.NotIn)):
            outcome = self._truth(self.special("__contains__", right, left))
        else:
            return self.operate(op, left, right)
        return self.emit("negates", outcome) if isinstance(op, (ast.IsNot, ast.NotIn)) else outcome

    def _JoinedStr(self, node: ast.JoinedStr) -> int:
        text = self.value(node.values[0]) if node.values else self.constant("")
        for part in node.values[1:]:
            text = self.operate(ast.Add(), text, self.value(part))
        return text

    def _FormattedValue(self, node: ast.FormattedValue) -> int:
        variable = self.value(node.value)
        if node.conversion not in (-1, ord("s")):
            variable = self.helper("repr", variable)
        return self.helper("format", variable, *([self.value(node.format_spec)] if node.format_spec else []))

    # ---- Conditions

    def condition(self, node: ast.expr) -> tuple[list[Edge], list[Edge]]:
        """End the current path with a test. Returns the edges on which it holds, and those where it fails."""
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            fails, holds = self.condition(node.operand)
            return holds, fails
        if not isinstance(node, ast.BoolOp):
            holds_edge, fails_edge = self._test(node, self.value(node))
            return [holds_edge], [fails_edge]
        is_and = isinstance(node.op, ast.And)
        settled: list[Edge] = []
        going_on: list[Edge] = []
        for part in node.values:
            if going_on:
                self.join(going_on)
            going_on, ended = self.condition(part)[:: 1 if is_and else -1]
            settled += ended
        return (going_on, settled) if is_and else (settled, going_on)

    def _truth(self, variable: int) -> int:
        return self.emit("tests_truth", self.use(variable))

    def _test(self, node: ast.expr, variable: int) -> tuple[Edge, Edge]:
        """Branch on the value of `node`, and narrow the local that it tests on each side."""
        holds, fails = self.branch(self._truth(variable))
        match node:
            case ast.Name(name) | ast.NamedExpr(ast.Name(name)):
                self._narrow(holds, name, "narrows", "true")
                self._narrow(fails, name, "narrows", "false")
            case ast.Compare(ast.Name(name), [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
                is_none, is_other = (holds, fails) if isinstance(op, ast.Is) else (fails, holds)
                self._narrow(is_none, name, "narrows", "none")
                self._narrow(is_other, name, "narrows", "not none")
            case ast.Call(ast.Name("isinstance"), [ast.Name(name), second]) if self.facts.get("operand"):
                site, index, classes = self.facts["operand"][-1]
                if (site, index) == (variable, 1) and not isinstance(second, ast.Starred):
                    self._narrow(holds, name, "narrows_class", classes, 1)
                    self._narrow(fails, name, "narrows_class", classes, 0)
        return holds, fails

    def _narrow(self, edge: Edge, name: str, relation: str, *row: int | float | str) -> None:
        if old := (self.names[name] if name.startswith(".") else self.local(name)):
            edge.names[name] = self.variable()
            self.fact(relation, edge.site, edge.way, edge.names[name], self.use(old), *row)

    def _BoolOp(self, node: ast.BoolOp) -> int:
        name, is_or = self.temporary(), isinstance(node.op, ast.Or)
        settled: list[Edge] = []
        for part in node.values[:-1]:
            self.names[name] = self.value(part)
            ended, going_on = self._test(part, self.names[name])[:: 1 if is_or else -1]
            self._narrow(ended, name, "narrows", "true" if is_or else "false")
            settled.append(ended)
            self.join([going_on])
        self.names[name] = self.value(node.values[-1])
        self.join(settled + self.jump())
        return self.names.pop(name)

    def _IfExp(self, node: ast.IfExp) -> int:
        name = self.temporary()
        ends: list[Edge] = []
        for edges, arm in zip(self.condition(node.test), (node.body, node.orelse), strict=True):
            self.join(edges)
            variable = self.value(arm)
            self.names[name] = variable
            ends += self.jump()
        self.join(ends)
        return self.names.pop(name)

    # ---- Containers

    def _Tuple(self, node: ast.Tuple) -> int:
        return self._spread(node.elts)

    def _List(self, node: ast.List) -> int:
        if any(isinstance(item, ast.Starred) for item in node.elts):
            return self.helper("_new_list", self._spread(node.elts))
        return self.display("list", [self.value(item) for item in node.elts])

    def _Set(self, node: ast.Set) -> int:
        return self.helper("set", self._spread(node.elts))

    def _Dict(self, node: ast.Dict) -> int:
        return self._entries(list(zip(node.keys, node.values, strict=True)))

    def _spread(self, nodes: Sequence[ast.expr]) -> int:
        """A tuple of `nodes`, some of which may be starred."""
        pieces: list[int] = []
        plain: list[int] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                pieces += [self.display("tuple", plain)] if plain else []
                pieces.append(self.items(self.value(node.value)))
                plain = []
            else:
                plain.append(self.value(node))
        whole, *others = pieces + ([self.display("tuple", plain)] if plain or not pieces else [])
        for piece in others:
            whole = self.emit("joins", self.use(whole), self.use(piece))
        return whole

    def _entries(self, entries: Sequence[tuple[ast.expr | None, ast.expr]]) -> int:
        """A dict of `entries`; one with no key is a mapping to merge in."""
        leading: dict[str, int] = {}
        taken = 0
        for key, node in entries:
            if not (isinstance(key, ast.Constant) and isinstance(key.value, str)):
                break
            leading[key.value] = self.value(node)
            taken += 1
        made = self.display("dict", named=leading)
        for key, node in entries[taken:]:
            if key is None:
                self.helper("_merge_into", made, self.value(node))
            else:
                self.special("__setitem__", made, self.value(key), self.value(node))
        return made

    def _ListComp(self, node: ast.ListComp) -> int:
        return self.helper("_new_list", self._collect(node))

    def _SetComp(self, node: ast.SetComp) -> int:
        return self.helper("set", self._collect(node))

    def _GeneratorExp(self, node: ast.GeneratorExp) -> int:
        return self.helper("_new_iterator", self._collect(node))

    def _DictComp(self, node: ast.DictComp) -> int:
        made = self.display("dict")

        def add() -> None:
            self.special("__setitem__", made, self.value(node.key), self.value(node.value))

        self._comprehend(node.generators, [node.key, node.value], [], add)
        return made

    def _collect(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> int:
        """The items of a comprehension, as a tuple."""
        name = self.temporary()
        self.names[name] = self.display("tuple")

        def add() -> None:
            item = self.display("tuple", [self.value(node.elt)])
            self.names[name] = self.emit("joins", self.use(self.names[name]), item)

        subject = self._comprehend(node.generators, [node.elt], [name], add)
        collected = self.names.pop(name)
        if len(node.generators) > 1 or node.generators[0].ifs:
            return collected
        return self.helper("_as_long_as", collected, subject)

    def _comprehend(
        self,
        generators: Sequence[ast.comprehension],
        results: Sequence[ast.expr],
        carried: Sequence[str],
        add: Callable[[], None],
    ) -> int:
        """Emit the nested loops of a comprehension. Returns the items of the outermost."""
        generator, *inner = generators
        subject = self.items(self.value(generator.iter))

        def step(item: int) -> None:
            self.bind(generator.target, item, None)
            for test in generator.ifs:
                holds, fails = self.condition(test)
                self.loops[-1].continues += fails
                self.join(holds)
            if inner:
                self._comprehend(inner, results, carried, add)
            else:
                add()

        escaping = [name for name in self.assigned_in([*generator.ifs, *inner, *results]) if "." not in name]
        self.run_loop(subject, [*carried, *escaping], loop_purpose(generator.target, results), step)
        return subject

    def assigned_in(self, nodes: Sequence[ast.AST]) -> list[str]:
        names = []
        for node in walk_scope(nodes):
            receiver = reshaped_receiver(node)
            names += [receiver.id] if isinstance(receiver, ast.Name) else bound_names(node)
        return [name for name in dict.fromkeys(names) if self.scope.owner(name) is self.scope]

    # ---- Calls and generators

    def _Call(self, node: ast.Call) -> int:
        callee = self.value(node.func)
        if implicit := self._implicit_arguments(node):
            return self.call(callee, implicit)
        named = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
        if len(named) == len(node.keywords) and not any(isinstance(arg, ast.Starred) for arg in node.args):
            positional = [self._argument(node, arg) for arg in node.args]
            values = {name: self.value(part) for name, part in named.items()}
            self._locate_attribute(node, node.func)
            site = self.call(callee, positional, values)
        else:
            spread, options = self._spread(node.args), self._keywords(node.keywords)
            self._locate_attribute(node, node.func)
            site = self.emit("spread_call", self.use(callee), self.use(spread), self.use(options))
        self.calls.append((site, node.func))
        return site

    def _argument(self, call: ast.Call, node: ast.expr) -> int:
        # Only `next` can tell a generator that is passed on the spot from a tuple, which is cheaper.
        if isinstance(node, ast.GeneratorExp) and last_name(call.func) != "next":
            return self._collect(node)
        return self.value(node)

    def _keywords(self, keywords: Sequence[ast.keyword]) -> int:
        if not keywords:
            return UNBOUND
        return self._entries(
            [(ast.Constant(k.arg) if k.arg else None, k.value) for k in _named_first(keywords)]
        )

    def _implicit_arguments(self, node: ast.Call) -> list[int]:
        """What `super()`, `globals()` and `locals()` take from the frame that calls them."""
        if not isinstance(node.func, ast.Name) or node.args or node.keywords:
            return []
        if node.func.id == "super" and self.receiver and self.scope.enclosing_class:
            return [self.load("__class__"), self.load(self.receiver)]
        if node.func.id == "globals" and not self.unit.source.stub:
            return [self.emit("loads_owner", self.scope.module.code)]
        if node.func.id == "locals":
            bound = {name: held for name, held in self.names.items() if held not in self.maybe_unbound}
            return [
                self.display("dict", named={name: held for name, held in bound.items() if "." not in name})
            ]
        return []

    def _locate_attribute(self, node: ast.expr, attribute: ast.expr) -> None:
        """In a chain of methods over several lines, each stands where its name does, as in a traceback."""
        self.locate(node)
        if isinstance(attribute, ast.Attribute) and attribute.end_lineno != node.lineno:
            end = attribute.end_col_offset or 0
            self.place = (attribute.end_lineno or node.lineno, max(0, end - len(attribute.attr)), end)

    def _Yield(self, node: ast.Yield) -> int:
        item = self.value(node.value) if node.value else self.constant(None)
        return self.helper("_extend", self.names[YIELDED], self.display("tuple", [item]))

    def _YieldFrom(self, node: ast.YieldFrom) -> int:
        return self.helper("_extend", self.names[YIELDED], self.items(self.value(node.value)))

    # ---- Targets

    def bind(self, target: ast.expr, variable: int, line: int | None) -> None:
        """Assign to `target`. With a line, each name is reported as bound by the statement there."""
        match target:
            case ast.Name(name):
                if line and "." not in name and not self.unit.source.stub:
                    self.place = (line, target.col_offset, target.end_col_offset or 0)
                    joins = self.joins_behind.get(variable, 0)
                    variable = self.emit("binds", name, self.use(variable))
                    self.joins_behind[variable] = joins
                self.store(name, variable)
            case ast.Attribute(receiver, name):
                holder = self.value(receiver)
                self.locate(target)
                self.emit("stores_attribute", self.use(holder), self.scope.mangled(name), self.use(variable))
            case ast.Subscript(receiver, index):
                holder, key = self.value(receiver), self.value(index)
                self.locate(target)
                self.special("__setitem__", holder, key, variable)
            case ast.Tuple(parts) | ast.List(parts):
                self.locate(target)
                self._unpack(parts, variable, line)

    def _unpack(self, parts: Sequence[ast.expr], variable: int, line: int | None) -> None:
        starred = any(isinstance(part, ast.Starred) for part in parts)
        whole = self.emit("unpacks", self.items(variable), len(parts) - starred, int(starred))
        offset = 0
        for index, part in enumerate(parts):
            if isinstance(part, ast.Starred):
                offset = len(parts)
                bounds = [self.constant(bound) for bound in (index, index + 1 - offset or None, None)]
                rest = self.special("__getitem__", whole, self.display("slice", bounds))
                self.bind(part.value, self.helper("_new_list", rest), line)
            else:
                self.bind(part, self.emit("takes_item", whole, index - offset), line)


def _named_first(keywords: Sequence[ast.keyword]) -> list[ast.keyword]:
    return sorted(keywords, key=lambda keyword: keyword.arg is None)
