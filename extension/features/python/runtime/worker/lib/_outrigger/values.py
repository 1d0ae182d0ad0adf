"""Turns the values of an analysis into JSON's, without importing the libraries that they come from."""

import dataclasses
import enum
import math
import numbers
import os
from collections.abc import Iterable, Mapping, Set

MAX_DEPTH = 100
MAX_EXACT_INTEGER = 2**53


def to_plain(value, depth=0):
    if depth > MAX_DEPTH:
        raise ValueError(f"emit() cannot take a value that contains itself, or is more than {MAX_DEPTH} levels deep")
    if isinstance(value, enum.Enum):
        return to_plain(value.value, depth + 1)
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, int):
        # JavaScript would round it.
        return value if abs(value) <= MAX_EXACT_INTEGER else str(value)
    if isinstance(value, float):
        return None if math.isnan(value) else value if math.isfinite(value) else str(value)
    if isinstance(value, Mapping):
        return {_key(key, depth): to_plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [to_plain(item, depth + 1) for item in value]
    return to_plain(_simpler(value), depth + 1)


def _key(key, depth):
    return key if isinstance(key, str) else str(key if isinstance(key, tuple) else to_plain(key, depth + 1))


def _simpler(value):
    kind = type(value)
    if kind.__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(kind, "to_dicts"):
        return value.to_dicts()
    if hasattr(kind, "to_dict"):
        return _records(value) if hasattr(kind, "reset_index") and hasattr(kind, "columns") else value.to_dict()
    for method in ("isoformat", "tolist", "_asdict"):
        if hasattr(kind, method):
            return getattr(value, method)()
    if dataclasses.is_dataclass(kind):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if kind.__name__ == "Decimal":
        # As text where a float would lose digits.
        return float(value) if not value.is_finite() or kind(repr(float(value))) == value else str(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, (complex, os.PathLike)) or kind.__name__ in ("UUID", "timedelta", "Period", "Interval"):
        return str(value)
    if isinstance(value, Set):
        try:
            return sorted(value)
        except TypeError:
            return list(value)
    if isinstance(value, Iterable) and not isinstance(value, (bytes, bytearray)):
        return list(value)
    raise TypeError(f"emit() cannot turn a value of type {kind.__name__} into JSON")


def _records(frame):
    """The rows of a DataFrame, with its index unless that only numbers them."""
    index = frame.index
    only_numbers_rows = list(index.names) == [None] and index.dtype.kind in "iu"
    if not only_numbers_rows and not any(name in frame.columns for name in index.names):
        frame = frame.reset_index()
    return frame.to_dict("records")
