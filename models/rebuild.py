"""Trains a built-in model again: python3 models/rebuild.py de|en DATA_FOLDER [more options of model train]."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from other_names import with_other_names

MODELS = Path(__file__).resolve().parent
# The few entities labelled by people are repeated, or the model-labelled ones would drown them.
ENTITY_REPEATS = 3
NAME_SWAPS = 2
GUM_KINDS = {"person": "PER", "place": "LOC", "organization": "ORG"}
# EmpiriST's additions to STTS, and its other spellings. A contraction gets the tag of its first part.
PLAIN_STTS = {
    **dict.fromkeys(["PTKMA", "PTKIFG", "PTKMWL", "ADVART"], "ADV"),
    **dict.fromkeys(["EMOASC", "EMOIMG", "HST", "URL", "EML"], "XY"),
    **dict.fromkeys(["AKW", "ONO"], "ITJ"),
    "ADR": "NE",
    "DM": "KON",
    "PAV": "PROAV",
    "PIDAT": "PIAT",
    "VVPPER": "VVFIN",
    "VAPPER": "VAFIN",
    "VMPPER": "VMFIN",
    "KOUSPPER": "KOUS",
    "PPERPPER": "PPER",
}


def plain_entities(data: Path) -> str:
    """Derived and partial names ("deutsche", "EU-weit") are not entities here, and OTH is MISC."""
    lines = []
    for line in (data / "treebanks/de-entities/train.bio").read_text("utf-8").split("\n"):
        word, _, tag = line.partition("\t")
        tag = "O" if tag.endswith(("deriv", "part")) else tag.replace("OTH", "MISC")
        lines.append(f"{word}\t{tag}" if word else "")
    return "\n".join(lines)


def chat_and_web(data: Path) -> str:
    """As CoNLL-U with tags alone. Every third file is set aside for scoring."""
    lines: list[str] = []
    for folder in ("train_cmc", "train_web"):
        files = sorted((data / "treebanks/de-empirist" / folder / "tagged").iterdir())
        for file in (file for number, file in enumerate(files, 1) if number % 3 != 0):
            place = 0
            for line in [*file.read_text("utf-8-sig").split("\n"), ""]:
                word, _, tag = line.strip().partition("\t")
                if tag:
                    place += 1
                    lines.append(f"{place}\t{word}\t_\t_\t{PLAIN_STTS.get(tag, tag)}\t_\t_\t_\t_\t_")
                if place > 0 and tag in ("", "$."):
                    lines.append("")
                    place = 0
    return "\n".join(lines) + "\n"


def names_in(rows: list[list[str]]) -> dict[int, str]:
    """The run of proper nouns around the head of each of GUM's mentions of a person, place or organization."""
    tags: dict[int, str] = {}
    opened: list[tuple[int, str]] = []
    for place, row in enumerate(rows):
        marks = re.search(r"(?:^|\|)Entity=([^|]*)", row[9])
        for mark in re.findall(r"\(\d+-[a-z]+|\)", marks[1] if marks else ""):
            if mark != ")":
                opened.append((place, mark.partition("-")[2]))
                continue
            first, kind = opened.pop() if opened else (place, "")
            mention = range(first, place + 1)
            start = end = next((i for i in mention if int(rows[i][6]) - 1 not in mention), first)
            if kind not in GUM_KINDS or rows[start][3] != "PROPN":
                continue
            while start > first and rows[start - 1][4].startswith("NNP"):
                start -= 1
            while end < place and rows[end + 1][4].startswith("NNP"):
                end += 1
            tags |= {i: ("B-" if i == start else "I-") + GUM_KINDS[kind] for i in range(start, end + 1)}
    return tags


def gum_with_names(data: Path) -> str:
    sentences = []
    for sentence in (data / "treebanks/en-gum/train.conllu").read_text("utf-8").split("\n\n"):
        lines = [line.split("\t") for line in sentence.split("\n")]
        rows = [line for line in lines if line[0].isdigit()]
        for place, tag in names_in(rows).items():
            rows[place][9] = f"NE={tag}" if rows[place][9] == "_" else f"NE={tag}|{rows[place][9]}"
        sentences.append("\n".join("\t".join(line) for line in lines))
    return "\n\n".join(sentences)


def german(data: Path, scratch: Path) -> list[str | Path]:
    (scratch / "entities.bio").write_text(plain_entities(data), "utf-8")
    (scratch / "chat.conllu").write_text(chat_and_web(data), "utf-8")
    return [
        *sorted((data / "treebanks/de-silver").glob("*.conllu.xz")),
        scratch / "chat.conllu",
        *[scratch / "entities.bio"] * ENTITY_REPEATS,
        *["--lemmas", str(data / "words/de-lemmas/train.tsv"), "--tiger-phrases"],
    ]


def english(data: Path, scratch: Path) -> list[str | Path]:
    (scratch / "gum.conllu").write_text(gum_with_names(data), "utf-8")
    entities = data / "treebanks/en-entities/train.bio"
    swapped = with_other_names(entities.read_text("utf-8"), data / "treebanks/de-silver", NAME_SWAPS)
    (scratch / "swapped.bio").write_text(swapped, "utf-8")
    return [
        data / "treebanks/en-ewt/train.conllu",
        scratch / "gum.conllu",
        entities,
        scratch / "swapped.bio",
        *["--trees", str(data / "treebanks/en-gum/train.ptb")],
    ]


def main() -> int:
    if len(sys.argv) < 3 or sys.argv[1] not in ("de", "en"):
        sys.exit(__doc__)
    language, data = sys.argv[1], Path(sys.argv[2])
    with tempfile.TemporaryDirectory() as scratch:
        inputs = (german if language == "de" else english)(data, Path(scratch))
        output: list[str | Path] = ["--lang", language, "-o", MODELS / f"{language}.model"]
        program = MODELS.parent / "build/wortkern"
        return subprocess.run([program, "model", "train", *inputs, *output, *sys.argv[3:]], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
