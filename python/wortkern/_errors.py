"""Errors of files, which are the library's and Python's own at once."""

import errno

from ._core import InputError


class FileError(OSError, InputError):
    """The system would not read or write a file."""


class MissingFileError(FileError, FileNotFoundError):
    """The file, or the folder for it, is not there."""


class ForbiddenFileError(FileError, PermissionError):
    """The user lacks the right."""


def file_error(number: int, message: str, path: str) -> FileError:
    kinds = {errno.ENOENT: MissingFileError, errno.EACCES: ForbiddenFileError, errno.EPERM: ForbiddenFileError}
    return kinds.get(number, FileError)(number, message, path)
