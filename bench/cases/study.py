"""Whole studies, on the cells that scikit-learn can compute too."""

import csv
import json

import numpy as np
from harness import Bench, Case, Check, Result, Row
from peers.scikit_study import Study

TARGET = 10
# The solvers stop at different points, and the peer's word boundaries are not ICU's.
LEAST_AGREEMENT = 0.97


def time_study(bench: Bench, rows: list[Row]) -> Result:
    rows = bench.trial_sample(rows)
    output = bench.scratch / "study"
    options = ["--kernels", "spectrum,bounded,bag,tf-idf"]
    timing = bench.wortkern("study", bench.write_corpus(rows), *options, output=output)
    if not bench.with_peers:
        return Result(timing, target=TARGET)

    results = json.loads((output / "results.json").read_text("utf-8"))
    with (output / "predictions.tsv").open(encoding="utf-8", newline="") as file:
        ours = list(csv.DictReader(file, delimiter="\t"))
    labels, folds, predicted = (np.array([row[column] for row in ours]) for column in ("label", "fold", "predicted"))
    if labels.tolist() != [row["label"] for row in rows]:
        raise ValueError("predictions.tsv does not follow the rows of the corpus")

    study = Study(results, labels, folds)
    peer = study.run([row["text"] for row in rows])
    best = results["best"]
    theirs = study.predictions[best["layer"], best["setting"], best["cost"]]
    same = float(np.mean(predicted == theirs))
    check = Check(same >= LEAST_AGREEMENT, f"{same:.1%} of the best setting's answers")
    return Result(timing, peer, TARGET, check=check)


def de_period(bench: Bench) -> Result:
    return time_study(bench, bench.labelled("de-period", "train"))


def news(bench: Bench) -> Result:
    return time_study(bench, bench.labelled("reuters-acq-crude", "train", "test"))


CASES: dict[str, Case] = {"de-period": de_period, "reuters": news}
