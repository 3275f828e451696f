"""Functions and classes: the statements that make them, and their bodies."""

import ast
from collections.abc import Sequence

from ramekin.extract.exceptions import Exceptions
from ramekin.extract.facts import Facts
from ramekin.extract.flow import UNBOUND, span
from ramekin.extract.nodes import FunctionNode, parameters


class Translator(Exceptions):
    """Translates one body. Those nested in it wait in the unit, so that each is numbered in a row."""

    def describe(self, code: str, kind: str, line: int, path: str, name: str) -> None:
        source = self.unit.source
        dotted = source.dotted if kind == "module" else ".".join(filter(None, [source.dotted, path]))
        self.fact("definition", code, kind, self.file, line, path, dotted)
        self.fact("own_name", code, name)
        if source.stub:
            self.fact("stub", code)

    # ---- Functions

    def function(self, node: FunctionNode) -> int:
        arguments = node.args
        by_position = [*arguments.posonlyargs, *arguments.args]
        defaults = [
            *zip(by_position[len(by_position) - len(arguments.defaults) :], arguments.defaults, strict=True),
            *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
        ]
        code = self._define(node, None)
        for parameter, default in defaults:
            if default:
                self.fact("parameter_default", code, parameter.arg, self.use(self.value(default)))
        self.locate(node)
        return self.emit("makes_function", code)

    def _FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        decorators = [self.value(decorator) for decorator in node.decorator_list]
        self.store(node.name, self._decorate(self.function(node), decorators, node.decorator_list))

    _AsyncFunctionDef = _FunctionDef

    def function_body(self, node: FunctionNode) -> None:
        self.locate(node)
        if self.scope.shared:
            self.emit("opens_scope")
        for index, (parameter, kind) in enumerate(parameters(node.args)):
            self.fact("parameter", self.code, parameter.arg, index, kind, variable := self.variable())
            if parameter.annotation:
                self.fact("parameter_annotation", self.code, parameter.arg, ast.unparse(parameter.annotation))
                self.fact("instruction", variable, self.code, *span(parameter))
            if index == 0 and kind in ("positional", "either"):
                self.receiver = parameter.arg
            self.store(parameter.arg, self.mention(variable, parameter, parameter.arg, "binds"))
        if not isinstance(node, ast.Lambda) and node.returns:
            self.fact("return_annotation", self.code, ast.unparse(node.returns))
        if self.scope.yields:
            self._pause_at_start()
        if isinstance(node, ast.Lambda):
            self.finish(self.value(node.body), written=True)
        else:
            self.block(node.body)
            if self.alive:
                self.finish(self.constant(None))

    def _pause_at_start(self) -> None:
        """The call only makes the generator, which later goes on from a `yield` of nothing."""
        pause = self.site()
        self.emit("returns", self.helper("_Generator", pause), 0)
        self.fact("pauses", pause, self.emit("yields", UNBOUND))

    # ---- Classes

    def _ClassDef(self, node: ast.ClassDef) -> None:
        decorators = [self.value(decorator) for decorator in node.decorator_list]
        bases = [self.value(base) for base in node.bases]
        options = {keyword.arg: self.value(keyword.value) for keyword in node.keywords if keyword.arg}
        stub = self.unit.source.stub
        if not bases and not (stub and node.name == "object"):
            bases = [self.builtin("object")]
        self.locate(node)
        made = self.operands(self.emit("makes_class", self._define(node, self.facts)), bases)
        for name in () if stub else _made_by_calls(node):
            self.helper("_name_member", made, self.constant(self.unit.scopes[node].mangled(name)))
        if options and not stub:
            made = self.call(self.builtin("_finish_class"), [made], options)
        elif node.bases and not stub:
            self.helper("_announce_subclass", made)
        self.store(node.name, self._decorate(made, decorators, node.decorator_list))

    def class_body(self, node: ast.ClassDef) -> None:
        self.locate(node)
        self.block(node.body)
        if not self.alive:
            return
        members = {self.scope.mangled(name): held for name, held in self.names.items() if "." not in name}
        fields = _annotated(node)
        spellings = list(fields.values()) if node.bases else []
        listings = {
            "__annotated__": list(fields),
            "__annotated_as__": spellings,
            "__assigned__": _assigned(node),
        }
        for special, names in listings.items():
            if names:
                members[special] = self.display("tuple", [self.constant(name) for name in names])
        for name, held in members.items():
            if held != UNBOUND:
                self.fact("class_member", self.code, name, held)
        self.finish(self.constant(None))

    def _define(self, node: FunctionNode | ast.ClassDef, facts: Facts | None) -> str:
        """Queue the body of a definition, once: a `finally` clause is translated for each way out."""
        scope = self.unit.scopes[node]
        if not scope.code:
            scope.code = f"{self.unit.source.instance}:{self.file}:{node.lineno}:{node.col_offset}"
            self.describe(scope.code, scope.kind, node.lineno, scope.path, scope.name)
            if facts is None:
                facts = self.unit.result.bodies.setdefault(scope.code, {})
            self.unit.pending.append((node, facts, self.file))
        return scope.code

    def _decorate(self, made: int, decorators: Sequence[int], nodes: Sequence[ast.expr]) -> int:
        for decorator, node in zip(reversed(decorators), reversed(nodes), strict=True):
            self.locate(node)
            self.fact("decorates", made := self.call(decorator, [made]))
        return made


def _made_by_calls(node: ast.ClassDef) -> list[str]:
    """The members that the body may make descriptors of."""
    names = []
    for statement in node.body:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(name)], value=ast.Call())
                | ast.AnnAssign(target=ast.Name(name), value=ast.Call())
                | ast.FunctionDef(name=name, decorator_list=[_, *_])
            ):
                names.append(name)
    return list(dict.fromkeys(names))


def _annotated(node: ast.ClassDef) -> dict[str, str]:
    """The fields that a dataclass or a named tuple would have, with their annotations."""
    fields = {
        statement.target.id: ast.unparse(statement.annotation)
        for statement in node.body
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name)
    }
    return {name: text for name, text in fields.items() if "ClassVar" not in text and "KW_ONLY" not in text}


def _assigned(node: ast.ClassDef) -> list[str]:
    """The members that an enumeration would have."""
    targets = (target for part in node.body if isinstance(part, ast.Assign) for target in part.targets)
    return [target.id for target in targets if isinstance(target, ast.Name) and not target.id.startswith("_")]
