"""train, predict, select and evaluate, against scikit-learn, SciPy and the definitions."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import microcalc
from scipy import stats
from sklearn import metrics
from sklearn.naive_bayes import GaussianNB

FIXTURES = Path(__file__).parent / "fixtures"


def cohort(patients=60, views=2, width=4, signal=1.0, seed=0):
    """A patient's rows are nearly equal. Only the first two features tell of the label."""
    random = np.random.default_rng(seed)
    positive = random.permutation(patients) % 2
    values = random.normal(size=(patients, width))
    values[:, :2] += signal * positive[:, None]
    values = values.repeat(views, axis=0) + random.normal(scale=0.01, size=(patients * views, width))
    patient = [f"s{seed}p{number}" for number in np.arange(patients).repeat(views)]
    label = np.where(positive.repeat(views), "malignant", "benign")
    return pd.DataFrame(values).add_prefix("f").assign(patient=patient, label=label)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(frame, name="table.csv", **options):
    frame.to_csv(name, index=False, **options)
    return name


def evaluate(frame, *options):
    microcalc("evaluate", save(frame), "-o", "out", *options)
    predictions = pd.read_csv("out/predictions.csv")
    predictions["y"] = predictions.label == "malignant"
    predictions["correct"] = (predictions.probability > 0.5) == predictions.y
    return json.loads(Path("out/summary.json").read_text()), predictions


def description(model="model"):
    return json.loads(Path(model).read_bytes().split(b"\n")[1])


def test_measures_follow_from_the_predictions():
    summary, predictions = evaluate(cohort(), "--learner", "knn", "--folds", 5, "--repeats", 3)
    repeats = [rows for _, rows in predictions.groupby("repeat")]
    areas = [metrics.roc_auc_score(rows.y, rows.probability) for rows in repeats]
    assert summary["auc"] == pytest.approx(np.mean(areas))
    assert summary["auc_sd"] == pytest.approx(np.std(areas, ddof=1))
    assert summary["accuracy"] == pytest.approx(predictions.correct.mean())
    assert summary["sensitivity"] == pytest.approx(predictions.correct[predictions.y].mean())
    assert summary["specificity"] == pytest.approx(predictions.correct[~predictions.y].mean())
    assert predictions.groupby(["repeat", "patient"]).fold.nunique().max() == 1
    for picture in ("roc.png", "calibration.png"):
        assert Path("out", picture).read_bytes().startswith(b"\x89PNG")


def test_intervals_count_patients_and_not_rows():
    summary, _ = evaluate(cohort(patients=200, views=4), "--learner", "bayes")
    half = 1.96 * np.sqrt(summary["accuracy"] * (1 - summary["accuracy"]) / 200)
    assert summary["accuracy_interval"] == pytest.approx(summary["accuracy"] + np.array([-half, half]), abs=0.01)


def test_default_learner_is_calibrated_and_near_the_best_possible():
    summary, predictions = evaluate(cohort(patients=1000, views=1), "--folds", 3)
    ranked = predictions.sort_values("probability")
    fifths = [ranked.iloc[rows] for rows in np.array_split(range(len(ranked)), 5)]
    error = np.mean([abs(rows.probability.mean() - rows.y.mean()) for rows in fifths])
    assert summary["calibration_error"] == pytest.approx(error, abs=1e-3)
    assert error < 0.05
    assert summary["auc"] == pytest.approx(stats.norm.cdf(1), abs=0.03)


def clustered_delong(both):
    """Obuchowski 1997, from all pairs of rows. Every patient here has a single class."""
    wins = [
        [np.sign(np.subtract.outer(r.probability[r.y].values, r.probability[~r.y].values)) for _, r in repeats]
        for repeats in (rows.groupby("repeat") for rows in both)
    ]
    gain = np.subtract(*wins).mean(axis=0) / 2
    a = both[0].query("repeat == 1")
    variance = 0
    for axis, rows in ((1, a[a.y]), (0, a[~a.y])):
        sums = pd.Series(gain.mean(axis=axis) - gain.mean()).groupby(rows.patient.values).sum()
        variance += len(sums) / (len(sums) - 1) * (sums**2).sum() / len(rows) ** 2
    return 2 * stats.norm.sf(abs(gain.mean()) / np.sqrt(variance))


@pytest.mark.parametrize(("views", "folds"), [(1, 5), (2, 4)])
def test_comparisons(views, folds):
    summary, predictions = evaluate(cohort(views=views), "--learner", "bayes,knn", "--folds", folds, "--repeats", 3)
    found = summary["comparisons"][0]
    both = [predictions[predictions.learner == name] for name in ("bayes", "knn")]

    unpaired = stats.ttest_ind(*(rows.groupby("repeat").correct.mean() for rows in both))
    assert found["unpaired_t_p"] == pytest.approx(unpaired.pvalue)

    gaps = np.subtract(*(rows.groupby(["repeat", "fold"]).correct.mean().values for rows in both))
    t = gaps.mean() / np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + 1 / (folds - 1)))
    assert found["corrected_t_p"] == pytest.approx(2 * stats.t.sf(abs(t), len(gaps) - 1))

    assert found["delong_p"] == pytest.approx(clustered_delong(both))


@pytest.mark.parametrize("learner", ["default", "forest", "knn"])
def test_noise_scores_as_chance_even_with_selection(learner):
    noise = cohort(patients=150, width=200, signal=0)
    summary, _ = evaluate(noise, "--select", "--learner", learner)
    assert summary["auc_interval"][0] < 0.5 < summary["auc_interval"][1]
    assert summary["accuracy"] < 0.6


def test_the_same_noise_leaks_without_a_patient_column():
    summary, _ = evaluate(cohort(patients=150, width=200, signal=0).drop(columns="patient"), "--learner", "forest")
    assert summary["auc"] > 0.8


@pytest.mark.parametrize("column", ["patient", "lesion", "case"])
def test_leaving_one_out_takes_a_group_at_a_time(column):
    summary, predictions = evaluate(
        cohort(12).rename(columns={"patient": column}), "--learner", "tree", "--folds", "loo"
    )
    assert summary["folds"] == 12
    assert predictions.groupby("fold")[column].agg(["nunique", "size"]).values.tolist() == [[1, 2]] * 12


def test_another_table_is_scored_as_train_and_predict_would():
    _, predictions = evaluate(cohort(), "--test", save(cohort(seed=1), "other.csv"), "--learner", "stack")
    microcalc("train", "table.csv", "--learner", "stack", "-o", "model")
    microcalc("predict", "other.csv", "--model", "model", "-o", "scored.csv")
    assert predictions.probability.values == pytest.approx(pd.read_csv("scored.csv").probability.values)
    shared = microcalc("evaluate", "table.csv", "--test", "table.csv", "-o", "out", status=1)
    assert "line 2: 's0p0' is in table.csv too" in shared.stderr


def test_predict_keeps_rows_and_matches_columns_by_name():
    frame = cohort(patients=2000, views=1)
    microcalc("train", save(frame, sep=";", decimal=","), "--learner", "bayes", "-o", "model")
    fresh = cohort(seed=1).drop(columns="label").iloc[:, ::-1].assign(comment="=1+1")
    microcalc("predict", save(fresh, "fresh.csv"), "--model", "model", "-o", "scored.csv")
    scored = pd.read_csv("scored.csv")
    features = ["f0", "f1", "f2", "f3"]
    expected = GaussianNB().fit(frame[features], frame.label).predict_proba(fresh[features])[:, 1]
    assert scored.probability.values == pytest.approx(expected, abs=0.005)
    assert scored.patient.tolist() == fresh.patient.tolist()
    assert set(scored.comment) == {"'=1+1"}


def test_a_model_records_its_origin_and_refuses_other_tables():
    frame = cohort().assign(measurement="a", spacing_x_mm=0.05, spacing_y_mm=0.1)
    microcalc("train", save(frame), "--features", "f0,f1", "--note", "credit", "-o", "model")
    about = description()
    assert about["pixel_range_mm"] == [0.035, 0.15]
    expected = {"table": "table.csv", "rows": 120, "patients": 60, "positives": 60, "negatives": 60, "note": "credit"}
    assert expected.items() <= about["training"].items()
    for other, words in [(frame.drop(columns="f1"), "lacks the features f1"), (frame.assign(measurement="b"), "'b'")]:
        assert words in microcalc("predict", save(other), "--model", "model", "-o", "x.csv", status=1).stderr
    coarse = microcalc("predict", save(frame.assign(spacing_x_mm=0.2)), "--model", "model", "-o", "x.csv", "--quiet")
    assert "120 rows: their pixels are outside" in coarse.stderr and pd.read_csv("x.csv").probability.isna().all()


@pytest.mark.parametrize("learner", ["stack", "stack-adaboost", "vote", "default"])
def test_models_of_the_first_format_still_work(learner):
    """Between them they hold every kind of predictor. Never refit them: users' files are as old."""
    table = FIXTURES / "separable.csv"
    microcalc("predict", table, "--model", FIXTURES / f"format-1-{learner}.model", "-o", "scored.csv")
    scored = pd.read_csv("scored.csv")
    assert (scored.probability > 0.5).equals(scored.label == "malignant")
    released = pd.read_csv(FIXTURES / "separable-as-predicted-by-0.1.csv")[learner]
    assert list(scored.probability) == pytest.approx(list(released), rel=1e-6, abs=1e-12)


def test_predict_uses_the_embedded_model_unless_given_another():
    microcalc("phantom", "-o", "study")
    microcalc("analyze", "study", "--write", "tables", "-o", "results")
    microcalc("predict", "results/clusters.csv", "-o", "scored.csv")
    scored = pd.read_csv("scored.csv")
    assert len(scored) > 0 and scored.probability.equals(scored.malignancy)


def test_only_our_features_count_in_our_tables():
    frame = cohort().rename(
        columns={"f0": "hull_area_mm2", "f1": "area_mean_mm2", "f2": "intensity_sum", "f3": "birads"}
    )
    for options, expected in [
        (["--learner", "knn"], {"hull_area_mm2", "area_mean_mm2", "intensity_sum"}),
        ([], {"hull_area_mm2", "area_mean_mm2"}),
        (["--features", "paper-two,birads"], {"hull_area_mm2", "area_mean_mm2", "birads"}),
    ]:
        assert "hull_area_mm2" in microcalc("train", save(frame), "-o", "model", *options).stderr
        assert set(description()["features"]) == expected


def test_select_prints_what_tables_have_in_common():
    first = save(cohort(200, 1, signal=2))
    second = save(cohort(200, 1, signal=2, seed=1).rename(columns={"f1": "f2", "f2": "f1"}), "second.csv")
    assert microcalc("select", first).stdout == "f0\nf1\n"
    assert microcalc("select", first, second).stdout == "f0\n"
    assert microcalc("select", first, "--folds", 5).stdout.startswith("f0\t5/5\nf1\t5/5\n")
    nothing = microcalc("select", save(cohort().assign(f0=1, f1=2, f2=3, f3=np.nan)))
    assert nothing.stdout == "" and "No feature is selected" in nothing.stderr


def test_rows_without_a_label_are_counted_out_aloud():
    frame = cohort()
    frame.loc[:9, "label"] = ""
    assert "have no label: 10" in microcalc("train", save(frame), "--learner", "tree", "-o", "model").stderr
    assert description()["training"]["rows"] == 110


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (cohort().assign(label="benign"), "every row is benign"),
        (cohort().drop(columns="label"), "has no column 'label'"),
        (cohort().replace({"malignant": "X", "benign": "Y"}), "--positive"),
        (cohort(3, 1).assign(label=["benign", "malignant", "malignnat"]), "line 4"),
        (cohort(12, 1).assign(f1=[1, 2, "x3", *range(9)]), "line 4: 'x3' in column 'f1'"),
        (cohort().assign(f1="3 mm"), "line 2: '3 mm' in column 'f1'"),
        (cohort(4, 1).assign(measurement=list("aaba")), "line 4: was measured as 'b'"),
        (cohort(6), "6 patients, too few for 10 folds"),
        (cohort(3), "single patient"),
        (cohort()[["patient", "label"]], "no numeric column"),
        (cohort()[:0], "no row with a label"),
    ],
)
def test_a_bad_table_is_named_with_its_cause(frame, words):
    last = microcalc("evaluate", save(frame), "-o", "out", status=1).stderr.splitlines()[-1]
    assert "table.csv" in last and words in last
    assert not Path("out/summary.json").exists()


@pytest.mark.parametrize(
    "call",
    [
        "train table.csv -o table.csv",
        "train table.csv -o model --learner oracle",
        "train table.csv -o model --pixel-range 50,100",
        "predict table.csv --model model -o ./table.csv",
        "evaluate table.csv -o out --folds 1",
    ],
)
def test_wrong_calls_leave_the_table_alone(call):
    before = Path(save(cohort())).read_bytes()
    microcalc(*call.split(), status=2)
    assert Path("table.csv").read_bytes() == before
