"""stat, list, doctor and the examples on events, on programs whose counts are known."""
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.harness import need, needs_root, perf, run, run_as_nobody
from support.recording import GETPPID, PUPPET, background

TRACEPOINT = "syscalls:sys_enter_getpgid"


@pytest.fixture
def calls(program):
    return program("events/calls.c", "-no-pie")


def counts(ringside, *arguments):
    text = ringside("stat", "-x;", *arguments, input="").stderr
    return [int(line.split(";")[0]) for line in text.splitlines()]


def watch(calls):
    address = re.search(r"(\w+) B counter", run(need("nm"), calls).stdout)[1]
    return f"mem:0x{address}/8:w:u"


def test_children_are_counted_unless_told(ringside, calls):
    assert counts(ringside, "-e", watch(calls), calls) == [200]
    assert counts(ringside, "-i", "-r3", "-e", watch(calls), calls) == [100]


@needs_root
def test_tracepoints_with_globs_and_filters(ringside, calls):
    assert counts(ringside, "-e", "syscalls:sys_e*_getpgid", "-e", TRACEPOINT,
                  "--filter", "pid == 1", calls) == [200, 200, 50]
    assert "cannot filter" in ringside("stat", "-e", TRACEPOINT, "--filter", "nil == 1", "true",
                                       status=1).stderr


@needs_root
def test_tracefs_need_not_be_mounted(ringside, calls):
    script = 'umount -q /sys/kernel/tracing /sys/kernel/debug; "$@"; grep -c tracefs /proc/mounts'
    result = run(need("unshare"), "-m", "sh", "-c", script.replace("umount", "umount -l"), "sh",
                 ringside.path, "stat", "-x,", "-e", TRACEPOINT, calls, input="", status=1)
    assert result.stderr.startswith("200,") and result.stdout == "0\n"


@needs_root
def test_a_target_with_uprobes_can_fork(ringside, calls):
    spaced = shutil.copy(calls, "./two words")
    events = f"{spaced}:step,{spaced}:step%return"
    assert counts(ringside, "-e", events, spaced) == [200, 200]
    assert counts(ringside, "-i", "-e", events, spaced) == [100, 100]


@pytest.mark.parametrize("flags", ["-x,", "-x, -r2", "-x, -I9000", "-j", "-j -r2", "-j -I9000"])
def test_formats_match_perf(ringside, calls, flags):
    def shape(text):
        if "-j" in flags:
            rows = [json.loads(line) for line in text.splitlines()]
            return [(list(row), row["event"], row["unit"]) for row in rows], \
                rows[1]["counter-value"]
        return re.sub(r"\d+|[KM](?=/sec)| ", "", text)
    arguments = [*flags.split(), "-e", f"task-clock:u,{watch(calls)}", calls]
    theirs = perf("stat", *arguments, input="").stderr
    name = watch(calls)
    theirs = re.sub(r"mem:0x[0-9a-f]+[^,\"]*", name, theirs)
    assert shape(ringside("stat", *arguments, input="").stderr) == shape(theirs)


def test_the_table_matches_perf(ringside):
    def words(text):
        return re.sub(r"[\d.,]+|[KM](?=/sec)", "", text).split()
    arguments = ["-e", "task-clock:u,faults:u", "true"]
    assert words(ringside("stat", *arguments).stderr) == words(perf("stat", *arguments).stderr)


def test_attaching_counts_until_the_target_ends(ringside, calls):
    with subprocess.Popen([calls], stdin=subprocess.PIPE) as target, \
            subprocess.Popen([ringside.path, "stat", "-x,", "-I20", "-e", watch(calls), "-p",
                              str(target.pid)], stderr=subprocess.PIPE, text=True) as stat:
        stat.stderr.readline()
        target.stdin.close()
        values = [line.split(",")[1] for line in stat.stderr]
    assert sum(int(value) for value in values if value.isdigit()) == 200
    assert stat.returncode == 0


@needs_root
def test_attaching_while_threads_are_born_counts_each_once(ringside, program):
    with background(program(PUPPET)) as target:
        target.tell("threads=200", "breed=300", "breed=300")
        with background(ringside.path, "stat", "-x,", *GETPPID, "-p", target.pid, "cat") as stat:
            stat.tell("done")  # The command runs once counting has begun.
            target.tell("all=3")
            assert stat.finish().startswith("2400,")


def test_an_interrupt_ends_the_command_and_prints(ringside):
    with subprocess.Popen([ringside.path, "stat", "sh", "-c", ": >up; exec sleep 60"],
                          stderr=subprocess.PIPE, text=True) as stat:
        while not Path("up").exists():
            time.sleep(0.01)
        stat.send_signal(signal.SIGINT)
        assert "seconds time elapsed" in stat.stderr.read()


def test_a_weak_group_that_does_not_fit_is_counted_apart(ringside, calls):
    text = ringside("stat", "-x;", "-e", f"{{cs:u,{watch(calls)},mem:0x1001/8:w:u}}:W", calls,
                    input="").stderr
    assert "counted apart" in text and "\n200;" in text and "\n<not supported>;" in text


def test_statuses_and_refusals(ringside):
    ringside("stat", "sh", "-c", "exit 7", status=7)
    ringside("stat", "--timeout", "20", "sleep", "60")
    assert "cannot run nil" in ringside("stat", "nil", status=127).stderr
    assert "did you mean 'cycles'" in ringside("stat", "-e", "cylces", "true", status=2).stderr
    assert "-A needs" in ringside("stat", "-A", "true", status=2).stderr
    Path("link").symlink_to("elsewhere")
    ringside("stat", "-o", "link", "true", status=1)
    assert not Path("elsewhere").exists()


def test_what_list_shows_can_be_counted(ringside):
    names = ringside("list", "--raw-dump", "sw").stdout.split()
    assert "task-clock" in names
    assert "<not" not in ringside("stat", "-e", ",".join(names), "true").stderr
    assert ringside("list", "*-migrations").stdout.split()[:3] == \
        ["cpu-migrations", "OR", "migrations"]


def example(build, name):
    return run_as_nobody(build / "examples" / name).stdout.splitlines()


def test_counting_and_sampling_examples(build):
    assert int(example(build, "count")[0].removeprefix("task-clock ")) > 40e6
    samples = example(build, "sample")
    assert len(samples) > 10 and all(line.endswith("period 2000000") for line in samples)


def test_mapping_hooks_example(build):
    lines = [line.split() for line in example(build, "mapping_hooks")]
    places = [("per-cpu", index) for index in range(os.cpu_count())] + [("per-thread", 0)]
    assert len(lines) == 12 * len(places)
    for layout, index in places:
        for kind in ("forward", "backward", "tracking"):
            assert [line[0] for line in lines
                    if line[1:4] == [layout, f"index={index}", f"kind={kind}"]] == \
                ["announce", "supply", "map", "release"]
