"""Headless Chromium and Firefox, with the report opened from the disk."""

import io
import os
import shutil
import time

import numpy as np
import pytest
from conftest import ROOT
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless=new disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", *(["no-sandbox"] * (os.geteuid() == 0))]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options)


def firefox(downloads):
    driver = shutil.which("geckodriver") or shutil.which("geckodriver", path=ROOT / "build" / "geckodriver" / "bin")
    if not driver:
        pytest.skip("there is no geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(shutil.which("firefox-esr"))
    options.add_argument("--headless")
    preferences = {"folderList": 2, "dir": str(downloads), "alwaysOpenPanel": False}
    for name, value in preferences.items():
        options.set_preference(f"browser.download.{name}", value)
    return webdriver.Firefox(service=webdriver.firefox.service.Service(driver, log_path=os.devnull), options=options)


def until(condition):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return value


class Page:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def open(self, report, address="", width=1500):
        """As for the first time, with no decisions."""
        self.driver.set_window_size(width, 1100)
        self.driver.get(report.as_uri())
        self.driver.execute_script("localStorage.clear()")
        self.driver.get("about:blank")
        self.driver.get(report.as_uri() + address)
        self.driver.execute_script("onerror = onunhandledrejection = (e) => (window.failure = String(e.reason ?? e))")
        until(lambda: self.text("#title"))

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText)", selector
        )

    def text(self, selector):
        return "".join(self.texts(selector))

    def wait_for(self, text, selector="#title"):
        until(lambda: text in self.text(selector))

    def keys(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def drag(self, element, start, by):
        """From a place that is counted from the element's centre."""
        actions = webdriver.ActionChains(self.driver, duration=0).move_to_element_with_offset(element, *start)
        actions.click_and_hold().move_by_offset(*by).release().perform()

    def pixels(self, element):
        return np.asarray(Image.open(io.BytesIO(element.screenshot_as_png)).convert("RGB"), int)

    def save(self, path):
        self.keys("s")
        saved = self.downloads / "decisions.csv"
        until(lambda: list(self.downloads.iterdir()) == [saved] and saved.stat().st_size)
        return saved.rename(path)
