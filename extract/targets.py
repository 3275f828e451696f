"""Assignment targets."""

import ast
from abc import ABC
from collections.abc import Sequence

from ramekin.extract.expressions import Expressions
from ramekin.extract.nodes import bound_names, walk_scope

# Values are immutable to the rules, so a method that reshapes its receiver is read as an assignment to it.
RESHAPING_METHODS = frozenset(
    {
        "squeeze_",
        "unsqueeze_",
        "transpose_",
        "swapaxes_",
        "swapdims_",
        "t_",
        "resize_",
        "resize_as_",
        "as_strided_",
        "set_shape",
        "thumbnail",
    }
)


class Targets(Expressions, ABC):
    def bind(self, target: ast.expr, variable: int, line: int | None) -> None:
        """Assign to `target`. With a line, each name is reported as bound by the statement there."""
        match target:
            case ast.Name(name):
                if line and "." not in name and not self.unit.source.stub:
                    self.place = (line, target.col_offset, target.end_col_offset or 0)
                    variable = self.mention(
                        self.emit("binds", name, self.use(variable)), target, name, "binds"
                    )
                self.store(name, variable)
            case ast.Attribute(receiver, name):
                holder = self.value(receiver)
                self.locate(target)
                self.emit("stores_attribute", self.use(holder), self.scope.mangled(name), self.use(variable))
                if changed_tensor(target):
                    self.write_back(receiver, holder, f"_with_{name}", variable)
            case ast.Subscript(receiver, index):
                holder, key = self.value(receiver), self.value(index)
                self.locate(target)
                self.special("__setitem__", holder, key, variable)
            case ast.Tuple(parts) | ast.List(parts):
                self.locate(target)
                self._unpack(parts, variable, line)

    def write_back(self, changed: ast.expr, old: int, helper: str, *arguments: int) -> None:
        """Tensors are values, so a change in place is an assignment to what held the tensor."""
        self.fact("changes_in_place", new := self.helper(helper, old, *arguments), old)
        match changed:
            case ast.Subscript(receiver, index):
                self.helper("_put_tensor", self.value(receiver), self.value(index), new)
            case ast.Attribute(receiver, name):
                self.helper("_set_tensor", self.value(receiver), self.constant(self.scope.mangled(name)), new)
            case ast.Name(name) if self.scope.owner(name) is self.scope or name in self.scope.declared_global:
                self.store(name, new)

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

    def _NamedExpr(self, node: ast.NamedExpr) -> int:
        self.bind(node.target, variable := self.value(node.value), node.lineno)
        return variable

    def assigned_in(self, nodes: Sequence[ast.AST]) -> list[str]:
        names = []
        for node in walk_scope(nodes):
            receiver = changed_tensor(node)
            names += [receiver.id] if isinstance(receiver, ast.Name) else bound_names(node)
        return [name for name in dict.fromkeys(names) if self.scope.owner(name) is self.scope]


def changed_tensor(node: ast.AST) -> ast.expr | None:
    """The name, attribute or item whose dtype or shape this call or assignment target may change in place."""
    match node:
        case ast.Attribute(ast.Name("self" | "cls")):
            return None
        case ast.Attribute(changed, "shape" | "data", ast.Store()):
            pass
        case ast.Call(ast.Attribute(changed, method)) if method in RESHAPING_METHODS:
            # In-place methods end in an underscore and return their receiver, so they can be chained.
            while isinstance(changed, ast.Call) and isinstance(inner := changed.func, ast.Attribute):
                if not inner.attr.endswith("_"):
                    return None
                changed = inner.value
        case ast.Call(keywords=[*_] as keywords) if "out" in (named := {k.arg: k.value for k in keywords}):
            changed = named["out"]
        case _:
            return None
    return changed if isinstance(changed, (ast.Name, ast.Attribute, ast.Subscript)) else None
