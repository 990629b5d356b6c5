"""What a flight recorder's snapshots hold, and how they appear."""
import os
import resource
import shutil
import signal
import stat
import time
from collections import Counter
from pathlib import Path

import pytest
from support.flying import (SERVICE, ask, flying, functions, functions_by_perf, signal_for,
                            snapshots)
from support.harness import need, needs_root, run
from support.recording import GETPPID, background, perf_lines, wait_until

pytestmark = pytest.mark.threaded
STORM = "../../bench/workloads/storm.c"


@pytest.fixture
def service(program):
    return program(SERVICE)


@pytest.mark.parametrize("flags", [[], ["--call-graph", "fp"], ["--threads", "-z"]])
def test_a_snapshot_holds_the_last_seconds_alone(ringside, service, flags):
    with flying(ringside, service, "--last", "400ms", *flags) as recorder:
        recorder.tell("early 100", "late 700")
        snapshot = signal_for(recorder, 1)
        recorder.finish()
    assert snapshots() == [snapshot]
    assert stat.S_IMODE(snapshot.stat().st_mode) == 0o600
    facts = ringside.info(snapshot)
    assert 0.25 < facts["duration_s"] <= 0.4
    assert (facts["lost"], facts["truncated_stacks"], facts["damaged"]) == (0, 0, False)
    assert facts["snapshot"]["trigger"] == "SIGUSR2"
    assert (facts["snapshot"]["covered_s"], facts["snapshot"]["why_less"]) == (0.4, "")
    for names in (functions(ringside, snapshot), functions_by_perf(snapshot)):
        assert "late" in names and "early" not in names


@pytest.mark.parametrize("flags", [[], ["--call-graph", "fp"]])
def test_unloaded_libraries_and_dead_children_have_names(ringside, program, service, flags):
    shutil.copy(program(SERVICE, "-shared", "-fPIC"), "plugin.so")
    with flying(ringside, service, "--last", "3s", *flags) as recorder:
        time.sleep(1)
        recorder.tell("plugin 60", "child 60", "late 60")
        time.sleep(1.2)
        snapshot = ask(ringside)
    assert {"in_plugin", "in_child"} <= functions_by_perf(snapshot)
    os.unlink("plugin.so")
    assert {"in_plugin", "in_child", "late"} <= functions(ringside, snapshot)


def test_mappings_outlive_the_window(ringside, service):
    with flying(ringside, service, "--last", "200ms") as recorder:
        time.sleep(2.6)
        recorder.tell("late 150")
        snapshot = ask(ringside)
    assert {"main", "late"} <= functions_by_perf(snapshot)
    assert {stack[0] for stack in ringside.folded(snapshot)} == {"service"}


def test_a_short_history_says_why(ringside, service):
    with flying(ringside, service) as recorder:
        recorder.tell("late 50")
        facts = ringside.info(ask(ringside))["snapshot"]
    assert facts["asked_s"] == 30 and facts["covered_s"] < 20
    assert "began" in facts["why_less"]


@needs_root
@pytest.mark.parametrize("event, why", [("syscalls:sys_enter_getppid", "overwrote"),
                                        ("syscalls:sys_enter_getppid/no-overwrite/", "memory")])
def test_the_newest_samples_stay_within_the_memory(ringside, service, event, why):
    with flying(ringside, service, "-e", event, "-e", "syscalls:sys_enter_getpgid",
                "--max-memory", "1M", "-m", "8M" if why == "memory" else "64K") as recorder:
        recorder.tell(*["getppid 20000"] * 40, "getpgid 0")
        facts = ringside.info(ask(ringside))
    assert why in facts["snapshot"]["why_less"]
    assert 500 < facts["events"][0]["samples"] < 700_000
    assert facts["events"][1]["samples"] == 1


@needs_root
@pytest.mark.parametrize("flags", [[], ["--call-graph", "dwarf"], ["-g", "--threads", "-z"]])
def test_snapshots_leave_no_hole(ringside, service, flags):
    with flying(ringside, service, *GETPPID, *flags, "--cooldown", "0s") as recorder:
        for taken in range(1, 21):
            recorder.tell("getppid 50")
            assert ringside.info(ask(ringside))["samples"] == 50 * taken
    assert len(perf_lines("tid", recording=snapshots()[-1])) == 1000


@needs_root
def test_no_record_is_torn_in_a_storm(ringside, program):
    with background(ringside.path, "flight", *GETPPID, "-e", "cpu-clock", "-g", "--call-graph",
                    "fp", "-m", "64K", "--last", "50ms", "--cooldown", "0s", "--",
                    program(STORM), 2, 10**10) as recorder:
        wait_until(Path("snapshots/.control").exists)
        taken = [ask(ringside) for _ in range(15)]
        recorder.terminate()
        recorder.finish(128 + signal.SIGTERM)
    hits = 0
    for snapshot in taken:
        lines = ringside("script", "-i", snapshot, "--strict", "-G", "-F", "comm,event,trace")
        seen = Counter(" ".join(line.split()) for line in lines.stdout.splitlines())
        assert set(seen) <= {"storm syscalls:sys_enter_getppid:", "storm cpu-clock:"}
        hits += sum(seen.values())
    assert hits > 3000


def test_the_recorder_sleeps_on_backward_rings(ringside, service):
    def wakeups():
        tasks = [task for task in Path(f"/proc/{recorder.pid}/task").iterdir()
                 if (task / "comm").read_text() in ("rs-collect\n", "rs-store\n")]
        assert tasks
        return [(task / "status").read_text().split("voluntary_ctxt_switches:")[1].split()[0]
                for task in tasks]

    with flying(ringside, service, "--call-graph", "fp", "--last", "2s") as recorder:
        recorder.tell("early 200")
        before = wakeups()
        recorder.tell("late 300")
        assert wakeups() == before


def test_a_burst_is_merged(ringside, service):
    with flying(ringside, service) as recorder:
        began = time.monotonic()
        for _ in range(50):
            recorder.send_signal(signal.SIGUSR2)
            time.sleep(0.002)
        recorder.finish()
    assert 1 <= len(snapshots()) <= 2 + (time.monotonic() - began) / 0.25


@pytest.mark.parametrize("cap, kept", [(["--max-snapshots", "2"], 2), (["--max-disk", "1K"], 1)])
def test_the_oldest_make_way(ringside, service, cap, kept):
    Path("snapshots").mkdir()
    Path("snapshots/mine.data").write_text("not a snapshot")
    with flying(ringside, service, *cap, "--cooldown", "0s"):
        taken = [ask(ringside).name for _ in range(4)]
    assert [path.name for path in snapshots()] == ["mine.data", *taken[-kept:]]


def test_a_full_disk_fails_one_snapshot(ringside, service):
    with flying(ringside, service) as recorder:
        recorder.tell("early 100")
        resource.prlimit(recorder.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        assert "a snapshot failed" in ringside("snapshot", status=1).stderr
        assert os.listdir("snapshots") == [".control"]
        resource.prlimit(recorder.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert "early" in functions(ringside, ask(ringside))
        assert "recording goes on" in recorder.finish(1)


def test_the_command_gets_the_path_with_no_shell(ringside, service):
    folder = "a b;$(touch planted)"
    Path("copies").mkdir()
    ringside("flight", "-o", folder, "--on-exit", "--exec", "cp", "--exec-arg", "-t",
             "--exec-arg", "copies", "--", service, input="late 20\n")
    assert os.listdir("copies") == os.listdir(folder) != []
    assert not Path("planted").exists()


def test_commands_that_hang_stop_no_snapshot(ringside, service):
    with flying(ringside, service, "--cooldown", "0s", "--exec", "sh", "--exec-arg", "-c",
                "--exec-arg", "until test -e go; do sleep 0.1; done") as recorder:
        try:
            for count in range(1, 12):
                signal_for(recorder, count)
        finally:
            Path("go").touch()
        assert recorder.finish().count("as 8 of it still run") in (2, 3)


def test_a_folder_has_one_recorder(ringside, service):
    assert "no flight recorder" in ringside("snapshot", ".", status=1).stderr
    with flying(ringside, service):
        assert "another flight" in ringside("flight", "--", "true", status=1).stderr
        assert ask(ringside).exists()
    with flying(ringside, service):  # The first was killed, and left its socket.
        assert ask(ringside).exists()


@needs_root
@pytest.mark.unsanitized
def test_only_the_owner_can_ask(ringside, program, service):
    folder = program.folder / "open-to-all"
    folder.mkdir(mode=0o755)
    stranger = [need("setpriv"), "--reuid=65534", shutil.copy(ringside.path, program.folder),
                "snapshot", folder]
    with flying(ringside, service, "-o", folder):
        assert "Permission denied" in run(*stranger, status=1).stderr
        (folder / ".control").chmod(0o666)
        run(*stranger, status=1)
    assert os.listdir(folder) == [".control"]


def test_a_service_records_itself(ringside, build):
    path = run(build / "examples/flight_self").stdout.splitlines()[0]
    assert ringside.info(path)["snapshot"]["trigger"].startswith("a slow request")
    assert {"main", "handle_request"} <= functions(ringside, path)
