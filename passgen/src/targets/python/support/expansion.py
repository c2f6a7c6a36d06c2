"""Replaces declared pipelines by their steps, as `passgen pipeline --expand` does."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .declared import Argument, Call, Held, Hook, Refusal, Values
from .guests import Guest, adopted
from .option_text import Items, read_assignments, read_items
from .options import REQUIRED, Option
from .pipeline_text import MOST_DEPTH, Nest, Node, Nodes, Raw, parse_nodes, print_nodes
from .steps import BY_FLAG, Step

# The limits of `passgen pipeline --expand`, which also counts both passes and pipelines as steps.
_MOST_STEPS = 100_000
_MOST_BYTES = 16 << 20

_Given = Mapping[str, Items | Refusal | None]


def expand_pipelines(nodes: Nodes) -> list[Node]:
    """`nodes` with each declared pipeline replaced by its steps."""
    return _Expansion().of_nodes(nodes, 0, "")


def expand_options(node: Node) -> list[Node]:
    """`node`, a pass that came of an expansion, with the pipelines in its options expanded too."""
    return _Expansion().of_nodes([node], 1, "")


def check_rules(raw: Raw) -> None:
    """Raises `ValueError` if the options of `raw` break a rule of its definition."""
    if (callee := BY_FLAG.get(raw.flag)) and _has_rule(callee):
        _within_rules(callee, _checked(callee, _read(raw, with_restated=False)))


class _Expansion:
    """One run of expansion, which counts the steps that it has met and the text that it has made."""

    def __init__(self) -> None:
        self._steps_met = 0
        self._bytes_made = 0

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
                    given = {
                        name: self._of_argument(it, depth, owner) for name, it in arguments.items()
                    }
                    expanded += self._of_call(BY_FLAG[flag], given, depth)
                case Step():
                    expanded += self._of_call(type(node), _given_to(node), depth)
                case Guest():
                    expanded += map(adopted, node.home.expand_pipelines([node.original]))
                case Raw(flag) if _names_declared_pipeline(node) or (
                    not depth and _must_be_read(flag)
                ):
                    expanded += self._of_call(BY_FLAG[flag], _read(node, not depth), depth)
                case _:
                    # Other text stays, since the bindings may know more options than passgen.
                    expanded.append(node)
        return expanded

    def _of_argument(self, argument: Argument, depth: int, owner: str) -> Items | Refusal | None:
        if not isinstance(argument, tuple):
            return argument
        return tuple(
            it if isinstance(it, str) else self._of_held(it, depth, owner) for it in argument
        )

    def _of_held(self, held: Held, depth: int, owner: str) -> str:
        text = print_nodes(self.of_nodes(held.steps, depth, owner))
        return text if held.wrapper is None else f"{held.wrapper}({text})"

    def _count_step(self) -> None:
        # The first step is free, so that a pipeline of exactly the limit can itself be named.
        if self._steps_met > _MOST_STEPS:
            raise ValueError(
                f"this exceeds the limit on the expansion of a pipeline, which is {_MOST_STEPS} "
                "steps: look for pipelines that each run the next one several times"
            )
        self._steps_met += 1

    def _count_text(self, text: str) -> None:
        self._bytes_made += len(text.encode())
        if self._bytes_made > _MOST_BYTES:
            raise ValueError(
                f"this exceeds the limit on the text of an expanded pipeline, which is "
                f"{_MOST_BYTES} bytes: look for a long value in a pipeline that is run many times"
            )

    def _of_call(self, callee: type[Step], given: _Given, depth: int) -> list[Node]:
        definition = callee._definition
        values = _checked(callee, given)
        own = _within_rules(callee, values)
        if (steps := callee._steps(own)) is not None:
            for flag, reason in definition.defaults_in_code.items():
                if flag not in values:
                    raise ValueError(reason)
            return self.of_nodes(steps, depth + 1, definition.flag)
        if definition.is_built_by_code:
            raise ValueError(f"`{definition.flag}` has no steps to expand to: code builds it")
        assignments = []
        for declared in (found for found in definition.options.values() if found.flag in values):
            value = self._of_value(declared, values[declared.flag], depth + 1)
            try:
                written = declared.spell(value, is_read_by_mlir=not definition.is_in_rust)
            except ValueError as error:
                raise _about(declared, callee, error) from None
            assignments.append(f"{declared.flag}={written}")
        step = Raw(definition.flag, " ".join(assignments))
        self._count_text(step.flag + step.options)
        return [step]

    def _of_value(self, declared: Option, value: object, depth: int) -> object:
        """Pipelines may stand in options too, as in `inline{default-pipeline=tidy}`."""
        if not declared.type.holds_steps:
            return value
        items = list(declared.items(value))
        for at in range(1, len(items), 2) if declared.key else range(len(items)):
            items[at] = self._of_text(items[at], depth, declared.type.is_wrapped)
        return declared.read(tuple(items))

    def _of_text(self, text: str, depth: int, is_wrapped: bool) -> str:
        try:
            nodes = parse_nodes(text)
        except ValueError:
            # MLIR may never come to read the text.
            return text
        match nodes:
            # A wrapper is no nest, and stays even with no step in it.
            case [Nest(anchor, steps)] if is_wrapped:
                return f"{anchor}({print_nodes(self.of_nodes(steps, depth, ''))})"
        return print_nodes(self.of_nodes(nodes, depth, ""))


def _checked(callee: type[Step], given: _Given) -> dict[str, object]:
    """By flag, the values of `given`, which are held against the types and ranges of `callee`."""
    values = {}
    for declared in callee._definition.options.values():
        items = given.get(declared.flag)
        if isinstance(items, Refusal):
            raise items.error()
        try:
            if items is not None:
                values[declared.flag] = declared.check(declared.read(items))
            elif declared.default is REQUIRED:
                raise ValueError("it is required")
        except ValueError as error:
            raise _about(declared, callee, error) from None
    return values


def _within_rules(callee: type[Step], values: Mapping[str, object]) -> Values:
    """All options of `callee`, at `values` or their defaults, which must break no rule."""
    options = callee._definition.options.values()
    own = Values(options, (found.items(values.get(found.flag, found.default)) for found in options))
    if broken := callee._broken_rule(own):
        raise ValueError(broken)
    return own


def _has_rule(callee: type[Step]) -> bool:
    return callee._broken_rule is not Step._broken_rule


def _about(declared: Option, owner: type[Step], error: ValueError) -> ValueError:
    return ValueError(f"option `{declared.flag}` of `{owner._definition.flag}`: {error}")


def _given_to(step: Step) -> _Given:
    options = step._definition.options
    return {options[name].flag: options[name].items(value) for name, value in step._given.items()}


def _read(raw: Raw, with_restated: bool) -> _Given:
    options = BY_FLAG[raw.flag]._definition.options.values()
    by_flag = {flag: found for found in options for flag in (found.flag, *found.former_flags)}
    given: dict[str, Items] = {}
    for flag, written in read_assignments(raw.options):
        if not (declared := by_flag.get(flag)):
            raise ValueError(f"`{raw.flag}` has no option `{flag}`")
        # A list that is given twice grows.
        earlier = given.get(declared.flag, ()) if declared.shape in ("list", "map") else ()
        given[declared.flag] = earlier + read_items(written, declared.shape)
    for declared in options:
        if with_restated and declared.is_restated:
            given.setdefault(declared.flag, declared.items(declared.default))
    return given


def _must_be_read(flag: str) -> bool:
    """Whether `flag` has a rule to check, or a default that MLIR's own pass does not have."""
    if not (callee := BY_FLAG.get(flag)):
        return False
    options = callee._definition.options.values()
    return _has_rule(callee) or any(declared.is_restated for declared in options)


def is_declared_pipeline(flag: str) -> bool:
    callee = BY_FLAG.get(flag)
    if callee is None:
        return False
    return callee._steps is not Step._steps or callee._definition.is_built_by_code


def _names_declared_pipeline(raw: Raw) -> bool:
    """Whether `raw` is a declared pipeline, or a known pass that names one in an option."""
    words = re.findall(r"""[^\s,(){}='"]+""", str(raw))
    return raw.flag in BY_FLAG and any(map(is_declared_pipeline, words))
