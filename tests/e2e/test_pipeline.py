"""The analysis pipeline, on made-up recordings whose right answers are known."""
import random
import struct
from collections import Counter
from pathlib import Path

import pytest
from support.harness import PROGRAMS, perf, run

pytestmark = pytest.mark.threaded

IP, TID, TIME, CALLCHAIN, PERIOD = 1, 2, 4, 0x20, 0x100
SAMPLE_ID_ALL = 1 << 18
USER_CONTEXT = 2**64 - 512
CODE = 0x10000
ROUND = struct.pack("IHH", 68, 0, 8)


def record(kind, body):
    return struct.pack("IHH", kind, 2, 8 + len(body)) + body


def text(name):
    return name.encode().ljust(len(name) // 8 * 8 + 8, b"\0")


def preamble():
    attr = struct.pack("IIQQQQQ", 1, 128, 0, 1, IP | TID | TIME | CALLCHAIN | PERIOD, 0,
                       SAMPLE_ID_ALL).ljust(128, b"\0")
    return b"PERFILE2" + struct.pack("Q", 16) + record(64, attr + struct.pack("Q", 1))


def tracking(kind, pid, time, body):
    return record(kind, struct.pack("II", pid, pid) + body + struct.pack("IIQ", pid, pid, time))


def sample(pid, time, chain):
    return record(9, struct.pack(f"QIIQQQQ{len(chain)}Q", chain[0], pid, pid, time, 1,
                                 len(chain) + 1, USER_CONTEXT, *chain))


def churn(count, depth, rounds):
    """Three processes on four CPUs, which keep changing their names and what they have mapped.

    Returns the recording, and each sample's (time, comm, library, offsets) in time order.
    """
    chance = random.Random(7)
    rings = [[] for _ in range(4)]
    parts, truth, state = [preamble()], [], {}
    for time in range(1000, 1000 + count):
        pid = chance.randrange(1, 4)
        if pid not in state or chance.random() < 0.01:
            state[pid] = comm, library = f"task{time % 5}", f"lib{time % 7}.so"
            mapping = struct.pack("QQQ", CODE, 0x1000, 0) + text(f"/nowhere/{library}")
            chance.choice(rings).append(tracking(3, pid, time, text(comm)) +
                                        tracking(1, pid, time, mapping))
        else:
            offsets = [chance.randrange(1, 4) * 16, *[64] * (depth - 1)]
            chance.choice(rings).append(sample(pid, time, [CODE + at for at in offsets]))
            truth.append((time, *state[pid], offsets))
        if rounds and time % 3000 == 0:
            parts += [*(b"".join(ring) for ring in rings), ROUND]
            rings = [[] for _ in range(4)]
    return b"".join(parts + [b"".join(ring) for ring in rings]), truth


def true_stacks(truth):
    return Counter((comm, *[f"{library}+{at - 1:#x}" for at in offsets[:0:-1]],
                    f"{library}+{offsets[0]:#x}") for _, comm, library, offsets in truth)


def true_lines(truth):
    return [f"{comm:>16}     0.{time:09}: {CODE + offsets[0]:17x} (/nowhere/{library})"
            for time, comm, library, offsets in truth]


LINES = ("-G", "--ns", "-F", "comm,time,ip,dso")


@pytest.mark.parametrize("rounds", [True, False], ids=["rounds", "no rounds"])
@pytest.mark.parametrize("threads", [1, 5])
def test_each_sample_sees_its_own_moment(ringside, rounds, threads):
    recording, truth = churn(30000, 3, rounds)
    Path("perf.data").write_bytes(recording)
    assert ringside.folded("perf.data", "-j", threads) == true_stacks(truth)
    assert ringside("script", "-j", threads, *LINES).stdout.splitlines() == true_lines(truth)


@pytest.mark.parametrize("form", ["folded", "html", "firefox"])
def test_exports_do_not_depend_on_the_thread_count(ringside, form):
    Path("perf.data").write_bytes(churn(30000, 3, True)[0])
    one, many = (ringside("export", "--format", form, "-j", count).stdout for count in (1, 5))
    assert one == many


def test_a_long_stream_without_rounds_waits_in_a_file(ringside, monkeypatch):
    recording, truth = churn(14000, 500, False)
    piped = {"input": recording, "encoding": None}
    result = ringside("script", "-i", "-", *LINES, **piped)
    assert result.stdout.decode().splitlines() == true_lines(truth)
    monkeypatch.setenv("TMPDIR", "/nowhere")
    assert b"set TMPDIR" in ringside("script", "-i", "-", *LINES, status=1, **piped).stderr


def test_stray_words_in_the_kernels_chains_are_not_marks(ringside):
    Path("perf.data").write_bytes(preamble() + sample(1, 1, [CODE, 2, 1]))
    assert ringside.folded() == {(":1", "[unknown]", "[unknown]", "[unknown]"): 1}


def test_recordings_merge(ringside):
    recording, truth = churn(2000, 2, True)
    Path("perf.data").write_bytes(recording)
    assert ringside.folded("perf.data", "-i", "perf.data") == true_stacks(truth + truth)


def test_times_and_processes_select(ringside):
    recording, truth = churn(2000, 2, True)
    Path("perf.data").write_bytes(recording)
    chosen = [entry for entry in truth if (entry[0] <= 1100 or entry[0] >= 2900) and
              entry[2] == "lib3.so"]
    flags = ["--time", ",0.0000011 0.0000029,", "--dsos", "lib3.so"]
    assert ringside.folded("perf.data", *flags) == true_stacks(chosen)
    assert sum((ringside.folded("perf.data", "--pid", pids) for pids in ("1-2", "3")),
               Counter()) == true_stacks(truth)


@pytest.mark.parametrize("ending, words", [
    (sample(1, 9000, [CODE])[:20], "perf.data"),
    (record(9, struct.pack("Q", CODE)), "damaged"),
    (record(2, struct.pack("QQIIQ", 1, 42, 1, 1, 9000)), "42"),
], ids=["cut", "short sample", "loss"])
def test_damage_and_loss_warn_unless_strict(ringside, ending, words):
    recording, truth = churn(100, 1, True)
    Path("perf.data").write_bytes(recording + ending)
    result = ringside("script", *LINES)
    assert result.stdout.splitlines() == true_lines(truth)
    assert words in result.stderr
    assert words in ringside("export", "--format", "folded", "--strict", status=1).stderr


def short_processes(count):
    """A process each millisecond, beside one that lives on and is sampled late in each round."""
    def birth(pid, time, name):
        maps = (struct.pack("QQQ", CODE * at, 0x1000, 0) + text(f"/nowhere/{name}")
                for at in range(1, 6))
        return tracking(3, pid, time, text(name)) + b"".join(
            tracking(1, pid, time, body) for body in maps)

    def death(pid, time):
        return record(4, struct.pack("IIIIQIIQ", pid, 1, pid, 1, time, pid, pid, time))

    # The other thread's EXIT is all that is known of it, and its process has no COMM.
    parts = [preamble(), tracking(1, 2, 1, struct.pack("QQQ", CODE, 0x1000, 0) + text("/no/old")),
             record(4, struct.pack("IIIIQIIQ", 2, 1, 3, 1, 2, 2, 3, 2))]
    truth = Counter()
    for pid in range(10, 10 + count):
        time, name = pid * 10**6, f"job{pid % 3}"
        parts += [birth(pid, time, name), sample(pid, time + 1, [CODE]), death(pid, time + 2)]
        truth[name, f"{name}+0x0"] += 1
        if pid % 500 == 0:
            parts += [sample(2, time - 10**8, [CODE]), sample(pid - 400, time, [CODE]), ROUND]
            late = f"job{(pid - 400) % 3}"
            truth.update([(":2", "old+0x0"), (late, f"{late}+0x0")])
    return b"".join(parts), truth


@pytest.mark.parametrize("threads", [1, 5])
def test_forgetting_dead_processes_loses_no_name(ringside, threads):
    recording, truth = short_processes(8000)
    Path("perf.data").write_bytes(recording)
    assert ringside.folded("perf.data", "-j", threads) == truth
    lines = ringside("script", "-j", threads, "-G", "-F", "comm,ip,dso").stdout.splitlines()
    assert Counter((line.split()[0], line.rsplit("/")[-1][:-1] + "+0x0") for line in lines) == truth


def test_static_functions_of_one_name_stay_apart(ringside, program):
    run("gcc", "-O2", "-g", "-DSECOND", "-c", PROGRAMS / "namesakes.c", "-o", "second.o")
    ringside("record", "--", program("namesakes.c", Path("second.o").resolve()))

    def rows(*flags):
        text = ringside("report", "--stdio", "--no-children", "-g", "none", "-s", "sym", *flags)
        return [line for line in text.stdout.splitlines() if line.endswith(" work")]

    assert len(rows()) == 2
    assert len(rows("-i", "perf.data", "-i", "perf.data")) == 1


def test_merged_recordings_keep_their_own_names(ringside):
    """Two runs of one build, which share its names, and a third build that must not take them."""
    runs = []
    for flags in ([], [], ["-Dwork=other", "-O1"]):
        run("gcc", "-O2", "-g", "-DSECOND", *flags, "-c", PROGRAMS / "namesakes.c", "-o", "2.o")
        run("gcc", "-O2", "-g", *flags, PROGRAMS / "namesakes.c", "2.o", "-o", "program")
        runs.append(f"{len(runs)}.data")
        perf("record", "-e", "cpu-clock", "-o", runs[-1], "--", "./program")
        if len(runs) > 1:
            merged = ringside.folded(runs[-2], "-i", runs[-1])
            assert merged == ringside.folded(runs[-2]) + ringside.folded(runs[-1])
            assert {stack[-1] for stack in merged} & {"work", "other"} == \
                {"other" if flags else "work"}
