"""Keeps what student code plants in work/ from leading the checker out of it, or blocking it.

Student code may be running, and changing any name in work/ at any moment. So the kernel never
follows a link there: each is read here, and each name is opened from its folder's descriptor.
"""
from __future__ import annotations

import errno
import gc
import io
import os
import stat
import sys

from .work import WORK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_MAX_LINKS = 40  # As in Linux.
# A name that has just become a link, a pipe or socket with nobody at its other end, a leased file.
_PLANTED = (errno.ELOOP, errno.ENXIO, errno.EWOULDBLOCK)
_io_open, _os_open, _os_stat = io.open, os.open, os.stat


class _Planted(Exception):
    """The path ends in something that the checker must not open."""


def _link_target(path: str, folder: int | None = None) -> str:
    try:
        return os.readlink(path, dir_fd=folder)
    except OSError:
        return ""


def _names_in_work(path: Any, dir_fd: int | None) -> list[str] | None:
    """The rest of path from where it enters work/, if it does. Links up to there are trusted."""
    if isinstance(path, int) or not os.fspath(path):
        return None
    text = os.fsdecode(path)
    if not text.startswith("/"):
        start = os.getcwd() if dir_fd is None else os.readlink(f"/proc/self/fd/{dir_fd}")
        text = f"{start}/{text}"
    names, place, links = text.split("/"), "", 0
    while names and links <= _MAX_LINKS:
        name = names.pop(0)
        if name == "..":
            place = place.rpartition("/")[0]
        elif name not in ("", "."):
            target = _link_target(f"{place}/{name}")
            if target:
                names[:0] = target.split("/")
                place, links = "" if target.startswith("/") else place, links + 1
            else:
                place += "/" + name
        if place == WORK and not _climbs_out(names):
            return names
    return None


def _climbs_out(names: list[str]) -> bool:
    """Whether the checker's own path goes straight back up, as work/../given does."""
    return next((name for name in names if name not in ("", ".")), "") == ".."


def _walk(names: list[str], follow: bool, act: Callable[[str, int], Any]) -> Any:
    """Calls act with the last name and its folder's descriptor. act must follow no link."""
    names, links = list(names), 0
    folders = [_os_open(WORK, os.O_PATH)]
    try:
        while names:
            name = names.pop(0)
            if name in ("", "."):
                continue
            if name == "..":
                if len(folders) == 1:
                    raise _Planted
                os.close(folders.pop())
                continue
            target = _link_target(name, folders[-1]) if names or follow else ""
            if not target and not names:
                return act(name, folders[-1])
            if not target:
                flags = os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW
                folders.append(_os_open(name, flags, dir_fd=folders[-1]))
                continue
            links += 1
            if links > _MAX_LINKS:
                raise _Planted
            if target.startswith("/"):
                if not (target + "/").startswith(WORK + "/"):
                    raise _Planted
                target = target[len(WORK):]
                while len(folders) > 1:
                    os.close(folders.pop())
            names[:0] = target.split("/")
        return act(".", folders[-1])
    finally:
        for folder in folders:
            os.close(folder)


def _is_plain(about: os.stat_result) -> bool:
    return stat.S_ISREG(about.st_mode) or stat.S_ISDIR(about.st_mode)


def _open_in_work(names: list[str], flags: int, mode: int) -> int:
    def open_plain(name: str, folder: int) -> int:
        try:
            opened = _os_open(name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, mode, dir_fd=folder)
        except OSError as error:
            raise _Planted() if error.errno in _PLANTED else error
        if not _is_plain(os.fstat(opened)):
            os.close(opened)
            raise _Planted
        if not flags & (os.O_NONBLOCK | os.O_PATH):
            os.set_blocking(opened, True)
        return opened

    follow = not flags & (os.O_NOFOLLOW | os.O_EXCL)
    try:
        return int(_walk(names, follow, open_plain))
    except _Planted:
        if not flags & os.O_CREAT:
            raise
    # Writing to a missing file makes it.
    _walk(names, False, lambda name, folder: os.unlink(name, dir_fd=folder))
    return int(_walk(names, follow, open_plain))


def _stat_plain(name: str, folder: int) -> os.stat_result:
    about = _os_stat(name, dir_fd=folder, follow_symlinks=False)
    if not _is_plain(about):
        raise _Planted
    return about


def _error_about(path: Any, error: Exception) -> OSError:
    number = getattr(error, "errno", errno.ENOENT)
    return OSError(number, os.strerror(number), os.fspath(path))


class _Guarded:
    """Bound methods, like the built-ins that they replace, can be kept as a class's attributes."""

    def open(self, file: Any, mode: str = "r", buffering: int = -1, encoding: str | None = None,
             errors: str | None = None, newline: str | None = None, closefd: bool = True,
             opener: Callable[[str, int], int] | None = None) -> Any:
        return _io_open(file, mode, buffering, encoding, errors, newline, closefd,
                        opener or (lambda path, flags: self.os_open(path, flags, 0o666)))

    def os_open(self, path: Any, flags: int, mode: int = 0o777, *,
                dir_fd: int | None = None) -> int:
        names = _names_in_work(path, dir_fd)
        if names is None:
            return _os_open(path, flags, mode, dir_fd=dir_fd)
        try:
            return _open_in_work(names, flags, mode)
        except (OSError, _Planted) as error:
            raise _error_about(path, error) from None

    def stat(self, path: Any, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> Any:
        names = _names_in_work(path, dir_fd) if follow_symlinks else None
        if names is None:
            return _os_stat(path, dir_fd=dir_fd, follow_symlinks=follow_symlinks)
        try:
            return _walk(names, True, _stat_plain)
        except (OSError, _Planted) as error:
            raise _error_about(path, error) from None


def install() -> None:
    guarded = _Guarded()
    replace([(_io_open, guarded.open), (_os_open, guarded.os_open), (_os_stat, guarded.stat)])


def replace(pairs: list[tuple[Any, Any]]) -> None:
    """Replaces the built-ins wherever they are held: numpy, for one, keeps open in a table."""
    stand_ins = {id(old): new for old, new in pairs}
    # Imports call posix.stat thousands of times, and never for student code.
    spared = (id(globals()), id(vars(sys.modules["posix"])))
    for holder in gc.get_referrers(*(old for old, _ in pairs)):
        if isinstance(holder, dict) and id(holder) not in spared:
            holder.update({key: stand_ins[id(value)] for key, value in holder.items()
                           if id(value) in stand_ins})
        elif isinstance(holder, set):  # Such as os.supports_dir_fd.
            holder.update([stand_ins[id(value)] for value in holder if id(value) in stand_ins])
    if sys.version_info < (3, 11):  # pathlib holds them in a class, whose attributes are cached.
        sys._clear_type_cache()
