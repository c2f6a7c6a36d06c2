"""Finds a spelling of a value that MLIR's option parser reads unchanged.

MLIR has no escapes, so each way of quoting is tried on a model of that parser.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence

from .option_text import (
    SPACE,
    Items,
    Shape,
    block_end,
    is_braced,
    is_quoted,
    quoted,
    read_items,
    split_at_commas,
    value_length,
)
from .slips import is_clean

# Put after a value to test it: an unpaired quote pairs with one here, as with a real next option.
_NEXT = 'next="\'"'


def _mlir_unwrap(text: str) -> str:
    text = text.strip(SPACE)
    return text[1:-1].strip(SPACE) if is_quoted(text) or is_braced(text) else text


def mlir_ends_at(written: str) -> bool:
    """Whether MLIR takes all of `written` as one value, whatever follows."""
    text = f"{written} {_NEXT}"
    at = depth = 0
    while at < len(text) and (depth or text[at] != " "):
        if text[at] in "\"'":
            at = max(text.find(text[at], at + 1), at)
        else:
            depth = max(depth + (text[at] == "{") - (text[at] == "}"), 0)
        at += 1
    return text[at:].lstrip(SPACE) == _NEXT


def _mlir_items(written: str, shape: Shape) -> Items:
    value = _mlir_unwrap(written)
    if not value and shape != "one":
        return ()
    return tuple(map(_mlir_unwrap, split_at_commas(value))) if shape == "list" else (value,)


def fits_in_pipeline(written: str) -> bool:
    """Whether the braces pair up. MLIR counts them even inside quotes."""
    depth = 0
    for char in written:
        depth += (char == "{") - (char == "}")
        if depth < 0:
            return False
    return depth == 0


# An expansion spells one value many times.
@functools.lru_cache(maxsize=256)
def carries(written: str, shape: Shape, items: Items) -> bool:
    """Whether MLIR and passgen both read `written` as `items` inside a pipeline."""
    if not (fits_in_pipeline(written) and mlir_ends_at(written) and is_clean(f"flag={written}")):
        return False
    block = f"{{flag={written}}}"
    try:
        is_whole = block_end(block) == len(block) - 1
        is_whole &= value_length(f"{written} {_NEXT}") == len(written)
    except ValueError:
        return False
    return is_whole and _mlir_items(written, shape) == items == read_items(written, shape)


def join_items(shape: Shape, wrapped: Sequence[str]) -> str:
    return "{" + ",".join(wrapped) + "}" if shape in ("list", "map") else ",".join(wrapped)


def respell(shape: Shape, items: Items) -> str | None:
    """The plainest quoting of each item that MLIR reads unchanged, if there is one."""
    # In a list an item is tried twice over, to see that it leaves its neighbour alone.
    copies = 2 if shape == "list" else 1
    wrapped = []
    for item in items:
        # `"a="b""` may work, but `{a="b"}` is easier to read.
        candidates = [item] if quoted(item) == item else []
        candidates += [quote + item + quote for quote in "\"'" if quote not in item]
        candidates += ["{" + item + "}", item]
        candidates += [quote + item + quote for quote in "\"'" if quote in item]
        for candidate in candidates:
            if carries(join_items(shape, [candidate] * copies), shape, (item,) * copies):
                wrapped.append(candidate)
                break
        else:
            return None
    written = join_items(shape, wrapped)
    return written if carries(written, shape, items) else None


def why_lost(items: Items) -> str:
    if any(item != item.strip(SPACE) for item in items):
        return "it trims white space from both ends"
    return "it has no way to escape this mix of quotes and brackets"
