"""The man pages, as man renders them."""

import re
import subprocess

from conftest import BUILD, microcalc


def test_each_command_has_a_page_with_its_options():
    commands = re.findall(r"^  ([a-z-]+)  ", microcalc("--help").stdout, re.MULTILINE)
    assert {"analyze", "view"} <= set(commands)
    for name in commands:
        page = BUILD / "man" / "man1" / f"microcalc-{name}.1"
        done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", page], capture_output=True, text=True)
        assert done.returncode == 0 and not done.stderr
        for option in re.findall(r"^  (?:-\w \[ )?(--[a-z-]+)", microcalc(name, "--help").stdout, re.MULTILINE):
            assert option in done.stdout
