"""Atoms and operators, and what all expressions have in common."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from ramekin.extract.facts import Facts
from ramekin.extract.flow import Edge
from ramekin.extract.names import Names, Unit
from ramekin.extract.nodes import FunctionNode
from ramekin.extract.scopes import Scope

OPERATORS: dict[type[ast.AST], str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv"},
    **{ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul", ast.LShift: "lshift", ast.RShift: "rshift"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"},
    **{ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"},
    **{ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"},
}


class Expressions(Names, ABC):
    """Each `_NodeName` method translates that kind of node, and returns the variable with its value."""

    def __init__(self, unit: Unit, scope: Scope, code: str, facts: Facts) -> None:
        super().__init__(unit, scope, code, facts)
        self.receiver: str | None = None
        self.watched: dict[ast.expr, int] = {}
        """The variable of each of these expressions, once it has been translated."""

    @abstractmethod
    def function(self, node: FunctionNode) -> int:
        """Emit the making of a function."""

    def value(self, node: ast.expr) -> int:
        self.locate(node)
        translate: Callable[[ast.expr], int] | None = getattr(self, f"_{type(node).__name__}", None)
        variable = translate(node) if translate else self.emit("untranslated", type(node).__name__)
        if node in self.watched:
            self.watched[node] = variable
        return variable

    def call(self, callee: int, positional: Sequence[int], named: Mapping[str, int] | None = None) -> int:
        return self.operands(self.emit("direct_call", self.use(callee)), positional, named)

    def helper(self, name: str, *arguments: int) -> int:
        return self.call(self.builtin(name), arguments)

    def special(self, name: str, *arguments: int) -> int:
        return self.operands(self.emit("special_call", name), arguments)

    def display(self, kind: str, items: Sequence[int] = (), named: Mapping[str, int] | None = None) -> int:
        return self.operands(self.emit("display", kind), items, named)

    def operate(self, op: ast.AST, left: int, right: int, in_place: bool = False) -> int:
        return self.operands(self.emit("operator", OPERATORS[type(op)], int(in_place)), [left, right])

    def items(self, variable: int) -> int:
        return self.emit("iterates", self.use(variable))

    def temporary(self) -> str:
        return f".{self.variable()}"

    # ---- Atoms and operators

    def _Constant(self, node: ast.Constant) -> int:
        return self.constant(node.value)

    def _Name(self, node: ast.Name) -> int:
        return self.mention(self.load(node.id), node, node.id, "reads")

    def _Lambda(self, node: ast.Lambda) -> int:
        return self.function(node)

    def _Await(self, node: ast.Await) -> int:
        return self.value(node.value)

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
        if node.format_spec:
            return self.helper("format", variable, self.value(node.format_spec))
        return self.helper("_shown", variable)

    def _truth(self, variable: int) -> int:
        return self.emit("tests_truth", self.use(variable))

    def _locate_attribute(self, node: ast.expr, attribute: ast.expr) -> None:
        """In a chain of methods over several lines, each stands where its name does, as in a traceback."""
        self.locate(node)
        if isinstance(attribute, ast.Attribute) and attribute.end_lineno != node.lineno:
            end = attribute.end_col_offset or 0
            self.place = (attribute.end_lineno or node.lineno, max(0, end - len(attribute.attr)), end)
