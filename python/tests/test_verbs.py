import _thread
import io
import json
import pickle
import signal
import threading
import time

import numpy as np
import pandas as pd
import pytest

import wortkern


def table(text):
    return pd.read_csv(io.StringIO(text), sep="\t")


def test_gram_is_the_programs_for_every_kind_of_input(program, example, frame):
    program("kernel", example, "--kernel", "spectrum:3", "--idf", "-o", "K.npy")
    for data in (
        example,
        str(example),
        frame,
        frame.text,
        frame.text.tolist(),
        frame.text.to_numpy(dtype=str),
        wortkern.read(example),
    ):
        matrix = wortkern.gram(data, kernel="spectrum:3", idf=True, threads=1)
        assert np.array_equal(matrix, np.load("K.npy"))
    assert matrix.flags.c_contiguous and not matrix.flags.owndata
    assert wortkern.gram(["aa"], ["a", "b"], kernel="bag", normalize=False).tolist() == [[2, 0]]


def test_annotation_is_the_programs(program, example, tmp_path):
    corpus = pickle.loads(pickle.dumps(wortkern.annotate(example, lang="de")))
    wortkern.write(corpus, "out.conllu")
    assert (tmp_path / "out.conllu").read_text() == program("annotate", example, "--lang", "de")
    assert wortkern.read("out.conllu").tokens.lemma.equals(corpus.tokens.lemma)


def test_a_sentence_gets_tokens_and_a_tree():
    corpus = wortkern.annotate("Er räumt <b> auf.", lang="de")
    assert corpus.tokens.lemma[1] == "aufräumen"
    assert corpus.tokens["head"][1] == 0
    assert "<svg" in corpus._repr_html_() and "<b>" not in corpus._repr_html_()
    assert corpus.tree(-1, "phrases")._repr_svg_().startswith("<svg")


def test_study_is_the_programs(program, example, frame):
    expected = json.loads(program("study", example, "--layers", "chars,pos", "--kernels", "bag", "-o", "out", "--json"))
    study = wortkern.study(frame, layers=["chars", "pos"], kernels="bag", output="own")
    assert (study.results["cells"], study.results["best"]) == (expected["cells"], expected["best"])
    assert len(study.patterns) == len(expected["patterns"]) > 0
    assert "<iframe" in study._repr_html_()
    assert len(wortkern.Model.load("own/best.model").predict(["Na, wie geht's?"])) == 1


def test_tables_keep_the_index_of_their_input(program, example, frame):
    frame.index += 1000
    clusters = wortkern.cluster(frame, 3)
    assert clusters.cluster.tolist() == table(program("cluster", example, "-k", 3)).cluster.tolist()
    assert clusters.index.equals(frame.index) and len(clusters.attrs["clusters"]) == 3
    points = wortkern.project(frame.text, kernel="spectrum:3")
    from_matrix = wortkern.project(gram=wortkern.gram(frame, kernel="spectrum:3"))
    assert np.allclose(points.pc1, from_matrix.pc1, atol=1e-4)
    assert "<svg" in points._repr_html_() and "<table" in points.head()._repr_html_()


def test_results_join_a_shuffled_frame(frame):
    frame = frame.sample(80, random_state=0).assign(label=lambda own: own.label == "amtlich")
    corpus = wortkern.annotate(frame, lang="de")
    answers = wortkern.train(frame, layer="chars", fold_case=np.True_).predict(corpus[10:])
    assert (answers.predicted == frame.label[answers.index]).mean() > 0.9
    assert len(wortkern.cluster(corpus, 2).merge(frame, on="id")) == 80
    with pytest.raises(wortkern.InputError, match="another order"):
        wortkern.study(frame.text, frame.label.sort_index())


def test_paths_in_a_list_are_files(example):
    assert len(wortkern.read([example, example])) == 600
    with pytest.warns(wortkern.Note, match="taken as texts"):
        assert len(wortkern.read([str(example)])) == 1


def test_search_rank_and_compare(frame):
    assert wortkern.search(["Kein Haus.", "Das ist - ein Haus."], "- ein").id.tolist() == [1]
    assert wortkern.search(["Sie war da."], '[lemma="sein"]', lang="de").match.tolist() == ["war"]
    assert wortkern.rank(["rote Rose", "blaues Meer", "Berg"], ["Meer"]).id[0] == 1
    assert wortkern.compare(frame.drop(columns="group", errors="ignore"))["p"] < 0.01


def test_models_are_the_programs(program, example, frame):
    model = pickle.loads(pickle.dumps(wortkern.train(frame.text, frame.text.str.len(), task="regression", method="gp")))
    model.save("m")
    assert np.allclose(model.predict(frame).predicted, table(program("predict", "m", example)).predicted, atol=0.01)
    matrix = wortkern.gram(frame)
    assert (wortkern.train(None, frame.label, gram=matrix).predict(matrix).predicted == frame.label).mean() > 0.9


@pytest.mark.parametrize("bad", [None, float("nan"), pd.NA, "a\ud800"])
def test_a_bad_value_names_its_row(bad):
    with pytest.raises(wortkern.InputError, match=r"row 1 \(index 'y'\) of 'text'"):
        wortkern.gram(pd.Series(["fine", bad], index=["x", "y"], dtype=object))
    with pytest.raises(wortkern.InputError, match="row 2 of 'label'"):
        wortkern.study(["a", "b", "c"], ["x", "y", bad])


def test_errors_and_notes_fit():
    with pytest.raises(wortkern.UsageError, match="spectrun"):
        wortkern.gram(["a"], kernel="spectrun:2")
    with pytest.raises(FileNotFoundError):
        wortkern.read("no such file.csv")
    with pytest.raises(ValueError, match="not positive semidefinite"):
        wortkern.project(gram=[[1, 2], [2, 1]])
    with pytest.warns(wortkern.Note, match="nothing to count") as caught:
        wortkern.project(["ab", "", "abc"], kernel="bag")
    assert caught[0].filename == __file__


def test_errors_of_files_are_os_errors_too(tmp_path):
    gone = tmp_path / "gone" / "a.csv"
    for call in (
        lambda: wortkern.read(gone),
        lambda: wortkern.write(["a"], gone),
        lambda: wortkern.annotate(["a"], model=gone),
    ):
        with pytest.raises(FileNotFoundError) as caught:
            call()
        error = pickle.loads(pickle.dumps(caught.value))
        assert isinstance(error, wortkern.InputError)
        assert error.filename == str(gone)
    with pytest.raises(OSError, match="No space left"):
        wortkern.write(["a"], "/dev/full", to="csv")


@pytest.fixture
def ctrl_c():
    """A job that a shell starts in the background ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_ends_a_long_call(frame, ctrl_c):
    """Uninterrupted, it would take hours. The timer can fire only if the call lets go of the GIL."""
    texts = [text * 40 for text in frame.text] * 10
    threading.Timer(0.3, _thread.interrupt_main).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        wortkern.gram(texts, kernel="subsequence:5,0.5")
    assert time.monotonic() - start < 60
    assert wortkern.gram(["a"]).tolist() == [[1]]
