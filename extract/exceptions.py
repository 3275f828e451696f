"""`raise`, `assert`, `try` and `with`."""

import ast
from abc import ABC
from collections.abc import Sequence

from ramekin.extract.flow import UNBOUND, Edge, Guard
from ramekin.extract.nodes import last_name, walk_scope
from ramekin.extract.statements import Statements

HANDLED = ".exception"


class Exceptions(Statements, ABC):
    def _Raise(self, node: ast.Raise) -> None:
        match node.exc:
            case None:
                exception = self.names.get(HANDLED) or self.builtin("RuntimeError")
            case ast.Name("SystemExit") | ast.Call(ast.Name("SystemExit"), []):
                exception = self.helper("_exit_class", self.constant(None))
            case ast.Call(ast.Name("SystemExit"), [status]):
                exception = self.helper("_exit_class", self.value(status))
            # The message is of no use here, and often costs more to work out than the function around it.
            case ast.Call(cls) | cls:
                exception = self.value(cls)
        self.locate(node)
        self.emit("raises", self.use(exception))
        self.alive = False

    def _Assert(self, node: ast.Assert) -> None:
        holds, fails = self.condition(node.test)
        self.join(fails)
        self.locate(node)
        self.emit("fails_assertion", ast.unparse(node.test)[:200])
        # A failed assertion is one more statement that the analysis goes on past.
        self.join(self.jump() + holds)

    def _Try(self, node: ast.Try | ast.TryStar) -> None:
        if not node.finalbody:
            self._try_except(node)
            return
        guard = self.guard(lambda: self._try_except(node), lambda: self.block(node.finalbody))
        self.block(node.finalbody)
        self.clean_up_on_exception(guard)

    _TryStar = _Try

    def _try_except(self, node: ast.Try | ast.TryStar) -> None:
        if not node.handlers:
            self.block(node.body)
            return
        guard = self.guard(lambda: self.block(node.body))
        if _does_without_import(node.handlers):
            for site in guard.sites:
                self.fact("optional_import", site)
        self.block(node.orelse)
        ends = self.jump()
        self.join(ends + self._except_clauses(node.handlers, guard))

    def _except_clauses(self, clauses: Sequence[ast.ExceptHandler], guard: Guard) -> list[Edge]:
        handler = exception = self.start_handler(guard)
        self.fact("has_clauses", handler)
        ends: list[Edge] = []
        for clause in clauses:
            self.locate(clause)
            classes = self.value(clause.type) if clause.type else self.builtin("BaseException")
            accepts, refuses = self.branch(self.helper("_catches", exception, classes))
            accepted, refused = self.variable(), self.variable()
            self.fact("narrows_class", accepts.site, accepts.way, accepted, exception, classes, 1)
            self.fact("narrows_class", refuses.site, refuses.way, refused, exception, classes, 0)
            self.join([accepts])
            with self.clause(handler, accepted):
                self._except_body(clause, accepted)
            ends += self.jump()
            self.join([refuses])
            exception = refused
        self.pass_on(handler, exception)
        return ends

    def _except_body(self, clause: ast.ExceptHandler, exception: int) -> None:
        outer, self.names[HANDLED] = self.names.get(HANDLED), exception
        if clause.name:
            self.store(clause.name, exception)
        self.block(clause.body)
        self.names.pop(HANDLED, None)
        if outer:
            self.names[HANDLED] = outer
        if clause.name and self.alive:
            self.store(clause.name, UNBOUND)

    def _With(self, node: ast.With | ast.AsyncWith, index: int = 0) -> None:
        if index == len(node.items):
            self.block(node.body)
            return
        item, prefix = node.items[index], "__a" if isinstance(node, ast.AsyncWith) else "__"
        manager = self.value(item.context_expr)
        entered = self.special(f"{prefix}enter__", manager)
        if item.optional_vars:
            self.bind(item.optional_vars, entered, node.lineno)

        def leave() -> None:
            self.locate(item.context_expr)
            self.special(f"{prefix}exit__", manager, *[self.constant(None)] * 3)

        guard = self.guard(lambda: self._With(node, index + 1), leave)
        if self.alive:
            leave()
        ends = self.jump()
        self.locate(item.context_expr)
        handler = self.start_handler(guard)
        self.fact("has_manager", handler, self.use(manager))
        with self.clause(handler, handler):
            method = self.constant(f"{prefix}exit__")
            swallows, lets_through = self.branch(self.helper("_swallows", manager, method, handler))
            self.join([lets_through])
            self.pass_on(handler, handler)
        self.join([*ends, swallows])

    _AsyncWith = _With


def _does_without_import(handlers: Sequence[ast.ExceptHandler]) -> bool:
    """Whether the first clause takes a failed import, and lets the program go on."""
    if not handlers[0].type:
        return False
    caught = {last_name(part) for part in ast.walk(handlers[0].type) if isinstance(part, ast.Name)}
    return not caught.isdisjoint({"ImportError", "ModuleNotFoundError"}) and not any(
        isinstance(part, ast.Raise)
        or (isinstance(part, ast.Call) and last_name(part.func) in ("exit", "quit"))
        for part in walk_scope(handlers[0].body)
    )
