"""Finding image files, and writing a file so that it is never seen half-written."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

IMAGE_SUFFIXES = frozenset(
    ".jpg .jpeg .jpe .jfif .png .webp .heic .heif .hif .avif .tif .tiff .bmp .gif".split()  # noqa: SIM905
)


def find_images(folder: Path) -> list[Path]:
    """The images in a folder and below it, ``2.jpg`` before ``10.jpg``, without hidden ones."""

    def fail(error: OSError) -> None:
        raise error

    found = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        found += [path for path in paths if path.suffix.lower() in IMAGE_SUFFIXES]
    return sorted(found, key=_natural_order)


def find_file(folder: Path, name: str) -> Path:
    """The file that a name means, where only its letter case or its accents' encoding differs."""
    path = folder
    try:
        for part in Path(name).parts:
            alike = [] if (path / part).exists() else list(path.iterdir())
            alike = [entry for entry in alike if folded(entry.name) == folded(part).lstrip("'")]
            path = alike[0] if len(alike) == 1 else path / part
    except (OSError, ValueError):
        return folder / name
    return path


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def portable_name(name: str) -> str:
    """A file's name without what some system, or a text file, cannot hold."""
    return re.sub(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]', "_", name.strip(" ."))


def _natural_order(path: Path) -> tuple[list[str], str]:
    parts = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in path.parts]
    return [part.casefold() for part in parts], str(path)


@contextmanager
def replacing(path: Path, *, even_if_empty: bool = False) -> Iterator[Path]:
    """Gives a draft to write and check, beside `path` and with its suffix. Makes the folder.

    If the block ends well, the draft takes the place of `path` in one step. If the block raises, or
    leaves the draft empty, `path` stays as it is.
    """
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".{os.urandom(6).hex()}{path.suffix.lower()}")
    if is_stream := path.exists() and not path.is_file():  # a device or a pipe is only written to
        import tempfile

        draft = Path(tempfile.gettempdir(), draft.name)
    try:
        with errors_naming(path):
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(exist_ok=False)
        yield draft
        with errors_naming(path):
            if is_stream:
                path.write_bytes(draft.read_bytes())
            elif even_if_empty or draft.stat().st_size:
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace ``path`` with ``data`` in one step."""
    with replacing(path, even_if_empty=True) as draft, errors_naming(path):
        draft.write_bytes(data)


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """An error is about the file that was asked for, and not about its draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
