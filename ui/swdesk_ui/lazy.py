"""Importing on first use, which keeps the start quick."""

from collections.abc import Callable, Collection
from importlib import import_module
from types import ModuleType


def submodules_on_demand(package: str, names: Collection[str]) -> Callable[[str], ModuleType]:
    """A `__getattr__` for a package."""

    def load(name: str) -> ModuleType:
        if name not in names:
            raise AttributeError(name)
        return import_module(f"{package}.{name}")

    return load
