"""Instructions and control flow of one body, with its local variables in SSA form."""

import ast
import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ramekin.extract.facts import NUMBER_BITS, Facts

UNBOUND = 0
IF_FALSE, IF_TRUE, ALWAYS, OUT_OF_LOOP = range(4)


def span(node: ast.expr | ast.stmt | ast.ExceptHandler | ast.arg) -> tuple[int, int, int]:
    """The line, the first column and the end, which is 0 for a node of several lines."""
    end = node.end_col_offset if node.end_lineno == node.lineno else 0
    return node.lineno, node.col_offset, end or 0


class Numbers:
    """Instructions are numbered in a row, so variables that are no instruction come from elsewhere."""

    def __init__(self, first: int) -> None:
        self.next_site = first
        self.variables = itertools.count(first + (1 << NUMBER_BITS) - 1, -1)


@dataclass
class Edge:
    """A way out of an instruction that has no target yet, with the variables as they are on it."""

    site: int
    way: int
    names: dict[str, int]


@dataclass
class Loop:
    """A loop body. It runs in contexts of its own, so it sees outer variables only by capture."""

    site: int
    outer_guards: int
    used: set[int] = field(default_factory=set)
    continues: list[Edge] = field(default_factory=list)
    breaks: list[Edge] = field(default_factory=list)
    exhausted: list[Edge] = field(default_factory=list)


@dataclass
class Guard:
    """The body of a `try` or `with`: its instructions, and each value that it gives to a name."""

    depth: int
    before: dict[str, int]
    cleanup: Callable[[], object] | None = None
    """Emits what a jump out of the body must run."""
    sites: list[int] = field(default_factory=list)
    assigned: list[tuple[str, int]] = field(default_factory=list)


class Flow:
    def __init__(self, code: str, numbers: Numbers, facts: Facts) -> None:
        self.code = code
        self.numbers = numbers
        self.facts = facts
        self.names: dict[str, int] = {}
        self.maybe_unbound: set[int] = {UNBOUND}
        self.alive = True
        self.place = (1, 0, 0)
        self.loops: list[Loop] = []
        self.guards: list[Guard] = []
        self._depths: dict[int, int] = {}
        self.fact("body", code, numbers.next_site)

    def fact(self, relation: str, *row: int | float | str) -> None:
        self.facts.setdefault(relation, []).append(row)

    def locate(self, node: ast.expr | ast.stmt | ast.ExceptHandler) -> None:
        self.place = span(node)

    def site(self) -> int:
        site = self.numbers.next_site
        self.numbers.next_site += 1
        self._depths[site] = len(self.loops)
        self.fact("instruction", site, self.code, *self.place)
        if self.guards and self.guards[-1].depth == len(self.loops):
            self.guards[-1].sites.append(site)
        return site

    def emit(self, relation: str, *row: int | float | str) -> int:
        site = self.site()
        self.fact(relation, site, *row)
        return site

    def operands(self, site: int, positional: Sequence[int], named: Mapping[str, int] | None = None) -> int:
        named = named or {}
        self.fact("arity", site, len(positional), len(named))
        for index, variable in enumerate([*positional, *named.values()]):
            self.fact("operand", site, index, self.use(variable))
        for index, name in enumerate(named):
            self.fact("operand_name", site, index, name)
        return site

    def variable(self) -> int:
        variable = next(self.numbers.variables)
        self._depths[variable] = len(self.loops)
        return variable

    def use(self, variable: int) -> int:
        """Make `variable` available inside the loops that are open."""
        if variable != UNBOUND and self.loops:
            born = self._depths[variable]
            for index, loop in enumerate(self.loops):
                if index >= born and variable not in loop.used:
                    self.fact("captures", loop.site, variable)
                if index >= born - 1:
                    loop.used.add(variable)
        return variable

    def assign(self, name: str, variable: int) -> None:
        self.names[name] = variable
        for guard in self.guards:
            guard.assigned.append((name, variable))

    # ---- Branches and joins

    def jump(self, way: int = ALWAYS) -> list[Edge]:
        """End the current path, if there is one, with an edge to be joined later."""
        if not self.alive:
            return []
        self.alive = False
        if way == OUT_OF_LOOP:
            # The join comes after the loop has closed, too late to capture anything.
            for variable in self.names.values():
                if self._depths.get(variable) == len(self.loops):
                    self.use(variable)
        return [Edge(self.emit("jumps", way), way, dict(self.names))]

    def branch(self, test: int) -> tuple[Edge, Edge]:
        site = self.emit("branches", self.use(test))
        self.alive = False
        return Edge(site, IF_TRUE, dict(self.names)), Edge(site, IF_FALSE, dict(self.names))

    def join(self, edges: Sequence[Edge]) -> None:
        """Go on from all of `edges`. With none, what follows is dead."""
        self.alive = bool(edges)
        for edge in edges:
            self.fact("edge", edge.site, edge.way, self.numbers.next_site)
        if len(edges) == 1 and edges[0].way != OUT_OF_LOOP:
            self.names = edges[0].names
            return
        self.names = {}
        for name in dict.fromkeys(name for edge in edges for name in edge.names):
            sources = [edge.names.get(name, UNBOUND) for edge in edges]
            if len(set(sources)) == 1 and self._depths.get(sources[0], 0) <= len(self.loops):
                self.names[name] = sources[0]
                continue
            self.assign(name, merged := self._merge(sources))
            for edge, source in zip(edges, sources, strict=True):
                self.fact("moves", edge.site, edge.way, merged, self.use(source))

    def _merge(self, sources: Iterable[int]) -> int:
        merged = self.variable()
        if not self.maybe_unbound.isdisjoint(sources):
            self.maybe_unbound.add(merged)
        return merged

    # ---- Loops

    def run_loop(
        self, subject: int, assigned: Sequence[str], purpose: str, step: Callable[[int], object]
    ) -> list[Edge]:
        """Emit a loop whose body `step` emits, given the item. Returns the edges of its `break`s."""
        self.use(subject)
        before = dict(self.names)
        loop = Loop(self.site(), len(self.guards))
        self.loops.append(loop)
        heads = {name: self._merge([before.get(name, UNBOUND)]) for name in assigned}
        self.names.update(heads)
        item = self.variable()
        step(item)
        self.join(loop.continues + self.jump())
        again = {name: self.use(self.names.get(name, UNBOUND)) for name in heads} if self.alive else {}
        if self.alive:
            self.emit("ends_step", loop.site)
        self.loops.pop()

        self.fact("loop", loop.site, subject, item, self.numbers.next_site)
        self.fact("loop_form", loop.site, purpose)
        self.names, self.alive = before, True
        for name, head in heads.items():
            initial, last = self.use(before.get(name, UNBOUND)), again.get(name, UNBOUND)
            if head in loop.used:
                self.fact("carries", loop.site, head, initial, last)
            self.assign(name, final := self._merge([initial, last]))
            self.fact("loop_result", loop.site, final, initial, last, head)
        if loop.exhausted:
            self.join(self.jump() + loop.exhausted)
        return loop.breaks

    def leave(self, down_to: int) -> None:
        """Emit the `finally` clauses and `__exit__` calls that a jump out of them must run."""
        pending = self.guards
        for index in reversed(range(down_to, len(pending))):
            self.guards = pending[:index]
            if self.alive and (cleanup := pending[index].cleanup):
                cleanup()
        self.guards = pending

    # ---- Exceptions

    def guard(self, body: Callable[[], object], cleanup: Callable[[], object] | None = None) -> Guard:
        self.guards.append(Guard(len(self.loops), dict(self.names), cleanup))
        body()
        return self.guards.pop()

    def clean_up_on_exception(self, guard: Guard) -> None:
        """Emit the cleanup of `guard` for an exception, which then goes on its way."""
        assert guard.cleanup
        ends = self.jump()
        handler = self.start_handler(guard)
        with self.clause(handler, handler):
            guard.cleanup()
            self.pass_on(handler, handler)
        self.join(ends)

    def start_handler(self, guard: Guard) -> int:
        """Begin the code that an exception within `guard` leads to. Returns the exception."""
        handler = self.site()
        for site in guard.sites:
            self.fact("guarded", site, handler)
        self.names, self.alive = dict(guard.before), True
        values: dict[str, list[int]] = {}
        for name, variable in guard.assigned:
            values.setdefault(name, [guard.before.get(name, UNBOUND)]).append(variable)
        for name, sources in values.items():
            self.assign(name, merged := self._merge(sources))
            for source in sources:
                self.fact("handler_moves", handler, merged, self.use(source))
        return handler

    @contextlib.contextmanager
    def clause(self, handler: int, exception: int) -> Iterator[None]:
        """Emit code that has taken the exception."""
        start = self.site()
        yield
        self.fact("handles", start, exception, handler, self.numbers.next_site)

    def pass_on(self, handler: int, exception: int) -> None:
        if self.alive:
            self.fact("passes_on", handler, self.emit("raises", exception))
            self.alive = False
