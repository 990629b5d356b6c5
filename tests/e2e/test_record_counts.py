"""Exact counts: every event is written once or counted as lost, whatever the mode."""
import os
import re
import signal
from collections import Counter
from pathlib import Path

import pytest
from support.harness import need, needs_root, perf, share
from support.recording import GETPPID, PUPPET, attached, background, perf_lines, wait_until

pytestmark = [needs_root, pytest.mark.threaded]


def calls_by_thread():
    return sorted(Counter(tid for tid, in perf_lines("tid")).values())


def freeze(process):
    process.send_signal(signal.SIGSTOP)
    tasks = Path(f"/proc/{process.pid}/task")
    wait_until(lambda: all("(stopped)" in path.read_text() for path in tasks.glob("*/status")))


@pytest.mark.parametrize("flags", ["", "--threads", "--threads=package -z", "-g",
                                   "--switch-events -d -k raw"])
def test_each_event_is_written_once(ringside, program, flags):
    ringside("record", *GETPPID, *flags.split(), program(PUPPET), "threads=16", "all=2000")
    assert calls_by_thread() == [2000] * 16
    assert ringside.info()["lost"] == 0
    assert ("PERF_RECORD_SWITCH" in perf("script", "--show-switch-events", "-F", "tid").stdout) \
        == ("switch" in flags)


@pytest.mark.parametrize("flag", ["--no-inherit", "--per-thread"])
def test_new_threads_can_be_left_out(ringside, program, flag):
    ringside("record", *GETPPID, flag, program(PUPPET), "call=7", "threads=2", "all=100")
    assert calls_by_thread() == [7]


def test_periods_and_filters_choose_events(ringside, program):
    ringside("record", *GETPPID, "-c", "10", "--per-thread", program(PUPPET), "call=1000")
    assert (ringside.info()["samples"], ringside.info()["period"]) == (100, 1000)
    ringside("record", "-e", "raw_syscalls:sys_enter", "--filter", "id < 0", *GETPPID,
             program(PUPPET), "call=5")
    assert perf_lines("event") == [["syscalls:sys_enter_getppid:"]] * 5


def test_events_of_different_kinds_share_a_file(ringside, program):
    ringside("record", "-e", "cpu-clock", "-e", "syscalls:sys_enter_getppid/overwrite/", "-z",
             program(PUPPET), "call=30", "spin=60")
    events = Counter(event.split("/")[0].rstrip(":") for event, in perf_lines("event"))
    assert events.pop("syscalls:sys_enter_getppid") == 30
    assert events.pop("cpu-clock") > 10 and not events


def test_a_leader_samples_its_group(ringside, program):
    ringside("record", "-e", "{cpu-clock,syscalls:sys_enter_getppid}:S", "--per-thread",
             program(PUPPET), "call=500", "spin=30")
    assert sum(int(period) for period, event in perf_lines("period", "event")
               if "getppid" in event) == 500


@pytest.mark.parametrize("afterwards", [0, 10])
def test_written_and_lost_add_up(ringside, program, afterwards):
    with background(ringside.path, "record", *GETPPID, "-m", "4", program(PUPPET)) as recorder:
        recorder.tell("call=1")
        freeze(recorder)
        recorder.tell("call=5000")
        recorder.send_signal(signal.SIGCONT)
        if afterwards:
            wait_until(lambda: Path("perf.data").exists() and os.path.getsize("perf.data") > 16384)
            recorder.tell(f"call={afterwards}")
        account = recorder.finish()
    facts = ringside.info()
    assert facts["lost"] > 4000 and facts["samples"] + facts["lost"] == 5001 + afterwards
    assert f"{facts['lost']} lost" in account and "-m" in account


def test_lost_mappings_are_read_from_proc(ringside, program):
    with background(ringside.path, "record", program(PUPPET)) as recorder:
        recorder.tell("call=1")
        freeze(recorder)
        recorder.tell("map=10000", "library=0")
        recorder.send_signal(signal.SIGCONT)
        recorder.tell("library=200")
        assert "records of mappings" in recorder.finish()
    assert share(ringside.folded(), lambda stack: any("cbrt" in name for name in stack)) > 0.4


@pytest.mark.unsanitized  # A sanitizer cannot keep this pace on a busy machine.
def test_depth_is_given_up_before_samples(ringside, program):
    os.mkfifo("pipe")
    with background(ringside.path, "record", "-o", "pipe", "-F", "3999", "-m", "32M",
                    program(PUPPET)) as recorder, open("pipe", "rb") as stalled:
        recorder.tell("deep=400")  # 60 MiB of stack: twice what the backlog holds.
        recorder.stdin.close()
        recorder.stdin = None
        Path("perf.data").write_bytes(stalled.read())
        account = recorder.finish()
    assert int(re.search(r"(\d+) stacks gave up depth to keep pace", account)[1]) > 100
    assert ringside.info()["lost"] == 0


def test_sampling_follows_its_control_channel(ringside, program):
    os.mkfifo("control")
    os.mkfifo("ack")
    with background(ringside.path, "record", *GETPPID, "-D", "-1", "--control", "fifo:control,ack",
                    program(PUPPET)) as recorder, \
            open("control", "wb", 0) as control, open("ack", "rb", 0) as ack:
        for command, calls in ((b"ping\n", 1), (b"enable\r\n", 20), (b"disable\n", 300),
                               (b"enable\n", 4000)):
            control.write(command)
            assert ack.read(5) == b"ack\n\0"
            recorder.tell(f"call={calls}")
        control.write(b"stop\n")
        assert recorder.wait(timeout=30) == 0
    assert perf_lines("comm") == [["puppet"]] * 4020


@pytest.mark.parametrize("idle, flags", [(0, ""), (0, "--threads -z"), (600, "--threads")])
def test_attaching_while_threads_are_born_counts_each_once(ringside, program, idle, flags):
    with background(program(PUPPET)) as target:
        target.tell(f"threads={idle}", "breed=400", "breed=400")
        with attached(ringside, *GETPPID, *flags.split(), "-p", target.pid) as recorder:
            target.tell("all=3")
            target.finish()
            recorder.finish()
    assert calls_by_thread() == [3] * (idle + 800)


@pytest.mark.parametrize("births", ["breed=300 breed=300", "threads=600"])
def test_written_and_lost_add_up_after_attaching(ringside, program, births):
    def excess():
        Path("perf.data").unlink(missing_ok=True)
        with background(program(PUPPET)) as target:
            target.tell(*births.split())
            with attached(ringside, *GETPPID, "-m", "64", "-p", target.pid) as recorder:
                freeze(recorder)
                target.tell("all=50", "map=500")
                recorder.send_signal(signal.SIGCONT)
                target.finish()
                margin = re.search(r"may be off by up to (\d+)", recorder.finish())
        facts = ringside.info()
        surplus = facts["samples"] + facts["lost"] - 50 * 600
        assert facts["lost"] > 1000 and abs(surplus) <= int(margin[1] if margin else 0)
        assert surplus % 50 == 0
        assert "breed" in births or not margin
        return surplus
    # Now and then a thread reports twice and none of it is seen, which the margin is for.
    assert any(excess() == 0 for _ in range(6 if "breed" in births else 1))


def test_perf_unwinds_raw_stacks_from_attaching(ringside, program):
    with background(program(PUPPET)) as target:
        target.tell("call=1")
        with attached(ringside, "--keep-stack-bytes", "-p", target.pid) as recorder:
            target.tell("spin=100")
            target.finish()
            recorder.finish()
    assert perf("script", "--no-inline", "-F", "ip,sym").stdout.count(" _start\n") > 50


def test_attaching_takes_no_more_descriptors_than_perf(ringside, program):
    limit = 100 * os.cpu_count() + 32
    with background(program(PUPPET)) as target:
        target.tell("threads=99")
        with attached(ringside, "-p", target.pid,
                      prefix=(need("prlimit"), f"--nofile={limit}")) as recorder:
            target.tell("library=100")
            recorder.send_signal(signal.SIGTERM)
            recorder.finish()
    assert share(ringside.folded(), lambda s: s[1] == "_start" and "cbrt" in " ".join(s)) > 0.4


@pytest.mark.parametrize("flags, calls", [("-t", [7]), ("--per-thread -p", [5, 5, 7])])
def test_threads_are_attached_to_by_number(ringside, program, flags, calls):
    with background(program(PUPPET)) as target:
        target.tell("threads=2")
        with attached(ringside, *GETPPID, *flags.split(), target.pid) as recorder:
            target.tell("call=7", "threads=1", "all=5")
            target.finish()
            recorder.finish()
    assert calls_by_thread() == calls
