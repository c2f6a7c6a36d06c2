"""Finds steps that stand where MLIR refuses them, or where they run nothing.

What is an error to `passgen pipeline` is a `ValueError` here, and its warnings are warnings.
"""

from __future__ import annotations

from .deprecation import warn
from .guests import Guest, as_text, as_typed
from .nesting import path_to
from .operations import (
    ANCHORS,
    ANY,
    OPEN_DIALECTS,
    OPERATIONS,
    ROOT,
    is_function,
    is_interface,
    is_misplaced,
    is_no_function,
)
from .pipeline_text import Nest, Node, Nodes
from .steps import Step


def check_placement(nodes: Nodes, here: str, parent: str = ANY) -> None:
    """Checks `nodes` that run on the operation `here`, which stands in `parent`."""
    required = None
    for node in nodes:
        if isinstance(node, Nest):
            _warn(_why_idle(node, here))
            check_placement(node.steps, node.anchor, here)
            continue
        if reason := _why_refused(node, here):
            raise ValueError(reason)
        if here == ANY and (anchor := _anchor(node)) and not is_interface(anchor):
            required = required or anchor
            _warn(_why_any_is_idle(anchor, required, parent))


def can_stand_in(node: Node, here: str) -> bool:
    """Whether `node` can join a nest for `here`, and leave its other steps running as before."""
    if isinstance(node, Nest):
        holds_nests = here not in (ANY, node.anchor) and not is_function(here)
        return holds_nests and not is_misplaced(node.anchor, here)
    if here == ANY:
        # An `any` runs only on operations that suit all of its passes.
        return _anchor(node) is None
    if step := as_typed(node):
        try:
            path_to(step, here)
        except ValueError:
            return False
        return True
    return _why_refused(node, here) is None


def without_wrapper(nodes: Nodes) -> Nodes:
    """The steps of one pipeline text, which may be wrapped as for `--pass-pipeline`."""
    match nodes:
        case [Nest(anchor, steps)] if anchor == ROOT or (anchor == ANY and _need_the_root(steps)):
            return steps
    if any(isinstance(node, Nest) and node.anchor == ROOT for node in nodes):
        raise ValueError(
            f"`{ROOT}(…)` beside other steps would not run on the module itself: "
            f"put it around the whole text, or write nest({ROOT!r}, ...) for an inner module"
        )
    return nodes


def _need_the_root(steps: Nodes) -> bool:
    """Whether `steps` are written for the module, so that an `any` around them is no nest."""
    anchors = {_anchor(step) or ANY for step in steps if not isinstance(step, Nest)}
    has_nest = any(isinstance(step, Nest) for step in steps)
    return anchors <= {ANY, ROOT} and (ROOT in anchors or has_nest)


def _anchor(node: Node) -> str | None:
    """The operation or the interface that the pass `node` runs on, if it is known to need one."""
    anchors: dict[str, str] = node.home.ANCHORS if isinstance(node, Guest) else ANCHORS
    return anchors.get(as_text(node).flag)


def _why_refused(node: Node, here: str) -> str | None:
    flag, anchor = as_text(node).flag, _anchor(node)
    if anchor == "FunctionOpInterface" and is_no_function(here):
        return f"`{flag}` runs on functions, not on `{here}`: nest it"
    if anchor is None or is_interface(anchor) or here in (anchor, ANY):
        return None
    return f"`{flag}` runs on `{anchor}`, not on `{here}`: nest or move it"


def _why_idle(nest: Nest, here: str) -> str | None:
    name = nest.anchor
    may_exist = name == ANY or name in OPERATIONS or name.partition(".")[0] in OPEN_DIALECTS
    if not may_exist and not _holds_unknown_anchor(nest):
        return f"no known operation that is isolated from above is called `{name}`"
    if is_misplaced(name, here):
        return f"`{name}` does not stand directly in `{here}`"
    if name == here != ANY or (name in (ANY, ROOT) and is_function(here)):
        return f"`{name}(…)` matches only an operation inside a `{here}`, and not that itself"
    return None


def _why_any_is_idle(anchor: str, required: str, parent: str) -> str | None:
    """An `any` needs an operation that suits all of its passes."""
    if anchor != required:
        return f"no operation is both `{required}` and `{anchor}`"
    if anchor == parent:
        return f"this `any(…)` matches only a `{anchor}` inside another"
    if is_misplaced(anchor, parent):
        return f"`{anchor}` does not stand directly in `{parent}`"
    return None


def _holds_unknown_anchor(node: Node) -> bool:
    """Whether the caller had to name an operation of which the package has never heard."""
    if isinstance(node, Nest):
        return any(map(_holds_unknown_anchor, node.steps))
    return isinstance(node, Guest) or (
        isinstance(node, Step) and node._definition.is_anchor_unknown
    )


def _warn(reason: str | None) -> None:
    if reason:
        warn(f"{reason}, so these steps may run on nothing", RuntimeWarning)
