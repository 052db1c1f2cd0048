"""Word-level tasks, beside TiMBL on the plain letters that --instances writes."""

import json
import shutil
import subprocess
import time
from functools import partial
from itertools import islice
from pathlib import Path

from harness import Bench, Case, Peer, Result

# TiMBL answers only so many test words.
PEER_WORDS = 600
# Of the five letters before a word's first cut, four are missing.
FIRST_CUT = "_," * 4


def timbl_accuracy(bench: Bench, per_cut: bool) -> tuple[Peer, float]:
    words: list[list[str]] = []
    for row in (bench.scratch / "test").read_text("utf-8").splitlines():
        if not per_cut or row.startswith(FIRST_CUT):
            words.append([])
        words[-1].append(row)
    scored = [own for own in words if not own[0].endswith(",?")]
    sample = scored[:: max(len(scored) // PEER_WORDS, 1)]
    (bench.scratch / "sample").write_text("".join(row + "\n" for own in sample for row in own), "utf-8")
    start = time.perf_counter()
    subprocess.run(
        ["timbl", "-f", "train", "-t", "sample", "-o", "out", "+vs"], cwd=bench.scratch, capture_output=True, check=True
    )
    peer = Peer(f"TiMBL, {len(sample)} words", time.perf_counter() - start)
    hits = (len(set(row.split(",")[-2:])) == 1 for row in (bench.scratch / "out").read_text("utf-8").splitlines())
    return peer, sum(all(list(islice(hits, len(own)))) for own in sample) / len(sample)


def task(name: str, kind: str, target: float, bench: Bench) -> Result:
    folder = bench.data / "words" / name
    answers = bench.scratch / "answers.tsv"
    command: list[str | Path] = ["words", folder / "train.tsv", folder / "test.tsv", "--task", kind]
    timing = bench.wortkern(*command, output=answers)
    command += ["--json", "--instances", bench.scratch / "train", "--test-instances", bench.scratch / "test"]
    ours = (
        100
        * json.loads(subprocess.run([bench.program, *command], capture_output=True, check=True).stdout)["test"][
            "accuracy"
        ]
    )
    result = Result(timing, scores=f"{ours:.1f} ({target} {'met' if ours >= target else 'MISSED'})")
    if bench.with_peers and shutil.which("timbl"):
        peer, theirs = timbl_accuracy(bench, kind == "split")
        result.scores = f"{result.scores}, {peer.name}: {100 * theirs:.1f}"
    return result


def names(bench: Bench) -> Result:
    path = bench.data / "words/de-first-names/names-20000.tsv"
    timing = bench.wortkern("words", path, output=bench.scratch / "answers.tsv")
    ours = (
        100
        * json.loads(subprocess.check_output([bench.program, "words", path, "--json"]))["cross_validation"]["accuracy"]
    )
    return Result(timing, scores=f"{ours:.1f} (87.5 {'met' if ours >= 87.5 else 'MISSED'})")


CASES: dict[str, Case] = {
    "names": names,
    "lemmas": partial(task, "de-lemmas", "lemma", 92),
    "compounds": partial(task, "de-compounds-wikidata", "split", 88),
    "hyphenation": partial(task, "de-hyphenation", "split", 91),
    "morphemes": partial(task, "en-segmentation", "split", 77),
}
