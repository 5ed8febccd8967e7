"""workflow/microcalc-pacs, against an Orthanc that the test starts. Both listen in a network of their own."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from collections import Counter
from pathlib import Path

import pytest
from archive import dicom, tissue
from conftest import PROGRAM, ROOT

NODE, PACS, WEB = 11112, 4242, 8042


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.1)


def web(path, data=None):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{WEB}/{path}", data) as answer:
        return json.load(answer)


def answers(port, title="ANY"):
    return subprocess.run(["echoscu", "-q", "--call", title, "127.0.0.1", str(port)]).returncode == 0


class Site:
    def __init__(self, folder):
        self.folder, self.log, self.processes = folder, folder / "log", []
        settings = {"StorageDirectory": "orthanc", "IndexDirectory": "orthanc", "DicomAet": "PACS", "DicomPort": PACS}
        settings |= {"HttpPort": WEB, "DicomModalities": {"node": ["MICROCALC", "127.0.0.1", NODE]}}
        (folder / "orthanc.json").write_text(json.dumps(settings))

    def start(self, *command):
        environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
        with self.log.open("a") as log:
            self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, stderr=log))
        return self.processes[-1]

    def start_pacs(self):
        process = self.start("/usr/sbin/Orthanc", "orthanc.json")
        until(
            lambda: (
                self.log.read_text().count("Orthanc has started")
                == sum("orthanc.json" in one.args for one in self.processes)
            )
        )
        return process

    def start_node(self, peer="127.0.0.1"):
        options = [
            "--listen",
            f"127.0.0.1:{NODE}",
            "--allow",
            peer,
            "--pacs",
            f"PACS@127.0.0.1:{PACS}",
            "--settle",
            "2",
        ]
        return self.start(ROOT / "workflow" / "microcalc-pacs", *options, "--folder", "my node")

    def route(self, study, *views):
        """Puts views in the PACS, which sends them to the node."""
        for view in views:
            header = {"StudyInstanceUID": f"1.2.{study}", "PatientID": f"SECRET{study}", "ViewPosition": view}
            image = dicom(self.folder / f"{study}{view}", tissue(study), **header)
            web("modalities/node/store", web("instances", image.read_bytes())["ID"].encode())

    def results(self):
        """How many of each kind of object each study has in the PACS."""
        tags = [web(f"instances/{name}/simplified-tags") for name in web("instances")]
        return Counter((one["StudyInstanceUID"], one["Modality"]) for one in tags if one["Modality"] != "MG")


def go_round(site):
    pacs, node = site.start_pacs(), site.start_node("127.0.0.9")
    until(lambda: not answers(NODE) and "Refused a connection from 127.0.0.1" in site.log.read_text())
    node.kill()
    until(lambda: f":{NODE:04X} 00000000:0000 0A" not in Path("/proc/net/tcp").read_text())
    node = site.start_node()
    until(lambda: answers(NODE))

    site.route(1, "CC", "MLO")
    whole = Counter({("1.2.1", "SR"): 1, ("1.2.1", "SEG"): 2, ("1.2.1", "OT"): 2})
    until(lambda: site.results() == whole)

    # The node is killed before a study has settled, and then finds the PACS down.
    site.route(2, "CC")
    node.kill()
    pacs.terminate()
    pacs.wait()
    site.start_node()
    until(lambda: "did not take" in site.log.read_text())
    site.start_pacs()
    whole.update([("1.2.2", "SR"), ("1.2.2", "SEG"), ("1.2.2", "OT")])
    until(lambda: site.results() == whole)

    # A late view gets its objects, and the study a second report.
    site.route(2, "MLO")
    whole.update([("1.2.2", "SR"), ("1.2.2", "SEG"), ("1.2.2", "OT")])
    until(lambda: site.results() == whole)
    assert "SECRET" not in site.log.read_text()


def test_no_study_is_lost(tmp_path):
    # Orthanc cannot be told to listen on loopback alone, so it gets a network that has nothing else.
    apart = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child"]
    if subprocess.run([*apart, "true"]).returncode != 0:
        pytest.skip("this system allows no network namespace")
    script = "import sys, pathlib, test_pacs as t; t.go_round(t.Site(pathlib.Path(sys.argv[1])))"
    command = [*apart, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", sys.executable, "-Bc", script, tmp_path]
    done = subprocess.run(command, cwd=ROOT / "test" / "cli", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr + (tmp_path / "log").read_text()[-2000:]
