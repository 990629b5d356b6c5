"""What makes a flight recorder write a snapshot, in our spellings and in perf's."""
import re
import signal
from pathlib import Path

import pytest
from support.flying import SERVICE, flying, functions, functions_by_perf, signal_for, snapshots
from support.harness import needs_root, share
from support.recording import GETPPID, background, perf_lines, wait_until

pytestmark = pytest.mark.threaded
SWITCHED = "perf.data.2*"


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


def test_cpu_use(ringside, service):
    with flying(ringside, service, "--on-cpu", "5%,300ms") as recorder:
        recorder.tell("late 1000")
        recorder.finish()
    assert trigger(ringside).startswith("CPU use above 5%")
    snapshots()[0].unlink()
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
    earlier.write_text("of an earlier run")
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
