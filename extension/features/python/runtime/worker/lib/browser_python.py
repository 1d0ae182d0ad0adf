"""Hands values and files from a run to the editor."""

import base64
import json
import mimetypes
import os
import re

from _outrigger import channel
from _outrigger.values import to_plain

__all__ = ["emit", "artifact"]


def emit(value, name=None):
    """Report a value as JSON. A list of dicts, or a DataFrame, is shown as a table."""
    if name is not None and not (isinstance(name, str) and 0 < len(name) <= 120):
        raise ValueError("name must be a string of 1 to 120 characters")
    text = json.dumps(to_plain(value), ensure_ascii=False, separators=(",", ":"))
    if len(text) > channel.limits["outputBytes"]:
        channel.report(type="overflow")
    else:
        channel.report(type="emit", name=name, json=text)


def artifact(path, media_type=None, name=None):
    """Offer a file for saving, with the bytes that it has now. The type and name default to the file's own."""
    path = os.fsdecode(path)
    name = os.path.basename(path) if name is None else name
    if not isinstance(name, str) or not re.fullmatch(r"(?!\.\.?$)[^/\\\x00-\x1f\x7f-\x9f]{1,120}", name):
        raise ValueError(f"name must be a file name of up to 120 characters, without a folder, not {name!r}")
    media_type = media_type or mimetypes.guess_type(name)[0] or "application/octet-stream"
    essence = str(media_type).partition(";")[0].strip().lower()
    if not re.fullmatch(r"[\w.+-]{1,127}/[\w.+-]{1,127}", essence, re.ASCII):
        raise ValueError(f"media_type must be like 'text/csv', not {media_type!r}")
    with open(path, "rb") as file:
        channel.reserve_artifact(name, os.fstat(file.fileno()).st_size)
        content = file.read(channel.limits["artifactBytes"])
    channel.report(type="artifact", name=name, mediaType=essence, base64=base64.b64encode(content).decode())
