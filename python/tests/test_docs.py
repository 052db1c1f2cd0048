"""Runs the manual: each page's commands and Python blocks in order, in a folder with the files that they name."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import urllib.parse
import urllib.request
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import wortkern

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = Path(wortkern._core.__file__).with_name("bin")
ENVIRONMENT = os.environ | {"PATH": f"{PROGRAMS}:{os.environ['PATH']}"}
ENGLISH = [
    "The dancer was a swan in the river.",
    "Our teacher is a kind man who reads.",
    "Time is a thief of sweet days.",
    "We walked home along the old road.",
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def commands(page):
    """Those that build and install the program are left to .ci/run."""
    lines = re.findall(r"^(?:    )?(?:build/)?((?:wortkern|curl) \S.*)", page.read_text(), re.M)
    shell = "".join(blocks(page, "sh")) + "".join(re.findall(r"^    .*\n", page.read_text(), re.M))
    return [line for line in lines if line in shell]


def run(command, folder):
    result = subprocess.run(command, shell=True, cwd=folder, env=ENVIRONMENT, capture_output=True, text=True)
    assert result.returncode == 0, f"{command}\n{result.stderr}"


@contextlib.contextmanager
def serving(command, folder):
    """Gives the address that the server prints."""
    command = "exec " + command.partition(" #")[0] + (" --no-browser" if " view " in command else "")
    with subprocess.Popen(
        command, shell=True, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1\S+", server.stdout.readline())[0].rstrip("/")
        finally:
            server.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def fill_in(path, also=""):
    """Gives the tag NN to the rows of a sheet that have none, or this one."""
    book = openpyxl.load_workbook(path)
    column = next(cell.column - 1 for row in book.active for cell in row if cell.value == "tag")
    for row in book.active:
        if row[0].value and (row[column].value or "") in ("", also):
            row[column].value = "NN"
    book.save(path)


def write_tables(folder):
    frame = pd.read_csv(ROOT / "examples/register.csv").iloc[::5].reset_index(drop=True)
    frame = frame.assign(id=frame.index + 1, length=frame.text.str.len(), commas=frame.text.str.count(","))
    frame = frame.assign(year=1900 + frame.length, genre=["letter", "chat"] * 30, group=frame.id // 2)
    for name in ("texts", "new", "old", "later", "train", "test", "labels", "measures", "letters", "news"):
        frame.to_csv(folder / f"{name}.csv", index=False)
    (folder / "essays").mkdir()
    for row in frame[:12].itertuples():
        (folder / f"essays/{row.id}.txt").write_text(f"{row.text} Anna Müller")
    pd.DataFrame({"file": [f"{i}.txt" for i in range(1, 13)], "exercise": ["a", "b"] * 6}).to_csv(
        folder / "exercises.csv", index=False
    )
    (folder / "names.csv").write_text(blocks(ROOT / "docs/corpus-building.md", "csv")[0])
    for name in ("text", "chat", "examples"):
        (folder / f"{name}.txt").write_text("\n".join(frame.text[:6]))
    words = sorted(set(re.findall(r"\w{4,}", " ".join(frame.text))))
    (folder / "names.tsv").write_text("word\tclass\n" + "".join(f"{word}\t{word.istitle()}\n" for word in words))
    (folder / "new.txt").write_text("Kuchen\nbacken\n")
    for name in ("data.train", "data.test"):
        (folder / name).write_text("".join(f"{word[0]},{word[-1]},{word.istitle()}\n" for word in words))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    shutil.copytree(ROOT / "examples", folder / "examples")
    write_tables(folder)
    run("wortkern annotate texts.csv -o a.conllu && wortkern convert a.conllu --to tcf -o weblicht.xml", folder)
    for name in ("train", "dev", "small", "treebank", "corpus", "gum"):
        shutil.copy(folder / "a.conllu", folder / f"{name}.conllu")
    tokens = wortkern.read(folder / "a.conllu").tokens
    lines = (tokens.form + "_" + tokens.xpos).groupby([tokens.id, tokens.sentence], sort=False).agg(" ".join)
    (folder / "b.txt").write_text("\n".join(lines))
    run("wortkern tagger agree a.conllu b.txt -o a.xlsx && cp a.xlsx b.xlsx", folder)
    fill_in(folder / "b.xlsx", also="ADV")
    run("wortkern tagger train a.conllu --method hmm --column upos -o upos.tagger", folder)
    run("wortkern kernel train.csv -o train.npy && cp train.npy new.npy", folder)
    (folder / "tiger.xml").write_text(
        '<corpus><body><s id="s1"><graph root="n"><terminals><t id="t" word="Ja" pos="ITJ"/></terminals>'
        '<nonterminals><nt id="n" cat="S"><edge label="HD" idref="t"/></nt></nonterminals></graph></s></body></corpus>'
    )
    with serving("wortkern view texts.csv", folder) as address:
        for text in range(20):
            form = urllib.parse.urlencode({"text": text, "annotator": "a", "label": "xy"[text % 2], "seen": ""})
            urllib.request.urlopen(f"{address}/api/label", form.encode()).close()
    with serving(f"wortkern service --port {free_port()}", folder) as address:
        services = blocks(ROOT / "docs/weblicht.md", "xml")[0]
        with urllib.request.urlopen(f"{address}/services.xml") as reply:
            ours = re.search(r'"pos-tagger".*?(<url>.*?)</tool>', reply.read().decode(), re.S)[1]
        (folder / "services.xml").write_text(re.sub(r"<url>.*</url_params>", ours, services, flags=re.S))
        yield folder


@pytest.fixture
def folder(files, tmp_path, monkeypatch):
    shutil.copytree(files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: str(page.relative_to(ROOT)))
def test_the_commands_of_a_page_run(page, folder):
    if page.name == "senses.md":
        texts = [f"{first} {second}" for first in ENGLISH for second in ENGLISH]
        pd.DataFrame({"text": texts, "label": ["a", "b"] * 8}).to_csv("texts.csv", index=False)
        Path("text.txt").write_text("\n".join(texts))
        Path("dead.txt").write_text("thief\n")
    port = free_port()
    with contextlib.ExitStack() as servers:
        for command in (line.replace("8080", port) for line in commands(page)):
            if re.match("wortkern (view|service) ", command):
                servers.enter_context(serving(command, folder))
            else:
                run(command, folder)
            if sheet := re.search(r"-o (\S+xlsx).*fill in", command):
                fill_in(sheet[1])


def test_the_python_blocks_run(folder):
    names = {}
    for block in blocks(ROOT / "docs/python.md", "python"):
        exec(block, names)
    assert len(names["answers"]) == len(names["K"]) == 60


def test_the_tutorial_quotes_its_report(example):
    quoted = " ".join(re.findall(r"^> (.*)", (ROOT / "docs/tutorial.md").read_text(), re.M))
    numbers = [[float(n) for n in re.findall(r"\d+\.\d", text)] for text in (quoted, repr(wortkern.study(example)))]
    assert numbers[0] == pytest.approx(numbers[1], abs=1.5)  # other processors round otherwise


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
