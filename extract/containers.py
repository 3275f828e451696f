"""Displays and comprehensions."""

import ast
from abc import ABC
from collections.abc import Callable, Sequence

from ramekin.extract.conditions import Conditions
from ramekin.extract.flow import Edge
from ramekin.extract.purpose import loop_form, makers


class Containers(Conditions, ABC):
    def _Tuple(self, node: ast.Tuple) -> int:
        return self._spread(node.elts)

    def _List(self, node: ast.List) -> int:
        if any(isinstance(item, ast.Starred) for item in node.elts):
            return self.helper("_new_list", self._spread(node.elts))
        return self.display("list", [self.value(item) for item in node.elts])

    def _Set(self, node: ast.Set) -> int:
        return self.helper("set", self._spread(node.elts))

    def _Dict(self, node: ast.Dict) -> int:
        return self._entries(list(zip(node.keys, node.values, strict=True)))

    def _spread(self, nodes: Sequence[ast.expr]) -> int:
        """A tuple of `nodes`, some of which may be starred."""
        pieces: list[int] = []
        plain: list[int] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                pieces += [self.display("tuple", plain)] if plain else []
                pieces.append(self.items(self.value(node.value)))
                plain = []
            else:
                plain.append(self.value(node))
        whole, *others = pieces + ([self.display("tuple", plain)] if plain or not pieces else [])
        for piece in others:
            whole = self.emit("joins", self.use(whole), self.use(piece))
        return whole

    def _entries(self, entries: Sequence[tuple[ast.expr | None, ast.expr]]) -> int:
        """A dict of `entries`; one with no key is a mapping to merge in."""
        leading: dict[str, int] = {}
        taken = 0
        for key, node in entries:
            if not (isinstance(key, ast.Constant) and isinstance(key.value, str)):
                break
            leading[key.value] = self.value(node)
            taken += 1
        made = self.display("dict", named=leading)
        for key, node in entries[taken:]:
            self._put(made, key, node)
        return made

    def _put(self, made: int, key: ast.expr | None, node: ast.expr) -> None:
        if key is None:
            self.helper("_merge_into", made, self.value(node))
        else:
            self.special("__setitem__", made, self.value(key), self.value(node))

    def _ListComp(self, node: ast.ListComp) -> int:
        return self.helper("_new_list", self._collect(node))

    def _SetComp(self, node: ast.SetComp) -> int:
        return self.helper("set", self._collect(node))

    def _GeneratorExp(self, node: ast.GeneratorExp) -> int:
        return self.helper("_new_iterator", self._collect(node))

    def _DictComp(self, node: ast.DictComp) -> int:
        made = self.display("dict")
        # In `{**row for row in rows}`, the mapping stands as the key, and there is no value.
        key, value = (node.key, node.value) if node.value else (None, node.key)
        results = [*filter(None, [key]), value]
        self._comprehend(node.generators, results, [], lambda: self._put(made, key, value))
        return made

    def _collect(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> int:
        """The items of a comprehension, as a tuple."""
        name = self.temporary()
        self.names[name] = self.display("tuple")

        def add() -> None:
            items = self._spread([node.elt])
            self.names[name] = self.emit("joins", self.use(self.names[name]), self.use(items))

        subject = self._comprehend(node.generators, [node.elt], [name], add)
        collected = self.names.pop(name)
        if len(node.generators) > 1 or node.generators[0].ifs or isinstance(node.elt, ast.Starred):
            return collected
        return self.helper("_as_long_as", collected, subject)

    def _comprehend(
        self,
        generators: Sequence[ast.comprehension],
        results: Sequence[ast.expr],
        carried: Sequence[str],
        add: Callable[[], None],
    ) -> int:
        """Emit the nested loops of a comprehension. Returns the items of the outermost."""
        generator, *inner = generators
        subject = self.items(self.value(generator.iter))

        def step(item: int) -> None:
            self.bind(generator.target, item, None)
            for test in generator.ifs:
                holds, fails = self.condition(test)
                self.loops[-1].continues += fails
                self.join(holds)
            if inner:
                self._comprehend(inner, results, carried, add)
            else:
                add()

        escaping = [name for name in self.assigned_in([*generator.ifs, *inner, *results]) if "." not in name]
        was_inside, self.in_comprehension = self.in_comprehension, True
        self.loop(subject, [*carried, *escaping], generator.target, results, step)
        self.in_comprehension = was_inside
        return subject

    def loop(
        self,
        subject: int,
        assigned: Sequence[str],
        target: ast.expr | None,
        body: Sequence[ast.AST],
        step: Callable[[int], object],
    ) -> list[Edge]:
        """Emit a loop, with the signs of what `body` is for."""
        purpose, place = loop_form(target, body), self.place
        nodes = [] if purpose in ("yields", "builds") else makers(body, assigned, self.scope)
        callees = [self.use(self.value(node)) for node in nodes]
        for index, callee in enumerate(callees):
            self.fact("loop_maker", self.numbers.next_site, index, callee)
        self.place = place
        return self.run_loop(subject, assigned, purpose, step)
