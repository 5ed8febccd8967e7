"""How each program is called: ours through its four interfaces, and the peers."""

import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Job, job, output_of

HERE = Path(__file__).parent
JAVA = ("java", "-XX:+UseSerialGC", "-cp", "/usr/share/java/weka.jar:/usr/share/java/libsvm3.jar")

PAPER_LEARNERS = {
    "knn": "lazy.IBk -K 5",
    "mlp": "functions.MultilayerPerceptron",
    "tree": "trees.J48",
    "forest": "trees.RandomForest -I 100",
    "svm-linear": "functions.LibSVM -Z -K 0",
    "svm-poly": "functions.LibSVM -Z -K 1",
    "svm-rbf": "functions.LibSVM -Z -K 2",
    "svm-sigmoid": "functions.LibSVM -Z -K 3",
    "bayes": "bayes.NaiveBayes",
}
THE_NINE = [word for member in PAPER_LEARNERS.values() for word in ("-B", f"weka.classifiers.{member}")]
WEKA_LEARNERS = {name: words.split() for name, words in PAPER_LEARNERS.items()} | {
    "logistic": ["functions.Logistic"],
    "adaboost": ["meta.AdaBoostM1"],
    "vote": ["meta.Vote", "-R", "MAJ", *THE_NINE],
    "stack": ["meta.Stacking", "-X", "10", "-M", "weka.classifiers.bayes.NaiveBayes", *THE_NINE],
    "stack-adaboost": ["meta.Stacking", "-X", "10", "-M", "weka.classifiers.meta.AdaBoostM1", *THE_NINE],
}


@dataclass(frozen=True)
class Programs:
    build: Path
    out: Path

    @property
    def microcalc(self) -> Path:
        return self.build / "bin" / "microcalc"

    @property
    def slicer_module(self) -> Path:
        return self.build / "lib" / "microcalc" / "slicer" / "MicrocalcAnalyze"

    def command(self, *words: object) -> Job:
        return job(self.microcalc, *words, "--quiet")

    def analyze(self, source: Path, *options: object) -> Job:
        return self.command("analyze", source, "-o", self.out / "results", *options)

    def train(self, learner: str, table: Path) -> Job:
        return self.command("train", table, "--learner", learner, "-o", self.out / "model")

    def cpp(self, *words: object) -> Job:
        return job(self.build / "bin" / "benchmark-ours", *words)

    def listed(self, kind: str) -> list[str]:
        """The names of the "learners" or the "targets"."""
        return output_of(*self.cpp(kind).commands[0]).split()

    def slicer(self, *volumes: Path) -> Job:
        """A process for each volume, with all three outputs."""
        outputs = ["--output_labels", self.out / "labels.nrrd", "--output_table", self.out / "table.csv"]
        outputs += ["--output_points", self.out / "points.mrk.json", "--returnparameterfile", self.out / "returned"]
        return Job(tuple((self.slicer_module, *outputs, volume) for volume in volumes))

    def python(self, *words: object) -> Job:
        return job(sys.executable, "-B", HERE / "python_jobs.py", *words)

    def baseline(self, image: Path, mask: Path, spacing: float) -> Job:
        return job(sys.executable, "-B", HERE / "baseline.py", image, mask, spacing)

    def read_archive(self, reader: str, folder: Path) -> Job:
        return job(self.build / "benchmark-peers" / "bin" / "python", "-B", HERE / "read_archive.py", reader, folder)

    def itk(self, *words: object) -> Job:
        return job(self.build / "bin" / "benchmark-itk", *words)

    def weka(self, name: str, *words: object) -> Job:
        return Job(((*JAVA, f"weka.{name}", *words),), r"^Time taken to build model: (\S+)")

    def weka_learner(self, learner: str, table: Path, *words: object) -> Job:
        name, *options = WEKA_LEARNERS[learner]
        return self.weka(f"classifiers.{name}", "-t", table, "-o", *words, *options)

    def weka_train(self, learner: str, table: Path) -> Job:
        return self.weka_learner(learner, table, "-no-cv", "-d", self.out / "model")
