"""Whatever fails underneath, a command gives the right result or says what went wrong.

By default a seeded sample of the faults is tried. RINGSIDE_FAULTS=all tries each.
"""
import fcntl
import json
import os
import random
import re
import shutil
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest
from support import perfdata
from support.faults import EXHAUSTIVE, failing_allocations, failing_calls
from support.harness import need, needs_root, perf, run, share
from support.recording import GETPPID, PUPPET, background, wait_until

CALLS = 50
TRACE = (*GETPPID, "--call-graph", "dwarf", "-m", "256")
READERS = {
    "report": ("report", "--stdio"),
    "script": ("script",),
    "export": ("export", "--format", "pprof", "-o", "result"),
    "svg": ("export", "--format", "svg", "-o", "result"),
    "pack": ("pack", "-o", "result"),
}
WRITERS = {
    "record": ("record", *TRACE, "-o", "out/perf.data"),
    "flight": ("flight", *TRACE, "--on-exit", "-o", "out"),
}


@pytest.fixture(params=["allocation", "call"])
def faults(request, program, build):
    if request.param == "allocation":
        shim = program("fail_allocation.c", "-shared", "-fPIC")
        return lambda command: failing_allocations(shim, command, 10)
    if build.name.endswith("san"):
        pytest.skip("LeakSanitizer does not work under strace")
    return lambda command: failing_calls(command, 10)


@pytest.fixture
def target(ringside, program):
    """A program, of which perf.data is a short recording."""
    path = Path(shutil.copy(program("names/inlined.c", "-static"), ".")).resolve()
    ringside("record", "-e", "cpu-clock:u", "--keep-stack-bytes", "--", path, "15")
    return path


REASONS = {0: "", 1: "ringside", 127: "ringside: .*cannot (start|run)"}


def try_each(cases, judge):
    """`judge` takes a run that succeeded, or failed with a reason, and says what is wrong."""
    wrong = []
    for fault, attempt in cases:
        shutil.rmtree("out", ignore_errors=True)
        os.mkdir("out")
        Path("result").unlink(missing_ok=True)
        result = attempt()
        reason = REASONS.get(result.returncode)
        is_clear = reason is not None and re.search(reason, result.stderr)
        verdict = judge(result) if is_clear else f"exit status {result.returncode}"
        verdict = verdict and f"{verdict}: {result.stderr[:1500]}"
        print(f"{fault}: {verdict or 'fine'}", flush=True)
        if verdict:
            wrong.append(fault)
    assert not wrong


@pytest.mark.parametrize("name", READERS)
def test_reading_with_each_fault(ringside, target, faults, name):
    def outcome(result):
        return Path("result").read_bytes() if Path("result").exists() else result.stdout

    def judge(result):
        if list(Path().glob(".ringside-*")) or result.returncode and Path("result").exists():
            return "it left a part of its output"
        is_told = result.returncode or "warning" in result.stderr
        return not is_told and outcome(result) != right and "a wrong result, in silence"
    command = (ringside.path, *READERS[name])
    original, right = Path("perf.data").read_bytes(), outcome(run(*command))
    os.mkdir("out")
    try_each(faults(command), judge)
    assert Path("perf.data").read_bytes() == original


@needs_root
@pytest.mark.parametrize("name", WRITERS)
def test_recording_with_each_fault(ringside, program, faults, name):
    def judge(result):
        files = [path for path in Path("out").glob("*.data") if path.stat().st_size]
        reads = [ringside("info", "--json", "-i", path, status=None) for path in files]
        if any(read.returncode for read in reads):
            return "it left an unreadable file"
        facts = [json.loads(read.stdout) for read in reads]
        is_whole = [(it["samples"] + it["lost"], it["damaged"]) for it in facts] == [(CALLS, False)]
        return not (result.returncode or is_whole or "warning" in result.stderr) and "lost records"
    os.mkdir("out")
    try_each(faults((ringside.path, *WRITERS[name], "--", program(PUPPET), f"call={CALLS}")), judge)


@pytest.mark.parametrize("name", ["report", "script", "svg"])
def test_output_to_a_full_disk_or_a_closed_pipe(ringside, target, name):
    words = [word for word in READERS[name] if word not in ("-o", "result")]
    with open("/dev/full", "w") as full:
        assert "No space left" in ringside(*words, stdout=full, status=1).stderr
    closed, pipe = os.pipe()
    os.close(closed)
    ended = ringside(*words, stdout=pipe, status=None)
    os.close(pipe)
    assert ended.returncode == -signal.SIGPIPE or "Broken pipe" in ended.stderr


@needs_root
@pytest.mark.parametrize("words", [
    "record -e cpu-clock:u -o disk/out -- ./inlined 5", "pack -o disk/out",
    "export --format svg -o disk/out"])
def test_a_disk_that_is_really_full(ringside, target, words):
    os.mkdir("disk")
    script = ('mount -t tmpfs -o size=4k none disk && head -c 4096 /dev/zero >disk/filler && '
              '{ "$@"; echo $?; find disk -type f -size +0; }')
    result = run(need("unshare"), "-m", "sh", "-c", script, "-", ringside.path, *words.split())
    assert result.stdout.split() == ["1", "disk/filler"] and "No space left" in result.stderr


@needs_root
@pytest.mark.unsanitized
def test_kills_at_random_moments(ringside, program):
    chance, with_samples = random.Random(1), 0
    for turn in range(200 if EXHAUSTIVE else 12):
        Path("perf.data").write_bytes(perfdata.Maker().file(b""))
        earlier = Path("perf.data").read_bytes()
        flags = ("-z",) if turn % 2 else ()
        with background(ringside.path, "record", *GETPPID, "-g", *flags, "--",
                        program(PUPPET)) as recorder:
            safe = 0
            if turn % 3:  # Else it dies as it starts.
                recorder.tell(f"call={CALLS}")
                wait_until(lambda: f'"samples": {CALLS},' in ringside(
                    "info", "--json", status=None).stdout)
                safe = CALLS
                recorder.tell("call=2000")
            if turn % 3 == 2:  # It dies as it seals.
                recorder.stdin.close()
            time.sleep(chance.choice([0.002, 0.02, 0.2]) * chance.random())
        files = [path.read_bytes() for path in Path().glob("perf.data*")]
        assert earlier in files
        if safe or set(files) - {b"", earlier}:
            samples = ringside.info()["samples"]
            assert safe <= samples <= CALLS + 2000
            assert len(perf("script", "-G", "-F", "tid", status=None).stdout.split()) == samples
            with_samples += samples > 0
        Path("perf.data.old").unlink(missing_ok=True)
    assert with_samples


@pytest.mark.threaded
def test_the_target_dies_during_attach(ringside, program):
    chance = random.Random(1)
    for _ in range(100 if EXHAUSTIVE else 5):
        with background(program(PUPPET)) as victim:
            victim.tell("threads=100")
            with background(ringside.path, "record", "-F", "99", "-p", victim.pid) as recorder:
                time.sleep(chance.uniform(0, 0.02))
                victim.kill()
                victim.wait()
                errors = recorder.communicate(timeout=60)[1]
        if recorder.returncode:
            assert recorder.returncode == 1 and "process" in errors.lower(), errors
        else:
            assert not ringside.info()["damaged"]


@pytest.mark.parametrize("kept", [0, 0.001, 0.5])
def test_a_binary_cut_short_while_it_is_mapped(ringside, program, kept):
    source = program("names/inlined.c", "-shared", "-fPIC", "-Dmain=unused")
    library = Path(shutil.copy(source, "libcut.so")).resolve()
    with background(ringside.path, "record", "-e", "cpu-clock:u", "--", "env",
                    f"LD_PRELOAD={library}", program(PUPPET)) as recorder:
        recorder.tell("spin=30")
        os.truncate(library, int(library.stat().st_size * kept))
        recorder.stdin.close()
        assert recorder.wait(60) in (0, 128 + signal.SIGBUS, 128 + signal.SIGSEGV)
    assert not ringside.info()["damaged"]
    assert share(ringside.folded(), lambda stack: "main" in stack) > 0.5


@pytest.mark.parametrize("kind", [stat.S_IFIFO, pytest.param(stat.S_IFCHR, marks=needs_root)])
@pytest.mark.parametrize("name", READERS)
def test_a_binary_that_became_a_fifo_or_a_device(ringside, program, kind, name):
    target = Path(shutil.copy(program("names/inlined.c"), ".")).resolve()
    perf("record", "-o", "perf.data", "-e", "cpu-clock:u", "--", target, "15")
    target.unlink()
    os.mknod(target, kind | 0o644, os.stat("/dev/zero").st_rdev)
    assert "not a regular file" in ringside(*READERS[name], timeout=30).stderr


@needs_root
@pytest.mark.parametrize("link, words", [
    ("out", "record -o out -- true"), ("out.old", "record -o out -- true"),
    ("out", "pack -o out"), ("out", "export --format svg -o out"), ("out", "stat -o out -- true"),
    ("folder", "flight --on-exit -o folder -- true"),
    ("folder/.control", "flight --on-exit -o folder -- true")])
def test_a_planted_link_is_not_followed(ringside, target, link, words):
    os.mkdir("precious")
    Path("precious/file").write_text("kept")
    Path(link).parent.mkdir(exist_ok=True)
    Path("out").write_text("earlier")
    Path(link).unlink(missing_ok=True)
    os.symlink(Path("precious" if link == "folder" else "precious/file").resolve(), link)
    os.lchown(link, 12345, 12345)
    result = ringside(*words.split(), status=None)
    assert result.returncode == 0 or "link" in result.stderr, result.stderr
    assert os.listdir("precious") == ["file"] and Path("precious/file").read_text() == "kept"


def test_libdw_does_not_end_the_program(ringside, program):
    """Its own answer to a failed allocation is exit(). Only .debug_frame leads there."""
    target = program("names/inlined.c", "-static", "-fno-asynchronous-unwind-tables")
    ringside("record", "-e", "cpu-clock:u", "--keep-stack-bytes", "--", target, "15")
    shim = program("libdw_without_memory.c", "-shared", "-fPIC")
    starved = {**os.environ, "LD_PRELOAD": str(shim),
               "ASAN_OPTIONS": os.environ["ASAN_OPTIONS"] + ":verify_asan_link_order=0"}
    told = ringside("report", "--stdio", env=starved).stderr
    assert "out of memory" in told and "libdw:" not in told


@pytest.mark.parametrize("reader", ["info", "report"])
def test_pipes_that_do_not_block(ringside, program, reader):
    """Event loops such as Node's hand these to their children."""
    def pipe():
        ends = os.pipe()
        fcntl.fcntl(ends[1], fcntl.F_SETPIPE_SZ, 4096)
        return ends

    source, sink = pipe()
    os.set_blocking(sink, False)
    command = (ringside.path, "record", "-e", "cpu-clock:u", "-o", "-", "--", program(PUPPET),
               "spin=200")
    with subprocess.Popen(command, stdout=sink, stdin=subprocess.DEVNULL) as recorder:
        os.close(sink)
        time.sleep(0.7)
        with open(source, "rb") as stream:
            Path("perf.data").write_bytes(recording := stream.read())
    assert recorder.returncode == 0 and len(recording) > 4096

    source, sink = pipe()
    os.set_blocking(source, False)
    with subprocess.Popen((ringside.path, reader, "--json", "-i", "-"), stdin=source,
                          stdout=subprocess.PIPE) as process:
        os.close(source)
        time.sleep(0.3)
        with open(sink, "wb") as stream:
            stream.write(recording)
        piped = process.communicate(timeout=60)[0]
    samples = re.compile(r'"samples": ?(\d+)')
    expected = samples.findall(ringside(reader, "--json").stdout)
    assert expected and samples.findall(piped.decode()) == expected
