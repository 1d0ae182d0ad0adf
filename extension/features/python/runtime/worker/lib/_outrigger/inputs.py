"""Files that exist for one run."""

import linecache
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = "/inputs"
HOME = os.getcwd()


@contextmanager
def staged(paths, contents, script):
    """A script runs as if it were started in the workspace's folder. Other code keeps its own folder."""
    folder_before = os.getcwd()
    modules_before = set(sys.modules)
    try:
        os.makedirs(ROOT, exist_ok=True)
        for path, content in zip(paths, contents):
            target = Path(ROOT, path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.to_bytes())
        if script:
            sys.path.insert(0, os.path.dirname(script))
            os.chdir(ROOT)
        sys.path.append(ROOT)
        yield
    finally:
        folder = folder_before if script else _current_folder()
        os.chdir(HOME if _is_staged(folder) or not os.path.isdir(folder) else folder)
        _forget(sys.modules.keys() - modules_before)


def _current_folder():
    try:
        return os.getcwd()
    except OSError:
        return HOME


def _is_staged(path):
    return isinstance(path, str) and f"{path}/".startswith(f"{ROOT}/")


def _is_staged_module(module):
    try:
        # Asking the module itself would make a lazy one load.
        attributes = object.__getattribute__(module, "__dict__")
        return _is_staged(attributes.get("__file__")) or any(map(_is_staged, attributes.get("__path__", ())))
    except Exception:
        return False


def _forget(new_modules):
    for name in [name for name in new_modules if _is_staged_module(sys.modules[name])]:
        del sys.modules[name]
    sys.path[:] = [path for path in sys.path if not _is_staged(path)]
    for cache in (sys.path_importer_cache, linecache.cache):
        for path in list(filter(_is_staged, cache)):
            del cache[path]
    shutil.rmtree(ROOT, ignore_errors=True)
