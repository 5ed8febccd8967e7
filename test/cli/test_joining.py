"""Results join back to the archive, and go on doing so as it grows."""

import pandas as pd
import pytest
from archive import contents, dicom, table, tissue
from conftest import microcalc


def add(folder, name, patient, study):
    header = {"PatientID": patient, "StudyInstanceUID": f"1.2.{study}", "StudyDate": "20230425"}
    return dicom(folder / name, tissue(study, [], (96, 96)), **header)


def numbers(out):
    return table(out / "cases.csv").set_index("image")[["case", "patient", "study"]]


def test_the_key_alone_has_patient_details(tmp_path):
    add(tmp_path / "in", "a.dcm", "007SECRET", 1)
    key = tmp_path / "key.csv"
    microcalc("analyze", tmp_path / "in", "--key", key, "-o", tmp_path / "out")
    row = pd.read_csv(key, dtype=str).squeeze()
    assert list(row[:8]) == ["a", "patient-1", "study-1", "007SECRET", "SECRETACC9", "2023-04-25", "1.2.1", "1.2.3.4.5"]
    assert key.stat().st_mode & 0o077 == 0 and not any(
        b"SECRET" in data for data in contents(tmp_path / "out").values()
    )

    before = key.read_bytes()
    add(tmp_path / "other", "a.dcm", "another", 2)
    microcalc("analyze", tmp_path / "other", "--key", key, "-o", tmp_path / "out2")
    assert (tmp_path / "key.kept-1.csv").read_bytes() == before
    for taken in ("out/cases.csv", "new/cases.csv"):
        microcalc("analyze", tmp_path / "in", "--key", tmp_path / taken, "-o", tmp_path / "new", status=2)


def test_names_and_numbers_last_when_files_come_and_go(tmp_path):
    archive, out = tmp_path / "in", tmp_path / "out"
    gone = add(archive, "m/view.dcm", "M", 1)
    add(archive, "n/view.dcm", "N", 2)
    cut = add(archive, "o/view.dcm", "O", 3)
    cut.write_bytes(cut.read_bytes()[:-999])
    microcalc("analyze", archive, "--write", "tables", "-o", out, status=1)
    before = numbers(out)

    gone.unlink()
    add(archive, "a/view.dcm", "A", 4)
    add(archive, "b/view.dcm", "N", 5)
    add(archive, "o/view.dcm", "O", 3)
    for _ in range(2):
        microcalc("analyze", archive, "--write", "tables", "-o", out)
        after = numbers(out)
        pd.testing.assert_frame_equal(after[2:], before[1:])
        assert after[:2].to_numpy().tolist() == [["view-4", "patient-4", "study-4"], ["view-5", "patient-2", "study-5"]]

    microcalc("analyze", archive, "--write", "tables", "-o", tmp_path / "fresh")
    assert list(numbers(tmp_path / "fresh").patient) == ["patient-1", "patient-2", "patient-2", "patient-3"]


def test_a_breast_has_the_columns_that_its_views_agree_on(tmp_path):
    dicom(tmp_path / "cc.dcm", tissue())
    dicom(tmp_path / "mlo.dcm", tissue(1), ViewPosition="MLO")
    (tmp_path / "m.csv").write_text("image,age,dose\ncc.dcm,61,1.1\nmlo.dcm,61,1.4\n")
    microcalc("analyze", tmp_path / "m.csv", "--write", "tables", "-o", tmp_path / "out")
    breast, clusters = table(tmp_path / "out" / "breasts.csv").squeeze(), table(tmp_path / "out" / "clusters.csv")
    assert (breast.findings, breast.malignancy, breast.age) == (2, clusters.malignancy.max(), 61) and pd.isna(
        breast.dose
    )
    assert list(clusters.image + clusters.side + clusters["view"]) == ["cc.dcmLCC", "mlo.dcmLMLO"]


@pytest.mark.parametrize("has_list", [True, False])
def test_import_inbreast(tmp_path, has_list):
    names = ["20000001_{}_MG_R_CC", "20000002_{}_MG_R_ML"]
    bare = dict.fromkeys(["ImagerPixelSpacing", "ImageLaterality", "ViewPosition", "PatientID"]) | {"Modality": "OT"}
    for number, name in enumerate(names):
        dicom(tmp_path / "AllDICOMs" / f"{name.format('0123456789abcdef')}_ANON.dcm", tissue(number), **bare)
    (tmp_path / "20000003_0123456789abcdef_MG_L_CC_ANON.png").write_bytes(b"")
    if has_list:
        rows = (
            "Patient ID;Acquisition date;File Name;ACR;Bi-Rads",
            "removed;201001;20000001;2;4a",
            "removed;201001;20000002;2;1",
        )
        (tmp_path / "INbreast.csv").write_text("\n".join(rows))
    assert "--spacing" in microcalc("import", "inbreast", tmp_path, "-o", tmp_path / "m.csv").stderr
    microcalc("analyze", tmp_path / "m.csv", "--write", "tables", "-o", tmp_path / "out")
    cases = table(tmp_path / "out" / "cases.csv")
    assert list(cases.side + cases["view"]) == ["RCC", "RMLO"] and set(cases.spacing_x_mm) == {0.07}
    assert set(cases.study) == {"p0123456789abcdef" + "-201001" * has_list}
    assert list(cases.birads.fillna("")) == (["4a", "1"] if has_list else ["", ""])
