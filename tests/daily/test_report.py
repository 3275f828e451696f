import os
import re
import shutil
import subprocess
from html import unescape

import pytest

from ramekin.cli import main

TRAP = "</code></td><script>document.title='taken'</script><img src=x onerror=alert(1)>"
SOURCE = f'''\
import torch
from torch import nn

class Net(nn.Module):
    """{TRAP}"""
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(4, 8), nn.ReLU())
        self.head = nn.Linear(8, 2)

    def forward(self, x):
        return self.head(self.body(x))

logits = Net()(torch.ones(5, 4))
wrong = logits @ torch.ones(3, 3)
getattr(logits.shape, "{TRAP}")
'''


@pytest.fixture
def report(project):
    root = project({"<b>main.py": SOURCE})
    assert main(["report", str(root), "--out", str(root / "out" / "report.html")]) == 0
    return root / "out" / "report.html"


def visible(html):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL)).split())


def check_content(html):
    text = visible(html)
    assert "logits float32 (5, 2)" in text
    assert "Net float32 (5, 4) float32 (5, 2) 58" in text
    assert "head Linear float32 (5, 8) float32 (5, 2) 18" in text
    assert "<b>main.py:15 error[contraction]" in text
    assert TRAP in text
    assert "<script" not in html
    assert "<img" not in html
    links = set(re.findall(r'href="([^"]*)"', html))
    assert "#f0-9" in links
    assert links <= {f"#{name}" for name in re.findall(r'id="([^"]*)"', html)}


def test_the_page_has_shapes_models_and_findings_and_no_markup_of_the_users(report):
    check_content(report.read_text(encoding="utf-8"))


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_a_browser_reads_the_same(report):
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={report.parent / 'profile'}"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = ["chromium", *flags, "--dump-dom", report.as_uri()]
    html = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    check_content(html)
    assert "· Ramekin</title>" in html
