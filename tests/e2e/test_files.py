"""Every kind of perf.data is read, with real perf and the corpus's manifest as the oracles."""
import csv
import json
import re
import subprocess
from pathlib import Path

import pytest
from support import perfdata
from support.harness import SHARED, need, needs_root, perf, run
from support.perfdata import KERNEL, USER, USER_DEFERRED, Maker

CORPUS = SHARED / "corpus"
BUSY = ("sh", "-c", "i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done")
TIMER = ("-e", "cpu-clock", "-F", "2000")


def corpus_file(name):
    return CORPUS / name if (CORPUS / name).exists() else pytest.skip("the corpus is absent")


def piped(ringside, path, *arguments):
    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
        return ringside(*arguments, "-i", "-", stdin=cat.stdout).stdout


def counts(info):
    return info["samples"], info["period"], info["damaged"]


def perf_counts(path="perf.data"):
    periods = perf("script", "-i", path, "-G", "-F", "period").stdout.split()
    assert periods
    return len(periods), sum(map(int, periods)), False


def save(content, name="perf.data"):
    Path(name).write_bytes(content)
    return name


def test_corpus_gives_the_manifests_counts_from_a_file_and_from_a_pipe(ringside):
    with open(corpus_file("manifest.tsv"), encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t"))
    assert rows
    for row in rows:
        path, wanted = CORPUS / row["file"], (int(row["samples"]), int(row["period"]), False)
        assert counts(ringside.info(path)) == wanted, path
        assert counts(json.loads(piped(ringside, path, "info", "--json"))) == wanted, path
        streamed = re.search(r"SAMPLE events: +(\d+)", piped(ringside, path, "info", "--stats"))
        assert int(streamed[1] if streamed else 0) == wanted[0], path


@pytest.mark.parametrize("flags", ["-g", "-z", "--threads", "--threads -z", "-d --all-cgroups -I"])
def test_perfs_recordings(ringside, flags):
    perf("record", "-o", "perf.data", *TIMER, *flags.split(), "--", *BUSY)
    assert counts(ringside.info()) == perf_counts()


@pytest.mark.parametrize("name", ["group_desc-4.14", "hybrid_topology", "branch-4.14", "i686-3.4"])
def test_header_lines_are_perfs(ringside, name):
    path = corpus_file("quipper/perf.data." + name)
    theirs = perf("report", "--header-only", "-i", path).stdout.splitlines()
    if any("type = 0 (PERF" in line for line in theirs):
        pytest.skip("this perf describes attrs in a later layout than 6.1's")
    shown = [line for line in theirs if not re.search("use -I|missing features", line)]
    assert ringside("info", "--header", "-i", path).stdout.splitlines() == shown


def test_record_counts_are_perfs(ringside):
    path = corpus_file("quipper/perf.data.hw_and_sw-3.4")
    theirs = perf("report", "--stats", "-i", path).stdout
    assert ringside("info", "--stats", "-i", path).stdout.split() == theirs.split()


@needs_root
def test_tracepoints_read_as_in_perf(ringside):
    events = "syscalls:sys_enter_openat,syscalls:sys_exit_openat,sched:sched_process_exec," \
        "sched:sched_process_fork,raw_syscalls:*,signal:signal_generate"
    perf("record", "-o", "perf.data", "-e", events, "--", "sh", "-c", "cat /no/such; true")
    theirs = perf("script", "-i", "perf.data", "-F", "event,trace").stdout.splitlines()
    ours = ringside("script", "-F", "event,trace").stdout.splitlines()
    assert len(theirs) > 50
    assert sorted(line.split() for line in ours) == sorted(line.split() for line in theirs)


@pytest.mark.parametrize("order,attr_size,options", [
    ("<", 64, {}), ("<", 72, {"magic": b"PERFFILE"}), ("<", 400, {}),
    (">", 128, {}), (">", 96, {"long_size": 4}), (">", 72, {"magic": b"PERFFILE"})])
def test_byte_orders_and_ages(ringside, order, attr_size, options):
    make = Maker(order, attr_size)
    data = make.process() + make.sample(10**9, 5) + make.sample(3 * 10**9, 7, event=2)
    info = ringside.info(save(make.file(data, **options)))
    assert (*counts(info), info["duration_s"], info["hostname"]) == (2, 12, False, 2, "far")
    assert [event["period"] for event in info["events"]] == [5, 7]
    fields = ("script", "-F", "comm,pid,tid,cpu,time,period,ip,dso")
    text = ringside(*fields).stdout
    assert text.split()[:5] == ["made", "7/8", "[003]", "1.000000:", "5"] and "/no/such" in text
    assert piped(ringside, save(make.pipe(data)), *fields) == text


def test_big_endian_branch_flags(ringside):
    make = Maker(">", fields=perfdata.USUAL | perfdata.BRANCH_STACK)
    predicted_in_9_cycles = 1 << 62 | 9 << 44
    save(make.file(make.process()
                   + make.sample(1, rest=make.words(1, 0x1100, 0x1200, predicted_in_9_cycles))))
    assert "0x1100/0x1200/P/-/-/9" in ringside("script", "-F", "brstack").stdout


def test_group_reads_are_one_sample_per_member(ringside):
    make = Maker(fields=perfdata.USUAL | perfdata.READ, read_format=4 | 8)
    save(make.file(make.process() + make.sample(1, reads=(2, 10, 1, 300, 2))
                   + make.sample(2, reads=(2, 30, 1, 700, 2))))
    assert ringside("script", "-G", "-F", "period").stdout.split() == ["10", "300", "20", "400"]
    assert ringside.info()["samples"] == 2


def test_deferred_chains_join_their_samples_in_either_order(ringside):
    make = Maker(flags=[perfdata.DEFER_CALLCHAIN])

    def sample(time, cookie):
        return make.sample(time, chain=(KERNEL, 0xffffffff81000000, USER_DEFERRED, cookie))

    def chain(cookie, *frames, tid=8):
        return make.tracking(perfdata.DEFERRED, make.words(cookie, len(frames), *frames), 9, tid)

    save(make.file(make.process() + sample(1, 71) + sample(2, 71) + chain(71, 0x1800, tid=9)
                   + chain(71, 0x1100, 0x1200) + chain(72, 0x1300) + sample(3, 72) + sample(4, 73)))
    info = ringside.info()
    assert (info["samples"], info["truncated_stacks"]) == (4, 1)
    assert sorted((len(stack), "[truncated]" in stack, weight)
                  for stack, weight in ringside.folded().items()) == \
        [(3, False, 10), (3, True, 10), (4, False, 20)]


def test_unknown_records_and_features_are_counted(ringside):
    make = Maker()
    data = make.record(40, b"odd") + make.sample(1) + make.record(200, bytes(8)) + make.sample(2)
    info = ringside.info(save(make.file(data, features={77: b"x", 200: b""})))
    assert counts(info) == (2, 20, False)
    assert (info["unknown_records"], info["unknown_features"]) == (2, 2)


def test_loss_is_counted_once_and_fails_strict(ringside):
    make = Maker()
    save(make.file(make.sample(1, chain=(USER, 0x1100, 1))
                   + make.tracking(perfdata.LOST, make.words(1, 5), 2)
                   + make.tracking(perfdata.LOST_SAMPLES, make.words(2), 3)
                   + make.tracking(perfdata.LOST_SAMPLES, make.words(6))))
    info = ringside.info()
    assert (info["lost"], info["truncated_stacks"], info["damaged"]) == (8, 1, False)
    assert "lost 8 samples" in ringside("info", "--strict", status=1).stderr


def test_killed_perf_gives_every_record(ringside):
    perf("record", "-o", "perf.data", *TIMER, "--", *BUSY)
    samples, period, _ = perf_counts()
    content = bytearray(Path("perf.data").read_bytes())
    end = sum(int.from_bytes(content[at:at + 8], "little") for at in (40, 48))
    content[48:56] = bytes(8)
    assert counts(ringside.info(save(content[:end]))) == (samples, period, True)
    assert "did not finish" in ringside("info").stderr
    ringside("info", "--strict", status=1)


def test_truncated_raw_stacks_are_counted_by_unwinding(ringside):
    perf("record", "-o", "perf.data", *TIMER, "--call-graph", "dwarf,64", "--", *BUSY)
    info = ringside.info()
    assert info["samples"] * 0.9 < info["truncated_stacks"] <= info["samples"]


@pytest.mark.parametrize("content,words", [
    (None, "No such file"), (b"", "is empty"), (b"hello, world\n" * 9, "not a perf.data file"),
    (b"\x7fELF" + bytes(200), "but a program"), (b"PERFILE2\x68", "cut short in its header"),
    (b"PERFILE2" + b"\xff" * 200, "impossible size"), (b"PERFILE2\x10" + bytes(7), "any event")])
def test_unreadable_files_say_why(ringside, content, words):
    if content is not None:
        save(content)
    assert words in ringside("info", status=1).stderr


@pytest.mark.parametrize("record_size", [8, 65528])
def test_bombs_are_refused(ringside, record_size):
    make = Maker()
    record = make.record(perfdata.ROUND, bytes(record_size - 8))
    plain = record * (2**25 // record_size)
    frame = run(need("zstd"), "-c", "-9", input=plain, encoding=None).stdout
    save(make.pipe(make.sample(1) + make.record(perfdata.COMPRESSED, frame) * 500))
    assert "decompression bomb" in ringside("info", status=1).stderr


@pytest.mark.parametrize("flags,place", [((), "in place"), (("-z",), "copied")])
def test_example_uses_kept_records(build, flags, place):
    perf("record", "-o", "perf.data", *TIMER, *flags, "--", *BUSY)
    samples, period, _ = perf_counts()
    lines = run(build / "examples" / "read_file", "perf.data").stdout.splitlines()
    assert lines[0] == f"{samples} samples, period {period}"
    assert re.fullmatch(rf"heaviest: period 500000 at 0x\w+ \({place}\)", lines[1])
    assert lines[-1].endswith(": sh")


def test_a_format_that_divides_by_zero_prints_its_fields(ringside):
    content = corpus_file("linuxtracepoints/perf.data").read_bytes()
    save(content.replace(b"REC->prev_prio,", b"123456789012/0,"))
    assert "[FAILED TO PARSE] prev_comm=perf" in ringside("script", "-F", "trace").stdout
