"""What makes a flight recorder write a snapshot, in our spellings and in perf's."""
import os
import platform
import re
import shutil
import signal
import time
from pathlib import Path

import pytest
from support.flying import SERVICE, flying, functions, functions_by_perf, signal_for, snapshots
from support.harness import needs_root, share
from support.recording import GETPPID, background, perf_lines, wait_until

pytestmark = pytest.mark.threaded
SWITCHED = "perf.data.2*"
CALLS = "flight/calls.c"


@pytest.fixture
def service(program):
    return program(SERVICE)


def trigger(ringside):
    return ringside.info(snapshots(1)[0])["snapshot"]["trigger"]


@pytest.mark.parametrize("death", [signal.SIGSEGV, signal.SIGKILL])
def test_a_crash_leaves_whole_stacks(ringside, service, death):
    ringside("flight", "--", service, input=f"handle 80\ndie {death}\n", status=128 + death)
    assert trigger(ringside).endswith(f"died of {death.name}")
    assert share(ringside.folded(snapshots()[0]),
                 lambda stack: "main;handle;rebuild_index" in ";".join(stack)) > 0.8


@pytest.mark.parametrize("order, status, count", [("die 6", -6, 1), ("late 1", 0, 0)])
def test_the_end_of_a_process_attached_to(ringside, service, order, status, count):
    with background(service) as target, \
            background(ringside.path, "flight", "-p", target.pid) as recorder:
        wait_until(lambda: ringside("snapshot", status=None).returncode == 0)
        snapshots(1)[0].unlink()
        target.tell("early 50")
        target.stdin.write(order + "\n")
        target.stdin.close()
        recorder.finish()
        assert target.wait() == status
    assert ["early" in functions(ringside, path) for path in snapshots()] == [True] * count


@pytest.mark.parametrize("flags, orders, status, count", [
    ([], "late 20\n", 0, 0), (["--on-exit"], "late 20\n", 0, 1),
    (["--no-on-crash"], "die 9\n", 137, 0)])
def test_a_normal_exit_is_no_trigger_unless_asked(ringside, service, flags, orders, status, count):
    ringside("flight", *flags, "--", service, input=orders, status=status)
    assert len(snapshots()) == count


@needs_root
def test_a_tracepoint_with_a_filter(ringside, service):
    ringside("flight", "--on-event", "syscalls:sys_enter_getpgid", "--on-filter", "pid == 7", "--",
             service, input="getpgid 1\nearly 50\ngetpgid 7\nlate 50\ngetpgid 2\n")
    assert re.fullmatch(r"syscalls:sys_enter_getpgid in thread \d+", trigger(ringside))
    assert functions(ringside, snapshots()[0]) & {"early", "late"} == {"early"}


@needs_root
def test_a_call_and_what_comes_after(ringside, service):
    ringside("flight", "--on-call", f"{service}:handle", "--after", "20s", "--", service,
             input="child 30\nhandle 1\nlate 50\n")
    assert ":handle" in trigger(ringside)
    assert {"in_child", "late"} <= functions(ringside, snapshots()[0])


@needs_root
def test_a_slow_call_has_whole_stacks(ringside, service):
    ringside("flight", "--on-slow", f"{service}:handle,200ms", "--", service,
             input="handle 0\n" * 200 + "early 30\nhandle 220\nhandle 0\n")
    assert float(re.search(r"handle took ([\d.]+) ms in thread \d+$", trigger(ringside))[1]) >= 220
    stacks = ringside.folded(snapshots()[0])
    assert "early" in functions(ringside, snapshots()[0])
    assert share(stacks, lambda stack: "main;handle;rebuild_index" in ";".join(stack)) > 0.7


@needs_root
@pytest.mark.skipif(platform.machine() != "x86_64", reason="stacks are mended on x86-64 alone")
@pytest.mark.parametrize("flags", [[], ["--wall"]])
def test_stacks_are_true_all_through_a_busy_timed_call(ringside, program, flags):
    calls = program(CALLS)
    timed = [f"--on-slow={calls}:{name},100s" for name in ("pushes", "steps_aside", "jumps")]
    ringside("flight", "--on-exit", *flags, *timed, "--", calls, "turns", 20000)
    stacks = ringside.folded(snapshots(1)[0])
    assert share(stacks, lambda stack: "main" in stack) > 0.97
    assert share(stacks, lambda stack: "[truncated]" in stack and len(stack) > 2) < 0.005
    own = {"calls_pushes", "calls_steps_aside", "calls_jumps", "pushes", "steps_aside", "jumps"}
    paths = {tuple(name for name in stack if name in own) for stack in stacks if "main" in stack}
    assert paths - {(), ("calls_jumps", "jumps")} == {
        ("calls_pushes",), ("calls_pushes", "pushes"), ("calls_jumps",), ("calls_jumps", "pushes"),
        ("calls_steps_aside",), ("calls_steps_aside", "steps_aside")}


@needs_root
def test_a_slow_call_is_timed_while_thousands_of_threads_pass(ringside, program):
    calls = program(CALLS)
    ringside("flight", "--on-slow", f"{calls}:crowd,1ms", "--on-slow", f"{calls}:nap,100s", "--",
             calls, "crowd", 5000)
    assert ":crowd took" in trigger(ringside)


@needs_root
def test_the_last_of_a_run_of_slow_calls_is_in_a_snapshot(ringside, program):
    calls = program(CALLS)
    ringside("flight", "--on-slow", f"{calls}:nap,5ms", "--", calls, "naps", 5)
    assert ringside.info(snapshots()[-1])["snapshot"]["covered_s"] >= 5 * 0.010


@needs_root
def test_backward_rings_keep_a_window_through_the_cooldown(ringside, service):
    ringside("flight", *GETPPID, "-m", "64K", "--cooldown", "100s", "--on-call",
             f"{service}:handle", "--", service,
             input="handle 0\nlate 300\ngetppid 100\nhandle 0\nlate 300\ngetppid 50000\n")
    facts = ringside.info(snapshots(2)[1])
    assert facts["samples"] == 100 and "began" in facts["snapshot"]["why_less"]


def test_each_trigger_of_a_snapshot_gets_its_time_after(ringside, service):
    with flying(ringside, service, "--last", "10ms", "--after", "1s") as recorder:
        recorder.send_signal(signal.SIGUSR2)
        time.sleep(0.4)
        facts = ringside.info(signal_for(recorder, 1))["snapshot"]
    assert facts["trigger"] == "SIGUSR2, and 1 more"
    assert facts["covered_s"] == pytest.approx(1.5, abs=0.2)


def test_an_end_before_the_time_after_is_stated(ringside, service):
    ringside("flight", "--last", "100ms", "--after", "20s", "--", service,
             input="early 300\ndie 9\n", status=137)
    assert "recording ended" in ringside.info(snapshots(1)[0])["snapshot"]["why_less"]


def test_cpu_use(ringside, service):
    with flying(ringside, service, "--on-cpu", "5%,300ms") as recorder:
        recorder.tell("late 1000")
        recorder.finish()
    # On a crowded machine the service can be starved, which is a calm, so it may fire again.
    assert ringside.info(snapshots()[0])["snapshot"]["trigger"].startswith("CPU use above 5%")
    shutil.rmtree("snapshots")
    ringside("flight", "--on-cpu", "5%,300ms", "--", "sleep", "1")
    assert snapshots() == []


def test_a_timer(ringside):
    ringside("flight", "--every", "400ms", "--", "sleep", "1")
    times = [ringside.info(path)["snapshot"]["trigger_time_s"] for path in snapshots()]
    assert times[1] - times[0] == pytest.approx(0.4, abs=0.15)


@needs_root
@pytest.mark.parametrize("flags", [[], ["-z", "--threads"], ["--overwrite"],
                                   ["--overwrite", "--call-graph", "dwarf", "--tail-synthesize"]])
def test_switched_files_hold_each_sample_once(ringside, service, flags):
    with flying(ringside, service, *GETPPID, "--switch-output", *flags,
                subcommand="record") as recorder:
        for count in (1, 2):
            recorder.tell(f"getppid {count * 20}")
            signal_for(recorder, count, SWITCHED)
        recorder.tell("getppid 60")
        recorder.finish()
    files = snapshots(3, "perf.data*")
    assert all(re.fullmatch(r"perf\.data\.\d{16}", path.name) for path in files)
    assert [ringside.info(path)["samples"] for path in files] == [20, 40, 60]
    assert perf_lines("comm", recording=files[1]) == [["service"]] * 40
    assert "syscall" in functions_by_perf(files[2])


@needs_root
@pytest.mark.parametrize("when", ["--switch-output=200K", "--switch-output=20ms",
                                  "--switch-output-event=syscalls:sys_enter_getpgid"])
def test_switching_in_a_storm_loses_nothing(ringside, service, when):
    ringside("record", *GETPPID, when, "--", service,
             input="getppid 20000\ngetpgid 0\nlate 20\n" * 10)
    counts = [ringside.info(path)["samples"] for path in snapshots(pattern=SWITCHED)]
    assert sum(counts) == 200_000 and len(counts) >= 3


def test_only_the_newest_switched_files_stay(ringside):
    earlier = Path("perf.data.2001010100000000")
    earlier.write_text("of another run, whatever its time says")
    os.utime(earlier, (0, time.time() + 0.1))
    ringside("record", "--switch-output=50ms", "--switch-max-files", "2", "--", "sleep", "0.5")
    assert snapshots(3, SWITCHED)[0] == earlier


@needs_root
def test_backward_and_forward_events_mix(ringside, service):
    ringside("record", "--overwrite", *GETPPID, "-e", "syscalls:sys_enter_getpgid/no-overwrite/",
             "-m", "64K", "--", service, input="getpgid 0\ngetppid 5000\n" * 10)
    backward, forward = (event["samples"] for event in ringside.info()["events"])
    assert 500 < backward < 5000 and forward == 10
    assert len(perf_lines("tid")) == backward + forward


def test_overwrite_keeps_whole_stacks(ringside, service):
    ringside("record", "--overwrite", "--", service, input="early 300\nlate 100\n")
    assert {"early", "late", "main"} <= functions_by_perf("perf.data")


def test_a_timestamp_in_the_name(ringside):
    ringside("record", "--timestamp-filename", "--", "true")
    assert not ringside.info(snapshots(1, "perf.data*")[0])["damaged"]
    assert not Path("perf.data").exists()


@pytest.mark.parametrize("arguments, reason", [
    (["record", "--switch-output", "-o", "-"], "ordinary file"),
    (["record", "--switch-output=1M", "--overwrite"], "excludes --overwrite"),
    (["record", "--switch-max-files", "2"], "needs --switch-output"),
    (["flight", "--last", "30"], "not a length of time"),
    (["flight", "--on-slow", "./x:f"], "lacks a length of time"),
])
def test_what_cannot_work_is_refused(ringside, arguments, reason):
    assert reason in ringside(*arguments, "--", "touch", "ran", status=2).stderr
    assert not Path("ran").exists()
