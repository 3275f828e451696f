"""The host's part of an analysis: give the rules what they ask for, until they ask no more."""

import ast
import functools
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ramekin.engine import Solver
from ramekin.extract import Facts, Source, UnreadableSourceError, extract, extract_executed
from ramekin.extract.notebooks import Cell, cell_name, written_files
from ramekin.reading import fact_cache, hints
from ramekin.reading.call import call_module, importing_module
from ramekin.reading.catalogues import Catalogues
from ramekin.reading.data.files import Files
from ramekin.reading.project import Project
from ramekin.solving.data_sources import Answer, DataSources
from ramekin.solving.stated_tensors import StatedTensors

REQUESTS = ("wanted_body", "wanted_module", "wanted_data", "wanted_definer", "search_folder")
SEEDS = ("early_stall", "repeat_question", "overturned", "stall")
# Each relation that is counted, how many of its columns are the key, and the column of its weights.
# One waits for those above it: look-ups in the heap come first, and new calls last.
TALLIES = (
    ("on_heap", "counted_object", 0),
    ("joining_write", "counted_join", 1),
    ("slot_value", "counted_slot", 3),
    ("keys_left", "counted_keys", 1),
    ("list_state", "counted_state", 2),
    ("combination", "counted_combination", 3),
    ("frozen_variant", "counted_variant", 2),
    ("response", "counted_response", 1),
    ("ending", "counted_ending", 2),
    ("crowd_size", "counted_crowd_size", 3),
    ("candidate", "counted_candidate", 3),
    ("lap_start", "counted_start", 3),
    ("held_reference", "counted_reference", 1),
    ("chore", "counted_chore", 3),
    ("charge", "counted_charge", 2, "weight"),
    ("run_charge", "counted_run_charge", 1, "weight", True),
)
EXECUTED = "python "


class Rounds:
    def __init__(self, project: Project, solver: Solver) -> None:
        self.project = project
        self.solver = solver
        for tally in TALLIES:
            solver.tally(*tally)
        self._bodies: dict[str, bytes] = {}
        self._loaded: set[str] = set()
        self._seen: set[str] = set()
        self._sources: dict[str, Source] = {}
        self._written: dict[Path, dict[str, Cell]] = {}
        self._stated = StatedTensors(solver)
        # A method would make a cycle, which keeps the solver's memory until Python next collects.
        self._add = functools.partial(_add_facts, solver, self._stated)
        self._data_sources = DataSources(self._add)
        self._search_paths: dict[str, list[Path]] = {}
        self._wildcards: dict[str, list[str]] = defaultdict(list)
        self.catalogues = Catalogues(project)
        stubs = [fact_cache.builtin_stubs(), *map(fact_cache.added_stubs, project.libraries)]
        modules = {str(row[0]) for one in stubs for row in one.outline.get("stub_definition", ())}
        self._libraries = modules | {module.partition(".")[0] for module in modules}
        for facts in stubs:
            self._add_file(facts)
        configured = {
            (project.relative(path), line): text for (path, line), text in project.config.hints.items()
        }
        self._stated.add_hints(hints.configured_hints(configured))
        for folder in dict.fromkeys([project.root, *project.source_folders]):
            self._stated.add_hints(hints.sidecar_hints(folder, project.disk, project.relative))

    def add_entry(self, path: Path) -> None:
        source = self.project.source(path, "__main__")
        if self._load(path, source):
            self._start(source, self.project.search_path(path))

    def add_call(self, path: Path, expression: str) -> None:
        """Start from an expression that sees the names of the module at `path`."""
        self.catalogues.mention(expression)
        module = call_module(expression, self.project.dotted_name(path), self._stated.add)
        self._add_program("<call>", module, self.project.search_path(path))

    def solve(self) -> None:
        """Run rounds until nothing is asked for and nothing has stalled."""
        while self._serve_requests() or any(map(self._seed, SEEDS)):
            pass

    def cover(self, files: Sequence[Path]) -> None:
        """Import the files that nothing has reached, then call what nothing calls with unknown arguments."""
        self.catalogues.eager.update(files)
        groups: dict[Path, list[Path]] = defaultdict(list)
        for path in files:
            groups[self.project.disk.above_packages(path.parent)].append(path)
        # The modules under one folder share an entry, so that their package is imported once.
        for folder, paths in groups.items():
            if unseen := [path for path in paths if self.project.relative(path) not in self._seen]:
                folders = [*self.project.search_path(folder / "_"), *(path.parent for path in unseen)]
                names = [self.project.dotted_name(path, folder) for path in unseen]
                self._add_program(f"<{self.project.relative(folder)}>", importing_module(names), folders)
                self.solve()
        while self._try_option():
            self.solve()
        self.solver.add("covered_file", [(self.project.relative(path),) for path in files])
        while self._seed("uncalled"):
            self.solve()

    def _try_option(self) -> bool:
        self.solver.run(["next_option"])
        for entry, word in self.solver.rows("next_option", sort=True)[:1]:
            script = self._sources[entry]
            variant = replace(script, variant=f" {word}")
            self.solver.add("tried_option", [(variant.code, word)])
            if script.location and self._load(Path(script.location), variant):
                self._start(variant, self._search_paths[entry])
            return True
        return False

    def _add_program(self, name: str, module: ast.Module, folders: list[Path]) -> None:
        source = Source(name, name, "__main__")
        facts = extract(module, source)
        self._sources[source.code] = source
        for part in (facts.outline, *facts.bodies.values()):
            self._add(part)
        self._start(source, folders)

    def _start(self, source: Source, folders: list[Path]) -> None:
        self._search_paths[source.code] = list(dict.fromkeys(folders))
        self.solver.add("entry", [(source.code, source.name)])

    def _seed(self, source: str) -> int:
        self.solver.run([source])
        return self.solver.feed(source, "seed")

    def _serve_requests(self) -> bool:
        solver = self.solver
        solver.run(REQUESTS)
        bodies, modules, data, names = (solver.rows(relation, sort=True) for relation in REQUESTS[:4])
        for (code,) in bodies:
            self._add(fact_cache.unpack(self._bodies.pop(code)))
        for entry, name in modules:
            solver.add("module_source", [(entry, name, self._module(entry, name))])
        for entry, path, form in data:
            solver.add("data_source", [(entry, path, form, *self._data(entry, path, form))])
        for entry, code, name in names:
            solver.add("definer", [(entry, code, name, self._definer(entry, code, name))])
        return bool(bodies or modules or data or names)

    def _definer(self, entry: str, code: str, name: str) -> str:
        folders = self._folders(entry)
        found = ((module, self.project.find(module, folders, True)) for module in self._wildcards[code])
        return self.catalogues.definer([(module, path) for module, path in found if path], name)

    def _folders(self, entry: str) -> Sequence[Path]:
        own = self._search_paths.get(entry, [])
        added = [folder for start, folder in self.solver.rows("search_folder", sort=True) if start == entry]
        return [*(path for folder in added for path in self._files(entry).paths(folder)), *own]

    def _files(self, entry: str) -> Files:
        """A relative path starts at the working directory, which is the script's or the root."""
        return Files(self.project, [*self._search_paths.get(entry, [])[:1], self.project.root])

    def _module(self, entry: str, name: str) -> str:
        if written := self._written_module(entry, name):
            return written
        path = self.project.find(name, self._folders(entry), name in self._libraries)
        if path is None and (name,) in self.solver.rows("optional_package"):
            folder = self.project.find(name, self._folders(entry), False)
            has_code = folder and any(file.endswith(".py") for file in self.project.disk.entries(folder))
            path = folder if has_code else None
        if path is None:
            return ""
        source = self.project.source(path, name)
        return source.code if self._load(path, source) else ""

    def _written_module(self, entry: str, name: str) -> str:
        """The code of a module that the entry, a notebook, writes from one of its cells."""
        notebook = self._sources.get(entry)
        if not (notebook and notebook.location and notebook.file.endswith(".ipynb")):
            return ""
        path = Path(notebook.location)
        if path not in self._written:
            self._written[path] = written_files(self.project.disk.read(path))
        cell = self._written[path].get(name.replace(".", "/") + ".py")
        if not cell:
            return ""
        source = Source(cell_name(notebook.file, cell.number), name, name, name.rpartition(".")[0])
        return source.code if self._load(path, source, cell.text.encode(errors="replace")) else ""

    def _load(self, path: Path, source: Source, content: bytes | None = None) -> bool:
        self._seen.add(source.file)
        if source.code not in self._loaded:
            try:
                content = self.project.disk.read(path) if content is None else content
                source = self.catalogues.trimmed(source, path, content)
                self._add_file(fact_cache.file_facts(content, source))
                self._stated.add_hints(hints.comment_hints(source.file, content))
            except UnreadableSourceError as error:
                self.solver.add("unreadable", [(source.file, error.line, error.reason)])
                return False
            except OSError as error:
                self.solver.add("unreadable", [(source.file, 1, error.strerror or "it cannot be read")])
                return False
            self._loaded.add(source.code)
            self._sources[source.code] = source
        return True

    def _data(self, entry: str, name: str, form: str) -> Answer:
        if form.startswith(EXECUTED):
            return Answer(self._executed(name, form.removeprefix(EXECUTED)))
        return self._data_sources.answer(self._files(entry), name, form)

    def _executed(self, text: str, module: str) -> str:
        """The code that runs `text` in a module. Text that is no file's has no lines to report."""
        owner = self._sources[module]
        digest = hashlib.sha256(f"{module} {text}".encode(errors="replace")).hexdigest()[:16]
        file = self._data_sources.text_files.get(text)
        source = replace(owner, file=file or f"<{digest}>", stub=False, variant=digest)
        if source.code not in self._loaded:
            try:
                self._add_file(fact_cache.pack(extract_executed(text, source, module)))
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                return ""
            self._loaded.add(source.code)
        return source.code

    def _add_file(self, facts: fact_cache.PackedFacts) -> None:
        self._add(facts.outline)
        for code, name, module, _ in facts.outline.get("deferred_import", ()):
            if name == "*":
                self._wildcards[str(code)].append(str(module))
        self._bodies.update(facts.bodies)


def _add_facts(solver: Solver, stated: StatedTensors, facts: Facts) -> None:
    for relation, rows in facts.items():
        solver.add(relation, rows)
    stated.add_annotations(facts)
