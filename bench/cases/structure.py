"""Tree and subsequence kernels. These peers get two threads too."""

import re
import subprocess
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from gram import compare
from harness import Bench, Case, Peer, Result
from threadpoolctl import threadpool_limits

Node = tuple[str, str, int]  # label, word, arity


def dependency_trees(bench: Bench, count: int) -> tuple[Path, list[list[Node]]]:
    text = (bench.data / "treebanks/en-ewt/train.conllu").read_text("utf-8")
    sentences = text.strip().split("\n\n")[:count]
    trees = []
    for sentence in sentences:
        rows = [line.split("\t") for line in sentence.split("\n") if re.match(r"\d+\t", line)]
        children = defaultdict(list)
        for row in rows:
            children[row[6]].append(row)
        tree: list[Node] = []
        waiting = children["0"]
        while waiting:
            row = waiting.pop()
            tree.append((row[4], "", len(children[row[0]])))
            waiting += reversed(children[row[0]])
        trees.append(tree)
    path = bench.scratch / "trees.conllu"
    path.write_text("\n\n".join(sentences) + "\n\n", "utf-8")
    return path, trees


def phrase_trees(bench: Bench, count: int) -> tuple[Path, list[list[Node]]]:
    files = [bench.data / f"treebanks/en-gum/{split}.ptb" for split in ("train", "dev")]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if line][:count]
    trees = []
    for line in lines:
        tree: list[Node] = []
        parents: list[int] = []
        for label, word in re.findall(r"\(([^ ()]+)(?: ([^ ()]+))?|\)", line):
            if not label:
                parents.pop()
                continue
            if parents:
                above = tree[parents[-1]]
                tree[parents[-1]] = (above[0], "", above[2] + 1)
            parents.append(len(tree))
            tree.append((label, word, 0))
        trees.append(tree)
    path = bench.scratch / "trees.ptb"
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path, trees


def tree_kernel(layer: str, kernel: str, target: float, bench: Bench) -> Result:
    path, trees = (dependency_trees if layer == "tree" else phrase_trees)(bench, bench.most_texts or 6000)
    output = bench.scratch / "gram.npy"
    parameters = "0.4" if kernel == "subset-tree" else "0.4,0.4"
    timing = bench.wortkern("kernel", path, "--layer", layer, "--kernel", f"{kernel}:{parameters}", output=output)
    if not bench.with_peers:
        return Result(timing, target=target)

    numbers: dict[str, int] = defaultdict(lambda: len(numbers), {"": 0})
    lines = [" ".join(f"{numbers[label]} {numbers[word]} {arity}" for label, word, arity in tree) for tree in trees]
    program, listed, theirs = (bench.scratch / name for name in ("pairwise", "trees.txt", "theirs"))
    listed.write_text("\n".join(lines))
    source = Path(__file__).parent.parent / "peers/pairwise_trees.cpp"
    subprocess.run(["c++", "-std=c++20", "-O3", "-march=native", "-pthread", source, "-o", program], check=True)
    start = time.perf_counter()
    subprocess.run([program, kernel, "0.4", "0.4", listed, theirs], check=True)
    peer = Peer("pairwise", time.perf_counter() - start)
    ours = np.load(output)
    return Result(timing, peer, target, check=compare(ours, np.fromfile(theirs).reshape(ours.shape), "all"))


def subsequence(bench: Bench) -> Result:
    from strkernels import SubsequenceStringKernel

    lines = (bench.data / "treebanks/en-ewt/train.conllu").read_text("utf-8").split("\n")
    texts = [line[9:] for line in lines if line.startswith("# text = ") and line.isascii()][: bench.most_texts or 2000]
    output = bench.scratch / "gram.npy"
    corpus = bench.write_corpus([{"text": text} for text in texts])
    timing = bench.wortkern("kernel", corpus, "--kernel", "subsequence:3,0.5", "--no-normalize", output=output)
    if not bench.with_peers:
        return Result(timing, target=15)

    array = np.array(texts)
    few = array[:100]
    up_to = {n: SubsequenceStringKernel(normalizer=None, maxlen=n, ssk_lambda=0.5) for n in (2, 3)}
    with threadpool_limits(2):
        start = time.perf_counter()
        summed = up_to[3](array, array)
        peer = Peer("strkernels", time.perf_counter() - start)
    # strkernels sums over the lengths up to 3.
    theirs = summed[:100, :100] - up_to[2](few, few)
    return Result(timing, peer, 15, check=compare(np.load(output)[:100, :100] + 1e-3, theirs + 1e-3, "100 texts"))


CASES: dict[str, Case] = {
    "subsequence": subsequence,
    "subset-tree": partial(tree_kernel, "tree", "subset-tree", 10),
    "subset-phrases": partial(tree_kernel, "phrases", "subset-tree", 10),
    "partial-tree": partial(tree_kernel, "tree", "partial-tree", 3),
    "partial-phrases": partial(tree_kernel, "phrases", "partial-tree", 3),
}
