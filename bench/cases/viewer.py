"""The viewer's answers on 107,000 sentences, as the page gets them."""

import http.client
import json
import random
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from harness import Bench, Case, Result, Timing

TREE = {"sentence": 0, "annotator": "a", "tokens": 1, "tags": 1}
PATTERNS = [
    "der",
    "Mädchen",
    "ganz und gar",
    '[lemma="sein"] [pos="ART"] [pos="NN"]',
    '[word=".*ung"]',
    '[pos="ART"] []{0,3} [pos="N."]',
    '[lemma="aufstehen"]',
    "(NP ART ADJA NN)",
    "(VVFIN PPER (NN ART))",
    "(S (KOUS daß))",
]


def percentile(seconds: Iterator[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


def answers(bench: Bench) -> Result:
    corpus = bench.write_corpus(bench.trial_sample(bench.labelled("de-authors-large", "train")))
    start = time.perf_counter()
    command: list[str | Path] = [bench.program, "view", corpus, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip() if server.stdout else "")
            connection = http.client.HTTPConnection(address.netloc)

            def ask(name: str, values: dict[str, Any]) -> Any:
                connection.request("GET", f"{address.path}api/{name}?{urlencode(values)}")
                return json.load(connection.getresponse())

            def timed(*calls: tuple[str, dict[str, Any]]) -> float:
                begin = time.perf_counter()
                for call in calls:
                    ask(*call)
                return time.perf_counter() - begin

            def next_trees() -> Iterator[float]:
                for text in random.Random(1).sample(range(texts), 200):
                    yield timed(("find", {"from": text, "annotator": "a"}), ("text", {"text": text, **TREE}))

            texts = ask("about", {})["texts"]
            if "<svg" not in ask("text", {"text": 0, **TREE})["svg"]:
                raise ValueError("the first text has no tree")
            first = time.perf_counter() - start
            early = percentile(next_trees())
            while ask("search", {"pattern": '[word="x"]', "from": 0})["searched"] < texts:
                time.sleep(0.5)
            late = percentile(next_trees())
            search = percentile(timed(("search", {"pattern": each, "from": 0})) for each in PATTERNS * 5)
            peak = Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        finally:
            server.kill()
    scores = f"95th percentiles: tree {late:.1f} ms ({early:.1f} while annotating; 20), search {search:.0f} ms (100)"
    return Result(Timing(first, 1024 * int(peak)), scores=scores)


CASES: dict[str, Case] = {"first-tree": answers}
