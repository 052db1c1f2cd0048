"""Runs a command and prints its seconds, its peak bytes and its seconds of processor time.

A child starts with its parent's peak memory, so this small process stands between.
"""

import os
import sys
import time

if __name__ == "__main__":
    silence = (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)
    start = time.perf_counter()
    child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[silence])
    _, status, usage = os.wait4(child, 0)
    print(time.perf_counter() - start, usage.ru_maxrss * 1024, usage.ru_utime + usage.ru_stime)
    sys.exit(os.waitstatus_to_exitcode(status))
