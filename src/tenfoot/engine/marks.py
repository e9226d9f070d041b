"""Decorators leave marks on functions, and a rulebook collects them from a ruleset's modules."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, TypeVar

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
M = TypeVar("M")


def marking(mark: object) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        vars(function)["marks"] = (*marks_of(function, object), mark)
        return function

    return decorate


def marks_of(function: object, kind: type[M]) -> list[M]:
    return [mark for mark in getattr(function, "marks", ()) if isinstance(mark, kind)]


def modules_in(name: str) -> Iterator[ModuleType]:
    """A module, or a package and everything in it."""
    module = importlib.import_module(name)
    yield module
    for found in pkgutil.iter_modules(getattr(module, "__path__", ())):
        yield from modules_in(f"{name}.{found.name}")
