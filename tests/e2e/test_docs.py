"""The manual is true: its links lead somewhere, its commands exist, and its examples run."""
import os
import re
import shlex
from pathlib import Path

import pytest
from support.harness import ROOT, need, needs_root, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_shell_blocks(page, build):
    """Runs the page's blocks that are marked `sh`, in order, as one script."""
    Path("demo").symlink_to(ROOT / "demo")
    script = "".join(re.findall(r"^```sh\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S))
    return run("bash", "-eo", "pipefail", "-c", script,
               env={**os.environ, "PATH": f"{build}:{os.environ['PATH']}"}).stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    text = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text] == []


@pytest.mark.unsanitized
def test_every_command_line_is_understood(ringside):
    lines = [line for page in PAGES
             for line in re.findall(r"^(?: {4}|\$ )ringside (\w.*)", page.read_text(), re.M)]
    assert len(lines) > 20
    for line in lines:
        subcommand, *words = shlex.split(re.split(r" (?:[|>&#]|2>)", line)[0])
        # With --help, the options are parsed and checked, and nothing is run.
        ringside(subcommand, "--help", *words)


@pytest.mark.unsanitized
def test_the_readmes_example(build):
    assert "count_commonest" in run_shell_blocks("README.md", build)
    assert "count_commonest" in Path("flame.svg").read_text()


@needs_root
@pytest.mark.unsanitized
def test_catching_a_spike(build):
    text = run_shell_blocks("docs/spike.md", build)
    assert re.search(r"handle_request took [\d.]+ ms", text)
    assert re.search(r"cache_insert\n[ |]*evict_everything", text)
    assert Path("spike.html").stat().st_size > 0


def test_the_systemd_unit_is_valid():
    Path("ringside-flight@web.service").symlink_to(ROOT / "examples/ringside-flight@.service")
    Path("web.service").write_text("[Service]\nExecStart=/bin/true\n")
    assert run(need("systemd-analyze"), "verify", "./ringside-flight@web.service",
               "./web.service").stderr == ""
