"""Reading annotated files."""

import filecmp
import subprocess
import time
from functools import partial
from pathlib import Path

from harness import Bench, Case, Check, Peer, Result


def treebank(bench: Bench, name: str) -> Path:
    return bench.data / "treebanks" / name / "train.conllu"


def read_conllu(bench: Bench, name: str) -> Result:
    """Ours also writes the file back; the peer only reads."""
    source = treebank(bench, name)
    copy = bench.scratch / "copy.conllu"
    result = Result(bench.wortkern("convert", source, output=copy), target=30)
    result.check = Check(filecmp.cmp(source, copy, shallow=False), "byte for byte")
    if bench.with_peers:
        import conllu

        start = time.perf_counter()
        with source.open(encoding="utf-8") as file:
            for _ in conllu.parse_incr(file):
                pass
        result.peer = Peer("conllu", time.perf_counter() - start)
    return result


def read_tcf(bench: Bench, name: str) -> Result:
    """Ours also writes CoNLL-U; the peer only checks that the XML is well formed."""
    source = bench.scratch / "corpus.tcf"
    subprocess.run(
        [bench.program, "convert", treebank(bench, name), "--to", "tcf5", "-o", source],
        capture_output=True,
        check=True,
    )
    copy = bench.scratch / "copy.conllu"
    result = Result(bench.wortkern("convert", source, output=copy), target=0.5)
    same = words(copy) == words(treebank(bench, name))
    result.check = Check(same, "columns 1 to 8")
    if bench.with_peers:
        start = time.perf_counter()
        subprocess.run(["xmllint", "--stream", "--huge", source], check=True)
        result.peer = Peer("xmllint --stream", time.perf_counter() - start)
    return result


def words(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8") as file:
        rows = (line.split("\t")[:8] for line in file)
        return [row for row in rows if row[0].isdigit()]


CASES: dict[str, Case] = {
    f"{kind}-{name}": partial(case, name=name)
    for kind, case in (("conllu", read_conllu), ("tcf", read_tcf))
    for name in ("en-ewt", "en-gum")
}
