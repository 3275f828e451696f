"""Instantiates components, leaving a flat program with qualified names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ramekin.engine.errors import suggestion
from ramekin.engine.front.syntax import Node, Statement

MAX_DEPTH = 100
SHADOWING = "own"
TYPE_DECLARATIONS = ("subtype", "union", "record_type", "adt")


@dataclass
class Component:
    header: Statement | None
    parent: "Component | None"
    statements: list[Statement] = field(default_factory=list)
    children: dict[str, "Component"] = field(default_factory=dict)

    @property
    def parameters(self) -> list[str]:
        return [name.text for name in self.header.node.children[0].children] if self.header else []

    @property
    def bases(self) -> tuple[Node, ...]:
        return self.header.node.children[1:] if self.header else ()

    def find(self, name: str, depth: int = 0) -> "Component | None":
        """Looks among this component's own, then its bases', then the enclosing component's."""
        if name in self.children or self.parent is None:
            return self.children.get(name)
        for base in self.bases if depth < MAX_DEPTH else ():
            inherited = self.parent.find(base.text, depth + 1)
            if inherited and name in inherited.children:
                return inherited.children[name]
        return self.parent.find(name, depth)


def instantiate(statements: list[Statement]) -> list[Statement]:
    program = _nest(statements)
    return _content(program, {}, frozenset(), 0)


def _nest(statements: list[Statement]) -> Component:
    current = Component(None, None)
    for statement in statements:
        node, passage = statement
        if node.kind == "component":
            name = node.children[0]
            if name.text in current.children:
                raise passage.error(name, f"component {name.text} is declared twice")
            current.children[name.text] = Component(statement, current)
            current = current.children[name.text]
        elif node.kind in ("end", "override") and current.parent is None:
            raise passage.error(node, "this is outside any component")
        elif node.kind == "end" and current.parent:
            current = current.parent
        else:
            current.statements.append(statement)
    if current.header:
        raise current.header.passage.error(current.header.node, "this component has no closing '}'")
    return current


def _content(
    component: Component, binding: Mapping[str, str], overridden: frozenset[str], depth: int
) -> list[Statement]:
    content: list[Statement] = []
    overrides = [statement for statement in component.statements if statement.node.kind == "override"]
    if component.header:
        hidden = overridden | {statement.node.text for statement in overrides}
        for base in component.bases:
            content += _use(Statement(base, component.header.passage), component, binding, hidden, depth)
    _check_overrides(overrides, content)
    for statement in component.statements:
        node, passage = statement
        if node.kind == "instance":
            used = _use(Statement(node.children[0], passage), component, binding, frozenset(), depth)
            content += qualify(used, node.text)
        elif node.kind == "clause" and overridden:
            heads = [head for head in node.children[:-1] if head.text.partition(".")[0] not in overridden]
            clause = node.with_children([*heads, node.children[-1]])
            content.append(Statement(_rename(clause, {}, binding, {}), passage))
        elif node.kind != "override":
            content.append(Statement(_rename(node, {}, binding, {}), passage) if binding else statement)
    return content


def _use(
    reference: Statement, scope: Component, binding: Mapping[str, str], hidden: frozenset[str], depth: int
) -> list[Statement]:
    node, passage = reference
    name = binding.get(node.text, node.text)
    component = scope.find(name)
    if component is None:
        raise passage.error(node, f"component {name} is not declared{suggestion(name, scope.children)}")
    if depth == MAX_DEPTH:
        raise passage.error(node, f"component {name} contains or extends itself")
    if len(node.children) != len(component.parameters):
        raise passage.error(node, f"component {name} takes {len(component.parameters)} type arguments")
    arguments = [binding.get(argument.text, argument.text) for argument in node.children]
    inner = {**binding, **dict(zip(component.parameters, arguments, strict=True))}
    return _content(component, inner, hidden, depth + 1)


def _check_overrides(overrides: list[Statement], inherited: list[Statement]) -> None:
    overridable = {
        name.text
        for node, _ in inherited
        if node.kind == "relation" and any(word.text == "overridable" for word in node.all("qualifier"))
        for name in node.all("name")
    }
    for node, passage in overrides:
        if node.text not in overridable:
            raise passage.error(node, f"no base component declares {node.text} as overridable")


def shadowing(content: list[Statement], base: list[Statement]) -> list[Statement]:
    """`content`, with each name that both it and `base` declare moved under SHADOWING."""
    clashes = (own & taken for own, taken in zip(_declared(content), _declared(base), strict=True))
    return _prefixed(content, clashes, SHADOWING)


def qualify(content: list[Statement], instance: str) -> list[Statement]:
    return _prefixed(content, _declared(content), instance)


def _prefixed(content: list[Statement], names: Iterable[set[str]], prefix: str) -> list[Statement]:
    relations, types, branches = ({name: f"{prefix}.{name}" for name in group} for group in names)
    return [Statement(_rename(node, relations, types, branches), passage) for node, passage in content]


def _declared(content: list[Statement]) -> tuple[set[str], set[str], set[str]]:
    """The names of relations, of types and of branches."""
    relations: set[str] = set()
    types: set[str] = set()
    branches: set[str] = set()
    for node, _ in content:
        if node.kind == "relation":
            relations.update(name.text for name in node.all("name"))
        elif node.kind in TYPE_DECLARATIONS:
            types.add(node.text)
            branches.update(branch.text for branch in node.all("branch"))
    return relations, types, branches


def _rename(
    root: Node, relations: Mapping[str, str], types: Mapping[str, str], branches: Mapping[str, str]
) -> Node:
    tables = {"atom": relations, "name": relations, "branch": branches}
    tables |= dict.fromkeys(("type", "cast", *TYPE_DECLARATIONS), types)

    def rename(node: Node) -> Node:
        if node.kind == "choice":
            return node
        text = tables[node.kind].get(node.text, node.text) if node.kind in tables else node.text
        return Node(node.kind, text, tuple([rename(child) for child in node.children]), node.offset)

    return rename(root)
