"""Gives every generated pass and pipeline its base class, `Step`."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import FrozenInstanceError, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from .declared import Values
from .deprecation import warn
from .option_text import Items
from .options import REQUIRED, FormerOption, Option, option, warn_if_deprecated
from .pipeline_text import Node, Nodes, Raw

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_):
        return lambda declared: declared


@dataclass(frozen=True)
class _Definition:
    flag: str
    options: Mapping[str, Option]
    former_options: Mapping[str, str]
    # The anchors between the module and the step, or `None` if the step runs on any operation.
    under: tuple[str, ...] | None = None
    # Whether it runs on one operation, of which only the C++ class is known.
    is_anchor_unknown: bool = False
    former_flags: Sequence[str] = ()
    deprecated: str | None = None
    removed: Mapping[str, str] = field(default_factory=dict)
    # A pass in Rust reads its options with passgen's parser, which carries more than MLIR's.
    is_in_rust: bool = False
    is_built_by_code: bool = False
    # By flag, why the steps cannot be taken without a value for an option whose default is code.
    defaults_in_code: Mapping[str, str] = field(default_factory=dict)


BY_FLAG: dict[str, type[Step]] = {}


@dataclass_transform(
    kw_only_default=True, frozen_default=True, eq_default=False, field_specifiers=(option,)
)
class Step(Node):
    """A pass or a pipeline with its options. `str()` gives it as one step of pipeline text."""

    _definition: ClassVar[_Definition]
    __signature__: ClassVar[inspect.Signature]
    _given: dict[str, Any]
    _options_text: str

    def __init_subclass__(cls, flag: str | None = None, key: str = "", **facts: Any) -> None:
        """A `key` is how steps name a definition whose flag the project has taken."""
        if flag is None:
            return
        members = vars(cls).items()
        options = {name: found for name, found in members if isinstance(found, Option)}
        formers = {
            name: found.current for name, found in members if isinstance(found, FormerOption)
        }
        cls._definition = _Definition(flag, options, formers, **facts)
        cls.__signature__ = inspect.Signature(
            [
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=found.default)
                for name, found in options.items()
            ]
        )
        keys = [key] if key else [flag, *cls._definition.former_flags]
        BY_FLAG.update(dict.fromkeys(keys, cls))

    def __init__(self, /, *positional: object, **options: object) -> None:
        definition, owner = self._definition, type(self).__name__
        if positional:
            raise TypeError(f"{owner} takes options only by keyword")
        if isinstance(self, Former):
            warn(f"{owner} is now {BY_FLAG[definition.flag].__name__}")
        if definition.deprecated is not None:
            warn(f"{owner} is deprecated: {definition.deprecated}")
        options = self._by_current_name(options)
        given, assignments = {}, []
        for name, declared in definition.options.items():
            if name not in options:
                if declared.default is REQUIRED:
                    raise TypeError(f"{self._subject(name)} is required")
                if not declared.is_restated:
                    continue
            if checked := self._checked(name, options.get(name, declared.default)):
                given[name] = checked[0]
                assignments.append(f"{declared.flag}={checked[1]}")
        vars(self).update(_given=given, _options_text=" ".join(assignments))
        if reason := self._broken_rule(Values(definition.options.values(), self._values())):
            raise ValueError(reason)

    @classmethod
    def _title(cls) -> str:
        """What a message calls the step. The class of a known definition has no public name."""
        return f"`{cls._definition.flag}`" if cls.__name__.startswith("_") else cls.__name__

    @classmethod
    def _subject(cls, name: str) -> str:
        flag = cls._definition.options[name].flag
        return f"option `{name}` of {cls._title()}" + ("" if name == flag else f" (`{flag}`)")

    @classmethod
    def _checked(cls, name: str, value: object) -> tuple[object, str] | None:
        """`value` as the option `name` keeps it, and its text. `None` leaves the option out."""
        declared = cls._definition.options[name]
        if value is None and declared.default is None:
            return None
        try:
            value = declared.check(value)
            written = declared.spell(value, is_read_by_mlir=not cls._definition.is_in_rust)
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"{cls._subject(name)}: {error}") from None
        warn_if_deprecated(cls._subject(name), declared, value)
        return None if declared.says_nothing(value) else (value, written)

    @classmethod
    def _by_current_name(cls, options: Mapping[str, object]) -> dict[str, object]:
        definition, owner = cls._definition, cls._title()
        renamed = {}
        for name, value in options.items():
            current = definition.former_options.get(name, name)
            if current not in definition.options:
                if name in definition.removed:
                    advice = definition.removed[name]
                    raise TypeError(f"option `{name}` of {owner} was removed: {advice}")
                known = ", ".join(definition.options) or "none"
                raise TypeError(f"{owner} has no option `{name}`; it has {known}")
            if current in renamed:
                raise TypeError(f"option `{current}` of {owner} is given under two names")
            if current != name:
                warn(f"option `{name}` of {owner} is now `{current}`")
            renamed[current] = value
        return renamed

    @staticmethod
    def _broken_rule(own: Values) -> str | None:
        """Why the options `own` are refused. Only what has a rule overrides this."""
        return None

    @staticmethod
    def _steps(own: Values) -> Nodes | None:
        """The steps for the options `own`. Only a pipeline that declares some overrides this."""
        return None

    def _values(self) -> tuple[Items, ...]:
        options = self._definition.options.items()
        return tuple(declared.items(getattr(self, name)) for name, declared in options)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Step):
            return NotImplemented
        return self._definition is other._definition and self._values() == other._values()

    def __hash__(self) -> int:
        return hash((self._definition.flag, self._values()))

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._given.items())
        return f"{type(self).__name__}({options})"

    def __str__(self) -> str:
        return str(Raw(self._definition.flag, self._options_text))

    # A type checker that saw these would let any attribute be set.
    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            raise FrozenInstanceError(f"cannot assign to `{name}` of {type(self).__name__}")

        def __delattr__(self, name):
            raise FrozenInstanceError(f"cannot delete `{name}` of {type(self).__name__}")


class Former:
    """Marks a class as a former name of the step from which it derives."""
