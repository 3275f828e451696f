"""Calls and `yield`."""

import ast
from abc import ABC
from collections.abc import Sequence

from ramekin.extract.containers import Containers
from ramekin.extract.flow import UNBOUND
from ramekin.extract.nodes import last_name
from ramekin.extract.targets import changed_tensor


class Calls(Containers, ABC):
    def _Call(self, node: ast.Call) -> int:
        changed = None if self.unit.source.stub else changed_tensor(node)
        if not changed:
            return self._call_of(self.value(node.func), node)
        self.watched[changed] = UNBOUND
        result = self._call_of(callee := self.value(node.func), node)
        is_output = any(keyword.value is changed for keyword in node.keywords)
        self.write_back(
            changed, self.watched[changed], "_as_output" if is_output else "_reshaped", result, callee
        )
        return result

    def _call_of(self, callee: int, node: ast.Call) -> int:
        if implicit := self._implicit_arguments(node):
            return self.call(callee, implicit)
        named = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
        if len(named) == len(node.keywords) and not any(isinstance(arg, ast.Starred) for arg in node.args):
            positional = [self._argument(node, arg) for arg in node.args]
            values = {name: self.value(part) for name, part in named.items()}
            self._locate_attribute(node, node.func)
            return self.call(callee, positional, values)
        spread, options = self._spread(node.args), self._keywords(node.keywords)
        self._locate_attribute(node, node.func)
        return self.emit("spread_call", self.use(callee), self.use(spread), self.use(options))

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
        """What `super()`, `exec(text)`, `globals()` and `locals()` take from the frame that calls them."""
        if not isinstance(node.func, ast.Name) or node.keywords:
            return []
        if node.func.id == "exec" and len(node.args) == 1 and self.scope.kind == "module":
            return [
                self.value(node.args[0]),
                self.helper("globals", self.emit("loads_owner", self.scope.code)),
            ]
        if node.args:
            return []
        if node.func.id == "super" and self.receiver and self.scope.enclosing_class:
            return [self.load("__class__"), self.load(self.receiver)]
        is_local = node.func.id in ("locals", "vars")
        if node.func.id == "globals" or (is_local and self.scope.kind == "module"):
            return [self.emit("loads_owner", self.scope.module.code)]
        if is_local:
            bound = {name: held for name, held in self.names.items() if held not in self.maybe_unbound}
            return [
                self.display("dict", named={name: held for name, held in bound.items() if "." not in name})
            ]
        return []

    def _Yield(self, node: ast.Yield) -> int:
        item = self.value(node.value) if node.value else self.constant(None)
        self.locate(node)
        return self.emit("yields", self.use(item))

    def _YieldFrom(self, node: ast.YieldFrom) -> int:
        source = self.value(node.value)
        subject = self.items(source)
        self.run_loop(subject, [], "yields", lambda item: self.emit("yields", self.use(item)))
        return self.helper("_final_value", source)


def _named_first(keywords: Sequence[ast.keyword]) -> list[ast.keyword]:
    return sorted(keywords, key=lambda keyword: keyword.arg is None)
