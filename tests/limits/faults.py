"""Ways to make a write fail. A limit on file size stops one part of the way, as a full disk does."""
import contextlib
import os

# What to put before a command. Without the first, a write past the limit kills the writer.
OUTLIVES_SIZE_LIMIT = ["env", "--ignore-signal=XFSZ"]
OBEYS_PERMISSIONS = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]


@contextlib.contextmanager
def read_only(path):
    mode = os.stat(path).st_mode
    os.chmod(path, mode & ~0o222)
    try:
        yield
    finally:
        os.chmod(path, mode)
