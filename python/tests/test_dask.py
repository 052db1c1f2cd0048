import os
import signal
import time

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
import zarr
from distributed import Client

import wortkern
import wortkern.dask

KERNELS = [{"kernel": "constant", "counts": "log", "idf": True}, {"layer": "tree", "kernel": "subset-tree:0.4"}]


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        yield client


def test_partitions_and_files(client, frame, example):
    parts = dd.from_pandas(frame, npartitions=4)
    tokens = wortkern.dask.annotate(parts).compute().reset_index(drop=True).drop(columns="partition")
    pd.testing.assert_frame_equal(tokens, wortkern.annotate(frame).tokens, check_dtype=False)
    model = wortkern.train(frame, layer="chars")
    answers = wortkern.dask.predict(model, parts, probabilities=True).compute().drop(columns="partition")
    pd.testing.assert_frame_equal(answers, model.predict(frame, probabilities=True), check_dtype=False)
    assert wortkern.dask.predict(model, [example] * 2).compute().predicted.tolist() == answers.predicted.tolist() * 2


@pytest.mark.parametrize("options", KERNELS)
def test_tiles_equal_the_whole(client, frame, options, tmp_path):
    wortkern.dask.gram(dd.from_pandas(frame, npartitions=2).text, tile=128, **options).to_zarr(tmp_path / "K.zarr")
    assert np.allclose(zarr.open(tmp_path / "K.zarr")[:], wortkern.gram(frame, **options), rtol=0, atol=1e-12)
    block = wortkern.dask.gram(frame.text[:70], frame, tile=64, **options).compute()
    assert np.allclose(block, wortkern.gram(frame.text[:70], frame, **options), rtol=0, atol=1e-12)


def test_a_study_equals_that_of_one_machine(client, example):
    options = {"layers": "chars,pos,sum", "kernels": "bag,spectrum", "test": example}
    assert wortkern.dask.study(example, **options).results == wortkern.study(example, **options).results


def test_a_killed_worker_changes_nothing(client, frame, tmp_path):
    def die_once(tile, block_id):
        """Its worker has prepared the texts and holds finished tiles."""
        if block_id == (2, 3) and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
            time.sleep(10)
        return tile

    tiles = wortkern.dask.gram(frame, tile=50, **KERNELS[0])
    matrix = tiles.map_blocks(die_once, meta=np.empty((0, 0))).compute()
    assert (tmp_path / "killed").exists()
    assert np.allclose(matrix, wortkern.gram(frame, **KERNELS[0]), rtol=0, atol=1e-12)
