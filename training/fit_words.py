"""Fits the BI-RADS word for a finding's form to the words of CBIS-DDSM's radiologists."""

from pathlib import Path

import numpy as np
import pandas as pd
from crops import Pixels
from sklearn.linear_model import LogisticRegression

# Each of our words and the data set's for it, in the order of src/features/Lexicon.cxx. The first six are commonest.
FORMS = {
    "pleomorphic": "PLEOMORPHIC",
    "amorphous": "AMORPHOUS",
    "fine linear or branching": "FINE_LINEAR",
    "punctate": "PUNCTATE",
    "rim": "LUCENT|EGGSHELL",
    "vascular": "VASCULAR",
    "coarse": "COARSE|DYSTROPHIC",
}
# These are rare, and the first alarms a reader.
PRIORS = {"fine linear or branching": 0.7, "coarse": 0.5}
LEAST_PROBABILITY = 0.3


def words_of(table: pd.DataFrame) -> pd.DataFrame:
    """Whether the radiologist used each word. A crop may have several."""
    return pd.DataFrame({word: table.calc_type.fillna("").str.contains(said) for word, said in FORMS.items()})


class FormModel:
    """A multinomial logistic regression in which the common words count alike, however many crops have each."""

    def __init__(self, table: pd.DataFrame, features: list[str]) -> None:
        table = table[table.calcification_count > 0]
        self.centres = table[features].median()
        spreads = (table[features].quantile(0.9) - table[features].quantile(0.1)) / 2
        self.scales = spreads.where(spreads > 0, table[features].std()).clip(lower=1e-3)
        said = words_of(table).to_numpy()
        rows, words = np.nonzero(said)
        # A crop with several words says less about each.
        weights = 1 / said.sum(axis=1)[rows] ** 2
        weights *= 150 / np.bincount(words, weights)[words] * np.array([PRIORS.get(word, 1) for word in FORMS])[words]
        self.fit = LogisticRegression(C=0.04, max_iter=500).fit(self.inputs(table)[rows], words, sample_weight=weights)

    def inputs(self, table: pd.DataFrame) -> Pixels:
        return np.asarray(np.tanh((table[self.centres.index] - self.centres) / self.scales).fillna(0))

    def predict(self, table: pd.DataFrame) -> pd.Series:
        probabilities = self.fit.predict_proba(self.inputs(table))
        probabilities[table.linear_count == 0, list(FORMS).index("fine linear or branching")] = 0
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        words = pd.Series(np.array(list(FORMS))[probabilities.argmax(axis=1)], table.index)
        words = words.where(probabilities.max(axis=1) >= LEAST_PROBABILITY, "indeterminate")
        all_linear = (table.linear_count >= 3) & (table.linear_share >= 0.9) & ~(table.artery_share > 0)
        return words.mask(all_linear, "fine linear or branching")

    def write(self, path: Path) -> None:
        def listed(values: Pixels) -> str:
            return "{ " + ", ".join(f"{value:.3f}" for value in values) + " }"

        inputs = [
            f'{{ "{name}", {self.centres[name]:.4g}, {self.scales[name]:.4g}, {listed(weights)} }},'
            for name, weights in zip(self.centres.index, self.fit.coef_.T, strict=True)
        ]
        lines = [
            "// Written by scripts/fit-models.",
            f"{LEAST_PROBABILITY}, {listed(self.fit.intercept_)}, {{",
            *inputs,
        ]
        path.write_text("\n".join([*lines, "}\n"]))
