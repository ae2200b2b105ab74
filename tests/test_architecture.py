"""Imports flow one way: files → observations → days → rules → forecasts → scores → figures."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# What each sub-package of `core` may import, besides itself and the modules directly in `core`.
MAY_IMPORT = {
    "rules": set(),
    "discretization": set(),
    "analogs": set(),
    "verification": set(),
    "observations": set(),
    "seabreeze": {"observations", "rules", "discretization", "verification"},
    "aviation": {"observations", "analogs", "verification"},
    "forecast": {"observations", "seabreeze", "rules", "discretization", "analogs", "verification"},
}
MAY_IMPORT["study"] = set(MAY_IMPORT)


def imports(paths):
    """(file, dotted name) for every import, the late ones too."""
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def forbidden(paths, prefixes):
    dotted = tuple(f"{prefix}." for prefix in prefixes)
    return [found for found in imports(paths) if f"{found[1]}.".startswith(dotted)]


def sources(folder):
    return list((ROOT / folder).rglob("*.py"))


def test_every_sub_package_has_its_place():
    assert {path.parent.name for path in ROOT.glob("core/*/__init__.py")} == set(MAY_IMPORT)


def test_the_engine_knows_no_front_end():
    front = ["dash", "plotly", "flask", "htpy", "typer", "dashboard", "breezecast"]
    assert forbidden(sources("core"), front) == []


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_sub_package_imports_only_those_before_it(package):
    others = [f"core.{name}" for name in set(MAY_IMPORT) - MAY_IMPORT[package] - {package}]
    cache = [] if package == "study" else ["core.cache"]
    assert forbidden(sources(f"core/{package}"), others + cache) == []


def test_the_shared_modules_import_no_sub_package():
    assert forbidden(ROOT.glob("core/*.py"), [f"core.{name}" for name in MAY_IMPORT]) == []


def test_the_dashboard_neither_caches_nor_calls_the_commands():
    assert forbidden(sources("dashboard"), ["breezecast", "core.cache"]) == []
    assert forbidden(sources("dashboard/ui"), ["dashboard.pages", "core.study"]) == []
