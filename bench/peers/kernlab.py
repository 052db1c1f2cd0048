"""String kernels in R's kernlab."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import Peer
from numpy.typing import NDArray

# kernlab appends a newline to each text. wortkern gets this character in its place,
# which no ASCII text has and no reader takes for padding.
END = "¶"


def comparable(text: str) -> str:
    """kernlab reads bytes, so the text must be ASCII."""
    return text.encode("ascii", "replace").decode() + END


def installed() -> bool:
    if shutil.which("Rscript") is None:
        return False
    probe = ["Rscript", "-e", "library(kernlab)"]
    return subprocess.run(probe, capture_output=True, check=False).returncode == 0


def run(script: str, *arguments: str | Path) -> Peer:
    """The script prints its seconds."""
    seconds = subprocess.check_output(
        ["Rscript", Path(__file__).with_name(script), *arguments],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    )
    return Peer("kernlab", float(seconds))


def gram(texts: list[str], kernel: str) -> tuple[Peer, NDArray[np.float64]] | None:
    """The texts come from `comparable`, and hold no line breaks."""
    if not installed():
        print("Skipping kernlab. On Debian: apt install r-cran-kernlab", file=sys.stderr)
        return None
    with tempfile.TemporaryDirectory() as scratch:
        lines, matrix = Path(scratch, "texts"), Path(scratch, "matrix")
        lines.write_text("".join(t.removesuffix(END) + "\n" for t in texts), "ascii")
        peer = run("kernlab.R", lines, kernel, matrix)
        values = np.fromfile(matrix).reshape(len(texts), len(texts))
    return peer, values
