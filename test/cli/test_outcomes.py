"""Joining biopsy results to an archive, and combining a breast's views."""

import json

import pytest
from archive import contents, dicom, table, tissue
from conftest import microcalc
from sklearn.metrics import roc_auc_score

STUDIES = [
    ("SECRET-A", "SECRETACC1", "20200102"),
    ("SECRET-A", "SECRETACC2", "20230425"),
    ("00777123", "SECRETACC3", "20210304"),
    ("SECRET-Ø", "SECRETACC4", "20210304"),
]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outcomes") / "archive"
    for number, (patient, accession, date) in enumerate(STUDIES):
        header = {"PatientID": patient, "AccessionNumber": accession, "StudyDate": date}
        header |= {"StudyInstanceUID": f"1.2.{number}", "SpecificCharacterSet": "ISO_IR 100"}
        for side in "LR":
            pixels = tissue(number, [(64, 64)] if side == "L" else [], (128, 128))
            dicom(folder / f"s{number}{side}.dcm", pixels, ImageLaterality=side, **header)
    return folder


def join(archive, sheet, status=0):
    """The labels' initials, for the left and right breast of each study, and the reasons for unused lines."""
    path, out = archive.parent / "sheet.csv", archive.parent / "out"
    path.write_text(sheet, encoding="utf-8")
    done = microcalc("analyze", archive, "-o", out, "--outcomes", path, "--write", "tables,json", status=status)
    for text in [*contents(out).values(), done.stderr.encode()]:
        assert b"SECRET" not in text.upper() and b"00777123" not in text
    breasts, unmatched = table(out / "breasts.csv"), table(out / "unmatched.csv")
    assert list(unmatched.case[unmatched.kind == "breast"]) == list(breasts.cases[breasts.label == ""])
    unused = unmatched[unmatched.kind == "outcome"]
    return "".join(label[:1] or "-" for label in breasts.label), dict(zip(unused.line, unused.reason, strict=True))


def test_rows_find_their_breasts_or_say_why_not(archive):
    labels, unused = join(
        archive,
        "patient_id,accession,side,label,date\n"
        "SECRET-A,,L,malignant,2023-04-25\n"
        ",SECRETACC1,both,normal,\n"
        "777123,,right,Malignant,\n"
        "777123,,R,benign,\n"
        "SECRET-Ø,SECRETACC4,L,benign,\n"
        "SECRET-A,,R,malignant,\n"
        "SECRET-A,,R,malignant,2023-05-09\n"
        "SECRET-Z,,L,benign,\n"
        "SECRET-A,SECRETACC3,L,benign,\n"
        "SECRET-Ø,,R,,\n",
    )
    assert labels == "nnm--mb-"
    causes = {7: "several studies", 8: "no study on", 9: "no image has", 10: "another patient_id", 11: "no label"}
    assert unused.keys() == causes.keys() and all(causes[line] in unused[line] for line in causes)


@pytest.mark.parametrize(
    "first, second",
    [
        ("02/01/2020", "25/04/2023"),
        ("1/2/2020", "4/25/2023"),
        ("2.1.2020", "20230425"),
        ("2020/1/2", "2023-04-25 0:00"),
    ],
)
def test_sheets_as_spreadsheets_save_them(archive, first, second):
    sheet = "\ufeffBiopsies;;;\r\n\r\nPatient ID;Side;Label;Study Date\r\n"
    sheet += f"SECRET-A;left;Benign;{first}\r\n;;;\r\nSECRET-A; L ;MALIGNANT;{second}\r\n"
    assert join(archive, sheet) == ("b-m-----", {})


def test_bad_rows_fail_alone_and_no_date_is_guessed(archive):
    sheet = "patient_id,side,label,date\nSECRET-A,L,benign,01/02/2020\nSECRET-A,up,benign\nSECRET-A,L,SECRET\n"
    labels, unused = join(archive, sheet + ",L,benign\nSECRET-A,L,benign,soon\nSECRET-Ø,R,normal\n", status=1)
    assert labels == "-------n" and list(unused) == [2, 3, 4, 5, 6] and "YYYY-MM-DD" in unused[2]


def test_a_sheet_with_no_header_stops_the_run_and_is_not_quoted(archive, tmp_path):
    (tmp_path / "s.csv").write_text("SECRET-A,L,benign\nSECRET-B,L,benign\n")
    done = microcalc("analyze", archive, "-o", tmp_path / "out", "--outcomes", tmp_path / "s.csv", status=1)
    assert "patient_id or accession" in done.stderr and "SECRET" not in done.stderr and not (tmp_path / "out").exists()


def test_score_takes_the_joined_labels(archive, tmp_path):
    rows = [
        f"SECRETACC{n},{side},{'malignant' if (n + (side == 'L')) % 3 else 'benign'}"
        for n in [1, 2, 3]
        for side in "LR"
    ]
    join(archive, "\n".join(["accession,side,label", *rows]))
    breasts = table(archive.parent / "out" / "breasts.csv").query("label != ''")
    truth, called = breasts.label == "malignant", breasts.suspicion > 0.5
    for options in [[], ["--truth", archive.parent / "sheet.csv"]]:
        microcalc("score", archive.parent / "out", "-o", tmp_path, *options)
        summary = json.loads((tmp_path / "summary.json").read_text())
        assert [
            summary["roc_by_breast"][name]["value"] for name in ["auc", "sensitivity", "specificity"]
        ] == pytest.approx([roc_auc_score(truth, breasts.suspicion), called[truth].mean(), 1 - called[~truth].mean()])
        assert (summary["breasts_without_label"], summary["patients"]) == (2, 2)
