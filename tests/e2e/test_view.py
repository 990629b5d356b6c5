"""view: the private page, and the choice of a browser."""
import os
import stat
from pathlib import Path

import pytest
from support.harness import perf


@pytest.fixture(scope="module")
def recording(program, tmp_path_factory):
    path = tmp_path_factory.mktemp("view") / "lines.data"
    perf("record", "-e", "cpu-clock:u", "-F", "999", "--call-graph", "dwarf,1024", "-o", path,
         program("hot_lines.c"))
    return path


@pytest.fixture
def view(ringside, recording, tmp_path):
    """Runs view where the only browsers are the test's own."""
    def run(*flags, status=0, **variables):
        pages = tmp_path / "pages; $(of) mine"
        pages.mkdir(exist_ok=True)
        env = {**os.environ, "PATH": str(tmp_path), "TMPDIR": str(pages), "BROWSER": "",
               **variables}
        return ringside("view", "-i", recording, *flags, env=env, status=status)
    return run


def install(name, status=0):
    """A browser that notes its arguments in the pipe that is returned."""
    os.mkfifo(f"{name}.pipe")
    Path(name).write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >"$0.pipe"\nexit {status}\n')
    Path(name).chmod(0o755)
    return open(f"{name}.pipe", "r+b", buffering=0)


def arguments(pipe):
    return pipe.read(4096).decode().splitlines()


def test_with_no_browser_the_private_page_is_named(view):
    result = view()
    page = Path(result.stdout.rstrip("\n"))
    assert stat.S_IMODE(page.stat().st_mode) == 0o600
    assert page.read_text().startswith("<!doctype html>")
    assert "no browser" in result.stderr


def test_xdg_open_is_the_default(view):
    with install("xdg-open") as pipe:
        result = view()
        assert "no browser" not in result.stderr
        assert arguments(pipe) == result.stdout.splitlines()


def test_browser_is_a_list_of_commands_and_no_shell_reads_it(view):
    with install("broken", status=1) as broken, install("mine") as mine:
        page = view(BROWSER="absent::broken:mine --new %s $HOME;").stdout.rstrip("\n")
        assert arguments(broken) == [page]
        assert arguments(mine) == ["--new", page, "$HOME;"]


def test_a_missing_folder_is_explained(view):
    assert "TMPDIR" in view(TMPDIR="/nonexistent", status=1).stderr


@pytest.mark.unsanitized
def test_a_real_recording_shows_its_hot_line(view, browser, recording):
    browser.open(view("--source").stdout.rstrip("\n"), "#tab=source")
    assert "sink" in browser.text("#source tbody")
    assert browser.text("h1") == "lines.data"
    samples = perf("script", "-i", recording, "-F", "tid").stdout.split()
    assert f" {len(samples):,} samples" in browser.text("#sampled")
    browser.assert_clean()


def test_no_inline_gives_the_page_that_export_does(view, ringside, recording):
    page = Path(view("--no-inline").stdout.rstrip("\n"))
    exported = ringside("export", "-i", recording, "--format", "html", "--no-inline").stdout
    assert page.read_text(encoding="utf-8") == exported
