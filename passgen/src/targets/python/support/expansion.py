"""Replaces declared pipelines by their steps, as `passgen pipeline --expand` does."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .declared import Call, Hook, Values
from .option_text import Items, read_assignments, read_items
from .pipeline_text import MOST_DEPTH, Nest, Node, Nodes, Raw, parse_nodes, print_nodes
from .steps import BY_FLAG, Step

# The limit of `passgen pipeline --expand`, which also counts both passes and pipelines.
_MOST_STEPS = 100_000


def expand_pipelines(nodes: Nodes) -> list[Node]:
    """`nodes` with each declared pipeline replaced by its steps."""
    return _Expansion().of_nodes(nodes, 0, "")


class _Expansion:
    """One run of expansion, which counts the steps that it has met."""

    def __init__(self) -> None:
        self._steps_met = 0

    def of_nodes(self, nodes: Nodes, depth: int, owner: str) -> list[Node]:
        """`nodes` without declared pipelines. `owner` is the pipeline that holds them, if any."""
        if depth > MOST_DEPTH:
            raise ValueError(f"pipelines stand at most {MOST_DEPTH} deep in each other")
        expanded: list[Node] = []
        for node in nodes:
            if not isinstance(node, Nest):
                self._count_step()
            match node:
                case Nest(anchor, steps):
                    expanded.append(Nest(anchor, self.of_nodes(steps, depth, owner)))
                case Hook(name):
                    raise ValueError(f"`{owner}` reaches the hook `@{name}`, which is code")
                case Call(flag, arguments):
                    expanded += self._of_step(_made(flag, arguments), depth)
                case Step():
                    expanded += self._of_step(node, depth)
                case Raw() if _names_declared_pipeline(node):
                    expanded += self._of_step(_read(node), depth)
                case _:
                    # Other text stays, since the bindings may know more options than passgen.
                    expanded.append(node)
        return expanded

    def _count_step(self) -> None:
        # The first step is free, so that a pipeline of exactly the limit can itself be named.
        if self._steps_met > _MOST_STEPS:
            raise ValueError(
                f"this exceeds the limit on the expansion of a pipeline, which is {_MOST_STEPS} "
                "steps: look for pipelines that each run the next one several times"
            )
        self._steps_met += 1

    def _of_step(self, step: Step, depth: int) -> list[Node]:
        definition = step._definition
        own = Values(definition.options.values(), step._values())
        if (steps := step._steps(own)) is not None:
            return self.of_nodes(steps, depth + 1, definition.flag)
        if definition.is_built_by_code:
            raise ValueError(f"`{definition.flag}` has no steps to expand to: code builds it")
        # Pipelines may stand in options too, as in `inline{default-pipeline=tidy}`.
        assignments = []
        for name, value in step._given.items():
            declared = definition.options[name]
            if declared.type.holds_steps and not declared.key:
                items = tuple(self._of_text(item, depth + 1) for item in declared.items(value))
                value = declared.read(items)
            written = declared.spell(value, is_read_by_mlir=not definition.is_in_rust)
            assignments.append(f"{declared.flag}={written}")
        return [Raw(definition.flag, " ".join(assignments))]

    def _of_text(self, text: str, depth: int) -> str:
        try:
            nodes = parse_nodes(text)
        except ValueError:
            # MLIR may never come to read the text.
            return text
        return print_nodes(self.of_nodes(nodes, depth, ""))


def _made(flag: str, arguments: Mapping[str, Items | None]) -> Step:
    """The step `flag` with these items, which are held against its own types and ranges."""
    callee = BY_FLAG[flag]
    options = {}
    for name, declared in callee._definition.options.items():
        if (items := arguments.get(declared.flag)) is not None:
            try:
                options[name] = declared.read(items)
            except ValueError as error:
                raise ValueError(f"option `{declared.flag}` of `{flag}`: {error}") from None
    return callee(**options)


def _read(raw: Raw) -> Step:
    options = BY_FLAG[raw.flag]._definition.options.values()
    by_flag = {flag: found for found in options for flag in (found.flag, *found.former_flags)}
    arguments: dict[str, Items] = {}
    for flag, written in read_assignments(raw.options):
        if not (declared := by_flag.get(flag)):
            raise ValueError(f"`{raw.flag}` has no option `{flag}`")
        # A list that is given twice grows.
        earlier = arguments.get(declared.flag, ()) if declared.shape in ("list", "map") else ()
        arguments[declared.flag] = earlier + read_items(written, declared.shape)
    return _made(raw.flag, arguments)


def _is_declared_pipeline(flag: str) -> bool:
    callee = BY_FLAG.get(flag)
    if callee is None:
        return False
    return callee._steps is not Step._steps or callee._definition.is_built_by_code


def _names_declared_pipeline(raw: Raw) -> bool:
    """Whether `raw` is a declared pipeline, or a known pass that names one in an option."""
    words = re.findall(r"""[^\s,(){}='"]+""", str(raw))
    return raw.flag in BY_FLAG and any(map(_is_declared_pipeline, words))
