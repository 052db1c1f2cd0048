"""Reading, laying out and writing trees as one SVG. Time must grow linearly."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path

from harness import Bench, Case, Check, Result


def time_drawing(bench: Bench, sentences: list[str], kind: str) -> Result:
    corpus = bench.scratch / "trees.conllu"
    text = "".join(f"{sentence}\n\n" for sentence in sentences)
    corpus.write_text(text, encoding="utf-8")
    picture = bench.scratch / "trees.svg"
    timing = bench.wortkern("draw", corpus, "--tree", kind, output=picture)
    words = sum(line.partition("\t")[0].isdigit() for line in text.split("\n"))
    drawn = picture.read_bytes().count(b'font-style="italic"')
    return Result(timing, check=Check(drawn == words, f"{drawn:,} of {words:,} words"))


def sentences_of(treebank: Path) -> list[str]:
    return treebank.read_text(encoding="utf-8").strip().split("\n\n")


def many(bench: Bench, count: int, kind: str = "dependencies") -> Result:
    folders = [bench.data / "treebanks" / name for name in ("en-ewt", "en-gum")]
    sentences = [s for folder in folders for s in sentences_of(folder / "train.conllu")]
    return time_drawing(bench, list(islice(cycle(sentences), bench.most_texts or count)), kind)


def huge(bench: Bench, chain: bool) -> Result:
    lines = (
        f"{i + 1}\tw{i}\t_\tX\t_\t_\t{i if chain else min(i, 1)}\tdep\t_\t_" for i in range(bench.most_texts or 100_000)
    )
    return time_drawing(bench, ["\n".join(lines)], "dependencies")


CASES: dict[str, Case] = {
    "10k": partial(many, count=10_000),
    "40k": partial(many, count=40_000),
    "10k-arcs": partial(many, count=10_000, kind="arcs"),
    "chain": partial(huge, chain=True),
    "flat": partial(huge, chain=False),
}
