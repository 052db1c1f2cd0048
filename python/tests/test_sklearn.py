import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import wortkern


def test_the_classifier_shares_its_file(program, example, frame):
    program("train", example, "--layer", "chars", "-o", "theirs")
    fitted = clone(wortkern.KernelClassifier("chars")).fit(frame.text, frame.label, frame.get("group"))
    fitted.save("ours")
    assert program("predict", "ours", example) == program("predict", "theirs", example)
    for other in (wortkern.KernelClassifier.load("theirs"), pickle.loads(pickle.dumps(fitted))):
        assert np.array_equal(other.predict_proba(frame.text), fitted.predict_proba(frame.text))


def test_classes_keep_their_type_and_order(frame):
    y = np.where(frame.label == frame.label[0], 10, 9)
    search = GridSearchCV(wortkern.KernelClassifier(kernel="bounded:3"), {"C": [1, 10]}, scoring="roc_auc", cv=2)
    assert search.fit(frame.text, y).best_score_ > 0.7
    assert (search.predict(frame.text) == y).mean() > 0.85
    with pytest.raises(ValueError, match="differ in more than case"):
        wortkern.KernelClassifier("chars").fit(frame.text, ["a", "A", "b"] * (len(frame) // 3))


def test_an_annotated_corpus_can_be_split(frame):
    corpus, y = wortkern.annotate(frame.text, lang="de"), (frame.label == "amtlich").astype("Int64")
    assert cross_val_score(wortkern.KernelClassifier("pos", lang="de"), corpus, y, cv=2).min() > 0.65


def test_the_kernel_feeds_an_svc(frame):
    pipeline = make_pipeline(wortkern.KernelTransformer(idf=True), SVC(kernel="precomputed"))
    search = GridSearchCV(pipeline, {"kerneltransformer__kernel": ["bounded:3", "spectrum:4"]}, cv=2)
    assert search.fit(frame.text.tolist(), frame.label).best_score_ > 0.65
    transformer = pickle.loads(pickle.dumps(search.best_estimator_[0]))
    assert np.allclose(transformer.transform(frame.text[:5]), clone(transformer).fit_transform(frame.text)[:5])


@pytest.mark.parametrize("algorithm", ["IB1", "IGTREE"])
def test_the_memory_learner_is_the_programs(program, tmp_path, algorithm):
    rows = np.random.default_rng(1).integers(0, 4, (200, 4))
    X, y = rows[:, :3], (rows[:, 0] + rows[:, 1] + rows[:, 3] // 3) % 3
    np.savetxt("train", np.c_[X, y][:150], "%d")
    np.savetxt("test", np.c_[X, y][150:], "%d")
    program("timbl", "-f", "train", "-t", "test", "-a", algorithm, "-o", "out", "-I", "theirs")
    expected = np.loadtxt("out", dtype=int)[:, -1]
    fitted = clone(wortkern.MemoryClassifier(algorithm=algorithm)).fit(X[:150], y[:150])
    fitted.save("ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
    for each in (fitted, wortkern.MemoryClassifier.load("theirs", algorithm=algorithm)):
        again = pickle.loads(pickle.dumps(each))
        assert np.array_equal(again.predict(X[150:].astype(float)).astype(int), expected)
        assert np.allclose(again.predict_proba(X).sum(1), 1)
    assert GridSearchCV(fitted, {"weighting": ["gr", "nw"]}, cv=2).fit(X, y).best_score_ > 0.45
