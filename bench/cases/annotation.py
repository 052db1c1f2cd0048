"""Raw text to dependencies, beside spaCy's small models."""

import time
from functools import partial

from harness import Bench, Case, Peer, Result
from peers.spacy_models import MODELS, load_spacy


def paragraphs(bench: Bench, language: str) -> list[str]:
    """Texts that the models did not learn from."""
    if language == "de":
        return [row["text"] for row in bench.labelled("de-news-topics", "train")]
    return [row["text"] for row in bench.labelled("reuters-acq-crude", "train")]


def pipeline(language: str, threads: int, bench: Bench) -> Result:
    texts = paragraphs(bench, language)[: bench.most_texts]
    path = bench.scratch / "text.txt"
    path.write_text("\n\n".join(texts), "utf-8")
    options = ["--lang", language, "--chain", "tokenize,tag,parse,lemmatize"]
    timing = bench.wortkern("annotate", path, *options, output=bench.scratch / "out.conllu", threads=threads)
    nlp = load_spacy(language, exclude=["ner"]) if bench.with_peers and threads == 1 else None
    if nlp is None:
        return Result(timing)
    start = time.perf_counter()
    tokens = sum(len(document) for document in nlp.pipe(texts, batch_size=32))
    return Result(timing, Peer(f"spaCy, {tokens:,} tokens", time.perf_counter() - start), 10)


CASES: dict[str, Case] = {
    f"{language}-{threads}-thread": partial(pipeline, language, threads) for language in MODELS for threads in (1, 2)
}
