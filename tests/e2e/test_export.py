"""`ringside export`: every format holds the same stacks, and real readers agree."""
import gzip
import json
import os
import re
import resource
import shutil
import signal
import socket
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import reports
from support.harness import PROGRAMS, ROOT, need, needs_root, run, share
from support.recording import background, wait_until
from support.reports import FRAME_POINTERS, READERS, events, protobuf, record

shares = reports.shares


def export(ringside, recording, name, *flags):
    ringside("export", "-i", recording, "--format", name, "-o", f"out.{name}", *flags)
    return Path(f"out.{name}").read_bytes()


def installed(path):
    path = ROOT / "node_modules" / path
    return path if path.exists() else pytest.skip("needs Node.js 26 and `npm ci`")


def self_period(ringside, recording, name):
    return sum(weight for stack, weight in ringside.folded(recording, "--no-inline").items()
               if stack[-1] == name)


def test_folded_lines_run_from_the_thread_to_the_leaf(ringside, shares):
    tail = ("main", *["recurse"] * 4, "varied")
    for flags, end in ((("--no-inline",), tail), ((), (*tail, "spin"))):
        stacks = ringside.folded(shares, *flags)
        assert share(stacks, lambda stack: stack[0] == "shares" and stack[-len(end):] == end) > 0.6
        assert sum(stacks.values()) == events(ringside, shares)[0]["period"]


@pytest.mark.parametrize("flags", [(), ("--no-inline",)], ids=["inlines", "symbols"])
@pytest.mark.parametrize("name", READERS)
def test_every_format_holds_the_folded_stacks(ringside, shares, name, flags):
    assert READERS[name](export(ringside, shares, name, *flags)) == ringside.folded(shares, *flags)


def test_several_inputs_merge(ringside, shares):
    shutil.copy(shares, "copy.data")
    once = ringside.folded(shares)
    assert ringside.folded(shares, "-i", "copy.data") == once + once
    assert READERS["firefox"](export(ringside, shares, "firefox", "-i", "copy.data")) == once + once


def test_unlike_events_are_never_added(ringside, program):
    record("two.data", program("shares.c", *FRAME_POINTERS), 10, 10,
           flags=("-e", "cpu-clock:u", "-e", "page-faults/period=1/u"))
    clock, faults = events(ringside, "two.data")
    assert "showing cpu-clock" in ringside("export", "-i", "two.data", "--format", "folded").stderr
    assert sum(ringside.folded("two.data").values()) == clock["period"]
    assert sum(ringside.folded("two.data", "-e", faults["name"]).values()) == faults["period"]
    assert len(protobuf(gzip.decompress(export(ringside, "two.data", "pprof")))[1]) == 4


def test_go_reads_pprof(ringside, shares):
    def pprof(*flags):
        return run(need("go"), "tool", "pprof", "-unit=ns", *flags, "out.pprof").stdout

    export(ringside, shares, "pprof")
    top = pprof("-top", "-noinlines")
    assert "File: shares" in top and "Type: cpu" in top
    assert re.search(rf"^\s*{self_period(ringside, shares, 'varied')}ns .* varied$", top, re.M)
    assert re.search(r"spin .*shares\.c:(19|20) \(inline\)", pprof("-top", "-lines"))
    tags = pprof("-tags")
    assert all(word in tags for word in ("comm:", "shares", "pid:", "host:", socket.gethostname()))


def test_the_firefox_profiler_reads_its_format(ringside, shares, tmp_path_factory):
    command = need("node"), installed("@firefox-devtools/profiler-cli/dist/profiler-cli.js")
    log = tmp_path_factory.mktemp("s") / "test.log"
    env = {**os.environ, "PROFILER_CLI_SESSION_DIR": str(log.parent)}
    export(ringside, shares, "firefox", "--no-inline")
    query = (*command, "thread", "functions", "--json", "--session", "test")
    # Its own `load` gives the daemon only half a second to start.
    with background(*command, "--daemon", Path("out.firefox").resolve(), "--session", "test",
                    env=env):
        # A query that comes too soon removes the daemon's socket.
        wait_until(lambda: log.exists() and "Profile loaded" in log.read_text(), 120)
        found = json.loads(run(*query, env=env).stdout)
    hottest = found["functions"][0]
    assert hottest["nameWithLibrary"] == "shares!varied"
    assert hottest["selfSamples"] == pytest.approx(self_period(ringside, shares, "varied") / 1e6)


def test_speedscope_reads_its_format(ringside, shares, browser):
    export(ringside, shares, "speedscope", "--no-inline")
    browser.open(installed("speedscope/dist/release/index.html"))
    browser("page.setInputFiles('input[type=file]', %s)", str(Path("out.speedscope").resolve()))
    browser("page.waitForFunction(() => document.title.startsWith('perf.data')).then(() => 0)")
    browser("page.getByText('Sandwich').click()")
    row = browser("page.locator('tr', { hasText: 'varied' }).first().innerText()")
    assert f"{self_period(ringside, shares, 'varied') / 1e6:.2f}ms" in row


def test_the_output_is_never_the_input(ringside, shares):
    shutil.copy(shares, "perf.data")
    os.symlink("perf.data", "soft")
    os.link("perf.data", "hard")
    for name in ("perf.data", "soft", "hard"):
        assert "being read" in ringside("export", "--format", "folded", "-o", name, status=2).stderr
    assert Path("perf.data").read_bytes() == shares.read_bytes()


def test_a_failure_leaves_the_old_output_alone(ringside, shares):
    def allow_small_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    Path("kept.svg").write_text("old")
    ringside("export", "-i", "missing.data", "-o", "kept.svg", status=1)
    for name in ("folded", "firefox", "pprof"):
        result = ringside("export", "-i", shares, "--format", name, "-o", "kept.svg", status=1,
                          preexec_fn=allow_small_files)
        assert "File too large" in result.stderr
    assert os.listdir() == ["kept.svg"] and Path("kept.svg").read_text() == "old"


def test_links_and_pipes_as_outputs(ringside, shares):
    text = ringside("export", "-i", shares, "--format", "folded").stdout
    assert ringside("export", "-i", shares, "--format", "folded", "-o", "/dev/fd/1").stdout == text
    Path("real").touch(0o600)
    os.symlink("real", "link.folded")
    ringside("export", "-i", shares, "-o", "link.folded")
    assert Path("real").read_text() == text and Path("real").stat().st_mode & 0o777 == 0o600
    if os.geteuid() == 0:
        os.lchown("link.folded", 65534, 65534)
        result = ringside("export", "-i", shares, "-o", "link.folded", status=1)
        assert "symbolic link" in result.stderr


NAMES = "comm,dso,sym,srcfile"
HOSTILE = b"<i>\"';\n\x1b[1m\xff&|"
PLAIN = "<i>\"';\\x0a\\x1b[1m\\xff&|"
IN_JSON = "<i>\"';\n\x1b[1m\\xff&|"


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """A recording whose thread, function, binary and source file all have HOSTILE in their name."""
    folder = bytes(tmp_path_factory.mktemp("hostile"))
    source, binary = folder + b"/source.c", folder + b"/b" + HOSTILE
    octal = "".join(f"\\{byte:03o}" for byte in HOSTILE)
    text = f'#line 1 "s{octal}"\n' + (PROGRAMS / "shares.c").read_text()
    Path(os.fsdecode(source)).write_text(text)
    run(need("gcc"), "-g", *FRAME_POINTERS, source, "-o", binary)
    run(need("objcopy"), "--redefine-sym", b"varied=f" + HOSTILE, binary)
    return record(os.fsdecode(folder + b"/perf.data"), binary, 10, 40, b"t" + HOSTILE)


def is_inert(text):
    return not re.search("[\x00-\x09\x0b-\x1f\x7f]", text)


@pytest.mark.parametrize("style", ["none", "graph", "flat", "folded"])
def test_hostile_names_in_report(ringside, hostile, style):
    text = ringside("report", "-i", hostile, "--no-inline", "-s", NAMES, "-g", style).stdout
    assert is_inert(text) and all(kind + PLAIN in text for kind in "tbfs")


def test_hostile_names_in_columns_json_and_diff(ringside, hostile):
    flags = ("--no-inline", "--no-children", "-s", NAMES)
    row = ringside("report", "-i", hostile, *flags, "-q", "-t", "|").stdout.splitlines()[0]
    assert row.count("|") == 4
    row = events(ringside, hostile, *flags, "-g")[0]["rows"][0]
    assert [row[key] for key in NAMES.split(",")] == [kind + IN_JSON for kind in "tbfs"]
    assert row["stacks"][0]["frames"][0] == "f" + IN_JSON
    text = ringside("diff", hostile, hostile, "--no-inline", "--svg", "diff.svg").stdout
    assert is_inert(text) and "f" + PLAIN in text
    assert "f" + PLAIN in "".join(ElementTree.parse("diff.svg").getroot().itertext())
    functions = json.loads(ringside("diff", hostile, hostile, "--json").stdout)["functions"]
    assert "f" + IN_JSON in [function["name"] for function in functions]


def test_hostile_names_in_exports(ringside, hostile):
    def heaviest(stacks):
        stack = max(stacks, key=stacks.get)
        return stack[0], stack[-1]

    folded = PLAIN.replace(";", ":")
    assert heaviest(ringside.folded(hostile, "--no-inline")) == ("t" + folded, "f" + folded)
    for name, reader in READERS.items():
        text = PLAIN if name == "perfetto" else IN_JSON
        stacks = reader(export(ringside, hostile, name, "--no-inline"))
        assert heaviest(stacks) == ("t" + text, "f" + text)
    pprof = protobuf(gzip.decompress(export(ringside, hostile, "pprof")))
    strings = [text.decode() for text in pprof[6]]
    assert all(map(is_inert, strings))
    assert all(any(text.endswith(kind + PLAIN) for text in strings) for kind in "tbs")
    assert b"<i>" not in export(ringside, hostile, "html")
    ElementTree.fromstring(export(ringside, hostile, "svg"))


@needs_root
def test_wall_time_is_not_passed_off_as_cpu_time(ringside, program):
    ringside("record", "--wall", "--", program("shares.c"), 20, 20)
    for command in (("export", "--format", "svg"), ("annotate", "steady"),
                    ("diff", "perf.data", "perf.data")):
        assert "wall time" in ringside(*command).stdout, command
