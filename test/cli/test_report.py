"""Looking at results in report.html, and reviewing them."""

import base64
import io
import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from archive import dicom, table, tissue
from browsers import Page, chromium, firefox, until
from conftest import PROGRAM, ROOT, microcalc
from PIL import Image
from selenium.webdriver import Keys
from selenium.webdriver.support.expected_conditions import alert_is_present

HOSTILE = "</script><img src=x onerror=document.title=1>"


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with request.param(downloads) as driver:
        yield Page(driver, downloads)


def breast(seed, centres):
    """Its chest wall is on the left, and a name is burnt into the air on its right."""
    y, x = np.indices((700, 620))
    pixels = tissue(seed, centres, x.shape) * ((x / 480) ** 2 + ((y - 350) / 330) ** 2 < 1)
    pixels[20:50, 400:480] = 4095
    return pixels


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "Secret folder"
    dicom(folder / "quiet.dcm", tissue(9, []))
    rows = ["image,patient,mask", "quiet.dcm,calm,"]
    for seed, name in enumerate(["LMLO", "RMLO", "LCC", "RCC"]):
        pixels = breast(seed, [(150, 350)] if "CC" in name else [])
        dicom(folder / f"{name}.dcm", pixels, ImageLaterality=name[0], ViewPosition=name[1:])
        rows.append(f"{name}.dcm,{HOSTILE},")
    dicom(folder / "ct.dcm", tissue(), Modality="CT", SOPClassUID="1.2.840.10008.5.1.4.1.1.2")
    damaged = io.BytesIO()
    Image.fromarray((tissue() // 16).astype(np.uint8)).save(damaged, "jpeg")
    (folder / "cut short.jpg").write_bytes(damaged.getvalue()[: damaged.tell() // 2])
    rows += ["cut short.jpg,,", "ct.dcm,,", "quiet.dcm,,Secret masks/absent.png"]
    (folder / "m.csv").write_text("\n".join(rows))
    done = microcalc("analyze", folder / "m.csv", "--spacing", 0.1, "-o", folder.parent / "out", status=1)
    assert "report.html" in done.stderr
    return folder.parent / "out"


@pytest.fixture
def page(browser, results):
    browser.open(results / "report.html")
    browser.wait_for(HOSTILE)
    yield browser
    assert browser.driver.execute_script("return window.failure") is None
    assert browser.driver.title == "Microcalcification report"


def test_the_worklist_sorts_and_finds_files(page, results):
    cases = table(results / "cases.csv")
    suspicion = [f"{value:.2f}" for value in cases.groupby("patient").suspicion.max().dropna().sort_values()]
    assert page.texts("#worklist td:last-child") == suspicion[::-1] and page.text("#position") == "1 of 2"
    page.all("#worklist th button")[-1].click()
    assert page.texts("#worklist td:last-child") == suspicion
    page.keys("/", "QUIET.dcm", Keys.ENTER)
    page.wait_for("calm")
    page.keys("/", "nothing")
    assert "No study matches" in page.text("#no-match") and "Not a medical device" in page.text("#notice")


def test_failed_files_are_one_click_away_with_their_whole_cause(page, results):
    page.one("#show-left-out").click()
    listed = page.texts("#left-out li")
    assert [text.split(")")[0] for text in listed] == ["cut short.jpg (failed", "quiet.dcm (failed", "ct.dcm (skipped"]
    assert listed[0].endswith(table(results / "cases.csv").set_index("case").message.cut_short)


def test_views_hang_back_to_back_and_show_only_the_breast(page):
    figures = sorted(page.all("figure"), key=lambda figure: figure.rect["x"])
    assert [figure.text.split("\n")[0] for figure in figures] == ["R CC", "L CC", "R MLO", "L MLO"]
    for index, share in enumerate([1 - 150 / 500, 150 / 500]):
        box, frame = page.all("figure .mark rect")[index].rect, page.all("figure svg")[index].rect
        assert (box["x"] + box["width"] / 2 - frame["x"]) / frame["width"] == pytest.approx(share, abs=0.04)
    page.keys("o")
    right, left = (page.pixels(image).min(2) for image in page.all("figure svg")[2:])
    assert (left[:, 3] > 10).mean() > 0.7 > (left[:, -3] > 10).mean()
    assert (right[:, -3] > 10).mean() > 0.7 > (right[:, 3] > 10).mean()
    assert left[3 : len(left) // 14, -len(left) // 8 : -3].max() < 10, "the name is blanked"


def test_the_most_suspicious_finding_comes_first_with_its_reasons(page, results):
    cases = table(results / "cases.csv").query("clusters > 0").sort_values("suspicion", ascending=False)
    for malignancy in cases.malignancy:
        page.wait_for(f"Malignancy {malignancy:.2f}", ".score")
        assert len(page.all("#reasons tr")) == 9
        page.keys("j")


def test_the_close_up_zooms_pans_and_windows_and_its_outlines_switch_off(page):
    def seen():
        pixels = page.pixels(page.one("#viewer"))
        return (pixels[..., 0] - pixels[..., 2] > 100).sum(), pixels[40:-40, 40:-40, 2]

    outlined, before = seen()
    page.keys("o")
    assert outlined > 100 and seen()[0] == 0
    before = seen()[1]
    page.keys(",,,,")
    assert seen()[1].std() > 1.2 * before.std()
    page.keys("0o")
    box = page.one("#viewer .chosen rect").rect
    page.keys("+")
    assert page.one("#viewer .chosen rect").rect["width"] == pytest.approx(1.5 * box["width"], rel=0.03)
    page.keys("0")
    page.drag(page.one("#viewer"), (0, 0), (50, 0))
    assert page.one("#viewer .chosen rect").rect["x"] == pytest.approx(box["x"] + 50, abs=2)


def test_a_reload_back_and_a_link_show_the_same(page, results):
    page.keys("n")
    page.wait_for("calm")
    page.keys("o/cal", Keys.ESCAPE)
    link = page.driver.current_url

    def state():
        return page.one("#filter").get_property("value"), page.one("#outlines").is_selected(), page.text("#position")

    page.driver.refresh()
    page.wait_for("calm")
    assert state() == ("cal", False, "1 of 1")
    page.driver.back()
    page.wait_for(HOSTILE)
    assert state() == ("", True, "1 of 2") and page.one("figure .mark rect").is_displayed()
    page.open(results / "report.html", link[link.index("#") :])
    assert "calm" in page.text("#title") and state() == ("cal", False, "1 of 1")
    page.open(results / "report.html", "#case=absent")
    assert "no study" in page.text("#title")


def test_next_stays_under_the_finger_and_the_keys_scroll_the_study(page, results):
    page.open(results / "report.html", width=800)
    place = page.one("#next").rect
    page.keys(Keys.PAGE_DOWN, Keys.PAGE_DOWN)
    scroller = page.one("#scroller")
    until(lambda: scroller.get_property("scrollTop") > 0)
    assert page.one("#next").rect == place
    page.one("#next").click()
    page.wait_for("calm")
    assert page.one("#next").rect == place


def test_decisions_survive_a_reload_and_a_round_trip(page, results, tmp_path):
    note = '=1+1, "twice"\n<b>'
    page.keys("mt", note, Keys.ESCAPE, "jr", "v")
    page.keys("a")
    page.drag(page.one("#viewer"), (-20, -20), (40, 30))
    page.keys("b", "d")
    page.driver.refresh()
    page.wait_for("5 decisions, not yet saved", "#saved")
    page.wait_for(HOSTILE)
    saved = page.save(tmp_path / "decisions.csv")
    rows = table(saved)
    assert list(rows.decision + " " + rows.label) == [
        "confirmed malignant",
        "rejected normal",
        "added benign",
        *["confirmed normal"] * 2,
    ]
    assert rows.note[0] == "'" + note
    x, y, width, height = map(int, rows.roi[2].removeprefix("box:").split(","))
    assert width / height == pytest.approx(4 / 3, rel=0.1) and abs(x + width / 2 - 250) < 20 > abs(y - 320)

    page.open(results / "report.html")
    assert page.text("#saved") == "No decisions yet."
    resaved = tmp_path / "spreadsheet.csv"
    resaved.write_text(
        "\ufeffMy review\n\n" + rows.rename(columns=str.title).assign(Mask="m.nrrd").to_csv(sep=";", index=False)
    )
    page.one("#file").send_keys(str(resaved))
    page.wait_for("5 decisions", "#saved")
    assert page.one("#note").get_property("value") == note
    again = table(page.save(tmp_path / "again.csv"))
    pd.testing.assert_frame_equal(again, rows.assign(mask="m.nrrd"))

    page.keys("b")
    page.one("#file").send_keys(str(saved))
    until(lambda: alert_is_present()(page.driver)).accept()
    page.wait_for("malignant", "#findings")
    page.keys("u")
    page.wait_for("benign", "#findings button:first-child")


def test_a_box_can_be_added_by_keys_and_an_undecided_finding_keeps_its_image_in_doubt(page, tmp_path):
    page.keys("tlook again", Keys.ESCAPE, "a", Keys.ARROW_DOWN, Keys.ENTER)
    rows = pd.read_csv(page.save(tmp_path / "decisions.csv"), dtype=str, keep_default_na=False)
    assert (
        list(rows.decision) == ["", "added"] and rows.roi[0] == rows.label[0] == "" and rows.roi[1].startswith("box:")
    )


def test_marks_on_one_image_are_one_view_and_each_can_be_reached(browser, tmp_path):
    dicom(tmp_path / "v.dcm", breast(1, [(150, 350), (250, 350)]))
    (tmp_path / "m.csv").write_text('image,roi\nv.dcm,"circle:150,350,35"\nv.dcm,"box:100,300,200,100"\n')
    microcalc("analyze", tmp_path / "m.csv", "--write", "review", "-o", tmp_path / "out")
    browser.open(tmp_path / "out" / "report.html")
    assert len(browser.all("figure")) == 1 and "1 view" in browser.text("#worklist tbody")
    reached = set()
    for _ in range(2):
        frame = browser.one("figure svg")
        browser.drag(frame, (round(frame.rect["width"] * -0.2), 0), (0, 0))
        reached.add(browser.text("#facts h3"))
    assert len(reached) == 2
    until(
        lambda: (
            browser.driver.execute_script("return document.querySelector('#viewer image').href.baseVal")
            in (tmp_path / "out" / "v" / "review.js").read_text()
        )
    )


def test_close_ups_have_every_pixel_of_the_source(results):
    part = json.loads((results / "LCC" / "report.js").read_text().split(" = ", 1)[1].rstrip(";\n"))
    detail = part["findings"][0]["detail"]
    x, y, width, height = map(int, detail["extent"])
    shown = np.asarray(Image.open(io.BytesIO(base64.b64decode(detail["picture"].split(",")[1]))).convert("L"))
    assert np.corrcoef(shown.ravel(), breast(2, [(150, 350)])[y : y + height, x : x + width].ravel())[0, 1] > 0.995


def test_the_air_beside_the_skin_does_not_wash_out_a_close_up(tmp_path):
    dicom(tmp_path / "v.dcm", breast(2, [(420, 350)]))
    microcalc("analyze", tmp_path / "v.dcm", "--roi", "circle:420,350,40", "-o", tmp_path / "out")
    part = json.loads((tmp_path / "out" / "v" / "report.js").read_text().split(" = ", 1)[1].rstrip(";\n"))
    shown = Image.open(io.BytesIO(base64.b64decode(part["findings"][0]["detail"]["picture"].split(",")[1])))
    assert 40 < np.median(np.asarray(shown.convert("L"))[:, :70]) < 140


def test_no_folder_or_patient_detail_is_in_it(results):
    for file in [results / "report.html", *results.glob("*/report.js")]:
        assert "secret" not in re.sub('base64,[^"]*', "", file.read_text()).lower()


def test_ten_thousand_cases_load_only_what_is_shown(browser, results):
    before, data, after = re.split(r'(?<=application/json">)(.*?)(?=</script>)', (results / "report.html").read_text())
    data = json.loads(data)
    data["cases"] = [data["cases"][0] | {"patient": f"p{n}", "suspicion": n * 37 % 10000 / 1e4} for n in range(10000)]
    for item in data["cases"]:
        item["name"] = "quiet" if item["suspicion"] == 0.9999 else item["patient"]
    (results / "many.html").write_text(before + json.dumps(data) + after)
    browser.open(results / "many.html")
    browser.wait_for(f"p{9999 * pow(37, -1, 10000) % 10000},")
    assert len(browser.all("#worklist tbody tr")) == 100 and len(browser.all("figure")) == 1
    browser.keys("/p1234")
    assert len(browser.all("#worklist tbody tr")) == 1


def test_the_guide_to_reviewing(browser, tmp_path):
    """The most suspicious studies are called malignant, the next benign, and the rest are rejected."""
    for seed in range(16):
        dicom(tmp_path / "archive" / f"v{seed}.dcm", tissue(seed, [(90, 90), (300, 270)]), PatientID=f"P{seed + 1}")
    guide = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "reviewing.md").read_text(), re.DOTALL)

    def run(commands):
        subprocess.run(["bash", "-ec", commands], cwd=tmp_path, env={"PATH": f"{PROGRAM.parent}:/usr/bin"}, check=True)

    run(guide[0])
    browser.open(tmp_path / "results" / "report.html")
    for number in range(16):
        browser.wait_for(f"{number + 1} of 16", "#position")
        browser.wait_for(browser.text("#worklist .chosen a") + ":")
        browser.keys("mjmn" if number < 5 else "bjbn" if number < 10 else "rjrn")
    decisions = table(browser.save(tmp_path / "decisions.csv"))
    assert list(decisions.label.value_counts()[["malignant", "benign", "normal"]]) == [10, 10, 12]
    run(guide[1])
    froc = json.loads((tmp_path / "scores" / "summary.json").read_text())["froc"]
    assert (froc["lesions"], froc["sensitivity"], froc["images"], froc["false_per_image"]) == (20, 1, 6, 2)
    # A logistic fit with a free intercept gives the share that was confirmed, on average.
    assert table(tmp_path / "recalibrated" / "clusters.csv").confidence.mean() == pytest.approx(20 / 32, abs=0.01)

    # As in Slicer: one calcification is erased.
    case = decisions.case[0]
    labels = sitk.ReadImage(shutil.copy(tmp_path / "results" / case / "calcifications.seg.nrrd", tmp_path))
    first = (
        table(tmp_path / "results" / "calcifications.csv")
        .query("case == @case and cluster == @decisions.cluster[0]")
        .iloc[0]
    )
    labels[int(first.x_min) : int(first.x_max) + 1, int(first.y_min) : int(first.y_max) + 1, :] = 0
    sitk.WriteImage(labels, tmp_path / "corrected.seg.nrrd")
    decisions.assign(mask=["corrected.seg.nrrd", *[""] * 31]).to_csv(tmp_path / "decisions.csv", index=False)
    run(guide[2])
    features = table(tmp_path / "features.csv")
    assert list(features.calcification_count[:2]) == [11, 12] and features.outlines[0] == "user"
    assert json.loads((tmp_path / "site.model").read_bytes().split(b"\n")[1])["training"]["rows"] == 20
