"""Tests, the narrowing that they allow, and the expressions that branch."""

import ast
from abc import ABC

from ramekin.extract.flow import Edge
from ramekin.extract.targets import Targets


class Conditions(Targets, ABC):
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
