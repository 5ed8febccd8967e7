"""The learners and the selection, against Weka itself on a fixed split."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import microcalc
from scipy.io import arff

EXAMPLES = Path("/usr/share/doc/weka/examples")
JARS = "/usr/share/java/weka.jar:/usr/share/java/libsvm3.jar"

# Weka's class, its options, and the share of rows on which the two must agree.
LEARNERS = {
    "bayes": ("bayes.NaiveBayes", [], 0.99),
    "tree": ("trees.J48", [], 0.98),
    "adaboost": ("meta.AdaBoostM1", [], 0.98),
    "knn": ("lazy.IBk", ["-K", "5"], 0.96),
    "svm-linear": ("functions.LibSVM", ["-Z", "-K", "0"], 0.96),
    "svm-poly": ("functions.LibSVM", ["-Z", "-K", "1"], 0.96),
    "svm-rbf": ("functions.LibSVM", ["-Z", "-K", "2"], 0.96),
    "svm-sigmoid": ("functions.LibSVM", ["-Z", "-K", "3"], 0.96),
    "mlp": ("functions.MultilayerPerceptron", [], 0.92),
    "forest": ("trees.RandomForest", ["-I", "100"], 0.92),
}


def weka(program, *arguments):
    command = ["java", "-XX:+UseSerialGC", "-cp", JARS, f"weka.{program}", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Exception" not in done.stderr + done.stdout, done.stderr
    return done.stdout


def weka_probabilities(learner, training, test, *more):
    name, options, _ = LEARNERS[learner]
    text = weka(f"classifiers.{name}", *options, *more, "-t", training, "-T", test, "-p", 0, "-distribution")
    return np.array(re.findall(r"[\d.]+,\*?([\d.]+)\s*$", text, re.MULTILINE), dtype=float)


def write_arff(path, frame):
    header = [f"@attribute {name} numeric" for name in frame.columns[:-1]]
    rows = frame.to_csv(header=False, index=False, na_rep="?")
    path.write_text("\n".join(["@relation r", *header, "@attribute label {benign,malignant}", "@data", rows]))
    return path


def example(name):
    values, about = arff.loadarff(EXAMPLES / f"{name}.arff")
    frame = pd.DataFrame(values)
    positive = frame.pop("class").str.decode("ascii") == about["class"][1][1]
    return frame.assign(label=np.where(positive, "malignant", "benign"))


@pytest.fixture(scope="module", params=["diabetes", "ionosphere", "holes", "ours"])
def split(request, tmp_path_factory):
    """The whole table, its training rows, its test rows, and those clipped to the range of the training rows."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "ours":
        crops = request.getfixturevalue("data") / "cbis-ddsm-calc"
        manifest = pd.read_csv(crops / "manifest.csv")[::4]
        manifest.assign(image=[crops / name for name in manifest.image]).to_csv(folder / "manifest.csv", index=False)
        microcalc("features", folder / "manifest.csv", "--method", "paper", "--set", "paper", "-o", folder / "f.csv")
        microcalc("train", folder / "f.csv", "--learner", "bayes", "-o", folder / "model")
        names = json.loads((folder / "model").read_bytes().splitlines()[1])["features"]
        # `predict` gives no probability to a row with no calcification.
        frame = pd.read_csv(folder / "f.csv").query("calcification_count > 0")[[*names, "label"]]
    elif request.param == "holes":
        frame = example("diabetes")
        frame.iloc[:, :-1] = frame.iloc[:, :-1].mask(np.random.default_rng(1).random((len(frame), 8)) < 0.1)
    else:
        frame = example(request.param)
    is_test = np.arange(len(frame)) % 5 < 2
    training, test = frame[~is_test], frame[is_test]
    features = training.drop(columns="label")
    in_range = test[features.columns].clip(features.min(), features.max(), axis=1).assign(label=test.label)
    parts = {"all": frame, "training": training, "test": test, "in-range": in_range}
    return [write_arff(folder / f"{name}.arff", part) for name, part in parts.items()]


@pytest.mark.parametrize("learner", LEARNERS)
def test_predictions_agree(split, learner, tmp_path):
    _, training, test, in_range = split
    # In Weka, a row outside the training range widens it for all later rows. Ours never depend on each other.
    test = in_range if learner == "knn" else test
    microcalc("train", training, "--learner", learner, "-o", tmp_path / "model")
    microcalc("predict", test, "--model", tmp_path / "model", "-o", tmp_path / "out.csv")
    ours = pd.read_csv(tmp_path / "out.csv").probability.to_numpy()
    theirs = weka_probabilities(learner, training, test)
    agreement = np.mean((ours > 0.5) == (theirs > 0.5))
    print(f"{training.parent.name} {learner}: {agreement:.3f}")
    if learner in ("bayes", "tree", "adaboost"):
        assert np.quantile(np.abs(ours - theirs), 0.95) < 0.001  # Weka prints three decimals.
    required = LEARNERS[learner][2]
    if agreement < required and learner in ("mlp", "forest"):
        # These two draw random numbers, and on a noisy table Weka does not agree that well with itself.
        reseeded = [weka_probabilities(learner, training, test, "-S", seed) for seed in (2, 3)]
        own = np.mean((np.array(reseeded) > 0.5) == (theirs > 0.5))
        print(f"  Weka with itself: {own:.3f}")
        required = min(required, own - 2 * np.sqrt(own * (1 - own) / len(ours)))
    assert agreement >= required


def test_selection_is_the_same(split):
    for table in split[:3]:
        text = weka("attributeSelection.CfsSubsetEval", "-s", "weka.attributeSelection.BestFirst", "-i", table)
        theirs = text.split("Selected attributes:")[1].split("\n", 1)[1].split()
        assert sorted(microcalc("select", table).stdout.split()) == sorted(theirs)


def test_weka_classifies_the_arff_that_we_write(tmp_path):
    frame = example("diabetes").assign(patient=lambda rows: [f"it's {n // 2}, 5%" for n in range(len(rows))])
    frame.assign(unmeasured=np.nan).to_csv(tmp_path / "in.csv", index=False)
    microcalc("train", tmp_path / "in.csv", "--learner", "bayes", "-o", tmp_path / "model")
    microcalc("predict", tmp_path / "in.csv", "--model", tmp_path / "model", "-o", tmp_path / "out.arff")
    report = weka("classifiers.trees.J48", "-t", tmp_path / "out.arff", "-x", 2)
    assert re.search(r"Total Number of Instances +768", report) and "b = malignant" in report
