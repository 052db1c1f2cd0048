"""Runs every verb on a tiny, a usual and a ten times larger input of several shapes, and shows how its cost grows.

Time is the processor's, over all threads, so that other jobs disturb it less. With --python the package does the
same work, and its import is left out. The environment is that of bench/run.
"""

import argparse
import csv
import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Bench, Row

ROOT = Path(__file__).resolve().parent.parent
SIZES = {"tiny": 0.02, "usual": 1, "tenfold": 10}

# In this order, as later jobs read what earlier ones wrote. Each has the same work in Python, if there is any.
JOBS = {
    "annotate": ("annotate t.csv --lang de -o t.conllu", "w.annotate('t.csv', lang='de')"),
    "convert": ("convert t.conllu --to tcf -o t.xml", "w.write('t.conllu', 'p.xml', 'tcf')"),
    "draw": ("draw t.conllu -o t.html", ""),
    "search": ("search t.conllu '(NP ART NN)' -o o.tsv", "w.search('t.conllu', '(NP ART NN)')"),
    "kernel": ("kernel t.csv few.csv --kernel constant -o K.npy", "w.gram('t.csv', 'few.csv', kernel='constant')"),
    "tree kernel": (
        "kernel t.conllu few.csv --layer tree --kernel subset-tree:0.4 --lang de -o K.npy",
        "w.gram('t.conllu', 'few.csv', layer='tree', kernel='subset-tree:0.4', lang='de')",
    ),
    "study": (
        "study t.csv --layers tokens --kernels bag,contrast --lang de -o out",
        "w.study('t.csv', layers='tokens', kernels='bag,contrast', lang='de')",
    ),
    "train": ("train t.csv --layer chars -o m", "w.train('t.csv', layer='chars')"),
    "predict": ("predict m t.csv -o o.tsv", "w.Model.load('m').predict('t.csv')"),
    "novelty": ("train t.csv --task novelty -o n", "w.train('t.csv', task='novelty')"),
    "regression": (
        "train t.csv --task regression --label size -o r",
        "w.train('t.csv', task='regression', label='size')",
    ),
    "cluster": ("cluster t.csv --lang de -o o.tsv", "w.cluster('t.csv', lang='de')"),
    "project": ("project t.csv --lang de -o o.html", "w.project('t.csv', lang='de')"),
    "compare": ("compare t.csv few.csv --lang de", "w.compare('t.csv', 'few.csv', lang='de')"),
    "rank": ("rank t.csv few.csv --lang de -o o.tsv", "w.rank('t.csv', 'few.csv', lang='de')"),
    "corpus build": ("corpus build essays --anonymize names.csv -o c.xml", ""),
    "tagger train": ("tagger train t.conllu --method hmm -o t.tagger", ""),
    "tagger tag": ("tagger tag t.tagger t.conllu -o tagged.conllu", ""),
    "tagger agree": ("tagger agree t.conllu tagged.conllu -o sheet.csv", ""),
    "model score": ("model score t.conllu tagged.conllu", ""),
    "words": ("words words.tsv", ""),
    "timbl": ("timbl -f data -t data -k3 -o o.txt", ""),
}
IN_PYTHON = """import sys, time, warnings, wortkern as w
warnings.simplefilter("ignore")
start = time.process_time()
{}
print(time.process_time() - start, file=sys.stderr)"""


def shaped(shape: str, source: list[Row], scale: float) -> list[Row]:
    """The usual size is 1,500 sentences."""
    draw = random.Random(1)
    count = int(1500 * scale)
    rows = draw.sample(source, count)
    if shape == "long":  # always 30 documents
        return [{"label": "ab"[i % 2], "text": " ".join(row["text"] for row in rows[i::30])} for i in range(30)]
    if shape == "duplicates":
        rows = draw.choices(rows[: max(count // 50, 12)], k=count)
    authors = sorted({row["label"] for row in source})
    many = shape == "classes" and scale >= 1
    labels = [
        f"{row['label']} {len(row['text']) % 4}" if many else str(authors.index(row["label"]) % 2) for row in rows
    ]
    return [{"label": label, "text": row["text"]} for label, row in zip(labels, rows, strict=True)]


def write_inputs(rows: list[Row], folder: Path) -> None:
    for name, own in (("t.csv", rows), ("few.csv", [{**row, "text": row["text"][:200]} for row in rows[:20]])):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(
                [("label", "text", "size"), *((r["label"], r["text"], len(r["text"])) for r in own)]
            )
    (folder / "essays").mkdir()
    for i in range(min(len(rows), len(rows) // 20 + 30)):
        (folder / f"essays/{i}.txt").write_text(
            "\n".join(row["text"] for row in rows[i :: len(rows) // 20 + 30]), "utf-8"
        )
    (folder / "names.csv").write_text("first name,last name\nEffi,Briest\nErnst,Klein\n", "utf-8")
    words = [word for row in rows for word in row["text"].split() if word.isalpha()]
    (folder / "words.tsv").write_text("".join(f"{w.lower()}\t{w.istitle()}\n" for w in sorted(set(words))), "utf-8")
    (folder / "data").write_text(
        "".join(f"{a} {b[-2:]} {b[0].lower()} {b.istitle()}\n" for a, b in zip(words, words[1:], strict=False)), "utf-8"
    )


def cost(command: list[str], folder: Path) -> tuple[float, int]:
    """Seconds, and megabytes at the peak. A refusal costs NaN."""
    measure = [sys.executable, "-IS", str(ROOT / "bench/measure.py")]
    run = subprocess.run([*measure, *command], cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stderr.splitlines()[-1:], file=sys.stderr)
        return float("nan"), 0
    _, peak, seconds = run.stdout.split()
    return float(run.stderr if command[0] == sys.executable else seconds), int(peak) >> 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=["sentences", "long", "classes", "duplicates"])
    parser.add_argument("--python", action="store_true", help="also through the package")
    parser.add_argument("--jobs", default=",".join(JOBS))
    options = parser.parse_args()
    program = Path(os.environ.get("WORTKERN") or ROOT / "build/wortkern").resolve()
    bench = Bench(program, Path(os.environ.get("DATA") or ROOT.parent / "shared/data"), ROOT, None, False)
    source = bench.labelled("de-authors-large", "train")
    print("| shape | job |", " | ".join(SIZES), "| growth |\n|---|---|---|---|---|---|")
    for shape in options.shapes:
        with tempfile.TemporaryDirectory() as scratch:
            folders = [Path(scratch, size) for size in SIZES]
            for folder, scale in zip(folders, SIZES.values(), strict=True):
                folder.mkdir()
                write_inputs(shaped(shape, source, scale), folder)
            for job in options.jobs.split(","):
                words, call = JOBS[job]
                ways = {job: [str(program), *shlex.split(words)]}
                if options.python and call:
                    ways[f"{job} in Python"] = [sys.executable, "-c", IN_PYTHON.format(call)]
                for name, command in ways.items():
                    costs = [cost(command, folder) for folder in folders]
                    cells = " | ".join(f"{seconds:.2f} s, {peak} MB" for seconds, peak in costs)
                    print(f"| {shape} | {name} | {cells} | {costs[2][0] / costs[1][0]:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
