"""Simple statements, branches and loops."""

import ast
from abc import ABC
from collections.abc import Callable, Sequence
from dataclasses import replace

from ramekin.extract.calls import Calls
from ramekin.extract.flow import OUT_OF_LOOP, UNBOUND, Edge


class Statements(Calls, ABC):
    """Each `_NodeName` method translates that kind of statement."""

    def block(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            if not self.alive:
                return
            self.locate(statement)
            translate: Callable[[ast.stmt], None] | None = getattr(self, f"_{type(statement).__name__}", None)
            if translate:
                translate(statement)
            else:
                self.emit("untranslated", type(statement).__name__)

    def finish(self, variable: int, written: bool = False) -> None:
        """Return from the body."""
        place = self.place
        self.leave(0)
        if self.alive:
            self.place = place
            self.emit("returns", self.use(variable), int(written and not self.scope.yields))
            self.alive = False

    def _Pass(self, node: ast.stmt) -> None:
        """Scopes have taken what there is to take from these."""

    _Global = _Nonlocal = _Pass

    def _Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self.value(node.value)

    def _Return(self, node: ast.Return) -> None:
        variable = self.value(node.value) if node.value else self.constant(None)
        self.locate(node)
        if node.value and not self.unit.source.stub:
            variable = self.mention(
                self.emit("binds", "return", self.use(variable)), node, "return", "returns"
            )
        self.finish(variable, node.value is not None)

    # ---- Assignment

    def _Assign(self, node: ast.Assign) -> None:
        match node:
            # `a, b = x, y` needs no tuple, so the rules see which value goes to which target.
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(parts)) if len(targets) == len(parts) and not any(
                isinstance(part, ast.Starred) for part in (*targets, *parts)
            ):
                variables = [self.value(part) for part in parts]
            case _:
                targets, variables = node.targets, [self.value(node.value)] * len(node.targets)
        for target, variable in zip(targets, variables, strict=True):
            self.bind(target, variable, node.lineno)

    def _AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.bind(node.target, self.value(node.value), node.lineno)

    def _TypeAlias(self, node: ast.stmt) -> None:
        self.bind(vars(node)["name"], self.emit("loads_library", "typing", "Any"), None)

    def _AugAssign(self, node: ast.AugAssign) -> None:
        def updated(old: int) -> int:
            change = self.value(node.value)
            self.locate(node)
            return self.operate(node.op, old, change, in_place=True)

        match node.target:
            case ast.Name(name):
                self.bind(node.target, updated(self.load(name)), node.lineno)
            case ast.Attribute(receiver, name):
                holder, name = self.use(self.value(receiver)), self.scope.mangled(name)
                self.emit(
                    "stores_attribute", holder, name, updated(self.emit("loads_attribute", holder, name))
                )
            case ast.Subscript(receiver, index):
                holder, key = self.value(receiver), self.value(index)
                self.special("__setitem__", holder, key, updated(self.special("__getitem__", holder, key)))

    def _Delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            match target:
                case ast.Name(name):
                    self.store(name, UNBOUND)
                case ast.Attribute(receiver, name):
                    self.helper("delattr", self.value(receiver), self.constant(self.scope.mangled(name)))
                case ast.Subscript(receiver, index):
                    self.special("__delitem__", self.value(receiver), self.value(index))
                case ast.Tuple(parts) | ast.List(parts):
                    self._Delete(ast.Delete(parts))

    # ---- Imports

    def _Import(self, node: ast.Import) -> None:
        for alias in node.names:
            modules = self._import(alias.name)
            self.store(alias.asname or alias.name.partition(".")[0], modules[-1 if alias.asname else 0])

    def _ImportFrom(self, node: ast.ImportFrom) -> None:
        dotted = self.unit.source.absolute(node.module, node.level)
        module = self._import(dotted)[-1] if dotted else None
        for alias in node.names:
            if alias.name != "*":
                # A relative import from above the top package names a top-level module.
                found = (
                    self.emit("loads_attribute", module, alias.name)
                    if module
                    else self._import(alias.name)[0]
                )
                self.store(alias.asname or alias.name, found)
            elif module:
                self.helper("_import_all", self.emit("loads_owner", self.scope.module.code), module)
                # Any name may have been bound anew, so later reads must ask the module's scope.
                self.names = {name: held for name, held in self.names.items() if "." in name}

    def _import(self, dotted: str) -> list[int]:
        """Import a module and the packages above it."""
        parts = dotted.split(".")
        stub = self.unit.source.stub
        modules = [self.emit("loads_library", "", parts[0]) if stub else self.emit("imports", parts[0])]
        for index, part in enumerate(parts[1:], 2):
            modules.append(self.emit("imports_part", modules[-1], ".".join(parts[:index]), part))
        return modules

    # ---- Branches and loops

    def _If(self, node: ast.If) -> None:
        ends: list[Edge] = []
        for edges, arm in zip(self.condition(node.test), (node.body, node.orelse), strict=True):
            if arm:
                self.join(edges)
                self.block(arm)
            ends += self.jump() if arm else edges
        self.join(ends)

    def _For(self, node: ast.For | ast.AsyncFor) -> None:
        def step(item: int) -> None:
            self.bind(node.target, item, node.lineno)
            self.block(node.body)

        subject, assigned = self.items(self.value(node.iter)), self.assigned_in([node.target, *node.body])
        breaks: list[Edge] = []

        def run() -> None:
            self.locate(node)
            breaks.extend(self.loop(subject, assigned, node.target, node.body, step))

        def abandon() -> None:
            self.helper("_abandon", subject)

        # Nothing else holds a generator that the loop's own call makes, so any way out closes it.
        is_temporary = isinstance(node.iter, ast.Call) and not self.unit.source.stub
        if is_temporary:
            # Closing reads none of the names that the loop assigns.
            self.clean_up_on_exception(replace(self.guard(run, abandon), assigned=[]))
        else:
            run()
        self._after_loop(node.orelse, breaks)
        if breaks and is_temporary:
            abandon()

    _AsyncFor = _For

    def _While(self, node: ast.While) -> None:
        endless = isinstance(node.test, ast.Constant) and bool(node.test.value)

        def step(_: int) -> None:
            if not endless:
                holds, fails = self.condition(node.test)
                for site in dict.fromkeys(edge.site for edge in holds + fails):
                    self.fact("tests_loop", site)
                self.join(fails)
                self.loops[-1].exhausted += self.jump(OUT_OF_LOOP)
                self.join(holds)
            self.block(node.body)

        assigned = self.assigned_in([node.test, *node.body])
        if endless:
            breaks = self.run_loop(UNBOUND, assigned, "endless", step)
        else:
            breaks = self.loop(UNBOUND, assigned, None, node.body, step)
        self._after_loop(node.orelse, breaks)

    def _after_loop(self, otherwise: Sequence[ast.stmt], breaks: list[Edge]) -> None:
        self.block(otherwise)
        if breaks:
            self.join(self.jump() + breaks)

    def _Break(self, node: ast.Break) -> None:
        if self.loops:
            self.leave(self.loops[-1].outer_guards)
            self.loops[-1].breaks += self.jump(OUT_OF_LOOP)

    def _Continue(self, node: ast.Continue) -> None:
        if self.loops:
            self.leave(self.loops[-1].outer_guards)
            self.loops[-1].continues += self.jump()
