"""Time asleep, against programs that measure their own waits."""
import json
import re
import signal
import struct
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import perfdata
from support.flying import ask, signal_for, snapshots
from support.harness import needs_root, perf, run_as_nobody
from support.recording import attached, background, perf_lines, wait_until

WAITS = "wall/waits.c"
MS = 1_000_000
# For sums with running time in them, on a busy machine. The benchmark holds the 3% target.
ROUGHLY = 0.1


def truth(output):
    return {(thread, function): int(ns)
            for thread, function, ns in map(str.split, output.splitlines())}


def weight(stacks, thread, *functions):
    return sum(ns for stack, ns in stacks.items()
               if stack[0] == thread and all(name in stack for name in functions))


def assert_true_times(ringside, output):
    stacks = ringside.folded()
    expected = truth(output)
    assert len(expected) == 6
    for (thread, function), ns in expected.items():
        # The timer sees running time in steps of 1 ms, and naps run a little too.
        assert weight(stacks, thread, "mixed", function) == \
            pytest.approx(ns, rel=ROUGHLY, abs=5 * MS)


def by_state(ringside):
    """Maps (thread, state) to ns."""
    text = ringside("report", "--stdio", "--no-children", "-g", "none", "-F",
                    "period,comm,state").stdout
    rows = [line.split() for line in text.splitlines() if line and not line.startswith("#")]
    return {(thread, state): int(ns) for ns, thread, state in rows}


@needs_root
@pytest.mark.threaded
@pytest.mark.parametrize("flags", ["--wall", "--off-cpu --threads -z", "--wall -k boottime"])
def test_each_stack_gets_its_true_time(ringside, program, flags):
    result = ringside("record", *flags.split(), "--", program(WAITS), "mixed", 3)
    assert_true_times(ringside, result.stdout)
    assert "Threads were blocked for" in result.stderr
    asleep = [stack for stack in ringside.folded() if "long_nap" in stack]
    assert all(stack[2] == "start_thread" and "[truncated]" not in stack for stack in asleep)
    assert any("do_nanosleep" in stack for stack in asleep)


@needs_root
def test_perf_reads_the_same_waits(ringside, program):
    ringside("record", "--wall", "--", program(WAITS), "mixed", 2)
    lines = perf_lines("comm", "period", "event")
    assert {event for *_, event in lines} == {"cpu-clock:", "offcpu-time:", "runqueue-time:"}
    assert sum(int(ns) for comm, ns, _ in lines if comm == "one") == \
        weight(ringside.folded(), "one")
    assert "long_nap" in perf("report", "--stdio", "-s", "sym").stdout.split("offcpu-time")[1]


@needs_root
def test_a_wait_is_stamped_when_it_ends(ringside, program):
    ringside("record", "--wall", "--", program(WAITS), "mixed", 2)
    waits = [(round(float(end.rstrip(":")) * 1e9), int(ns))
             for comm, end, ns, event in perf_lines("comm", "time", "period", "event")
             if comm == "one" and event == "offcpu-time:"]
    long_naps = [(before, end, ns) for (before, _), (end, ns) in zip(waits, waits[1:])
                 if ns > 30 * MS]
    assert len(long_naps) >= 2
    assert all(end - ns >= before - MS for before, end, ns in long_naps)


@needs_root
def test_waiting_for_a_cpu_is_told_from_being_blocked(ringside, program):
    expected = truth(ringside("record", "--wall", "--", program(WAITS), "crowded", 30).stdout)
    states = by_state(ringside)
    for thread in ("one", "two"):
        total = sum(states[thread, state] for state in ("running", "runnable", "blocked"))
        assert total == pytest.approx(expected[thread, "crowded"], rel=ROUGHLY)
        # What follows its last wake-up may be gone with the thread before it can be read.
        assert states[thread, "runnable"] == \
            pytest.approx(expected[thread, "runnable"], abs=total * 0.08)


@needs_root
@pytest.mark.threaded
def test_a_flood_of_switches_loses_nothing_and_stays_small(ringside, program):
    rounds = 6000
    result = ringside("record", "--wall", "--", program(WAITS), "rally", rounds)
    assert "were lost" not in result.stderr
    stacks, expected, facts = ringside.folded(), truth(result.stdout), ringside.info()
    assert facts["lost"] == 0
    assert facts["samples"] < 3000 + 8000 * facts["duration_s"]
    for thread in ("one", "two"):
        assert weight(stacks, thread, "long_nap") == \
            pytest.approx(expected[thread, "long_nap"], rel=0.03)
        # The timer runs on through a switch, so each counts twice for a moment.
        ns = expected[thread, "bounce"]
        assert weight(stacks, thread, "bounce") < ns * 1.03 + 3 * rounds * 4000
        # A recorder that is starved gives up depth, and a busy host hides timer ticks.
        assert weight(stacks, thread, "bounce") > ns * 0.7


@needs_root
def test_a_stack_deeper_than_any_copy_is_whole(ringside, program):
    expected = truth(ringside("record", "--wall", "--", program(WAITS), "deep", 600).stdout)
    whole = sum(ns for stack, ns in ringside.folded().items()
                if stack[0] == "one" and stack.count("descend") == 201
                and {"deep", "long_nap", "do_nanosleep"} <= set(stack))
    assert whole == pytest.approx(expected["one", "long_nap"], rel=0.03)


@needs_root
def test_a_slow_call_is_caught_with_its_wait(ringside, program):
    """The probe on the function's return replaces an address in the stack."""
    path = program(WAITS)
    ringside("flight", "--wall", "--on-slow", f"{path}:long_nap,40ms", "--", path, "mixed", 3)
    assert weight(ringside.folded(snapshots()[0]), "one", "mixed", "long_nap") + \
        weight(ringside.folded(snapshots()[0]), "two", "mixed", "long_nap") > 40 * MS


@contextmanager
def deadlocked(path):
    with background(path, "deadlock", 0) as process:
        process.stdout.readline()
        tasks = list(Path(f"/proc/{process.pid}/task").iterdir())
        wait_until(lambda: all("\tS" in (task / "status").read_text().split("State:")[1][:3]
                               for task in tasks))
        yield process


@needs_root
@pytest.mark.parametrize("flags", [(), ("-O0", "-fno-omit-frame-pointer")], ids=["O2", "O0"])
def test_a_deadlock_from_before_the_attach_shows_with_its_stacks(ringside, program, flags):
    with deadlocked(program(WAITS, *flags)) as target:
        before = time.monotonic_ns()
        with attached(ringside, "--wall", "-p", target.pid) as recorder:
            time.sleep(0.2)
            recorder.send_signal(signal.SIGINT)
            recorder.finish(0)
        most = time.monotonic_ns() - before
    stacks = ringside.folded()
    stuck = weight(stacks, "one", "start_thread", "deadlock", "lock_both")
    assert 200 * MS < stuck < most
    assert stuck == weight(stacks, "two", "lock_both") == weight(stacks, "waits", "main")


@needs_root
@pytest.mark.threaded
@pytest.mark.parametrize("flags", ["", "--call-graph fp", "--threads -z"])
def test_a_snapshot_holds_exactly_its_window_of_a_deadlock(ringside, program, flags):
    path = program(WAITS, "-fno-omit-frame-pointer")
    with background(ringside.path, "flight", "--wall", "--last", "200ms", *flags.split(), "--",
                    path, "deadlock", 0) as recorder:
        recorder.stdout.readline()
        for _ in range(2):
            def is_one_whole_wait():
                stacks = ringside.folded(ask(ringside))
                return [ns for stack, ns in stacks.items() if stack[0] in ("one", "two")
                        and "deadlock" in stack] == [200 * MS] * 2
            time.sleep(0.3)
            wait_until(is_one_whole_wait, seconds=10)
        recorder.finish()


@needs_root
def test_switched_files_share_a_wait_between_them(ringside, program):
    with deadlocked(program(WAITS)) as target:
        before = time.monotonic_ns()
        with attached(ringside, "--wall", "--switch-output", "-p", target.pid) as recorder:
            for count in (1, 2):
                time.sleep(0.1)
                signal_for(recorder, count, "perf.data.2*")
            most = time.monotonic_ns() - before
            parts = [weight(ringside.folded(part), "one", "lock_both")
                     for part in Path().glob("perf.data.2*")]
    assert min(parts) > 100 * MS and sum(parts) < most


@needs_root
def test_time_before_a_delay_is_left_out(ringside):
    before = time.monotonic_ns()
    ringside("record", "--wall", "-D", 300, "--", "sleep", 0.8)
    assert 0 < weight(ringside.folded(), "sleep", "do_nanosleep") < \
        time.monotonic_ns() - before - 300 * MS


@needs_root
def test_top_shows_who_is_blocked(ringside, program):
    with deadlocked(program(WAITS)) as target:
        text = ringside("top", "--wall", "--stdio", "--updates", 1, "-d", 0.2, "-E", 40,
                        "-p", target.pid).stdout
    assert re.search(r"66\.\d+% .* lock_both", text)


@needs_root
def test_without_the_privilege_threads_still_add_up(ringside, program, tmp_path):
    if Path("/proc/sys/kernel/perf_event_paranoid").read_text() != "2\n":
        pytest.skip("perf_event_paranoid is not 2")
    folder = program.folder / tmp_path.name
    folder.mkdir(exist_ok=True)
    folder.chmod(0o777)
    result = run_as_nobody(ringside.path, "record", "--wall", "-o",
                           folder / "perf.data", "--", program(WAITS), "mixed", 3)
    assert re.search(r"% of that has no stack.*perf_event_paranoid", result.stderr)
    stacks, expected = ringside.folded(folder / "perf.data"), truth(result.stdout)
    for thread in ("one", "two"):
        total = sum(ns for (name, _), ns in expected.items() if name == thread)
        assert weight(stacks, thread) == pytest.approx(total, rel=ROUGHLY)
        # A nap that it could not look at has no stack, and never a wrong one.
        assert weight(stacks, thread, "long_nap") <= expected[thread, "long_nap"] * 1.03
    assert weight(stacks, "one", "mixed", "long_nap") + weight(stacks, "two", "mixed", "long_nap")


def test_waits_go_on_after_a_later_thread_calls_exec(ringside, program):
    ringside("record", "--wall", "--", program(WAITS), "exec", 0)
    assert by_state(ringside)["sleep", "blocked"] == pytest.approx(400 * MS, rel=0.1)


def test_a_list_of_cpus_is_refused(ringside):
    assert "excludes -C" in ringside("record", "--wall", "-C", 0, "--", "true", status=None).stderr
    assert not Path("perf.data").exists()


def test_perfs_own_off_cpu_samples_leave_the_timeline_alone(ringside):
    """perf sums the waits of each stack, and stamps them centuries ahead so that they sort last."""
    maker = perfdata.Maker()
    names = struct.pack("<II", 2, maker.attr_size) + b"".join(
        maker.attr(n) + struct.pack("<II16sQ", 1, 16, name, n + 1)
        for n, name in enumerate((b"cpu-clock", b"offcpu-time")))
    start = 5000 * MS
    data = (maker.process() + maker.sample(start, MS) + maker.sample(start + 1000 * MS, MS)
            + maker.sample(2**64 - 2**32, 700 * MS, event=2))
    Path("perf.data").write_bytes(maker.file(data, features={12: names}))
    assert by_state(ringside) == {("made", "running"): 2 * MS, ("made", "blocked"): 700 * MS}
    firefox = json.loads(ringside("export", "--format", "firefox").stdout)
    times = firefox["threads"][0]["samples"]["time"]
    assert max(times) - min(times) == 1000
    assert ringside.info()["duration_s"] == 1
