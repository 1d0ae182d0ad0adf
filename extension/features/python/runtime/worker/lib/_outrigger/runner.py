"""Runs code or a staged script, to its end."""

import ast
import asyncio
import builtins
import contextvars
import inspect
import io
import itertools
import json
import linecache
import sys
import tokenize
import types
from contextlib import contextmanager, suppress

from . import channel, errors, event_loop, inputs
from .fresh_start import fresh_start

event_loop.install()

_modules_by_owner = {}
# A context holds settings such as the precision of `decimal`.
_contexts_by_owner = {}
_run_numbers = itertools.count(1)


def run(request_json, contents):
    request = json.loads(request_json)
    channel.begin(request["limits"])
    event_loop.renew()
    program = request["program"]
    script = f"{inputs.ROOT}/{program['path']}" if "path" in program else None
    filename = script or f"<run {next(_run_numbers)}>"
    value = error = None
    with _own_streams(), inputs.staged(request["files"], contents, script):
        try:
            if script:
                with fresh_start():
                    contextvars.Context().run(_run_script, script)
            else:
                context = _contexts_by_owner.setdefault(request["owner"], contextvars.Context())
                value = context.run(_run_code, program["code"], filename, request["owner"])
        except SystemExit as ending:
            error = _describe_exit(ending.code)
        except BaseException as exception:
            error = errors.describe(exception, filename)
    return channel.to_json(type="done", value=value, error=error)


@contextmanager
def _own_streams():
    """Without a buffer, whose content would be lost with the worker. New each time, since code can close them."""
    sys.stdin = io.TextIOWrapper(io.BytesIO(), "utf-8")
    # Held here, since one that code replaces would be collected, and close the buffer that its replacement writes to.
    streams = [
        io.TextIOWrapper(io.FileIO(descriptor, "w", closefd=False), "utf-8", "backslashreplace", write_through=True)
        for descriptor in (1, 2)
    ]
    sys.stdout, sys.stderr = streams
    try:
        yield
    finally:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            with suppress(Exception):
                stream.flush()


def _new_main():
    module = types.ModuleType("__main__")
    module.__builtins__ = builtins
    return module


def _run_script(path):
    main = sys.modules["__main__"] = _new_main()
    main.__file__ = path
    sys.argv = [path]
    with tokenize.open(path) as file:
        source = file.read()
    _evaluate([_compile(source, path, "exec")], main)


def _run_code(source, filename, owner):
    main = sys.modules["__main__"] = _modules_by_owner.setdefault(owner, _new_main())
    sys.argv = [""]
    linecache.cache[filename] = (len(source), None, io.StringIO(source, newline=None).readlines(), filename)
    tree = _compile(source, filename, "exec", ast.PyCF_ONLY_AST)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    steps = [_compile(tree, filename, "exec")]
    if last:
        steps.append(_compile(ast.Expression(last.value), filename, "eval"))
    value = _evaluate(steps, main)
    # One character more, by which the host sees that it is cut.
    return None if value is None else repr(value)[: channel.limits["outputBytes"] + 1]


def _compile(source, filename, mode, flags=0):
    try:
        return compile(source, filename, mode, flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        error.text = error.text or linecache.getline(filename, error.lineno or 0) or None
        raise


def _awaits(step):
    return step.co_flags & inspect.CO_COROUTINE


def _evaluate(steps, main):
    """Gives the last step's value. Only code that awaits gets an event loop, so other code can start its own."""
    if not any(map(_awaits, steps)):
        return [eval(step, vars(main)) for step in steps][-1]

    async def in_order():
        return [await eval(step, vars(main)) if _awaits(step) else eval(step, vars(main)) for step in steps][-1]

    return asyncio.run(in_order(), loop_factory=asyncio.new_event_loop)


def _describe_exit(code):
    if code is None or code == 0:
        return None
    reason = f"Exited with status {int(code)}." if isinstance(code, int) else f"SystemExit: {code}"
    return {"message": errors.cut(reason, 2000)}
