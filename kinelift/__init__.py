"""Kinelift turns ordinary video into 3D human motion.

The names below load on first use, so that training needs no web library and a client no network runtime.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kinelift.client import Client
    from kinelift.errors import KineliftError
    from kinelift.library import lift, load
    from kinelift.result import Person, Result
    from kinelift.settings import Settings

__all__ = ["Client", "KineliftError", "Person", "Result", "Settings", "lift", "load"]
_MODULES = dict(zip(__all__, ["client", "errors", "result", "result", "settings", "library", "library"], strict=True))


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'kinelift' has no attribute {name!r}")
    return getattr(importlib.import_module(f"kinelift.{_MODULES[name]}"), name)
