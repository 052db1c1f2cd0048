import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import wortkern

EXAMPLE = Path(__file__).parents[2] / "examples/register.csv"


@pytest.fixture(scope="session")
def example():
    return EXAMPLE


@pytest.fixture
def frame():
    return pd.read_csv(EXAMPLE)


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Runs the program of the package in a scratch folder, and gives what it prints."""
    monkeypatch.chdir(tmp_path)
    path = os.path.join(os.path.dirname(wortkern._core.__file__), "bin", "wortkern")
    return lambda *words: subprocess.run([path, *map(str, words)], check=True, capture_output=True, text=True).stdout
