"""Tells the rules of the tensors that users state, in annotations, in hints and in `--call`."""

import hashlib
from collections.abc import Iterable

from ramekin.engine import Solver
from ramekin.extract import Facts
from ramekin.reading import hints, stated


class StatedTensors:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver

    def add(self, tensor: stated.Stated, place: hints.Place | None = None) -> int:
        """Returns its number, which does not depend on the order of files."""
        number = int.from_bytes(hashlib.sha256(ascii((tensor, place)).encode()).digest()[:7])
        self._solver.add("stated", [(number, *tensor)])
        return number

    def add_hints(self, found: Iterable[hints.Hint | hints.InvalidHint]) -> None:
        for hint in found:
            if isinstance(hint, hints.InvalidHint):
                self._solver.add("invalid_hint", [hint])
                continue
            number = self.add(hint.tensor, hint.place)
            self._solver.add("hint", [(number, *hint.place)])
            self._solver.add("hint_source", [(number, *hint.written_in, hint.text)])

    def add_annotations(self, facts: Facts) -> None:
        results = ((code, "return", text) for code, text in facts.get("return_annotation", ()))
        for code, name, text in (*facts.get("parameter_annotation", ()), *results):
            if annotation := stated.jaxtyping(str(text)):
                self._add_annotation(str(code), str(name), str(text), annotation)

    def _add_annotation(self, code: str, name: str, text: str, annotation: stated.Annotation) -> None:
        words = annotation.axes.split()
        self._solver.add("tensor_annotation", [(code, name, text)])
        self._solver.add("annotation_parts", [(text, annotation.kind, len(words))])
        self._solver.add("annotation_word", [(text, index, word) for index, word in enumerate(words)])
        if name != "return" and (tensor := annotation.stated):
            self._solver.add("stated_parameter", [(code, name, self.add(tensor))])
