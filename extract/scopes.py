"""Which body owns each name, and which names are shared between bodies."""

import ast
from dataclasses import dataclass, field

from ramekin.extract.nodes import DEFINITIONS, FunctionNode, bound_names, parameters, walk_scope


@dataclass(eq=False)
class Scope:
    """A module, class or function body."""

    kind: str
    name: str
    parent: "Scope | None"
    code: str = ""
    bound: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)
    declared_nonlocal: set[str] = field(default_factory=set)
    shared: set[str] = field(default_factory=set)
    """Names of this scope that an inner body uses."""
    volatile: set[str] = field(default_factory=set)
    """Names of this scope that an inner body assigns."""
    imported: set[str] = field(default_factory=set)
    has_wildcard: bool = False
    is_open: bool = False
    """Whether any of a module's variables may be bound without being named, as by `exec`."""
    yields: bool = False
    lambdas: int = 0

    @property
    def module(self) -> "Scope":
        return self.parent.module if self.parent else self

    @property
    def path(self) -> str:
        """The dotted name within the file."""
        if self.parent is None or self.parent.parent is None or self.name in self.parent.declared_global:
            return self.name
        return f"{self.parent.path}.{self.name}"

    @property
    def enclosing_class(self) -> "Scope | None":
        if self.kind == "class":
            return self
        return self.parent.enclosing_class if self.parent else None

    def owner(self, name: str) -> "Scope":
        """The scope whose variable `name` is here. The module stands for the built-ins too."""
        if name in self.declared_global:
            return self.module
        if name in self.bound and name not in self.declared_nonlocal:
            return self
        return self.outer_owner(name)

    def outer_owner(self, name: str) -> "Scope":
        outer = self.parent
        while outer and outer.kind == "class":
            outer = outer.parent
        return outer.owner(name) if outer else self

    def mangled(self, name: str) -> str:
        """An attribute's name as Python stores it."""
        if name.startswith("__") and not name.endswith("__") and (cls := self.enclosing_class):
            return f"_{cls.name.lstrip('_')}{name}"
        return name


def find_scopes(tree: ast.Module, is_open: bool = False) -> dict[ast.AST, Scope]:
    """The scope of the module and of each definition in it."""
    module = Scope("module", "<module>", None, has_wildcard=is_open, is_open=is_open)
    scopes: dict[ast.AST, Scope] = {tree: module}
    pending: list[tuple[Scope, list[ast.AST]]] = [(scopes[tree], list(tree.body))]
    while pending:
        scope, nodes = pending.pop()
        for node in walk_scope(nodes):
            _note(scope, node)
            if isinstance(node, DEFINITIONS):
                scopes[node] = _open(scope, node)
                pending.append((scopes[node], [node.body] if isinstance(node, ast.Lambda) else [*node.body]))
    if module.is_open:
        module.volatile.update(name for name in module.bound if "." not in name)
    for scope in scopes.values():
        for name in scope.declared_global | scope.declared_nonlocal:
            if name in scope.bound and scope.parent:
                scope.owner(name).volatile.add(name)
                scope.owner(name).shared.add(name)
        for name in scope.used:
            # A class body may read an outer variable before it binds its own.
            owner = scope.outer_owner(name) if scope.kind == "class" else scope.owner(name)
            if owner is not scope:
                owner.shared.add(name)
    return scopes


def _note(scope: Scope, node: ast.AST) -> None:
    scope.bound.update(bound_names(node))
    if isinstance(node, ast.Name):
        scope.used.add(node.id)
    elif isinstance(node, ast.Global):
        scope.declared_global.update(node.names)
    elif isinstance(node, ast.Nonlocal):
        scope.declared_nonlocal.update(node.names)
    elif isinstance(node, (ast.Yield, ast.YieldFrom)):
        scope.yields = True
    elif isinstance(node, ast.alias):
        scope.imported.update(bound_names(node))
        scope.has_wildcard |= node.name == "*"
    elif _opens_globals(scope, node):
        scope.module.is_open = scope.module.has_wildcard = True


def _opens_globals(scope: Scope, node: ast.AST) -> bool:
    """Whether node gives the module's variables to code that may bind any of them."""
    match node:
        case ast.Call(ast.Name("exec" | "globals")):
            return True
        case ast.Call(ast.Name("vars" | "locals"), []):
            return scope.parent is None
        case ast.Subscript(ast.Attribute(_, "modules"), ast.Name("__name__"), ast.Load()):
            return True
    return False


def _open(parent: Scope, node: FunctionNode | ast.ClassDef) -> Scope:
    if isinstance(node, ast.ClassDef):
        return Scope("class", node.name, parent)
    if isinstance(node, ast.Lambda):
        parent.lambdas += 1
    name = f"<lambda{parent.lambdas}>" if isinstance(node, ast.Lambda) else node.name
    return Scope("function", name, parent, bound={arg.arg for arg, _ in parameters(node.args)})
