"""Whole studies, on the cells that scikit-learn can compute too."""

import csv
import json

import numpy as np
from harness import Bench, Case, Check, Peer, Result, Row
from peers.scikit_study import SPACY_LAYERS, Study
from peers.spacy_models import load_spacy

TARGET = 10
# The solvers stop at different points, and the peer's word boundaries are not ICU's.
LEAST_AGREEMENT = 0.97


def time_study(bench: Bench, rows: list[Row], annotated: bool = False) -> Result:
    rows = bench.trial_sample(rows)
    output = bench.scratch / "study"
    layers = ["chars", "stems", *(SPACY_LAYERS if annotated else ["tokens"])]
    options = ["--layers", ",".join(layers), "--kernels", "spectrum,bounded,bag,tf-idf", "--brief"]
    timing = bench.wortkern("study", bench.write_corpus(rows), *options, output=output)
    nlp = load_spacy("de") if annotated and bench.with_peers else None
    if not bench.with_peers or (annotated and nlp is None):
        return Result(timing, target=TARGET)

    results = json.loads((output / "results.json").read_text("utf-8"))
    with (output / "predictions.tsv").open(encoding="utf-8", newline="") as file:
        ours = list(csv.DictReader(file, delimiter="\t"))
    labels, folds, predicted = (np.array([row[column] for row in ours]) for column in ("label", "fold", "predicted"))
    if labels.tolist() != [row["label"] for row in rows]:
        raise ValueError("predictions.tsv does not follow the rows of the corpus")

    study = Study(results, labels, folds)
    peer = study.run([row["text"] for row in rows], nlp)
    best = results["best"]
    theirs = study.predictions[best["layer"], best["setting"], best["cost"]]
    same = float(np.mean(predicted == theirs))
    check = Check(same >= LEAST_AGREEMENT, f"{same:.1%} of the best setting's answers")
    return Result(timing, peer, TARGET, check=check)


def de_period(bench: Bench) -> Result:
    return time_study(bench, bench.labelled("de-period", "train"))


def de_period_annotated(bench: Bench) -> Result:
    return time_study(bench, bench.labelled("de-period", "train"), annotated=True)


def news(bench: Bench) -> Result:
    return time_study(bench, bench.labelled("reuters-acq-crude", "train", "test"))


def why(bench: Bench) -> Result:
    """The sum of layers, the patterns and the checks may double the time of a study."""
    corpus = bench.write_corpus(bench.trial_sample(bench.labelled("de-period", "train")))
    output = bench.scratch / "study"
    whole = bench.wortkern("study", corpus, output=output)
    layers = ",".join(layer["layer"] for layer in json.loads((output / "results.json").read_text("utf-8"))["layers"])
    brief = bench.wortkern("study", corpus, "--brief", "--layers", layers, output=output)
    return Result(whole, Peer("ours with --brief", brief.seconds), 0.5)


CASES: dict[str, Case] = {"why": why, "de-period": de_period, "annotated": de_period_annotated, "reuters": news}
