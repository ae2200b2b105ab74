"""Coastal forecasts from one station's own reports. These names are the public Python interface."""

from importlib import import_module
from typing import Any

# Imported on first use, so that `import breezecast` and `--help` stay quick.
_NAMES = {
    "core.errors": "BreezecastError",
    "core.observations.importing": "import_files",
    "core.observations.fetching": "fetch",
    "core.observations.exporting": "export_station",
    "core.observations.store": "load_station list_stations",
    "core.observations.changes": "set_station undo_import remove_station",
    "core.rules.named": "mine_rules",
    "core.discretization.transformer": "Discretizer",
    "core.study.seabreeze_api": "days relevance forecast verify accuracy sweep",
    "core.study.ablation_api": "ablation",
    "core.study.aviation_api": "analog_forecast hindcast hindcast_skill tune_preset "
    "questionnaire_text save_preset",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'breezecast' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
