"""Splits clauses until each has one head and a plain conjunction of literals as its body."""

from dataclasses import dataclass

from ramekin.engine.front.syntax import Node, Passage, Statement

MAX_ALTERNATIVES = 10_000
OPPOSITES = {"=": "!=", "<": ">=", ">": "<=", "match": "!match", "contains": "!contains", "true": "false"}
OPPOSITES |= {opposite: text for text, opposite in OPPOSITES.items()}


@dataclass(slots=True, eq=False)
class Clause:
    """In a subsumption, the body starts with the head, which is the lesser atom, and then the greater."""

    head: Node
    body: tuple[Node, ...]
    passage: Passage
    is_subsumption: bool = False

    def rewritten(self, head: Node, body: tuple[Node, ...]) -> "Clause":
        return Clause(head, body, self.passage, self.is_subsumption)

    def nodes(self) -> list[Node]:
        found = [self.head, *self.body]
        for node in found:
            found += node.children
        return found


def split(statement: Statement) -> list[Clause]:
    node, passage = statement
    *heads, body = node.children
    heads = [_flatten_aggregates(head, passage) for head in heads]
    bodies = _alternatives(body, False, passage)
    if node.kind == "subsumption":
        if heads[0].text != heads[1].text:
            raise passage.error(heads[1], "a subsumption compares two rows of one relation")
        return [Clause(heads[0], (*heads, *literals), passage, is_subsumption=True) for literals in bodies]
    return [Clause(head, literals, passage) for head in heads for literals in bodies]


def _alternatives(node: Node, is_negated: bool, passage: Passage) -> list[tuple[Node, ...]]:
    if node.kind == "not":
        return _alternatives(node.children[0], not is_negated, passage)
    if node.text in ("=", "!=") and _are_like_records(*node.children):
        pairs = zip(*(record.children for record in node.children), strict=True)
        fields = Node(
            "and", "", tuple(Node("constraint", "=", pair, node.offset) for pair in pairs), node.offset
        )
        return _alternatives(fields, is_negated != (node.text == "!="), passage)
    if node.kind not in ("and", "or"):
        node = _flatten_aggregates(node, passage)
        if is_negated and node.kind == "atom":
            node = Node("not", "", (node,), node.offset)
        elif is_negated:
            node = node.with_text(OPPOSITES[node.text])
        return [(node,)]
    parts = [_alternatives(child, is_negated, passage) for child in node.children]
    if (node.kind == "or") != is_negated:
        return [alternative for part in parts for alternative in part]
    products: list[tuple[Node, ...]] = [()]
    for part in parts:
        if len(products) * len(part) > MAX_ALTERNATIVES:
            raise passage.error(node, f"this body has more than {MAX_ALTERNATIVES:,} alternatives")
        products = [start + rest for start in products for rest in part]
    return products


def _are_like_records(left: Node, right: Node) -> bool:
    """Two such records are compared field by field, so they need no declared type."""
    return left.kind == right.kind == "record" and len(left.children) == len(right.children)


def _flatten_aggregates(root: Node, passage: Passage) -> Node:
    """Makes the first child of each aggregate an `and` of plain literals."""
    if not any(child.children for child in root.children) and root.kind != "aggregate":
        return root
    if root.kind != "aggregate":
        return root.with_children(
            [_flatten_aggregates(c, passage) if c.children else c for c in root.children]
        )
    body, *targets = root.children
    if len(targets) != (root.text != "count"):
        raise passage.error(
            root, f"{root.text} takes {'no' if root.text == 'count' else 'one'} term before ':'"
        )
    bodies = _alternatives(body, False, passage)
    if len(bodies) != 1:
        raise passage.error(root, "the body of an aggregate cannot have alternatives")
    targets = [_flatten_aggregates(target, passage) for target in targets]
    return root.with_children([Node("and", "", bodies[0], body.offset), *targets])
