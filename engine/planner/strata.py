"""Groups relations into strata, each after those that it reads, and refuses negation in a cycle."""

from collections.abc import Iterable, Iterator

from ramekin.engine.planner.lower import Form, Literal, Rule

Graph = dict[str, dict[str, None]]  # ordered sets, so that the result does not depend on hashing


def stratify(relations: Iterable[str], rules: list[Rule]) -> dict[str, int]:
    graph: Graph = {name: {} for name in relations}
    final_reads = []
    for rule in rules:
        for literal, use in reads(rule.body):
            graph[rule.clause.head.text][literal.name] = None
            if use:
                final_reads.append((rule.clause, literal, use))
    strata = _components(graph)
    for clause, literal, use in final_reads:
        head = clause.head.text
        if strata[head] == strata[literal.name]:
            cycle = " -> ".join([head, *_path(graph, literal.name, head)])
            raise clause.passage.error(literal.node, f"{literal.name} is {use} in a cycle ({cycle})")
    for rule in rules:
        for counter in (literal for literal in rule.body if literal.name == "autoinc"):
            own = strata[rule.clause.head.text]
            if not rule.clause.body or any(strata[read.name] == own for read, _ in reads(rule.body)):
                raise rule.clause.passage.error(
                    counter.node, "autoinc cannot be used in a fact or a recursive rule"
                )
    return strata


def reads(body: list[Literal], use: str = "") -> Iterator[tuple[Literal, str]]:
    """The atoms of a body, each with "negated", "aggregated" or nothing."""
    for literal in body:
        if literal.form is Form.ATOM:
            yield literal, use
        elif literal.form is Form.NEGATION:
            yield literal, "negated"
        elif literal.form is Form.AGGREGATE:
            yield from reads(literal.body, "aggregated")


def _components(graph: Graph) -> dict[str, int]:
    """Tarjan's algorithm, with its own stack. It numbers a component after all that it reaches."""
    order: dict[str, int] = {}
    lowest: dict[str, int] = {}
    component: dict[str, int] = {}
    unassigned: list[str] = []
    count = 0
    for root in graph:
        path = [] if root in order else [(root, iter(graph[root]))]
        while path:
            name, successors = path[-1]
            if name not in order:
                order[name] = lowest[name] = len(order)
                unassigned.append(name)
            if (following := next((s for s in successors if s not in order), None)) is not None:
                path.append((following, iter(graph[following])))
                continue
            path.pop()
            lowest[name] = min(lowest[s] for s in (name, *graph[name]) if s not in component)
            if lowest[name] == order[name]:
                while name not in component:
                    component[unassigned.pop()] = count
                count += 1
    return component


def _path(graph: Graph, start: str, goal: str) -> list[str]:
    paths = {start: [start]}
    frontier = [start]
    for name in frontier:
        for following in graph[name]:
            if following not in paths:
                paths[following] = [*paths[name], following]
                frontier.append(following)
    return paths[goal]
