"""English sentences again with other names in them, so that the model learns from context and knows more names."""

import lzma
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

# MISC stands for capitalized words that are no entity here. Without them, each unknown one would pass for a name.
KINDS = ("PER", "LOC", "ORG", "MISC")
# The share of names that come from the German texts; the others are swapped among the English sentences.
FOREIGN_SHARE = {"PER": 0.8, "LOC": 0.7, "ORG": 0.4, "MISC": 0.4}

Name = tuple[str, ...]
Sentence = list[tuple[str, Name]]  # runs of words with their kind, which is "O" outside of names


def runs(tagged: list[tuple[str, str]]) -> Sentence:
    sentence: Sentence = []
    for word, tag in tagged:
        if tag.startswith("I-") and sentence and sentence[-1][0] == tag[2:]:
            sentence[-1] = (tag[2:], (*sentence[-1][1], word))
        else:
            sentence.append((tag[2:] or "O", (word,)))
    return sentence


def german_sentences(folder: Path) -> Iterator[Sentence]:
    for name in ("wikipedia", "klexikon", "europarl"):
        for block in lzma.decompress((folder / f"{name}.conllu.xz").read_bytes()).decode().split("\n\n"):
            if "NE=" in block:
                yield runs(re.findall(r"^\d+\t([^\t]+)\t(?:.*NE=([BI]-\w+))?", block, re.M))


def foreign_names(folder: Path) -> dict[str, list[Name]]:
    """Capitalized words without umlauts that are nearly always a name of one kind."""
    uses: dict[Name, Counter[str]] = defaultdict(Counter)
    for sentence in german_sentences(folder):
        for kind, words in sentence:
            if len(words) <= 4 and all(re.fullmatch(r"[A-Z][A-Za-z]+|of|[A-Z]\.", word) for word in words):
                uses[words][kind] += 1
    names: dict[str, list[Name]] = {kind: [] for kind in KINDS}
    for words, kinds in uses.items():
        kind, count = kinds.most_common(1)[0]
        if kind in KINDS and count >= 0.8 * kinds.total() and (count > 1 or (kind == "PER" and len(words) > 1)):
            names[kind] += [words] * min(count.bit_length(), 4)
    return names


def shaped_like(name: Name, old: Name, kind: str, chance: random.Random) -> Name:
    if kind == "PER" and len(old) == 1:
        name = (chance.choice([name[0], name[-1]]),)
    return tuple(word.lower() for word in name) if "".join(old).islower() else name


def with_misc(sentences: list[Sentence]) -> list[Sentence]:
    counts = Counter(word for sentence in sentences for _, words in sentence for word in words)

    def is_misc(word: str) -> bool:
        return word[0].isupper() and counts[word.lower()] < 2 and counts[word] < 20

    return [[("MISC" if k == "O" and is_misc(words[0]) else k, words) for k, words in s] for s in sentences]


def with_other_names(bio: str, german: Path, copies: int) -> str:
    blocks = (re.findall(r"^(.+)\t(.+)$", block, re.M) for block in bio.split("\n\n"))
    sentences = [sentence for sentence in with_misc([*map(runs, blocks)]) if any(kind in KINDS for kind, _ in sentence)]
    own = {kind: sorted({name for s in sentences for k, name in s if k == kind}) for kind in KINDS}
    foreign = foreign_names(german)
    chance = random.Random(1)
    lines = []
    for sentence in sentences * copies:
        for kind, words in sentence:
            if kind not in KINDS:
                lines.append(f"{words[0]}\tO")
                continue
            names = foreign if chance.random() < FOREIGN_SHARE[kind] else own
            name = shaped_like(chance.choice(names[kind]), words, kind, chance)
            tags = ["O"] * len(name) if kind == "MISC" else [f"B-{kind}", *[f"I-{kind}"] * (len(name) - 1)]
            lines += map("\t".join, zip(name, tags, strict=True))
        lines.append("")
    return "\n".join(lines) + "\n"
