"""Warns, mostly of a former or deprecated name, at the line of the program that is the cause."""

from __future__ import annotations

import inspect
import warnings

_PACKAGE = __name__.rpartition(".")[0]


def _is_internal(module: object) -> bool:
    return module == "enum" or str(module).startswith(f"{_PACKAGE}.")


def warn(message: str, category: type[Warning] = DeprecationWarning) -> None:
    """Warns at the first caller outside this package and `enum`, whose frames vary in number."""
    frame, level = inspect.currentframe(), 1
    while frame and _is_internal(frame.f_globals.get("__name__")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
