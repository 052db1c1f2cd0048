"""The built-in models on the development files. The scores stand in the column of results."""

import json
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from harness import Bench, Case, Result, Timing

ALL_STEPS = "tag,parse,entities,lemmatize,phrases"
Scores = dict[str, dict[str, float]]


def annotate(bench: Bench, source: Path, language: str, steps: str = ALL_STEPS) -> tuple[Timing, Path]:
    output = bench.scratch / "system.conllu"
    return bench.wortkern("annotate", source, "--lang", language, "--chain", steps, output=output), output


def score(bench: Bench, gold: Path, system: Path) -> Scores:
    run = subprocess.run([bench.program, "model", "score", gold, system, "--json"], capture_output=True, check=True)
    scores: Scores = json.loads(run.stdout)
    return scores


def result(timing: Timing, figures: dict[str, tuple[float, float]]) -> Result:
    """Each figure comes with its target, in percent."""
    parts = [
        f"{name} {100 * value:.1f}{'' if 100 * value >= target else f' (MISSED {target})'}"
        for name, (value, target) in figures.items()
    ]
    return Result(timing, scores=", ".join(parts))


def scored(timing: Timing, scores: Scores, targets: dict[str, float]) -> Result:
    return result(timing, {name: (scores[name]["f1"], target) for name, target in targets.items()})


def plain(gold: str, language: str, targets: dict[str, float]) -> Callable[[Bench], Result]:
    def case(bench: Bench) -> Result:
        path = bench.data / "treebanks" / gold
        timing, system = annotate(bench, path, language)
        return scored(timing, score(bench, path, system), targets)

    return case


def raw_english(bench: Bench) -> Result:
    gold = bench.data / "treebanks/en-ewt/dev.conllu"
    text = ""
    for line in gold.read_text("utf-8").split("\n"):
        if line.startswith(("# newpar", "# newdoc")):
            text = text.rstrip() + "\n\n"
        elif line.startswith("# text = "):
            text += line.removeprefix("# text = ") + " "
    (bench.scratch / "raw.txt").write_text(text, "utf-8")
    timing, system = annotate(bench, bench.scratch / "raw.txt", "en", "tokenize," + ALL_STEPS)
    return scored(timing, score(bench, gold, system), {"Words": 99, "Sentences": 80, "LAS": 80})


def german_lemmas(bench: Bench) -> Result:
    gold = bench.data / "treebanks/de-gsd/dev.conllu"
    timing, system = annotate(bench, gold, "de")
    words = ([line.split("\t") for line in re.findall(r"^\d+\t.*", p.read_text("utf-8"), re.M)] for p in (gold, system))
    hits = [right[2] == ours[2] for right, ours in zip(*words, strict=True) if right[3] in ("NOUN", "VERB", "ADJ")]
    return result(timing, {"Lemmas": (sum(hits) / len(hits), 94.5)})


def german_phrases(bench: Bench) -> Result:
    gold = bench.scratch / "gold.conllu"
    convert: list[str | Path] = [bench.program, "convert"]
    files = sorted((bench.data / "treebanks/de-pcc/syntax").glob("*.xml"))
    gold.write_bytes(
        b"".join(subprocess.run([*convert, file], capture_output=True, check=True).stdout for file in files)
    )
    timing, system = annotate(bench, gold, "de")
    return scored(timing, score(bench, gold, system), {"Phrases": 72})


def entities(language: str, target: float) -> Callable[[Bench], Result]:
    def case(bench: Bench) -> Result:
        gold = bench.data / f"treebanks/{language}-entities/dev.bio"
        timing, system = annotate(bench, gold, language)
        rows = [row for name, row in score(bench, gold, system).items() if re.search(r"\b(PER|LOC|ORG)$", name)]
        f1 = 2 * sum(row["correct"] for row in rows) / sum(row["gold"] + row["system"] for row in rows)
        return result(timing, {"PER, LOC and ORG": (f1, target)})

    return case


CASES: dict[str, Case] = {
    "en-ewt": plain("en-ewt/dev.conllu", "en", {"UPOS": 95.3, "Lemmas": 97, "LAS": 84}),
    "en-raw": raw_english,
    "en-phrases": plain("en-gum/dev.ptb", "en", {"Phrases": 78}),
    "en-entities": entities("en", 72),
    "de-pcc": plain("de-pcc/dev.conllu", "de", {"XPOS": 96.4, "LAS without punctuation": 86}),
    "de-lemmas": german_lemmas,
    "de-phrases": german_phrases,
    "de-entities": entities("de", 68),
}
