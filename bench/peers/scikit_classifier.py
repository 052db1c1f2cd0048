"""Usage: scikit_classifier.py FOLDER char|word. Prints the figures of TF-IDF and LinearSVC as JSON."""

import csv
import json
import resource
import sys
import time
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC


def read(path: Path) -> tuple[list[str], list[str]]:
    csv.field_size_limit(sys.maxsize)
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]


def main() -> None:
    folder, analyzer = Path(sys.argv[1]), sys.argv[2]
    training, test = read(folder / "train.csv"), read(folder / "test.csv")
    lengths = (1, 5) if analyzer == "char" else (1, 2)
    features = TfidfVectorizer(analyzer=analyzer, ngram_range=lengths, lowercase=analyzer == "word", sublinear_tf=True)
    start = time.perf_counter()
    model = make_pipeline(features, LinearSVC(C=1)).fit(*training)
    trained = time.perf_counter()
    accuracy = model.score(*test)
    seconds = {"train": trained - start, "predict": time.perf_counter() - trained}
    peak_bytes = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps({**seconds, "accuracy": accuracy, "peak_bytes": peak_bytes}))


if __name__ == "__main__":
    main()
