"""Describes an exception in the terms of the user's code."""

import json
import os
import sys
import traceback

import _outrigger_host as host

OUR_FOLDER = os.path.dirname(os.path.dirname(__file__))
PINS = json.loads(host.pins)


def describe(error, filename):
    _advise(error)
    summary = traceback.TracebackException.from_exception(error)
    while summary.stack and summary.stack[0].filename != filename:
        del summary.stack[0]
    _hide_our_frames(summary)
    if isinstance(error, SyntaxError) and error.filename:
        message = f"{type(error).__name__}: {error.msg}"
    else:
        message = "".join(summary.format_exception_only()).strip()
    return {"message": cut(message, 2000), "traceback": cut("".join(summary.format()).rstrip(), 20000)}


def cut(text, length):
    return text if len(text) <= length else f"{text[: length // 2]}\n…\n{text[-length // 2 :]}"


def _hide_our_frames(summary):
    left = [summary]
    while left:
        each = left.pop()
        each.stack[:] = [frame for frame in each.stack if not frame.filename.startswith(OUR_FOLDER)]
        left += filter(None, [each.__cause__, each.__context__, *(each.exceptions or [])])


def _advise(error):
    """Replaces Pyodide's advice on a missing module, which names tools that are not here."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        if isinstance(error, ModuleNotFoundError) and error.name:
            notes = [note for note in getattr(error, "__notes__", []) if "pyodide.org" not in str(note)]
            error.__notes__ = list(dict.fromkeys(notes + _advice(error.name)))
        elif type(error).__name__ == "ZoneInfoNotFoundError" and "loadPackage" in str(error):
            error.args = (" ".join(["Time zones need the package tzdata.", *_advice("tzdata")]),)
        error = error.__cause__ or error.__context__


def _advice(module):
    top = module.partition(".")[0]
    if top in sys.modules:
        return []
    if top in PINS:
        return [f"Install it with python/install_packages, as {PINS[top]}."]
    if top in sys.stdlib_module_names:
        return ["This part of the standard library does not exist in Pyodide."]
    return ["If it is a package, install it with python/install_packages. If it is a workspace file, stage it."]
