"""Prints what the package `passes` makes of each job on standard input, as JSON.

A job is pipeline text, or the name of a class with its keyword arguments.
"""

import importlib
import json
import sys
import warnings

passes = importlib.import_module("passes")


def value_of(value):
    """JSON has no enums and no NaN, so each comes as a list that starts with its class."""
    match value:
        case ["class float", text]:
            return float(text)
        case [str(name), flag] if name.startswith("class "):
            return getattr(passes, name.removeprefix("class "))(flag)
    return value


def whole(job):
    if isinstance(job, str):
        return passes.pipeline(job)
    name, options = job
    step = getattr(passes, name)(**{key: value_of(value) for key, value in options.items()})
    expanded = passes.pipeline(step, expand=True)
    assert passes.pipeline(str(passes.pipeline(step)), expand=True) == expanded, job
    return expanded


def result(job):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            text = str(whole(job))
        except (TypeError, ValueError) as error:
            return {"error": str(error)}
    return {"text": text, "warnings": " ".join(str(found.message) for found in caught)}


json.dump([result(job) for job in json.load(sys.stdin)], sys.stdout)
