"""The logic behind the passes and pipelines that this package declares.

A value goes one way. Its option's `Type` checks it and turns it into *items*, which are plain
texts: one for a plain option, any number for a list, keys and values by turns for a map. The items
are then quoted for MLIR's parser, and `Pipeline` puts the steps under their anchors.

The functions on text are a port of the module `text` of the crate `passgen-runtime`. They give the
same spellings, and passgen's tests hold the two against each other.
"""

from __future__ import annotations

import builtins
import enum
import inspect
import math
import os
import re
import struct
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import FrozenInstanceError, dataclass, field
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Literal,
    Protocol,
    TypeAlias,
    TypeVar,
    Union,
)

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_):
        return lambda declared: declared


_T_co = TypeVar("_T_co", covariant=True)
_Manager = TypeVar("_Manager")
_Enum = TypeVar("_Enum", bound="Enum")

_Items: TypeAlias = tuple[str, ...]
_Shape: TypeAlias = Literal["one", "optional", "list", "map"]

_ROOT = "builtin.module"
_ANY = "any"
_MOST_DEPTH = 128

# Annotations. The aliases of built-in types serve a class that has an option called `int` or so.

Map: TypeAlias = Mapping
Path: TypeAlias = str | os.PathLike[str]
Steps: TypeAlias = Union["Step", "Pipeline", "Nest", str]
Bool: TypeAlias = builtins.bool
Int: TypeAlias = builtins.int
Float: TypeAlias = builtins.float
Str: TypeAlias = builtins.str


class List(Protocol[_T_co]):
    """A list or a tuple. A `str` is none, because its `__contains__` takes only a `str`."""

    def __contains__(self, item: object, /) -> bool: ...
    def __getitem__(self, index: int, /) -> _T_co: ...
    def __iter__(self) -> Iterator[_T_co]: ...
    def __len__(self) -> int: ...
    def __reversed__(self) -> Iterator[_T_co]: ...


# Option text as passgen reads and writes it.

_SPACE = " \t\n\r\x0b\x0c"
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_SPECIAL = re.compile(r"""[\s\x00-\x1f\x7f-\x9f"'{}()\[\],]""")
_FLAG = re.compile(f"[^={_SPACE}]*")


def _closing_quote(text: str, at: int) -> int | None:
    """The quote that closes the one at `at`. A doubled quote closes nothing."""
    quote = text[at]
    while (at := text.find(quote, at + 1)) >= 0:
        if not text.startswith(quote, at + 1):
            return at
        at += 1
    return None


def _opens_item(text: str, at: int) -> bool:
    return at == 0 or text[at - 1] in "=,{" + _SPACE


def _find_outside_brackets(text: str, wanted: str) -> int | None:
    """The first `wanted` outside quotes and brackets. An unclosed bracket hides the rest."""
    closers: list[str] = []
    at = 0
    while at < len(text):
        char = text[at]
        if not closers and char == wanted:
            return at
        if closers and char == closers[-1]:
            closers.pop()
        elif char in _CLOSERS:
            closers.append(_CLOSERS[char])
        elif char in "\"'":
            if (close := _closing_quote(text, at)) is None:
                return None
            at = close
        at += 1
    return None


def _split(text: str) -> list[str]:
    parts = []
    while (comma := _find_outside_brackets(text, ",")) is not None:
        parts.append(text[:comma])
        text = text[comma + 1 :]
    return [*parts, text]


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] in "\"'" and text[-1] == text[0]


def _is_braced(text: str) -> bool:
    return text.startswith("{") and _find_outside_brackets(text[1:], "}") == len(text) - 2


def _unwrap(text: str) -> str:
    if _is_quoted(text):
        return text[1:-1].replace(text[0] * 2, text[0])
    return text[1:-1].strip(_SPACE) if _is_braced(text) else text


def _quote(item: str) -> str:
    if item and not _SPECIAL.search(item):
        return item
    if '"' in item and "'" not in item:
        return f"'{item}'"
    return '"' + item.replace('"', '""') + '"'


def _value_length(text: str) -> int:
    """A value ends at the first white space outside quotes and braces."""
    at = depth = 0
    while at < len(text) and (depth or text[at] not in _SPACE):
        if text[at] in "\"'":
            close = _closing_quote(text, at)
            if close is None and _opens_item(text, at):
                raise ValueError(f"unclosed quote in {text!r}")
            at = close or at
        else:
            depth = max(depth + (text[at] == "{") - (text[at] == "}"), 0)
        at += 1
    if depth:
        raise ValueError(f"unclosed `{{` in {text!r}")
    return at


def _block_end(text: str) -> int:
    """The `}` that closes the option block with which `text` starts."""
    at = depth = 0
    while at < len(text):
        if text[at] in "\"'" and _opens_item(text, at):
            at = _closing_quote(text, at) or len(text)
        else:
            depth += (text[at] == "{") - (text[at] == "}")
            if depth == 0:
                return at
        at += 1
    raise ValueError(f"unclosed `{{` or quote in {text!r}")


def _assignments(text: str) -> Iterator[tuple[str, str | None]]:
    """Each flag in option text with its value as written, which a bare flag lacks."""
    while text := text.lstrip(_SPACE):
        text, flag = _FLAG.sub("", text, count=1), _FLAG.findall(text)[0]
        if text.startswith("="):
            end = 1 + _value_length(text[1:])
            yield flag, text[1:end]
            text = text[end:]
        else:
            yield flag, None


def _read_items(written: str | None, shape: _Shape) -> _Items:
    if shape == "optional" and written == "":
        return ()
    text = written or ""
    if shape in ("one", "optional"):
        return (_unwrap(text),)
    signs = ",=" if shape == "map" else ","
    is_bare = any(_find_outside_brackets(text, sign) is not None for sign in signs)
    body = text if is_bare else _unwrap(text)
    parts = _split(body) if body else []
    if shape == "list":
        return tuple(_unwrap(part.strip(_SPACE) if parts[1:] else part) for part in parts)
    items: list[str] = []
    for entry in parts:
        if (equals := _find_outside_brackets(entry, "=")) is None:
            raise ValueError(f"{entry!r} is not `key=value`")
        items += entry[:equals], entry[equals + 1 :]
    return tuple(_unwrap(item.strip(_SPACE)) for item in items)


# Option text as MLIR reads it. MLIR has no escapes, so each way of quoting is tried on this model.

# Put after a value to test it: an unpaired quote pairs with one here, as with a real next option.
_NEXT = 'next="\'"'


def _mlir_unwrap(text: str) -> str:
    text = text.strip(_SPACE)
    return text[1:-1].strip(_SPACE) if _is_quoted(text) or _is_braced(text) else text


def _mlir_ends_at(written: str) -> bool:
    """Whether MLIR takes all of `written` as one value, whatever follows."""
    text = f"{written} {_NEXT}"
    at = depth = 0
    while at < len(text) and (depth or text[at] != " "):
        if text[at] in "\"'":
            at = max(text.find(text[at], at + 1), at)
        else:
            depth = max(depth + (text[at] == "{") - (text[at] == "}"), 0)
        at += 1
    return text[at:].lstrip(_SPACE) == _NEXT


def _mlir_items(written: str, shape: _Shape) -> _Items:
    value = _mlir_unwrap(written)
    if not value and shape != "one":
        return ()
    return tuple(map(_mlir_unwrap, _split(value))) if shape == "list" else (value,)


def _fits_in_pipeline(written: str) -> bool:
    """Whether the braces pair up. MLIR counts them even inside quotes."""
    depth = 0
    for char in written:
        depth += (char == "{") - (char == "}")
        if depth < 0:
            return False
    return depth == 0


def _carries(written: str, shape: _Shape, items: _Items) -> bool:
    """Whether MLIR and passgen both read `written` as `items` inside a pipeline."""
    if not (_fits_in_pipeline(written) and _mlir_ends_at(written)):
        return False
    block = f"{{flag={written}}}"
    try:
        is_whole = _block_end(block) == len(block) - 1
        is_whole &= _value_length(f"{written} {_NEXT}") == len(written)
    except ValueError:
        return False
    return is_whole and _mlir_items(written, shape) == items == _read_items(written, shape)


def _join(shape: _Shape, wrapped: Sequence[str]) -> str:
    return "{" + ",".join(wrapped) + "}" if shape in ("list", "map") else ",".join(wrapped)


def _respell(shape: _Shape, items: _Items) -> str | None:
    """The plainest quoting of each item that MLIR reads unchanged, if there is one."""
    # In a list an item is tried twice over, to see that it leaves its neighbour alone.
    copies = 2 if shape == "list" else 1
    wrapped = []
    for item in items:
        # `"a="b""` may work, but `{a="b"}` is easier to read.
        candidates = [item] if _quote(item) == item else []
        candidates += [quote + item + quote for quote in "\"'" if quote not in item]
        candidates += ["{" + item + "}", item]
        candidates += [quote + item + quote for quote in "\"'" if quote in item]
        for candidate in candidates:
            if _carries(_join(shape, [candidate] * copies), shape, (item,) * copies):
                wrapped.append(candidate)
                break
        else:
            return None
    written = _join(shape, wrapped)
    return written if _carries(written, shape, items) else None


# The types of options.


class Type:
    """The type of one item. This base class is text."""

    def check(self, value: object) -> object:
        """`value` as an instance keeps it. Raises `TypeError` or `ValueError`."""
        if not isinstance(value, str):
            raise _wrong_type("a str", value)
        # A subclass of `str`, such as an enum, may print as something else than it holds.
        text = str.__str__(value)
        if re.search("[\ud800-\udfff]", text):
            raise ValueError(f"{text!r} is not UTF-8")
        return text

    def item(self, value: Any) -> str:
        """The text of a checked `value`."""
        return str(value)

    def read(self, item: str) -> object:
        """The value, still to be checked, that `item` stands for in option text."""
        return item

    def quote(self, item: str) -> str:
        return _quote(item)


def _wrong_type(expected: str, value: object) -> TypeError:
    return TypeError(f"expected {expected}, not {type(value).__name__} {value!r}")


class _Bool(Type):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise _wrong_type("a bool", value)
        return value

    def item(self, value: bool) -> str:
        return "true" if value else "false"

    def read(self, item: str) -> bool:
        if item not in ("", "true", "True", "TRUE", "1", "false", "False", "FALSE", "0"):
            raise ValueError(f"{item!r} is not `true` or `false`")
        return item.lower() not in ("false", "0")


@dataclass(frozen=True)
class Integer(Type):
    bits: int
    signed: bool = True

    def check(self, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, int):
            raise _wrong_type("an int", value)
        least = -(1 << self.bits - 1) if self.signed else 0
        greatest = least + (1 << self.bits) - 1
        if not least <= value <= greatest:
            raise ValueError(f"{value} is not from {least} to {greatest}")
        return int(value)

    def read(self, item: str) -> int:
        return int(item, 8 if re.fullmatch(r"-?0\d+", item) else 0)


@dataclass(frozen=True)
class Real(Type):
    bits: int

    def check(self, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, (int, float)):
            raise _wrong_type("a float", value)
        try:
            number = self._nearest(float(value))
        except OverflowError:
            raise ValueError(f"{value} is beyond the range of f{self.bits}") from None
        if isinstance(value, int) and number != value:
            raise ValueError(f"f{self.bits} cannot hold {value} exactly")
        # The fewest digits that give the same number, so that an f32 of 0.1 stays 0.1.
        if self.bits == 32 and math.isfinite(number):
            for digits in range(1, 10):
                short = float(f"{number:.{digits}g}")
                if abs(short) < 2.0**128 - 2.0**103 and self._nearest(short) == number:
                    return short
        return number

    def _nearest(self, number: float) -> float:
        form = "<f" if self.bits == 32 else "<d"
        return float(struct.unpack(form, struct.pack(form, number))[0])

    def item(self, value: float) -> str:
        return re.sub(r"e\+?(-?)0*", r"e\1", repr(value)).replace("nan", "NaN")

    def read(self, item: str) -> float:
        return float.fromhex(item) if "x" in item.lower() else float(item)


class _Char(Type):
    def check(self, value: object) -> object:
        text = str(super().check(value))
        if len(text) != 1 or not text.isascii():
            raise ValueError(f"{text!r} is not one ASCII character")
        return text


class _Path(Type):
    def check(self, value: object) -> object:
        return super().check(os.fspath(value) if isinstance(value, os.PathLike) else value)


class _PipelineText(Type):
    """Text that MLIR later reads as steps."""

    def check(self, value: object) -> object:
        return super().check(value if isinstance(value, str) else _print(_nodes([value])))


class _Pipeline(_PipelineText):
    def check(self, value: object) -> object:
        return _print(_parse(str(super().check(value))))

    def quote(self, item: str) -> str:
        braced = "{" + item + "}"
        return braced if _unwrap(braced) == item else _quote(item)


@dataclass(frozen=True)
class _Member(Type):
    of: type[Enum]

    def check(self, value: object) -> Enum:
        if not isinstance(value, self.of):
            raise _wrong_type(f"a {self.of.__name__}", value)
        return value

    def item(self, value: Enum) -> str:
        return str(value.value)

    def read(self, item: str) -> Enum:
        return self.of(item)


BOOL = _Bool()
STRING = Type()
CHAR = _Char()
PATH = _Path()
PIPELINE = _Pipeline()
PIPELINE_TEXT = _PipelineText()


def _warn(message: str) -> None:
    """Warns at the first caller outside this module and `enum`, whose frames vary in number."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__") in (__name__, "enum"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DeprecationWarning, stacklevel=level)


@dataclass(frozen=True)
class _EnumHistory:
    former_flags: Mapping[str, str] = field(default_factory=dict)
    deprecated: Mapping[str, str] = field(default_factory=dict)
    removed: Mapping[str, str] = field(default_factory=dict)


_ENUM_HISTORIES: dict[type[Enum], _EnumHistory] = {}


class Enum(enum.Enum):
    """An enum whose values are the flags of option text."""

    @classmethod
    def _missing_(cls, value: object) -> Enum | None:
        history = _ENUM_HISTORIES.get(cls, _EnumHistory())
        if isinstance(value, str) and value in history.removed:
            raise ValueError(f"{value!r} was removed from {cls.__name__}: {history.removed[value]}")
        if isinstance(value, str) and value in history.former_flags:
            _warn(f"{value!r} is now {history.former_flags[value]!r} in {cls.__name__}")
            return cls(history.former_flags[value])
        return None


@dataclass(frozen=True)
class _FormerMember:
    name: str
    member: Enum

    def __get__(self, instance: object, owner: type) -> Enum:
        _warn(f"{owner.__name__}.{self.name} is now {owner.__name__}.{self.member.name}")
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


class _FrozenMap(Mapping[Any, Any]):
    def __init__(self, entries: Mapping[Any, Any]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, key: Any) -> Any:
        return self._entries[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(self._entries)


# Options.

REQUIRED = inspect.Parameter.empty


@dataclass
class _Option:
    flag: str
    type: Type
    shape: _Shape
    key: Type | None
    default: Any
    min: float | None
    max: float | None
    one_of: Sequence[object]
    former_flags: Sequence[str]
    deprecated: str | None
    name: str = ""

    def __set_name__(self, owner: object, name: str) -> None:
        self.name = name

    def __get__(self, step: Step | None, owner: object) -> Any:
        return self if step is None else step._given.get(self.name, self.default)

    def check(self, value: object) -> Any:
        if self.key:
            if not isinstance(value, Mapping):
                raise _wrong_type("a mapping", value)
            entries = {self.key.check(key): self._check_item(item) for key, item in value.items()}
            if len(entries) < len(value):
                raise ValueError(f"two keys of {value!r} are the same in option text")
            return _FrozenMap({key: entries[key] for key in sorted(entries, key=_order)})
        if self.shape == "list":
            if not isinstance(value, Sequence) or isinstance(value, (str, bytes, bytearray)):
                raise _wrong_type("a list", value)
            return tuple(map(self._check_item, value))
        return None if value is None and self.shape == "optional" else self._check_item(value)

    def _check_item(self, value: object) -> object:
        checked: Any = self.type.check(value)
        # A bound is rounded as the value is. `not` also refuses a NaN.
        round_bound = self.type.check if isinstance(self.type, Real) else lambda bound: bound
        if self.min is not None and not checked >= round_bound(self.min):
            raise ValueError(f"{value!r} is not at least {self.min}")
        if self.max is not None and not checked <= round_bound(self.max):
            raise ValueError(f"{value!r} is not at most {self.max}")
        if self.one_of and checked not in map(round_bound, self.one_of):
            raise ValueError(f"{value!r} is not one of {list(self.one_of)}")
        return checked

    def items(self, value: Any) -> _Items:
        if value is None:
            return ()
        if self.key:
            entries = ((self.key.item(key), self.type.item(value[key])) for key in value)
            return tuple(item for entry in entries for item in entry)
        return tuple(map(self.type.item, value if self.shape == "list" else [value]))

    def read(self, items: _Items) -> object:
        if self.key:
            return dict(zip(map(self.key.read, items[::2]), map(self.type.read, items[1::2])))
        values = [self.type.read(item) for item in items]
        return values if self.shape == "list" else next(reversed(values), None)

    def says_nothing(self, value: object) -> bool:
        """Whether `value` is left out. MLIR would count even an empty list as given."""
        return (value is None or value in ((), {})) and value == self.default

    def spell(self, value: object, is_read_by_mlir: bool) -> str:
        """What follows the `=`. Raises `ValueError` if the value would not arrive unchanged."""
        items = self.items(value)
        wrapped = [self.type.quote(item) for item in items]
        if self.key:
            keys = [
                f'"{key}"' if "=" in key and _quote(key) == key else _quote(key)
                for key in items[::2]
            ]
            wrapped = [f"{key}={item}" for key, item in zip(keys, wrapped[1::2])]
        plain = _join(self.shape, wrapped)
        written: str | None
        if not is_read_by_mlir:
            written = plain if _fits_in_pipeline(plain) else None
        elif self.key:
            # The generated parser of a map knows no doubled quote.
            has_both = any('"' in item and "'" in item for item in items)
            is_carried = not has_both and _mlir_ends_at(plain) and _fits_in_pipeline(plain)
            written = plain if is_carried else None
        else:
            written = plain if _carries(plain, self.shape, items) else _respell(self.shape, items)
        if written is None:
            raise ValueError(f"MLIR's option parser cannot carry {value!r}: {_why_lost(items)}")
        return written


def _why_lost(items: _Items) -> str:
    if any(item != item.strip(_SPACE) for item in items):
        return "it trims white space from both ends"
    if items == ("",):
        return "it reads an empty value as none"
    return "it has no way to escape this mix of quotes and brackets"


def _order(key: Any) -> Any:
    return key.value if isinstance(key, Enum) else key


def _type(declared: Type | type[Enum]) -> Type:
    return declared if isinstance(declared, Type) else _Member(declared)


def option(
    flag: str,
    item: Type | type[Enum],
    shape: _Shape = "one",
    *,
    key: Type | type[Enum] | None = None,
    default: object = REQUIRED,
    min: float | None = None,
    max: float | None = None,
    one_of: Sequence[object] = (),
    former_flags: Sequence[str] = (),
    deprecated: str | None = None,
) -> Any:
    """Declares an option. A `default` of `None` leaves the value to the pass."""
    keys = None if key is None else _type(key)
    declared = _Option(
        flag, _type(item), shape, keys, default, min, max, one_of, former_flags, deprecated
    )
    if default is not REQUIRED and default is not None:
        declared.default = declared.check(default)
    return declared


@dataclass(frozen=True)
class _FormerOption:
    current: str

    def __get__(self, step: Step | None, owner: object) -> Any:
        if step is None:
            return self
        _warn(f"this option of {type(step).__name__} is now `{self.current}`")
        return getattr(step, self.current)


def former(current: str) -> Any:
    """Declares a former name of the option whose name is now `current`."""
    return _FormerOption(current)


# Passes and pipelines.


@dataclass(frozen=True)
class _Definition:
    flag: str
    options: Mapping[str, _Option]
    former_options: Mapping[str, str]
    # The anchors between the module and the step, or `None` if the step runs on any operation.
    under: tuple[str, ...] | None = None
    former_flags: Sequence[str] = ()
    deprecated: str | None = None
    removed: Mapping[str, str] = field(default_factory=dict)
    # A pass in Rust reads its options with passgen's parser, which carries more than MLIR's.
    is_in_rust: bool = False
    is_built_by_code: bool = False


_BY_FLAG: dict[str, type[Step]] = {}


@dataclass_transform(
    kw_only_default=True, frozen_default=True, eq_default=False, field_specifiers=(option,)
)
class Step:
    """A pass or a pipeline with its options. `str()` gives it as one step of pipeline text."""

    _definition: ClassVar[_Definition]
    __signature__: ClassVar[inspect.Signature]
    _given: dict[str, Any]
    _options_text: str

    def __init_subclass__(cls, flag: str | None = None, **facts: Any) -> None:
        if flag is None:
            return
        members = vars(cls).items()
        options = {name: found for name, found in members if isinstance(found, _Option)}
        formers = {
            name: found.current for name, found in members if isinstance(found, _FormerOption)
        }
        cls._definition = _Definition(flag, options, formers, **facts)
        cls.__signature__ = inspect.Signature(
            [
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=found.default)
                for name, found in options.items()
            ]
        )
        _BY_FLAG.update(dict.fromkeys([flag, *cls._definition.former_flags], cls))

    def __init__(self, /, *positional: object, **options: object) -> None:
        definition, owner = self._definition, type(self).__name__
        if positional:
            raise TypeError(f"{owner} takes options only by keyword")
        if isinstance(self, Former):
            _warn(f"{owner} is now {_BY_FLAG[definition.flag].__name__}")
        if definition.deprecated is not None:
            _warn(f"{owner} is deprecated: {definition.deprecated}")
        options = self._by_current_name(options)
        given, assignments = {}, []
        for name, declared in definition.options.items():
            subject = f"option `{name}` of {owner}"
            if name != declared.flag:
                subject += f" (`{declared.flag}`)"
            if name not in options:
                if declared.default is REQUIRED:
                    raise TypeError(f"{subject} is required")
                continue
            if options[name] is None and declared.default is None:
                continue
            try:
                value = declared.check(options[name])
                written = declared.spell(value, is_read_by_mlir=not definition.is_in_rust)
            except (TypeError, ValueError) as error:
                kind = TypeError if isinstance(error, TypeError) else ValueError
                raise kind(f"{subject}: {error}") from None
            _warn_if_deprecated(subject, declared, value)
            if not declared.says_nothing(value):
                given[name] = value
                assignments.append(f"{declared.flag}={written}")
        vars(self).update(_given=given, _options_text=" ".join(assignments))

    def _by_current_name(self, options: Mapping[str, object]) -> dict[str, object]:
        definition, owner = self._definition, type(self).__name__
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
                _warn(f"option `{name}` of {owner} is now `{current}`")
            renamed[current] = value
        return renamed

    @staticmethod
    def _steps(own: Values) -> Nodes | None:
        """The steps for the options `own`. Only a pipeline that declares some overrides this."""
        return None

    def _values(self) -> tuple[_Items, ...]:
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
        return str(_Raw(self._definition.flag, self._options_text))

    # A type checker that saw these would let any attribute be set.
    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            raise FrozenInstanceError(f"cannot assign to `{name}` of {type(self).__name__}")

        def __delattr__(self, name):
            raise FrozenInstanceError(f"cannot delete `{name}` of {type(self).__name__}")


class Former:
    """Marks a class as a former name of the step from which it derives."""


def _warn_if_deprecated(subject: str, declared: _Option, value: Any) -> None:
    if declared.deprecated is not None:
        _warn(f"{subject} is deprecated: {declared.deprecated}")
    values = value if isinstance(value, tuple) else [value]
    for member in [*value, *value.values()] if isinstance(value, Mapping) else values:
        notes = _ENUM_HISTORIES.get(type(member), _EnumHistory()).deprecated
        if notes and member.value in notes:
            _warn(f"{member} in {subject} is deprecated: {notes[member.value]}")


# Pipeline text.


@dataclass(frozen=True)
class _Raw:
    """A step that is known only as text."""

    flag: str
    options: str

    def __str__(self) -> str:
        return f"{self.flag}{{{self.options}}}" if self.options else self.flag


@dataclass(frozen=True)
class Nest:
    """Steps that run on each operation of one name. `nest` makes one."""

    anchor: str
    steps: Nodes

    def __str__(self) -> str:
        # MLIR refuses a nest with no step.
        steps = _print(self.steps)
        return f"{self.anchor}({steps})" if steps else ""


@dataclass(frozen=True)
class Call:
    """A step of a declared pipeline. An argument that is `None` is left unset."""

    flag: str
    arguments: Mapping[str, _Items | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Hook:
    """A step of a declared pipeline that is its author's code."""

    name: str


Node: TypeAlias = Step | Nest | Call | Hook | _Raw
Nodes: TypeAlias = Sequence[Node]

_NAME = re.compile(f"[^,(){{}}{_SPACE}]+")


def _print(nodes: Nodes) -> str:
    return ",".join(filter(None, map(str, nodes)))


def _parse(text: str) -> list[Node]:
    steps, rest = _parse_steps(text, 0)
    if rest:
        raise ValueError(f"expected `,` before {rest!r} in {text!r}")
    return steps


def _parse_steps(text: str, depth: int) -> tuple[list[Node], str]:
    """The steps with which `text` starts, and the text after them."""
    if depth > _MOST_DEPTH:
        raise ValueError(f"pipelines nest at most {_MOST_DEPTH} deep")
    steps: list[Node] = []
    text = text.lstrip(_SPACE)
    while steps or text[:1] not in ("", ")"):
        if not (name := _NAME.match(text)):
            raise ValueError(f"expected a pass or an operation name at {text!r}")
        text = text[name.end() :].lstrip(_SPACE)
        if text.startswith("("):
            inner, text = _parse_steps(text[1:], depth + 1)
            if not text.startswith(")"):
                raise ValueError(f"unclosed `{name[0]}(`")
            steps.append(Nest(name[0], tuple(inner)))
            text = text[1:]
        else:
            end = _block_end(text) if text.startswith("{") else -1
            steps.append(_Raw(name[0], text[1:end] if end > 0 else ""))
            text = text[end + 1 :]
        text = text.lstrip(_SPACE)
        if not text.startswith(","):
            break
        text = text[1:].lstrip(_SPACE)
    return steps, text


def _nodes(steps: Sequence[object]) -> list[Node]:
    nodes: list[Node] = []
    for step in steps:
        if isinstance(step, str):
            nodes += _parse(step)
        elif isinstance(step, Pipeline):
            nodes += step._nodes
        elif isinstance(step, (Step, Nest)):
            nodes.append(step)
        else:
            raise _wrong_type("a pass, a pipeline, a nest or pipeline text", step)
    return nodes


def _path(step: Step, here: str) -> tuple[str, ...]:
    """The anchors between the operation `here` and that on which `step` runs."""
    under = step._definition.under
    if under is None or here == _ANY:
        return ()
    if here in under:
        return under[under.index(here) + 1 :]
    # A module of any dialect holds what `builtin.module` does. Nothing is known of other operations.
    if here == _ROOT or (under and here.endswith(".module")):
        return under
    if under == (_ANY,):
        return ()
    anchor = under[-1] if under else _ROOT
    raise ValueError(
        f"{type(step).__name__} runs on `{anchor}`, not on `{here}`: "
        f"move it out, or write nest({anchor!r}, ...) if `{here}` holds that"
    )


def _placed(nodes: Nodes, here: str, expand: bool) -> list[Node]:
    """`nodes` for the operation `here`, each under its anchor. Neighbours share their nests."""
    placed: list[Node] = []
    # The anchor and the steps of each nest that the step before was put in.
    opened: list[tuple[str, list[Node]]] = []
    for node in nodes:
        path = _path(node, here) if isinstance(node, Step) else ()
        # An `any` runs only on operations that suit all of its passes, so it is never shared.
        while opened and (_ANY in path or path[: len(opened)] != tuple(dict(opened))):
            opened.pop()
        for anchor in path[len(opened) :]:
            inner: list[Node] = []
            (opened[-1][1] if opened else placed).append(Nest(anchor, inner))
            opened.append((anchor, inner))
        target = opened[-1][1] if opened else placed
        if isinstance(node, Nest):
            target.append(Nest(node.anchor, _placed(node.steps, node.anchor, expand)))
        else:
            target += _expanded([node], 0, "") if expand else [node]
    return placed


class Pipeline:
    """A whole pipeline, which `pipeline` makes. `str()` gives its text."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes

    def add_to(self, manager: _Manager) -> _Manager:
        """Adds the steps to a `PassManager` that runs on modules, and returns the manager."""
        bound: Any = manager
        # A manager prints as its pipeline.
        if (anchor := re.match(r"(\w+\.[\w.]+)\(", str(manager))) and anchor[1] != _ROOT:
            raise ValueError(f"this manager runs on `{anchor[1]}`, not on `{_ROOT}`")
        if steps := _print(self._nodes):
            bound.add(steps)
        return manager

    def run(self, manager_class: Any, module: Any) -> None:
        """Runs the steps on `module`, given the class `PassManager` of the module's bindings."""
        with module.context:
            manager_class.parse(str(self)).run(module.operation)

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Pipeline) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"pipeline({str(self)!r})"

    def __str__(self) -> str:
        return f"{_ROOT}({_print(self._nodes)})"


def pipeline(*steps: Steps, expand: bool = False) -> Pipeline:
    """The pipeline that runs `steps` on a module, each under its anchor.

    A step is a pass, a pipeline, a `nest`, or pipeline text, which stays where it is put. With
    `expand`, declared pipelines are replaced by their steps, and so need not be registered.
    """
    nodes: list[Node] = []
    for step in steps:
        match _nodes([step]):
            # Text that is a whole pipeline already means this module, and not one inside it.
            case [Nest("builtin.module", inner)] if isinstance(step, str):
                nodes += inner
            case found:
                nodes += found
    return Pipeline(_placed(nodes, _ROOT, expand))


def nest(anchor: str, *steps: Steps) -> Nest:
    """Runs `steps` on each operation called `anchor`, such as `func.func` or `any`."""
    if not isinstance(anchor, str):
        raise _wrong_type("the name of an operation", anchor)
    if not _NAME.fullmatch(anchor):
        raise ValueError(f"{anchor!r} is not the name of an operation")
    return Nest(anchor, tuple(_nodes(steps)))


# Expansion of declared pipelines.


class Values:
    """The options of a declared pipeline, by flag, as its steps see them."""

    def __init__(self, step: Step) -> None:
        self._options = {found.flag: found for found in step._definition.options.values()}
        self._items = dict(zip(self._options, step._values()))

    def forward(self, flag: str, *, even_if_empty: bool = False) -> _Items | None:
        items = self._items.get(flag)
        return items if items or even_if_empty else None

    def holds(self, flag: str) -> bool:
        """Whether a bool is true, another optional is present, or a text or list is not empty."""
        if not (items := self._items.get(flag)):
            return False
        declared = self._options[flag]
        if declared.shape in ("list", "map"):
            return True
        if declared.type is BOOL:
            return items == ("true",)
        return declared.shape == "optional" or items != ("",)

    def among(self, flag: str, *flags: str) -> bool:
        return any(item in flags for item in self._items.get(flag, ()))

    def compare(self, flag: str, sign: str, literal: float | str) -> bool:
        """Compares the option with `literal`. An absent optional is only unequal."""
        if not (items := self._items.get(flag)):
            return sign == "!="
        value: Any = items[0] if isinstance(literal, str) else self._options[flag].read(items)
        if value == literal:
            return sign in ("==", "<=", ">=")
        return sign == "!=" or bool(
            value < literal if "<" in sign else ">" in sign and value > literal
        )


def truth(holds: bool) -> _Items:
    return (BOOL.item(holds),)


def when(holds: bool, then: Nodes, otherwise: Nodes = ()) -> Nodes:
    return then if holds else otherwise


def _made(flag: str, arguments: Mapping[str, _Items | None]) -> Step:
    """The step `flag` with these items, which are held against its own types and ranges."""
    callee = _BY_FLAG[flag]
    options = {}
    for name, declared in callee._definition.options.items():
        if (items := arguments.get(declared.flag)) is not None:
            try:
                options[name] = declared.read(items)
            except ValueError as error:
                raise ValueError(f"option `{declared.flag}` of `{flag}`: {error}") from None
    return callee(**options)


def _read(raw: _Raw) -> Step:
    options = _BY_FLAG[raw.flag]._definition.options.values()
    by_flag = {flag: found for found in options for flag in (found.flag, *found.former_flags)}
    arguments: dict[str, _Items] = {}
    for flag, written in _assignments(raw.options):
        if not (declared := by_flag.get(flag)):
            raise ValueError(f"`{raw.flag}` has no option `{flag}`")
        # A list that is given twice grows.
        earlier = arguments.get(declared.flag, ()) if declared.shape in ("list", "map") else ()
        arguments[declared.flag] = earlier + _read_items(written, declared.shape)
    return _made(raw.flag, arguments)


def _is_declared_pipeline(flag: str) -> bool:
    callee = _BY_FLAG.get(flag)
    if callee is None:
        return False
    return callee._steps is not Step._steps or callee._definition.is_built_by_code


def _expanded(nodes: Nodes, depth: int, owner: str) -> list[Node]:
    """`nodes` without declared pipelines. They are the steps of `owner`, if that is not empty."""
    if depth > _MOST_DEPTH:
        raise ValueError(f"pipelines stand at most {_MOST_DEPTH} deep in each other")
    expanded: list[Node] = []
    for node in nodes:
        if isinstance(node, Nest):
            expanded.append(Nest(node.anchor, _expanded(node.steps, depth, owner)))
        elif isinstance(node, Hook):
            raise ValueError(f"`{owner}` reaches the hook `@{node.name}`, which is code")  # noqa: TRY004
        elif isinstance(node, Call):
            expanded += _expanded_step(_made(node.flag, node.arguments), depth)
        elif isinstance(node, Step):
            expanded += _expanded_step(node, depth)
        elif node.flag in _BY_FLAG and any(
            map(_is_declared_pipeline, re.findall(r"""[^\s,(){}='"]+""", str(node)))
        ):
            expanded += _expanded_step(_read(node), depth)
        else:
            # Other text stays as it is, since the bindings may know more options than passgen.
            expanded.append(node)
    return expanded


def _expanded_step(step: Step, depth: int) -> list[Node]:
    definition = step._definition
    if (steps := step._steps(Values(step))) is not None:
        return _expanded(steps, depth + 1, definition.flag)
    if definition.is_built_by_code:
        raise ValueError(f"`{definition.flag}` has no steps to expand to: code builds it")
    # Pipelines may stand in options too, as in `inline{default-pipeline=tidy}`.
    assignments = []
    for name, value in step._given.items():
        declared = definition.options[name]
        if isinstance(declared.type, _PipelineText) and not declared.key:
            items = tuple(_expanded_text(item, depth + 1) for item in declared.items(value))
            value = declared.read(items)
        assignments.append(f"{declared.flag}={declared.spell(value, not definition.is_in_rust)}")
    return [_Raw(definition.flag, " ".join(assignments))]


def _expanded_text(text: str, depth: int) -> str:
    try:
        nodes = _parse(text)
    except ValueError:
        # MLIR may never come to read it.
        return text
    return _print(_expanded(nodes, depth, ""))
