"""What the current run may still send to the host, which checks the same limits again."""

import json

import _outrigger_host as host
from pyodide.ffi import to_js

limits = {}
_artifact_sizes = []


def begin(run_limits):
    limits.update(run_limits)
    _artifact_sizes.clear()


def to_json(**fields):
    return json.dumps({key: value for key, value in fields.items() if value is not None})


def report(**fields):
    # As bytes, since Pyodide takes seconds to convert a long string.
    host.report(to_js(to_json(**fields).encode()))


def reserve_artifact(name, size):
    if len(_artifact_sizes) >= limits["artifactsPerRun"]:
        raise ValueError(f"{name} is past the limit of {limits['artifactsPerRun']} artifacts for one run")
    if size > limits["artifactBytes"]:
        raise ValueError(f"{name} has {size:,} bytes, past the limit of {limits['artifactBytes']:,} for an artifact")
    free = limits["freeArtifactBytes"] - sum(_artifact_sizes)
    if size > free:
        raise ValueError(
            f"{name} has {size:,} bytes, and the limit on all artifacts leaves room for {free:,}. "
            "Save those that you need, then reset Python."
        )
    _artifact_sizes.append(size)
