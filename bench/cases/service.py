"""6,700 sentences through the local service, beside annotating them directly."""

import subprocess
from functools import partial
from urllib.request import ProxyHandler, build_opener

from harness import Bench, Case, Check, Peer, Result

SENTENCES = 6700
MOST_TIMES_DIRECT = 3


def tags_and_trees(conllu: str) -> list[list[str]]:
    """Without lemmas, as TCF has that of a separable verb with its particle."""
    rows = (line.split("\t") for line in conllu.splitlines() if line[:1].isdigit())
    return [[row[1], *row[3:8]] for row in rows]


def through_service(remote_chain: str, own_chain: str, bench: Bench) -> Result:
    rows = bench.labelled("de-authors-large", "train")
    corpus = bench.write_corpus(bench.trial_sample(rows[:: len(rows) // SENTENCES][:SENTENCES]))
    services, remote, direct = (bench.scratch / name for name in ("services.xml", "remote.conllu", "direct.conllu"))
    command = [str(bench.program), "service", "--threads", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().strip() if server.stdout else ""
            with build_opener(ProxyHandler({})).open(f"{address}services.xml") as answer:
                services.write_bytes(answer.read())
            options = ["--lang", "de", "--services", str(services), "--chain", remote_chain]
            timing = bench.wortkern("annotate", corpus, *options, output=remote)
        finally:
            server.kill()
    own = bench.wortkern("annotate", corpus, "--lang", "de", "--chain", own_chain, output=direct)
    agrees = tags_and_trees(remote.read_text("utf-8")) == tags_and_trees(direct.read_text("utf-8"))
    check = Check(agrees, f"tags and trees; {timing.seconds / own.seconds:.1f} times the direct time")
    return Result(timing, Peer("annotated directly", own.seconds), 1 / MOST_TIMES_DIRECT, check=check)


CASES: dict[str, Case] = {
    "dependencies": partial(through_service, "tokenize,dependency-parser", "tokenize,tag,parse,lemmatize"),
}
