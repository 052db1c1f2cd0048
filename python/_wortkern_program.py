"""Starts the program that comes with the package. It stands apart, so that it need not import pandas first."""

import os
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would inherit that
    program = os.path.join(os.path.dirname(__file__), "wortkern", "bin", "wortkern")
    os.execv(program, [program, *sys.argv[1:]])
