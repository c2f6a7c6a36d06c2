"""Gives the generated enums their base class, and their former, deprecated and removed values."""

from __future__ import annotations

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from .deprecation import warn

_Enum = TypeVar("_Enum", bound="Enum")


@dataclass(frozen=True)
class _EnumHistory:
    former_flags: Mapping[str, str] = field(default_factory=dict)
    deprecated: Mapping[str, str] = field(default_factory=dict)
    removed: Mapping[str, str] = field(default_factory=dict)


_ENUM_HISTORIES: dict[type[Enum], _EnumHistory] = {}


def history_of(declared: type[Enum]) -> _EnumHistory:
    return _ENUM_HISTORIES.get(declared, _EnumHistory())


class Enum(enum.Enum):
    """An enum whose values are the flags of option text."""

    @classmethod
    def _missing_(cls, value: object) -> Enum | None:
        history = history_of(cls)
        if isinstance(value, str) and value in history.removed:
            raise ValueError(f"{value!r} was removed from {cls.__name__}: {history.removed[value]}")
        if isinstance(value, str) and value in history.former_flags:
            warn(f"{value!r} is now {history.former_flags[value]!r} in {cls.__name__}")
            return cls(history.former_flags[value])
        return None


@dataclass(frozen=True)
class _FormerMember:
    name: str
    member: Enum

    def __get__(self, instance: object, owner: type) -> Enum:
        warn(f"{owner.__name__}.{self.name} is now {owner.__name__}.{self.member.name}")
        return self.member


def history(
    *, former_names: Mapping[str, str] | None = None, **flags: Mapping[str, str]
) -> Callable[[type[_Enum]], type[_Enum]]:
    """Gives an enum its former, deprecated and removed values."""

    def record(declared: type[_Enum]) -> type[_Enum]:
        _ENUM_HISTORIES[declared] = _EnumHistory(**flags)
        for name, flag in (former_names or {}).items():
            setattr(declared, name, _FormerMember(name, declared(flag)))
        return declared

    return record
