"""report, script and info on made-up recordings, whose right answers are known."""
import json
import os
import pty
import select
import subprocess
import time
from pathlib import Path

import pytest
from support import perfdata
from support.perfdata import KERNEL, USER_DEFERRED, USUAL, Maker
from support.reports import events

WEIGHT, DATA_SRC, CGROUP_FIELD, CGROUP = 1 << 14, 1 << 15, 1 << 21, 19


def save(make, data):
    Path("perf.data").write_bytes(make.file(make.process() + data))


def sums(ringside, key, *flags):
    (event,) = events(ringside, "perf.data", "-s", key, "--no-children", *flags)
    return {tuple(row[name] for name in key.split(",")): (row["samples"], row["self"])
            for row in event["rows"]}


def test_branches_are_summed_one_by_one(ringside):
    make = Maker(fields=USUAL | perfdata.BRANCH_STACK)
    missed, foreseen = (0x1100, 0x1200, 1 | 7 << 4), (0x1300, 0x1400, 2)
    save(make, make.sample(1, rest=make.words(3, *missed, *foreseen, *missed))
         + make.sample(2, rest=make.words(0)) + make.sample(3, rest=make.words(1, *missed)))
    assert sums(ringside, "addr_from,addr_to,mispredict,cycles") == {
        ("such+0x100", "such+0x200", "Y", "7"): (3, 3),
        ("such+0x300", "such+0x400", "N", "-"): (1, 1)}


@pytest.mark.parametrize("order", "<>")
def test_loads_are_summed_by_source_and_weighed_by_latency(ringside, order):
    make = Maker(order, fields=USUAL | WEIGHT | DATA_SRC)
    snoop_hit, snoop_miss = 4 << 19, 8 << 19
    save(make, b"".join(make.sample(at + 1, rest=make.words(*load)) for at, load in
                        enumerate([(30, snoop_hit), (50, snoop_hit), (200, snoop_miss)])))
    assert sums(ringside, "snoop") == {("Hit",): (2, 20), ("Miss",): (1, 10)}
    assert sums(ringside, "snoop", "--mem-mode") == {("Hit",): (2, 80), ("Miss",): (1, 200)}


@pytest.mark.parametrize("order", "<>")
def test_cgroups_are_summed_by_path(ringside, order):
    make = Maker(order, fields=USUAL | CGROUP_FIELD)
    save(make, make.tracking(CGROUP, make.pack("Q8s", 5, b"/web"))
         + make.tracking(CGROUP, make.pack("Q8s", 6, b"/batch"))
         + b"".join(make.sample(at + 1, rest=make.words(group))
                    for at, group in enumerate([5, 6, 5, 9])))
    assert sums(ringside, "cgroup") == {
        ("/web",): (2, 20), ("/batch",): (1, 10), ("[unknown]",): (1, 10)}
    assert ringside("script", "-F", "cgroup").stdout.split() == \
        ["/web", "/batch", "/web", "unknown"]


@pytest.mark.parametrize("order", "<>")
def test_script_joins_deferred_chains_and_keeps_time_order(ringside, order):
    make = Maker(order, flags=[perfdata.DEFER_CALLCHAIN])
    entry = 0xffffffff81000000
    save(make, make.sample(1, chain=(KERNEL, entry, USER_DEFERRED, 71)) + make.sample(2)
         + make.tracking(perfdata.DEFERRED, make.words(71, 2, 0x1500, 0x1600), 3)
         + make.sample(4, chain=(KERNEL, entry, USER_DEFERRED, 72)))
    stacks = [[int(word, 16) for word in sample.split()]
              for sample in ringside("script", "-F", "ip").stdout.strip().split("\n\n")]
    assert stacks == [[entry, 0x1500, 0x1600], [0x1100, 0x1200], [entry, 1]]
    assert ("[truncated]",) in {(row["dso"],) for row in
                                events(ringside, "perf.data", "-s", "dso")[0]["rows"]}


def test_the_made_up_times_of_perfs_off_cpu_samples_are_no_duration(ringside):
    make = Maker()
    save(make, make.sample(10**9) + make.sample(3 * 10**9) + make.sample(2**64 - 2**32))
    assert ringside.info()["duration_s"] == 2


def test_info_counts_what_passes_the_filters(ringside):
    make = Maker()
    save(make, b"".join(make.sample(second * 10**9, period=second, event=1 + second % 2)
                        for second in range(1, 7)))

    def counts(*flags):
        info = json.loads(ringside("info", "--json", *flags).stdout)
        return info["samples"], info["period"], info["duration_s"], \
            [event["period"] for event in info["events"]]
    assert counts() == (6, 21, 5, [12, 9])
    assert counts("--time", "2,4") == (3, 9, 2, [6, 3])
    assert counts("-e", "task-clock") == (3, 9, 4, [0, 9])
    assert counts("--comms", "nobody") == (0, 0, 0, [0, 0])


@pytest.mark.parametrize("command", ["info", "report"])
@pytest.mark.parametrize("flag", ["--stats", "--header-only"])
def test_describing_a_file_ignores_no_flag(ringside, command, flag):
    make = Maker()
    Path("perf.data").write_bytes(make.pipe(make.sample(1) + make.sample(2))[:-9])
    assert ringside(command, flag).stdout
    assert "damaged" in ringside(command, flag, "--strict", status=1).stderr
    assert "filters do not apply" in ringside(command, flag, "--pid", 7, status=2).stderr


@pytest.mark.parametrize("count", [5000, 60000])
@pytest.mark.parametrize("flags, status", [((), 0), (("--show-task-events", "--strict"), 1)])
def test_script_survives_a_file_that_shrinks_under_it(ringside, count, flags, status):
    make = Maker()
    save(make, b"".join(make.sample(at + 1) for at in range(count)))
    with subprocess.Popen([ringside.path, "script", "-j", "1", "-i", "perf.data", *flags],
                          text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as script:
        # It cannot finish before its output is taken.
        os.read(script.stdout.fileno(), 1)
        os.truncate("perf.data", 8192)
        output, errors = script.communicate(timeout=60)
    assert output.count("cpu-clock:") < count
    assert (script.returncode, "it shrank while it was being read" in errors) == (status, True)


def test_long_work_shows_progress_on_a_terminal_and_erases_it(ringside):
    make = Maker()
    master, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([ringside.path, "report", "-i", "-"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=terminal) as report:
        report.stdin.write(make.pipe(b""))
        for moment in range(1, 1000):
            report.stdin.write(make.sample(moment) + make.record(perfdata.ROUND))
            report.stdin.flush()
            time.sleep(0.02)
            if select.select([master], [], [], 0)[0]:
                break
        output = report.communicate(timeout=60)[0]
    while select.select([master], [], [], 0.2)[0]:
        shown += os.read(master, 1 << 16)
    os.close(master)
    os.close(terminal)
    assert shown.startswith(b"reading: ") and shown.endswith(b"\r\x1b[K")
    assert b"reading" not in output


def test_a_kernel_function_stopped_at_its_first_instruction_keeps_its_name(ringside):
    text = 0xffffffff81000000
    names = ["_text", "handler", "asm_sysvec_timer", "before", "stopped", "never_returns", "_etext"]
    Path("kallsyms").write_text("".join(f"{text + 0x100 * at:x} T {name}\n"
                                        for at, name in enumerate(names)))
    make = Maker()
    kernel = make.record(perfdata.MMAP, make.pack("iI3Q24s", -1, 0, text, 0x600, text,
                                                  b"[kernel.kallsyms]_text") + bytes(32), misc=1)
    chain = (KERNEL, text + 0x110, text + 0x210, text + 0x400, text + 0x600)
    save(make, kernel + make.sample(1, chain=chain))
    assert [stack[1:] for stack in ringside.folded("perf.data", "--kallsyms", "kallsyms")] == \
        [("never_returns", "stopped", "asm_sysvec_timer", "handler")]
