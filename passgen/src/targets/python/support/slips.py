"""Refuses what comes along when pipeline text is pasted, and MLIR would take as part of a value.

This is a port of `text/slips.rs` in the crate `passgen-runtime`.
"""

from __future__ import annotations

import re

from .option_text import LOOKALIKES, SPACE, read_assignments

_IF_MEANT = "or put the value in plain quotes if it is meant"
# A quote inside a word, as in `it's`, opens nothing.
_QUOTED = re.compile(r"""(?<![^\W_])(?:"[^"]*"|'[^']*')""")
_APOSTROPHE = re.compile("(?<=[^\\W_])\u2019")
_JOINED_LINE = re.compile(r"\\[ \t]*[\r\n]")
_TOOL_FLAG = re.compile(f"(?:^|[{SPACE}])--?pass-pipeline")


def check_text(text: str) -> None:
    unquoted = _APOSTROPHE.sub("", _QUOTED.sub('""', text))
    for characters, name in LOOKALIKES.items():
        if found := re.search(f"[{characters}]", unquoted):
            raise ValueError(
                f"{text!r} holds {name}, U+{ord(found[0]):04X}: retype it, {_IF_MEANT}"
            )
    if _JOINED_LINE.search(unquoted):
        raise ValueError(f"a backslash at the end of a line joins lines only in a shell: {text!r}")
    if _TOOL_FLAG.search(unquoted):
        raise ValueError("`--pass-pipeline` is a flag of the tool: keep only its value")


def check_name(name: str) -> None:
    """Refuses a name that no pass and no operation has. A nest under it would run nothing."""
    if found := re.search(r"""["'`\\=$]""", name):
        sign = "a quote" if found[0] in "\"'`" else f"`{found[0]}`"
        raise ValueError(f"{sign} cannot stand in the name of a pass or an operation: {name!r}")


def check_options(owner: str, options: str) -> None:
    """Refuses `chip=sm_80, O=3`, whose chip would end in a comma. A comma alone is a value."""
    for flag, written in read_assignments(options):
        if written and written != "," and written.endswith(","):
            raise ValueError(
                f"option `{flag}` of `{owner}`: the last comma is part of the value; separate "
                f"options with spaces and the items of a list with commas alone, {_IF_MEANT}"
            )


def is_clean(assignment: str) -> bool:
    """Whether `assignment` holds no slip, and leaves the quotes of the next values in force."""
    try:
        check_text(f"{assignment} a=\"\xa0\" b='\xa0'")
        check_options("", assignment)
    except ValueError:
        return False
    return True
