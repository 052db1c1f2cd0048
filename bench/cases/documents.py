"""Building a corpus of Word documents."""

import subprocess
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from harness import Bench, Case, Check, Peer, Result

FILES = 1000
PEER_SAMPLE = 40
WORDS_IN_RUN = 4
NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def paragraph(text: str) -> str:
    """In many formatted runs, as editing leaves it."""
    words = text.split()
    runs = (" ".join(words[i : i + WORDS_IN_RUN]) for i in range(0, len(words), WORDS_IN_RUN))
    style = '<w:rPr><w:rFonts w:ascii="Arial"/><w:lang w:val="de-DE"/></w:rPr>'
    body = "".join(f'<w:r>{style}<w:t xml:space="preserve">{escape(run)} </w:t></w:r>' for run in runs)
    return f"<w:p>{body}</w:p>"


def write_documents(bench: Bench) -> list[Path]:
    """News stories, in the package of an empty document that pandoc makes."""
    template = bench.scratch / "empty.docx"
    subprocess.run(["pandoc", "-o", template], input=b"", check=True)
    with zipfile.ZipFile(template) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    folder = bench.scratch / "essays"
    folder.mkdir(exist_ok=True)
    stories = cycle(bench.labelled("de-news-topics", "train"))
    rows = bench.trial_sample(list(islice(stories, FILES)))
    for number, row in enumerate(rows):
        body = "".join(map(paragraph, row["text"].replace(". ", ".\n").splitlines()))
        document = f'<w:document xmlns:w="{NAMESPACE}"><w:body>{body}</w:body></w:document>'
        parts["word/document.xml"] = document.encode()
        with zipfile.ZipFile(folder / f"{number:04}.docx", "w", zipfile.ZIP_DEFLATED) as package:
            for name, content in parts.items():
                package.writestr(name, content)
    return sorted(folder.iterdir())


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def build_docx(bench: Bench) -> Result:
    """pandoc converts a sample of the files, a process each, and its time is scaled up."""
    files = write_documents(bench)
    corpus = bench.scratch / "corpus.xml"
    result = Result(bench.wortkern("corpus", "build", files[0].parent, output=corpus), target=10)
    if not bench.with_peers:
        return result
    sample = files[:: max(1, len(files) // PEER_SAMPLE)]
    start = time.perf_counter()
    theirs = {file.name: subprocess.check_output(["pandoc", "-t", "plain", file], text=True) for file in sample}
    seconds = (time.perf_counter() - start) * len(files) / len(sample)
    result.peer = Peer(f"pandoc, scaled from {len(sample)} files", seconds)
    ours = {
        text.get("id"): "".join(par.text or "" for par in text.iter("par"))
        for text in ElementTree.parse(corpus).getroot()
    }
    same = all(letters(ours[name]) == letters(text) for name, text in theirs.items())
    result.check = Check(same and len(ours) == len(files), "the same letters")
    return result


CASES: dict[str, Case] = {"docx": build_docx}
