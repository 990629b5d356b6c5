"""pack: a recording reads the same after its binaries are gone, and comes to no harm."""
import os
import shutil
import struct
from pathlib import Path

import pytest
from support import perfdata
from support.harness import SHARED, perf, run, share

CLOCK = ("-e", "cpu-clock:u", "-F", "999")
INLINED = ("main", "hot", "middle", "innermost")


@pytest.fixture
def target(program):
    return Path(shutil.copy(program("names/inlined.c"), ".")).resolve()


def reading(ringside, path):
    script = ringside("script", "-i", path, "-F", "+srcline")
    return script.stdout, ringside.folded(path), ringside.info(path)["damaged"]


def by_perf(path):
    return perf("script", "-i", path, "-F", "comm,tid,time,period,ip", "-G").stdout


def record(ringside, target, recorder, *flags):
    with open("perf.data", "wb") if "-" in flags else open(os.devnull, "wb") as output:
        (perf if recorder == "perf" else ringside)("record", *CLOCK, *flags, "--", target, "60",
                                                   stdout=output)


@pytest.mark.threaded
@pytest.mark.parametrize("how", [
    "ringside", "ringside -z", "ringside -o -", "ringside --keep-stack-bytes",
    "perf --call-graph dwarf", "perf --call-graph dwarf -z", "perf --call-graph dwarf -o -",
    "perf --call-graph dwarf --threads"])
def test_reads_the_same_without_the_binary(ringside, target, how):
    if "--threads" not in how:
        Path("perf.data").touch()
    record(ringside, target, *how.split())
    before, perfs = reading(ringside, "perf.data"), by_perf("perf.data")
    assert share(before[1], lambda stack: stack[-4:] == INLINED) > 0.3
    assert "inlined.c:15" in before[0] and perfs
    assert "with lines" in ringside("pack").stderr
    target.unlink()
    assert reading(ringside, "perf.data") == before
    assert by_perf("perf.data") == perfs
    assert "no names" not in ringside("report", "--stdio", "--strict").stderr
    if "--threads" not in how:
        ringside("pack", "-o", "again.data")
        assert reading(ringside, "again.data") == before
        assert os.path.getsize("again.data") <= os.path.getsize("perf.data")


def test_a_copy_is_private_and_leaves_the_input_alone(ringside, target):
    record(ringside, target, "perf", "-g")
    original = Path("perf.data").read_bytes()
    ringside("pack", "-j", "1", "-o", "one.data")
    ringside("pack", "-j", "4", "-o", "four.data")
    assert Path("perf.data").read_bytes() == original
    assert Path("one.data").read_bytes() == Path("four.data").read_bytes()
    assert os.stat("one.data").st_mode & 0o777 == 0o600
    assert os.stat("one.data").st_mtime_ns == os.stat("perf.data").st_mtime_ns

    def headers(path):
        lines = perf("report", "--header-only", "-I", "-i", path).stdout.splitlines()
        return [line for line in lines if "missing features" not in line]
    assert headers("one.data") == headers("perf.data")


@pytest.mark.parametrize("recorder, harm", [
    ("ringside", "cut"), ("ringside", "cut pipe"), ("perf", "cut"), ("perf", "cut features"),
    ("perf", "killed")])
def test_a_damaged_recording_is_copied_and_stays_marked(ringside, target, recorder, harm):
    record(ringside, target, recorder, "-g", *(["-o", "-"] if "pipe" in harm else []))
    content = bytearray(Path("perf.data").read_bytes())
    end = len(content) - 1000 if "pipe" in harm else sum(struct.unpack_from("<QQ", content, 40))
    del content[end + 1000 if "features" in harm else end - 300:]
    if harm == "killed":
        content[48:56] = bytes(8)
    Path("perf.data").write_bytes(content)
    before = reading(ringside, "perf.data")
    assert before[1] and before[2]
    assert "-o" in ringside("pack", status=1).stderr
    assert Path("perf.data").read_bytes() == content
    ringside("pack", "-o", "packed.data")
    target.unlink()
    assert reading(ringside, "packed.data") == before
    assert not list(Path().glob(".ringside-*"))


def test_refusals_change_nothing(ringside, target):
    record(ringside, target, "ringside")
    original = Path("perf.data").read_bytes()
    Path("victim").write_text("kept")
    Path("link").symlink_to("victim")
    Path("swapped.data").write_bytes(perfdata.Maker(">").file(b""))
    assert "link" in ringside("pack", "-o", "link", status=1).stderr
    assert "stream" in ringside("pack", "-i", "-", status=2).stderr
    assert "not a perf.data" in ringside("pack", "-i", "victim", status=1).stderr
    assert "byte order" in ringside("pack", "-i", "swapped.data", "-o", "x", status=1).stderr
    assert "too large" in run("prlimit", "--fsize=2000", ringside.path, "pack", status=1).stderr
    assert Path("victim").read_text() == "kept" and Path("perf.data").read_bytes() == original
    assert set(os.listdir()) == {"inlined", "link", "perf.data", "swapped.data", "victim"}


@pytest.mark.unsanitized
def test_the_corpus_keeps_its_samples(ringside):
    files = [path for path in (SHARED / "corpus").rglob("*") if path.is_file()
             and path.open("rb").read(8) == b"PERFILE2" and not path.with_name("data.0").exists()]
    if not files:
        pytest.skip("no corpus")
    for path in files:
        ringside("pack", "-i", path, "-o", "packed.data")
        assert ringside.folded("packed.data") == ringside.folded(path), path
        assert ringside.info("packed.data")["damaged"] == ringside.info(path)["damaged"], path
