"""The Python package beside the program, and two Dask workers beside one. It needs wortkern[dask] in BENCH_PYTHON."""

import importlib
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from harness import RUNS, Bench, Case, Peer, Result, Timing

# The verb, its corpus, and its options.
JOBS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "annotate": ("annotate", "de-period", {"lang": "de"}),
    "gram": ("kernel", "reuters-r8", {"kernel": "bounded:5"}),
    "study": ("study", "de-period", {"layers": "tokens,pos", "kernels": "bag,tf-idf"}),
    "cluster": ("cluster", "reuters-r8", {"k": 8}),
    "project": ("project", "de-authors-large", {}),
    "train": ("train", "reuters-r8", {"layer": "tokens"}),
}


def load(name: str) -> Any:
    try:
        module = importlib.import_module(name)
    except ImportError:
        sys.exit("Install wortkern[dask] into BENCH_PYTHON for the cases in package/.")
    warnings.simplefilter("ignore", importlib.import_module("wortkern").Note)
    return module


def seconds(work: Callable[[], object], runs: int = RUNS) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def beside_the_program(function: str, bench: Bench) -> Result:
    verb, name, options = JOBS[function]
    path = bench.data / "labelled" / name / "train.csv"
    words = [word for key, value in options.items() for word in ("-k" if key == "k" else f"--{key}", str(value))]
    program = bench.wortkern(
        verb, path, *words, output=bench.scratch / {"kernel": "K.npy", "annotate": "out.conllu"}.get(verb, "out")
    )
    frame = load("pandas").read_csv(path, keep_default_na=False)
    ours = seconds(partial(getattr(load("wortkern"), function), frame, threads=2, **options))
    return Result(Timing(ours, 0), Peer("the program", program.seconds), target=0.91)


def one_sentence(_bench: Bench) -> Result:
    work = partial(load("wortkern").annotate, "Die Katze schläft auf dem Sofa.", lang="de")
    ours = seconds(work, 1000)
    return Result(Timing(ours, 0), scores=f"{1000 * ours:.2f} ms")


def two_workers(job: str, bench: Bench) -> Result:
    spread, pandas = load("wortkern.dask"), load("pandas")
    frame = pandas.DataFrame(bench.trial_sample(bench.labelled("de-authors-large", "train")))

    def work() -> object:
        if job == "annotate":
            parts = load("dask.dataframe").from_pandas(frame.text[:40_000], npartitions=16)
            return len(spread.annotate(parts, lang="de"))
        if job == "gram":
            return spread.gram(frame.text[:24_000], kernel="bounded:5", tile=3000).sum().compute()
        return spread.study(bench.data / "labelled/de-period/train.csv", layers="chars,tokens,pos,tree", brief=True)

    times = []
    for workers in (1, 2):
        with load("distributed").Client(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as client:
            client.run(lambda: bool(importlib.import_module("wortkern.dask")))
            times.append(seconds(work, 1))
    return Result(Timing(times[1], 0), Peer("one worker", times[0]), target=1.7)


CASES: dict[str, Case] = {
    **{function: partial(beside_the_program, function) for function in JOBS},
    "sentence": one_sentence,
    **{f"dask-{job}": partial(two_workers, job) for job in ("annotate", "gram", "study")},
}
