"""The tokenizer alone, beside SoMaJo."""

import re
import time
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

from harness import Bench, Case, Check, Peer, Result

TOKENIZE = ("--lang", "de", "--chain", "tokenize", "--line-ends-sentence")
METADATA = re.compile(r"\s*<[^>]*/>\s*")


def set_aside(folder: Path) -> list[str]:
    """The lines of every third file, which took no part in writing the rules."""
    files = sorted(folder.glob("*.txt"))[2::3]
    lines = (line for f in files for line in f.read_text("utf-8-sig").splitlines())
    return [line for line in lines if line.strip() and not METADATA.fullmatch(line)]


def forms(conllu: Path) -> list[str]:
    with conllu.open(encoding="utf-8") as file:
        return [line.split("\t")[1] for line in file if line[0].isdigit()]


def token_f1(gold: list[str], found: list[str]) -> float:
    """In percent. A token is right if both its ends are, white space aside."""

    def spans(tokens: list[str]) -> set[tuple[int, int]]:
        sizes = (len("".join(token.split())) for token in tokens)
        return set(pairwise(accumulate(sizes, initial=0)))

    return 200 * len(spans(gold) & spans(found)) / (len(gold) + len(found))


def somajo(lines: list[str], split_camel_case: bool) -> tuple[list[str], float]:
    from somajo import SoMaJo

    tokenizer = SoMaJo("de_CMC", split_camel_case=split_camel_case)
    start = time.perf_counter()
    tokens = [t.text for sentence in tokenizer.tokenize_text(lines) for t in sentence]
    return tokens, time.perf_counter() - start


def empirist(bench: Bench, genre: str, least_f1: float) -> Result:
    folder = bench.data / "treebanks/de-empirist" / genre
    lines, gold = set_aside(folder / "raw"), set_aside(folder / "tokenized")
    source, output = bench.scratch / "raw.txt", bench.scratch / "tokens.conllu"
    source.write_text("\n".join(lines), encoding="utf-8")
    options = (*TOKENIZE, "--convention", "empirist")
    result = Result(bench.wortkern("annotate", source, *options, output=output))
    found = forms(output)
    f1 = token_f1(gold, found)
    detail = f"F1 {f1:.2f} ({least_f1} {'met' if f1 >= least_f1 else 'MISSED'})"
    if bench.with_peers:
        tokens, seconds = somajo(lines, split_camel_case=True)
        result.peer = Peer("SoMaJo", seconds)
        detail += f", SoMaJo {token_f1(gold, tokens):.2f}"
    result.check = Check(visible(found) == visible(gold), detail)
    return result


def news(bench: Bench) -> Result:
    rows = bench.trial_sample(bench.labelled("de-news-topics", "train", "test"))
    lines = [" ".join(row["text"].split()) for row in rows]
    source, output = bench.scratch / "news.txt", bench.scratch / "tokens.conllu"
    source.write_text("\n".join(lines), encoding="utf-8")
    timing = bench.wortkern("annotate", source, *TOKENIZE, output=output)
    result = Result(timing, target=100)
    tokens = forms(output)
    is_whole = visible(tokens) == visible(lines)
    result.check = Check(is_whole, f"{len(tokens):,} tokens spell the text")
    if bench.with_peers:
        result.peer = Peer("SoMaJo", somajo(lines, split_camel_case=False)[1])
    return result


def visible(parts: list[str]) -> str:
    return re.sub(r"[\s\u200b\ufeff]", "", "".join(parts))


CASES: dict[str, Case] = {
    "empirist-chat": partial(empirist, genre="train_cmc", least_f1=99.3),
    "empirist-web": partial(empirist, genre="train_web", least_f1=99.7),
    "de-news": news,
}
