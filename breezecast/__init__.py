"""Coastal forecasts from one station's own reports. These names are the public Python interface."""

from importlib import import_module
from typing import Any

# Imported on first use, so that `import breezecast` and `--help` stay quick.
_HOMES = {
    "BreezecastError": "core.errors",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'breezecast' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
