"""report.html, opened from the disk in headless Chromium."""

import io
import json
import os
import re
import shutil

import numpy as np
import pytest
from archive import dicom, table, tissue
from conftest import microcalc
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

HOSTILE = "</script><img src=x onerror=document.title=1>"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", "window-size=1500,1200", *(["no-sandbox"] * (os.geteuid() == 0))]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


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
    rows += ["ct.dcm,,", "quiet.dcm,,Secret masks/absent.png"]
    (folder / "m.csv").write_text("\n".join(rows))
    done = microcalc("analyze", folder / "m.csv", "-o", folder.parent / "out", status=1)
    assert "report.html" in done.stderr
    return folder.parent / "out"


def find(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def texts(browser, selector):
    return browser.execute_script("return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector)


def wait_for(browser, title):
    WebDriverWait(browser, 20, 0.05).until(lambda _: title in texts(browser, "#title")[0])


def pixels_of(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB"), int)


@pytest.fixture
def page(browser, results):
    browser.get((results / "report.html").as_uri())
    wait_for(browser, HOSTILE)
    yield browser
    assert not browser.get_log("browser") and browser.title == "Microcalcification report"


def test_the_worklist_sorts_and_lists_what_was_left_out(page, results):
    cases = table(results / "cases.csv")
    suspicion = [f"{value:.2f}" for value in cases.groupby("patient").suspicion.max().dropna().sort_values()]
    assert texts(page, "#worklist td:last-child") == suspicion[::-1]
    find(page, "#worklist th button")[-1].click()
    assert texts(page, "#worklist td:last-child") == suspicion
    find(page, "#worklist tbody tr")[0].click()
    wait_for(page, "calm")
    assert [re.search(r"\((\w+)\)", text)[1] for text in texts(page, "#left-out li")] == ["failed", "skipped"]
    assert "Not a medical device" in texts(page, "#notice")[0]


def test_views_hang_back_to_back_and_show_only_the_breast(page):
    figures = sorted(find(page, "figure"), key=lambda figure: figure.rect["x"])
    assert [figure.text.split("\n")[0] for figure in figures] == ["R CC", "L CC", "R MLO", "L MLO"]
    right, left = (pixels_of(image).min(2) for image in find(page, "figure img")[2:])
    assert (left[:, 3] > 10).mean() > 0.7 > (left[:, -3] > 10).mean()
    assert (right[:, -3] > 10).mean() > 0.7 > (right[:, 3] > 10).mean()
    assert left[3 : len(left) // 14, -len(left) // 8 : -3].max() < 10, "the name is blanked"
    for figure, share in zip(find(page, "figure .picture"), [1 - 150 / 495, 150 / 495], strict=False):
        box = find(figure, ".box")[0].rect
        assert (box["x"] + box["width"] / 2 - figure.rect["x"]) / figure.rect["width"] == pytest.approx(share, abs=0.04)


def test_a_finding_has_its_score_its_reasons_and_outlines_that_switch_off(page, results):
    scores = {f"Malignancy {value:.2f}" for value in table(results / "clusters.csv").malignancy}
    assert set(texts(page, ".score")) == scores and len(find(page, ".finding table")) == 2

    def outlined():
        pixels = pixels_of(find(page, ".finding .picture")[0])
        return (pixels[..., 0] - pixels[..., 2] > 100).sum()

    assert outlined() > 100
    find(page, "#outlines")[0].click()
    assert outlined() == 0


def test_no_folder_or_patient_detail_is_in_it(results):
    for file in [results / "report.html", *results.glob("*/report.js")]:
        assert "secret" not in re.sub('base64,[^"]*', "", file.read_text()).lower()


def test_ten_thousand_cases_load_only_what_is_shown(browser, results):
    before, data, after = re.split(r'(?<=application/json">)(.*?)(?=</script>)', (results / "report.html").read_text())
    data = json.loads(data)
    data["cases"] = [data["cases"][0] | {"patient": f"p{n}", "suspicion": n * 37 % 10000 / 1e4} for n in range(10000)]
    (results / "many.html").write_text(before + json.dumps(data) + after)
    browser.get((results / "many.html").as_uri())
    wait_for(browser, f"p{9999 * pow(37, -1, 10000) % 10000},")
    assert len(texts(browser, "#worklist tbody tr")) == 100 and len(find(browser, "img")) == 1
    find(browser, "#filter")[0].send_keys("p1234")
    assert len(texts(browser, "#worklist tbody tr")) == 1
