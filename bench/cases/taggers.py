"""Classic taggers beside MBT. Both sides learn from EWT; the time is that of loading and tagging GUM."""

import json
import shutil
import subprocess
import time
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Bench, Case, Peer, Result

TARGETS = {"hmm": 30, "brill": 30, "memory": 30, "maxent": 10}


def columns(treebank: Path, sentence_end: str) -> str:
    rows = (line.split("\t") for line in treebank.read_text("utf-8").splitlines())
    return "".join(
        f"{row[1]}\t{row[4]}\n" if row[0] else sentence_end for row in rows if row[0].isdigit() or not row[0]
    )


@cache
def mbt(treebank: Path, new_text: Path) -> Peer:
    with TemporaryDirectory() as folder:
        Path(folder, "text").write_text(columns(treebank, "<utt>\n"), "utf-8")
        Path(folder, "new").write_text(columns(new_text, "<utt>\n"), "utf-8")
        subprocess.run(["mbtg", "-T", "text"], cwd=folder, capture_output=True, check=True)
        start = time.perf_counter()
        subprocess.run(["mbt", "-s", "text.settings", "-T", "new"], cwd=folder, capture_output=True, check=True)
        return Peer("MBT", time.perf_counter() - start)


def tag(method: str, bench: Bench) -> Result:
    folder = bench.data / "treebanks/en-ewt"
    tagger, text = bench.scratch / "tagger", bench.scratch / "text.vrt"
    train: list[str | Path] = [bench.program, "tagger", "train", folder / "train.conllu", "--method", method]
    score = json.loads(subprocess.check_output([*train, "--test", folder / "dev.conllu", "-o", tagger, "--json"]))
    # Unknown words cost the most, and the training text has none.
    new_text = bench.data / "treebanks/en-gum/train.conllu"
    text.write_text(columns(new_text, "\n"), "utf-8")
    timing = bench.wortkern("tagger", "tag", tagger, text, "--to", "mbt", output=bench.scratch / "tagged")
    peer = mbt(folder / "train.conllu", new_text) if bench.with_peers and shutil.which("mbt") else None
    return Result(timing, peer, TARGETS[method], scores=f"{score['score']['all']['accuracy']:.2%} on dev")


CASES: dict[str, Case] = {method: partial(tag, method) for method in TARGETS}
