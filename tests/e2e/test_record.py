"""Recording a command: its stacks, its file, and every way that it can end."""
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.harness import need, needs_root, perf, run, run_as_nobody, share
from support.recording import GETPPID, PUPPET, background, perf_lines, wait_until

SECRET = b"SECRET--SECRET--"


def written(account):
    return int(re.search(r"wrote (\d+) sample", account)[1])


def is_whole(stack):
    return stack[1] == "_start" and ("main", "obey", "outer", "inner") == tuple(
        name for name in stack if name in ("main", "obey", "outer", "inner"))


@pytest.mark.threaded
@pytest.mark.parametrize("flags", ["", "-g", "--threads -z", "--per-thread",
                                   "-e cpu-clock -c 2000000 -k boot"])
def test_stacks_are_whole_for_ringside_and_perf(ringside, program, flags):
    account = ringside("record", *flags.split(), "--", program(PUPPET), "spin=200").stderr
    facts = ringside.info()
    assert facts["samples"] == written(account) == len(perf_lines("tid")) > 40
    assert not facts["damaged"]
    assert share(ringside.folded(), is_whole) > 0.85
    theirs = perf("script", "--no-inline", "-F", "ip,sym").stdout.split("\n\n")
    assert sum(bool(re.search(r"inner\n.*outer\n[\s\S]*_start$", s)) for s in theirs) > 30


def test_the_file_is_private_and_an_earlier_one_is_kept(ringside):
    Path("perf.data").write_text("earlier")
    assert "no-such-program" in ringside("record", "no-such-program", status=127).stderr
    assert Path("perf.data").read_text() == "earlier"
    assert ringside("record", "-q", "true").stderr == ""
    assert Path("perf.data.old").read_text() == "earlier"
    assert os.stat("perf.data").st_mode & 0o777 == 0o600


def test_stack_bytes_reach_the_file_only_on_request(ringside, program):
    ringside("record", program(PUPPET), "spin=60")
    assert SECRET not in Path("perf.data").read_bytes()
    ringside("record", "--keep-stack-bytes", program(PUPPET), "spin=100")
    assert SECRET in Path("perf.data").read_bytes()
    assert os.path.getsize("perf.data") < 16384 * ringside.info()["samples"] + 65536
    assert share(ringside.folded(), is_whole) > 0.8
    assert "_start" in perf("script", "--no-inline", "-F", "ip,sym").stdout


def test_names_outlast_the_binary(ringside, program):
    ringside("record", shutil.copy(program(PUPPET), "./gone"), "spin=100")
    os.unlink("gone")
    assert share(ringside.folded("perf.data", "--no-inline"), lambda s: "inner" in s) > 0.8


def test_code_that_another_thread_maps_is_found(ringside, program):
    ringside("record", "--per-thread", program(PUPPET), "load", "library=400")
    assert share(ringside.folded(), lambda stack: "cbrt" in " ".join(stack)) > 0.3


def test_a_stripped_program_is_named_in_the_account(ringside, program):
    account = ringside("record", program(PUPPET, "-s"), "spin=100").stderr
    assert int(re.search(r"(\d+) unnamed", account)[1]) > 0.8 * written(account)
    assert "mostly in puppet: install its debug symbols" in account


def test_node_without_its_flag_is_told_the_flag(ringside):
    loop = "for (let i = 0, s = 0; i < 2e8; i++) s ^= i"
    assert "--perf-basic-prof" in ringside("record", need("node"), "-e", loop).stderr


@pytest.mark.parametrize("script, status", [("exit 0", 0), ("exit 7", 7), ("kill -SEGV $$", 139)])
def test_the_exit_status_is_the_commands(ringside, script, status):
    ringside("record", "sh", "-c", script, status=status)
    assert not ringside.info()["damaged"]


@pytest.mark.threaded
@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_seals_the_file_and_ends_the_command(ringside, program, send, number):
    with background(ringside.path, "record", program(PUPPET), start_new_session=True,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as recorder:
        recorder.tell("spin=50")
        send(recorder.pid, number)
        recorder.wait(timeout=30)
        assert written(recorder.finish(128 + number)) == len(perf_lines("tid")) > 10
    assert not ringside.info()["damaged"]


@needs_root
@pytest.mark.parametrize("flags", ["", "-z", "--threads -z --call-graph dwarf"])
def test_a_killed_recorder_leaves_its_samples(ringside, program, flags):
    with background(ringside.path, "record", *GETPPID, *flags.split(), program(PUPPET)) as recorder:
        recorder.tell("call=100")
        wait_until(lambda: '"samples": 100,' in ringside("info", "--json", status=None).stdout)
        recorder.kill()
    assert perf_lines("comm") == [["puppet"]] * 100


@needs_root
def test_a_full_disk_stops_the_recording_and_keeps_what_fitted(ringside, program):
    os.mkdir("small")
    errors = run(need("unshare"), "-m", "sh", "-c",
                 'mount -t tmpfs -o size=256k none small; "$@"; s=$?; cp small/* .; exit $s',
                 "sh", ringside.path, "record", "-o", "small/perf.data", *GETPPID,
                 program(PUPPET), "call=1000000000", status=1).stderr
    assert "No space left" in errors
    assert ringside.info()["samples"] == len(perf_lines("tid")) > 1000


def test_a_closed_pipe_is_an_error(ringside, program):
    reading, writing = os.pipe()
    os.close(reading)
    errors = ringside("record", "-o", "-", program(PUPPET), "spin=60000", stdout=writing, status=1)
    os.close(writing)
    assert "Broken pipe" in errors.stderr


def test_standard_output_carries_the_recording_alone(ringside, program):
    result = ringside("record", "-o", "-", program(PUPPET), "spin=60", encoding=None)
    assert result.stderr.startswith(b"done\n")
    lines = perf("script", "-i", "-", "-G", "-F", "comm", input=result.stdout, encoding=None,
                 errors=None).stdout.split()
    assert lines == [b"puppet"] * written(result.stderr.decode()) and lines


@needs_root
def test_the_size_limit_ends_the_recording(ringside, program):
    account = ringside("record", "--max-size", "100K", *GETPPID, program(PUPPET), "call=1000000000")
    assert "--max-size" in account.stderr
    assert not ringside.info()["damaged"]


@needs_root
def test_an_ordinary_user_needs_no_flags(ringside, program):
    if Path("/proc/sys/kernel/perf_event_paranoid").read_text().strip() != "2":
        pytest.skip("needs perf_event_paranoid at 2")
    copy = shutil.copy(ringside.path, program.folder / f"ringside-{ringside.build.name}")
    with open("perf.data", "wb") as output:
        account = run(copy, "record", "-o", "-", "sh", "-c",
                      f"{program(PUPPET)} spin=200; head -c 2000M /dev/zero >/dev/null",
                      user=65534, group=65534, cwd="/", stdout=output).stderr
    assert re.search(r"\d\.\d\d s in the kernel .*perf_event_paranoid", account)
    assert share(ringside.folded("perf.data", "--comms", "puppet"), is_whole) > 0.85


def test_cycles_are_sampled_or_else_cpu_clock(ringside, program):
    account = ringside("record", "-e", "cycles:u", program(PUPPET), "spin=30").stderr
    name = "cpu-clock:u:" if "cpu-clock stands in" in account else "cycles:u:"
    assert {event.replace("/u", ":u")[-len(name):] for event, in perf_lines("event")} == {name}


def test_timers_cannot_starve_a_cpu(ringside):
    flags = ("-e", "cpu-clock,task-clock", "-F", "40000", "-D", "60000")
    assert "lowered to 10000 Hz" in ringside("record", *flags, "true").stderr
    assert perf("evlist", "-F").stdout.count("sample_freq=5000") == 2


@pytest.mark.parametrize("flags, reason", [
    ("-F 99 -c 1000", "exclude each other"),
    ("-F 0", "more than 0"),
    ("-a -p 1", "exclude -p"),
    ("--per-thread -C 0", "--per-thread"),
    ("-C 60000", "offline"),
    ("--call-graph lbr -b", "excludes -b"),
    ("--call-graph dwarf,128K", "64 KiB"),
    ("--call-graph dwarf,32K -m 4", "no room"),
    ("--call-graph fp --keep-stack-bytes", "no stack bytes"),
    ("--threads=0/0:0/0", "two threads"),
    ("--threads=sockets", "not a thread layout"),
    ("--filter x", "must follow"),
    ("-D -1", "--control"),
    ("-k sundial", "monotonic"),
    ("-k boottime -e mem:0x1000", "by that clock"),
    ("-p 12x", "list of ids"),
    ("-u no-such-user", "no user"),
])
def test_what_cannot_work_is_refused_at_the_start(ringside, flags, reason):
    assert reason in ringside("record", *flags.split(), "touch", "ran", status=2).stderr
    assert os.listdir() == []


def test_a_target_is_required(ringside):
    assert "nothing to record" in ringside("record", stdin=subprocess.DEVNULL, status=2).stderr


@pytest.mark.threaded
def test_a_program_can_record_itself(ringside):
    example = ringside.build / "examples" / "profile_self"
    assert re.search(r"\d\d samples", run_as_nobody(example).stdout)
    run(example)
    assert share(ringside.folded("perf.data", "--comms", "profile_self"),
                 lambda stack: stack[1] == "_start" and "collatz_steps" in stack) > 0.5


def resident_kb(process):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


@pytest.mark.unsanitized
def test_memory_does_not_grow_with_the_mappings_seen(ringside, program):
    with background(ringside.path, "record", "-z", program(PUPPET)) as recorder:
        def map_for_a_while():
            for _ in range(60):
                recorder.tell("map=500")
                time.sleep(0.05)
            return resident_kb(recorder)
        recorder.tell("library=0")
        before, warm, after = resident_kb(recorder), map_for_a_while(), map_for_a_while()
        recorder.tell("library=50")
        recorder.finish()
    assert after - warm < (warm - before) / 3
    assert share(ringside.folded(), lambda s: s[1] == "_start" and "cbrt" in " ".join(s)) > 0


def test_time_in_processes_too_short_to_sample_is_told(ringside):
    def unsampled(script):
        account = ringside("record", "-e", "cpu-clock", "-F", "99", "sh", "-c", script).stderr
        found = re.search(r"(\d+)% of the CPU time has no samples", account)
        return int(found[1]) if found else 0
    assert unsampled("for i in $(seq 300); do /bin/true; done") > 50
    assert unsampled("i=0; while [ $i -lt 400000 ]; do i=$((i + 1)); done") == 0


@pytest.mark.parametrize("typed", ["innr", "inenr"])
def test_a_mistyped_probe_gets_the_nearest_function(ringside, program, typed):
    event = f"{program('stacks/plain.c')}:{typed}"
    assert "did you mean inner?" in ringside("record", "-e", event, "true", status=1).stderr
