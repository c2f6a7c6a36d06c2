"""Reads and writes option text as passgen does.

This module and `quoting` are a port of the module `text` of the crate `passgen-runtime`. They give
the same spellings, and passgen's tests hold the two against each other.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

Items: TypeAlias = tuple[str, ...]
Shape: TypeAlias = Literal["one", "optional", "list", "map"]

SPACE = " \t\n\r\x0b\x0c"
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
# What looks like a plain space or quote, or like nothing at all. Each key is a class of a regex.
LOOKALIKES = {
    r"\xa0\u2007\u202f": "a no-break space",
    r"\u200b\u2060\ufeff": "a zero-width space",
    r"\xad\u200c-\u200f\u202a-\u202e": "an invisible character",
    r"\u2018-\u201f\xab\xbb": "a typographic quote",
    r"\x85\u1680\u2000-\u200a\u2028\u2029\u205f\u3000": "a typographic space",
}
_SPECIAL = re.compile(r"""[\s\x00-\x1f\x7f-\x9f"'{}()\[\],""" + "".join(LOOKALIKES) + "]")
_FLAG_END = re.compile(f"[={SPACE}]")


def _closing_quote(text: str, at: int) -> int | None:
    """The quote that closes the one at `at`. A doubled quote closes nothing."""
    quote = text[at]
    while (at := text.find(quote, at + 1)) >= 0:
        if not text.startswith(quote, at + 1):
            return at
        at += 1
    return None


def _opens_item(text: str, at: int) -> bool:
    return at == 0 or text[at - 1] in "=,{" + SPACE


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


def split_at_commas(text: str) -> list[str]:
    parts = []
    while (comma := _find_outside_brackets(text, ",")) is not None:
        parts.append(text[:comma])
        text = text[comma + 1 :]
    return [*parts, text]


def is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] in "\"'" and text[-1] == text[0]


def is_braced(text: str) -> bool:
    return text.startswith("{") and _find_outside_brackets(text[1:], "}") == len(text) - 2


def unwrapped(text: str) -> str:
    if is_quoted(text):
        return text[1:-1].replace(text[0] * 2, text[0])
    return text[1:-1].strip(SPACE) if is_braced(text) else text


def quoted(item: str) -> str:
    if item and not _SPECIAL.search(item):
        return item
    if '"' in item and "'" not in item:
        return f"'{item}'"
    return '"' + item.replace('"', '""') + '"'


def value_length(text: str) -> int:
    """A value ends at the first white space outside quotes and braces."""
    at = depth = 0
    while at < len(text) and (depth or text[at] not in SPACE):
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


def block_end(text: str) -> int:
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


def read_assignments(text: str) -> Iterator[tuple[str, str | None]]:
    """Each flag in option text with its value as written, which a bare flag lacks."""
    while text := text.lstrip(SPACE):
        flag = _FLAG_END.split(text, maxsplit=1)[0]
        text = text[len(flag) :]
        if text.startswith("="):
            end = 1 + value_length(text[1:])
            yield flag, text[1:end]
            text = text[end:]
        else:
            yield flag, None


def read_items(written: str | None, shape: Shape) -> Items:
    if shape == "optional" and written == "":
        return ()
    text = written or ""
    if shape in ("one", "optional"):
        return (unwrapped(text),)
    signs = ",=" if shape == "map" else ","
    is_bare = any(_find_outside_brackets(text, sign) is not None for sign in signs)
    body = text if is_bare else unwrapped(text)
    parts = split_at_commas(body) if body else []
    if shape == "list":
        return tuple(unwrapped(part.strip(SPACE) if parts[1:] else part) for part in parts)
    items: list[str] = []
    for entry in parts:
        if (equals := _find_outside_brackets(entry, "=")) is None:
            raise ValueError(f"{entry!r} is not `key=value`")
        items += entry[:equals], entry[equals + 1 :]
    return tuple(unwrapped(item.strip(SPACE)) for item in items)
