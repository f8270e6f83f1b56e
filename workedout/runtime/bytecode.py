"""Half of Pyodide's start goes on compiling its libraries, so a browser keeps the results.

The worker installs this file as `sitecustomize`, which Python imports before almost anything else.
An entry is used only for the source that it was compiled from, so none can be stale.
"""

from __future__ import annotations

import _imp
import gc
import marshal
import os
import sys
import zipimport

TYPE_CHECKING = False  # whatever is imported here is compiled twice, and on every visit
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

KEPT = "/tmp/bytecode"  # the worker adds to it, from an earlier visit or from `precompile`
_files: Any = sys.modules["_frozen_importlib_external"]
_MAGIC = int.from_bytes(_files.MAGIC_NUMBER, "little")
_kept: dict[str, tuple[bytes, bytes]] = {}
_new: dict[str, tuple[bytes, CodeType]] = {}


def _read_kept() -> None:
    if os.path.exists(KEPT):
        with open(KEPT, "rb") as file:
            while file.peek():
                _kept.update(marshal.load(file))
        os.remove(KEPT)


def entry(path: str, source: bytes) -> bytes:
    """What another Python needs in `KEPT`, so as not to compile this."""
    code = compile(source, path, "exec", dont_inherit=True)
    return marshal.dumps({path: (_imp.source_hash(_MAGIC, source), marshal.dumps(code))})


def compiled(path: str, source: bytes) -> CodeType:
    _read_kept()
    digest = _imp.source_hash(_MAGIC, source)
    if path in _kept and _kept[path][0] == digest:
        code: CodeType = marshal.loads(_kept[path][1])
        return code
    _new[path] = digest, compile(source, path, "exec", dont_inherit=True)
    return _new[path][1]


def _path_in_archive(importer: zipimport.zipimporter, module: str) -> str:
    """Python's own method would unzip and compile the module, only to learn this."""
    ending = "/__init__.py" if importer.is_package(module) else ".py"
    return f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}{ending}"


def to_keep() -> bytes | None:
    """Everything, if any of it is new."""
    if not _new:
        return None
    _kept.update({path: (digest, marshal.dumps(code)) for path, (digest, code) in _new.items()})
    _new.clear()
    return marshal.dumps(_kept)


if __name__ == "sitecustomize":
    gc.set_threshold(50_000)  # imports make many objects, and little garbage
    vars(zipimport)["_compile_source"] = compiled
    zipimport.zipimporter.get_filename = _path_in_archive  # type: ignore[method-assign, assignment]
    _files.SourceFileLoader.source_to_code = lambda _, source, path, **__: compiled(path, source)
