"""The cache's lock. The system releases it when the process ends."""

import fcntl
from contextlib import contextmanager


class Busy(Exception):
    pass


@contextmanager
def cache_lock(root, exclusive=False):
    with open(root / "lock", "a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if exclusive else fcntl.LOCK_SH)
        except BlockingIOError:
            raise Busy(root) from None
        yield
