"""What a user's function takes, and which local files it depends on.

`describe` imports the user's code, so the registry calls it in a throwaway worker.
"""

import ast
import importlib.machinery
import importlib.util
import os
import site
import sys
import sysconfig
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from causalboard.declare import FACTS, DatasetFacts, MethodFacts
from causalboard.errors import InputError
from causalboard.plugins.code import Code, Source
from causalboard.plugins.parameters import Parameter, parameters_of


@dataclass(frozen=True)
class Description:
    code: Code
    facts: MethodFacts | DatasetFacts | None
    parameters: tuple[Parameter, ...]


def code_in_file(path: Path, function: str) -> Code:
    """The function as Python would import it: by its package's name, if it lies in one."""
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    path = path.resolve()
    root, names = path.parent, [] if path.stem == "__init__" else [path.stem.replace(".", "_")]
    while (root / "__init__.py").is_file():
        root, names = root.parent, [root.name, *names]
    if names[0] in sys.stdlib_module_names or names[0] in ("causalboard", "numpy"):
        names = [f"user_{path.stem}"]  # a file called random.py must not replace the library's
    module = ".".join(names)
    search_path = tuple(dict.fromkeys([str(root), str(path.parent)]))
    return Code(module, function, sources={module: _read(str(path))}, search_path=search_path)


def describe(code: Code) -> Description:
    sys.dont_write_bytecode = True
    before = set(sys.modules)
    function = code.load()
    facts = getattr(function, FACTS, None)
    if isinstance(facts, MethodFacts):
        facts = replace(facts, warm_up=None)  # the runner could not unpickle it
    return Description(
        _with_imports(code, set(sys.modules) - before), facts, parameters_of(function)
    )


def _read(path: str) -> Source:
    try:
        with tokenize.open(path) as file:
            return Source(path, file.read())
    except (SyntaxError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: Python cannot read this file: {error}") from None


def _with_imports(code: Code, loaded: set[str]) -> Code:
    """Add the local modules that were loaded, and those that any function would import later."""
    paths = sysconfig.get_paths()
    installed = (paths["stdlib"], paths["platstdlib"], *site.getsitepackages())
    installed = tuple(os.path.join(folder, "") for folder in (*installed, site.USER_SITE or ""))
    sources, libraries = dict(code.sources), set()
    imported = {name for module, source in sources.items() for name in _imports(module, source)}
    waiting, seen = sorted(loaded | imported), set(sources)
    while waiting:
        name = waiting.pop()
        if name in seen or name.partition(".")[0] == "causalboard":
            continue
        seen.add(name)
        path = _locate(name)
        if path is None:
            continue
        if path.startswith(installed) or "site-packages" in Path(path).parts:
            libraries.add(name)
        elif path.endswith((".py", os.sep)):
            sources[name] = _read(path) if path.endswith(".py") else Source(path, "")
            found = set(_imports(name, sources[name]))
            imported |= found
            waiting += found
    return replace(code, sources=sources, libraries=tuple(sorted(libraries & imported)))


def _locate(name: str) -> str | None:
    """A module's file, or a namespace package's folder, without importing anything."""
    spec = _find_spec(name)
    if spec and spec.has_location:
        return spec.origin
    folders = list(spec.submodule_search_locations or []) if spec else []
    return os.path.join(folders[0], "") if folders else None


def _find_spec(name: str) -> importlib.machinery.ModuleSpec | None:
    if name in sys.modules:
        return vars(sys.modules[name]).get("__spec__") if sys.modules[name] else None
    parent, _, child = name.rpartition(".")
    if not parent:
        return importlib.util.find_spec(name)
    package = _find_spec(parent)
    if package is None or not package.submodule_search_locations:
        return None
    return importlib.machinery.PathFinder.find_spec(child, list(package.submodule_search_locations))


def _imports(module: str, source: Source) -> Iterator[str]:
    """Every name that the source might import, parents included."""
    package = module if source.path.endswith("__init__.py") else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(source.text, source.path)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{base}.{alias.name}" for alias in node.names]
        for name in names:
            while name:
                yield name
                name = name.rpartition(".")[0]
