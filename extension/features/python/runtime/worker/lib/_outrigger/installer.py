"""Unpacks wheels so that it can be taken back. None of their code runs: no script, and no `.pth` file."""

import importlib
import io
import json
import sys
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from pyodide._package_loader import DSO_DIR, SITE_PACKAGES, should_load_dynlib

DATA_FOLDERS = {"purelib": SITE_PACKAGES, "platlib": SITE_PACKAGES, "data": Path(sys.prefix)}

_undo_steps = []


def unpack(request_json, contents):
    """Gives the native libraries that are still to be loaded, or an error. `commit` or `roll_back` follows."""
    request = json.loads(request_json)
    room = request["unpackedBytes"]
    libraries = []
    for wheel, content in zip(request["wheels"], contents):
        name = wheel["fileName"]
        try:
            with ZipFile(io.BytesIO(content.to_bytes())) as archive:
                room -= sum(entry.file_size for entry in archive.infolist())
                if room < 0:
                    raise ValueError(f"it is past the limit of {request['unpackedBytes']:,} unpacked bytes")
                # Pyodide ships its shared libraries, such as OpenBLAS, as plain archives.
                paths = _extract(archive, SITE_PACKAGES if name.endswith(".whl") else DSO_DIR)
        except Exception as error:
            return json.dumps({"error": f"{name} could not be unpacked: {error}"})
        if wheel["source"] == "pyodide":
            libraries += filter(should_load_dynlib, paths)
    libraries.sort(key=lambda path: not path.is_relative_to(DSO_DIR))
    return json.dumps({"libraries": list(map(str, libraries))})


def commit():
    _undo_steps.clear()
    importlib.invalidate_caches()


def roll_back():
    while _undo_steps:
        _undo_steps.pop()()


def _extract(archive, root):
    paths = []
    for entry in archive.infolist():
        path = None if entry.is_dir() else _destination(entry.filename, root)
        if path:
            _write(path, archive.read(entry))
            paths.append(path)
    return paths


def _destination(name, root):
    path = PurePosixPath(name)
    if path.is_absolute() or ".." in path.parts:
        raise ValueError(f"the path {name!r} leads out of the package")
    if len(path.parts) > 2 and path.parts[0].endswith(".data"):
        folder = DATA_FOLDERS.get(path.parts[1])
        return folder and folder.joinpath(*path.parts[2:])
    return root / path


def _write(path, content):
    _make_folder(path.parent)
    if path.exists():
        before = path.read_bytes()
        _undo_steps.append(lambda: path.write_bytes(before))
    else:
        _undo_steps.append(lambda: path.unlink(missing_ok=True))
    path.write_bytes(content)


def _make_folder(folder):
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        _undo_steps.append(folder.rmdir)
