"""Finds a pass in a pipeline, places new steps beside it, and changes its options."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, TypeAlias

from .expansion import check_rules, expand_pipelines, is_declared_pipeline
from .guests import Guest, OfAnyPackage, adopted, as_text
from .item_types import BOOL, PATH, plain, wrong_type
from .nesting import under_anchors
from .operations import ANY, ROOT
from .option_text import read_assignments
from .options import option
from .pipeline_text import Nest, Node, Nodes, Raw
from .placed import PlacedPass, as_list
from .placement import can_stand_in, check_placement
from .steps import BY_FLAG, Step

# A pass, by its flag or its generated class.
Target: TypeAlias = str | type[OfAnyPackage]
# Which occurrence of a pass is meant. `None` means the only one.
At: TypeAlias = int | Literal["all"] | None


def occurrences(passes: Sequence[PlacedPass], target: Target) -> list[int]:
    """The positions of `target`, under its current flag or a former one."""
    declared = BY_FLAG.get(target) if isinstance(target, str) else target
    definition = getattr(declared, "_definition", None) if isinstance(declared, type) else None
    if definition is None and not isinstance(target, str):
        raise wrong_type("the flag or the class of a pass", target)
    flags = {definition.flag, *definition.former_flags} if definition else {target}
    return [position for position, placed in enumerate(passes) if placed.flag in flags]


def select(passes: Sequence[PlacedPass], target: Target, at: At) -> list[int]:
    """The positions that an edit means. It may neither miss nor have to guess."""
    found = occurrences(passes, target)
    name = f"`{target}`" if isinstance(target, str) else target.__name__
    if not found:
        raise ValueError(f"the pipeline has no {name}{_advice(passes, target)}")
    if at == "all" or (at is None and len(found) == 1):
        return found
    if at is None:
        raise ValueError(
            f"the pipeline has {name} {len(found)} times: "
            'say which, as in at=0 or at=-1, or write at="all"'
        )
    if not -len(found) <= at < len(found):
        raise ValueError(f"at={at} is beyond the {len(found)} of {name} that the pipeline has")
    return [found[at]]


def _advice(passes: Sequence[PlacedPass], target: Target) -> str:
    flags = [placed.flag for placed in passes]
    if isinstance(target, str) and (near := difflib.get_close_matches(target, flags, 1, 0.8)):
        return f": did you mean `{near[0]}`?"
    closed = next(filter(is_declared_pipeline, flags), None)
    return f": to edit the steps of `{closed}`, give `pipeline` expand=True" if closed else ""


def placed_in(nests: tuple[Nest, ...], nodes: Nodes, expand: bool) -> Iterator[PlacedPass]:
    """`nodes`, each in the innermost of `nests` where it can stand, or else in the module."""
    anchors = [ANY, ROOT, *(nest.anchor for nest in nests)]

    def depth_of(node: Node) -> int:
        depths = range(len(nests), 0, -1)
        return next((depth for depth in depths if can_stand_in(node, anchors[depth + 1])), 0)

    for depth, neighbours in groupby(nodes, depth_of):
        parent, here = anchors[depth : depth + 2]
        placed = under_anchors(list(neighbours), here)
        check_placement(placed, here, parent)
        yield from as_list(expand_pipelines(placed) if expand else placed, nests[:depth])


def with_options(node: Node, options: Mapping[str, object]) -> Node:
    """The pass `node` with other values for `options`, by keyword. The rest stay as they are."""
    if isinstance(node, Guest):
        return adopted(node.home.with_options(node.original, options))
    if isinstance(node, Step):
        return type(node)(**{**node._given, **node._by_current_name(options)})
    raw = as_text(node)
    given = list(read_assignments(raw.options))
    declared = BY_FLAG.get(raw.flag)
    for name, value in (declared._by_current_name(options) if declared else options).items():
        if declared:
            found = declared._definition.options[name]
            flags, checked = (found.flag, *found.former_flags), declared._checked(name, value)
            written = checked and checked[1]
        else:
            flags = (name if name in dict(given) else name.rstrip("_").replace("_", "-"),)
            written = _untyped(raw.flag, flags[0], value)
        given = [assignment for assignment in given if assignment[0] not in flags]
        if written is not None:
            given.append((flags[0], written))
    texts = (flag if written is None else f"{flag}={written}" for flag, written in given)
    changed = Raw(raw.flag, " ".join(texts))
    check_rules(changed)
    return changed


def _untyped(owner: str, flag: str, value: Any) -> str | None:
    """Spells `value` for a pass that the package does not know. `None` leaves the option out."""

    def text(item: object) -> object:
        if isinstance(item, bool):
            return BOOL.item(item)
        return str(item) if isinstance(item, (int, float)) else item

    if (value := plain(value)) is None:
        return None
    is_list = isinstance(value, (list, tuple))
    declared = option(flag, PATH, "list" if is_list else "one")
    try:
        checked = declared.check([text(plain(item)) for item in value] if is_list else text(value))
        return str(declared.spell(checked, is_read_by_mlir=True))
    except (TypeError, ValueError) as error:
        raise type(error)(f"option `{flag}` of `{owner}`: {error}") from None
