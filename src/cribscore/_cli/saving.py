"""Writing files so that nothing is ever lost."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path


def write_atomically(path: Path, text: str) -> None:
    """Replace a file in one step: after any failure it holds the old text or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        with open(draft, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_new(stem: str, text: str) -> Path:
    """Write to a name that is not in use: in the current folder, or else the temporary one."""
    try:
        return _write_in(Path(), stem, text)
    except OSError:
        from tempfile import gettempdir

        return _write_in(Path(gettempdir()), stem, text)


def _write_in(folder: Path, stem: str, text: str) -> Path:
    for number in count(1):
        path = folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # claims the name
            break
    write_atomically(path, text)
    return path
