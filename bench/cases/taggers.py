"""Classic taggers beside MBT. Both sides learn from EWT; the time is that of loading and tagging GUM."""

import json
import re
import shutil
import subprocess
import time
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Bench, Case, Peer, Result

TARGETS = {"hmm": 30, "brill": 30, "memory": 30, "maxent": 10}
FEW_WORDS = (5_000, 10_000, 20_000)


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


def train(bench: Bench, treebank: Path, tagger: Path, *options: str) -> float:
    """Returns the accuracy on EWT's development file."""
    dev = bench.data / "treebanks/en-ewt/dev.conllu"
    command: list[str | Path] = [bench.program, "tagger", "train", treebank, *options]
    score = json.loads(subprocess.check_output([*command, "--test", dev, "-o", tagger, "--json"]))
    return float(score["score"]["all"]["accuracy"])


def tag(method: str, bench: Bench) -> Result:
    folder = bench.data / "treebanks/en-ewt"
    tagger, text = bench.scratch / "tagger", bench.scratch / "text.vrt"
    accuracy = train(bench, folder / "train.conllu", tagger, "--method", method)
    # Unknown words cost the most, and the training text has none.
    new_text = bench.data / "treebanks/en-gum/train.conllu"
    text.write_text(columns(new_text, "\n"), "utf-8")
    timing = bench.wortkern("tagger", "tag", tagger, text, "--to", "mbt", output=bench.scratch / "tagged")
    peer = mbt(folder / "train.conllu", new_text) if bench.with_peers and shutil.which("mbt") else None
    return Result(timing, peer, TARGETS[method], scores=f"{accuracy:.2%} on dev")


def upos_member(bench: Bench) -> Result:
    """Few words with XPOS, and a UPOS tagger from other texts: GUM alone, or with documents of EWT beyond these."""
    ewt, gum = (bench.data / "treebanks" / name / "train.conllu" for name in ("en-ewt", "en-gum"))
    documents = ewt.read_text("utf-8").split("# newdoc")
    words_so_far = accumulate(len(re.findall(r"^\d+\t", document, re.M)) for document in documents)
    first_unused = 1 + next(i for i, words in enumerate(words_so_far) if words >= max(FEW_WORDS))
    both = bench.scratch / "both.conllu"
    both.write_text("# newdoc".join([gum.read_text("utf-8"), *documents[first_unused:]]), "utf-8")
    tagger, member = bench.scratch / "tagger", bench.scratch / "upos.tagger"
    alone = {words: train(bench, ewt, tagger, "--words", str(words)) for words in FEW_WORDS}
    scores = ["alone " + " ".join(f"{accuracy:.2%}" for accuracy in alone.values())]
    for source in (gum, both):
        scores.append(f"UPOS {train(bench, source, member, '--method', 'maxent', '--column', 'upos'):.1%}")
        for words, before in alone.items():
            after = train(bench, ewt, tagger, "--words", str(words), "--members", f"maxent,hmm,brill,memory,{member}")
            scores[-1] += f" {after:.2%} (-{(after - before) / (1 - before):.0%})"
    timing = bench.wortkern("tagger", "tag", tagger, gum, output=bench.scratch / "tagged.conllu")
    return Result(timing, scores="; ".join(scores))


CASES: dict[str, Case] = {method: partial(tag, method) for method in TARGETS} | {"upos-member": upos_member}
